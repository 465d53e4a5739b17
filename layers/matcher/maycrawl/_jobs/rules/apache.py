"""Apache: nested <If> sections, which work alike in a virtual host and in .htaccess.

mod_rewrite would lose to WordPress's own rules, and to any sub-folder that turns it on.
"""

from collections.abc import Iterator

from .headers import exactly, finders, screen
from .plan import Plan, Server
from .targets import Engine, steps

_ENGINE = Engine("Apache", backtracks=True, longest=8000, end=r"\x20")
_HEADER = "req_novary('User-Agent')"
"""HTTP_USER_AGENT would add Vary to every reply, which spoils caches."""
_UP_TO_THE_TARGET = r"^\S++\x20++(?:[A-Za-z]++://[^/\x20]*+)?+"
_NOT_CACHED = (
    "<IfModule mod_headers.c>",
    '  Header always set Cache-Control no-store "expr=%{REQUEST_STATUS} == 403"',
    "</IfModule>",
)
"""A cache in front would give the refusal to browsers too."""
_INSTRUCTIONS = """\
Where: inside the site's <VirtualHost>, or at the top of the .htaccess file in its root folder.
  A virtual host is faster. It needs Apache 2.4.26 or later, with mod_alias.
Test: run apachectl configtest, then apachectl graceful. Neither reads .htaccess, so open the site
  at once after changing that. Now curl -I -A NAME URL gives 403 for a closed URL.
Undo: remove these lines, down to the last </If>, and reload."""


def _write(plan: Plan) -> Iterator[str]:
    for cohort in plan.cohorts:
        found = " || ".join(f"{_HEADER} =~ m#{one}#i" for one in finders(plan))
        yield f'<If "{_HEADER} =~ m#{screen(cohort.names)}#i">'
        yield f'  <If "({found}) && $1 =~ m#{exactly(cohort.names)}#i">'
        yield from (f"    {line}" for line in _NOT_CACHED)
        for number, step in enumerate(steps(cohort, _ENGINE)):
            section = "ElseIf" if number else "If"
            yield f'    <{section} "%{{THE_REQUEST}} =~ m#{_UP_TO_THE_TARGET}{step.expression}#">'
            if step.refuses:
                yield "      Redirect 403"
            yield f"    </{section}>"
        yield "  </If>"
        yield "</If>"


SERVER = Server(_INSTRUCTIONS, _write, longest_line=8150)
