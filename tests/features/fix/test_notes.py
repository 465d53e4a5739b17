"""An edit never passes for what was meant when it is not, and drops nothing that the owner wrote unsaid."""

import pytest

import maycrawl
from tests.features.client.test_doubts import CLOSED, codes


def test_a_misspelt_name_is_a_doubt_until_the_real_one_is_dealt_with():
    first = maycrawl.fix(CLOSED, ["ClaudBot"])
    assert codes(first) == codes(maycrawl.fix(first.data, ["ClaudBot"])) == ["crawler-unclear"]
    assert codes(maycrawl.fix(CLOSED, allow=["GTPBot"])) == ["crawler-unclear"]
    assert not maycrawl.fix(CLOSED, ["ClaudBot", "ClaudeBot", "AcmeFetcher"]).doubts
    assert not maycrawl.fix(CLOSED, ["ClaudBot"], ["ClaudeBot"]).doubts
    assert not maycrawl.fix(first.data, allow=["ClaudBot"]).doubts


@pytest.mark.parametrize("names", ["GPTBot, CCBot, FooBot", "GPTBot CCBot FooBot"])
@pytest.mark.parametrize("wish", ["allow", "block"])
def test_names_that_go_with_a_line_are_told(names, wish):
    fixed = maycrawl.fix(f"{CLOSED}\nUser-agent: {names}\nUser-agent: X\nDisallow: /x\n", **{wish: "GPTBot"})
    assert "CCBot" not in fixed.text
    assert any(note.startswith("Line 4 also named CCBot and FooBot") for note in fixed.notes)


@pytest.mark.parametrize(
    "options", ["--allow search --check", "--repair all --check", "--repair all --write"]
)
def test_a_missing_file_that_no_edit_makes_is_an_error(cli, options):
    status, _, err = cli(f"fix robts.txt {options}")
    assert status == 2
    assert "robts.txt does not exist" in err


@pytest.mark.parametrize(
    "path", ["/(a|b)/", "/a/.*", "/a\\", "/{a,b}/", "/a/ (paid)", "/a\u200b/", "/a/|/b/"]
)
def test_a_path_in_another_syntax_is_refused(path):
    with pytest.raises(maycrawl.InvalidParameter, match="paths has"):
        maycrawl.fix(CLOSED, "GPTBot", paths=path)


def test_an_exception_outside_every_path_is_told():
    def told(exception):
        fixed = maycrawl.fix(CLOSED, "GPTBot", paths="/premium/", except_paths=exception)
        return [note for note in fixed.notes if "changes nothing" in note]

    assert told("/free/") == [
        "The exception /free/ changes nothing, because it lies outside the closed paths."
    ]
    assert not told("/premium/free/") + told("/*.pdf$")


def test_blocking_all_names_the_way_to_do_it():
    with pytest.raises(maycrawl.InvalidParameter, match="Disallow: /"):
        maycrawl.fix(CLOSED, "all")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Disallow: /x/ and /y/", "Disallow: /x/\nDisallow: /y/"),
        ("Disallow: /p/, q/", "Disallow: /p/\nDisallow: /q/"),
        ("Disallow: /a/ <!-- why -->", "Disallow: /a/ # why"),
        ("Disallow: /a/\n<!-- Keep, ticket 42 -->", "Disallow: /a/\n# <!-- Keep, ticket 42 -->"),
    ],
)
def test_a_repair_keeps_what_a_line_meant(before, after):
    assert maycrawl.fix(f"User-agent: *\n{before}\n", repair="all").text == f"User-agent: *\n{after}\n"


def test_a_repair_keeps_every_name_of_a_list_without_commas():
    fixed = maycrawl.fix("User-agent: GPTBot CCBot Bytespider and FooBot\nDisallow: /\n", repair="all")
    assert maycrawl.parse(fixed.data).groups[0].user_agents == ("GPTBot", "CCBot", "Bytespider", "FooBot")


def test_parting_joined_groups_keeps_the_general_rules():
    joined = f"{CLOSED}\nUser-agent: Googlebot\nCrawl-delay: 5\n\nUser-agent: BadBot\nDisallow: /\n"
    robots = maycrawl.parse(maycrawl.fix(joined, repair="all").data)
    assert [robots.allowed(path, "Googlebot") for path in ("/", "/admin/x")] == [True, False]
    assert not robots.allowed("/", "BadBot")
