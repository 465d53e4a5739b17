"""Replacing a file so that no reader, and no crash, ever meets a part of it."""

import errno
import os
import shutil
import tempfile
from pathlib import Path

from .._base.errors import InvalidParameter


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
