"""A decision with its explanation: the cause in words, and the dialects that would answer otherwise."""

from .._base.addresses import Origin
from .._base.paths import split_url
from .._base.results import Doubt
from .._base.values import Basis, Disagreement, Verdict
from .agents import Agent, identify
from .dialects import DIALECTS
from .document import Decision, Document
from .outcomes import without_file

_CAUSES: dict[Basis, str] = {
    "no-group": "no group applies to this crawler",
    "unreachable": "robots.txt is unreachable, and crawlers stay out until it answers",
}


def explain(document: Document, agent: Agent, url: str, doubts: tuple[Doubt, ...]) -> Verdict:
    site, path = split_url(url)
    own = document.decision(agent, path)
    others = {
        name: document.decision(identify(agent.name, name), path)
        for name, dialect in DIALECTS.items()
        if dialect.is_general and name != agent.dialect.name
    }
    if document.source and "://" not in site:
        origin = Origin.parse(document.source.url)
        site = f"{origin.scheme}://{site}" if site else str(origin)
    word, why = "Allowed" if own.allowed else "Blocked", cause(document, agent, path, own)
    return Verdict(
        url=site + path,
        user_agent=agent.name,
        dialect=agent.dialect.name,
        allowed=own.allowed,
        basis=own.basis,
        group=own.group,
        rule=own.rule,
        reason=f"{word} by rule: {own.rule}" if own.rule else f"{word}: {why}",
        disagreements=tuple(
            Disagreement(name, other.allowed, other.rule)
            for name, other in others.items()
            if other.allowed != own.allowed
        ),
        cause=why,
        doubts=doubts,
    )


def cause(document: Document, agent: Agent, path: str, decision: Decision) -> str:
    if decision.rule:
        return f"line {decision.rule.line}: {decision.rule}"
    if document.state == "forbidden":
        return "the site refused to show robots.txt, which counts as having none"
    if document.source and document.state == "missing":
        return without_file(document.source)
    if decision.group and agent.dialect.exempts_robots_txt and path == "/robots.txt":
        return "robots.txt itself is always allowed"
    return _CAUSES.get(decision.basis, "no rule matches")
