"""Where a page's signals are faulty, or work against each other."""

from collections.abc import Iterator, Sequence

from ..._base.values import RobotsWarning
from ..._base.wording import quoted
from ..._core.preferences import Preferences
from ..._lint.spelling import Speller
from .signals import RULES, Signal

_SPELLER = Speller(RULES, min_length=6)
_USES = {
    "ai-training": "AI training or text and data mining",
    "ai-input": "use as AI input",
    "search": "search",
}


def warning(code: str, message: str, fix: str) -> RobotsWarning:
    return RobotsWarning(code, "warning", None, message, fix)


def faults(signals: Sequence[Signal]) -> Iterator[RobotsWarning]:
    for one in signals:
        if one.kind == "robots" and one.name not in RULES:
            if meant := _SPELLER.suggest(one.name.partition("=")[0]):
                message = (
                    f"{quoted(one.name)} in {one.where} looks like {meant} misspelt, so crawlers skip it."
                )
                yield warning("misspelt-rule", message, f"Write {meant}.")
        elif one.kind == "tdm-reservation" and one.value not in ("0", "1"):
            yield warning(
                "malformed-signal",
                f"{quoted(one.value)} in {one.where} counts as unset.",
                "Write 1 to reserve, or 0.",
            )
        elif one.name == "unreadable":
            yield warning(
                "malformed-signal",
                f"{quoted(one.value)} in {one.where} states nothing.",
                "Write it as in train-ai=n.",
            )


def contradictions(signals: Sequence[Signal], in_file: Preferences) -> Iterator[RobotsWarning]:
    """A statement for some crawlers only may well differ on purpose, so it is left out."""
    claims = [
        (one.use, one.permitted, f"{one.signal} on line {one.line} of robots.txt")
        for one in in_file.statements
        if one.permitted is not None and (not one.user_agents or "*" in one.user_agents)
    ]
    for one in signals:
        if one.kind == "tdm-reservation" and one.value in ("0", "1"):
            claims.append(("ai-training", one.value == "0", f"tdm-reservation in {one.where}"))
        elif one.kind == "content-usage":
            claims.append((one.name, one.value == "y", one.where))
        elif (
            one.kind == "robots"
            and one.user_agent is None
            and one.name in ("noai", "index", "noindex", "none")
        ):
            claims.append(
                (
                    "ai-training" if one.name == "noai" else "indexing",
                    one.name == "index",
                    f"{one.name} in {one.where}",
                )
            )
    for use, label in (_USES | {"indexing": "indexing"}).items():
        yes, no = (
            next((where for its, permits, where in claims if (its, permits) == (use, way)), None)
            for way in (True, False)
        )
        if yes and no:
            message = f"For {label}, {no} objects, but {yes} permits it. A crawler may read only one of them."
            yield warning("signals-disagree", message, "Make them say the same.")
