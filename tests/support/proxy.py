"""A proxy on loopback that leads to the test's own site, whatever it is asked for."""

import contextlib
import select
import socket
import socketserver

from tests.support.site import reply


class Proxy(socketserver.ThreadingTCPServer):
    """With `refusal`, it answers that in the site's place."""

    daemon_threads = True

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.site, self.refusal = site, None
        self.address = f"127.0.0.1:{self.server_address[1]}"
        self.heads = []

    @property
    def targets(self):
        return [head.split()[1] for head in self.heads]


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        head = b""
        while not head.endswith(b"\r\n\r\n") and (byte := self.request.recv(1)):
            head += byte
        self.server.heads.append(head.decode())
        if self.server.refusal:
            return self.request.sendall(self.server.refusal)
        with (
            socket.create_connection(("127.0.0.1", self.server.site.port)) as site,
            contextlib.suppress(OSError),
        ):
            method, target, rest = head.split(b" ", 2)
            if method == b"CONNECT":
                self.request.sendall(reply())
            else:
                site.sendall(b"%s /%s %s" % (method, target.split(b"/", 3)[3], rest))
            other = {site: self.request, self.request: site}
            while data := (source := select.select(other, [], [])[0][0]).recv(65536):
                other[source].sendall(data)
        return None
