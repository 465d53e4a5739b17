"""Taking lists out of a gzip file, a zip archive or a workbook, piece by piece."""

import io
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple, cast

from ..._base.addresses import is_site_cell
from ..._base.errors import InvalidParameter
from ..._base.octets import GZIP_START, excerpt
from .links import Hidden, hidden_in
from .rows import MAX_ROWS, Row, row_of
from .text import PIECE

MAX_SITEMAP_BYTES = 52_428_800
"""The sitemap protocol's limit, after decompression. It holds for all that is unpacked."""
MAX_PARTS = 1000
MAX_CELLS = 20_000_000

_GZIP_STEP = 1024
"""So many bytes unpack to a megabyte at most."""


class File(NamedTuple):
    name: str
    pieces: Callable[[], Iterator[bytes]]
    """Each call reads it from its start."""


class Sheet(NamedTuple):
    name: str
    rows: Callable[[], Iterator[Row]]


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def file_of(data: bytes, name: str) -> File:
    """A gzip file is first unpacked to its end, so that a broken or a huge one gives no address at all."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InvalidParameter(f"{name} is an old or a locked Excel workbook. Save it as xlsx or CSV.")
    if not data.startswith(GZIP_START):
        return File(name, partial(_cut, data))
    size = 0
    for piece in _inflated(data, name):
        size += len(piece)
        if size > MAX_SITEMAP_BYTES:
            raise InvalidParameter(f"{name} unpacks to over 50 MiB, which is the limit.")
    return File(name, partial(_inflated, data, name))


def parts_of(data: bytes, name: str) -> list[File] | list[Sheet]:
    """The files of an archive, or the sheets of a workbook."""
    with _unpacking(name):
        archive = zipfile.ZipFile(io.BytesIO(data))
    members = archive.infolist()
    # zipfile stops at the size that a member states, but only for these two methods.
    if any(one.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for one in members):
        raise InvalidParameter(f"{name} is packed by an unusual method. Unpack it, and give its files.")
    if sum(one.file_size for one in members) > MAX_SITEMAP_BYTES:
        raise InvalidParameter(f"{name} unpacks to over 50 MiB, which is the limit.")
    if len(members) > MAX_PARTS:
        raise InvalidParameter(f"{name} holds over {MAX_PARTS:,} files, which is the limit.")
    if "[Content_Types].xml" in archive.namelist():
        return _sheets(data, archive, name)
    if "mimetype" in archive.namelist():
        raise InvalidParameter(f"{name} is an OpenDocument file. Save it as xlsx or CSV.")
    return [
        File(f"{excerpt(one.filename)} in {name}", partial(_member, archive, one, name))
        for one in members
        if not one.filename.endswith(("/", ".DS_Store")) and not one.filename.startswith("__MACOSX/")
    ]


@contextmanager
def _unpacking(name: str) -> Iterator[None]:
    """zipfile and openpyxl raise errors of a dozen types on a damaged file."""
    try:
        yield
    except InvalidParameter:
        raise
    except Exception as error:
        raise InvalidParameter(
            f"{name} is a workbook or zip archive that is damaged, locked or of another kind. "
            "Export it again, or save the sheet as CSV."
        ) from error


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> Iterator[bytes]:
    with _unpacking(name), archive.open(member) as file:
        yield from iter(partial(file.read, PIECE), b"")


def _sheets(data: bytes, archive: zipfile.ZipFile, name: str) -> list[Sheet]:
    import openpyxl

    with _unpacking(name), warnings.catch_warnings(action="ignore"):  # It warns of styles that it lacks.
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    if len(book.worksheets) > MAX_PARTS:
        raise InvalidParameter(f"{name} holds over {MAX_PARTS:,} sheets, which is the limit.")
    with _unpacking(name):
        return [
            Sheet(
                f"sheet {excerpt(sheet.title)} of {name}",
                partial(_sheet_rows, sheet, hidden_in(archive, cast(Any, sheet)._worksheet_path), name),
            )
            for sheet in book.worksheets
        ]


def _sheet_rows(sheet: Any, hidden: Hidden, name: str) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs state too small a size, and the rest would be lost.
    cells, rows = 0, sheet.iter_rows(values_only=True)
    for number in range(1, MAX_ROWS):
        with _unpacking(name), warnings.catch_warnings(action="ignore"):
            values = next(rows, None)
        if values is None:
            return
        cells += len(values) + 20  # An empty row costs about as much as so many cells.
        if cells > MAX_CELLS:
            break
        if row := _sheet_row(number, ["" if value is None else str(value) for value in values], hidden):
            yield row
    raise InvalidParameter(f"{name} has too large a sheet. Save its column of addresses as CSV.")


def _sheet_row(number: int, cells: list[str], hidden: Hidden) -> Row | None:
    """Links and formulas count only in a row whose text has no address."""
    links = hidden.links.get(number)
    if not (links or number in hidden.unknown) or any(map(_shows_address, cells)):
        return row_of(number, cells)
    if not links:
        return Row(number, cells or [""], "a formula may give an address. Paste its result as a value.")
    shown = dict(enumerate(cells)) | links
    return row_of(number, (shown.get(column, "") for column in range(max(shown) + 1)))


def _shows_address(cell: str) -> bool:
    return cell.strip().startswith(("/", "http:", "https:")) or is_site_cell(cell.strip())


def _cut(data: bytes) -> Iterator[bytes]:
    return (data[start : start + PIECE] for start in range(0, len(data), PIECE))


def _inflated(data: bytes, name: str) -> Iterator[bytes]:
    """Other bytes after a whole stream, such as a cache's comment, are left."""
    position = 0
    while data.startswith(GZIP_START, position):
        inflater = zlib.decompressobj(zlib.MAX_WBITS | 16)
        while not inflater.eof:
            piece = data[position : position + _GZIP_STEP]
            if not piece:
                raise InvalidParameter(f"{name} is a gzip file that is cut short.")
            try:
                yield from _cut(inflater.decompress(piece))
            except zlib.error:
                raise InvalidParameter(f"{name} is a broken gzip file.") from None
            position += len(piece) - len(inflater.unused_data)
