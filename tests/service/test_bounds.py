"""Sizes and leaks. How long hostile files take is the benchmark's business."""

import gc
import json
import os
import random
import sys
import threading
import weakref

import pytest

import maycrawl
from maycrawl._base.size_limit import encode
from maycrawl._core.dialects import RFC9309
from maycrawl._jobs.audit.document import audit_json
from maycrawl._robots import document_of
from maycrawl._service.calls import MAX_REPLY_BYTES
from maycrawl_api.aws import cache
from maycrawl_api.service import Service
from tests.support import hostile
from tests.support.api import Client
from tests.support.cases import exhaustive
from tests.support.data import WORDPRESS
from tests.support.schema import validator
from tests.support.site import redirect, reply

LARGE = 500 * hostile.KIB
_KINDS = (hostile.plain, hostile.long_runs, hostile.tiny_groups, hostile.invalid_bytes, hostile.settings)
"""Many rules, long lines, many groups, text that grows in JSON, and many settings."""


@pytest.mark.parametrize("make", [*_KINDS, *exhaustive(*(one for one in hostile.FILES if one not in _KINDS))])
def test_hostile_files_get_bounded_replies_that_flag_what_they_leave_out(api, site, make):
    data = make(LARGE)
    site.pages |= {"/robots.txt": reply(data), "/llms.txt": reply(hostile.llms_txt(LARGE))}
    requests = hostile.requests(data)
    answers = {
        route: api.request(*requests[route])
        for route in ("GET /v1/audit", "POST /v1/diff", "POST /v1/fix (block)")
    }
    for route, answer in answers.items():
        assert answer.status == 200 or answer.json["code"] == "fix-refused", route
        assert len(answer.body) <= 2_000_000, route
    audit = answers["GET /v1/audit"].json
    report, robots = audit["robots"], maycrawl.parse(data)
    assert audit["crawlers"][0]["allowed"] == robots.allowed(hostile.LONG_PATH, "GPTBot")
    sent, whole = (
        sum(map(len, rules))
        for rules in ([g["rules"] for g in report["groups"]], [g.rules for g in robots.groups_in("google")])
    )
    is_short = {"text": report["text"] is None, "_widget": audit["_widget"] is None, "groups": sent < whole}
    assert all(field in report["omitted"] for field in is_short if is_short[field])


def test_a_files_objects_are_freed_without_the_cycle_collector():
    gc.collect()
    gc.disable()
    try:
        robots = maycrawl.parse(WORDPRESS)
        audit_json(maycrawl.audit(robots))
        maycrawl.diff(robots, maycrawl.fix(robots, block="search").data)
        reading = weakref.ref(document_of(robots).reading(RFC9309))
        del robots
        assert reading() is None
    finally:
        gc.enable()


def test_a_hostile_pair_is_never_called_equivalent():
    old = hostile.wildcards(LARGE)
    # Each pattern keeps its meaning, but showing that takes more than the budget.
    result = maycrawl.diff(old[: LARGE * 9 // 10], old[: LARGE * 9 // 10].replace(b"/*a", b"/**a"))
    assert (result.equivalent, result.complete) == (False, False)


def test_a_shortened_audit_still_fits_the_schema_and_lambdas_payload_limit():
    document = audit_json(maycrawl.audit(hostile.invalid_bytes(LARGE)), max_bytes=MAX_REPLY_BYTES)
    body = encode(document)
    assert len(json.dumps({"body": body.decode()})) < 6 * 1024 * 1024
    document["robots"]["groups"] = []  # Thousands of rules would only slow the validator.
    validator("Audit").validate(json.loads(encode(document)))


def test_a_huge_deciding_rule_is_clipped_and_flagged(api):
    report = api.post(
        "/v1/robots", "User-agent: *\nDisallow: /" + "*" * 250_000, check="/a", user_agent="x"
    ).json
    assert (report["allowed"], len(report["check"]["rule"]["pattern"]), report["omitted"]) == (
        False,
        1000,
        ["check"],
    )


@pytest.mark.skipif(not os.path.isdir("/proc/self/fd"), reason="counting sockets needs /proc")
def test_two_thousand_mixed_requests_leak_nothing(fetcher, site, net, monkeypatch, capsys, caplog):
    monkeypatch.setattr(cache, "MEMORY_BYTES", 20_000)
    api = Client(Service(cache.FileCache(fetch=fetcher.fetch)))
    caplog.set_level("CRITICAL", "maycrawl")
    site.pages |= {"/robots.txt": reply(WORDPRESS), "/cut/robots.txt": reply(WORDPRESS)[:-5]}
    rng = random.Random(8)

    def serve(count):
        for _ in range(count):
            host = f"{rng.getrandbits(40):x}x.site.test"
            site.pages[f"{host}/robots.txt"] = rng.choice(
                [reply(WORDPRESS), b"", redirect("/cut/robots.txt"), redirect("//10.0.0.7")]
            )
            request = rng.choices(
                [
                    ("GET", f"/v1/robots?url=http://{host}&check=/{host}"),
                    ("GET", f"/v1/audit?url={host}"),
                    ("POST", "/v1/robots", WORDPRESS + host),
                    ("POST", "/v1/fix?block=GPTBot", WORDPRESS + host),
                    ("POST", "/v1/diff", "{"),
                    ("GET", "/"),
                ],
                weights=[6, 1, 6, 1, 3, 3],
            )[0]
            assert api.request(*request).status < 500
            del site.pages[f"{host}/robots.txt"]
        for thread in set(threading.enumerate()) - lasting:
            thread.join(5)
        for record in (site.requests, site.times, net.resolved, net.dialled):
            record.clear()
        capsys.readouterr()
        # Before collecting, which would close what was leaked.
        counts = len(os.listdir("/proc/self/fd")), threading.active_count()
        gc.collect()
        return counts, sys.getallocatedblocks()

    lasting = set(threading.enumerate())
    (handles_before, blocks_before), (handles_after, blocks_after) = serve(600), serve(2000)
    assert handles_after == handles_before
    assert blocks_after - blocks_before < 1000
