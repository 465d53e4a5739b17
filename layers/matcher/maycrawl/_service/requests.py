"""From an HTTP request to an operation's reply, wherever that request is served."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from .._base.errors import InvalidParameter
from .._base.size_limit import Json
from .operations import Operation
from .options import Options
from .problems import Problem
from .sites import SiteFiles

MAX_BODY_BYTES = 2 * 1024 * 1024


class Request(NamedTuple):
    query: str
    headers: Mapping[str, str]
    """By lower-case names."""
    data: bytes

    @property
    def media_type(self) -> str:
        return (self.headers.get("content-type") or "").partition(";")[0].strip().lower()

    @property
    def body(self) -> bytes:
        """The data, if it can be read as it is."""
        is_packed = self.headers.get("content-encoding", "identity") not in ("identity", "")
        if is_packed or self.media_type.startswith("multipart/"):
            raise InvalidParameter("Send the file itself as the body, not a form or a compressed copy of it.")
        if len(self.data) > MAX_BODY_BYTES:
            raise Problem("body-too-large", "The body is over 2 MiB. Crawlers read only the first 500 KiB.")
        return self.data


def answer(operation: Operation, request: Request, site_files: SiteFiles) -> Json:
    options = _options_for(operation, request)
    document = operation.run(options, site_files)
    # Some clients lose the body without a word.
    if operation.takes_file and not (options.file() or request.media_type):
        document["doubts"].append(
            {"code": "no-body", "message": "No body came, so the file counts as empty."}
        )
    return document


def _options_for(operation: Operation, request: Request) -> Options:
    route, query = operation.route, request.query
    if not operation.fields:  # Its reply is the same for everyone.
        return Options(route, ())
    if operation.takes_file:
        return _with_file(operation, request)
    if operation.method == "GET":
        options = Options(route, tuple(operation.fields), query)
        for name in operation.required:
            options.required(name)
        return options
    Options(route, operation.in_query, query)
    if not isinstance(fields := as_json(request.body), dict):
        names = (name for name in operation.fields if name not in operation.in_query)
        raise InvalidParameter(f"The body must be a JSON object, with {', '.join(names)}.")
    return Options(route, tuple(operation.fields), query, fields)


def _with_file(operation: Operation, request: Request) -> Options:
    """The body is the file itself, or JSON that holds it as `robots`."""
    options, data = Options(operation.route, tuple(operation.optional), request.query), request.body
    options.posted = data
    start = data.removeprefix(b"\xef\xbb\xbf").lstrip()[:1]
    if request.media_type == "application/octet-stream" or start not in (b"", b"{", b"[", b'"'):
        return options
    fields, is_called_json = as_json(data), request.media_type.endswith("json")
    if isinstance(fields, str):  # A client that writes every body as JSON does so to a file too.
        options.posted = fields
        return options
    if isinstance(fields, dict) and (is_called_json or "robots" in fields):
        options = Options(operation.route, tuple(operation.fields), request.query, fields)
        options.posted = options.text("robots")
        return options
    if is_called_json or b'"robots"' in data[:200]:
        raise InvalidParameter(
            'The body is no JSON object. Send {"robots": "..."}, or the file itself as text/plain.'
        )
    return options


def as_json(data: bytes) -> object:
    """None for what is no JSON."""
    try:
        return json.loads(data, object_pairs_hook=_without_repeats)
    except InvalidParameter:
        raise
    except (ValueError, RecursionError):
        return None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if fields.setdefault(name, value) != value:
            raise InvalidParameter(f"{name[:40]!r} is given more than once.")
    return fields
