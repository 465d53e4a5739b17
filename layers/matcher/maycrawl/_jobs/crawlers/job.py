"""Listing and filtering the catalog."""

from collections.abc import Collection

from ..._base.arguments import Words
from ..._base.errors import InvalidParameter
from ..._base.wording import comma_list, unknown
from ..._catalog import PURPOSES, all_other_names, crawlers
from .result import CrawlerList

_COMPLIANCE = ("honours", "may-ignore", "ignores", "unstated")


def list_crawlers(
    words: Words = (),
    *,
    purpose: Words = (),
    operator: Words = (),
    compliance: Words = (),
    include_unconfirmed: bool = False,
) -> CrawlerList:
    """List the catalog's entries that pass every filter given. One of a filter's values is enough.

    A word is a purpose, or a part of a name or an operator. An unconfirmed name's compliance is `unstated`.
    """
    others = all_other_names()
    operators = sorted(
        {one.operator.lower() for one in crawlers()} | {one.operator.lower() for one in others}
    )
    wanted = (
        _chosen(purpose, "purpose", PURPOSES),
        _chosen(operator, "operator in the catalog", operators),
        _chosen(compliance, "kind of compliance", _COMPLIANCE),
    )
    sought = [word.lower() for word in comma_list(words)]

    def passes(name: str, purpose: str | None, operator: str, compliance: str) -> bool:
        text, values = f"{name}\n{operator}".lower(), (purpose, operator.lower(), compliance)
        is_found = not sought or any(word == purpose if word in PURPOSES else word in text for word in sought)
        return is_found and all(not some or value in some for some, value in zip(wanted, values, strict=True))

    confirmed = [one for one in crawlers() if passes(one.token, one.purpose, one.operator, one.compliance)]
    reported = [one for one in others if passes(one.name, one.likely_purpose, one.operator, "unstated")]
    return CrawlerList(tuple(confirmed), tuple(reported) if include_unconfirmed else None)


def _chosen(given: Words, what: str, choices: Collection[str]) -> set[str]:
    words = comma_list(given)
    for word in words:
        if word.lower() not in choices:
            raise InvalidParameter(unknown(what, word, choices))
    return {word.lower() for word in words}
