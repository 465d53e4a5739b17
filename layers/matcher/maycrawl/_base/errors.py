"""Every error that the library raises. `code` is stable, and the API repeats it in problem documents."""

from typing import NamedTuple


class FieldFault(NamedTuple):
    """The one field in which an error's cause lies, for a form that has its own labels."""

    field: str
    reason: str
    """It names no key and no option."""
    section: int | None = None
    """The policy's section that has the field, counted from 1."""


class MaycrawlError(Exception):
    """The base of every error that maycrawl raises."""

    code = "error"
    _fault: FieldFault | None = None


class InvalidParameter(MaycrawlError, ValueError):
    """The caller passed something unusable."""

    code = "invalid-parameter"


class AddressRefused(MaycrawlError):
    """The site, or a redirect from it, is somewhere that the guard does not fetch from."""

    code = "address-refused"


class HostNotFound(MaycrawlError):
    """DNS says that the site's name does not exist."""

    code = "host-not-found"


class FileUnreadable(MaycrawlError):
    """The job needs the file's contents, and the site refused them or was down."""

    code = "file-unreadable"


class FixRefused(MaycrawlError):
    """No edit could be shown to do what was asked and nothing else."""

    code = "fix-refused"

    def __str__(self) -> str:
        return "\n".join(self.args)


class EntryNotRead(MaycrawlError):
    code = "entry-not-read"


class Interrupted(MaycrawlError):
    """Ctrl-C came before this source's turn."""

    code = "interrupted"


def invalid_field(field: str, reason: str, section: int | None = None) -> InvalidParameter:
    error = InvalidParameter(
        f"In section {section}, {field}: {reason}" if section else f"In {field}: {reason}"
    )
    error._fault = FieldFault(field, reason, section)
    return error


def needs_force(*lines: str) -> FixRefused:
    error = FixRefused(*lines, "To go on all the same, add --force.")
    error._fault = FieldFault("force", "\n".join(lines))
    return error


def fault_of(error: Exception) -> FieldFault | None:
    return error._fault if isinstance(error, MaycrawlError) else None


def refuse_longer(what: str, value: str, limit: int) -> None:
    if len(value) > limit:
        raise InvalidParameter(f"The {what} has {len(value):,} characters; the limit is {limit:,}.")
