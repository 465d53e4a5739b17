"""Caddy: a chain of maps and one `handle`. A bare `respond` would lose to the site's own `handle`."""

from collections.abc import Iterable, Iterator

from .headers import exactly, finders, screen
from .plan import Plan, Server
from .targets import Engine, steps

_ENGINE = Engine("Caddy", backtracks=False, longest=60_000)
_HEADER = "{http.request.header.User-Agent}"
_INSTRUCTIONS = """\
Where: save this as maycrawl.caddy beside the Caddyfile, and make this the first line of the site block:
  import maycrawl.caddy
Test: run caddy validate, then caddy reload. Now curl -I -A NAME URL gives 403 for a closed URL.
Undo: remove that line, and reload."""
_REFUSAL = """\
@maycrawl_closed expression `{maycrawl_chosen} == "yes" && {maycrawl_closed} == "yes"`
handle @maycrawl_closed {
\theader Cache-Control no-store
\trespond 403
}"""


def _write(plan: Plan) -> Iterator[str]:
    if not plan.cohorts:
        yield "vars maycrawl_closed no"  # Caddy refuses to import a file of comments alone.
        return
    cohorts = list(enumerate(plan.cohorts, 1))
    yield from _map(_HEADER, "chosen", [(f"(?i){screen(plan.names)}", "yes")])
    yield from _map(_HEADER, "name", [(f"(?i){one}", "${1}") for one in finders(plan)])
    groups = [(f"(?i){exactly(cohort.names)}", f"g{number}") for number, cohort in cohorts]
    yield from _map("{maycrawl_name}", "group", groups)
    yield from _map("{http.request.orig_uri}", "target", [("^(?:[A-Za-z]+://[^/]*)?(/.*)", "${1}")])
    paths = ((number, step) for number, cohort in cohorts for step in steps(cohort, _ENGINE))
    rows = [(f"^g{number}:{step.expression}", "yes" if step.refuses else "no") for number, step in paths]
    yield from _map("{maycrawl_group}:{maycrawl_target}", "closed", rows)
    yield from _REFUSAL.splitlines()


def _map(source: str, name: str, rows: Iterable[tuple[str, str]]) -> Iterator[str]:
    yield f"map {source} {{maycrawl_{name}}} {{"
    yield from (f"\t~{expression} {value}" for expression, value in rows)
    yield "\tdefault no"
    yield "}"


SERVER = Server(_INSTRUCTIONS, _write, longest_line=61_000)
