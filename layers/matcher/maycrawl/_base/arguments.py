"""Checking what a Python caller passes, so that a value of the wrong type is never read as something else."""

from collections.abc import Iterable, Iterator

from .errors import InvalidParameter

Words = Iterable[str] | str


def one_text(given: object, what: str) -> str:
    if not isinstance(given, str):
        raise InvalidParameter(f"{what} must be a str, not {type(given).__name__}.")
    return given


def texts(given: Iterable[str] | str, what: str) -> Iterator[str]:
    """For an argument that takes several. A single string is one of them, and not its letters."""
    if isinstance(given, str):
        return iter((given,))
    if isinstance(given, bytes | bytearray) or not isinstance(given, Iterable):
        raise InvalidParameter(f"{what} must be a str or several of them, not {type(given).__name__}.")
    each = f"Each of {what}"
    return (one_text(text, each) for text in given)


def is_url_object(given: object) -> bool:
    """As httpx, yarl, urllib3, pydantic and urllib.parse make them."""
    return isinstance(getattr(given, "scheme", None), str) and hasattr(given, "path")


def url_text(given: object, what: str = "A URL") -> str:
    if isinstance(given, str):
        return given
    if is_url_object(given):
        return str(given.geturl() if hasattr(given, "geturl") else given)
    return one_text(given, what)


def url_texts(given: Iterable[str] | str, what: str) -> Iterator[str]:
    """As `texts`, where a URL object stands for its text."""
    if is_url_object(given):
        return iter((url_text(given),))
    if isinstance(given, str | bytes | bytearray) or not isinstance(given, Iterable):
        return texts(given, what)
    each = f"Each of {what}"
    return (url_text(url, each) for url in given)
