"""`maycrawl rules`"""

from typing import Annotated

import maycrawl
from maycrawl import Status

from .._io.config import config_of
from .._jobs.diff.causes import whom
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
    spare: tuple[str, ...] = ()
    if not who and (policy := config_of(settings, source).policy) and policy.blocked:
        who, spare = list(policy.blocked), policy.spared
        include_unconfirmed = (
            policy.include_unconfirmed if include_unconfirmed is None else include_unconfirmed
        )
    robots, unconfirmed = maycrawl.load(source, allow_private), include_unconfirmed is not False
    result = maycrawl.server_rules(robots, server, who or None, include_unconfirmed=unconfirmed, spare=spare)
    if as_json:
        say_result(result)
        return result.status
    say_file(result.text.encode())
    if result.user_agents:
        say(
            f"These rules answer 403 to {whom(result.user_agents)}, where the file keeps them out. Their "
            "first lines say where they go.",
            aside=True,
        )
    say_doubts(result.doubts)
    if result.risk:
        say(("Warning: ", "yellow"), result.risk, aside=True)
    say_notes(result.notes)
    return result.status
