"""The proxies that HTTPS_PROXY, HTTP_PROXY and NO_PROXY name, on the user's own machine."""

import urllib.request
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address, ip_network

import httpx

from .._base.errors import InvalidParameter


class ProxyFailed(Exception):
    """Its text is ours, and ends the sentence "robots.txt could not be read"."""


@dataclass(frozen=True)
class Proxies:
    settings: dict[str, str] = field(default_factory=dict, repr=False)
    """By `http`, `https` and `no`. They may hold a password."""

    @classmethod
    def from_environment(cls) -> "Proxies":
        return cls(urllib.request.getproxies_environment())

    def address_for(self, url: httpx.URL) -> str | None:
        address = self.settings.get(url.scheme, "").strip()
        if not address or self._is_exempt(url):
            return None
        address = address if "://" in address else f"http://{address}"
        with suppress(httpx.InvalidURL):
            if (proxy := httpx.URL(address)).scheme in ("http", "https") and proxy.raw_host:
                return address
        raise InvalidParameter(
            f"{url.scheme.upper()}_PROXY must name an http or https proxy, as in http://proxy.example:3128."
        )

    def _is_exempt(self, url: httpx.URL) -> bool:
        """An entry is `*`, a domain with its subdomains, a host with a port, or a range of addresses."""
        host = url.raw_host.decode()
        port = url.port or (443 if url.scheme == "https" else 80)
        for entry in self.settings.get("no", "").lower().replace(",", " ").split():
            name = entry.lstrip("*.")
            if entry == "*" or any(f".{one}".endswith(f".{name}") for one in (host, f"{host}:{port}")):
                return True
            with suppress(ValueError):
                if ip_address(host) in ip_network(entry.strip("[]"), strict=False):
                    return True
        return False


def is_proxys_own(response: httpx.Response) -> bool:
    """Over plain http, a proxy's own 4xx would read as a site that has no file."""
    headers = response.headers
    return (
        response.status_code == 407
        or "x-squid-error" in headers
        or "error=" in headers.get("proxy-status", "")
    )
