"""The client reads /.well-known/tdmrep.json, and keeps it as it keeps robots.txt."""

import asyncio
import json
import pickle
import shutil
import time

import pytest

import maycrawl
from tests.support.data import ROOT
from tests.support.doubts import CLOSED, codes
from tests.support.site import SITE_FILES, TDMREP, in_turn, redirect, reply

RESERVED = reply(
    json.dumps(
        [
            {"location": "/free", "tdm-reservation": 0},
            {"location": "/", "tdm-reservation": 1},
            {"location": "/art/", "tdm-reservation": 0},
        ]
    )
)


def client(**options):
    return maycrawl.Client("AcmeBot", allow_private=True, **options)


@pytest.mark.parametrize("way", ["may", "may_async", "may_all"])
def test_the_first_entry_that_matches_counts_and_the_file_is_fetched_once(site, way):
    site.pages[TDMREP], asker = RESERVED, client()
    urls = [f"{site.url}{path}" for path in ("/free/a", "/art/a", "/")]
    found = {
        "may": lambda: map(asker.may, urls),
        "may_async": lambda: [asyncio.run(asker.may_async(url)) for url in urls],
        "may_all": lambda: asker.may_all(urls),
    }[way]()
    assert [(one.uses["ai-train"], one.statements[0].where[-7:], one.doubts) for one in found] == [
        ("permitted", "entry 1", ()),
        ("refused", "entry 2", ()),
        ("refused", "entry 2", ()),
    ]
    assert site.paths == SITE_FILES


@pytest.mark.parametrize(
    ("page", "doubts"),
    [
        (reply(status=404), []),
        (reply("<!doctype html><p>Welcome"), []),
        (reply(""), []),
        (reply("[]"), []),
        (reply(status=403), ["tdmrep-not-read"]),
        (reply(status=503), ["tdmrep-unclear"]),
        (reply(status=403, cf_mitigated="challenge"), ["tdmrep-unclear"]),
        (reply('{"location": "/", "tdm-reservation": 1}'), ["tdmrep-unclear"]),
        (reply('[{"location": "/", "tdm-reservation": 1},]'), ["tdmrep-unclear"]),
        (reply('[{"location": "/", "tdm-reservation": true}]'), ["tdmrep-unclear"]),
        (reply('[{"location": "/", "tdm_reservation": 1}]'), ["tdmrep-unclear"]),
        (reply('[{"location": "https://a.test/", "tdm-reservation": 1}]'), ["tdmrep-unclear"]),
        (reply('[{"tdm-reservation": 1}]'), ["tdmrep-unclear"]),
        (reply('<br /><b>Warning</b>[{"location": "/", "tdm-reservation": 1}]'), ["tdmrep-unclear"]),
        pytest.param(
            reply(json.dumps([{"location": "/", "tdm-reservation": 1}] * 20_000)),
            ["tdmrep-unclear"],
            id="long",
        ),
    ],
)
def test_a_file_that_may_hide_a_refusal_is_a_doubt_also_offline(site, tmp_path, page, doubts):
    site.pages[TDMREP] = page
    for asker in (client(folder=tmp_path), client(folder=tmp_path, offline=True)):
        found = asker.may(f"{site.url}/a")
        assert (found.allowed, found.uses["ai-train"], codes(found)) == (True, "unstated", doubts)


def test_it_is_not_fetched_where_robots_txt_closes_it_or_is_down_or_the_caller_says_so(site):
    site.pages |= {
        TDMREP: RESERVED,
        "/robots.txt": in_turn(reply(f"{CLOSED}Disallow: /*.json"), reply(status=503), reply(CLOSED)),
    }
    assert codes(next(client().may_all(f"{site.url}/a"))) == ["tdmrep-not-read"]
    assert codes(client().may(f"{site.url}/a")) == ["file-unreadable"]
    assert codes(pickle.loads(pickle.dumps(client(tdmrep=False))).may(f"{site.url}/a")) == []
    assert site.paths == ["/robots.txt"] * 3


def test_a_refusal_outlasts_an_outage_and_ends_when_the_site_lifts_it(site):
    site.pages[TDMREP], now = in_turn(RESERVED, reply(status=503), reply(status=404)), [time.time()]
    asker, seen = client(clock=lambda: now[0]), []
    for pause in (0, 24 * 3600, 30, 31):
        now[0] += pause
        found = asker.may(f"{site.url}/a")
        seen.append((found.uses["ai-train"], codes(found), bool(found.retry_at)))
    in_outage = ("refused", ["old-copy"], True)
    assert seen == [("refused", [], False), in_outage, in_outage, ("unstated", [], False)]


@pytest.mark.parametrize(
    "change", [{TDMREP: reply(status=403)}, {"/robots.txt": reply(f"{CLOSED}Disallow: /.well-known/")}]
)
def test_a_refusal_stands_when_its_file_is_later_withheld(site, tmp_path, change):
    site.pages[TDMREP] = RESERVED
    client(folder=tmp_path, clock=lambda: time.time() - 2 * 24 * 3600).may(site.url)
    site.pages |= change
    found = [client(folder=tmp_path, offline=offline).may(site.url) for offline in (False, True)]
    assert [(one.uses["ai-train"], codes(one)) for one in found] == [("refused", ["old-copy"])] * 2
    assert site.paths.count(TDMREP) == 1 + (TDMREP in change)


def test_a_refusal_stands_when_its_file_later_redirects_to_a_refused_address(site):
    site.pages[TDMREP], now = in_turn(RESERVED, redirect("ftp://a.test/")), [time.time()]
    asker = client(clock=lambda: now[0])
    asker.may(site.url)
    now[0] += 2 * 24 * 3600
    assert (asker.may(site.url).uses["ai-train"], codes(asker.may(site.url))) == (
        "refused",
        ["address-refused"],
    )


def test_a_pages_own_reservation_replaces_the_files_and_lifts_no_other_refusal(site):
    site.pages |= {TDMREP: RESERVED, "/robots.txt": reply("User-agent: *\nContent-Signal: /no ai-train=no\n")}
    asker, free, kept = client(), {"TDM-Reservation": "0"}, "<meta name=tdm-reservation content=1>"
    cases = [
        ("/a", {}, None),
        ("/a", free, None),
        ("/a", free, kept),
        ("/no", free, None),
        ("/a", {"TDM-Reservation": "no"}, None),
    ]
    uses = [asker.may(f"{site.url}{path}", *response).uses["ai-train"] for path, *response in cases]
    assert uses == ["refused", "permitted", "refused", "refused", "refused"]


def test_the_command_reads_it_too_and_its_doubts_count_only_for_training(cli, site):
    def statuses():
        line = "check --urls - -a AcmeBot --allow-private"
        return [
            cli(f"{line} {flags}", f"{site.url}/a")[0] for flags in ("", "--use search", "--use ai-train")
        ]

    site.pages[TDMREP] = RESERVED
    assert statuses() == [0, 0, 1]
    site.pages[TDMREP] = reply(status=500)
    assert statuses() == [0, 0, 3]


def test_a_folder_without_the_file_opens_with_a_doubt_and_is_filled_up(site, tmp_path):
    site.pages[TDMREP] = RESERVED
    client(folder=tmp_path, tdmrep=False).may(site.url)
    assert codes(client(folder=tmp_path, offline=True).may(site.url)) == ["tdmrep-not-read"]
    client(folder=tmp_path).may(site.url)
    assert (client(folder=tmp_path, offline=True).may(site.url).uses["ai-train"], site.paths) == (
        "refused",
        SITE_FILES,
    )


def test_the_stored_format_opens(tmp_path):
    for sample in ("client-folder-1", "client-tdmrep-1"):
        shutil.copytree(ROOT / "tests/data" / sample, tmp_path, dirs_exist_ok=True)
    assert client(folder=tmp_path, offline=True).may("https://example.com/").uses["ai-train"] == "refused"


def test_a_check_of_training_by_one_sites_file_heeds_it(cli, site):
    site.pages |= {"/robots.txt": reply(CLOSED), TDMREP: RESERVED}
    line = f"check {site.url} --allow-private -a AcmeBot"
    assert (cli(f"{line} /art")[0], site.paths) == (0, ["/robots.txt"])
    assert (cli(f"{line} /art --use ai-train")[0], site.paths[1:]) == (1, SITE_FILES)
    assert [cli(f"{line} {path} --use ai-train")[0] for path in ("/free", "/free/../a")] == [0, 3]
    assert ",refused," in cli(f"{line} /art --format csv")[1]
    site.pages[TDMREP] = reply(status=503)
    assert cli(f"{line} /free --use ai-train")[0] == 3


@pytest.mark.parametrize(("title", "doubts"), [("Just a moment...", ["tdmrep-unclear"]), ("Not found", [])])
def test_a_challenge_in_its_place_may_hide_it(site, title, doubts):
    site.pages[TDMREP] = reply(f"<html><title>{title}</title></html>", Content_Type="text/html")
    assert [one.code for one in client().may(site.url).doubts] == doubts
