"""From the name or User-Agent header that a caller asks about to the groups that it looks for."""

from functools import lru_cache
from typing import NamedTuple

from .._base.arguments import one_text
from .._base.errors import refuse_longer
from .._base.values import MAX_USER_AGENT_LENGTH, Basis
from .._catalog import PREFERENCE_PREFIX, by_token
from .._catalog.families import family_of
from .dialects import GENERAL_DIALECTS, RFC9309, Dialect, dialect_named
from .headers import read_header


class Agent(NamedTuple):
    name: str
    dialect: Dialect
    candidates: tuple[tuple[str, Basis], ...]
    """The lower-case names to look for, in order, each with the basis that finding it gives."""
    is_found: bool
    rivals: tuple[str, ...]
    """See `Naming`. `Document.identify` settles them."""


@lru_cache(maxsize=1024)
def identify(user_agent: str | bytes, dialect_name: str | None = None) -> Agent:
    typed = user_agent.decode("utf-8", "replace") if isinstance(user_agent, bytes) else user_agent
    refuse_longer("user agent", one_text(typed, "A user agent"), MAX_USER_AGENT_LENGTH)
    name, is_found, rivals = read_header(typed)
    crawler = by_token().get(name.lower())
    family = None if crawler else family_of(name)
    if dialect_name is None:
        dialect_name = crawler.dialect if crawler else family.dialect if family else RFC9309.name
    dialect = dialect_named(dialect_name)

    token = name.lower()
    if dialect.cuts_asked_name:
        token = found[0].lower() if (found := RFC9309.syntax.token.match(name)) else ""
    candidates: list[tuple[str, Basis]] = [] if token == "*" else [(token, "named")]
    obeys_wildcard = not token.startswith(PREFERENCE_PREFIX)
    if crawler and dialect.follows_catalog:
        candidates += [(fallback.lower(), "fallback") for fallback in crawler.fallback_tokens]
        obeys_wildcard = crawler.obeys_wildcard_group
    if family and dialect.follows_catalog:
        candidates.append((family.token.lower(), "fallback"))
    if obeys_wildcard:
        candidates.append(("*", "wildcard"))
    return Agent(name, dialect, tuple(candidates), is_found, rivals)


def in_each_dialect(name: str) -> list[Agent]:
    """The crawler as it reads a file, and as it would in each general dialect."""
    own = identify(name)
    return [own, *(identify(name, dialect.name) for dialect in GENERAL_DIALECTS if dialect != own.dialect)]
