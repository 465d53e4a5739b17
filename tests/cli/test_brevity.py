"""Each command says its effect first, keeps every doubt, and leaves the rest to --verbose."""

import pytest

from tests.support.data import WORDPRESS
from tests.support.log_lines import combined

CUT = WORDPRESS + "#" * 512_000


def test_the_usual_fix_takes_ninety_words_at_most_and_says_nothing_twice_on_the_next(cli):
    told = cli("fix robots.txt --block ai-training --write")[2]
    assert (len(told.split()) <= 90, "Gemini" in told) == (True, True)
    assert cli("fix robots.txt --block ai-training")[2].count("\n") == 1


def test_repairs_follow_the_effect_and_a_harmless_one_is_only_counted(cli):
    text = "User-agent: *\nDisallow: tmp/\nDisallow: /a\nDisallow: /a\n"
    usual, verbose = (cli(f"fix - --repair all {option}", text)[2] for option in ("", "--verbose"))
    assert usual.startswith("This closes part of the site, such as /tmp/,")
    assert (usual.count("Line "), "1 repair with no effect" in usual, verbose.count("Line ")) == (1, True, 2)


@pytest.mark.parametrize(
    ("line", "stdin", "detail"),
    [
        ("fix robots.txt --block ai-training", "", "Internet-Draft"),
        ("fix robots.txt --block ai-training", "", "AI training: all"),
        ("audit robots.txt", "", "Deciding rule"),
        ("lint -", "User-agent: *\nDisallow: /a\nDisallow: /a\n", "<stdin>:3: info"),
        ("check robots.txt --urls -", "".join(f"/page-{n}\n" for n in range(101)), "/page-100"),
        (
            "diff robots.txt /dev/null --urls -",
            "".join(f"/wp-admin/{n}\n" for n in range(21)),
            "/wp-admin/20",
        ),
        ("logs robots.txt -", combined(), "Busiest minute"),
    ],
    ids=lambda value: value[:12],
)
def test_verbose_adds_the_detail_and_keeps_the_status(cli, line, stdin, detail):
    (status, *usual), (same, *verbose) = cli(line, stdin), cli(f"{line} --verbose", stdin)
    assert (same, detail in "".join(usual), detail in "".join(verbose)) == (status, False, True)


@pytest.mark.parametrize(
    ("line", "effect"),
    [
        ("audit cut.txt", "cut.txt: "),
        ("lint cut.txt", "cut.txt: "),
        ("diff robots.txt cut.txt", "No crawler's access changes in what could be read."),
        ("logs cut.txt -", "No fetch of a closed path was found in what could be judged."),
    ],
)
def test_a_doubt_comes_straight_after_the_effect(cli, file, line, effect):
    (file.parent / "cut.txt").write_text(CUT)
    first, second, *_ = cli(line, combined("/"))[1].splitlines()
    assert (first.startswith(effect), second.startswith("Not sure: ")) == (True, True)


def test_a_missed_expectation_comes_straight_after_the_answer(cli):
    assert cli("audit robots.txt --expect GPTBot=blocked")[1].splitlines()[1].startswith("Expected GPTBot")


def test_a_log_has_its_caveats_only_beside_a_finding(cli):
    found, clear = (cli("logs robots.txt -", combined(path))[1] for path in ("/wp-admin/", "/"))
    assert found.startswith("GPTBot fetched paths that the file closes to it.")
    assert clear.startswith("No crawler fetched a path that the file closes to it.")
    assert [("forged" in text, "--since" in text) for text in (found, clear)] == [
        (True, True),
        (False, False),
    ]
