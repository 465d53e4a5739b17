"""The protocol's own client and JSON Schemas."""

import json
import subprocess
from functools import cache

import pytest
from jsonschema.validators import validator_for

import maycrawl
from tests.support.data import ROOT
from tests.support.peers import run_peer

ERAS = [("auto", "2026-07-28"), ("legacy", "2025-11-25")]
SIGNALLED = "User-agent: *\nContent-Signal: ai-train=no\nDisallow: /private/\n"
_FILE = "User-agent: *\nDisallow: /a\n"
_CLIENT = """
import asyncio, json, sys
from mcp import Client, StdioServerParameters

server, mode, calls = json.loads(sys.argv[1])

async def main():
    target = server if isinstance(server, str) else StdioServerParameters(**server)
    async with Client(target, mode=mode) as client:
        names = [tool.name for tool in (await client.list_tools()).tools]
        results = {name: (await client.call_tool(name, calls[name])).structured_content for name in names}
        wrong = await client.call_tool("check", {"url_list": []})
        print(json.dumps([client.protocol_version, results, wrong.is_error]))

asyncio.run(main())
"""
_SUITE = ROOT / "node_modules/@modelcontextprotocol/conformance/dist/index.js"
# The project's conformance suite is its one package that has every revision's schema. They are literals in
# its bundle, and a table there gives each one's variable. The newest revision's name is a variable too.
_SCHEMAS = """
const { readFileSync } = require("node:fs"), { runInNewContext } = require("node:vm");
const code = readFileSync(process.argv[1], "utf8");
const { body } = require("acorn").parse(code, { ecmaVersion: "latest", sourceType: "module" });
const values = new Map(body.flatMap((one) => one.declarations ?? []).map((one) => [one.id.name, one.init]));
const read = ({ name }) => runInNewContext(`(${code.slice(values.get(name).start, values.get(name).end)})`);
const isSchema = (node) => values.get(node?.name)?.properties?.[0].key.name === "$schema";
const table = [...values.values()].find((one) => isSchema(one?.properties?.[0]?.value));
const rows = table.properties.map(({ key, value }) => [key.value ?? read(key), read(value)]);
console.log(JSON.stringify(Object.fromEntries(rows)));
"""


def calls_about(site):
    return {
        "check": {"urls": [f"{site}/private/a"], "user_agents": ["AcmeBot"]},
        "audit": {"url": site},
        "diff": {"old": "", "new": _FILE},
        "fix": {"robots": _FILE, "block": ["GPTBot"]},
    }


def spoken_by_official_client(folder, server, mode, site):
    """The revision in which it has listed and called every tool. The site must serve SIGNALLED."""
    given = json.dumps([server, mode, calls_about(site)])
    spoken, results, is_error = json.loads(run_peer(folder, _CLIENT, given))
    [row] = results["check"]["checks"]
    assert (is_error, row["allowed"], row["rule"]) == (True, False, "«Disallow: /private/»")
    assert (results["audit"]["state"], results["audit"]["summary"]["search"]["blocked_on_path"]) == ("ok", 0)
    assert results["diff"]["equivalent"] is False
    assert results["fix"]["text"] == maycrawl.fix(_FILE, "GPTBot").text
    return spoken


@cache
def _schemas():
    if not _SUITE.exists():
        pytest.skip("the protocol's schemas are not installed; they take npm")
    return json.loads(subprocess.check_output(["node", "-e", _SCHEMAS, _SUITE], cwd=ROOT))


def validate(revision, name, message):
    schema = _schemas()[revision]
    place = "$defs" if "$defs" in schema else "definitions"
    validator_for(schema)({place: schema[place], "$ref": f"#/{place}/{name}"}).validate(message)
