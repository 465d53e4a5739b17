"""A log with a finding never turns into an all-clear because part of it was damaged."""

import random
from pathlib import Path

import pytest

import maycrawl
from tests.support.damage import misspelt, other_kinds, status_of
from tests.support.data import WORDPRESS
from tests.support.log_lines import FORMATS, PREFIXES, combined

PAGE = b'<!doctype html><title>A</title><p>Some text</p><meta name="robots" content="noindex">'
RANGES = b'{"prefixes": [{"ipv4Prefix": "192.0.2.0/24"}, {"ipv4Prefix": "203.0.113.0/24"}]}'


@pytest.mark.parametrize("name", FORMATS)
def test_a_damaged_log(name, tmp_path):
    rng, log = random.Random(name), tmp_path / "log"
    heading, _, last = FORMATS[name].rstrip().rpartition("\n")
    before = f"{combined('/open')}{heading}\n".encode()
    entry = (("" if heading else rng.choice(["", *PREFIXES])) + last).encode()

    def status(data):
        log.write_bytes(data)
        return status_of(maycrawl.read_logs, WORDPRESS, log)

    assert status(before + entry) == 1
    for _ in range(30):
        cut = entry[: rng.randrange(2, len(entry))]
        assert status(before + cut) != 0, cut
    for other in [*other_kinds(entry, rng), PAGE, RANGES, WORDPRESS.encode()]:
        assert (status(other) != 0, status(before + other) != 0) == (True, True), other


def test_damaged_options_for_a_log(cli, tmp_path):
    rng, log, ranges = random.Random(20), tmp_path / "log", tmp_path / "ranges"
    log.write_text(FORMATS["fastly"])
    ranges.write_bytes(RANGES)
    options = {"since": "2026-01-01", "hosts": "example.com", "fields": "agent=request_user_agent"}
    options["ranges"] = f"OpenAI={ranges}"
    assert status_of(maycrawl.read_logs, WORDPRESS, log, **options) == 1
    for name, value in options.items():
        for wrong in [*(misspelt(value, rng) for _ in range(10)), value.encode(), 5, [None], Path(value)]:
            assert status_of(maycrawl.read_logs, WORDPRESS, log, **options | {name: wrong}) != 0, wrong
    for data in [*other_kinds(RANGES, rng), PAGE, *(RANGES[: rng.randrange(len(RANGES))] for _ in range(20))]:
        ranges.write_bytes(data)
        assert status_of(maycrawl.read_logs, WORDPRESS, log, **options) != 0, data
    for robots, files in [
        (log.read_text(), log),
        (PAGE, log),
        (WORDPRESS, []),
        (WORDPRESS, log.read_bytes()),
    ]:
        assert status_of(maycrawl.read_logs, robots, files) != 0, robots
    assert cli("logs robots.txt log --sinse 2026-01-01")[0] == 2


def test_the_first_sentence_tells_of_closed_paths_that_only_unverified_requests_got(cli, file):
    (file.parent / "ranges.txt").write_text("198.51.100.0/24")
    out = cli("logs robots.txt - --ranges OpenAI=ranges.txt", combined("/wp-admin/"))[1]
    assert out.startswith("Closed paths were fetched in the name of GPTBot, but from no address")


def test_an_outage_of_robots_txt_is_no_reading_of_it(cli):
    reports = (cli("logs robots.txt - --json", combined("/robots.txt", status=one))[1] for one in (200, 503))
    assert ['"read_robots_txt": true' in one for one in reports] == [True, False]
