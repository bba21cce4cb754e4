"""Blocks as one run of lines."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from extraction.folding import tidy
from extraction.outline.passages import CELL_BREAK
from extraction.readers.blocks import Block, Heading, Table
from extraction.records import Location

_LONGEST_HEADER_CELL = 40
_ROWS_ABOVE_HEADER = 5
_LEADER = re.compile(r"(?: ?[.·…_]){5,} ?")


class Line(NamedTuple):
    text: str
    location: Location
    level: int | None = None  # of a heading
    header: str | None = None  # of a row's table; empty where the table has none


def lines_of(blocks: Iterable[Block]) -> Iterator[Line]:
    for block in blocks:
        if isinstance(block, Table):
            yield from _rows(block)
        elif text := _LEADER.sub(" … ", tidy(block.text)).strip(" …"):
            yield Line(text, block.location, block.level if isinstance(block, Heading) else None)


def _rows(table: Table) -> Iterator[Line]:
    rows: list[tuple[list[str], Location]] = []
    above: list[str] = []
    for row in table.rows:
        cells = [tidy(cell) for cell in row.cells]
        if any(cells):
            # A cell that spans rows belongs to each of them.
            above = [cell or (above[n] if n in row.merged and n < len(above) else "") for n, cell in enumerate(cells)]
            rows.append((above, row.location))
    first = max(rows[:_ROWS_ABOVE_HEADER], key=lambda row: min(sum(map(bool, row[0])), 2), default=None)
    header = ""
    for row_read in rows:
        cells, location = row_read
        # An empty cell keeps its place, so that a value stays under its own column.
        text = CELL_BREAK.join(cells).rstrip(CELL_BREAK).lstrip()
        if row_read is first and len(rows) > 1 and _is_header(cells):
            header = text
        yield Line(text, location, header=header)


def _is_header(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    worded = [cell for cell in filled if len(cell) <= _LONGEST_HEADER_CELL and not re.search(r"\d", cell)]
    return len(worded) > len(filled) / 2 or (len(filled) > 2 and cells[0] in worded)
