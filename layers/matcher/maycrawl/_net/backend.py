"""The guarded way to a socket: resolve once, vet every answer, dial the address that was vetted.

Pinning happens here and not by rewriting the URL, so the certificate is still checked against the name.
httpx's time-outs apply to each operation, so every operation is given only what is left of one deadline.
"""

import encodings.idna  # noqa: F401  A lookup would load it, perhaps in the middle of a fork.
import errno
import socket
import ssl
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import httpcore
import httpx

from .._base.budget import Budget
from .._base.deadline import Deadline
from .._base.errors import AddressRefused, HostNotFound
from .._base.forks import NO_FORK
from . import guard
from .proxies import Proxies, ProxyFailed
from .resources import Resource

_ADDRESSES_TRIED = 3
_SECONDS_FOR_A_HINT = 1
_STEPS_A_READ, _STEPS_A_HEADER_BYTE, _BODY_BYTES_A_STEP = 60, 4, 8
_NO_SUCH_NAME = {socket.EAI_NONAME, getattr(socket, "EAI_NODATA", socket.EAI_NONAME)}


class TooManyBytes(Exception):
    pass


def system_resolver(host: str, port: int) -> list[str]:
    return [str(answer[4][0]) for answer in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


_tls_context = cache(httpx.create_ssl_context)


@cache
def default_tls() -> ssl.SSLContext:
    """Built on first use, since loading the roots is slow. Honours SSL_CERT_FILE."""
    with NO_FORK:  # Threads that come together also wait here for the first one's context.
        return _tls_context()


@dataclass(frozen=True)
class Network:
    """The outside world, which tests replace."""

    resolve: Callable[[str, int], list[str]] = system_resolver
    dialler: httpcore.NetworkBackend = field(default_factory=httpcore.SyncBackend)
    tls: Callable[[], ssl.SSLContext] = default_tls
    proxies: Proxies = field(default_factory=Proxies)


def own_network() -> Network:
    """That of the user's own machine, with its proxies."""
    return Network(proxies=Proxies.from_environment())


class GuardedBackend(httpcore.NetworkBackend):
    """Serves the hops of one file, and nothing after that."""

    def __init__(
        self,
        network: Network,
        deadline: Deadline,
        allow_private: bool,
        resource: Resource,
        budget: Budget | None = None,
    ) -> None:
        self._network = network
        self._allow_private = allow_private
        self.deadline = deadline
        self._resource = resource
        self._budget = budget
        self._is_in_body = self._is_proxied = False
        self.bytes_received = 0

    def start_hop(self, host: str, port: int, is_proxied: bool) -> None:
        """A proxy resolves the name itself. So only what this machine can tell of the name is vetted."""
        self._is_proxied = is_proxied
        if not is_proxied or self._allow_private:
            return
        self._vet_port(port)
        try:
            addresses = Deadline(_SECONDS_FOR_A_HINT, self.deadline).run(
                lambda: self._network.resolve(host, port)
            )
        except OSError:  # Behind a proxy, DNS often knows no outside name.
            addresses = []
        if guard.is_local_name(host) or not all(map(guard.is_public, addresses)):
            raise _not_public(host)

    def start_body(self) -> None:
        self._is_in_body = True

    def spend(self, steps: int) -> None:
        if self._budget:
            self._budget.spend(steps)

    def count(self, received: int) -> None:
        self.bytes_received += received
        self.spend(
            _STEPS_A_READ
            + (received // _BODY_BYTES_A_STEP if self._is_in_body else received * _STEPS_A_HEADER_BYTE)
        )

    def next_read(self, wanted: int) -> int:
        """How much may be read now. Headers come in small steps, so that a skipped body counts for little."""
        left = self._resource.max_bytes_received - self.bytes_received
        if not self._is_in_body:
            left = min(left, self._resource.max_header_bytes - self.bytes_received, 4096)
        if left <= 0:
            raise TooManyBytes
        return min(wanted, left)

    def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[Any] | None = None,
    ) -> httpcore.NetworkStream:
        if not self._is_proxied:
            return self._dial_any(self._vetted_addresses(host, port), port)
        try:
            return self._dial_any(self._addresses(host, port), port)
        except (HostNotFound, OSError, httpcore.ConnectError, httpcore.ConnectTimeout):
            raise ProxyFailed("the proxy could not be reached") from None

    def _dial_any(self, addresses: list[str], port: int) -> httpcore.NetworkStream:
        *first, last = addresses[:_ADDRESSES_TRIED]
        for address in first:
            try:
                # Half the time, so that an address that never answers leaves some for the next.
                return self._dial(address, port, self.deadline.left() / 2)
            except (httpcore.ConnectError, httpcore.ConnectTimeout):
                continue
        return self._dial(last, port, self.deadline.left())

    def _dial(self, address: str, port: int, seconds: float) -> httpcore.NetworkStream:
        return _MeteredStream(self._network.dialler.connect_tcp(address, port, seconds), self)

    def _vetted_addresses(self, host: str, port: int) -> list[str]:
        self._vet_port(port)
        addresses = self._addresses(host, port)
        if not self._allow_private and not all(map(guard.is_public, addresses)):
            raise _not_public(host)
        return addresses

    def _vet_port(self, port: int) -> None:
        if not self._allow_private and port not in guard.PORTS:
            raise AddressRefused(f"Port {port} is not fetched; only {', '.join(map(str, guard.PORTS))} are.")

    def _addresses(self, host: str, port: int) -> list[str]:
        try:
            addresses = self.deadline.run(lambda: self._network.resolve(host, port))
        except OSError as error:
            # Lambda's resolver is reported to answer EBUSY for a name that does not exist.
            if error.errno not in (_NO_SUCH_NAME if isinstance(error, socket.gaierror) else {errno.EBUSY}):
                raise
            addresses = []
        if not addresses:
            raise HostNotFound(f"The host {host} does not exist.")
        # IPv4 first: a Lambda function outside a VPC may have no IPv6 route.
        return sorted(dict.fromkeys(addresses), key=lambda address: ":" in address)


def _not_public(host: str) -> AddressRefused:
    return AddressRefused(f"{host} is not on the public internet, so it is not fetched.")


class _MeteredStream(httpcore.NetworkStream):
    def __init__(self, stream: httpcore.NetworkStream, backend: GuardedBackend) -> None:
        self._stream = stream
        self._backend = backend

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        data = self._stream.read(self._backend.next_read(max_bytes), self._backend.deadline.left())
        self._backend.count(len(data))
        return data

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self._stream.write(buffer, self._backend.deadline.left())

    def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore.NetworkStream:
        try:
            self._stream = self._stream.start_tls(ssl_context, server_hostname, self._backend.deadline.left())
        except TimeoutError:
            self.close()  # httpcore has not taken charge of the stream yet.
            raise
        return self

    def close(self) -> None:
        self._stream.close()

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)
