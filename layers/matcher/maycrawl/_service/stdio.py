"""The Model Context Protocol over two streams, with one message a line."""

import threading
import traceback
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import IO

from .._base.escaping import as_json_text
from .._base.size_limit import Json
from .protocol import (
    INTERNAL,
    INVALID_REQUEST,
    Id,
    Message,
    RpcError,
    is_current,
    is_id,
    read_message,
    reply_to,
)
from .requests import MAX_BODY_BYTES
from .sites import SiteFiles
from .tools import call_tool

_CALLS_AT_ONCE = 8
_LONGEST_LINE = 16 * MAX_BODY_BYTES


class StdioServer:
    """Tools run side by side, so that a slow site holds up no other request."""

    def __init__(self, site_files: SiteFiles, out: IO[bytes]) -> None:
        self._run_tool, self._out = partial(call_tool, site_files=site_files), out
        self._lock = threading.Lock()
        self._awaited: set[Id] = set()
        """The requests that are neither answered nor cancelled."""

    def serve(self, stream: IO[bytes]) -> None:
        """Until the stream has ended, and every request has its reply."""
        with ThreadPoolExecutor(_CALLS_AT_ONCE) as workers:
            for line in filter(bytes.strip, _lines(stream)):
                try:
                    message = self._accepted(line)
                except RpcError as error:
                    self._write(error.reply)
                    continue
                if message.method == "tools/call":
                    workers.submit(self._answer, message)
                else:
                    self._answer(message)

    def _accepted(self, line: bytes) -> Message:
        # A client waits for ever for a reply without an id, so a message is read well past the limit.
        message = read_message(line) if len(line) <= _LONGEST_LINE else None
        if message is None or len(line) > MAX_BODY_BYTES:
            raise RpcError(message.id if message else None, INVALID_REQUEST, "The message is over 2 MiB.")
        if message.id in self._awaited:
            raise RpcError(message.id, INVALID_REQUEST, "A request with this id is still under way.")
        if message.id is not None:
            self._awaited.add(message.id)
        elif message.method == "notifications/cancelled" and is_id(its := message.params.get("requestId")):
            self._awaited.discard(its)
        return message

    def _answer(self, request: Message) -> None:
        if request.id not in self._awaited:
            return
        try:
            reply = reply_to(request, is_current(request, request.stated_version), self._run_tool)
        except RpcError as error:
            reply = error.reply
        except Exception:
            traceback.print_exc()
            reply = RpcError(request.id, INTERNAL, "This is a fault in maycrawl, and no verdict.").reply
        if request.id in self._awaited:
            self._awaited.discard(request.id)
            self._write(reply)

    def _write(self, reply: Json) -> None:
        with self._lock:
            self._out.write(f"{as_json_text(reply, indent=None)}\n".encode())
            self._out.flush()


def _lines(stream: IO[bytes]) -> Iterator[bytes]:
    """Of a line that is too long, only enough to show that."""
    read = partial(stream.readline, _LONGEST_LINE + 1)
    for line in iter(read, b""):
        yield line
        while line and not line.endswith(b"\n"):
            line = read()
