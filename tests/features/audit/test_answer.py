"""The sentences that an owner reads first: the answer, an edit's effect, and whether a file is live."""

import json
import pickle
from datetime import UTC, datetime

import pytest

import maycrawl
from tests.support.data import TRAINERS, WORDPRESS
from tests.support.site import reply

SHUT = "User-agent: *\nDisallow: /\n"
NEW = maycrawl.fix(WORDPRESS, "ai-training").text
CDN = (
    "# BEGIN Cloudflare Managed content\nUser-agent: GPTBot\nDisallow: /\n# END Cloudflare Managed Content\n"
)
KEEP_SEARCH = "Block AI training, keep search"


def served(text="", state="ok", status=200, **more):
    when = datetime.now(UTC)
    return maycrawl.parse(
        maycrawl.Fetched("https://a.test/robots.txt", state, when, status, text.encode(), **more)
    )


@pytest.mark.parametrize(
    ("robots", "words", "step"),
    [
        (WORDPRESS, "are let in. Search engines and AI answers can reach it.", KEEP_SEARCH),
        (served("", "missing", 404), "The site has no robots.txt. AI companies may train", KEEP_SEARCH),
        (
            "User-agent: GPTBot\nDisallow: /",
            f"{len(TRAINERS) - 1} of {len(TRAINERS)} known training",
            KEEP_SEARCH,
        ),
        (NEW, f"AI training is blocked: all {len(TRAINERS)}", None),
        (SHUT, "Search engines and AI answers are kept out.", "Let search in, block AI training"),
        (
            SHUT + "Allow: /blog/",
            "blocked on most of this site, but some paths are open",
            "Block AI training",
        ),
        (
            "User-agent: bingbot\nDisallow: /",
            "Search engines can reach it, except bingbot",
            "Block AI training",
        ),
        (served("", "unreachable", 503), "is not known", None),
        (served("", "missing", 451), "This answer is not sure.", None),
        (NEW + "#" * 600_000, "This answer is not sure.", None),
    ],
    ids=range(10),
)
def test_the_answer_and_the_next_step(robots, words, step):
    answer = maycrawl.audit(robots).answer
    assert words in answer.text
    assert (answer.next_step and answer.next_step.label) == step
    if step:
        fixed = maycrawl.fix(robots, answer.next_step.block, answer.next_step.allow)
        assert maycrawl.audit(fixed.data).answer.next_step is None


def test_the_command_and_the_api_give_the_answer_and_the_worst_problem_first(cli, api):
    text = "User-agent: *\nDisallow: /a\nDisallow: cart/\n"
    answer = api.post("/v1/audit", text).json["answer"]
    first, second, *_ = cli("audit -", text)[1].splitlines()
    assert first.endswith(answer["text"])
    assert second == f"The worst problem: {answer['problem']}"
    assert answer["problem"].startswith("Line 3: ")


def test_a_fix_gives_its_effect_before_any_names(cli, api):
    effect = (
        f"This blocks the whole site for all {len(TRAINERS)} AI training crawlers. "
        "Googlebot and the other search crawlers keep the access that they had."
    )
    assert cli("fix robots.txt --block ai-training")[2].startswith(effect)
    assert api.post("/v1/fix", WORDPRESS, block="ai-training").json["effect"].startswith(effect)


def test_an_exception_to_a_block_is_one_that_stays_in():
    old = "User-agent: CCBot\nDisallow: /\n\nUser-agent: Foo\nAllow: /\n\n"
    effect = maycrawl.to_json(maycrawl.diff(old, old + SHUT))["effect"]
    skip_star = sum(not one.obeys_wildcard_group for one in maycrawl.crawlers())
    assert effect.startswith("This blocks the whole site for every crawler except ")
    assert effect.endswith(f" and {skip_star + 1 - 3} more.")


def test_a_rule_that_still_stands_is_neither_gone_nor_new():
    rest = "Disallow: /a\n\nUser-agent: GPTBot\nDisallow: /b\n"
    both, one = "User-agent: GPTBot\nUser-agent: CCBot\n" + rest, "User-agent: CCBot\n" + rest

    def causes(old, new):
        return [effect.cause for affected in maycrawl.diff(old, new).summary for effect in affected.effects]

    assert causes(both, one) == ['they have left the group with "Disallow: /a" on line 3 of the old file']
    assert causes(one, both) == ['they have joined the group with "Disallow: /a" on line 3']
    assert '"Disallow: /a" on line 3 of the old file is gone' in causes(both, both.replace("/a", "/c"))


@pytest.mark.parametrize(
    ("site", "previous", "state", "status", "words"),
    [
        (served("\ufeff" + NEW.replace("\n", " \r\n\r\n")), WORDPRESS, "live", 0, "Live"),
        (served(WORDPRESS), WORDPRESS, "not-yet", 1, "still serves the old file"),
        (served(CDN + WORDPRESS), WORDPRESS, "not-yet", 1, "still serves the old file"),
        (served(WORDPRESS), None, "not-yet", 1, "opens part of the site"),
        (served("", "missing", 404), "", "not-yet", 1, "has no robots.txt"),
        (served("<!doctype html><html></html>"), "", "not-yet", 1, "is no robots.txt"),
        (served(CDN + NEW), WORDPRESS, "changed", 0, "has 4 lines that yours lacks. Cloudflare"),
        (served(NEW.replace("User-agent: GPTBot\n", "")), WORDPRESS, "changed", 1, "to GPTBot"),
        (served("", "unreachable", 503), WORDPRESS, "unknown", 3, "could not be read"),
        (served(NEW + "\n" * 600_000, truncated=True), WORDPRESS, "unknown", 3, "Not sure"),
    ],
)
def test_whether_a_file_is_live(site, previous, state, status, words):
    check = pickle.loads(pickle.dumps(maycrawl.check_live(site, NEW, previous)))
    assert (check.state, check.status) == (state, status)
    assert words in check.text


def test_a_copy_that_is_too_young_to_fetch_again_is_a_doubt(api, site):
    site.pages["/robots.txt"] = reply(WORDPRESS)
    body = json.dumps({"url": "site.test", "robots": NEW})
    assert api.post("/v1/live", body).json["doubts"] == []
    assert [one["code"] for one in api.post("/v1/live", body).json["doubts"]] == ["cached-copy"]


def test_a_page_that_is_no_robots_txt_is_not_passed_on():
    site = served("User-agent: *\nDisallow: /a\nsecret", redirects=("https://a.test/private",))
    assert "secret" not in json.dumps(maycrawl.to_json(maycrawl.check_live(site, NEW)))


def test_the_live_command(cli, site):
    site.pages["/robots.txt"] = reply(WORDPRESS)
    assert cli(f"live {site.url} robots.txt --allow-private")[:2] == (
        0,
        "Live: the site serves the new file.\n",
    )
    status, out, _ = cli(f"live {site.url} - --allow-private", NEW)
    assert (status, "  - User-agent: GPTBot\n" in out) == (1, True)


def test_the_widget_command_prints_what_the_api_serves(cli, api):
    assert cli("widget")[:2] == (0, api.get("/widget.js").body.decode())


@pytest.mark.parametrize("name", ["text", "json", "csv", "markdown", "html"])
def test_a_clients_name_is_in_every_format(cli, file, site, name):
    (file.parent / "clients.csv").write_text(
        f"Client,Site\nAcme Hats,{site.url}\nBad Boots,ftp://127.0.0.1\n"
    )
    out = cli(f"audit --sites clients.csv --format {name} --allow-private")[1]
    assert ("Acme Hats" in out, "Bad Boots" in out) == (True, True)
