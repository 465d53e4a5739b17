"""Input that was not understood gets an error or a doubt, and never an all-clear."""

import json
import pickle
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

import maycrawl
from maycrawl import InvalidParameter, Status
from maycrawl._catalog import TOKEN, without_contacts
from maycrawl.integrations.robotparser import RobotFileParser
from maycrawl.integrations.scrapy import RobotParser
from tests.support.cli import COMMAND, ENVIRONMENT
from tests.support.data import WORDPRESS, outside_json
from tests.support.site import reply

NO_GPTBOT = "User-agent: GPTBot\nDisallow: /\n"
FORBIDDEN = maycrawl.parse(maycrawl.Fetched("https://a.test/robots.txt", "forbidden", None, 403))


def test_only_contents_are_parsed(file):
    for wrong in (file, str(file), "https://a.test/robots.txt", 5, None, ["User-agent: *"], [1, 2]):
        for job in (maycrawl.parse, maycrawl.audit, maycrawl.lint, lambda one: maycrawl.diff("", one)):
            with pytest.raises(InvalidParameter, match="contents"):
                job(wrong)
    assert not maycrawl.load(file).allowed("/wp-admin/", "GPTBot")


def test_a_string_is_one_value_and_not_its_letters():
    assert [one.url for one in maycrawl.check(WORDPRESS, "/wp-admin/x", "GPTBot")] == ["/wp-admin/x"]
    assert maycrawl.check(WORDPRESS, "/wp-admin/x", "GPTBot").status == Status.FOUND
    assert maycrawl.impact("", WORDPRESS, "/wp-admin/x").closed == 1
    parser = RobotFileParser()
    parser.parse(NO_GPTBOT)
    assert not parser.can_fetch("GPTBot", "/")


def test_impact_needs_both_files():
    with pytest.raises(maycrawl.FileUnreadable):
        maycrawl.impact(WORDPRESS, FORBIDDEN, ["/wp-admin/"])


@pytest.mark.parametrize(
    "word", ["ai-trainig", "training", "ai_training", "AI training", "ai-bots", "ai", "serach", "/admin/"]
)
def test_a_mistyped_purpose_is_no_crawler(cli, api, word):
    status, _, err = cli(f"check - -a '{word}'", NO_GPTBOT)
    assert (status, "purpose" in err or "swapped" in err) == (2, True)
    assert api.post("/v1/robots", NO_GPTBOT, user_agent=word).status == 400
    assert RobotParser(NO_GPTBOT).allowed("/", word)


def test_a_purpose_is_no_single_crawler_unless_the_file_names_it():
    with pytest.raises(InvalidParameter, match="is a purpose"):
        maycrawl.parse(NO_GPTBOT).allowed("/", "ai-training")
    assert not maycrawl.parse("User-agent: training\nDisallow: /").allowed("/", "Training")


@pytest.mark.parametrize(
    ("name", "status"),
    [("AcmeFetcher", 0), ("searchbot", 0), ("GTPBot", 3), ("GPTBott", 3), ("OpenAI", 3), ("GPTBot-Next", 3)],
)
def test_a_name_that_may_mean_another_crawler_is_a_doubt(cli, name, status):
    assert cli(f"check - -a {name}", NO_GPTBOT)[0] == status
    assert maycrawl.parse(NO_GPTBOT).check("/", name).status == status


@pytest.mark.parametrize(
    ("group", "header", "allowed"),
    [
        (
            "Slurp",
            "Mozilla/5.0 (compatible; Yahoo! Slurp; http://help.yahoo.com/help/us/ysearch/slurp)",
            False,
        ),
        ("Slurp", "Yahoo! Slurp", False),
        ("Yandex", "Mozilla/5.0 (compatible; YandexImages/3.0; +http://yandex.com/bots)", False),
        ("Yandex", "YandexVideo", False),
        ("Yandex", "Mozilla/5.0 (compatible; YandexDirect/3.0; +http://yandex.com/bots)", True),
        ("Googlebot", "SAMSUNG-SGH-E250/1.0 (compatible; Googlebot-Mobile/2.1)", False),
        ("Baiduspider", "Mozilla/5.0 (compatible; Baiduspider-render/2.0)", False),
    ],
)
def test_a_header_finds_its_group_or_its_familys(group, header, allowed):
    assert maycrawl.parse(f"User-agent: {group}\nDisallow: /").allowed("/", header) == allowed


def test_real_headers_find_the_group_for_the_crawler_word_in_them():
    headers, missed, tried = outside_json("headers.json"), [], 0
    for header in headers["crawlers"]:
        words = TOKEN.findall(without_contacts(header))
        names = [word for word in words if re.search("[a-z0-9]{3}-?(bot|spider|crawler)|slurp", word, re.I)]
        if len(names) == 1 and len(header) <= 512 and f"like {names[0]}" not in header:
            tried += 1
            verdict = maycrawl.parse(f"User-agent: {names[0]}\nDisallow: /").check("/", header)
            missed += [header] * (verdict.status == Status.GOOD)
    assert (tried > 400, missed) == (True, [])
    everyone = "".join(f"User-agent: {one.token}\n" for one in maycrawl.crawlers()) + "Disallow: /"
    assert all(maycrawl.parse(everyone).allowed("/", header) for header in headers["browsers"])


@pytest.mark.parametrize(
    "command", ["audit robots.txt --expect search=let-in", "lint robots.txt", "fix robots.txt --block seo"]
)
@pytest.mark.parametrize(
    ("name", "cause"), [("absent.toml", "No such file"), ("pyproject.toml", "[tool.maycrawl]")]
)
def test_a_named_configuration_must_be_there(cli, file, command, name, cause):
    (file.parent / "pyproject.toml").write_text("[tool.ruff]\n")
    status, _, err = cli(f"{command} --config {name}")
    assert (status, cause in err) == (2, True)


@pytest.mark.parametrize(
    "line",
    [
        *(f"check {{}} --format {name}" for name in ("text", "json", "csv")),
        *(f"audit {{}} --format {name}" for name in ("text", "json", "csv", "markdown", "html")),
        *(f"lint {{}} --format {name}" for name in ("text", "json", "github", "sarif")),
        *(f"diff robots.txt {{}} --format {name}" for name in ("text", "json", "markdown")),
        "fix {} --block seo --json",
        "watch {} --state state",
        "watch {} --state state --json",
    ],
)
def test_a_doubt_shows_in_every_format(cli, site, line):
    site.pages["/robots.txt"] = reply(WORDPRESS)
    status, out, err = cli(line.format(f"{site.url}/blog/robots.txt") + " --allow-private")
    assert (status, "the root counts" in (err if line.endswith("check {} --format text") else out)) == (
        3,
        True,
    )


def test_several_sources_give_the_lowest_status_above_0(cli, file, site):
    site.pages["/robots.txt"] = reply(status=503)
    (file.parent / "faulty.txt").write_text("User-agent: *\nDisallow: a\n")
    lines = (f"robots.txt {site.url}", f"{site.url} absent.txt", f"absent.txt faulty.txt {site.url}")
    assert [cli(f"lint {line} --allow-private")[0] for line in lines] == [3, 2, 1]


def test_watch_fails_on_a_site_that_it_cannot_ask(cli, site):
    assert (cli(f"watch {site.url} --state state")[0], site.requests) == (2, [])


def test_python_does_what_the_command_does_and_every_result_can_be_pickled(site, tmp_path):
    site.pages |= {"/robots.txt": reply(WORDPRESS.replace("https://example.com", site.url))}
    site.pages["/wp-sitemap.xml"] = reply(f"{site.url}/a\n{site.url}/wp-admin/b\n")
    robots = maycrawl.fetch(site.url, allow_private=True)
    results = {
        Status.GOOD: [
            robots,
            maycrawl.lint(robots),
            maycrawl.lint_sources(site.url, allow_private=True),
            maycrawl.fix(robots, "ai-training"),
            maycrawl.watch(site.url, tmp_path, allow_private=True),
            maycrawl.watch_history(site.url, tmp_path),
        ],
        Status.FOUND: [
            robots.check("/wp-admin/", "GPTBot"),
            maycrawl.check(robots, maycrawl.sitemap_urls(robots, allow_private=True), "search"),
            maycrawl.audit(robots, expect="ai-training=blocked"),
            maycrawl.audit_sites([site.url, "no site"], expect="seo=blocked", allow_private=True),
            maycrawl.diff("", robots, urls=["/wp-admin/"]),
            maycrawl.impact("", robots, ["/wp-admin/"]),
        ],
    }
    for status, theirs in results.items():
        for result in theirs:
            copy = pickle.loads(pickle.dumps(result))
            assert (result.status, copy.status, copy.doubts) == (status, status, result.doubts)
            one, other = (
                re.sub(r'"generated_at": "[^"]*"', "", json.dumps(maycrawl.to_json(it)))
                for it in (result, copy)
            )
            assert (one, '"doubts"' in one) == (other, True)


@pytest.mark.parametrize(
    "content_type", ["application/json", "text/plain", "application/x-www-form-urlencoded"]
)
def test_every_post_takes_json(api, content_type):
    def post(target, body):
        return api.request("POST", target, json.dumps(body), {"Content-Type": content_type})

    asked = {"robots": NO_GPTBOT, "user_agent": "GPTBot"}
    assert post("/v1/robots?check=/a", asked).json["check"]["allowed"] is False
    assert post("/v1/robots?user_agent=GPTBot", NO_GPTBOT).json["allowed"] is False
    assert post("/v1/audit", {"robots": NO_GPTBOT, "expect": ["GPTBot=open"]}).json["missed"]
    fixed = post("/v1/fix", {"robots": "", "block": ["GPTBot"], "include_unconfirmed": False})
    assert fixed.json["text"] == NO_GPTBOT
    for wrong in (
        asked | {"useragent": "x"},
        asked | {"check": 5},
        {"robots": None},
        {"robots": [NO_GPTBOT]},
    ):
        assert post("/v1/robots", wrong).status == 400
    assert post("/v1/robots?user_agent=CCBot", asked).status == 400
    assert (
        api.request("POST", "/v1/robots", json.dumps(asked)[:-5], {"Content-Type": content_type}).status
        == 400
    )


def test_a_request_whose_body_was_lost_says_so(api):
    assert [one["code"] for one in api.request("POST", "/v1/robots").json["doubts"]] == ["no-body"]


def test_fixes_at_once_lose_no_edit(file):
    file.write_text(WORDPRESS + "".join(f"Disallow: /{number}/\n" for number in range(500)))
    names = ["GPTBot", "CCBot", "ClaudeBot", "Amazonbot"]

    def block(name):
        line = [*COMMAND, "fix", file.name, "--block", name, "--write"]
        return subprocess.run(line, cwd=file.parent, env=ENVIRONMENT, capture_output=True).returncode

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(block, names)) == [0] * 4
    assert not any(maycrawl.load(file).allowed("/", name) for name in names)
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize("output", ["text", "github", "json", "sarif"])
def test_no_text_becomes_a_command_for_a_ci_runner(cli, file, output):
    (file.parent / "::error::##[error]##vso[a].txt").write_text("User-agent: *\nDisallow: a\n")
    out = cli(f"lint '::error::##[error]##vso[a].txt' --format {output}")[1]
    assert ("vso" in out, re.findall(r"##\w*\[|^\s*::error::", out, re.MULTILINE)) == (True, [])


def test_sarif_gives_a_fetched_file_a_path(cli, site):
    site.pages["/robots.txt"] = reply("User-agent: *\nDisallow: a\n")
    [run] = json.loads(cli(f"lint {site.url} --format sarif --allow-private")[1])["runs"]
    place = run["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]
    assert place == {"uri": f"127.0.0.1_{site.port}/robots.txt"}
