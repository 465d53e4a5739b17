"""Enough of DynamoDB's protocol on loopback for boto3 to get, put and update, with faults to order.

The stack tests use an emulator's real table. This one exists to be slow, down or wrong.
"""

import contextlib
import json
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class FakeDynamoDB(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Call)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.items = {}
        self.calls = []
        self.faults = {}
        """By operation: "error", "drip" or "garbage"."""


class _Call(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        operation = self.headers["X-Amz-Target"].partition(".")[2]
        self.server.calls.append(operation)
        fault, answer = self.server.faults.get(operation), {}
        if fault == "error":
            answer = {"__type": "InternalServerError"}
        elif operation == "PutItem":
            self.server.items[request["Item"]["pk"]["S"]] = request["Item"]
        elif operation == "UpdateItem":
            answer = self._update(request)
        elif operation == "Scan":  # The ledger's only filter is a prefix of the key.
            [prefix] = request["ExpressionAttributeValues"].values()
            answer = {"Items": [item for pk, item in self.server.items.items() if pk.startswith(prefix["S"])]}
        elif item := self.server.items.get(request["Key"]["pk"]["S"]):
            answer = {"Item": item}
        body = b"[<" if fault == "garbage" else json.dumps(answer).encode()
        drips = 40 * (fault == "drip")
        with contextlib.suppress(OSError):
            self.send_response(500 if fault == "error" else 400 if "__type" in answer else 200)
            self.send_header("Content-Length", str(drips + len(body)))
            self.end_headers()
            for _ in range(drips):
                self.wfile.write(b" ")
                time.sleep(0.05)
            self.wfile.write(body)

    def _update(self, request):
        """Only the expressions that the ledger writes, which it tells by the names of their values."""
        pk = request["Key"]["pk"]["S"]
        item = dict(self.server.items.get(pk, request["Key"]))
        for label, value in request["ExpressionAttributeValues"].items():
            kind, _, name = label[1:].partition("_")
            old = self.server.items.get(pk, {}).get(name)
            if kind == "below" and old and int(old["N"]) >= int(value["N"]):
                return {"__type": "ConditionalCheckFailedException"}
            if kind == "add":
                item[name] = {"N": str(int(value["N"]) + int(old["N"] if old else 0))}
            elif kind == "put" or (kind == "once" and not old):
                item[name] = value
        self.server.items[pk] = item
        return {"Attributes": item}

    def log_message(self, *_):
        pass
