"""Replacing a file so that no reader, and no crash, ever meets a part of it."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .._base.errors import InvalidParameter

_SECONDS_TO_WAIT = 60


def replace_file(path: Path, data: bytes) -> None:
    """A web server sees the old file or the new one, never a part, and with the same mode."""
    try:
        # Renaming needs no right to the file itself, and root has every right. So the mode is asked too.
        if path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
            raise PermissionError(errno.EACCES, "it is read-only")
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".maycrawl-") as folder:
            draft = Path(folder) / path.name
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if path.exists():
                shutil.copymode(path, draft)
                owner, own = path.stat(), draft.stat()
                if (owner.st_uid, owner.st_gid) != (own.st_uid, own.st_gid):
                    os.chown(draft, owner.st_uid, owner.st_gid)
            draft.replace(path)
    except OSError as error:
        raise InvalidParameter(f"Cannot write {path}: {error.strerror}. It is unchanged.") from None


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold off other runs from reading the file to replacing it, so that neither edit is lost."""
    from filelock import SoftFileLock, Timeout  # It is slow to import.

    # This kind of lock removes its file, which must not stay behind in a folder that is served.
    lock = SoftFileLock(path.with_name(f".{path.name}.maycrawl-lock"), timeout=_SECONDS_TO_WAIT)
    try:
        path.parent.stat()  # The lock would make a missing folder.
        lock.acquire()
    except Timeout:
        raise InvalidParameter(
            f"Another run is editing {path}. If none is, remove {lock.lock_file}."
        ) from None
    except OSError as error:
        raise InvalidParameter(f"Cannot write {path}: {error.strerror}. It is unchanged.") from None
    try:
        yield
    finally:
        lock.release()
