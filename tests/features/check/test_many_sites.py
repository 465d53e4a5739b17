"""Each URL judged by its own site, in the command and the route."""

import csv
import io
import json

from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEventV2

from maycrawl_api.http.worst_cases import worst_case
from serve import gateway_event
from tests.support.site import SITE_FILES, Site, reply, running

SIGNALLED = "User-agent: *\nContent-Signal: ai-train=no\nDisallow: /private/\n"


def test_the_command_judges_each_url_by_its_own_site(cli, site):
    site.pages["/robots.txt"] = reply(SIGNALLED)
    with running(Site()) as other:
        other.pages["/robots.txt"] = reply(status=503)

        def check(flags, *urls):
            return cli(f"check --urls - -a AcmeBot,GPTBot --allow-private {flags}", "\n".join(urls))

        status, out, _ = check("--format csv", f"{site.url}/private/a", f"{other.url}/a")
        rows = [(row["allowed"], row["state"], row["ai-train"]) for row in csv.DictReader(io.StringIO(out))]
        assert (status, rows[::2]) == (1, [("false", "ok", "refused"), ("false", "unreachable", "unstated")])
        assert (site.paths, site.requests[0][1]["user-agent"][:9]) == (SITE_FILES, "maycrawl/")
        assert [
            check(flags, f"{site.url}/a")[0]
            for flags in ("", "--use search", "--use ai-train", "--use train")
        ] == [0, 0, 1, 2]
        assert [check("", f"{site.url}/a", url)[0] for url in (f"{other.url}/a", "/a")] == [3, 3]
        assert json.loads(check("--json", f"{other.url}/a")[1])["allowed"] is False


def test_the_route_fetches_each_origins_robots_txt_once_and_nothing_else(api, site, net):
    site.pages |= {"/robots.txt": reply(SIGNALLED), "down.site.test/robots.txt": reply(status=503)}
    net.answers["inside.site.test"] = ["10.0.0.1"]
    urls = [
        f"https://{host}.site.test/{path}" for host in ("a", "down", "inside") for path in ("a", "private/")
    ]
    for _ in range(2):
        found = api.post(
            "/v1/check", json.dumps({"urls": urls, "user_agents": ["GPTBot"], "use": "ai-train"})
        ).json
    rows = [(one["allowed"], one["state"], one["uses"]["ai-train"]) for one in found["checks"]]
    assert rows[:3] == [(True, "ok", "refused"), (False, "ok", "refused"), (False, "unreachable", "unstated")]
    assert (rows[4][1], found["refused"], len(found["doubts"]), site.paths) == (
        "address-refused",
        2,
        2,
        ["/robots.txt"] * 2,
    )
    one_file = api.post("/v1/check", json.dumps({"robots": SIGNALLED, "urls": ["/a"]})).json
    assert one_file["checks"][0]["uses"]["ai-train"] == "refused"


def test_the_route_takes_twenty_origins_and_reserves_for_those_it_is_given(api, site):
    def body(count):
        return json.dumps({"urls": [f"https://h{n}.site.test/" for n in range(count)]})

    assert (api.post("/v1/check", body(21)).status, site.requests) == (400, [])
    assert api.post("/v1/check", body(20)).json["checked"] == 20
    events = (APIGatewayProxyEventV2(gateway_event("POST", "/v1/check", body(n).encode())) for n in (1, 20))
    one, twenty = (worst_case(event, "public").write_units for event in events)
    assert twenty - one == 19 * 128
