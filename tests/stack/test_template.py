"""What the emulator cannot show: it enforces no throttle, and keeps no logs or bills."""

import re
import subprocess

import pytest
import yaml

import deploy
from maycrawl_api.aws.cache import DEFAULT_SECONDS
from maycrawl_api.aws.meter import prices
from tests.stack.tools import tool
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


def granted(role):
    [policy] = RESOURCES[role]["Properties"]["Policies"]
    statements = [one for one in policy["PolicyDocument"]["Statement"] if isinstance(one, dict)]
    return {one["Resource"]: set(one["Action"]) for one in statements}


def calls(module):
    found = re.findall(
        r"client\.(\w+_item)\(", (ROOT / "functions/api/maycrawl_api/aws" / module).read_text()
    )
    return {"dynamodb:" + call.title().replace("_", "") for call in found}


def test_the_role_allows_what_the_code_calls_and_no_more():
    assert granted("ApiRole") == {
        "!GetAtt CacheTable.Arn": calls("cache/table.py"),
        "!GetAtt MeterTable.Arn": calls("meter/ledger.py"),
        "!GetAtt ApiLogs.Arn": {"logs:CreateLogStream", "logs:PutLogEvents"},
    }
    assert {"apigateway:GET", "apigateway:PATCH"} in granted("KeeperRole").values()


def test_the_meter_and_the_doc_use_the_templates_sizes_and_one_table_of_prices():
    function = RESOURCES["ApiFunction"]["Properties"]
    assert (function["MemorySize"], function["Timeout"]) == (prices.MEMORY_GB * 1024, prices.TIMEOUT_SECONDS)
    table = "".join(f"| {item} | {price} |\n" for item, price in prices.PRICES.items())
    assert table in (ROOT / "docs/cost.md").read_text()


def test_a_budget_is_refused_beforehand_wherever_it_would_fail():
    allowed = set(TEMPLATE["Rules"]["BudgetNeedsItsRegion"]["Assertions"][0]["Assert"]["Fn::Contains"][0])
    program = (
        "from cfnlint.helpers import REGIONS; from cfnlint.schema import PROVIDER_SCHEMA_MANAGER as schemas\n"
        "print(*(one for one in REGIONS if 'AWS::Budgets::Budget' in schemas.get_resource_types(one)))"
    )
    known = subprocess.run(
        [tool("sam", "python"), "-c", program], capture_output=True, text=True, check=True
    ).stdout.split()
    assert {"us-east-1"} < allowed <= set(known)


@pytest.mark.parametrize(
    ("arguments", "saved", "overrides"),
    [
        ([], [], "MonthlyCeiling=10 CallerDailyLimit=2000"),
        (
            ["--parameter-overrides=MonthlyCeiling=0"],
            ["CacheSeconds=1"],
            "CallerDailyLimit=2000 MonthlyCeiling=0",
        ),
        ([], ["CallerDailyLimit=5"], "MonthlyCeiling=10 CallerDailyLimit=5"),
    ],
)
def test_a_new_stack_gets_limits_unless_told_otherwise(arguments, saved, overrides):
    assert deploy.with_limits(arguments, saved)[0] == ["--parameter-overrides", *overrides.split()]


def test_by_default_nothing_has_a_fixed_charge_and_nothing_is_kept_for_ever():
    always = {
        resource["Type"].split("::")[-1] for resource in RESOURCES.values() if "Condition" not in resource
    }
    assert always == {"HttpApi", "Function", "LayerVersion", "Table", "LogGroup", "Role"}
    switches = (
        "AlertEmail",
        "MonthlyBudget",
        "ReservedConcurrency",
        "MonthlyCeiling",
        "CallerDailyLimit",
        "RequireKey",
        "WatchSites",
    )
    assert [DEFAULTS[name] for name in switches] == ["", 0, 0, 0, "0", "false", ""]
    table = RESOURCES["CacheTable"]["Properties"]
    assert table["BillingMode"] == "PAY_PER_REQUEST"
    assert table["TimeToLiveSpecification"] == {"AttributeName": "expires_at", "Enabled": True}
    assert RESOURCES["ApiLogs"]["Properties"]["RetentionInDays"] == "!Ref LogRetentionDays"
