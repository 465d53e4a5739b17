"""The addresses in a sitemap, a sitemap index, or an RSS or Atom feed."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple
from xml.sax import ContentHandler, SAXParseException
from xml.sax.xmlreader import AttributesImpl

from ..._base.errors import InvalidParameter
from ..._base.octets import excerpt
from .packing import MAX_SITEMAP_BYTES

_OPENING = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?=<)")
_ENTRIES = {"urlset": "url", "sitemapindex": "sitemap", "rss": "item", "RDF": "item", "feed": "entry"}
_ADDRESSES = {"url": ("loc",), "sitemap": ("loc",), "item": ("link", "guid"), "entry": ("link",)}
"""For each kind of entry, the children that may give its address, the best first."""
_MAX_DEPTH = 32
_STEP = 1024 * 1024


class Entry(NamedTuple):
    line: int
    url: str
    is_sitemap: bool = False


def is_xml(data: bytes) -> bool:
    return _OPENING.match(data) is not None


def entries(data: bytes, name: str) -> Iterator[Entry]:
    from defusedxml import DefusedXmlException
    from defusedxml.expatreader import create_parser

    if len(data) > MAX_SITEMAP_BYTES:
        raise InvalidParameter(f"{name} is over 50 MiB, which is the limit for a sitemap.")
    start = data.index(b"<")  # Crawlers forgive white space before the declaration.
    parser = create_parser()
    reader = _Reader(name, lambda: parser.getLineNumber() + skipped)
    skipped = data.count(b"\n", 0, start)
    parser.setContentHandler(reader)
    try:
        for position in range(start, len(data), _STEP):
            parser.feed(data[position : position + _STEP])
            yield from reader.found
            reader.found.clear()
        parser.close()
    except DefusedXmlException:
        raise InvalidParameter(
            f"{name} declares an XML entity or an outside DTD, which no sitemap needs."
        ) from None
    except SAXParseException as error:
        line = (error.getLineNumber() or 1) + skipped
        raise InvalidParameter(
            f"{name}, line {line}: this is no sitemap, or a broken one ({error.getMessage()})."
        ) from None
    except InvalidParameter:
        raise
    except (LookupError, ValueError):
        raise InvalidParameter(
            f"{name} declares an encoding that cannot be read. Save it as UTF-8."
        ) from None
    yield from reader.found


class _Reader(ContentHandler):
    """Real files have old, wrong or no namespaces, so an address only needs the prefix of its entry."""

    def __init__(self, name: str, line: Callable[[], int]) -> None:
        self._name, self._line = name, line
        self._open: list[str] = []
        self._entry_tag = ""
        self._entry_depth = 0
        self._text: list[str] = []
        self._addresses: dict[str, str] = {}
        self.found: list[Entry] = []

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        tag = name.rpartition(":")[2]
        if not self._open:
            if tag not in _ENTRIES:
                raise self._refusal(f"<{excerpt(name, 40)}> starts no sitemap or feed, and is no URL or path")
            self._entry_tag = _ENTRIES[tag]
        if len(self._open) == _MAX_DEPTH:
            raise self._refusal("the elements are nested too deeply for a sitemap")
        self._open.append(name)
        self._text.clear()
        if not self._entry_depth and tag == self._entry_tag:
            self._entry_depth = len(self._open)
        elif self._is_address() and "href" in attrs and attrs.get("rel", "alternate") == "alternate":
            self._addresses.setdefault(tag, attrs["href"].strip())
        elif self._is_address() and attrs.get("isPermaLink") == "false":
            self._addresses[tag] = ""

    def characters(self, content: str) -> None:
        if self._entry_depth:
            self._text.append(content)

    def endElement(self, name: str) -> None:
        text = "".join(self._text).strip()
        self._text.clear()
        if text and self._is_address():
            self._addresses.setdefault(name.rpartition(":")[2], text)
        elif len(self._open) == self._entry_depth:
            url = next(filter(None, map(self._addresses.get, _ADDRESSES[self._entry_tag])), text)
            if url:
                self.found.append(Entry(self._line(), url, self._entry_tag == "sitemap"))
            self._entry_depth, self._addresses = 0, {}
        self._open.pop()

    def _is_address(self) -> bool:
        if not self._entry_depth or len(self._open) != self._entry_depth + 1:
            return False
        prefix, _, tag = self._open[-1].rpartition(":")
        return tag in _ADDRESSES[self._entry_tag] and prefix == self._open[-2].rpartition(":")[0]

    def _refusal(self, why: str) -> InvalidParameter:
        return InvalidParameter(f"{self._name}, line {self._line()}: {why}.")
