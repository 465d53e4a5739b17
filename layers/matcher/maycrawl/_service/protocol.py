"""The Model Context Protocol, in its revisions with a handshake and without, whatever carries its messages.

The server keeps no state, so each request is answered by itself.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeGuard

from .._base.errors import InvalidParameter, MaycrawlError
from .._base.size_limit import Json
from .._base.version import __version__
from .operations import Tool
from .requests import as_json
from .tools import INSTRUCTIONS, TOOLS, listing, tool_error

CURRENT = "2026-07-28"
WITH_HANDSHAKE = ("2025-11-25", "2025-06-18")
"""Not 2025-03-26, whose servers must take batches."""
NOT_JSON, INVALID_REQUEST, NO_METHOD, INVALID_PARAMS, INTERNAL = -32700, -32600, -32601, -32602, -32603
_UNSUPPORTED = -32022
_LONGEST_ID = 200
_PREFIX = "io.modelcontextprotocol/"
_SERVER = {"name": "maycrawl", "version": __version__}
_ABOUT = {"capabilities": {"tools": {}}, "instructions": INSTRUCTIONS}
_CACHEABLE = {"ttlMs": 3_600_000, "cacheScope": "public"}

RunTool = Callable[[Tool, Json], Json]
Id = str | int


class RpcError(Exception):
    """Without an `id` where the request's could not be read."""

    def __init__(self, id: Id | None, code: int, message: str, data: Json | None = None) -> None:
        self.code = code
        error = {"code": code, "message": message} | ({"data": data} if data else {})
        self.reply: Json = {"jsonrpc": "2.0"} | ({} if id is None else {"id": id}) | {"error": error}


class Message(NamedTuple):
    id: Id | None
    """None for what takes no reply: a notification, or a response."""
    method: str
    params: Json

    @property
    def meta(self) -> Json:
        return meta if isinstance(meta := self.params.get("_meta"), dict) else {}

    @property
    def stated_version(self) -> object:
        return self.meta.get(f"{_PREFIX}protocolVersion")


def is_id(value: object) -> TypeGuard[Id]:
    return type(value) in (str, int) and len(str(value)) <= _LONGEST_ID


def read_message(data: bytes) -> Message:
    try:
        sent = as_json(data)
    except InvalidParameter as error:
        raise RpcError(None, INVALID_REQUEST, str(error)) from None
    if sent is None:
        raise RpcError(None, NOT_JSON, "The message is not JSON.")
    if not isinstance(sent, dict):
        raise RpcError(None, INVALID_REQUEST, "Send one JSON-RPC 2.0 message at a time, as an object.")
    if "method" not in sent and sent.keys() & {"result", "error"}:
        return Message(None, "", {})
    if "id" in sent and not is_id(sent["id"]):
        raise RpcError(None, INVALID_REQUEST, "An id is an integer, or a text of up to 200 characters.")
    method, params = sent.get("method"), sent.get("params")
    if sent.get("jsonrpc") != "2.0" or not isinstance(method, str) or not isinstance(params, dict | None):
        message = 'A request has "jsonrpc": "2.0", a method, and perhaps an object as params.'
        raise RpcError(sent.get("id"), INVALID_REQUEST, message)
    return Message(sent.get("id"), method, params or {})


def is_current(request: Message, version: object) -> bool:
    """Whether the request is of the revision without a handshake. Only that one must state its version."""
    if version is None or version in WITH_HANDSHAKE:
        return False
    if version != CURRENT:
        versions = {"supported": [CURRENT, *WITH_HANDSHAKE], "requested": str(version)[:40]}
        raise RpcError(request.id, _UNSUPPORTED, "This version of the protocol is not supported.", versions)
    if request.stated_version is None or f"{_PREFIX}clientCapabilities" not in request.meta:
        raise RpcError(
            request.id, INVALID_PARAMS, "params._meta needs protocolVersion and clientCapabilities."
        )
    return True


def reply_to(request: Message, current: bool, run_tool: RunTool) -> Json:
    result = _result(request, current, run_tool)
    if current:
        result |= {"resultType": "complete", "_meta": {f"{_PREFIX}serverInfo": _SERVER}}
    return {"jsonrpc": "2.0", "id": request.id, "result": result}


def _result(request: Message, current: bool, run_tool: RunTool) -> Json:
    match request.method, current:
        case "server/discover", True:
            return {"supportedVersions": [CURRENT, *WITH_HANDSHAKE]} | _ABOUT | _CACHEABLE
        case "initialize", False:
            asked = request.params.get("protocolVersion")
            version = asked if asked in WITH_HANDSHAKE else WITH_HANDSHAKE[0]
            return {"protocolVersion": version, "serverInfo": _SERVER} | _ABOUT
        case "ping", False:
            return {}
        case "tools/list", _:
            return {"tools": [listing(tool) for tool in TOOLS.values()]} | (_CACHEABLE if current else {})
        case "tools/call", _:
            return _called(request, run_tool)
    raise RpcError(request.id, NO_METHOD, "There is no such method.")


def _called(request: Message, run_tool: RunTool) -> Json:
    name, arguments = request.params.get("name"), request.params.get("arguments")
    if not isinstance(name, str) or name not in TOOLS or not isinstance(arguments, dict | None):
        raise RpcError(request.id, INVALID_PARAMS, f"The tools are {', '.join(TOOLS)}, and take an object.")
    try:
        return run_tool(TOOLS[name], arguments or {})
    except MaycrawlError as error:
        return tool_error(str(error))
