"""A policy does what its owner said: no less, and no consent beyond it."""

import pytest

import maycrawl
from maycrawl import PolicySection, SitePolicy
from tests.support.doubts import CLOSED, codes

SHUT = "User-agent: *\nDisallow: /\n"


def fixed(own=CLOSED, **policy):
    return maycrawl.parse(maycrawl.fix(own, policy=SitePolicy(**policy)).data)


def use(robots, path, name, what="ai-train"):
    [row] = maycrawl.check(robots, [path], name)
    return row.uses[what]


def test_reported_names_are_blocked_by_default_and_marked():
    text = maycrawl.fix(CLOSED, "ai-training").text
    assert text.index("GPTBot") < text.index("# Reported by third parties") < text.index("Bytespider")
    fewer = maycrawl.fix(CLOSED, "ai-training", include_unconfirmed=False)
    assert ("Bytespider" in fewer.text, "leaves out unconfirmed names" in " ".join(fewer.background)) == (
        False,
        True,
    )
    assert "Bytespider" in maycrawl.server_rules(text, "nginx", "ai-training").user_agents


@pytest.mark.parametrize("paths", [(), "/premium/"])
def test_an_exception_is_no_consent_unless_the_signal_gives_one(paths):
    wish = {"block": "ai-training", "paths": paths, "except_paths": "/premium/free/"}
    for signal, said in (((), "refused"), ("ai-train=yes", "permitted")):
        robots = fixed(**wish, signal=signal)
        assert (robots.allowed("/premium/free/a", "GPTBot"), use(robots, "/premium/free/a", "Foo")) == (
            True,
            said,
        )
        assert use(robots, "/premium/a", "Foo") == "refused"


@pytest.mark.parametrize("own", ["", CLOSED, f"{CLOSED}User-agent: ClaudeBot\nDisallow: /\n"])
def test_a_licensee_is_named_so_that_the_usage_group_does_not_shut_it_out(own):
    verdict = fixed(own, block="ai-training", allow="ClaudeBot").check("/", "ClaudeBot")
    assert (verdict.allowed, verdict.group) == (True, "ClaudeBot")
    assert fixed(own, block="ai-training", allow="search").check("/", "Googlebot").basis != "named"


def test_a_licensee_is_spared_the_policys_own_signal():
    robots = fixed(allow="ClaudeBot", signal=["ai-train=no", "search=yes"])
    assert [use(robots, "/", name) for name in ("ClaudeBot", "GPTBot")] == ["unstated", "refused"]
    assert (use(robots, "/", "ClaudeBot", "search"), robots.allowed("/admin/", "ClaudeBot")) == (
        "permitted",
        False,
    )
    assert not maycrawl.lint(robots)


@pytest.mark.parametrize("opening", ["/ads.txt", "/$", "/.well-known/", "/public/"])
def test_one_allow_line_does_not_hide_a_closed_site(opening):
    own = f"{SHUT}Allow: {opening}\n"
    assert [one.code for one in maycrawl.lint(own, min_severity="warning")] == ["search-blocked"]
    robots = fixed(own, allow="search")
    assert [robots.allowed("/page", name) for name in ("Googlebot", "bingbot", "GPTBot")] == [
        True,
        True,
        False,
    ]


def test_a_list_of_public_sections_is_no_closed_site():
    own = f"{SHUT}Allow: /$\nAllow: /blog/\n"
    assert not fixed(own, allow="search").allowed("/private", "Googlebot")
    assert not maycrawl.lint(own, min_severity="warning")


def test_an_allow_that_opens_only_a_file_is_unmet():
    assert codes(maycrawl.fix(f"{SHUT}Allow: /ads.txt\n", allow="GPTBot")) == ["not-allowed"]


@pytest.mark.parametrize("rule", ["Disallow: /", "Disallow: /admin/"])
@pytest.mark.parametrize(
    "signal", ["Content-Signal: search=no, ai-train=no", "Content-Usage: / search=n, train-ai=n"]
)
def test_an_allow_holds_for_the_signals_and_the_testing_tool(rule, signal):
    result = maycrawl.fix(f"User-agent: *\n{signal}\n{rule}\n", allow="search")
    robots = maycrawl.parse(result.data)
    for name in ("Googlebot", "Google-InspectionTool", "bingbot"):
        assert robots.allowed("/", name)
        assert [use(robots, "/", name, what) for what in ("search", "ai-train")] == ["unstated", "refused"]
    assert any("A signal would refuse Googlebot" in note for note in result.background)


def test_the_testing_tool_can_still_be_blocked_by_its_name():
    assert not fixed(block="Google-InspectionTool", allow="search").allowed("/", "Google-InspectionTool")


def test_a_star_admits_only_those_named():
    own = (
        f"{CLOSED}\nUser-agent: Foo\nUser-agent: bingbot\nDisallow: /a\n\nUser-agent: MJ12bot\nDisallow: /\n"
    )
    robots = fixed(own, block="*", allow=["Googlebot", "bingbot"])
    names = ["Foo", "Stranger", *(one.token for one in maycrawl.crawlers())]
    assert {name for name in names if robots.allowed("/", name)} == {
        "Googlebot",
        "bingbot",
        "Google-InspectionTool",
    }
    assert not robots.allowed("/admin/", "Googlebot")
    assert fixed(SHUT, block="*", allow="GPTBot").allowed("/", "GPTBot")


def test_sections_keep_training_out_everywhere_and_answers_out_of_one_part(cli, file):
    (file.parent / "maycrawl.toml").write_text(
        '[policy]\nblock = ["ai-training"]\nallow = ["GPTBot", "OAI-SearchBot"]\n\n'
        '[[policy.section]]\npaths = ["/premium/"]\nexcept = ["/premium/free/"]\nblock = ["ai-search", '
        '"GPTBot"]\n\n[[policy.section]]\npaths = ["/premium/free/draft"]\nblock = ["PerplexityBot"]\n'
    )
    robots = maycrawl.parse(cli("fix robots.txt")[1])
    paths = ("/", "/premium/a", "/premium/free/a", "/premium/free/draft")
    assert {
        name: "".join("-+"[robots.allowed(path, name)] for path in paths)
        for name in ("CCBot", "GPTBot", "OAI-SearchBot", "YouBot", "PerplexityBot", "Googlebot")
    } == {
        "CCBot": "----",
        "GPTBot": "+-++",
        "OAI-SearchBot": "++++",
        "YouBot": "+-++",
        "PerplexityBot": "+-+-",
        "Googlebot": "++++",
    }


def test_what_one_section_spares_another_may_close():
    sections = [PolicySection(["/a/"], ["GPTBot"], ["/*.css"]), PolicySection(["/*x"], ["GPTBot"], ["/a/b"])]
    robots = fixed(sections=sections)
    paths = ("/a/", "/a/.css", "/a/x.css", "/a/bx.css", "/a/bx", "/x", "/y")
    assert "".join("-+"[robots.allowed(path, "GPTBot")] for path in paths) == "-+-+--+"


def test_a_star_also_closes_its_section_to_those_whom_another_section_names():
    robots = fixed(block=["ai-training", "Foo"], paths="/a", sections=[PolicySection(["/b"], ["*"])])
    assert not any(robots.allowed("/b", name) for name in ("GPTBot", "Bytespider", "Foo", "Stranger"))


def test_a_star_leaves_no_reported_name_out():
    assert not [note for note in maycrawl.fix(CLOSED, "*", paths="/a/").notes if "stay in" in note]


def test_a_familys_name_covers_its_crawler():
    assert not fixed(block="Yandex").allowed("/", "YandexBot")
    assert fixed(block="Yandex", allow="YandexBot").allowed("/", "YandexBot")
    assert fixed("User-agent: Yandex\nDisallow: /\n", allow="Yandex").allowed("/", "YandexBot")


def test_a_refusal_for_single_paths_that_an_allow_leaves_is_told():
    notes = maycrawl.fix(f"{CLOSED}Content-Signal: /x search=no\n", allow="Googlebot").notes
    assert "still says search=no at /x" in " ".join(notes)


@pytest.mark.parametrize(
    ("lines", "signal"),
    [
        ("Content-Usage: train-ai=n", "Content-Usage"),
        ("User-agent: __usage_ai-training\nDisallow: /", "__usage"),
    ],
)
def test_an_own_line_that_contradicts_the_policys_signal_is_a_doubt(lines, signal):
    [doubt] = maycrawl.fix(f"{CLOSED}{lines}\n", signal="ai-train=yes").doubts
    assert (doubt.code, doubt.message.startswith(signal)) == ("signal-contradicted", True)
    assert not maycrawl.fix(f"{CLOSED}{lines}\n", signal="ai-train=no").doubts
    assert not maycrawl.fix(CLOSED, "ai-training", except_paths="/a", signal="ai-train=yes").doubts
