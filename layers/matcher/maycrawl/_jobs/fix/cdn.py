"""What Cloudflare's lines, which a fix leaves out, will do once they stand before the new file."""

from collections.abc import Iterator

from ..._base.results import Doubt
from ..._base.wording import listed
from ..._core.agents import identify
from ..._core.dialects import RFC9309
from ..._core.document import Document
from ..._core.managed import managed_lines
from ..._core.signals import CONTENT_SIGNAL
from ..._policy.applying import Applied
from ..._policy.marks import Marked
from ..._policy.signals import is_refusal
from ..._proof.access import Surveyor
from ..._proof.comparison import Comparer
from ..._proof.reasoning import Reasoner
from ..._proof.settings import SettingsReader

_ALL = 100


def cdn_notes(found: Marked, new: Document) -> Iterator[str]:
    if not found.managed:
        return
    lines, theirs = found.managed[0].lines, _before(found, b"")
    was, now = (Surveyor(one, Reasoner(one)) for one in (theirs, new))
    spellings = (one.spelling for one in theirs.reading(RFC9309).addressees.values())
    agents = [identify(name) for name in list(spellings)[:_ALL] if len(name) < _ALL]
    alone = [one.name for one in agents if was.access(one).level == "blocked" != now.access(one).level]
    yield (
        f"Lines {lines[0]} to {lines[-1]} come from Cloudflare's {found.managed[0].switch}, which puts them "
        "before your file. The new file leaves them out, and does not rely on them."
        + (f" Only they block {listed(alone, 8)}." if alone else "")
    )


def cdn_doubts(found: Marked, applied: Applied) -> Iterator[Doubt]:
    if not found.managed:
        return
    new, plan, request = applied.marked.document, applied.plan, applied.plan.request
    served = _before(found, new.data[len(new.mark) :])
    reasoner = Reasoner(new, served)
    comparer, settings = Comparer(reasoner), SettingsReader(reasoner)

    def opens(one: Document, other: Document, token: str) -> bool:
        agent = identify(token)
        return comparer.opened_path(one.policy(agent), other.policy(agent), agent.dialect) is not None

    def is_refused(token: str) -> bool:
        stated = settings.of(served, identify(token)).stated
        reasoner.spend(30 * len(stated))
        return any(is_refusal(text, request.granted(token)) for _, text in stated)

    general = {text for _, text in settings.of(served, identify("*")).stated}
    opposites = (f"{key}={'no' if value == 'yes' else 'yes'}" for key, value in request.signals.items())
    contrary = [text for text in opposites if f"{CONTENT_SIGNAL.name}: {text}" in general]
    effects = [f"say {listed(contrary)}"] if contrary else []
    for verb, tokens in (
        ("keep out", [one for one in request.allowed if opens(served, new, one)]),
        ("refuse the allowed use to", list(filter(is_refused, request.allowed))),
        ("let in", [one for one in request.blocked if opens(new, served, one)]),
    ):
        effects += [f"{verb} {listed(plan.spellings_of(tokens))}"] if tokens else []
    if effects:
        yield Doubt(
            "cdn-overrides",
            f"Whatever your file says, Cloudflare's lines {', and '.join(effects)}. Turn off its "
            f"{found.managed[0].switch}, among the bot settings of its dashboard.",
        )


def _before(found: Marked, data: bytes) -> Document:
    numbers = managed_lines(found.managed)
    theirs = "".join(f"{line.content}\n" for line in found.document.lines if line.number in numbers)
    return Document(theirs.encode("latin-1") + data)
