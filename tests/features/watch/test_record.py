"""What the folder tells of the past."""

import hashlib
import json
import shutil
from datetime import UTC, datetime

import pytest

import maycrawl
from tests.support.data import ROOT, WORDPRESS


def test_the_record_tells_what_held_on_a_day(cli, file):
    closed = "User-agent: GPTBot\nDisallow: /\n"
    for day, text in ((1, WORDPRESS), (10, WORDPRESS), (20, closed), (21, closed)):
        fetched = maycrawl.Fetched(
            "https://a.test/robots.txt", "ok", datetime(2026, 1, day, tzinfo=UTC), 200, text.encode()
        )
        maycrawl.watch("a.test", file.parent / "state", lambda _, fetched=fetched: maycrawl.parse(fetched))
    past = json.loads(cli("watch a.test --state state --history --json")[1])
    assert [(one["seen_at"][:10], one["last_seen_at"][:10]) for one in past] == [
        ("2026-01-01", "2026-01-10"),
        ("2026-01-20", "2026-01-21"),
    ]
    assert past[1]["digest"] == hashlib.sha256(closed.encode()).hexdigest()
    status, out, _ = cli("watch a.test --state state --at 2026-01-05")
    assert (status, "| Disallow: /wp-admin/" in out, "AI training: All" in out) == (0, True, True)
    [day] = json.loads(cli("watch a.test --state state --at 2026-01-21 --json")[1])
    assert day["versions"][0]["stances"]["GPTBot"] == "blocked"
    for unknown in ("2025-12-31", "2026-01-15", "2026-01-22"):
        status, out, _ = cli(f"watch a.test --state state --at {unknown}")
        assert (status, "Nothing is known" in out, "Disallow" in out) == (3, True, False)


@pytest.mark.parametrize(("sample", "status"), [("watch-state-1", 3), ("watch-state-1-seen", 0)])
def test_stored_folders_open_whole(cli, file, sample, status):
    shutil.copytree(ROOT / "tests/data" / sample, file.parent / "state")
    assert "| User-agent" in cli("watch example.com --state state --at 2026-01-02")[1]
    assert cli("watch example.com --state state --at 2026-01-08")[0] == status
