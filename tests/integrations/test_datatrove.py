"""The step for datatrove's pipelines."""

import json

import maycrawl
from tests.support.peers import run_peer
from tests.support.site import reply

PIPELINE = """
from datatrove.executor import LocalPipelineExecutor
from datatrove.pipeline.readers import JsonlReader
from datatrove.pipeline.writers import JsonlWriter
from maycrawl.integrations.datatrove import OptOutFilter

if __name__ == "__main__":
    steps = [JsonlReader("in"), OptOutFilter("AcmeBot", "copies"), JsonlWriter("out", compression=None)]
    LocalPipelineExecutor(steps, tasks=2, workers=2, logging_dir="logs").run()
"""


def test_a_datatrove_pipeline_on_two_workers(site, tmp_path):
    site.pages["/robots.txt"] = reply("User-agent: *\nContent-Signal: /no ai-train=no\nDisallow: /private/\n")
    urls = [f"{site.url}/{path}" for path in ("a", "b", "no/1", "private/1")]
    assert (
        len(list(maycrawl.Client("AcmeBot", folder=tmp_path / "copies", allow_private=True).may_all(urls)))
        == 4
    )
    (tmp_path / "in").mkdir()
    for part in range(2):
        rows = [{"id": url, "text": "Text.", "url": url} for url in (*urls[part::2], "https://unknown.test/")]
        (tmp_path / f"in/{part}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    run_peer(tmp_path, PIPELINE)
    kept = [
        json.loads(line)["id"]
        for file in sorted((tmp_path / "out").iterdir())
        for line in file.read_text().splitlines()
    ]
    counts = json.loads((tmp_path / "logs/stats.json").read_text())[1]["stats"]
    assert (kept, counts["dropped_refused"], counts["dropped_unreadable"], len(site.requests)) == (
        urls[:2],
        2,
        2,
        1,
    )
