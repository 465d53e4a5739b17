"""Which files a run is about."""

import os
from pathlib import Path

from ..._base.errors import InvalidParameter
from ..._io.sources import robots_files_in


def chosen_files(named: list[str]) -> list[str]:
    """From the repository's root. Unless some are named, every robots.txt that git does not ignore."""
    files = [os.path.relpath(one) for one in named or robots_files_in(Path())]
    if not files:
        raise InvalidParameter(
            "The repository has no robots.txt, so nothing was checked. Run actions/checkout first. "
            "If a build makes the file, run that too, and name the file in files."
        )
    for file in files:
        # What is read is quoted in the log, and a pull request can make robots.txt a link to a secret.
        if Path(os.path.relpath(os.path.realpath(file))).parts[:1] in [("..",), (".git",)]:
            raise InvalidParameter(f"{file} leads out of the repository's files.")
        if not os.path.isfile(file):
            raise InvalidParameter(f"{file} is no file in the repository. files takes one path a line.")
    return list(dict.fromkeys(files))
