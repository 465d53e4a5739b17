"""`maycrawl rules`"""

from typing import Annotated

import maycrawl
from maycrawl import Status

from .._io.config import config_of
from .formats import AsJson
from .options import AllowPrivate, ConfigFile, IncludeUnconfirmed, Source, Texts, configs, option
from .terminal import say, say_doubts, say_file, say_notes, say_result

_WHO = (
    "A purpose or a crawler's name. The default is what the configuration's policy blocks, or else the file."
)


def rules(
    source: Source,
    server: Annotated[str, option("SERVER", "nginx, apache, caddy, worker, haproxy or cloudfront.", "--for")],
    who: Annotated[Texts, option("WHO", _WHO, "--user-agent", "-a")] = None,
    include_unconfirmed: IncludeUnconfirmed = None,
    config: ConfigFile = None,
    as_json: AsJson = False,
    allow_private: AllowPrivate = False,
) -> Status:
    """Write server rules that answer 403 to crawlers on the paths that the file closes to them."""
    settings = configs(config)
    policy = None if who else config_of(settings, source).policy
    result = maycrawl.server_rules(
        maycrawl.load(source, allow_private),
        server,
        who or None,
        include_unconfirmed=include_unconfirmed,
        policy=policy,
    )
    if as_json:
        say_result(result)
        return result.status
    say_file(result.text.encode())
    if result.user_agents:  # Otherwise the first note says so.
        say(result.effect, " Their first lines say where they go.", aside=True)
    say_doubts(result.doubts)
    if result.risk:
        say(("Warning: ", "yellow"), result.risk, aside=True)
    say_notes(result.notes)
    return result.status
