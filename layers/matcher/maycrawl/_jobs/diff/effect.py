"""What an edit does, for someone who will read no list of names."""

from collections.abc import Iterator, Sequence

from ..._base.octets import excerpt
from ..._base.wording import counted, listed
from ..._catalog import TRAINING_PREFERENCE, select
from ..._catalog.who import whom
from ..._proof.settings import SettingChange
from .causes import Affected

_SETTINGS_TOLD = 3
_ON_TRAINING = {
    SettingChange("preference", (TRAINING_PREFERENCE,), None, "Disallow: /"): (
        "tells all AI companies that you object to training"
    ),
    SettingChange("preference", (TRAINING_PREFERENCE,), "Disallow: /", None): (
        "takes out your general objection to AI training"
    ),
}


def effect_in_words(
    summary: Sequence[Affected], settings: Sequence[SettingChange], complete: bool, is_sure: bool = True
) -> str:
    sentences = list(dict.fromkeys(effect.gist for affected in summary for effect in affected.effects))
    touched = {name for affected in summary for name in affected.user_agents}
    if not complete:
        sentences.append("There were too many changes to work through, so there may be more.")
    elif not summary:
        sentences.append("No crawler's access changes" + ("." if is_sure else " in what could be read."))
    elif touched.isdisjoint(select("search")):
        sentences.append("Googlebot and the other search crawlers keep the access that they had.")
    if deeds := list(_deeds(settings)):
        sentences.append(f"{'It also' if summary else 'The change'} {listed(deeds, len(deeds), 300)}.")
    return " ".join(sentences)


def _deeds(settings: Sequence[SettingChange]) -> Iterator[str]:
    """Each to follow "it". A change of the stand on training is never left to a count."""
    yield from (_ON_TRAINING[one] for one in settings if one in _ON_TRAINING)
    others = [one for one in settings if one not in _ON_TRAINING]
    yield from map(_deed, others[:_SETTINGS_TOLD])
    if rest := len(others[_SETTINGS_TOLD:]):
        yield f"changes {counted(rest, 'more setting')}"


def _deed(change: SettingChange) -> str:
    verb, stated = "adds" if change.after else "removes", excerpt(change.after or change.before or "", 80)
    if change.kind == "sitemap":
        return f"{verb} the sitemap {stated}"
    if change.user_agents == (TRAINING_PREFERENCE,):
        kind, _, path = stated.partition(": ")
        stand = "an objection to" if kind == "Disallow" else "consent to"
        return f"{verb} {stand} AI training on {'the whole site' if path == '/' else path}"
    audience = (
        "" if "*" in change.user_agents or not change.user_agents else f" for {whom(change.user_agents)}"
    )
    if change.kind == "crawl-delay":
        return (
            f"sets the crawl delay{audience} to {stated} s"
            if change.after
            else f"ends the crawl delay{audience}"
        )
    return f'{verb} "{stated}"{audience}'
