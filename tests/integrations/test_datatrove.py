"""The step for datatrove's pipelines."""

import hashlib
import json
from contextlib import ExitStack
from unittest.mock import ANY

import pytest

import maycrawl
from tests.support.peers import only_loopback, run_peer
from tests.support.site import TDMREP, Site, reply, running

PIPELINE = """
import os, socket, sys, tempfile
from datatrove.executor import LocalPipelineExecutor, RayPipelineExecutor
from datatrove.pipeline.readers import JsonlReader
from datatrove.pipeline.writers import JsonlWriter
from maycrawl.integrations.datatrove import OptOutFilter

if __name__ == "__main__":
    name, here = sys.argv[1], os.getcwd()
    kept, dropped = (JsonlWriter(f"{here}/{name}/{part}", compression=None) for part in ("kept", "dropped"))
    steps = [JsonlReader(f"{here}/in"), OptOutFilter("AcmeBot", "copies", exclusion_writer=dropped), kept]
    options = {"tasks": 2, "workers": 2, "logging_dir": f"{here}/{name}/logs"}
    os.chdir("in")  # A worker has a working folder of its own.
    if name == "local":
        LocalPipelineExecutor(steps, **options).run()
        sys.exit()
    assert [name for _, name in socket.if_nameindex()] == ["lo"]
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(RAY_USAGE_STATS_ENABLED="0", TMPDIR=folder)
        import ray

        sizes = {"num_cpus": 2, "object_store_memory": 80_000_000, "_memory": 10**9}
        ray.init(include_dashboard=False, _temp_dir=folder, **sizes)
        RayPipelineExecutor(steps, mem_per_cpu_gb=0.2, **options).run()
        ray.shutdown()
"""
SIGNALLED = "User-agent: *\nContent-Signal: /no ai-train=no\nDisallow: /private/\n"
SITES = {
    "signalled": {"/robots.txt": reply(SIGNALLED)},
    "by-name": {
        "/robots.txt": reply(
            maycrawl.fix("", block="ai-training").text.replace("__usage", "x").replace("Content-", "#")
        )
    },
    "reserved": {TDMREP: reply('[{"location": "/", "tdm-reservation": 1}]')},
    "tdmrep-down": {TDMREP: reply(status=503)},
    "tdmrep-denied": {TDMREP: reply(status=403)},
    "utf-16": {"/robots.txt": reply(SIGNALLED.encode("utf-16"))},
    "down": {"/robots.txt": reply(status=503)},
}
PAGES = ["signalled/a", "signalled/no/1", "signalled/private/1", *(f"{name}/a" for name in list(SITES)[1:])]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, rows = tmp_path_factory.mktemp("corpus"), []
    with ExitStack() as stack:
        sites = {name: stack.enter_context(running(Site())) for name in SITES}
        for page in PAGES:
            name, _, path = page.partition("/")
            sites[name].pages = SITES[name]
            rows.append({"id": page, "text": "Text.", "url": f"{sites[name].url}/{path}"})
        list(
            maycrawl.Client("AcmeBot", folder=folder / "copies", allow_private=True).may_all(
                row["url"] for row in rows
            )
        )
    (folder / "in").mkdir()
    for part in range(2):
        (folder / f"in/{part}.jsonl").write_text("\n".join(map(json.dumps, rows[part::2])))
    run_peer(folder, PIPELINE, "local")
    return folder


def evidence(folder):
    rows = (json.loads(line) for file in folder.iterdir() for line in file.read_text().splitlines())
    return {row["id"]: row["metadata"]["maycrawl"] for row in rows}


def test_with_its_defaults_it_misses_no_opt_out_and_gives_its_evidence(folder):
    kept, dropped = evidence(folder / "local/kept"), evidence(folder / "local/dropped")
    assert {page: one["doubts"] for page, one in kept.items()} == {
        "signalled/a": "",
        "tdmrep-denied/a": "tdmrep-not-read",
    }
    assert dropped["signalled/no/1"] == {
        "verdict": "refused",
        "reason": "ai-train is refused by Content-Signal on line 2 of robots.txt",
        "line": 2,
        "digest": hashlib.sha256(SIGNALLED.encode()).hexdigest(),
        "fetched_at": ANY,
        "doubts": "",
    }
    assert (dropped["signalled/private/1"]["line"], kept["signalled/a"]["fetched_at"][-1]) == (3, "Z")
    assert ("which blocks" in dropped["by-name/a"]["reason"], TDMREP in dropped["reserved/a"]["reason"]) == (
        True,
        True,
    )
    counts = json.loads((folder / "local/logs/stats.json").read_text())[1]["stats"]
    assert [counts[name] for name in ("dropped_refused", "dropped_unreadable", "kept_without_tdmrep")] == [
        4,
        3,
        1,
    ]


def test_on_ray_it_keeps_the_same_documents(folder):
    run_peer(folder, PIPELINE, "ray", within=only_loopback())
    for part in ("kept", "dropped"):
        assert evidence(folder / "ray" / part) == evidence(folder / "local" / part) != {}
