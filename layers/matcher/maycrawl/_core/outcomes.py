"""Why a fetch brought no file, in a sentence that every front end shows."""

from .._base.values import Fetched


def outcome(source: Fetched) -> str:
    if source.state == "unreachable":
        return f"robots.txt could not be read: {source.problem or f'the site answered {source.status}'}."
    if source.problem == "too-many-redirects":
        return "robots.txt redirects more than five times."
    if source.problem == "broken-redirect":
        return f"The site answered {source.status} with no usable Location."
    return f"The site answered {source.status}."
