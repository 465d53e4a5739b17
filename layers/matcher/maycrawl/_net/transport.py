"""An httpx transport over the guarded backend.

It is called directly. `httpx.Client` would keep cookies, obey proxy variables, turn a user name into an
Authorization header, and parse Location even with redirects off.
"""

from collections.abc import Iterator

import httpcore
import httpx

from .backend import GuardedBackend, Network


class GuardedTransport(httpx.BaseTransport):
    def __init__(self, network: Network, backend: GuardedBackend) -> None:
        self._network = network
        self.backend = backend

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        """Use a connection of its own, so that every hop is resolved and vetted."""
        url = request.url
        pool = httpcore.ConnectionPool(
            ssl_context=self._network.tls() if url.scheme == "https" else None, network_backend=self.backend
        )
        target = httpcore.URL(scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path)
        response = pool.handle_request(httpcore.Request(request.method, target, headers=request.headers.raw))
        return httpx.Response(response.status, headers=response.headers, stream=_Body(response, pool))


class _Body(httpx.SyncByteStream):
    def __init__(self, response: httpcore.Response, pool: httpcore.ConnectionPool) -> None:
        self._response = response
        self._pool = pool

    def __iter__(self) -> Iterator[bytes]:
        return self._response.iter_stream()

    def close(self) -> None:
        self._response.close()
        self._pool.close()
