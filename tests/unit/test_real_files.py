"""Every job, on 400 real files."""

import json
import random
from collections import Counter

import maycrawl
from maycrawl._base.octets import is_web_page
from maycrawl._base.size_limit import encode
from maycrawl._jobs.audit.document import audit_json
from tests.support.data import real_files
from tests.support.schema import validator


def test_every_file_is_audited_in_full():
    for number, (name, data) in enumerate(real_files().items()):
        audit = maycrawl.audit(data)
        assert "analysis-incomplete" not in {warning.code for warning in audit.robots.warnings}, name
        for row in audit.crawlers:
            if row.access == "partial":
                assert audit.robots.allowed(row.allowed_example, row.crawler.token), name
                assert not audit.robots.allowed(row.blocked_example, row.crawler.token), name
        document = audit_json(audit)
        assert document["robots"]["omitted"] == [], name
        if number % 40 == 0:
            validator("Audit").validate(json.loads(encode(document)))


def test_training_can_be_blocked_in_every_file_that_is_no_web_page():
    outcomes = Counter()
    for name, data in real_files().items():
        try:
            result = maycrawl.fix(data, block="ai-training")
        except maycrawl.FixRefused:
            outcomes["web page" if is_web_page(data) else "refused"] += 1
            continue
        outcomes["verified"] += 1
        rows = zip(maycrawl.audit(data).crawlers, maycrawl.audit(result.data).crawlers, strict=True)
        for before, after in rows:
            assert after.access == ("blocked" if after.crawler.purpose == "ai-training" else before.access), (
                name
            )
        assert maycrawl.fix(result.data, block="ai-training").data == result.data, name
    assert outcomes == {"verified": 390, "web page": 10}


def test_deleting_a_rule_gives_a_complete_diff():
    rng = random.Random(7)
    compared = 0
    for name, data in real_files().items():
        old = maycrawl.parse(data)
        if rules := [rule for group in old.groups for rule in group.rules]:
            lines = data.splitlines(keepends=True)
            del lines[rng.choice(rules).line - 1]
            new = maycrawl.parse(b"".join(lines))
            result = maycrawl.diff(old, new)
            assert result.complete, name
            for change in result.changes:
                verdicts = [robots.allowed(change.path, change.user_agents[0]) for robots in (old, new)]
                assert verdicts == [change.before.allowed, not change.before.allowed], name
            compared += 1
    assert compared > 370
