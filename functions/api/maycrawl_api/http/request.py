"""Reading a request's query and body, within the limits."""

import base64
import json
from typing import NamedTuple
from urllib.parse import parse_qs

from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEventV2 as Event

from maycrawl import FixRefused, InvalidParameter
from maycrawl.hosting import url_fault

from .replies import Problem

MAX_BODY_BYTES = 2 * 1024 * 1024
MAX_URLS = 1000


class Query:
    """Read from `rawQueryString`, because the gateway joins repeated parameters with commas.

    An unknown parameter is refused: with `useragent=GPTBot` ignored, the verdict would be Googlebot's.
    """

    def __init__(self, event: Event, *known: str) -> None:
        try:
            self._values = parse_qs(event.get("rawQueryString") or "", errors="strict")
        except ValueError:
            raise InvalidParameter("The query is not UTF-8. In a tested URL, write each % as %25.") from None
        for name in self._values:
            if name not in known and not name.startswith("_"):  # Leaves room for a cache-buster.
                raise InvalidParameter(
                    f"{event.http_method} {event.path} takes no {name[:40]!r}, only "
                    f"{', '.join(known) or 'a body'}. "
                    "Inside a value, write & as %26."
                )

    def every(self, name: str) -> list[str]:
        return self._values.get(name, [])

    def one(self, name: str) -> str | None:
        """None where it is absent or blank."""
        if len(self.every(name)) > 1:
            raise InvalidParameter(f"{name} is given more than once.")
        return next((value for value in self.every(name) if value.strip()), None)

    def required(self, name: str) -> str:
        if value := self.one(name):
            return value
        raise InvalidParameter(f"{name} is required, as in ?{name}=example.com.")

    def flag(self, name: str) -> bool:
        value = (self.one(name) or "false").lower()
        if value not in ("true", "false", "1", "0"):
            raise InvalidParameter(f"{name} takes true or false.")
        return value in ("true", "1")


def body_bytes(event: Event) -> bytes:
    headers, body = event.headers, event.body or ""
    if (headers.get("content-type") or "").lower().startswith("multipart/") or headers.get(
        "content-encoding", "identity"
    ) not in ("identity", ""):
        raise InvalidParameter("Send the file itself as the body, not a form or a compressed copy of it.")
    data = base64.b64decode(body) if event.is_base64_encoded else body.encode("utf-8", "surrogatepass")
    if len(data) > MAX_BODY_BYTES:
        raise Problem("body-too-large", "The body is over 2 MiB. Crawlers read only the first 500 KiB.")
    return data


def utf8_body(event: Event) -> str:
    try:
        return body_bytes(event).decode("utf-8")
    except UnicodeDecodeError:
        raise FixRefused(
            "The file is not UTF-8 (UTF-16, perhaps), so JSON cannot carry it back unchanged. "
            "Save it as UTF-8, or use the command line."
        ) from None


def _json_body(event: Event) -> object:
    data = body_bytes(event)
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        return None


def two_texts(event: Event) -> tuple[str, str]:
    match _json_body(event):
        case {"old": str(old), "new": str(new)}:
            return old, new
    raise InvalidParameter('The body must be JSON with two texts: {"old": "...", "new": "..."}.')


class CheckRequest(NamedTuple):
    url: str
    robots: str | None
    urls: list[str]
    user_agents: list[str]


def check_request(event: Event) -> CheckRequest:
    body = _json_body(event)
    if not isinstance(body, dict) or not body.keys() <= set(CheckRequest._fields):
        raise InvalidParameter("The body must be a JSON object with url or robots, urls, and user_agents.")
    sources = [body[key] for key in ("url", "robots") if key in body]
    if len(sources) != 1 or not isinstance(sources[0], str):
        raise InvalidParameter("Give one text: either url, for a site, or robots, for a file.")
    urls, user_agents = body.get("urls"), body.get("user_agents", [])
    for name, texts in (("urls", urls), ("user_agents", user_agents)):
        if not isinstance(texts, list) or not all(isinstance(text, str) and text.strip() for text in texts):
            raise InvalidParameter(f"{name} must be a list of texts, none of them empty.")
    if not urls or len(urls) > MAX_URLS:
        raise InvalidParameter(f"urls takes from 1 to {MAX_URLS:,} URLs.")
    for number, url in enumerate(urls, 1):
        if fault := url_fault(url.strip()):
            raise InvalidParameter(f"Entry {number} of urls {fault}")
    return CheckRequest(body.get("url", ""), body.get("robots"), urls, user_agents)
