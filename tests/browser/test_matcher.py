"""The JavaScript matcher against the Python one, in the browser."""

import json
import random

import pytest

import maycrawl
from maycrawl._base.size_limit import encode
from maycrawl._catalog import purpose_mistake
from maycrawl._jobs.audit.document import audit_json
from maycrawl._jobs.lint.document import verdict_json
from tests.support import plain
from tests.support.data import CASES, outside_json, real_files

AGENTS = ["GPTBot", "Applebot", "AdsBot-Google", "MJ12bot", "*", "YandexImages", "constructor"]
DIALECTS = ["rfc9309", "google", "allow-first", "yandex", None]


@pytest.fixture
def assert_same(modules):
    page = modules
    page.evaluate(
        f"""async () => {{
          const {{ Matcher }} = await import("/shared/matcher.js");
          const catalog = {encode(maycrawl.to_json(maycrawl.list_crawlers())["crawlers"]).decode()};
          window.answer = (text) => {{
            const [data, questions] = JSON.parse(text);
            const matcher = new Matcher(data, catalog);
            const check = ([url, agent, dialect]) => matcher.check(url, agent, dialect ?? undefined);
            return JSON.stringify(questions.map(check));
          }};
        }}""",
    )

    def compare(data, pairs):
        robots = maycrawl.parse(data)
        questions = [(url, agent, dialect) for url, agent in pairs for dialect in DIALECTS]
        widget = audit_json(maycrawl.audit(robots))["_widget"]
        answers = json.loads(page.evaluate("text => answer(text)", json.dumps([widget, questions])))
        for question, answer in zip(questions, answers, strict=True):
            expected = verdict_json(robots.check(*question))
            del expected["reason"], expected["cause"], expected["doubts"]
            assert answer == expected, (question, data[:300])

    return compare


def test_cases(assert_same):
    for case in CASES:
        assert_same(case["robots_txt"], [(case["url"], case["user_agent"])])


@pytest.mark.exhaustive
def test_real_files(assert_same):
    rng, questions = random.Random(9), {}
    for verdict in outside_json("real-verdicts.json"):
        if not purpose_mistake(verdict["user_agent"]):  # The page leaves such words as "SEO" to the library.
            questions.setdefault(verdict["file"], []).append((verdict["url"], verdict["user_agent"]))
    for name, data in real_files().items():
        assert_same(data, questions[name] + [(rng.choice(questions[name])[0], agent) for agent in AGENTS])


def test_random_rules(assert_same):
    rng = random.Random(10)
    for _ in range(60):
        text = "".join(
            plain.group(rng.sample(["a", "b"], rng.randint(1, 2)), plain.random_rules(rng, index_pages=True))
            for _ in range(3)
        )
        assert_same(text, [(path, "a") for path in rng.sample(plain.all_paths(3, index_pages=True), 20)])


def test_escapes_and_urls_as_people_type_them(assert_same):
    text = "User-agent: *\nDisallow: /é\nDisallow: /%7Ea\nDisallow: /b%2A\n"
    text += "Disallow: /c$d\nDisallow: /e f\nDisallow: /%2f\nDisallow: /r\n"
    urls = [
        "/é",
        " /%c3%a9 ",
        "~a",
        "/%7ea",
        "/b*",
        "/b%2a",
        "/bx",
        "/c$d",
        "/c%24d",
        "/e f",
        "/%2F",
        "/😀#x",
        "",
    ]
    urls += ["a.com/é?x", "a.com", "b.html", "HTTP://a.com?~a", "/robots.txt", "/%72obots.txt", "//~a", "/%"]
    urls += ["report.docx", "a.zip/~a", "www.a.md", "v1.2/~a"]
    assert_same(text, [(url, "x") for url in urls])
