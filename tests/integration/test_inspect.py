import json

import pytest

import maycrawl
from tests.support.site import Site, redirect, reply, running


def page(*tags, **headers):
    metas = "".join(f'<meta name="{name}" content="{content}">' for name, content in tags)
    decoys = (
        '<!-- <meta name="robots" content="noindex"> --><script>"<meta name=robots '
        'content=none>"</script><![x'
    )
    return reply(f"<!doctype html>{decoys}>\n{metas}", **{"Content_Type": "text/html"} | headers)


@pytest.fixture
def inspect(site):
    def run(answer, robots=""):
        site.pages |= {"/p": answer, "/robots.txt": reply(robots)}
        report = maycrawl.inspect(f"{site.url}/p", allow_private=True)
        return report, {row.token: row for row in report.crawlers}

    return run


def test_rules_add_up_and_mean_only_what_each_operator_documents(inspect, site):
    header = (
        "max-snippet: 50, unavailable_after: Wed, 03 Dec 2031 10:00:00 GMT, bingbot: noindex\r\n"
        "X-Robots-Tag: noarchive"
    )
    report, rows = inspect(page(("GoogleBot-News", "NoSnippet"), X_Robots_Tag=header))
    assert [rows[name].noindex for name in ("bingbot", "Googlebot", "GPTBot")] == [True, False, False]
    assert [rows[name].snippets for name in ("Googlebot", "Googlebot-News", "GPTBot")] == [
        "up to 50 characters",
        "none",
        "not documented",
    ]
    assert (rows["Googlebot"].indexing, rows["bingbot"].ai_use, rows["Amazonbot"].ai_use) == (
        "until wed, 03 dec 2031 10:00:00 gmt",
        "no chat answers or training",
        "not documented",
    )
    assert (report.warnings, report.signals[-1].where, site.paths.count("/p")) == (
        (),
        '<meta name="googlebot-news"> on line 2',
        1,
    )
    assert site.requests[0][1]["user-agent"].startswith("maycrawl/")


@pytest.mark.parametrize(
    ("answer", "robots", "code"),
    [
        (page(("robots", "none")), "User-agent: *\nDisallow: /p\n", "noindex-hidden"),
        (page(("tdm-reservation", "1")), "User-agent: *\nContent-Signal: ai-train=yes\n", "signals-disagree"),
        (page(tdm_reservation="0", Content_Usage="train-ai=n"), "", "signals-disagree"),
        (page(("robots", "no-index, follow")), "", "misspelt-rule"),
        (page(Content_Usage="train-ai=no"), "", "malformed-signal"),
        (reply(status=403), "", "not-read"),
        (reply(" " * 3_000_000), "", "not-read"),
    ],
    ids=range(7),
)
def test_warnings(inspect, answer, robots, code):
    assert [one.code for one in inspect(answer, robots)[0].warnings] == [code]


def test_in_tdmrep_the_first_match_counts_and_the_tag_overrides_it(inspect, site):
    entries = [{"location": "/*p$", "tdm-reservation": 1}, {"location": "/p", "tdm-reservation": 0}]
    site.pages["/.well-known/tdmrep.json"] = reply(json.dumps(entries))
    assert [
        inspect(page(*tags))[0].tdm_reserved
        for tags in ([], [("tdm-reservation", "yes")], [("tdm-reservation", "0")])
    ] == [True, True, False]


def test_after_a_redirect_the_other_origins_file_counts(cli, site):
    with running(Site()) as other:
        other.pages |= {
            "/q": page(("robots", "noindex\x1b[2J")),
            "/robots.txt": reply("User-agent: GPTBot\nDisallow: /q\n"),
        }
        site.pages["/p"] = redirect(f"{other.url}/q")
        report = json.loads(cli(f"inspect {site.url}/p --allow-private --json")[1])
        text = cli(f"inspect {site.url}/p --allow-private")[1]
    assert (report["url"], report["crawlers"][0]["allowed"]) == (f"{other.url}/q", False)
    assert ("blocked (line 2)" in text, "\x1b" in text) == (True, False)


def test_it_goes_through_the_guard(cli, site):
    assert (cli(f"inspect {site.url}/p")[0], site.requests) == (2, [])
