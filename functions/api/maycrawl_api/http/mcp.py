"""POST /mcp: a stateless server for the Model Context Protocol, in its revisions of 2025 and of 2026."""

import base64
import json
from collections.abc import Sequence
from typing import Any

from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEventV2 as Event

from maycrawl import MaycrawlError, __version__
from maycrawl._base.size_limit import Json
from maycrawl._service.calls import SiteFiles
from maycrawl._service.tools import INSTRUCTIONS, TOOLS, call_tool, listing, tool_error

from .replies import Reply, empty_reply, json_reply
from .request import body_bytes

CURRENT = "2026-07-28"
_WITH_HANDSHAKE = ("2025-11-25", "2025-06-18", "2025-03-26")
_PREFIX = "io.modelcontextprotocol/"
_SERVER = {"name": "maycrawl", "version": __version__}
_ABOUT = {"capabilities": {"tools": {}}, "instructions": INSTRUCTIONS}
_CACHEABLE = {"ttlMs": 3_600_000, "cacheScope": "public"}


class _RpcError(Exception):
    def __init__(self, status: int, code: int, message: str, data: Json | None = None) -> None:
        self.status, self.error = (
            status,
            {"code": code, "message": message} | ({"data": data} if data else {}),
        )


def serve(event: Event, site_files: SiteFiles, allowed_origins: Sequence[str], refusal: str | None) -> Reply:
    """With a `refusal` from the meter, no tool is run. It goes in the result, where the model sees it."""
    message: Any = None
    try:
        origin = event.headers.get("origin")
        if origin and "*" not in allowed_origins and origin not in allowed_origins:
            raise _RpcError(403, -32600, "Pages of this origin may not call the API.")
        message = _message(event)
        if "id" not in message or "method" not in message:  # A notification, or a response.
            return empty_reply(202, {})
        method, params = message["method"], message.get("params") or {}
        is_current = _is_current(event, method, params)
        result = _result(method, params, is_current, site_files, refusal)
    except _RpcError as failure:
        return json_reply(
            {"jsonrpc": "2.0", "id": message and message.get("id"), "error": failure.error},
            status=failure.status,
        )
    if is_current:
        result |= {"resultType": "complete", "_meta": {f"{_PREFIX}serverInfo": _SERVER}}
    return json_reply({"jsonrpc": "2.0", "id": message["id"], "result": result})


def _message(event: Event) -> Json:
    try:
        message = json.loads(body_bytes(event))
    except (ValueError, RecursionError):
        raise _RpcError(400, -32700, "The body is not JSON.") from None
    is_sound = (
        isinstance(message, dict)
        and message.get("jsonrpc") == "2.0"
        and isinstance(message.get("id", 0), str | int)
        and len(str(message.get("id"))) <= 200
        and isinstance(message.get("method", ""), str)
        and isinstance(message.get("params") or {}, dict)
        and message.keys() & {"method", "result", "error"}
    )
    if not is_sound:
        raise _RpcError(400, -32600, "The body must be one JSON-RPC 2.0 message.")
    return dict(message)


def _is_current(event: Event, method: str, params: Json) -> bool:
    """Whether the request is of the revision without a handshake, whose headers must repeat its body."""
    meta, header = params.get("_meta"), event.headers.get("mcp-protocol-version")
    stated = meta.get(f"{_PREFIX}protocolVersion") if isinstance(meta, dict) else None
    if stated is None and header in (None, *_WITH_HANDSHAKE):
        return False
    if stated is not None and header != stated:
        raise _RpcError(400, -32020, "The header MCP-Protocol-Version must repeat the body's version.")
    if header != CURRENT:
        versions = {"supported": [CURRENT, *_WITH_HANDSHAKE], "requested": str(header)[:40]}
        raise _RpcError(400, -32022, "This version of the protocol is not supported.", versions)
    if stated is None or not isinstance(meta, dict) or f"{_PREFIX}clientCapabilities" not in meta:
        raise _RpcError(400, -32602, "params._meta needs protocolVersion and clientCapabilities.")
    if event.headers.get("mcp-method") != method:
        raise _RpcError(400, -32020, "The header Mcp-Method must repeat the body's method.")
    name = str(params.get("name"))
    wrapped = f"=?base64?{base64.b64encode(name.encode('utf-8', 'replace')).decode()}?="
    if method == "tools/call" and event.headers.get("mcp-name") not in (name, wrapped):
        raise _RpcError(400, -32020, "The header Mcp-Name must repeat the tool's name.")
    return True


def _result(method: str, params: Json, is_current: bool, site_files: SiteFiles, refusal: str | None) -> Json:
    match method, is_current:
        case "server/discover", True:
            return {"supportedVersions": [CURRENT, *_WITH_HANDSHAKE]} | _ABOUT | _CACHEABLE
        case "initialize", False:
            asked = params.get("protocolVersion")
            return {
                "protocolVersion": asked if asked in _WITH_HANDSHAKE else _WITH_HANDSHAKE[0],
                "serverInfo": _SERVER,
            } | _ABOUT
        case "ping", False:
            return {}
        case "tools/list", _:
            return {"tools": [listing(tool) for tool in TOOLS.values()]} | (_CACHEABLE if is_current else {})
        case "tools/call", _:
            name, arguments = params.get("name"), params.get("arguments") or {}
            if not isinstance(name, str) or name not in TOOLS or not isinstance(arguments, dict):
                raise _RpcError(
                    400 if is_current else 200,
                    -32602,
                    f"The tools are {', '.join(TOOLS)}, and take an object.",
                )
            try:
                return tool_error(refusal) if refusal else call_tool(TOOLS[name], arguments, site_files)
            except MaycrawlError as error:
                return tool_error(str(error))
    raise _RpcError(404 if is_current else 200, -32601, "There is no such method.")
