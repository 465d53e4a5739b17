"""`maycrawl audit`"""

from collections.abc import Iterator
from datetime import date
from typing import Annotated, NamedTuple

import typer

import maycrawl
from maycrawl import Batch, Failure, SiteRow, Status

from .._base.batches import with_unread
from .._io.config import Configs, config_of
from .._io.sources import label
from .._jobs.audit.document import site_json
from .._jobs.audit.html import sites_html
from .._jobs.audit.tables import rows_of, sites_markdown, write_sites
from .audit_table import Detail, say_audit
from .formats import AsJson, Writers, chosen_writer, format_option, verbose_option
from .options import (
    SOURCE_HELP,
    AllowPrivate,
    Column,
    ConfigFile,
    SiteFiles,
    Texts,
    configs,
    governed,
    option,
    refuse_stdin_twice,
)
from .terminal import complain, progress, say, say_doubts, say_hint, say_json, say_notes, whole_output


class _Shown(NamedTuple):
    sites: Batch[SiteRow | Failure]
    is_single: bool
    """One source was typed, so its error is the command's, and its JSON is no list."""
    detail: Detail
    path: str | None


def _text(shown: _Shown) -> None:
    _raise_single_failure(shown)
    for number, one in enumerate(shown.sites):
        if number:
            say()
        if isinstance(one, Failure):
            say((_titled(one.source, one.name), "bold"), ": not checked.")
            complain(f"{one.source}: {one.error}" if one.source else str(one.error))
        elif one.audit is not None:
            say_audit(_titled(label(one.source, one.audit.robots), one.name), one.audit, shown.detail)
    if shown.detail == "usual" and any(
        one.audit.robots.readable for one in _audited(shown.sites) if one.audit is not None
    ):
        say_hint("--verbose lists every crawler, with the line that decides for it.")


def _json(shown: _Shown) -> None:
    _raise_single_failure(shown)
    for failure in (one for one in shown.sites if isinstance(one, Failure)):
        complain(f"{failure.source}: {failure.error}")
    documents = [
        maycrawl.to_json(one) if isinstance(one, Failure) else site_json(one, shown.is_single, shown.path)
        for one in with_unread(shown.sites)
    ]
    say_json(documents[0] if shown.is_single else documents)


def _csv(shown: _Shown) -> None:
    with whole_output(is_csv=True) as out:
        write_sites(rows_of(with_unread(shown.sites)), out)


def _markdown(shown: _Shown) -> None:
    with whole_output() as out:
        out.writelines(f"{line}\n" for line in sites_markdown(rows_of(with_unread(shown.sites))))


def _html(shown: _Shown) -> None:
    with whole_output() as out:
        out.write(sites_html(rows_of(with_unread(shown.sites)), date.today()))


_WRITERS: Writers[_Shown] = {"text": _text, "json": _json, "csv": _csv, "markdown": _markdown, "html": _html}


def audit(
    sources: Annotated[Texts, typer.Argument(metavar="[SOURCE]...", help=SOURCE_HELP)] = None,
    site_files: SiteFiles = None,
    column: Column = None,
    path: Annotated[
        str | None, option("PATH", "The path to test. The default is the page in SOURCE, or /.", "--path")
    ] = None,
    expect: Annotated[
        Texts,
        option(
            "WHO=WHAT",
            "Fail unless a purpose or crawler is let-in, open, closed or blocked (whole site), or "
            "allowed (the path). NAME=any makes an exception.",
        ),
    ] = None,
    brief: Annotated[
        bool, typer.Option("--brief", help="Leave out the usage preferences and llms.txt.")
    ] = False,
    verbose: Annotated[bool, verbose_option("every crawler, with the line that decides for it")] = False,
    output: Annotated[str | None, format_option(*_WRITERS)] = None,
    as_json: AsJson = False,
    config: ConfigFile = None,
    allow_private: AllowPrivate = False,
) -> Status:
    """Show which AI and search crawlers get in, for one site or many."""
    write = chosen_writer(output, as_json, _WRITERS)
    refuse_stdin_twice(*sources or [], *site_files or [])
    sources, settings = governed(sources or []), configs(config)
    with progress() as on_progress:
        sites = maycrawl.audit_sites(
            maycrawl.load_sites(site_files, column) if site_files else (),
            path,
            sources=sources,
            expect=expect or (),
            config=settings,
            keep_audits=write in (_text, _json),
            on_progress=on_progress,
            allow_private=allow_private,
        )
    detail: Detail = "verbose" if verbose else "brief" if brief or site_files else "usual"
    write(_Shown(sites, len(sites) == 1 and not site_files, detail, path))
    say_notes(sites.notes)
    say_notes(_policies_not_applied(settings, sites))
    say_doubts(sites.list_doubts)
    return sites.status


def _audited(sites: Batch[SiteRow | Failure]) -> Iterator[SiteRow]:
    return (one for one in sites if not isinstance(one, Failure))


def _policies_not_applied(settings: Configs, sites: Batch[SiteRow | Failure]) -> Iterator[str]:
    for one in _audited(sites):
        if one.audit is not None and not one.audit.robots.source and one.source != "-":
            config = config_of(settings, one.source)
            if config.policy not in (None, one.audit.robots.policy):
                yield f"{one.source} does not follow the [policy] in {config.path}. maycrawl fix applies it."


def _raise_single_failure(shown: _Shown) -> None:
    if shown.is_single and isinstance(only := shown.sites[0], Failure):
        raise only.error


def _titled(source: str, name: str) -> str:
    return f"{name} ({source})" if name and source else name or source or "A row without a site"
