"""POST /mcp: the Model Context Protocol over HTTP, which adds headers and statuses to its messages."""

import base64
from collections.abc import Mapping, Sequence

from maycrawl._base.size_limit import Json
from maycrawl._service.operations import Tool
from maycrawl._service.protocol import (
    INVALID_REQUEST,
    NO_METHOD,
    Message,
    RpcError,
    is_current,
    read_message,
    reply_to,
)
from maycrawl._service.requests import Request
from maycrawl._service.sites import SiteFiles
from maycrawl._service.tools import call_tool, tool_error

from .replies import Reply, empty_reply, json_reply

_HEADER_MISMATCH = -32020


def serve(request: Request, site_files: SiteFiles, origins: Sequence[str], refusal: str | None) -> Reply:
    """With a `refusal` from the meter, no tool is run. It goes in the result, where the model sees it."""

    def run_tool(tool: Tool, arguments: Json) -> Json:
        return tool_error(refusal) if refusal else call_tool(tool, arguments, site_files)

    origin = request.headers.get("origin")
    if origin and "*" not in origins and origin not in origins:
        refused = RpcError(None, INVALID_REQUEST, "Pages of this origin may not call the API.")
        return json_reply(refused.reply, status=403)
    try:
        message = read_message(request.body)
        if message.id is None:
            return empty_reply(202, {})
        current = _is_current(message, request.headers)
    except RpcError as error:
        return json_reply(error.reply, status=400)
    try:
        return json_reply(reply_to(message, current, run_tool))
    except RpcError as error:  # Only the current revision gives these a status.
        return json_reply(error.reply, status=200 if not current else 404 if error.code == NO_METHOD else 400)


def _is_current(message: Message, headers: Mapping[str, str]) -> bool:
    """In the current revision, the headers must repeat the body."""

    def require(header: str, what: str, *values: object) -> None:
        if headers.get(header.lower()) not in values:
            raise RpcError(message.id, _HEADER_MISMATCH, f"The header {header} must repeat the {what}.")

    if message.stated_version is not None:
        require("MCP-Protocol-Version", "body's version", message.stated_version)
    if not is_current(message, headers.get("mcp-protocol-version")):
        return False
    require("Mcp-Method", "body's method", message.method)
    if message.method == "tools/call":
        name = str(message.params.get("name"))
        wrapped = f"=?base64?{base64.b64encode(name.encode('utf-8', 'replace')).decode()}?="
        require("Mcp-Name", "tool's name", name, wrapped)
    return True
