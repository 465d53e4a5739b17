"""An httpx transport over the guarded backend.

It is called directly. `httpx.Client` would keep cookies, obey proxy variables, turn a user name into an
Authorization header, and parse Location even with redirects off.
"""

from collections.abc import Iterator

import httpcore
import httpx

from .backend import GuardedBackend, Network
from .proxies import ProxyFailed, is_proxys_own


class GuardedTransport(httpx.BaseTransport):
    def __init__(self, network: Network, backend: GuardedBackend) -> None:
        self._network = network
        self.backend = backend

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        """Use a connection of its own, so that every hop is resolved and vetted."""
        url = request.url
        target = httpcore.URL(scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path)
        address = self._network.proxies.address_for(url)
        self.backend.start_hop(url.raw_host.decode(), target.origin.port, address is not None)
        pool = httpcore.ConnectionPool(
            ssl_context=self._network.tls() if url.scheme == "https" else None,
            proxy=self._proxy_at(address) if address else None,
            network_backend=self.backend,
        )
        try:
            reply = pool.handle_request(httpcore.Request(request.method, target, headers=request.headers.raw))
        except httpcore.ProxyError as error:
            raise ProxyFailed(f"the proxy answered {str(error)[:3]}") from None
        response = httpx.Response(reply.status, headers=reply.headers, stream=_Body(reply, pool))
        if address and url.scheme == "http" and is_proxys_own(response):
            response.close()
            raise ProxyFailed(f"the proxy answered {reply.status}")
        return response

    def _proxy_at(self, address: str) -> httpcore.Proxy:
        proxy = httpx.Proxy(address)
        tls = self._network.tls() if proxy.url.scheme == "https" else None
        return httpcore.Proxy(str(proxy.url), proxy.raw_auth, ssl_context=tls)


class _Body(httpx.SyncByteStream):
    def __init__(self, response: httpcore.Response, pool: httpcore.ConnectionPool) -> None:
        self._response = response
        self._pool = pool

    def __iter__(self) -> Iterator[bytes]:
        return self._response.iter_stream()

    def close(self) -> None:
        self._response.close()
        self._pool.close()
