"""Run the real handler on loopback, doing what API Gateway would: events in, CORS headers out."""

import argparse
import base64
import contextlib
import re
import sys
import threading
import uuid
from collections.abc import Callable, Mapping
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from typing import Any

Handler = Callable[[dict[str, Any], Any], dict[str, Any]]

_GATEWAY_BODY_BYTES = 10 * 1024 * 1024
_LOOPBACK = re.compile(r"(?:https?://)?(?:localhost|127\.0\.0\.1)(?::[0-9]+)?")
_CORS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "content-type, x-api-key, mcp-protocol-version, mcp-method, mcp-name",
    "Access-Control-Expose-Headers": "*",
}
# Powertools keeps the event on its class, as a Lambda instance serves one request at a time.
_ONE_AT_A_TIME = threading.Lock()


def gateway_event(
    method: str, target: str, body: bytes = b"", headers: Mapping[str, str] | None = None
) -> dict[str, Any]:
    """An HTTP API event, in payload format 2.0."""
    path, _, query = target.partition("?")
    event = {
        "version": "2.0",
        "routeKey": "$default",
        "rawPath": path,
        "rawQueryString": query,
        "headers": {name.lower(): value for name, value in (headers or {}).items()},
        "requestContext": {
            "requestId": str(uuid.uuid4()),
            "stage": "$default",
            "http": {"method": method, "path": path, "sourceIp": "127.0.0.1"},
        },
        "isBase64Encoded": bool(body),
    }
    return event | ({"body": base64.b64encode(body).decode()} if body else {})


def reply_body(reply: dict[str, Any]) -> bytes:
    body: str = reply["body"] or ""
    return base64.b64decode(body) if reply["isBase64Encoded"] else body.encode()


class Gateway(ThreadingHTTPServer):
    def __init__(self, port: int, handler: Handler) -> None:
        super().__init__(("127.0.0.1", port), _Request)
        self.handler = handler
        self.url = f"http://127.0.0.1:{self.server_port}"


class _Request(BaseHTTPRequestHandler):
    server: Gateway

    def __getattr__(self, name: str) -> Callable[[], None]:
        if name.startswith("do_"):
            return self._pass_on
        raise AttributeError(name)

    def _pass_on(self) -> None:
        # Only this machine's own pages may use the server, which can be set to reach private addresses.
        if not _LOOPBACK.fullmatch(self.headers.get("Host", "")):
            return self.send_error(403, "Use localhost or 127.0.0.1")
        length = self.headers.get("Content-Length", "0")
        if not length.isdecimal() or "Transfer-Encoding" in self.headers:
            return self.send_error(411)
        if int(length) > _GATEWAY_BODY_BYTES:
            return self.send_error(413)
        target = self.path.encode("latin-1").decode("utf-8", "replace")
        event = gateway_event(self.command, target, self.rfile.read(int(length)), dict(self.headers.items()))
        with _ONE_AT_A_TIME:
            reply = self.server.handler(event, SimpleNamespace(aws_request_id=str(uuid.uuid4())))
        body, headers = reply_body(reply), dict(reply["headers"])
        if _LOOPBACK.fullmatch(self.headers.get("Origin", "")):
            headers |= _CORS
        with contextlib.suppress(ConnectionError):  # The page aborts requests that an edit has outdated.
            self.send_response(reply["statusCode"])
            for name, value in (headers | {"Content-Length": str(len(body))}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)
        return None

    def log_message(self, format: str, *args: Any) -> None:
        """The handler writes its own line, without the query."""


def main() -> None:
    from maycrawl._io.site import fetch_files
    from maycrawl_api.aws.cache import FileCache
    from maycrawl_api.service import Service

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--allow-private", action="store_true", help="also fetch from private addresses")
    options = parser.parse_args()
    try:
        gateway = Gateway(
            options.port, Service(FileCache(fetch=partial(fetch_files, allow_private=options.allow_private)))
        )
    except OSError as error:
        sys.exit(f"Cannot listen on port {options.port}: {error.strerror}. Try: make serve PORT=8001")
    print(
        f"maycrawl is at {gateway.url} (Ctrl-C stops it). Open that, or try:\n\n"
        "  printf 'User-agent: *\\nDisallow: /admin/\\nAllow: /\\n' |\n"
        f"    curl --data-binary @- '{gateway.url}/v1/robots?check=/admin/settings&user_agent=GPTBot'\n",
        flush=True,
    )
    with gateway, contextlib.suppress(KeyboardInterrupt):
        gateway.serve_forever()


if __name__ == "__main__":
    main()
