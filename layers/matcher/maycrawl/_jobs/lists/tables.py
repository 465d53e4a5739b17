"""Finding the one column that matters in a plain list or a spreadsheet's export."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from ..._base.errors import InvalidParameter
from ..._base.wording import listed, quoted

WHOLE_LINES = "line"
"""As a column's name, it says that the file is no table."""

_SEPARATORS = "\t,;|"
_SAMPLE_LINES = 200
_BLANKS = " \t\r\n\xa0\u200b\u3000\ufeff"
_HEADING = re.compile(
    r"(?:top |landing |page |full |site )?(?:url|uri|address|page|path|loc|link"
    r"|site|website|domain|host)(?:e?s)?",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"[0-9][0-9.:%-]*|[A-Za-z]+|")

Fits = Callable[[str], bool]


class _Row(NamedTuple):
    line: int
    cells: list[str]


def column_of(data: bytes, name: str, column: str | None, fits: Fits) -> Iterator[tuple[int, str]]:
    """Each cell below the header, with its line. `column` is a heading, or a number from 1."""
    line = 0
    try:
        sample = list(islice(_lines(data), _SAMPLE_LINES))
        separator = None if column == WHOLE_LINES else _separator(sample, name, column, fits)
        rows = list(_rows(sample, separator, strict=False))
        header = _header(rows, column, fits)
        below = [row for row in rows if row.line > header.line]
        index = 0 if column == WHOLE_LINES else _index(header.cells, below, name, column, fits)
        for line, cells in _rows(_lines(data), separator, strict=True):
            if line > header.line:
                yield line, cells[index] if index < len(cells) else ""
    except UnicodeDecodeError:
        raise InvalidParameter(f"{name} is not UTF-8 text. Save it as UTF-8.") from None
    except csv.Error as error:
        raise InvalidParameter(f"{name}, line {line + 1}: this is no row of a table ({error}).") from None


def _lines(data: bytes) -> Iterator[str]:
    return io.TextIOWrapper(io.BytesIO(data), "utf-8-sig")


def _rows(lines: Iterable[str], separator: str | None, strict: bool) -> Iterator[_Row]:
    """Without blank rows and comments."""
    if separator is None:
        for number, line in enumerate(lines, 1):
            text = line.strip(_BLANKS)
            if text and not text.startswith("#"):
                yield _Row(number, [text[1:-1] if text[0] == text[-1] == '"' else text])
        return
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    for row in reader:
        cells = [cell.strip(_BLANKS) for cell in row]
        if any(cells) and not (cells[0].startswith("#") and not any(cells[1:])):
            yield _Row(reader.line_num, cells)


def _separator(sample: list[str], name: str, column: str | None, fits: Fits) -> str | None:
    """None for a plain list, in which a comma or a semicolon is part of its URL."""
    plain = [row.cells[0] for row in _rows(sample, None, strict=False)]
    best, most = None, 0
    for separator in _SEPARATORS:
        rows = list(_rows(sample, separator, strict=False))
        filled = [row.cells for row in rows if any(map(fits, row.cells))]
        count = sum(len(cells) > 1 for cells in filled)
        if count <= most or 2 * count <= len(filled):
            continue
        if column is None and all(map(fits, plain)):  # No header, and each line could be one URL.
            others = [cell for cells in filled for cell in cells[1:]]
            if len(filled) == 1 and not any(map(fits, others)) and any(others):
                continue
            if count < len(filled) or not all(_FIGURE.fullmatch(cell) or fits(cell) for cell in others):
                continue
            if any(others):
                raise InvalidParameter(
                    f"{name} has no header, and {quoted(separator)} may part its columns or belong "
                    "to its addresses. "
                    f"Name the column by its number, or as {quoted(WHOLE_LINES)} for whole lines (--column)."
                )
        elif len(_header(rows, column, fits).cells) == 1:
            continue
        best, most = separator, count
    return best


def _header(rows: list[_Row], column: str | None, fits: Fits) -> _Row:
    """What stands above it is a title. Without one, its line is 0."""
    widths = Counter(len(row.cells) for row in rows if any(map(fits, row.cells)))
    width = widths.most_common(1)[0][0] if widths else 1
    header = _Row(0, [])
    for row in rows:
        if any(map(fits, row.cells)):
            if len(row.cells) == width:
                break
        elif any(
            _HEADING.fullmatch(cell) or cell.lower() == (column or "\n").lower() for cell in row.cells
        ) or (not header.line and width > 1 and sum(map(bool, row.cells)) == width):
            header = row
    return header


def _index(headings: list[str], rows: list[_Row], name: str, column: str | None, fits: Fits) -> int:
    width = max([len(headings), *(len(row.cells) for row in rows)])
    labels = [*headings, *[""] * (width - len(headings))]
    labels = [label or str(number) for number, label in enumerate(labels, 1)]
    if column is not None:
        for names in ([label.lower() for label in labels], [str(n + 1) for n in range(width)]):
            if column.lower() in names:
                return names.index(column.lower())
        raise InvalidParameter(
            f"{name} has no column {quoted(column)}. It has {listed(labels or ['none'], 12)}."
        )
    counts = Counter(index for row in rows for index, cell in enumerate(row.cells) if fits(cell))
    likely = sorted(index for index, count in counts.items() if 2 * count > max(counts.values()))
    named = [index for index in sorted(counts) if _HEADING.fullmatch(labels[index])]
    if len(named or likely) > 1:
        choices = listed([labels[index] for index in named or likely], 12)
        raise InvalidParameter(f"{name} has addresses in several columns: {choices}. Name one (--column).")
    return (named or likely or [0])[0]
