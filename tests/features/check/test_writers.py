"""One file and many sites give one JSON document and one CSV, whoever asks."""

import json

import maycrawl
from tests.support.api import rpc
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


def test_rows_that_do_not_fit_keep_each_no_each_refusal_and_their_doubts(api):
    robots = f"{FILE}Content-Signal: search=nope\n"
    urls = [*(f"/page/{n}" for n in range(998)), "/a", "/admin/x"]
    arguments = {"robots": robots, "urls": urls, "user_agents": ["search"]}
    found = api.post("/v1/check", json.dumps(arguments)).json
    assert list(dict.fromkeys(row["url"] for row in found["checks"]))[:3] == ["/admin/x", "/a", "/page/0"]
    assert (found["omitted"], found["checks"][-1]["doubts"][0]["code"]) == (
        ["checks.details", "checks"],
        "signal-not-read",
    )
    told = rpc(api, "tools/call", {"name": "check", "arguments": arguments}).json["result"][
        "structuredContent"
    ]
    assert told["more_checks"] == 1000 * len(maycrawl.list_crawlers("search").crawlers) - 50


def test_a_row_is_false_and_listed_as_blocked_where_the_use_is_refused(cli):
    check = maycrawl.check(FILE, ["/a", "/b"], use="ai-train")
    assert [(one.allowed, bool(one), one.status) for one in check] == [(True, False, 1), (True, True, 0)]
    for only, url in (("blocked", "/a"), ("allowed", "/b")):
        command = f"check - /a /b --use ai-train --only {only}"
        assert [row["url"] for row in rows(cli(f"{command} --format csv", FILE)[1])] == [url]
        assert [row["url"] for row in json.loads(cli(f"{command} --json", FILE)[1])["checks"]] == [url]
