"""What the emulator cannot show: it enforces no throttle, and keeps no logs or bills."""

import re

import yaml

from maycrawl_api.aws.cache import DEFAULT_SECONDS
from tests.support.data import ROOT


class Loader(yaml.SafeLoader):
    pass


Loader.add_multi_constructor(
    "!", lambda _, tag, node: f"!{tag} {node.value if isinstance(node.value, str) else ''}"
)
TEMPLATE = yaml.load((ROOT / "template.yaml").read_text(), Loader)
RESOURCES = TEMPLATE["Resources"]
DEFAULTS = {name: parameter["Default"] for name, parameter in TEMPLATE["Parameters"].items()}


def test_one_route_has_a_low_throttle():
    assert RESOURCES["Api"]["Properties"]["DefaultRouteSettings"] == {
        "ThrottlingRateLimit": "!Ref ThrottleRate",
        "ThrottlingBurstLimit": "!Ref ThrottleBurst",
    }
    assert [DEFAULTS[name] for name in ("ThrottleRate", "ThrottleBurst", "CacheSeconds")] == [
        5,
        25,
        DEFAULT_SECONDS,
    ]
    assert len(RESOURCES["ApiFunction"]["Properties"]["Events"]) == 1


def test_the_role_allows_what_the_code_calls_and_no_more():
    calls = set(
        re.findall(r"client\.(\w+)\(", (ROOT / "functions/api/maycrawl_api/cache/table.py").read_text())
    )
    [policy] = RESOURCES["ApiRole"]["Properties"]["Policies"]
    assert {one["Resource"]: set(one["Action"]) for one in policy["PolicyDocument"]["Statement"]} == {
        "!GetAtt CacheTable.Arn": {"dynamodb:" + call.title().replace("_", "") for call in calls},
        "!GetAtt ApiLogs.Arn": {"logs:CreateLogStream", "logs:PutLogEvents"},
    }


def test_by_default_nothing_has_a_fixed_charge_and_nothing_is_kept_for_ever():
    always = {
        resource["Type"].split("::")[-1] for resource in RESOURCES.values() if "Condition" not in resource
    }
    assert always == {"HttpApi", "Function", "LayerVersion", "Table", "LogGroup", "Role"}
    assert [DEFAULTS[name] for name in ("AlertEmail", "MonthlyBudget", "ReservedConcurrency")] == ["", 0, 0]
    table = RESOURCES["CacheTable"]["Properties"]
    assert table["BillingMode"] == "PAY_PER_REQUEST"
    assert table["TimeToLiveSpecification"] == {"AttributeName": "expires_at", "Enabled": True}
    assert RESOURCES["ApiLogs"]["Properties"]["RetentionInDays"] == "!Ref LogRetentionDays"
