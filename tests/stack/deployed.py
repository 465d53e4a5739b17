"""Checks through the deployed API. test_stack.py runs this file, sealed in unless given an emulator."""

import json
import os
import socket
import subprocess
import time
import uuid
from datetime import datetime
from pathlib import Path

import boto3
import httpx
import pytest
from playwright.sync_api import expect

import maycrawl
from tests.stack.tools import sam, tool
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
        cloudformation = boto3.client("cloudformation")
        body = cloudformation.get_template(StackName=name, TemplateStage="Processed")["TemplateBody"]
        self.resources = (json.loads(body) if isinstance(body, str) else body)["Resources"]
        found = cloudformation.describe_stack_resources(StackName=name)["StackResources"]
        self.ids = {resource["LogicalResourceId"]: resource["PhysicalResourceId"] for resource in found}
        outputs = cloudformation.describe_stacks(StackName=name)["Stacks"][0]["Outputs"]
        self.outputs = {output["OutputKey"]: output["OutputValue"] for output in outputs}
        self.url = f"{emulator}/_aws/execute-api/{self.ids['Api']}"
        self.roots = folder / "roots.pem"
        authority().cert_pem.write_to_path(self.roots)

    def fill_the_emulators_gaps(self):
        """MiniStack drops the routes, CORS and TTL. They are applied from the template, where missing."""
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

    def go_cold(self):
        """A changed setting retires every instance. The new ones trust the test site's certificate."""
        client, function = boto3.client("lambda"), {"FunctionName": self.ids["ApiFunction"]}
        variables = client.get_function_configuration(**function)["Environment"]["Variables"]
        variables |= {"SSL_CERT_FILE": str(self.roots), "GENERATION": uuid.uuid4().hex}
        client.update_function_configuration(**function, Environment={"Variables": variables})
        client.get_waiter("function_updated").wait(**function, WaiterConfig={"Delay": 1})

    def call(self, method, path, **options):
        return httpx.request(method, self.url + path, timeout=60, trust_env=False, **options)


@pytest.fixture(scope="module")
def stack(emulator, folder):
    name = f"maycrawl-test-{uuid.uuid4().hex[:8]}"
    template = Path(os.environ["STACK_BUILD"]) / "template.yaml"
    options = ["--template-file", template, "--config-file", ROOT / "samconfig.toml", "--stack-name", name]
    options += ["--no-confirm-changeset", "--parameter-overrides", f"CacheSeconds={CACHE_SECONDS}"]
    sam("deploy", *options, folder=folder)
    stack = Stack(name, emulator, folder)
    stack.fill_the_emulators_gaps()
    stack.go_cold()
    yield stack
    boto3.client("cloudformation").delete_stack(StackName=name)


@pytest.fixture
def https_site(given_emulator):
    if given_emulator:
        pytest.skip("a given emulator is outside the sealed namespace, so it cannot reach the test site")
    with running(Site(("0.0.0.0", 443))) as site:
        yield site


def test_the_stack_is_what_the_template_promises(stack):
    assert stack.outputs["ApiUrl"].startswith(f"https://{stack.ids['Api']}.execute-api.")
    assert not {"Alerts", "Budget", "ServerErrorAlarm"} & stack.ids.keys()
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
    item["about"]["S"] = json.dumps([*about[:2], 203, *about[3:]])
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
