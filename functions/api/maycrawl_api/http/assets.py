"""The static files. `make web` makes the bundles from functions/api/web."""

import json
from functools import cache
from pathlib import Path

from maycrawl._jobs.audit.widget import widget_script

from .replies import Asset

_BUNDLES = Path(__file__).parents[1] / "bundles"

OWN_ROBOTS_TXT = Asset("text/plain; charset=utf-8", "User-agent: *\nDisallow: /v1/\n")


def _read(name: str) -> str:
    return (_BUNDLES / name).read_text(encoding="utf-8")


def _retention(seconds: int) -> str:
    if not seconds:
        return "Fetched files are not cached."
    units = ((3600, "hour"), (60, "minute"), (1, "second"))
    count, unit = next((seconds // size, unit) for size, unit in units if seconds % size == 0)
    return (
        f"A fetched file is reused for up to {count} {unit}{'s' * (count > 1)}, "
        "and AWS deletes the expired copy some days later."
    )


@cache
def page(name: str, cache_seconds: int) -> Asset:
    hashes = json.loads(_read("hashes.json"))[name]
    policy = (
        f"default-src 'none'; script-src {hashes['script']}; style-src {hashes['style']}; connect-src "
        "'self'; "
        "img-src data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )
    text = _read(f"{name}.html").replace("<!-- retention -->", _retention(cache_seconds))
    return Asset("text/html; charset=utf-8", text, policy)


@cache
def widget() -> Asset:
    return Asset("text/javascript; charset=utf-8", widget_script())


@cache
def openapi() -> Asset:
    from .openapi import document

    return Asset("application/json", json.dumps(document(), indent=1))
