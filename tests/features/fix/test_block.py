"""The block: its stored format, edits by hand, damage, and being out of date."""

import json

import pytest

import maycrawl
from maycrawl import FixRefused, PolicySection, SitePolicy
from tests.support.api import rpc
from tests.support.blocks import edited
from tests.support.catalog import catalog_with
from tests.support.data import ROOT
from tests.support.doubts import CLOSED
from tests.support.site import reply

SAMPLE = ROOT / "tests/data/policy-block-1"
PREMIUM = maycrawl.fix(CLOSED, "GPTBot", paths="/premium/").text
TRAINING = maycrawl.fix(CLOSED, "ai-training").text
BLOCK = PREMIUM.removeprefix(CLOSED)
END = PREMIUM.splitlines()[-1]


def told(text):
    return [
        (one.code, one.severity, one.message) for one in maycrawl.lint(text) if one.code.startswith("policy-")
    ]


def test_a_file_of_format_1_opens_whole():
    stored = (SAMPLE / "robots.txt").read_bytes()
    assert maycrawl.parse(stored).policy == SitePolicy(
        block=["ai-training"],
        allow=["ClaudeBot"],
        signal=["ai-train=no"],
        except_paths=["/press/"],
        sitemap=["https://example.com/news.xml"],
        include_unconfirmed=False,
        sections=[PolicySection(["/premium/"], ["PerplexityBot"], ["/premium/free/"])],
    )
    assert maycrawl.fix(stored, remove=True).data == (SAMPLE / "own-lines.txt").read_bytes()
    assert {code for code, *_ in told(stored)} <= {"policy-outdated"}
    assert not told(maycrawl.fix(stored).data)


@pytest.mark.parametrize(
    "own", ["", "\n", "\ufeff", "# a", "# a\n\n", "# a\n# b\r", " ", "User-agent: GPTBot"]
)
def test_odd_endings_come_back(own):
    assert maycrawl.fix(maycrawl.fix(own, "GPTBot", signal="search=yes").data, remove=True).text == own


def test_what_editors_and_uploads_change_is_no_edit():
    for changed in (PREMIUM.replace("\n", " \r\n"), PREMIUM.rstrip(), PREMIUM.replace("\n\n", "\n")):
        assert not told(changed)
        assert maycrawl.fix(changed).policy == maycrawl.parse(PREMIUM).policy


def test_a_new_own_rule_reaches_the_crawlers_that_have_a_group(cli, file, site):
    file.write_text(edited(PREMIUM, "/admin/\n", "/admin/\nDisallow: /embargo/\n"))
    site.pages["/robots.txt"] = reply(file.read_text())
    for source in ("robots.txt", f"{site.url} --allow-private"):
        for command, status in (("lint", 1), ("audit --brief", 0), ("fix --check", 1)):
            ended, out, err = cli(f"{command} {source}")
            assert (ended, "out of date, because the file's own lines have changed" in out + err) == (
                status,
                True,
            )
    assert cli("fix robots.txt --write")[0] == 0
    assert not maycrawl.load(file).allowed("/embargo/a", "GPTBot")
    assert [cli(f"{command} robots.txt")[0] for command in ("lint --strict", "fix --check")] == [0, 0]


def test_an_own_line_that_does_not_bear_on_the_block_leaves_it_current():
    text = edited(TRAINING, "/admin/\n", "/admin/\nDisallow: /embargo/\n")
    assert (told(text), maycrawl.fix(text).text) == ([], text)


def test_a_new_name_in_the_catalog_is_told_apart_from_the_own_lines():
    with catalog_with("NewBot"):
        [(_, severity, message)] = told(TRAINING)
        assert (severity, "new name for its policy: NewBot." in message, "own lines" in message) == (
            "warning",
            True,
            False,
        )
        [(_, severity, message)] = told(f"User-agent: CCBot\nAllow: /\n{TRAINING}")
        assert (severity, "NewBot" in message, "own lines" in message) == ("error", True, True)
        later = maycrawl.fix(TRAINING).text
    assert "catalog does not count NewBot" in told(later)[0][2]


def test_the_recorded_policy_may_be_changed_by_hand_and_is_not_lost():
    text = edited(PREMIUM, '["GPTBot"]', '["GPTBot", "CCBot"]')
    assert "because its policy was changed" in told(text)[0][2]
    assert maycrawl.fix(text).text == maycrawl.fix(CLOSED, "GPTBot,CCBot", paths="/premium/").text
    with pytest.raises(FixRefused, match="policy after line 4 was changed by hand"):
        maycrawl.fix(text, policy=maycrawl.parse(PREMIUM).policy)


def test_a_changed_configuration_opens_what_it_no_longer_closes(cli, file):
    file.write_text(TRAINING)
    (file.parent / "maycrawl.toml").write_text('[policy]\nblock = ["GPTBot"]\nexcept = ["/press/"]\n')
    status, _, err = cli("fix robots.txt --check")
    assert (status, "because the policy has changed" in err, cli("fix robots.txt --write")[0]) == (1, True, 0)
    asked = [("/", "CCBot"), ("/press/a", "GPTBot"), ("/", "GPTBot")]
    assert [maycrawl.load(file).allowed(*one) for one in asked] == [True, True, False]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (
            "/premium/\n",
            "/premium/\nAllow: /premium/x\n",
            'Line 10 has "Allow: /premium/x". If it is.*except',
        ),
        (
            "GPTBot\n",
            "GPTBot\nUser-agent: CCBot\n",
            'Line 8 has "User-agent: CCBot". Block or allow that name',
        ),
        ("GPTBot\n", "GPTBot\n# ask legal\n", 'Line 8 has "# ask legal". It belongs before the block'),
        ("this block.", "this block. Ask first.", "Line 10 has .*Ask first"),
        ("Disallow: /premium/\n", "", 'lacks "Disallow: /premium/"'),
        ("GPTBot\nDisallow: /admin/\n", "GPTBot\n", 'lacks "Disallow: /admin/"'),
        (
            "User-agent: GPTBot\nDisallow: /admin/\n",
            "Disallow: /admin/\nUser-agent: GPTBot\n",
            "another order",
        ),
        (f"{END}\n", f"{END}\nDisallow: /new/\n", 'Line 12 has "Disallow: /new/" after the block'),
    ],
)
def test_an_edit_by_hand_is_overwritten_only_by_force(cli, file, old, new, said):
    file.write_text(text := edited(PREMIUM, old, new))
    assert {code for code, *_ in told(text)} == {"policy-edited"}
    for asked in ({}, {"block": "seo"}, {"repair": "all"}):
        with pytest.raises(FixRefused, match=said):
            maycrawl.fix(text, **asked)
    assert [cli(f"fix robots.txt {flag}")[0] for flag in ("--check", "--write")] == [3, 3]
    assert (file.read_text(), cli("fix robots.txt --write --force")[0]) == (text, 0)
    assert file.read_text().replace("Disallow: /new/\n", "").startswith(PREMIUM.removesuffix(f"{END}\n"))


def test_remove_keeps_an_added_line_too_and_an_edit_that_the_policy_takes_up_needs_no_force():
    text = edited(PREMIUM, "GPTBot\n", "GPTBot\nUser-agent: CCBot\n")
    with pytest.raises(FixRefused, match="CCBot"):
        maycrawl.fix(text, remove=True)
    assert maycrawl.fix(text, remove=True, force=True).text == CLOSED
    assert maycrawl.fix(text, "CCBot", paths="/premium/").policy.block == ("GPTBot", "CCBot")


def test_an_inserted_line_has_markers_of_its_own():
    text = maycrawl.fix(CLOSED, signal="ai-train=no").text
    assert text.startswith(
        "User-agent: *\n# BEGIN maycrawl insert\nContent-Signal: ai-train=no\n# END maycrawl "
    )
    with pytest.raises(FixRefused, match="Line 3 has"):
        maycrawl.fix(edited(text, "ai-train=no\n", "ai-train=yes\n"))


def test_a_new_rule_under_a_group_that_is_set_aside_is_not_switched_off():
    text = maycrawl.fix(f"{CLOSED}\nUser-agent: CCBot\nAllow: /\n", "CCBot").text
    under = edited(text, "Allow: /\n", "Allow: /\nDisallow: /embargo/\n")
    assert [code for code, *_ in told(under)] == ["policy-edited"]
    with pytest.raises(FixRefused, match=r"Line 6 has .* after a group that is set aside"):
        maycrawl.fix(under)
    within = edited(text, "CCBot\n", "CCBot\nDisallow: /embargo/\n")
    assert "set aside: Disallow: /embargo/" in maycrawl.fix(within).text


def test_a_merge_conflict_passes_no_gate(cli, file):
    sides = "<<<<<<< HEAD\nDisallow: /admin/\n=======\nAllow: /admin/\n>>>>>>> other\n"
    file.write_text(edited(TRAINING, "Disallow: /admin/\n", sides))
    for command in ("fix --check", "fix --repair all --write", "lint", "audit --expect search=let-in"):
        status, out, err = cli(f"{command} robots.txt")
        assert (status, "merge conflict on line 2" in out + err) == (3, True)


def test_a_repair_does_not_pass_over_a_changed_configuration(cli, file):
    (file.parent / "maycrawl.toml").write_text('[policy]\nblock = ["CCBot"]\n')
    assert (
        "BEGIN" in cli("fix robots.txt --repair all")[1],
        cli("fix robots.txt --repair all --check")[0],
    ) == (False, 1)
    file.write_text(PREMIUM)
    assert maycrawl.parse(cli("fix robots.txt --repair all")[1]).policy.block == ("CCBot",)


def test_a_group_after_the_block_is_an_own_line():
    group = "User-agent: Foo\nDisallow: /\n"
    assert maycrawl.fix(PREMIUM + group).text == CLOSED + group + BLOCK


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (edited(PREMIUM, f"{END}\n", ""), "line 4 has no END"),
        (edited(PREMIUM, "# BEGIN maycrawl 1\n", ""), "line 10 has no BEGIN"),
        (edited(PREMIUM, "# BEGIN maycrawl 1\n", "# BEGIN maycrawl 1\n" * 2), "line 4 has no END"),
        (PREMIUM + BLOCK, "two maycrawl blocks, on lines 4 and 13"),
        (edited(PREMIUM, END, "# END maycrawl"), "line 11 is damaged"),
        (edited(PREMIUM, "maycrawl 1", "maycrawl"), "line 4 is damaged"),
        (edited(PREMIUM, "maycrawl 1", "maycrawl 2"), "format 2.*Upgrade"),
        (edited(PREMIUM, '["GPTBot"]', "[GPTBot]"), "cannot be read, at line 5"),
        (edited(PREMIUM, '["GPTBot"]', "[" * 100_000), "cannot be read, at line 5"),
        (edited(PREMIUM, "# paths", "# path"), "at line 6.*Did you mean paths"),
    ],
    ids=range(10),
)
def test_damage_is_an_error_that_no_request_gets_past(text, said):
    assert (maycrawl.parse(text).policy, told(text)[0][:2]) == (None, ("policy-damaged", "error"))
    for asked in ({}, {"block": "seo", "force": True}, {"remove": True}):
        with pytest.raises(FixRefused, match=said):
            maycrawl.fix(text, **asked)


def test_lines_that_stay_set_aside_without_a_block_are_told_and_given_back():
    own = "User-agent: GPTBot\nAllow: /\n"
    rest = maycrawl.fix(own, "GPTBot").text.partition("\n# BEGIN")[0]
    assert (told(rest)[0][:2], maycrawl.fix(rest, remove=True).text) == (("policy-outdated", "error"), own)


def test_repairs_and_edits_are_for_the_own_lines_alone():
    text = edited(PREMIUM, "/admin/\n", "/admin/\nDisallow: secret\n")
    fixed = maycrawl.fix(maycrawl.fix(text).data, repair="all")
    assert ([one.line for one in fixed.repairs], fixed.text.count("Disallow: /secret")) == ([3], 2)
    edits = {
        one.line: one.edit
        for one in maycrawl.lint(maycrawl.fix(text).data)
        if one.code == "path-without-slash"
    }
    assert [line for line, edit in edits.items() if edit] == [3] != list(edits)
    assert not maycrawl.lint(TRAINING)


def test_the_api_and_its_tools_keep_the_same_record(api):
    policy = {"block": ["ai-training"], "section": [{"block": ["ai-search"], "paths": ["/premium/"]}]}

    def post(path, **body):
        return api.post(path, json.dumps(body))

    def tool(name, **arguments):
        return rpc(api, "tools/call", {"name": name, "arguments": arguments}).json["result"]

    text = post("/v1/fix", robots=CLOSED, policy=policy | {"allow": None}).json["text"]
    assert [post("/v1/audit", robots=one).json["policy"] for one in (text, CLOSED)] == [policy, None]
    assert post("/v1/fix", robots=text).json["changed"] is False
    assert post("/v1/fix", robots=text, allow=["CCBot"]).json["policy"] == policy | {"allow": ["CCBot"]}
    assert post("/v1/fix", robots=text, remove=True).json["text"] == CLOSED
    by_hand = edited(text, "User-agent: CCBot\n", "")
    assert [post("/v1/fix", robots=by_hand, force=force).status for force in (False, True)] == [422, 200]
    assert post("/v1/fix", robots=text, policy={"blok": []}).status == 400
    assert tool("fix", robots=CLOSED, policy=policy)["structuredContent"]["text"] == text
    told = tool("audit", robots=text)["structuredContent"]["policy"]
    assert told == {"block": ["ai-training"], "section": [{"block": ["ai-search"], "paths": ["«/premium/»"]}]}
    assert "User-agent: CCBot" in tool("fix", robots=by_hand)["content"][0]["text"]
