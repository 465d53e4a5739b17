"""Calling the handler as the gateway does."""

import gzip
import json
from types import SimpleNamespace
from urllib.parse import urlencode

from serve import gateway_event, reply_body


class Reply:
    def __init__(self, raw):
        self.status = raw["statusCode"]
        self.headers = raw["headers"]
        body = reply_body(raw)
        self.body = gzip.decompress(body) if body and self.headers.get("Content-Encoding") == "gzip" else body

    @property
    def json(self):
        return json.loads(self.body)


class Client:
    def __init__(self, handler):
        self.handler = handler

    def send(self, event):
        return Reply(self.handler(event, SimpleNamespace(aws_request_id="lambda-id")))

    def request(self, method, target, body=b"", headers=None):
        return self.send(
            gateway_event(method, target, body.encode() if isinstance(body, str) else body, headers)
        )

    def get(self, path, /, **query):
        return self.request("GET", f"{path}?{urlencode(query, doseq=True)}")

    def post(self, path, body=b"", /, **query):
        return self.request("POST", f"{path}?{urlencode(query, doseq=True)}", body)


CURRENT = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
}


def rpc(api, method, params=None, **headers):
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
    return api.request(
        "POST", "/mcp", body, {name.replace("_", "-"): value for name, value in headers.items()}
    )
