"""nginx: a chain of maps. nginx works out a map only when its variable is read."""

from collections.abc import Iterable, Iterator

from .headers import exactly, finders, screen
from .plan import Plan, Server
from .targets import Engine, steps

_ENGINE = Engine("nginx", backtracks=True, longest=4000)
_INSTRUCTIONS = """\
Where: save this as /etc/nginx/conf.d/maycrawl.conf, or include it in the http block.
  Then add this line to each server block that serves this robots.txt:
  if ($maycrawl_closed) { return 403; }
Test: run nginx -t, then nginx -s reload. Now curl -I -A NAME URL gives 403 for a closed URL.
Undo: remove that line and this file, and reload."""


def _write(plan: Plan) -> Iterator[str]:
    if not plan.cohorts:
        yield from _map("$http_user_agent", "$maycrawl_closed", [])
        return
    cohorts = list(enumerate(plan.cohorts, 1))
    yield from _map("$http_user_agent", "$maycrawl_closed", [(f"~*{screen(plan.names)}", "$maycrawl_path")])
    yield from _map("$http_user_agent", "$maycrawl_name", [(f"~*{one}", "$1") for one in finders(plan)])
    groups = [(f"~*{exactly(cohort.names)}", number) for number, cohort in cohorts]
    yield from _map("$maycrawl_name", "$maycrawl_group", groups)
    paths = ((number, step) for number, cohort in cohorts for step in steps(cohort, _ENGINE))
    rows = [(f"~^{number}:{step.expression}", int(step.refuses)) for number, step in paths]
    yield from _map("$maycrawl_group:$request_uri", "$maycrawl_path", rows)


def _map(source: str, variable: str, rows: Iterable[tuple[str, object]]) -> Iterator[str]:
    yield f'map "{source}" {variable} {{'
    yield "    default 0;"
    yield from (f'    "{key}" {value};' for key, value in rows)
    yield "}"


SERVER = Server(_INSTRUCTIONS, _write, longest_line=4090)
