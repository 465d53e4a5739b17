"""A site's address as people type it, reduced to one spelling of its origin."""

import ipaddress
import re
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import unquote, urlsplit

from .errors import AddressRefused, InvalidParameter, MaycrawlError, refuse_longer
from .octets import excerpt
from .paths import MAX_URL_LENGTH, split_url

_DEFAULT_PORTS = {"http": 80, "https": 443}
_HAS_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*://")
_BROKEN_SCHEME = re.compile(r"https?(?::/?(?![/0-9])|//)", re.IGNORECASE)
_HOST_NAME = re.compile(r"(?:[a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}")
# What comes along when an address is copied from a document, a mail or a spreadsheet.
_WRAPPING = " \t\r\n\xa0\u200b\u3000\ufeff\"'<>\u2018\u2019\u201c\u201d"


@dataclass(frozen=True, slots=True)
class Origin:
    scheme: str
    host: str
    port: int

    @classmethod
    def parse(cls, address: str) -> "Origin":
        """Accept a domain or any URL on the site. Without a scheme it is https."""
        refuse_longer("address", address, MAX_URL_LENGTH)
        typed = unwrapped(address)
        try:
            if _BROKEN_SCHEME.match(typed):
                raise ValueError("the scheme must be followed by ://")
            parts = urlsplit(typed if _HAS_SCHEME.match(typed) else "https://" + typed.removeprefix("//"))
            if parts.scheme not in _DEFAULT_PORTS:
                raise ValueError("only http and https have a robots.txt that can be checked")
            port = _DEFAULT_PORTS[parts.scheme] if parts.port is None else parts.port
            host = _ascii_host(parts.hostname or "")
        except ValueError as error:
            raise InvalidParameter(f"{excerpt(typed)!r} is no site address: {excerpt(str(error))}.") from None
        if "@" in parts.netloc:
            raise AddressRefused("An address with a user name or password is not fetched.")
        return cls(parts.scheme, host, port)

    def governs(self, url: str) -> bool:
        """Whether this origin's robots.txt speaks for a URL. A bare path is on any site."""
        site = split_url(url)[0]
        return not site or _origin_of(site if "://" in site else f"{self.scheme}://{site}") == self

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{self.scheme}://{host}" + (
            "" if self.port == _DEFAULT_PORTS[self.scheme] else f":{self.port}"
        )


def unwrapped(address: str) -> str:
    return address.strip(_WRAPPING)


def has_scheme(address: str) -> bool:
    return _HAS_SCHEME.match(unwrapped(address)) is not None


def page_of(address: str) -> str | None:
    """The encoded path, where a site's address is that of one page on it."""
    typed = unwrapped(address)
    path = split_url(typed if has_scheme(typed) else "https://" + typed.removeprefix("//"))[1]
    return None if path == "/" or path.partition("?")[0] in ("/robots.txt", "/llms.txt") else path


@lru_cache(maxsize=256)
def _origin_of(site: str) -> Origin | None:
    try:
        return Origin.parse(site)
    except MaycrawlError:
        return None


def _ascii_host(host: str) -> str:
    if ":" in host:
        return ipaddress.IPv6Address(host).compressed
    host = unquote(host)
    if not host.isascii():
        import idna  # Its tables are large, and few addresses need them.

        host = idna.encode(host, uts46=True).decode("ascii")
    host = host.lower().removesuffix(".")
    if not host:
        raise ValueError("it names no host, as in example.com")
    if len(host) > 253 or not _HOST_NAME.fullmatch(host):
        raise ValueError("a host is made of letters, digits and hyphens, with single dots between its parts")
    return host
