"""One file and many sites give one JSON document and one CSV, whoever asks."""

import json

import maycrawl
from tests.support.cli import rows
from tests.support.schema import validator
from tests.support.site import reply

FILE = "User-agent: *\nCrawl-delay: 2\nContent-Signal: /a ai-train=no\nDisallow: /admin/\n"
PATHS = ["/a", "/b", "/admin/"]


def test_the_command_the_route_and_python_give_the_same_document(cli, api):
    printed = json.loads(cli(f"check - {' '.join(PATHS)} -a GPTBot,Googlebot --use ai-train --json", FILE)[1])
    body = {"robots": FILE, "urls": PATHS, "user_agents": ["GPTBot", "Googlebot"], "use": "ai-train"}
    result = maycrawl.check(FILE, PATHS, body["user_agents"], use="ai-train")
    assert printed == api.post("/v1/check", json.dumps(body)).json == maycrawl.to_json(result)
    assert (printed["refused"], printed["summary"][0]["blocked"], len(printed["checks"])) == (2, 1, 6)
    validator("Check").validate(printed)


def test_a_source_changes_neither_the_fields_nor_the_columns(cli, site):
    site.pages["/robots.txt"] = reply(FILE)
    urls = "".join(f"{site.url}{path}\n" for path in PATHS)

    def both(output):
        return [
            cli(f"check {source} --urls - --allow-private {output}", urls)[1] for source in (site.url, "")
        ]

    one, many = map(json.loads, both("--json"))
    for row in (*one["checks"], *many["checks"]):
        assert row.pop("fetched_at")
    assert one | {"url": None} == many
    one, many = both("--format csv")
    assert one == many
    assert [row["ai-train"] for row in rows(one)] == ["refused", "unstated", "refused"]


def test_each_row_of_a_csv_has_the_doubts_about_the_list(cli, site):
    site.pages["/robots.txt"] = reply(FILE)
    for source in (site.url, ""):
        out = cli(f"check {source} --urls - --allow-private --format csv", f"{site.url}/b\n<b>/a</b>\n")[1]
        assert ["line 2" in row["doubts"] for row in rows(out)] == [True]


def test_rows_lose_their_details_before_any_row_is_lost(api):
    body = {"robots": FILE, "urls": [f"/page/{n}" for n in range(1000)], "user_agents": ["ai-training"]}
    found = api.post("/v1/check", json.dumps(body)).json
    count = 1000 * len(found["summary"][0]["user_agents"])
    assert (found["omitted"], len(found["checks"]), "digest" in found["checks"][0]) == (
        ["checks.details"],
        count,
        False,
    )
    validator("Permission").validate(found["checks"][0])
