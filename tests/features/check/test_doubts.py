"""A file or a question that was probably meant otherwise gets no sure yes."""

import json

import pytest

import maycrawl
from tests.features.check.test_many_sites import rpc
from tests.features.client.test_doubts import CLOSED, codes
from tests.support.site import reply


@pytest.mark.parametrize("start", ["", "# Ours\n", "Sitemap: https://a.test/s.xml\n"])
@pytest.mark.parametrize("end", ["", " ", "\\n", "<br>"])
def test_a_file_that_lost_its_line_ends_is_a_doubt(start, end):
    flat = (start + CLOSED).replace("\n", end)
    for result in (maycrawl.check(flat, "/admin/x"), maycrawl.diff(flat, "")):
        assert codes(result) == ["no-rule-read"]


def test_rules_that_are_commented_out_are_no_doubt():
    assert not maycrawl.check("# User-agent: *\n# Disallow: /\n", "/a").doubts


@pytest.mark.parametrize(
    "url",
    [
        "/x/../admin/x",
        "https://a.test/x/%2e%2E/admin/x",
        "./admin/x",
        "/a,/admin/x",
        "http//a.test/admin/x",
        "\ufeff/admin/x",
        "'/admin/x'",
    ],
)
def test_a_path_that_a_crawler_would_not_send_is_a_doubt(url):
    assert codes(maycrawl.check(CLOSED, url)) == ["url-unclear"]


@pytest.mark.parametrize("url", ["/.well-known/a", "/a..b/...", "/a?to=/../b", "https://a.test/@1,2,/data"])
def test_dots_and_commas_that_belong_to_a_path_are_no_doubt(url):
    assert not maycrawl.check(CLOSED, url).doubts


def test_dot_segments_are_a_doubt_in_a_list_too(tmp_path):
    (tmp_path / "urls.txt").write_text("/a\n/x/../admin/x\n")
    assert codes(maycrawl.check(CLOSED, maycrawl.load_urls(str(tmp_path / "urls.txt")))) == ["url-unclear"]


def test_two_urls_in_one_entry_are_a_doubt_without_a_source_too(api, site):
    site.pages["/robots.txt"] = reply(CLOSED)
    urls = ["https://site.test/a,https://site.test/admin/x"]
    answer = api.post("/v1/check", json.dumps({"urls": urls})).json
    assert (answer["allowed"], [one["code"] for one in answer["doubts"]]) == (False, ["url-unclear"])


def test_an_empty_robots_field_beside_whole_urls_is_a_doubt(api):
    def doubts(url):
        answer = api.post("/v1/check", json.dumps({"robots": "", "urls": [url]})).json
        return [one["code"] for one in answer["doubts"]]

    assert (doubts("https://site.test/a"), doubts("/a")) == (["no-body"], [])


def test_a_repeated_field_is_refused(api):
    answer = api.post("/v1/fix", '{"robots": "", "block": "GPTBot", "block": "CCBot"}')
    assert (answer.status, answer.json["detail"]) == (400, "'block' is given more than once.")


def test_the_tool_check_passes_on_the_files_errors(api):
    arguments = {"robots": f"{CLOSED}Dsiallow: /b/\n", "urls": ["/b/x"]}
    result = rpc(api, "tools/call", {"name": "check", "arguments": arguments}).json["result"]
    assert [one["line"] for one in result["structuredContent"]["warnings"]] == [3]


def test_a_check_counts_as_allowed_does():
    def fetch(origin):
        return maycrawl.Fetched(f"{origin}/robots.txt", "ok", None, body=CLOSED.encode())

    for url, allowed in (("https://a.test/a", True), ("https://a.test/admin/x", False)):
        assert bool(maycrawl.check(CLOSED, url)) is bool(maycrawl.check_sites(url, fetch=fetch)) is allowed


@pytest.mark.parametrize(
    "call",
    [
        lambda: maycrawl.audit(CLOSED, expect=None),
        lambda: maycrawl.fix_sources("robots.txt", maycrawl.Config()),
        lambda: maycrawl.fix_sources("robots.txt", {"block": ["GPTBot"]}),
        lambda: maycrawl.watch("a.invalid", None, fetch=pytest.fail),
    ],
)
def test_an_argument_of_another_type_is_named(call):
    with pytest.raises(maycrawl.InvalidParameter, match="must be"):
        call()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pyproject.toml", '[tool.maycrawll]\nexpect = ["search=let-in"]\n'),
        ("pyproject.toml", '[maycrawl]\nexpect = ["search=let-in"]\n'),
        (".maycrawl.toml", 'expect = ["search=let-in"]\n'),
    ],
)
def test_settings_in_nearly_the_right_place_are_an_error(cli, file, name, text):
    (file.parent / name).write_text(text)
    status, _, err = cli(f"audit {file.name}")
    assert status == 2
    assert name in err


def test_audit_says_that_it_does_not_check_a_policy(cli, file):
    (file.parent / "maycrawl.toml").write_text('[policy]\nblock = ["GPTBot"]\n')
    assert "fix --check" in cli(f"audit {file.name}")[2]
    assert "fix --check" not in cli(f"audit {file.name} --expect search=let-in")[2]
