"""Replies by both transports, against the JSON Schema of each revision that the server claims."""

import json

import pytest

from maycrawl._service.protocol import CURRENT, WITH_HANDSHAKE
from tests.support import api as http
from tests.support.mcp import SIGNALLED, calls_about, validate
from tests.support.site import reply

CLAIMED = [CURRENT, *WITH_HANDSHAKE]


@pytest.fixture(params=["http", "stdio"])
def send(request, api, cli):
    def by_http(text, headers=None):
        answer = api.request("POST", "/mcp", text, headers)
        return answer.json if answer.body else None

    def by_stdio(text, headers=None):
        status, out, _ = cli("mcp --allow-private", f"{text}\n")
        assert status == 0
        return json.loads(out) if out else None

    return by_http if request.param == "http" else by_stdio


def asked(send, revision, method, **params):
    headers = {"MCP-Protocol-Version": revision}
    if revision == CURRENT:
        params["_meta"] = http.CURRENT
        headers |= {"Mcp-Method": method, "Mcp-Name": params.get("name", "")}
    return send(json.dumps({"jsonrpc": "2.0", "id": "a", "method": method, "params": params}), headers)


@pytest.mark.parametrize("revision", CLAIMED)
def test_every_result_and_error_fits_its_revision(send, site, request, revision):
    site.pages["/robots.txt"] = reply(SIGNALLED)
    address = "https://site.test" if "http" in request.node.callspec.id else site.url

    def result(kind, method, **params):
        answer = asked(send, revision, method, **params)
        validate(revision, "JSONRPCResponse", answer)
        validate(revision, kind, answer["result"])
        return answer["result"]

    if revision == CURRENT:
        assert result("DiscoverResult", "server/discover")["supportedVersions"] == CLAIMED
    else:
        assert (
            result("InitializeResult", "initialize", protocolVersion=revision)["protocolVersion"] == revision
        )
        result("EmptyResult", "ping")
    for tool in result("ListToolsResult", "tools/list")["tools"]:
        name = tool["name"]
        assert not result("CallToolResult", "tools/call", name=name, arguments=calls_about(address)[name])[
            "isError"
        ]
        assert result("CallToolResult", "tools/call", name=name, arguments={})["isError"]
    for method, code in (("tools/call", -32602), ("resources/list", -32601)):
        answer = asked(send, revision, method, name="other")
        validate(revision, "JSONRPCError" if revision == "2025-06-18" else "JSONRPCErrorResponse", answer)
        assert (answer["id"], answer["error"]["code"]) == ("a", code)


@pytest.mark.parametrize(
    ("text", "code", "id"),
    [
        ("{", -32700, None),
        ("[" * 100_000, -32700, None),
        ('[{"jsonrpc": "2.0", "id": 1, "method": "ping"}]', -32600, None),
        *(
            (f'{{"jsonrpc": "2.0", "id": {id}, "method": "ping"}}', -32600, None)
            for id in ("true", "false", "null", "1.5", "[1]", '"' + "x" * 201 + '"')
        ),
        ('{"jsonrpc": "2.0", "id": 1, "id": 2, "method": "ping"}', -32600, None),
        ('{"id": 0, "method": "ping"}', -32600, 0),
        ('{"jsonrpc": "2.0", "id": 7, "method": "ping", "params": []}', -32600, 7),
        ('{"jsonrpc": "2.0", "id": 7}', -32600, 7),
    ],
    ids=lambda value: str(value)[:50],
)
def test_an_error_has_the_id_only_where_it_could_be_read(send, text, code, id):
    answer = send(text)
    for revision in (
        CURRENT,
        "2025-11-25",
    ):  # The schema of 2025-06-18 has no form for an error without an id.
        validate(revision, "JSONRPCErrorResponse", answer)
    assert (answer["error"]["code"], answer.get("id")) == (code, id)


def test_the_revision_that_needs_batches_is_not_agreed_to(send):
    text = json.dumps(
        {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"protocolVersion": "2025-03-26"}}
    )
    assert send(text)["result"]["protocolVersion"] == "2025-11-25"


def test_an_unknown_revision_is_told_the_known_ones(send):
    meta = http.CURRENT | {"io.modelcontextprotocol/protocolVersion": "2030-01-01"}
    text = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "server/discover", "params": {"_meta": meta}})
    answer = send(text, {"MCP-Protocol-Version": "2030-01-01"})
    validate(CURRENT, "UnsupportedProtocolVersionError", answer)
    assert answer["error"]["data"]["supported"] == CLAIMED


@pytest.mark.parametrize("fields", [{"method": "notifications/initialized"}, {"id": 1, "result": {}}])
def test_only_a_request_gets_a_reply(send, fields):
    assert send(json.dumps({"jsonrpc": "2.0"} | fields)) is None
