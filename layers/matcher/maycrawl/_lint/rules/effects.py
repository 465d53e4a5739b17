"""Warnings about rules that do not have the effect that they seem to have."""

from collections.abc import Iterator
from functools import partial

from ..._base.values import MAX_USER_AGENT_LENGTH, Rule
from ..._base.wording import listed, quoted, subject
from ..._catalog import PREFERENCE_PREFIX, by_token
from ..._core.agents import identify
from ..._core.dialects import RFC9309
from ..._core.matcher import Clause, Policy, RuleSet, allows, covers_everything
from ..._core.parser import Reading
from ..._proof.access import dead_rules
from ..._proof.reasoning import EVERY_PATH, STEPS_PER_GROUP, Reasoner, shapes
from ..proposals import Proposal, rule_removal
from ..registry import Finding, Scope, Subject, rule

_VISIBLE_PURPOSES = ("search", "ai-search", "ai-training", "ai-user-fetch")


def _names_by_policy(reading: Reading, reasoner: Reasoner) -> dict[Policy, list[str]]:
    """Each distinct policy with its names: `*` first, then those in the catalog."""
    found: dict[Policy, list[str]] = {}
    reasoner.spend(STEPS_PER_GROUP * len(reading.sections) // 2)  # Two checks share the cost.
    for token in sorted(reading.addressees, key=lambda token: (token != "*", token not in by_token())):
        if not token.startswith(PREFERENCE_PREFIX) and len(token) <= MAX_USER_AGENT_LENGTH:
            policy = reading.named(token).policy
            reasoner.spend(10 + len(policy))
            found.setdefault(policy, []).append(reading.named(token).spelling)
    return found


def _won_path(clause: Clause, policy: Policy, reasoner: Reasoner) -> str | None:
    for shape in shapes(clause, RFC9309):
        if path := reasoner.example(shape, RFC9309, lambda path: reasoner.winner(policy, path) is clause):
            return path
    return None


def _on_line(cited: Rule) -> str:
    return f"{quoted(cited)} on line {cited.line}"


def _without_opening(file: Subject, line: int, names: list[str]) -> Iterator[Proposal]:
    """Not where the Allow also serves crawlers that the block does not name."""
    section = next(one for one in reversed(file.reading.sections) if one.line < line)
    if {name.lower() for name in section.names} <= {name.lower() for name in names}:
        yield from rule_removal(file.document, line, must_be_safe=False)


@rule("block-overridden", Scope.EFFECTS)
def block_overridden(file: Subject) -> Iterator[Finding]:
    """An Allow beats or ties with Disallow: /."""
    reading, reasoner = file.reading, file.reasoner
    blocks: dict[RuleSet, Clause | None] = {}
    for policy, names in _names_by_policy(reading, reasoner).items():
        for rule_set in policy:
            if rule_set not in blocks:
                total = (c for c in rule_set.clauses if not allows(c) and covers_everything(c.pattern))
                blocks[rule_set] = next(total, None)
        block = max((clause for rule_set in policy if (clause := blocks[rule_set])), default=None)
        if block is None:
            continue
        reasoner.spend(sum(3 * len(rule_set.clauses) for rule_set in policy))
        openings = [c for rule_set in policy for c in rule_set.clauses if allows(c) and c > block]
        for clause in sorted(openings, key=lambda c: (not covers_everything(c.pattern), c.rule.line)):
            path = _won_path(clause, policy, reasoner)
            if path is None:
                continue
            if covers_everything(clause.pattern):
                verb = "ties with" if clause.strength == block.strength + 1 else "is longer than"
                yield Finding(
                    block.rule.line,
                    "error",
                    f"{subject(names, 'is', 'are')} not blocked: {_on_line(clause.rule)} {verb} "
                    f"{quoted(block.rule)}, and wins.",
                    (
                        "Keep only the rule that you mean. If a CDN adds the Allow, turn off its "
                        "managed robots.txt."
                    ),
                    partial(_without_opening, file, clause.rule.line, names),
                )
            else:
                more = f" {len(openings) - 1:,} more Allow lines apply." if len(openings) > 2 else ""
                yield Finding(
                    clause.rule.line,
                    "info",
                    f"{subject(names, 'is', 'are')} not wholly blocked: {quoted(clause.rule)} beats "
                    f"{_on_line(block.rule)}, and opens {quoted(path)}.{more}",
                    "If the block should be complete, use maycrawl fix --block.",
                )
            break


@rule("wildcard-rules-dropped", Scope.EFFECTS, never_error=True)
def wildcard_rules_dropped(file: Subject) -> Iterator[Finding]:
    """A named group opens a path that the * group closes."""
    reading, reasoner = file.reading, file.reasoner
    wildcard = reading.named("*").policy
    # Under a `*` group that blocks everything, a named group is plainly meant to open the site.
    root = reasoner.winner(wildcard, reasoner.general_path(EVERY_PATH)) if wildcard else None
    if not wildcard or not allows(root):
        return
    closed = sorted(
        (clause for rule_set in wildcard for clause in rule_set.clauses if not allows(clause)),
        key=lambda clause: clause.rule.line,
    )
    for policy, names in _names_by_policy(reading, reasoner).items():
        crawlers = {name: by_token().get(name.lower()) for name in names if name != "*"}
        names = [name for name, crawler in crawlers.items() if not crawler or crawler.obeys_wildcard_group]
        if not names or not closed or file.surveyor.access(identify(names[0], "rfc9309")).level == "blocked":
            continue
        if opened := _first_opened(closed, wildcard, policy, reasoner):
            dropped, path = opened
            reasoner.spend(150)
            matters = any(crawler and crawler.purpose in _VISIBLE_PURPOSES for crawler in crawlers.values())
            yield Finding(
                reading.named(names[0]).sections[0].line,
                "warning" if matters else "info",
                f"{listed(names)} may fetch {quoted(path)}, which {_on_line(dropped)} closes to others: "
                "a named group replaces the * group and inherits nothing from it.",
                "Repeat in this group the * group's rules that should still apply.",
                cause=str(dropped),
            )


def _first_opened(
    closed: list[Clause], wildcard: Policy, named: Policy, reasoner: Reasoner
) -> tuple[Rule, str] | None:
    for clause in closed:

        def is_opened(path: str, clause: Clause = clause) -> bool:
            own = reasoner.winner(named, path)
            by_oversight = own is None or (allows(own) and covers_everything(own.pattern))
            return by_oversight and reasoner.winner(wildcard, path) is clause

        reasoner.spend(10 + len(clause.pattern) // 8)
        for shape in shapes(clause, RFC9309):
            if path := reasoner.example(shape, RFC9309, is_opened):
                return clause.rule, path
    return None


@rule("rule-never-wins", Scope.EFFECTS, never_error=True)
def rule_never_wins(file: Subject) -> Iterator[Finding]:
    """A rule decides no path, for any name."""
    for dead, victor in dead_rules(file.document, file.reasoner):
        if dead.type == victor.type:
            message = f"{quoted(dead)} adds nothing to {_on_line(victor)}."
            advice = "It does no harm."
            edits = partial(rule_removal, file.document, dead.line, True)
            yield Finding(dead.line, "info", message, advice, edits, "repeat")
        else:
            message = f"{quoted(dead)} decides no path: {_on_line(victor)} wins instead."
            advice = (
                "The longest rule wins, and Allow wins a tie. Keep the one that you mean, or "
                "lengthen this one."
            )
            yield Finding(dead.line, "warning", message, advice)
