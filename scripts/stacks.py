"""Finding the stack that `sam deploy` would work on, from the same options and the same samconfig.toml."""

import argparse
import os
import tomllib
from dataclasses import dataclass
from pathlib import Path

import boto3
from botocore.exceptions import ClientError

ROOT = Path(__file__).resolve().parent.parent
_NEVER_RAN = ("REVIEW_IN_PROGRESS", "ROLLBACK_COMPLETE", "DELETE_COMPLETE")


@dataclass(frozen=True)
class Stack:
    parameters: dict[str, str]
    outputs: dict[str, str]


@dataclass(frozen=True)
class Target:
    name: str
    saved_overrides: list[str]
    """From samconfig.toml. SAM drops them when the command line has any."""

    @classmethod
    def of(cls, arguments: list[str]) -> "Target":
        """It also points boto3 at the region and the profile."""
        parser = argparse.ArgumentParser(allow_abbrev=False, add_help=False)
        for option in ("--stack-name", "--region", "--profile"):
            parser.add_argument(option)
        parser.add_argument("--config-file", type=Path, default=ROOT / "samconfig.toml")
        parser.add_argument("--config-env", default="default")
        given = parser.parse_known_args(arguments)[0]
        saved = tomllib.loads(given.config_file.read_text()).get(given.config_env, {})
        options = saved.get("global", {}).get("parameters", {}) | saved.get("deploy", {}).get(
            "parameters", {}
        )
        options |= {name: value for name, value in vars(given).items() if value}
        for option, variable in (("region", "AWS_DEFAULT_REGION"), ("profile", "AWS_PROFILE")):
            if option in options:
                os.environ[variable] = options[option]
        if "region" not in options and "AWS_REGION" in os.environ:
            os.environ.setdefault("AWS_DEFAULT_REGION", os.environ["AWS_REGION"])
        overrides = options.get("parameter_overrides", [])
        return cls(
            options.get("stack_name", "maycrawl"), [overrides] if isinstance(overrides, str) else overrides
        )

    def stack(self) -> Stack | None:
        try:
            found = (
                boto3.session.Session()
                .client("cloudformation")
                .describe_stacks(StackName=self.name)["Stacks"][0]
            )
        except ClientError as error:
            if "does not exist" in str(error):
                return None
            raise
        if found["StackStatus"] in _NEVER_RAN:
            return None
        return Stack(
            {one["ParameterKey"]: one["ParameterValue"] for one in found.get("Parameters", [])},
            {one["OutputKey"]: one["OutputValue"] for one in found.get("Outputs", [])},
        )
