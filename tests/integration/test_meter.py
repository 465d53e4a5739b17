"""The meter behind the real handler and boto3."""

import json
import random
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

import maycrawl
from maycrawl_api.aws import consumption
from maycrawl_api.aws.cache import FileCache
from maycrawl_api.aws.cache.table import Table
from maycrawl_api.aws.meter import Limits, Meter
from maycrawl_api.aws.meter.ceiling import Ceiling
from maycrawl_api.aws.meter.ledger import Ledger
from maycrawl_api.service import Service
from maycrawl_keeper.watching import TableStore
from serve import gateway_event
from tests.support.api import Client
from tests.support.data import ROOT
from tests.support.site import reply

CEILING, KEY = Ceiling.of("10"), "mc_sample"


@pytest.fixture
def world(dynamodb, fetcher):
    """The table starts as the sample of format 1."""
    consumption.take()
    dynamodb.items |= {
        item["pk"]["S"]: item for item in json.loads((ROOT / "tests/data/meter-1.json").read_bytes())
    }
    world = SimpleNamespace(now=datetime(2027, 1, 10, 23, tzinfo=UTC), notices=[], ledger=Ledger("meter"))

    def instance(**limits):
        meter = Meter(world.ledger, Limits(**limits), world.notices.append, lambda: world.now)
        client = Client(Service(FileCache(3600, Table("cache"), fetcher.fetch), meter))

        def get(target="/v1/crawlers", address="192.0.2.1", key=None, method="GET"):
            event = gateway_event(method, target, headers={"x-api-key": key} if key else {})
            event["requestContext"]["http"]["sourceIp"] = address
            return client.send(event)

        return get

    world.instance = instance
    world.spend_up_to = lambda total: world.ledger.update("month#2027-01", put={"spent": total})
    return world


def test_a_caller_is_an_address_or_a_64_and_is_stored_as_an_expiring_hash(world, dynamodb):
    get = world.instance(caller_daily_limit=2)
    answers = [
        get(address=address) for address in ("2001:db8::1", "2001:db8::2", "2001:db8::3", "2001:db8:0:1::1")
    ]
    assert [(one.status, one.headers["RateLimit-Remaining"]) for one in answers] == [
        (200, "1"),
        (200, "0"),
        (429, "0"),
        (200, "1"),
    ]
    assert (answers[2].json["code"], answers[2].headers["Retry-After"], get("/", "2001:db8::1").status) == (
        "quota-exceeded",
        "3601",
        200,
    )
    assert "2001:" not in json.dumps(dynamodb.items)
    assert all(
        ("expires_at" in item, ":" in pk) == (True, False)
        for pk, item in dynamodb.items.items()
        if pk.startswith(("caller#", "salt#"))
    )
    world.now += timedelta(hours=1)
    assert get(address="2001:db8::1").status == 200


def test_a_caller_gets_a_tenth_of_the_days_sum(world, site):
    site.pages["/robots.txt"] = reply(b"#" + random.Random(0).randbytes(100_000))
    get = world.instance(ceiling=Ceiling.of("0.31"))
    statuses = [get(f"/v1/audit?url=s{number}.site.test").status for number in range(16)]
    assert 5 < statuses.index(429) < 14  # Each costs about $0.0001, most of it the cache's write.
    assert get(address="192.0.2.2").status == 200


def test_a_key_of_format_1_is_limited_counted_and_kept_out_of_the_log(world, capsys, caplog):
    get = world.instance(require_key=True)
    assert [get(key=key).status for key in (None, "mc_other", KEY, KEY, KEY)] == [401, 401, 200, 200, 429]
    assert get(method="OPTIONS").status == 204
    usage = world.ledger.get("usage#2027-01#acme")
    assert (usage["requests"], 400_000 < usage["cost"] < 500_000) == (43, True)
    assert "mc_" not in capsys.readouterr().out + caplog.text
    assert TableStore(world.ledger).latest(maycrawl.Origin.parse("example.com")).data == b"User-agent: *\n"


def test_callers_without_a_key_leave_a_share_and_then_the_keeper_is_told(world):
    get = world.instance(ceiling=CEILING)
    world.spend_up_to(CEILING.released_without_key(world.now))
    assert (get().json["code"], get(key=KEY).status, world.notices) == ("ceiling-reached", 200, [])
    world.spend_up_to(CEILING.released(world.now))
    refused = get(key=KEY)
    assert (refused.status, refused.headers["Retry-After"]) == (503, "3601")
    assert world.notices == [{"task": "close", "reason": "ceiling", "day": "2027-01-10"}]
    world.now += timedelta(hours=1)
    assert get().status == 200


@pytest.mark.parametrize(
    "options",
    [{"target": "/widget.js"}, {"target": "/nothing"}, {"key": "wrong"}],
    ids=["static", "404", "401"],
)
def test_static_files_and_refusals_reach_the_ceiling_too(world, options):
    get = world.instance(ceiling=CEILING)
    world.spend_up_to(CEILING.released(world.now) - 400_000)
    assert any(get(**options) and world.notices for _ in range(400))


def test_a_cold_instance_serves_the_page_without_the_table(world, dynamodb):
    assert (world.instance(ceiling=CEILING)("/").status, dynamodb.calls) == (200, [])


def test_without_the_meter_only_what_is_reserved_is_served(world, dynamodb):
    get = world.instance(ceiling=CEILING)
    assert get().status == 200
    dynamodb.faults["UpdateItem"] = "error"
    refused = get()
    assert (refused.json["code"], refused.headers["Retry-After"], get("/").status) == (
        "meter-unavailable",
        "60",
        200,
    )
    assert any(get("/").status == 503 and world.notices for _ in range(1000))
    assert world.notices[0]["reason"] == "meter"


def test_a_failing_cache_is_still_only_a_miss(world, dynamodb):
    dynamodb.faults["PutItem"] = "error"
    assert world.instance(ceiling=CEILING)("/v1/robots?url=site.test").status == 200


def test_with_every_limit_off_there_is_no_meter(monkeypatch):
    for name, value in {
        "METER_TABLE": "m",
        "MONTHLY_CEILING": "0.0",
        "CALLER_DAILY_LIMIT": "0",
        "REQUIRE_KEY": "false",
    }.items():
        monkeypatch.setenv(name, value)
    assert Meter.from_environment() is None
    monkeypatch.setenv("MONTHLY_CEILING", "0.5")
    assert Meter.from_environment().limits == Limits(Ceiling(500_000_000))
