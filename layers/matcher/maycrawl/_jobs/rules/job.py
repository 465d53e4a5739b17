"""Rules with which a web server refuses chosen crawlers on the paths that a robots.txt closes to them."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from ..._base.arguments import one_text, texts
from ..._base.errors import FixRefused, InvalidParameter
from ..._base.results import Doubt
from ..._base.values import Question
from ..._base.wording import counted, listed, subject, unknown
from ..._catalog import crawlers, purpose_of
from ..._catalog.who import whom
from ..._core.document import Document
from ..._core.doubts import question_doubts
from ..._core.outcomes import has_ignored_rules, outcome
from ..._policy.site_policy import SitePolicy
from ..._robots import Robots, as_robots, document_of
from . import apache, caddy, cloudfront, haproxy, nginx, worker
from .choice import Choice
from .plan import Plan, Server, plan_for
from .result import NOBODY_REFUSED, ServerRules

_SERVERS = {
    "nginx": nginx.SERVER,
    "apache": apache.SERVER,
    "caddy": caddy.SERVER,
    "worker": worker.SERVER,
    "haproxy": haproxy.SERVER,
    "cloudfront": cloudfront.SERVER,
}

_HARMS = {"search": "drop out of search results", "preview": "lose their link previews"}
_PASSING_TOLD = 30
_CAVEAT = (
    "A crawler can lie about its name. These rules stop only those that give their own.",
    "Write them again whenever robots.txt changes.",
)
_NOBODY = (
    "The file restricts no crawler by name that a server should refuse, so the rules would do nothing. "
    "Block some crawlers in it by name, or choose the crawlers to refuse."
)
_UNSAFE_IN_A_COMMENT = re.compile(r"[^A-Za-z0-9 .,:;/'\"()_-]")
"""Some servers expand variables, or join lines, before they look for comments."""


def server_rules(
    robots: Robots | bytes | str,
    server: str,
    who: Iterable[str] | str | None = None,
    *,
    include_unconfirmed: bool | None = None,
    spare: Iterable[str] | str = (),
    policy: SitePolicy | None = None,
) -> ServerRules:
    """Write rules that answer 403 to the chosen crawlers, on the paths that the file closes to them.

    `server` is nginx, apache, caddy, worker, haproxy or cloudfront. `who` takes purposes and names, and
    `spare` takes names out of those purposes. Without `who`, the crawlers are those that `policy` blocks.
    Without that too, they are those that the file's recorded policy blocks, and those that the file restricts
    by name, search and previews aside. A file that could not be read, or whose rules do not fit the server,
    is refused.
    """
    name = one_text(server, "The server").lower()
    if name not in _SERVERS:
        raise InvalidParameter(unknown("server", server, _SERVERS))
    robots = as_robots(robots)
    due: Iterable[Doubt] = ()
    if who is None and policy and policy.blocked:
        who, spare = policy.blocked, (*policy.spared, *texts(spare, "spare"))
        due = _policy_doubts(robots, policy)
        if include_unconfirmed is None:
            include_unconfirmed = policy.include_unconfirmed
    include_unconfirmed = include_unconfirmed is not False
    robots.require_readable()
    if robots.source and has_ignored_rules(robots.source):
        raise InvalidParameter(
            f"{outcome(robots.source)} Have the server answer 200 first, or give a copy of the file."
        )
    document = document_of(robots)
    if who is None:
        choice = Choice.of_file(robots, spare, include_unconfirmed)
    else:
        choice = Choice.read(who, spare, include_unconfirmed, document.names)
    plan = plan_for(document, choice.senders)
    doubts = (*robots.doubts, *due, *question_doubts(document, Question((), choice.senders)))
    risks, notes = list(_risks(plan)), tuple(_notes(choice, plan))
    if who is None:
        doubts += tuple(_block_doubts(document))
        if not (plan.names or doubts):
            raise InvalidParameter(_NOBODY)
        risks += _unknown_risks(plan)
    notes += tuple(_passing_notes(robots, choice, only_shut_out=who is None))
    risk = " ".join(risks) or None
    remarks = [*([f"Warning: {risk}"] if risk else []), *(f"Note: {note}" for note in notes)]
    if choice.control_tokens and plan.names:
        remarks.append(_left_out(choice.control_tokens))
    text = _text(_SERVERS[name], plan, doubts, remarks)
    return ServerRules(name, text, plan.names, choice.control_tokens, risk, notes, doubts)


def _risks(plan: Plan) -> Iterator[str]:
    for purpose, harm in _HARMS.items():
        if names := [name for name in plan.names if purpose_of(name) == purpose]:
            yield f"{subject(names, 'is', 'are')} refused, so the closed pages may {harm}."


def _unknown_risks(plan: Plan) -> Iterator[str]:
    if names := plan.unknown_names:
        yield (
            f"The purpose of {listed(names)} is not known. For a search engine or a link preview, a refusal "
            "may cost the closed pages their visitors."
        )


def _block_doubts(document: Document) -> Iterator[Doubt]:
    """Rules that follow the file go by its recorded policy."""
    if not document.may_have_marks:
        return
    from ..._policy.checking import BlockCheck  # Few files have a block, and a cold start would pay for it.

    block = BlockCheck(document)
    if fault := block.damage or next((one.text for one in block.edits), None):
        yield Doubt("policy-unsure", f"Some crawlers of the file's policy may pass. {fault}")


def _policy_doubts(robots: Robots, policy: SitePolicy) -> Iterator[Doubt]:
    """The rules refuse only what the file closes, so a policy that it does not follow is not enforced."""
    from ..fix.job import fix  # The API is given no policy here, and a cold start would pay for it.

    try:
        changes = fix(robots, policy=policy, force=True).changes
    except FixRefused as refusal:
        yield Doubt("policy-unsure", f"The file may not follow the policy. {refusal.args[0]}")
        return
    if names := [name for one in changes if not one.after.allowed for name in one.user_agents]:
        passing = whom(list(dict.fromkeys(names)))
        yield Doubt(
            "policy-unsure", f"The file does not follow the policy yet, so {passing} can pass. Run fix first."
        )


def _passing_notes(robots: Robots, choice: Choice, only_shut_out: bool) -> Iterator[str]:
    if unchosen := choice.passing(robots, only_shut_out):
        yield (
            f"The file also closes paths to {listed(unchosen, _PASSING_TOLD)}, which these rules let "
            "through. To refuse one, choose it by name."
        )
    named = {name.lower() for name in choice.senders} | set(document_of(robots).names)
    others = (one for one in crawlers() if one.purpose.startswith("ai-") and one.kind == "crawler")
    names = (one.token for one in others if one.token.lower() not in named)
    if passing := [name for name in names if not robots.allowed("/", name)]:
        yield (
            f"The file also keeps out {listed(passing)}, but not by name, so these rules let them pass. "
            "To refuse them too, block them in the policy."
        )


def _left_out(control_tokens: tuple[str, ...]) -> str:
    return f"{subject(control_tokens, 'is', 'are', 10)} left out, because no request comes under such a name."


def _notes(choice: Choice, plan: Plan) -> Iterator[str]:
    if not plan.names:
        yield NOBODY_REFUSED
        if choice.control_tokens:
            yield _left_out(choice.control_tokens)
    if free := [name for name in choice.senders if name not in plan.names]:
        yield f"The file closes nothing to {listed(free)}. To change that, block them in the file."
    if choice.passed_over:
        yield (
            f"{counted(choice.passed_over, 'more name')} that only this file knows did not fit, and can pass."
        )
    if plan.unknown_names:
        yield (
            f"{subject(plan.unknown_names, 'is', 'are')} not in the catalog. Such a name counts only at the "
            'start of a header or after "compatible;", so that no browser is taken for it.'
        )


def _text(server: Server, plan: Plan, doubts: Iterable[Doubt], remarks: list[str]) -> str:
    unsure = [f"NOT SURE, so these rules may be incomplete: {doubt.message}" for doubt in doubts]
    if plan.names:
        remarks = [*remarks, f"Refused where robots.txt says so: {listed(plan.names, len(plan.names))}."]
    comments = [*_wrapped(unsure), *server.instructions.splitlines(), *_CAVEAT, *_wrapped(remarks)]
    lines = list(server.write(plan))
    if max(map(len, lines), default=0) > server.longest_line:
        raise InvalidParameter(
            f"The crawlers' names do not fit in a line of {server.longest_line:,} characters, which is the "
            "limit for this server. Choose fewer."
        )
    text = "\n".join([*(f"{server.comment} {line}" for line in comments), "", *lines, ""])
    if server.most_bytes and len(text) > server.most_bytes:
        raise InvalidParameter(
            f"The rules have {len(text):,} bytes, and the limit for this server is {server.most_bytes:,}. "
            "Choose fewer crawlers, shorten the file, or refuse them on the server behind it."
        )
    return text


def _wrapped(sentences: Iterable[str]) -> Iterator[str]:
    for sentence in sentences:
        yield from textwrap.wrap(_UNSAFE_IN_A_COMMENT.sub("?", sentence), 100, break_on_hyphens=False)
