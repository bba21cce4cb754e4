"""Tables whose cells are divided by tabs or bars, or lined up with spaces."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from extraction.folding import tidy
from extraction.readers.blocks import Row, Table
from extraction.readers.plain.entries import ENTRY_LEVEL
from extraction.readers.plain.lines import CUES, Line, width

_HEADER_CELL = re.compile(r"(?:[^:：，。（]|（[^（）]*）){0,40}")
_LIST_MARKER = re.compile(r"\W?\w{0,2}\W|\W|[①-⑳]|\d+(?:\.\d+)+|.{1,12}[:：]")  # what Word puts before a tab
_CHUNK = re.compile(r"\S+(?: \S+)*")
_GAP = re.compile(r"\S(?:\s\s|\u3000)\s*\S")
_ITEM = CUES["item"]
_STOPS = (".", "。", ";", "；")
_TALLEST_CELL = 8  # rows
_WRAPS_FROM = 40  # columns
_LONGEST_CELL = 2000  # characters
_SLACK = 3  # columns by which a cell may miss its place

Unbreak = Callable[[str], str]


class _Chunk(NamedTuple):
    start: int
    end: int
    text: str


def with_tables(lines: Sequence[Line], unbreak: Unbreak) -> Iterator[Line | Table]:
    at = 0
    while at < len(lines):
        rows, count = _divided(lines, at)
        if len(rows) < 2:
            rows, count = _aligned(lines, at, unbreak)
        yield Table(tuple(rows)) if len(rows) > 1 else lines[at]
        at += count if len(rows) > 1 else 1


def _divided(lines: Sequence[Line], start: int) -> tuple[list[Row], int]:
    rows: list[Row] = []
    for at in range(start, len(lines)):
        line, cells = lines[at], _cells(lines[at].raw)
        if len(cells) < 2 or (rows and line.spaced and not (lines[at - 1].underline or line.opens_page)):
            break
        if not rows and not all(_HEADER_CELL.fullmatch(cell.strip()) for cell in cells):
            break
        rows.append(Row(cells, line.location))
    return rows, len(rows)


def _cells(line: str) -> tuple[str, ...]:
    if "|" in line or "│" in line:
        return tuple(re.split("[|│]", re.sub(r"^\s*[|│]|[|│]\s*$", "", line)))
    cells = line.rstrip().split("\t")
    worded = [cell for cell in cells if cell.strip()]
    return () if len(worded) == 2 and _LIST_MARKER.fullmatch(worded[0]) else tuple(cells)


def _chunks(line: Line) -> list[_Chunk]:
    raw = line.raw.replace("\u3000", "  ")
    return [_Chunk(width(raw[: at.start()]), width(raw[: at.end()]), tidy(at[0])) for at in _CHUNK.finditer(raw)]


def _aligned(lines: Sequence[Line], start: int, unbreak: Unbreak) -> tuple[list[Row], int]:
    """The first line sets the columns, and the table runs for as long as lines keep to them."""
    first = lines[start]
    if not _GAP.search(first.raw) or not _may_open(first, header := _chunks(first)):
        return [], 0
    if start + 1 < len(lines) and len(below := _chunks(lines[start + 1])) > len(header) and below[0].end < first.indent:
        header.insert(0, below[0]._replace(text=""))  # an empty corner
    rows, end = [Row(tuple(chunk.text for chunk in header), first.location)], start + 1
    while end < len(lines) and (cells := _overflow(lines[end], rows[-1]) or _placed(lines[end], header)):
        line = lines[end]
        is_apart = line.spaced and not lines[end - 1].underline and cells != rows[0].cells
        is_last = end + 1 == len(lines) or not _GAP.search(lines[end + 1].raw)
        if is_last and cells[0] and cells[1] and not _GAP.search(line.raw):  # prose with a space just there
            break
        if is_apart and line.level not in (None, ENTRY_LEVEL):
            break
        if is_apart and (sum(map(bool, cells)) < 2 or not _keeps_to(_chunks(line), header) or _is_header(lines, end)):
            break
        if line.spaced and cells != rows[0].cells:  # the header is repeated on each page
            rows.append(Row(cells, line.location))
        elif not line.spaced:
            _add_line(rows, cells, line, unbreak)
        end += 1
    whole = sum(sum(map(bool, row.cells)) > 1 for row in rows)
    return (rows, end - start) if whole > (1 if len(header) > 2 or first.underline else 2) else ([], 0)


def _may_open(line: Line, chunks: Sequence[_Chunk]) -> bool:
    """Not a number, a gap and words; not a label and its text; not sentences with two spaces between them."""
    if len(chunks) < 2 or not all(_HEADER_CELL.fullmatch(chunk.text) for chunk in chunks[:-1]):
        return False
    is_numbered = line.is_item or line.level is not None or re.fullmatch(r"[\d.]+", chunks[0].text)
    return len(chunks) > 2 or not (is_numbered or chunks[0].text.endswith("."))


def _overflow(line: Line, above: Row) -> tuple[str, ...]:
    """The last of two cells may wrap to the left margin, if it holds sentences."""
    if len(above.cells) != 2 or line.spaced or _GAP.search(line.raw) or not (line.stops or line.text[0].islower()):
        return ()
    return ("", line.text) if width(above.cells[1]) >= _WRAPS_FROM and not above.cells[1].endswith(_STOPS) else ()


def _is_header(lines: Sequence[Line], at: int) -> bool:
    return bool(lines[at].underline) and not lines[at - 1].underline


def _keeps_to(chunks: Sequence[_Chunk], header: Sequence[_Chunk]) -> bool:
    return all(any(abs(chunk.start - column.start) <= _SLACK for column in header) for chunk in chunks)


def _placed(line: Line, header: Sequence[_Chunk]) -> tuple[str, ...]:
    """Nothing, if the line is no row."""
    chunks = _chunks(line)
    if len(chunks) == len(header) and (len(chunks) > 2 or chunks[1].start >= header[1].start - 2 * _SLACK):
        return tuple(chunk.text for chunk in chunks)
    cells = [""] * len(header)
    for chunk in chunks:
        column = min(range(len(header)), key=lambda at: abs(header[at].start - chunk.start))
        own, following = header[column], header[column + 1 :]
        if not own.start - _SLACK <= chunk.start <= own.end + _SLACK or cells[column]:
            return ()
        text = chunk.text
        while following and width(text) + own.start > following[0].start + 1:
            # A cell that fills its column has a single space after it.
            cut = following[0].start - own.start
            if not text.isascii() or text[cut - 1 : cut] != " ":
                return ()
            cells[column], text = text[: cut - 1], text[cut:]
            column, own, following = column + 1, following[0], following[1:]
        cells[column] = text
    is_stray = len(chunks) == 1 and cells[0] and (line.spaced or line.label or line.level is not None)
    return () if is_stray else tuple(cells)


def _add_line(rows: list[Row], cells: Sequence[str], line: Line, unbreak: Unbreak) -> None:
    """Each cell goes on from the one above it, or belongs to a new row, such as a second cause with its remedy."""
    recent = range(len(rows) - 1, max(len(rows) - _TALLEST_CELL, -1), -1)
    above = {at: row for at, cell in enumerate(cells) for row in reversed(recent) if cell and rows[row].cells[at]}
    above = {at: row for at, row in above.items() if len(rows[row].cells[at]) < _LONGEST_CELL}
    going_on = {at for at, row in above.items() if _runs_on(rows[row].cells[at], cells[at])}
    new = [at for at, cell in enumerate(cells) if cell and at not in going_on]
    if 0 in new or (all(cells) and len(rows) == 1):
        going_on = set()
    elif len(new) == 1 and new[0] in above:
        going_on.add(new[0])
    for at in going_on:
        row = rows[above[at]]
        text = f"{row.cells[at]}\n{cells[at]}"
        text = text if row.cells[at].endswith(_STOPS) or _ITEM.match(cells[at]) else unbreak(text)
        rows[above[at]] = Row((*row.cells[:at], text, *row.cells[at + 1 :]), row.location.until(line.location))
    if any(rest := tuple("" if at in going_on else cell for at, cell in enumerate(cells))):
        rows.append(Row(rest, line.location))


def _runs_on(above: str, cell: str) -> bool:
    if above.endswith(_STOPS) or _ITEM.match(cell):
        return False
    return (cell[0].islower() and not above[0].islower()) or above[-1] in ",，、" or cell[0] == "("
