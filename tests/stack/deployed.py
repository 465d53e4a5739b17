"""Checks through the deployed API. test_stack.py runs this file, sealed in unless given an emulator."""

import json
import os
import socket
import subprocess
import sys
import time
import uuid
from datetime import UTC, datetime
from pathlib import Path

import boto3
import httpx
import pytest
from playwright.sync_api import expect

import maycrawl
from maycrawl_api.aws.meter.ceiling import Ceiling, month_item
from maycrawl_api.aws.meter.ledger import Ledger
from maycrawl_api.aws.meter.prices import WORST_CALL
from tests.stack.tools import sam, sam_environment, tool
from tests.support.chromium import chromium
from tests.support.data import ROOT, WORDPRESS, outside
from tests.support.site import Site, authority, reply, running

CACHE_SECONDS = 1800


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("stack")


@pytest.fixture(scope="module")
def emulator(given_emulator, folder):
    os.environ["AWS_ENDPOINT_URL"] = url = given_emulator or "http://127.0.0.1:4566"
    if given_emulator:
        yield url
        return
    assert [name for _, name in socket.if_nameindex() if name.startswith(("eth", "en", "wl"))] == []
    environment = os.environ | {
        "AUTH": "true",
        "BIND_HOST": "127.0.0.1",
        "DOCKER_HOST": f"unix://{folder}/none.sock",
        "GATEWAY_PORT": "4566",
        "IOT_MTLS_ENABLED": "0",
        "LAMBDA_EXECUTOR": "local",
        "SFTP_ENABLED": "0",
        "TMPDIR": str(folder),
    }
    with (folder / "emulator.log").open("w") as log:
        command = [tool("emulator", "ministack")]
        process = subprocess.Popen(
            command, env=environment, cwd=folder, stdout=log, stderr=log, start_new_session=True
        )
    try:
        for _ in range(600):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", 4566)) == 0:
                    break
            time.sleep(0.1)
        yield url
    finally:
        os.killpg(process.pid, 9)  # Its own group, with the function's workers.
        process.wait()


class Stack:
    def __init__(self, name, emulator, folder):
        self.name = name
        cloudformation = boto3.client("cloudformation")
        body = cloudformation.get_template(StackName=name, TemplateStage="Processed")["TemplateBody"]
        self.resources = (json.loads(body) if isinstance(body, str) else body)["Resources"]
        found = cloudformation.describe_stack_resources(StackName=name)["StackResources"]
        self.ids = {resource["LogicalResourceId"]: resource["PhysicalResourceId"] for resource in found}
        [stack] = cloudformation.describe_stacks(StackName=name)["Stacks"]
        self.outputs = {one["OutputKey"]: one["OutputValue"] for one in stack["Outputs"]}
        self.parameters = {one["ParameterKey"]: one["ParameterValue"] for one in stack["Parameters"]}
        self.url = f"{emulator}/_aws/execute-api/{self.ids['Api']}"
        self.roots = folder / "roots.pem"
        authority().cert_pem.write_to_path(self.roots)

    def fill_the_emulators_gaps(self):
        """MiniStack drops the routes, CORS, TTL and throttle. They are applied from the template."""
        gateway, api = boto3.client("apigatewayv2"), {"ApiId": self.ids["Api"]}
        definition = self.resources["Api"]["Properties"]["Body"]
        if not gateway.get_routes(**api)["Items"]:
            function = boto3.client("lambda").get_function(FunctionName=self.ids["ApiFunction"])
            [(route, methods)] = definition["paths"].items()
            integration = methods["x-amazon-apigateway-any-method"]["x-amazon-apigateway-integration"]
            target = gateway.create_integration(
                **api,
                IntegrationType=integration["type"].upper(),
                PayloadFormatVersion=integration["payloadFormatVersion"],
                IntegrationUri=function["Configuration"]["FunctionArn"],
            )
            gateway.create_route(**api, RouteKey=route, Target=f"integrations/{target['IntegrationId']}")
        if not gateway.get_api(**api).get("CorsConfiguration"):
            cors = definition["x-amazon-apigateway-cors"]
            cors = cors | {"allowOrigins": cors["allowOrigins"].split(",")}  # It leaves lists unsplit.
            gateway.update_api(**api, CorsConfiguration={key[0].upper() + key[1:]: cors[key] for key in cors})
        dynamodb, table = boto3.client("dynamodb"), {"TableName": self.ids["CacheTable"]}
        if dynamodb.describe_time_to_live(**table)["TimeToLiveDescription"]["TimeToLiveStatus"] != "ENABLED":
            ttl = self.resources["CacheTable"]["Properties"]["TimeToLiveSpecification"]
            dynamodb.update_time_to_live(**table, TimeToLiveSpecification=ttl)
        throttle = self.resources["ApiApiGatewayDefaultStage"]["Properties"]["DefaultRouteSettings"]
        stage = api | {"StageName": "$default"}
        if not gateway.get_stages(**api)["Items"]:
            gateway.create_stage(**stage)
        if "ThrottlingRateLimit" not in gateway.get_stage(**stage).get("DefaultRouteSettings", {}):
            settings = {key: int(self.parameters[value["Ref"]]) for key, value in throttle.items()}
            gateway.update_stage(**stage, DefaultRouteSettings=settings)

    def go_cold(self, name="ApiFunction", **settings):
        """A changed setting retires every instance. The new ones trust the test site's certificate."""
        client, function = boto3.client("lambda"), {"FunctionName": self.ids[name]}
        variables = client.get_function_configuration(**function)["Environment"]["Variables"]
        variables |= {"SSL_CERT_FILE": str(self.roots), "GENERATION": uuid.uuid4().hex, **settings}
        client.update_function_configuration(**function, Environment={"Variables": variables})
        client.get_waiter("function_updated").wait(**function, WaiterConfig={"Delay": 1})

    def make(self, line, **variables):
        command = ["make", "-s", *line.split(), f"ARGS=--stack-name {self.name}"]
        return subprocess.run(command, cwd=ROOT, env=os.environ | variables, capture_output=True, text=True)

    def throttle(self):
        settings = boto3.client("apigatewayv2").get_stage(ApiId=self.ids["Api"], StageName="$default")[
            "DefaultRouteSettings"
        ]
        return settings["ThrottlingRateLimit"], settings["ThrottlingBurstLimit"]

    def run_schedule(self, rule):
        """What EventBridge would send, without waiting for the hour."""
        [target] = boto3.client("events").list_targets_by_rule(Rule=self.ids[rule])["Targets"]
        answer = boto3.client("lambda").invoke(FunctionName=target["Arn"], Payload=target["Input"])
        assert "FunctionError" not in answer, answer["Payload"].read()

    def call(self, method, path, **options):
        return httpx.request(method, self.url + path, timeout=60, trust_env=False, **options)


def deployed(emulator, folder, *overrides):
    name = f"maycrawl-test-{uuid.uuid4().hex[:8]}"
    template = Path(os.environ["STACK_BUILD"]) / "template.yaml"
    options = ["--template-file", template, "--config-file", ROOT / "samconfig.toml", "--stack-name", name]
    sam("deploy", *options, "--no-confirm-changeset", "--parameter-overrides", *overrides, folder=folder)
    stack = Stack(name, emulator, folder)
    stack.fill_the_emulators_gaps()
    for function in {"ApiFunction", "KeeperFunction"} & stack.ids.keys():
        stack.go_cold(function)
    yield stack
    boto3.client("cloudformation").delete_stack(StackName=name)


@pytest.fixture(scope="module")
def stack(emulator, folder):
    yield from deployed(emulator, folder, f"CacheSeconds={CACHE_SECONDS}")


@pytest.fixture(scope="module")
def metered(emulator, folder):
    yield from deployed(
        emulator,
        folder,
        "MonthlyCeiling=10",
        "CallerDailyLimit=2",
        "AlertEmail=ops@example.com",
        "WatchSites=site.test",
    )


@pytest.fixture
def mail(metered):
    """The subjects that AlertEmail got since the last call. The emulator's e-mail is a stub, so a queue
    listens.
    """
    sqs = boto3.client("sqs")
    queue = {"QueueUrl": sqs.create_queue(QueueName=uuid.uuid4().hex)["QueueUrl"]}
    arn = sqs.get_queue_attributes(**queue, AttributeNames=["QueueArn"])["Attributes"]["QueueArn"]
    grant = {
        "Effect": "Allow",
        "Principal": {"Service": "sns.amazonaws.com"},
        "Action": "sqs:SendMessage",
        "Resource": arn,
    }
    sqs.set_queue_attributes(
        **queue, Attributes={"Policy": json.dumps({"Version": "2012-10-17", "Statement": [grant]})}
    )
    boto3.client("sns").subscribe(TopicArn=metered.ids["Alerts"], Protocol="sqs", Endpoint=arn)

    def received():
        found = sqs.receive_message(**queue, MaxNumberOfMessages=10, WaitTimeSeconds=2, VisibilityTimeout=600)
        return [json.loads(message["Body"])["Subject"] for message in found.get("Messages", [])]

    return received


def eventually(holds):
    return any(holds() or time.sleep(0.2) for _ in range(300))


@pytest.fixture
def https_site(given_emulator):
    if given_emulator:
        pytest.skip("a given emulator is outside the sealed namespace, so it cannot reach the test site")
    with running(Site(("0.0.0.0", 443))) as site:
        yield site


def test_the_stack_is_what_the_template_promises(stack):
    assert stack.outputs["ApiUrl"].startswith(f"https://{stack.ids['Api']}.execute-api.")
    assert not {"Alerts", "Budget", "ServerErrorAlarm", "KeeperFunction", "WatchRule"} & stack.ids.keys()
    answer = stack.call("GET", "/v1/crawlers", headers={"Origin": "https://blog.example"})
    assert answer.headers["access-control-allow-origin"] == "*"


def test_a_site_is_fetched_once_stored_and_served_to_a_cold_instance(stack, https_site):
    data = outside("real/2025-www.bild.de.txt").read_bytes()
    https_site.pages["/robots.txt"] = reply(data)
    query = {"url": "site.test", "check": "/politik/", "user_agent": "CCBot"}
    first = stack.call("GET", "/v1/robots", params=query).json()
    assert (first["state"], first["cached"], first["allowed"], first["size"]) == (
        "ok",
        False,
        False,
        len(data),
    )
    assert first["check"]["rule"]["line"] == maycrawl.parse(data).check("/politik/", "CCBot").rule.line

    key = {"pk": {"S": "https://site.test/robots.txt"}}
    item = boto3.client("dynamodb").get_item(TableName=stack.ids["CacheTable"], Key=key)["Item"]
    assert (
        int(item["expires_at"]["N"])
        == datetime.fromisoformat(first["fetched_at"]).timestamp() + CACHE_SECONDS
    )

    # Only an instance that reads the table can know of this change.
    about = json.loads(item["about"]["S"])
    item["about"]["S"] = json.dumps([about[0], 203, *about[2:]])
    boto3.client("dynamodb").put_item(TableName=stack.ids["CacheTable"], Item=item)
    stack.go_cold()
    assert stack.call("GET", "/v1/robots", params=query).json() == first | {"cached": True, "status": 203}
    assert https_site.paths == ["/robots.txt"]


@pytest.mark.parametrize("address", ["inside.site.test", "10.0.0.7", "localhost", "0x7f.1"])
def test_an_internal_address_is_refused(stack, https_site, address):
    """The site listens on all of them, so a broken guard would get an answer."""
    answer = stack.call("GET", "/v1/robots", params={"url": address})
    assert (answer.status_code, answer.json()["code"], https_site.requests) == (422, "address-refused", [])


def test_an_audit(stack, https_site):
    https_site.pages |= {"/robots.txt": reply(WORDPRESS), "/llms.txt": reply("# Blog\n")}
    audit = stack.call("GET", "/v1/audit", params={"url": "audited.site.test", "path": "/wp-admin/"}).json()
    assert (audit["llms"]["title"], audit["crawlers"][0]["allowed"], audit["crawlers"][0]["access"]) == (
        "Blog",
        False,
        "partial",
    )


def test_a_fix_and_its_diff(stack):
    headers = {"Content-Type": "application/octet-stream"}
    fix = stack.call("POST", "/v1/fix?block=GPTBot&block=CCBot", content=WORDPRESS, headers=headers).json()
    diff = stack.call("POST", "/v1/diff", json={"old": WORDPRESS, "new": fix["text"]}).json()
    assert diff["changes"] == fix["changes"]
    assert diff["changes"][0]["user_agents"] == ["GPTBot", "CCBot"]


def test_the_page_works_under_the_emulators_path_prefix(stack, https_site):
    https_site.pages["/robots.txt"] = reply("User-agent: GPTBot\nDisallow: /\n")
    with chromium() as browser:
        page = browser.new_page()
        page.goto(f"{stack.url}/?site=page.site.test")
        expect(page.locator("[data-purpose=ai-training]")).to_contain_text("1 of 9 blocked", timeout=30_000)
        page.get_by_role("link", name="API", exact=True).click()
        expect(page.locator("#checkSite pre").first).to_contain_text(f"{stack.url}/v1/robots", timeout=30_000)


def test_make_smoke(stack, https_site):
    """The deployment's public name leads to the test site, which passes on what the API itself serves."""
    https_site.pages["/robots.txt"] = reply(stack.call("GET", "/robots.txt").content)
    done = stack.make(f"smoke URL={stack.url}/ PUBLIC_URL=https://api.site.test")
    assert [line.split()[0] for line in done.stdout.splitlines()] == ["ok"] * 8, done.stdout + done.stderr
    assert https_site.paths == ["/robots.txt"]
    assert stack.make(f"smoke URL={stack.url}/nothing/").returncode != 0


def test_make_deploy_limits_a_new_stack_and_reminds_of_one_without_a_ceiling(emulator, folder):
    name = f"maycrawl-test-{uuid.uuid4().hex[:8]}"

    def deploy(*options):
        template = Path(os.environ["STACK_BUILD"]) / "template.yaml"
        command = [sys.executable, "scripts/deploy.py", tool("sam", "sam"), "--no-confirm-changeset"]
        command += ["--template-file", template, "--config-file", ROOT / "samconfig.toml"]
        environment = sam_environment(folder) | {"PYTHONPATH": f"{ROOT}/layers/matcher:{ROOT}/functions/api"}
        command += ["--stack-name", name, *options]
        return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)

    first = deploy()
    stack = Stack(name, emulator, folder)
    assert "gets MonthlyCeiling=10 and CallerDailyLimit=2000" in first.stdout
    assert (stack.parameters["MonthlyCeiling"], stack.parameters["CallerDailyLimit"]) == ("10", "2000")
    assert (first.returncode, "FAILED" in first.stdout) == (1, True)  # The emulator has made no route yet.
    stack.fill_the_emulators_gaps()
    second = deploy("--parameter-overrides", "MonthlyCeiling=0")
    assert "This stack has no ceiling" in second.stdout, second.stdout + second.stderr
    assert Stack(name, emulator, folder).parameters["CallerDailyLimit"] == "2000"
    boto3.client("cloudformation").delete_stack(StackName=name)


def test_a_caller_is_stopped_while_a_key_is_issued_used_counted_and_revoked(metered):
    """The emulator gives every request one address, so the other caller is the key."""
    key = metered.make("key NAME=acme LIMIT=100").stdout.strip()

    def status(headers):
        return metered.call("GET", "/v1/crawlers", headers=headers).status_code

    assert [status(headers) for headers in ({}, {}, {}, {"x-api-key": key}, {"x-api-key": key})] == [
        200,
        200,
        429,
        200,
        200,
    ]
    name, limit, requests, cost = metered.make("usage").stdout.splitlines()[1].split()
    assert (name, limit, requests, 0 < float(cost) < 0.001) == ("acme", "100", "2", True)
    assert "already has a key" in metered.make("key NAME=acme LIMIT=1").stderr
    assert (metered.make("revoke NAME=acme").returncode, status({"x-api-key": key})) == (0, 401)
    assert key not in str(boto3.client("dynamodb").scan(TableName=metered.ids["MeterTable"]))


def test_the_ceiling_closes_the_stage_and_the_schedule_reopens_it(metered, mail):
    """The emulator stores a throttle but does not enforce it, so this asserts on the setting."""
    ledger, now, ceiling = Ledger(metered.ids["MeterTable"], 10), datetime.now(UTC), Ceiling.of("10")
    headers = {"x-api-key": metered.make("key NAME=greedy LIMIT=0").stdout.strip()}
    ledger.update(month_item(now), put={"spent": ceiling.released(now) - WORST_CALL - 100_000})
    answers = (metered.call("GET", "/v1/crawlers", headers=headers) for _ in range(100))
    assert next(answers).status_code == 200
    assert next(one for one in answers if one.status_code != 200).json()["code"] == "ceiling-reached"
    assert eventually(lambda: metered.throttle() == (0, 0))
    metered.run_schedule("ReviewRule")
    assert (metered.throttle(), set(mail())) == ((0, 0), {"maycrawl closed its API: today's sum is spent"})
    ledger.update(month_item(now), add={"spent": -ceiling.daily(now)})  # As much as midnight would release.
    metered.run_schedule("ReviewRule")
    assert (metered.throttle(), metered.call("GET", "/v1/crawlers", headers=headers).status_code) == (
        (5, 25),
        200,
    )


def test_a_flood_of_uploads_reaches_the_keeper(metered):
    point = {
        "MetricName": "DataProcessed",
        "Dimensions": [{"Name": "ApiId", "Value": metered.ids["Api"]}],
        "Value": 2e8,
    }
    boto3.client("cloudwatch").put_metric_data(Namespace="AWS/ApiGateway", MetricData=[point])
    assert eventually(lambda: metered.throttle() == (0, 0))


def test_a_changed_file_gives_one_message_and_an_outage_none(metered, https_site, mail):
    changed = reply(WORDPRESS + "Disallow: /shop/\n")
    for page in (reply(WORDPRESS), reply(status=503), reply(WORDPRESS), changed, changed):
        https_site.pages["/robots.txt"] = page
        metered.run_schedule("WatchRule")
    assert [subject for subject in mail() if "closed its API" not in subject] == [
        "robots.txt changed: https://site.test"
    ]
