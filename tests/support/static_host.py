"""A plain file server with a static site below a sub-path, and the builds that it serves."""

from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import static_site
from tests.support.data import ROOT

STRICT = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'"
)
SUB_PATH = "my tools/docs"
"""It ends like the reference's own address."""


@cache
def built(api=None):
    if not api and not (ROOT / "node_modules/pyodide").exists():
        pytest.skip("Pyodide is not installed; it takes npm")
    return static_site.site_files(api)


class StaticHost(ThreadingHTTPServer):
    """`before` maps a file's name to a function that may delay it, or give a status in its place."""

    def __init__(self, folder, api=None, policy=None):
        static_site.write(built(api), folder / SUB_PATH)
        super().__init__(("127.0.0.1", 0), partial(_Files, directory=folder))
        self.home = f"http://127.0.0.1:{self.server_port}/{SUB_PATH.replace(' ', '%20')}/"
        self.policy, self.before, self.requests = policy, {}, []

    def handle_error(self, request, client_address):
        """A worker that is stopped hangs up."""


class _Files(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        """Like an old host, it knows neither .mjs nor .wasm."""
        is_known = path.endswith((".html", ".js", ".css", ".svg", ".json"))
        return super().guess_type(path) if is_known else "application/octet-stream"

    def parse_request(self):
        self.server.requests.append(self.raw_requestline.decode().rpartition(" ")[0])
        return super().parse_request()

    def send_head(self):
        status = self.server.before.get(self.path.rpartition("/")[2], lambda: None)()
        return self.send_error(status) if status else super().send_head()

    def end_headers(self):
        if self.server.policy:
            self.send_header("Content-Security-Policy", self.server.policy)
        super().end_headers()

    def log_message(self, *_):
        pass
