"""`sam deploy`, with safe limits for a new stack and a smoke test afterwards: deploy.py SAM [OPTION]..."""

import os
import re
import subprocess
import sys

from botocore.exceptions import BotoCoreError, ClientError

from smoke import smoke
from stacks import Target

FOR_A_NEW_STACK = {"MonthlyCeiling": "10", "CallerDailyLimit": "2000"}
_FLAG = "--parameter-overrides"


def with_limits(arguments: list[str], saved_overrides: list[str]) -> tuple[list[str], list[str]]:
    """The arguments for a new stack, and the limits that were added to them."""
    arguments = [
        part for one in arguments for part in (one.split("=", 1) if one.startswith(f"{_FLAG}=") else [one])
    ]
    if _FLAG not in arguments:
        arguments = [*arguments, _FLAG, *saved_overrides]
    given = " ".join(arguments)
    added = [
        f"{name}={value}" for name, value in FOR_A_NEW_STACK.items() if not re.search(rf"\b{name}\b", given)
    ]
    place = arguments.index(_FLAG) + 1
    # SAM reads one list in one notation.
    is_long = "ParameterKey=" in given
    spelt = [f"ParameterKey={one.replace('=', ',ParameterValue=')}" if is_long else one for one in added]
    return [*arguments[:place], *spelt, *arguments[place:]], added


def main(sam: str, arguments: list[str]) -> int:
    target = Target.of(arguments)
    if target.stack() is None:
        arguments, added = with_limits(arguments, target.saved_overrides)
        if added:
            print(
                (
                    f"This is a new stack, so it gets {' and '.join(added)}. docs/deploy.md says how to "
                    "change that."
                ),
                flush=True,
            )
    if status := subprocess.run([sam, "deploy", *arguments]).returncode:
        return status
    if (stack := target.stack()) is None:  # The change set was not applied.
        return 0
    if not float(stack.parameters.get("MonthlyCeiling", 0)):
        print(
            "This stack has no ceiling, so nothing stops its bill. Set one: make deploy "
            'ARGS="--parameter-overrides MonthlyCeiling=10"'
        )
    url = stack.outputs["ApiUrl"]
    if emulator := os.environ.get("AWS_ENDPOINT_URL"):
        url = f"{emulator}/_aws/execute-api/{stack.outputs['ApiId']}/"
    origin = stack.parameters.get("AllowedOrigins", "*").split(",")[0].strip()
    passed = smoke(
        url, os.environ.get("KEY"), None if origin == "*" else origin, os.environ.get("PUBLIC_URL")
    )
    return 0 if passed else 1


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1], sys.argv[2:]))
    except (BotoCoreError, ClientError) as error:
        sys.exit(f"Cannot read the stack: {error}")
