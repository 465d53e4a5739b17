"""What the repository held before the change that a workflow runs for."""

import os
import re
import subprocess
from pathlib import Path, PurePosixPath
from typing import Any

from ..._base.errors import FileUnreadable, InvalidParameter
from ..._io.config import CONFIG_NAMES, config_table

_COMMIT = re.compile(r"(?!0+$)[0-9a-f]{40,64}")
"""A push that makes a branch has zeros for the commit before it."""


def _git(*arguments: str, given: str = "") -> bytes | None:
    """None if it fails."""
    done = subprocess.run(["git", *arguments], input=os.fsencode(given), capture_output=True)
    return None if done.returncode else done.stdout


def base_of(event: dict[str, Any]) -> str | None:
    """The commit to compare with, which is fetched if the checkout lacks it. None if the event has none."""
    match event:
        case {"pull_request": {"base": {"sha": str(base)}, "head": {"sha": str(head)}}}:
            commit = _before_pull_request(base, head)
        case {"merge_group": {"base_sha": str(commit)}} | {"before": str(commit)}:
            pass
        case _:
            return None
    if not _COMMIT.fullmatch(commit):
        return None
    if _git("cat-file", "-e", commit) is None and _git("fetch", "--depth=1", "origin", commit) is None:
        raise FileUnreadable(
            f"The commit {commit[:7]} could not be fetched, so it is not known what changes. "
            "Give actions/checkout fetch-depth: 0."
        )
    return commit


def _before_pull_request(base: str, head: str) -> str:
    """GitHub checks out a trial merge. Its first parent is the branch as it is now. `base` may be older."""
    header = (_git("cat-file", "commit", "HEAD") or b"").decode(errors="replace").partition("\n\n")[0]
    parents: list[str] = re.findall(r"^parent (\w+)", header, re.MULTILINE)  # A shallow log hides them.
    if parents[1:] == [head]:
        return parents[0]
    if _git("merge-base", "--is-ancestor", head, "HEAD") is None:
        raise InvalidParameter(
            "The working folder is no checkout of this pull request, so its files say nothing of the change. "
            "Run on pull_request, after actions/checkout."
        )
    if shared := _git("merge-base", base, "HEAD"):
        return shared.decode().strip()
    raise FileUnreadable(
        "The checkout does not reach the commit where this branch began, so it is not known what changes. "
        "Give actions/checkout fetch-depth: 0, or leave out its ref."
    )


def file_at(commit: str, path: str) -> bytes | None:
    """None where the commit has no such file."""
    found = _git("cat-file", "--batch", "--follow-symlinks", given=f"{commit}:./{path}\n") or b""
    header, _, content = found.partition(b"\n")
    return content[:-1] if header.split()[1:2] == [b"blob"] else None


def former_names(commit: str) -> dict[str, str]:
    """For each file that was moved since."""
    listed = _git("diff", "--name-status", "-z", "--find-renames", "--diff-filter=R", commit, "HEAD")
    fields = os.fsdecode(listed or b"").split("\0")
    return dict(zip(fields[2::3], fields[1::3], strict=True))


def robots_files_at(commit: str) -> list[str]:
    paths = os.fsdecode(_git("ls-tree", "-rz", "--name-only", commit) or b"").split("\0")
    return [path for path in paths if path.rpartition("/")[2] == "robots.txt"]


def configs_at(commit: str, file: str) -> dict[str, object]:
    """The settings in each configuration above a file, nearest first."""
    paths = (str(folder / name) for folder in PurePosixPath(file).parents for name in CONFIG_NAMES)
    found = {path: _settings(path, data) for path in paths if (data := file_at(commit, path)) is not None}
    return {path: settings for path, settings in found.items() if settings is not None}


def _settings(path: str, data: bytes) -> object:
    try:
        return config_table(Path(path).name, data)
    except ValueError:
        return data
