"""A file, a client that is served it, and the codes of a result's doubts."""

from datetime import UTC, datetime

import maycrawl

CLOSED = "User-agent: *\nDisallow: /admin/\n"


def codes(result):
    return [doubt.code for doubt in result.doubts]


def serving(text, name="AcmeBot", **options):
    def fetch(origin):
        return maycrawl.Fetched(f"{origin}/robots.txt", "ok", datetime.now(UTC), 200, text.encode())

    return maycrawl.Client(name, fetch=fetch, **options)


def served(text="", state="ok", status=200, **more):
    when = datetime.now(UTC)
    return maycrawl.parse(
        maycrawl.Fetched("https://a.test/robots.txt", state, when, status, text.encode(), **more)
    )
