"""A scripted web site on loopback, and a network in which every address leads to it.

The dialler records the address that it was asked for and always connects to the test's own server, so a
guard test is harmless even when the guard is broken.
"""

import contextlib
import socket
import socketserver
import ssl
import threading
import time
from functools import cache

import httpcore
import trustme

from maycrawl._net.backend import Network

PUBLIC = "93.184.215.14"
TDMREP = "/.well-known/tdmrep.json"
SITE_FILES = ["/robots.txt", TDMREP]
"""What a client asks a site for, in order."""


@cache
def authority():
    return trustme.CA()


@cache
def server_tls(*names):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority().issue_cert(*names).configure_cert(context)
    return context


@cache
def client_tls():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    authority().configure_trust(context)
    return context


def reply(body=b"", status=200, **headers):
    body = body.encode() if isinstance(body, str) else body
    fields = {"Content_Length": len(body), "Connection": "close"} | headers
    lines = [
        f"HTTP/1.1 {status} X",
        *(f"{name.replace('_', '-')}: {value}" for name, value in fields.items()),
    ]
    return "\r\n".join([*lines, "", ""]).encode("latin-1") + body


def redirect(location, status=302):
    return reply(status=status, Location=location)


def in_turn(*replies):
    """Each reply once, and then the last for good."""
    left = list(replies)
    return lambda stream: _send(left.pop(0) if len(left) > 1 else left[0], stream)


def _send(page, stream):
    page(stream) if callable(page) else stream.write(page)


def endless(start, piece, pause=0.0):
    """A reply that goes on until the client hangs up."""

    def write(stream):
        stream.write(start)
        while True:
            stream.write(piece)
            time.sleep(pause)

    return write


@contextlib.contextmanager
def running(server):
    thread = threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True)
    thread.start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()
        thread.join()


class Site(socketserver.ThreadingTCPServer):
    """`pages` maps `/path` or `host/path` to raw bytes, or to a function that writes them."""

    daemon_threads = True
    allow_reuse_address = True
    request_queue_size = 64

    def __init__(self, address=("127.0.0.1", 0)):
        super().__init__(address, _Visit)
        self.port = self.server_address[1]
        self.url = f"http://{address[0]}:{self.port}"
        self.pages = {}
        self.requests = []
        self.times = []
        self.tls = server_tls("site.test", "*.site.test", "other.test", "xn--fa-hia.test")

    @property
    def paths(self):
        return [path for path, _ in self.requests]


class _Visit(socketserver.BaseRequestHandler):
    def handle(self):
        with contextlib.suppress(OSError), contextlib.ExitStack() as stack:
            connection = self.request
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if connection.recv(1, socket.MSG_PEEK) == b"\x16":
                connection = stack.enter_context(self.server.tls.wrap_socket(connection, server_side=True))
            reader = stack.enter_context(connection.makefile("rb"))
            lines = [line.decode().rstrip() for line in iter(lambda: reader.readline() or b"\r\n", b"\r\n")]
            if not lines:
                return
            path = lines[0].split()[1]
            headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines[1:])}
            self.server.requests.append((path, headers))
            self.server.times.append(time.monotonic())
            pages = self.server.pages
            page = pages.get(headers.get("host", "") + path, pages.get(path, reply(status=404)))
            writer = type("Writer", (), {"write": staticmethod(connection.sendall)})
            _send(page, writer)


class FakeNetwork(httpcore.NetworkBackend):
    """`answers` maps a host to its addresses, or to a function that gives them. Others look public."""

    def __init__(self, site):
        self._site = site
        self.answers = {}
        self.resolved = []
        self.dialled = []
        self.dead = set()
        self.network = Network(self._resolve, self, client_tls)

    def _resolve(self, host, port):
        self.resolved.append(host)
        if host in self.answers:
            answer = self.answers[host]
            return answer() if callable(answer) else answer
        try:  # The system's own reading of numbers such as 0x7f.1, with no lookup.
            return [found[4][0] for found in socket.getaddrinfo(host, port, flags=socket.AI_NUMERICHOST)]
        except socket.gaierror:
            return [PUBLIC]

    def connect_tcp(self, host, port, timeout=None, local_address=None, socket_options=None):
        self.dialled.append((host, port))
        if host in self.dead:
            raise httpcore.ConnectError
        return httpcore.SyncBackend().connect_tcp("127.0.0.1", self._site.port, timeout)
