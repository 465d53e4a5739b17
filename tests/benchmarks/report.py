"""Judging figures, and printing them as Markdown tables, as docs/performance.md holds them."""

TRIES = 3
"""Noise on a shared machine seldom hits one figure so often in a row. A slower program does."""


def judged(text, is_met):
    return text if is_met else f"{text} !"


def is_missed(cell):
    return cell.endswith(" !")


def _misses(rows):
    return any(is_missed(cell) for row in rows for cell in row)


def _settled(earlier, later):
    """A row that missed gives way to its new measurement, except in the figures that it had met."""
    if not _misses([earlier]):
        return earlier
    return [old if is_missed(new) else new for old, new in zip(earlier, later, strict=True)]


def confirmed(measure, *arguments):
    """The rows that `measure` gives. A figure stays marked only if it misses on every try."""
    rows = list(measure(*arguments))
    for _ in range(TRIES - 1):
        if not _misses(rows):
            break
        missed = "; ".join(" | ".join(row) for row in rows if _misses([row]))
        print(f"Measuring again: {missed}", flush=True)
        rows = [_settled(*pair) for pair in zip(rows, measure(*arguments), strict=True)]
    return rows


def table(title, headings, rows):
    """Whether every figure met its target."""
    print(f"\n## {title}\n")
    for row in (headings, ["---"] * len(headings), *rows):
        print("| " + " | ".join(row) + " |", flush=True)
    return not _misses(rows)
