"""A crawler's busiest minute, and whether it kept its Crawl-delay."""

import csv
import json
import random
from collections import Counter
from datetime import UTC, datetime
from itertools import pairwise

import pytest

import maycrawl
from tests.support.log_lines import BOT, combined, line

START = 1767323040
"""The start of a minute."""


def log(seconds, **fields):
    return [
        line(**{"ts": START + one, "path": "/a", "status": 200, "agent": BOT} | fields) for one in seconds
    ]


def visits(lines, delay=10, **options):
    reader = maycrawl.LogReader(f"User-agent: *\nCrawl-delay: {delay}\n", **options)
    reader.read(lines, "log")
    return reader.report().crawlers[0]


@pytest.mark.parametrize(
    ("seconds", "delay", "kept", "early"),
    [
        ([0, 10, 20, 95], 10, True, 0),
        ([0, 9, 19], 10, False, 1),
        ([0.02, 9.97, 20.01], 10, True, 0),
        ([0, 0, 0], 1, False, 2),
        ([0, 0, 1, 1], 0.5, True, 0),
        ([0, 0, 0], 0.5, False, 1),
        ([0], 10, None, 0),
    ],
)
def test_a_request_is_early_only_if_the_log_shows_it(seconds, delay, kept, early):
    bot = visits(log(seconds), delay)
    assert (bot.crawl_delay, bot.kept_crawl_delay, bot.early_requests) == (delay, kept, early)


def test_any_order_of_lines_and_logs_gives_the_plain_count():
    rng = random.Random(32)
    seconds = sorted(rng.randrange(200_000) for _ in range(12_000))
    minute, most = Counter(one // 60 for one in seconds).most_common(1)[0]
    early = sum(later - one < 10 for one, later in pairwise(seconds))
    lines = log(rng.sample(seconds, len(seconds)))
    reader = maycrawl.LogReader("User-agent: *\nCrawl-delay: 10\n")
    for part in (lines[:500], lines[500:]):
        reader.read(part, "log")
        [bot] = reader.report().crawlers
    assert (bot.busiest_minute_requests, bot.early_requests) == (most, early)
    assert bot.busiest_minute == datetime.fromtimestamp(START + minute * 60, UTC)


def test_the_delay_is_that_of_the_crawlers_own_group():
    reader = maycrawl.LogReader("User-agent: *\nCrawl-delay: 10\nAllow: /\n\nUser-agent: GPTBot\nAllow: /\n")
    reader.read(log([0, 1]) + log([0, 1], agent="CCBot/2.0") + log([0, 1], agent="Googlebot/2.1"), "log")
    report = reader.report()
    assert {one.token: (one.kept_crawl_delay, one.ignores_crawl_delay) for one in report.crawlers} == {
        "GPTBot": (None, False),
        "CCBot": (False, False),
        "Googlebot": (False, True),
    }
    assert report.status == 0


def test_the_file_itself_another_host_and_an_impostor_break_no_delay():
    assert visits(log([0], path="/robots.txt") + log([0, 10])).kept_crawl_delay
    both = log([0, 10], host="a.test") + log([1, 11], host="b.test")
    assert visits(both, hosts=["a.test", "b.test"]).kept_crawl_delay
    ranges = maycrawl.Ranges()
    ranges.add("GPTBot", "203.0.113.7", "x")
    bot = visits(log([0, 10], ip="203.0.113.7") + log([1, 2], ip="192.0.2.1"), ranges=ranges)
    assert (bot.kept_crawl_delay, bot.busiest_minute_requests) == (True, 2)


@pytest.mark.parametrize(
    "time", ["2026-01-02 03:04", "01/02/2026 03:04:05", "1.76732E+12", 1767320000000, 0.25, None]
)
def test_requests_without_a_time_to_the_second_show_nothing(time):
    bot = visits(log([0, 10]) + log([0, 0], ts=time))
    assert (bot.kept_crawl_delay, bot.untimed_requests, bot.busiest_minute_requests) == (None, 2, 2)


def test_each_output_has_the_rates(cli, file):
    file.write_text("User-agent: *\nCrawl-delay: 5\n")
    text, table, document = (
        cli(f"logs robots.txt - --format {form} --verbose", combined() * 3)[1]
        for form in ("text", "csv", "json")
    )
    assert "3 at 2026-01-02 03:04" in text
    assert "GPTBot did not keep its Crawl-delay of 5 s: 2 requests came too soon." in text
    [row] = csv.DictReader(table.splitlines())
    assert (row["busiest_minute_requests"], row["kept_crawl_delay"]) == ("3", "false")
    assert json.loads(document)["crawlers"][0]["busiest_minute"] == "2026-01-02T03:04:00Z"


def test_a_file_that_is_named_twice_counts_once(cli, file):
    file.write_text("User-agent: *\nCrawl-delay: 10\n")
    (file.parent / "a.log").write_text("".join(log([0, 10])))
    [bot] = json.loads(cli("logs robots.txt a.log ./a.log --json")[1])["crawlers"]
    assert (bot["requests"], bot["kept_crawl_delay"]) == (2, True)
