"""Fetching one page, and the two files that speak about it."""

from .._base.addresses import Origin, has_scheme, unwrapped
from .._jobs.page import PageReport, inspect_page
from .site import fetch


def inspect(url: str, *, allow_private: bool = False) -> PageReport:
    """The page is fetched once, even where robots.txt closes it: only so can a hidden noindex be seen."""
    from .._net.fetcher import Fetcher
    from .._net.resources import PAGE, TEXT_FILE

    fetcher, typed = Fetcher(allow_private), unwrapped(url)
    Origin.parse(url)  # Its message names what is wrong with the address as it was typed.
    page = fetcher.get(typed if has_scheme(typed) else f"https://{typed.removeprefix('//')}", PAGE)
    origin = str(Origin.parse("/".join(page.final_url.split("/")[:3])))
    return inspect_page(
        page,
        fetch(origin, allow_private=allow_private),
        fetcher.get(f"{origin}/.well-known/tdmrep.json", TEXT_FILE),
    )
