"""A policy in the keys of `[policy]`, as a configuration, the API and a block's comments hold it."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from .._base.errors import FixRefused, InvalidParameter, fault_of, invalid_field
from .._base.octets import readable
from .._base.size_limit import Json
from .._base.wording import unknown
from .marks import Marked
from .site_policy import MAX_SECTIONS, PolicySection, SitePolicy

SECTION_KEYS = ("block", "paths", "except")
POLICY_KEYS = (*SECTION_KEYS, "allow", "signal", "sitemap", "include-unconfirmed", "section")
_HEADING = "[[section]]"


def policy_from(table: object) -> SitePolicy:
    given = _known(table, "policy", POLICY_KEYS)
    if not isinstance(unconfirmed := given.get("include-unconfirmed", True), bool):
        raise InvalidParameter("include-unconfirmed takes true or false, without quotes.")
    if not isinstance(sections := given.get("section", []), list):
        raise InvalidParameter("section takes a list of tables. In TOML, each is headed [[policy.section]].")
    block, paths, spared, allow, signal, sitemap = (listed_in(given, key) for key in POLICY_KEYS[:6])
    read = tuple(_section_from(one, number) for number, one in enumerate(sections[: MAX_SECTIONS + 1], 1))
    return SitePolicy(block, allow, signal, paths, spared, sitemap, unconfirmed, read)


def _section_from(table: object, number: int) -> PolicySection:
    try:
        if isinstance(table, Mapping) and (stray := sorted(table.keys() & POLICY_KEYS[3:])):
            raise InvalidParameter(
                f"{stray[0]} holds for the whole policy, so it belongs above the sections."
            )
        given = _known(table, "section", SECTION_KEYS)
        if "paths" not in given:
            raise InvalidParameter('paths is missing. For the whole site, write paths = ["/"].')
        block, paths, spared = (listed_in(given, key) for key in SECTION_KEYS)
        return PolicySection(paths, block, spared)
    except InvalidParameter as error:
        if fault := fault_of(error):
            raise invalid_field(fault.field, fault.reason, number) from None
        raise InvalidParameter(f"In section {number}: {error}") from None


def _known(table: object, what: str, keys: tuple[str, ...]) -> Json:
    """Less the nulls, which some clients of the API send for what is unset."""
    if not isinstance(table, Mapping):
        raise InvalidParameter(f"A {what} must be a table with keys such as block.")
    for key in table:
        if key not in keys:
            raise InvalidParameter(unknown(f"key of a {what}", key, keys))
    if table.get("paths") == []:
        raise InvalidParameter("paths is empty. Leave it out to block the whole site.")
    return {key: value for key, value in table.items() if value is not None}


def listed_in(table: Mapping[str, Any], key: str) -> tuple[str, ...]:
    value = table.get(key, [])
    if key in ("expect", "signal") and isinstance(value, dict):
        return tuple(f"{who}={what}" for who, what in value.items())
    texts = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise InvalidParameter(f"{key} takes a list of texts.")
    return tuple(texts)


def table_of(policy: SitePolicy) -> Json:
    """Without the keys that have their default."""
    lists = policy.block, policy.paths, policy.except_paths, policy.allow, policy.signal, policy.sitemap
    table = _stated(lists)
    if not policy.include_unconfirmed:
        table["include-unconfirmed"] = False
    if policy.sections:
        table["section"] = [
            _stated((one.block, one.paths or ("/",), one.except_paths)) for one in policy.sections
        ]
    return table


def _stated(lists: tuple[tuple[str, ...], ...]) -> Json:
    return {key: list(texts) for key, texts in zip(POLICY_KEYS, lists, strict=False) if texts}


def record_of(policy: SitePolicy) -> list[str]:
    """The block's first comments. They are TOML, in the part of it whose values are JSON too."""

    def lines(table: Json) -> Iterator[str]:
        yield from (f"# {key} = {json.dumps(value)}" for key, value in table.items() if key != "section")
        for section in table.get("section", ()):
            yield f"# {_HEADING}"
            yield from lines(section)

    return list(lines(table_of(policy)))


def recorded_policy(marked: Marked) -> SitePolicy | None:
    if not marked.block:
        return None
    policy: Json = {"section": []}
    table, number = policy, marked.block.begin.number
    try:
        for line in marked.block.record:
            number = line.number
            key, _, value = (part.strip() for part in readable(line.comment).strip()[1:].partition("="))
            if key == _HEADING:
                policy["section"].append(table := {})
            elif key in table:
                raise InvalidParameter(f"{key} is stated twice.")
            else:
                table |= _known({key: _value(value)}, "policy", POLICY_KEYS)
        number = marked.block.begin.number
        return policy_from(policy)
    except InvalidParameter as error:
        raise FixRefused(f"The block's policy cannot be read, at line {number}. {error}") from None


def _value(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise InvalidParameter('A line has one whole key and nothing else, as in # block = ["seo"]') from None
