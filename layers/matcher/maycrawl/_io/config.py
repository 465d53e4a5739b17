"""`maycrawl.toml`, or `[tool.maycrawl]` in `pyproject.toml`."""

import os
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from .._base.errors import InvalidParameter
from .._base.octets import is_utf16
from .._base.spelling import Speller
from .._base.wording import unknown
from .._lint.registry import failing_words, ignored_codes
from .._policy.expectation import Expectation
from .._policy.site_policy import SitePolicy
from .._policy.table import POLICY_KEYS, listed_in, policy_from
from .sources import folder_of, read_bytes, robots_files_in

_OUR_NAME = Speller(["maycrawl"], min_length=8)
CONFIG_NAMES = ("maycrawl.toml", "pyproject.toml")
_KEYS = ("ignore", "fail-on", "expect")


@dataclass(frozen=True)
class Config:
    """A project's settings, from `maycrawl.toml` or from `[tool.maycrawl]` in `pyproject.toml`."""

    ignore: list[str] = field(default_factory=list)
    fail_on: list[str] = field(default_factory=list)
    expect: list[str] = field(default_factory=list)
    policy: SitePolicy | None = None
    path: Path | None = field(default=None, compare=False)
    """The file that they were read from."""


Configs = Config | Callable[[str], Config] | None
"""One for all sources, or a function that finds each source's."""


def read_config(path: str | os.PathLike[str] | None = None) -> Config:
    """Read the settings in a file, or else the nearest ones, from the working folder upwards."""
    if path is None:
        return _nearest(Path.cwd()) or Config()
    if config := _read(Path(path), must_have_settings=True):
        return config
    where = "[tool.maycrawl] table with settings" if Path(path).name == "pyproject.toml" else "settings"
    raise InvalidParameter(f"{path} has no {where}.")


def config_for(source: str | os.PathLike[str]) -> Config:
    """Read the nearest settings above a file. Failing that, or for a site, read the working folder's."""
    folder = folder_of(os.fspath(source))
    return (folder and _nearest(folder)) or read_config()


def config_of(configs: Configs, source: str) -> Config:
    return configs(source) if callable(configs) else configs or Config()


def governed_files(sources: Sequence[str]) -> list[str]:
    """With each configuration replaced by the robots.txt files that use it, as a pre-commit hook needs."""
    configs = [Path(one) for one in sources if Path(one).name in CONFIG_NAMES and os.path.isfile(one)]
    files = [one for one in sources if Path(one) not in configs]
    for path in configs:
        # Where the settings were just taken out, its files now use those of a folder above.
        folder = Path(os.path.abspath(path.parent))
        used = {one: config_for(one).path for one in robots_files_in(path.parent)}
        theirs = [one for one, nearest in used.items() if nearest and folder.is_relative_to(nearest.parent)]
        if not theirs and _read(path):
            raise InvalidParameter(f"{path} is a configuration, and no robots.txt below it uses it.")
        files += [one for one in theirs if one not in files]
    return files


def _nearest(start: Path) -> Config | None:
    """Up to the repository's root."""
    for folder in (start, *start.parents):
        found = [
            config
            for name in CONFIG_NAMES
            if os.path.isfile(folder / name) and (config := _read(folder / name))
        ]
        if len(found) > 1:
            raise InvalidParameter(
                f"{found[0].path} and {found[1].path} both have settings. Keep them in one."
            )
        if found:
            return found[0]
        if os.path.isfile(hidden := folder / ".maycrawl.toml"):
            raise InvalidParameter(f"{hidden} is not read. Name it maycrawl.toml, or give it as --config.")
        if os.path.exists(folder / ".git"):
            break
    return None


def _read(path: Path, must_have_settings: bool = False) -> Config | None:
    try:
        table = config_table(path.name, read_bytes(str(path)))
        return (
            None
            if table is None or (must_have_settings and not table)
            else replace(_checked(table), path=path)
        )
    except ValueError as error:
        raise InvalidParameter(f"{path}: {error}") from None


def config_table(name: str, data: bytes) -> Any:
    """None for a pyproject.toml without our table."""
    if is_utf16(data):
        raise InvalidParameter("It is UTF-16. Save it as UTF-8.")
    document = tomllib.loads(data.decode("utf-8-sig"))
    tools = document.get("tool")
    if name != "pyproject.toml" and not (isinstance(tools, dict) and document.keys() == {"tool"}):
        return document
    tools = tools if isinstance(tools, dict) else {}
    if "maycrawl" not in tools and (near := next(filter(_OUR_NAME.suggest, (*tools, *document)), None)):
        raise InvalidParameter(f"The table {near} is not read. Write [tool.maycrawl].")
    return tools.get("maycrawl")


def _checked(table: Any) -> Config:
    if not isinstance(table, dict):
        raise InvalidParameter("tool.maycrawl must be a table.")
    for key in table:
        if key not in (*_KEYS, "policy"):
            heading = "is headed [[policy.section]]" if key == "section" else "belongs under [policy]"
            belongs = f"{key} {heading}." if key in POLICY_KEYS else None
            raise InvalidParameter(belongs or unknown("setting", key, (*_KEYS, "policy")))
    ignore, fail_on, expect = (list(listed_in(table, key)) for key in _KEYS)
    config = Config(ignore, fail_on, expect, _policy(table["policy"]) if "policy" in table else None)
    ignored_codes(config.ignore)
    failing_words(config.fail_on)
    for text in config.expect:
        Expectation.parse(text)
    return config


def _policy(table: Any) -> SitePolicy:
    if not isinstance(table, dict):
        raise InvalidParameter("policy must be a table, under the heading [policy].")
    try:
        if stray := [key for key in table if key in _KEYS]:
            raise InvalidParameter(f"{stray[0]} belongs above the heading [policy].")
        return policy_from(table)
    except InvalidParameter as error:
        raise InvalidParameter(f"In [policy]: {error}") from None
