"""An edit as a unified diff."""

import difflib


def unified_diff(name: str, old: bytes, new: bytes) -> bytes:
    header = name.encode()
    sides = old.splitlines(keepends=True), new.splitlines(keepends=True)
    return b"".join(
        line if line.endswith((b"\n", b"\r")) else line + b"\n\\ No newline at end of file\n"
        for line in difflib.diff_bytes(difflib.unified_diff, *sides, header, header)
    )
