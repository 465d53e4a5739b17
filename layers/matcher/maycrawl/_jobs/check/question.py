"""Reading which URLs and crawlers are asked about, and what is unclear or left out among them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sized

from ..._base.arguments import texts
from ..._base.errors import InvalidParameter
from ..._base.listed import Intake, Listed
from ..._base.results import Doubt
from ..._base.wording import comma_list, counted, listed
from ..._catalog import PURPOSES, TOKEN, by_token, select
from ..._core.doubts import has_dot_segment, holds_several, unclear_url

MAX_CRAWLERS = 200


def user_agents_in(given: Iterable[str] | str) -> list[str]:
    """Each may be a purpose, a name, several of these with commas, or a whole header."""
    names: list[str] = []
    for text in texts(given, "user_agents"):
        words = comma_list(text)
        if words and all(word == "*" or TOKEN.fullmatch(word) for word in words):
            for word in words:
                names += select(word) if word.lower() in PURPOSES else [word]
        else:
            names.append(text)
    distinct = list({name.lower(): name for name in names}.values())
    if not distinct:
        raise InvalidParameter("Name at least one crawler or purpose.")
    if len(distinct) > MAX_CRAWLERS:
        raise InvalidParameter(f"{len(distinct):,} crawlers were given; the limit is {MAX_CRAWLERS}.")
    return distinct


class Urls(Intake):
    """URLs to test by one file, as they are written. The first that is unclear is a doubt."""

    def __init__(self, given: Iterable[str] | str) -> None:
        super().__init__(given, "urls")
        self._unclear: Doubt | None = None

    def __iter__(self) -> Iterator[str]:
        for url in super().__iter__():
            if self._is_suspect(url) and not self._unclear:
                self._unclear = unclear_url(url)
            yield url

    def _is_suspect(self, url: str) -> bool:
        refuse_crawler(url)
        # The reader of a list has made sure that each entry is one URL.
        return not isinstance(url, Listed) or has_dot_segment(url) or url.startswith("//")

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return (*super().doubts, *filter(None, [self._unclear]))


class WholeUrls(Urls):
    """URLs that are read as a client would send them. One that cannot be says so in its own row."""

    def _is_suspect(self, url: str) -> bool:
        return holds_several(url)


def refuse_crawler(url: str) -> None:
    """`check robots.txt GPTBot` would otherwise give Googlebot's verdict on /GPTBot."""
    if (word := url.lower()) in by_token() or (word in PURPOSES and word.startswith("ai-")):
        raise InvalidParameter(f"{url} names crawlers. Write -a {url}, or /{url} for the path.")


def coverage_doubts(checked: int, other_origins: Counter[str], list_doubts: Sized) -> tuple[Doubt, ...]:
    doubts = []
    if not (checked or len(list_doubts)):
        why = ": all are on another origin" if other_origins else ""
        doubts.append(Doubt("nothing-checked", f"No URL was checked{why}."))
    if other_origins:
        sites = listed([f"{site} ({count:,})" for site, count in other_origins.most_common()], 5, 100)
        message = (
            f"This answer leaves out {counted(other_origins.total(), 'URL')} on another origin: {sites}. "
            "Each origin has a robots.txt of its own."
        )
        doubts.append(Doubt("other-origin", message))
    return tuple(doubts)
