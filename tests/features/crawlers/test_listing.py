"""`maycrawl crawlers`, and the script that keeps the catalog up."""

import csv
import io
import json
import subprocess
import sys

import pytest

import maycrawl
from tests.support.cli import ENVIRONMENT
from tests.support.data import ROOT, TRAINERS


def test_every_format_lists_the_catalog(cli, api):
    names = [one.token for one in maycrawl.crawlers()]
    assert [line.split()[0] for line in cli("crawlers")[1].splitlines()[1:]] == names
    assert [row["name"] for row in csv.DictReader(io.StringIO(cli("crawlers --format csv")[1]))] == names
    assert json.loads(cli("crawlers --json")[1]) == api.get("/v1/crawlers").json


def test_filters(cli):
    def rows(options):
        out = cli(f"crawlers --format csv {options}")[1].removeprefix("\ufeff")
        return {row["name"]: row for row in csv.DictReader(io.StringIO(out))}

    assert rows("--purpose ai-training").keys() == rows("AI-training").keys() == TRAINERS
    assert rows("gptbot --purpose ai-training,search --operator openai").keys() == {"GPTBot"}
    assert rows("gptbot --operator Google") == {}
    assert {row["compliance"] for row in rows("--compliance may-ignore").values()} == {"may-ignore"}
    assert rows("--purpose ai-training --include-unconfirmed")["Bytespider"]["status"] == "unconfirmed"
    assert "--include-unconfirmed" in cli("crawlers bytespider")[1]
    assert (
        json.loads(cli("crawlers cursor --include-unconfirmed --json")[1])["other_names"][0]["name"]
        == "Cursor"
    )


@pytest.mark.parametrize("option", ["--purpose ai-trainig", "--operator OpenIA", "--compliance honors"])
def test_a_mistyped_filter_is_refused(cli, option):
    status, out, err = cli(f"crawlers {option}")
    assert (status, out, "Did you mean" in err) == (2, "", True)


@pytest.mark.parametrize(
    ("text", "status", "new"),
    [
        ('{"gptbot": {}, "Fresh9Bot": {"operator": "[Ex](https://ex.test)"}}', 1, [("Fresh9Bot", "Ex")]),
        ('[{"name": "CCBot/2.0"}, "Kangaroo Bot", "ChatGPT Agent"]', 0, []),
        ("User-agent: *\nUser-agent: Fresh9Bot\nDisallow: /\n", 1, [("Fresh9Bot", "Unknown")]),
        ("<html>", 2, []),
        ('[{"agent": "A"}]', 2, []),
    ],
)
def test_the_upkeep_script_prints_what_is_new(tmp_path, text, status, new):
    (tmp_path / "list").write_text(text)
    command = [sys.executable, ROOT / "scripts/new_crawlers.py", tmp_path / "list"]
    done = subprocess.run(command, capture_output=True, text=True, env=ENVIRONMENT)
    rows = [json.loads(line.rstrip(",")) for line in done.stdout.splitlines()]
    assert (done.returncode, [(row["name"], row["operator"]) for row in rows]) == (status, new)
    assert "Traceback" not in done.stderr
