"""The static files. `make web` makes the bundles from functions/api/web."""

import base64
import hashlib
import json
from functools import cache
from pathlib import Path

from maycrawl._jobs.audit.widget import widget_script

from .replies import Asset

_BUNDLES = Path(__file__).parents[1] / "bundles"

OWN_ROBOTS_TXT = Asset("text/plain; charset=utf-8", "User-agent: *\nDisallow: /v1/\n")


def bundle(name: str) -> str:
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


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def markup(name: str, style: str, script: str, retention: str) -> str:
    """A page, with the elements that bring its style and its script."""
    text = bundle(f"{name}.html").replace("<!-- retention -->", retention)
    return text.replace("<!-- include style -->", style).replace("<!-- include script -->", script)


@cache
def page(name: str, cache_seconds: int) -> Asset:
    """Every request is paid for and throttled, so a page is one file. Its policy admits its parts by hash."""
    style, script = bundle(f"{name}.css"), bundle(f"{name}.js")
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; connect-src 'self'; "
        "img-src data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )
    text = markup(
        name, f"<style>{style}</style>", f'<script type="module">{script}</script>', _retention(cache_seconds)
    )
    return Asset("text/html; charset=utf-8", text, policy)


@cache
def widget() -> Asset:
    return Asset("text/javascript; charset=utf-8", widget_script())


@cache
def openapi() -> Asset:
    from .openapi import document

    return Asset("application/json", json.dumps(document(), indent=1))
