"""nginx: a chain of maps. nginx works out a map only when its variable is read."""

from collections.abc import Iterable, Iterator

from .headers import exactly, finders, screen
from .plan import Plan, Server
from .targets import Engine, steps

_ENGINE = Engine("nginx", backtracks=True, longest=4000)
_INSTRUCTIONS = """\
Where: save this as /etc/nginx/maycrawl.conf, and make "include maycrawl.conf;" the http block's last line.
  Then put these lines first in each server block that serves this robots.txt:
  if ($maycrawl_closed) { rewrite ^ /maycrawl-403 last; }
  location = /maycrawl-403 { internal; recursive_error_pages off; error_page 403 @maycrawl; return 403; }
  location @maycrawl { add_header Cache-Control no-store always; try_files /403.html =403; }
  If the site has a page for 403 under another name, write that in place of /403.html.
  For a second site with another file, replace maycrawl_ throughout with a name of its own.
Test: run nginx -t, then nginx -s reload. Now curl -I -A NAME URL gives 403 for a closed URL.
Undo: remove those three lines, the include and this file, and reload."""
"""The refusal has a location of its own, so that the site's `error_page 403 = @app` cannot make it a 200.

The maps come last, because nginx takes no `map_hash_bucket_size` after the first map.
"""
_ERROR_PAGE = r"~^403:.*[.]html?$"
"""nginx asks again when `error_page` leads to a page. A static one that keeps the status may be shown."""
_ONLY_ONCE = "log_format maycrawl_rename_for_second_site $status;"
"""nginx lets a later map replace an earlier one without a word, but refuses two formats of one name."""


def _write(plan: Plan) -> Iterator[str]:
    yield _ONLY_ONCE
    if not plan.cohorts:
        yield from _map("$http_user_agent", "$maycrawl_closed", [])
        return
    cohorts = list(enumerate(plan.cohorts, 1))
    yield f'map "$status:$uri" $maycrawl_closed {{ volatile; default $maycrawl_chosen; "{_ERROR_PAGE}" 0; }}'
    yield from _map("$http_user_agent", "$maycrawl_chosen", [(f"~*{screen(plan.names)}", "$maycrawl_path")])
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
