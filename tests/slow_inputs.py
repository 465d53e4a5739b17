"""Searching for small inputs that take long, outside CI: make fuzz ARGS="slow [SECONDS] [TARGET...]"

An input is a short run of a target's own tokens, repeated to fill 24 KB. The slowest runs are mutated
further. The slowest of all is a finding if it takes over three times as long as the audit of a plain 500 KiB
file, or if ten times its size takes over 25 times as long. A finding belongs in tests/support/hostile.py.
"""

import contextlib
import json
import random
import sys
import time
from datetime import UTC, datetime

import maycrawl
from maycrawl._core.llms import read_llms
from maycrawl._jobs.page.job import inspect_page
from maycrawl_api.aws import telemetry
from maycrawl_api.service import Service
from tests.support import hostile
from tests.support.api import Client

SIZE = 24_000
API = Client(Service())
STAR = "User-agent: *\nDisallow: /a\n"
NAMES = [f"b{number}" for number in range(200)]
GROUPS = "".join(f"User-agent: {name}\nDisallow: /*{name}\n" for name in NAMES)

# In a token, N stands for the number of the repeat.
MARKS = [*"a/*$%.,;:-_=&?#'\"\\<>()[]{}| \t\n", "N", "é", "%7e", "\u200b"]
ROBOTS = [
    *MARKS,
    *(f"\n{key}: " for key in ("User-agent", "Useragent", "Disalow", "Deny", "Sitemap", "Crawl-delay")),
    *("\nUser-agent: *", "\nUser-agent: GPTBot", "\nUser-agent: Google", "\nUser-agent: bN", "\nAllow: /"),
    *("\nDisallow: /", "\nDisallow: /*N", "\nAllow: /*N", "\nDisallow: aN", "\nContent-Usage: /N train-ai=n"),
    *("\nContent-Signal: ", "https://a.test/", "<br>", "{{", "\n---"),
]
MARKDOWN = [
    *MARKS,
    "> ",
    "# ",
    "## ",
    "- ",
    "1. ",
    "---",
    "===",
    "```",
    "    ",
    "[a](",
    "![",
    "&a",
    "`",
    "\n> > > ",
]
TABLE = [*MARKS, "/a", "\n/a", "https://a.test/", "URL", "\r", '""', "1,5"]
XML = [
    "<url>",
    "</url>",
    "<loc>",
    "</loc>",
    "/aN",
    "<![CDATA[",
    "]]>",
    "<!--",
    "-->",
    "&amp;",
    "<a b='c'/>",
    *MARKS,
]
LOG = [
    *MARKS,
    "192.0.2.1 ",
    "- ",
    "[02/Jan/2026:03:04:05 +0000] ",
    '"GET /a HTTP/1.1" ',
    "200 ",
    '"botN" ',
    '{"a":',
]
HTML = [
    *MARKS,
    "<meta name=robots content='",
    "noindex,",
    "<!--",
    "<div>",
    "<b>",
    "<table>",
    "<p>",
    "</b>",
    "<svg>",
]
HEADER = [*MARKS, "like ", "bot", "Mozilla/5.0 ", "GPTBot", "@", "www.", "1 "]


def fetched(url, text):
    return maycrawl.Fetched(
        url, "ok", datetime.now(UTC), 200, text.encode(), headers=(("content-type", "text/html"),)
    )


def post(target, body):
    reply = API.request("POST", target, body if isinstance(body, str) else json.dumps(body))
    assert reply.status < 500, (target, body)


def pieces(text, length):
    return [text[start : start + length] for start in range(0, len(text), length)]


def read_log(text):
    reader = maycrawl.LogReader(STAR)
    reader.read(text.splitlines(keepends=True), "log")
    reader.report()


def read_page(text):
    inspect_page(
        fetched("https://a.test/", text), maycrawl.parse(STAR), fetched("https://a.test/t.json", "[]"), False
    )


TARGETS = {
    "robots": (ROBOTS, lambda text: post("/v1/robots?check=/a", STAR + text)),
    "audit": (ROBOTS, lambda text: post("/v1/audit", STAR + text)),
    "diff": (
        ROBOTS,
        lambda text: post("/v1/diff", {"old": STAR + text, "new": STAR + text.replace("/", "/*")}),
    ),
    "fix": (
        ROBOTS,
        lambda text: post("/v1/fix?block=ai-training&allow=search&signal=search=no", STAR + text),
    ),
    "scope": (ROBOTS, lambda text: post("/v1/fix?block=ai-training&path=/*a&except=/b", STAR + text)),
    "repair": (ROBOTS, lambda text: post("/v1/fix?repair=all", STAR + text)),
    "rules": (ROBOTS, lambda text: post("/v1/rules?for=nginx&user_agent=ai-training", STAR + text)),
    "check": (
        MARKS,
        lambda text: post(
            "/v1/check",
            {"robots": GROUPS, "urls": [f"/{one}" for one in pieces(text, 3900)], "user_agents": NAMES},
        ),
    ),
    "headers": (
        HEADER,
        lambda text: post(
            "/v1/check", {"robots": STAR, "urls": ["/"], "user_agents": pieces(text, 500)[:200]}
        ),
    ),
    "llms": (MARKDOWN, lambda text: read_llms(fetched("https://a.test/llms.txt", f"# T\n## S\n{text}"))),
    "list": (TABLE, lambda text: list(maycrawl.read_urls(f"/a\n{text}".encode()))),
    "sitemap": (XML, lambda text: list(maycrawl.read_urls(f"<urlset>{text}".encode()))),
    "log": (LOG, read_log),
    "page": (HTML, read_page),
}


def seconds(run, tokens, size=SIZE):
    unit = "".join(tokens)
    text = "".join(unit.replace("N", str(number)) for number in range(size // len(unit) + 1))[:size]
    started = time.process_time()
    with contextlib.suppress(maycrawl.MaycrawlError):
        run(text)
    return time.process_time() - started


def slowest(vocabulary, run, rng, limit):
    best, end = [(0.0, (rng.choice(vocabulary),))], time.monotonic() + limit
    seconds(run, best[0][1])  # Loads the modules.
    while time.monotonic() < end:
        tokens = (
            list(rng.choice(best)[1]) if rng.random() < 0.7 else rng.choices(vocabulary, k=rng.randint(1, 5))
        )
        start = rng.randint(0, len(tokens))
        tokens[start : start + rng.randint(0, 1)] = rng.choices(vocabulary, k=rng.randint(0, 2))
        if 0 < len(tokens) <= 12 and all(tuple(tokens) != known for _, known in best):
            best = sorted([*best, (seconds(run, tokens), tuple(tokens))], reverse=True)[:5]
    return best[0]


def main(limit=300, *names):
    telemetry.logger.setLevel("ERROR")
    findings, names = 0, names or TARGETS
    started = time.process_time()
    post("/v1/audit", hostile.plain(500 * hostile.KIB).decode())
    plain = time.process_time() - started
    for name in names:
        vocabulary, run = TARGETS[name]
        small, tokens = slowest(vocabulary, run, random.Random(), int(limit) / len(names))
        large = seconds(run, tokens, 10 * SIZE)
        is_finding = small > 3 * plain or (large > 0.5 and large > 25 * small)
        findings += is_finding
        print(
            f"{'! ' * is_finding}{name}: {small:.2f} s, then {large:.2f} s, for {''.join(tokens)!r}",
            flush=True,
        )
    return findings


if __name__ == "__main__":
    sys.exit(main(*sys.argv[2:]) > 0)
