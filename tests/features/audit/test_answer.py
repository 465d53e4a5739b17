"""The sentences that an owner reads first."""

import pytest

import maycrawl
from tests.support.data import TRAINERS, WORDPRESS
from tests.support.doubts import served

STAR = "User-agent: *\n"

SHUT = "User-agent: *\nDisallow: /\n"
NEW = maycrawl.fix(WORDPRESS, "ai-training").text
KEEP_SEARCH = "Block AI training, keep search"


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
        (SHUT + "Allow: /ads.txt", "are kept out of most of it", "Let search in, block AI training"),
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
    ids=range(11),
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


@pytest.mark.parametrize(("rule", "words"), [("/$", "the front page"), ("/*/", "pages in folders")])
def test_the_answer_names_pages_that_search_cannot_reach(rule, words):
    problem = maycrawl.audit(f"{STAR}Disallow: {rule}\n").answer.problem
    assert problem == f'Line 2: "Disallow: {rule}" closes {words} to Googlebot and bingbot.'


@pytest.mark.parametrize(
    ("line", "start"),
    [
        (
            "Content-Signal: ai-train=no",
            "AI crawlers can read this site. Line 2 asks them not to train on it",
        ),
        ("Content-Signal: ai-train=yes", "AI companies may train"),
        ("Content-Usage: /a/ train-ai=n", "AI companies may train"),
    ],
)
def test_the_answer_does_not_say_may_train_against_a_signal(line, start):
    assert maycrawl.audit(f"{STAR}{line}\nAllow: /\n").answer.text.startswith(start)
