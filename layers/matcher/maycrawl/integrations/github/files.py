"""Which files a run is about, and whether the checkout really has them."""

import os
from pathlib import Path

from ..._base.errors import FileUnreadable, InvalidParameter
from ..._io.sources import robots_files_in
from . import history


def chosen_files(named: list[str]) -> list[str]:
    """From the repository's root. Unless some are named, every robots.txt that git does not ignore."""
    files = named or sorted({*robots_files_in(Path()), *history.robots_files_at("HEAD")})
    if not files:
        raise InvalidParameter(
            "There is no robots.txt, so nothing was checked. If it was deleted, every crawler may now fetch "
            "everything. Otherwise run actions/checkout first, and name a built file in files."
        )
    return list(dict.fromkeys(map(os.path.relpath, files)))


def require_at_hand(file: str) -> None:
    # What is read is quoted in the log, and a pull request can make robots.txt a link to a secret.
    if Path(os.path.relpath(os.path.realpath(file))).parts[:1] in [("..",), (".git",)]:
        raise InvalidParameter("It leads out of the repository's files.")
    if os.path.islink(file) and not os.path.exists(file):
        raise InvalidParameter("It is a link to a file that does not exist.")
    for path in (file, *history.configs_at("HEAD", file)):
        if not os.path.lexists(path) and history.file_at("HEAD", path) is not None:
            raise FileUnreadable(
                f"{path} is in the commit, but is not checked out. Add it to sparse-checkout."
            )
    if not os.path.isfile(file):
        raise InvalidParameter("It is no file in the repository. files takes one path a line.")
