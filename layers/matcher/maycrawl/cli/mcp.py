"""`maycrawl mcp`"""

import sys
from contextlib import redirect_stdout

from maycrawl import InvalidParameter, Status

from .._service.own_machine import ClientFiles
from .._service.stdio import StdioServer
from .options import AllowPrivate
from .terminal import say

CONFIGURATION = '{"mcpServers": {"maycrawl": {"command": "maycrawl", "args": ["mcp"]}}}'


def mcp(allow_private: AllowPrivate = False) -> Status:
    """Give an agent the tools check, audit, diff and fix, as an MCP server on standard input and output."""
    if sys.stdin is None:
        raise InvalidParameter("Standard input is closed.")
    if sys.stdin.isatty():
        say("An MCP client starts this command itself. Put this line in its configuration:", aside=True)
        say(CONFIGURATION, aside=True)
    server = StdioServer(ClientFiles(allow_private), sys.stdout.buffer)
    with redirect_stdout(sys.stderr):
        server.serve(sys.stdin.buffer)
    return Status.GOOD
