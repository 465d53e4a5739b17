"""`maycrawl.toml`, or `[tool.maycrawl]` in `pyproject.toml`."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .._base.errors import InvalidParameter
from .._base.wording import unknown
from .._jobs.gate import Expectation
from .._jobs.lint_gate import LintGate
from .._sites.sources import read_bytes

_KEYS = ("ignore", "fail-on", "expect")


@dataclass(frozen=True)
class Config:
    ignore: list[str] = field(default_factory=list)
    fail_on: list[str] = field(default_factory=list)
    expect: list[str] = field(default_factory=list)


def read_config(given: str | None) -> Config:
    for path in [Path(given)] if given else _nearby():
        try:
            if (table := _table(path)) is not None:
                return _checked(table)
        except ValueError as error:
            raise InvalidParameter(f"{path}: {error}") from None
    return Config()


def _nearby() -> Iterator[Path]:
    """From the working folder up to the repository's root."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        yield from (path for name in ("maycrawl.toml", "pyproject.toml") if (path := folder / name).is_file())
        if (folder / ".git").exists():
            return


def _table(path: Path) -> Any:
    document = tomllib.loads(read_bytes(str(path)).decode("utf-8-sig"))
    return document.get("tool", {}).get("maycrawl") if path.name == "pyproject.toml" else document


def _checked(table: Any) -> Config:
    if not isinstance(table, dict):
        raise InvalidParameter("tool.maycrawl must be a table.")
    for key in table:
        if key not in _KEYS:
            raise InvalidParameter(unknown("setting", key, _KEYS))
    config = Config(*(_texts(key, table.get(key, [])) for key in _KEYS))
    LintGate.read(config.ignore, config.fail_on, "warning")
    for text in config.expect:
        Expectation.parse(text)
    return config


def _texts(key: str, value: Any) -> list[str]:
    if key == "expect" and isinstance(value, dict):
        return [f"{who}={what}" for who, what in value.items()]
    texts = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise InvalidParameter(f"{key} takes a list of texts.")
    return texts
