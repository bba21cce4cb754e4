"""A sheet's cells to a table, without what is hidden or struck out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from extraction.readers.blocks import Row
from extraction.readers.limits import check_columns
from extraction.readers.runs import LeftOut, Run, has_struck, written
from extraction.records import Location

_WIDEST_GAP = 20  # empty columns; a wider one is closed, so that a stray far cell costs nothing
_ERRORS = {"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"}
_FAILED = "cells at {}, as their formulas give an error"


class Merge(NamedTuple):
    top: int
    bottom: int
    left: int


@dataclass
class Sheet:
    """Rows and columns count from 0."""

    name: str
    hidden: bool = False
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merges: list[Merge] = field(default_factory=list)
    cells: defaultdict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    struck: dict[int, int] = field(default_factory=dict)  # by row, the first column with struck-out text
    failed: dict[int, int] = field(default_factory=dict)  # and the first whose formula failed

    def put(self, row: int, column: int, runs: Sequence[Run]) -> None:
        if has_struck(runs):
            self.struck.setdefault(row, column)
        if (text := written(runs)) in _ERRORS:
            self.failed.setdefault(row, column)
        elif text.strip():
            self.cells[row][column] = text


def rows(sheet: Sheet, lines_above: int, left_out: LeftOut) -> Iterator[Row]:
    for row in sheet.struck:
        left_out.add(LeftOut.STRUCK, f"{sheet.name} row {row + 1}")
    for row in sheet.failed:
        left_out.add(_FAILED, f"{sheet.name} row {row + 1}")
    for row in sorted(sheet.hidden_rows & sheet.cells.keys()):
        left_out.add(LeftOut.HIDDEN, f"{sheet.name} row {row + 1}")
    used = {column for cells in sheet.cells.values() for column in cells}
    for column in sorted(used & sheet.hidden_columns):
        left_out.add(LeftOut.HIDDEN, f"{sheet.name} column {_letters(column)}")
    columns = _columns(used - sheet.hidden_columns, sheet.hidden_columns)
    check_columns(len(columns))
    merged = _merged_with_above(sheet)
    unseen: dict[int, str] = {}
    for row in sorted(sheet.cells):
        cells = sheet.cells[row]
        if row in sheet.hidden_rows:
            unseen = _under(unseen, cells)
            continue
        # The rows under a hidden one must not pass for more of the fault above it.
        shown, unseen = _under(unseen, cells), {}
        texts = tuple(shown.get(column, "") for column in columns)
        joined = tuple(at for at, column in enumerate(columns) if column in merged.get(row, ()) and not texts[at])
        # Without its name, a row would pass for more of the one above.
        if any(texts) and all(lost.get(row, min(cells)) >= min(cells) for lost in (sheet.struck, sheet.failed)):
            line = lines_above + row + 1
            yield Row(texts, Location(line, line, sheet=sheet.name, row=row + 1), joined)


def _under(above: dict[int, str], cells: dict[int, str]) -> dict[int, str]:
    first = min(cells)
    return {column: text for column, text in above.items() if column < first} | cells


def _columns(used: set[int], hidden: set[int]) -> list[int]:
    columns: list[int] = []
    for column in sorted(used):
        start = columns[-1] + 1 if columns else 0
        columns += [
            at for at in range(start if column - start <= _WIDEST_GAP else column, column + 1) if at not in hidden
        ]
    return columns


def _merged_with_above(sheet: Sheet) -> dict[int, set[int]]:
    """A merged cell whose top is hidden shows its text in its first row that is not."""
    columns, last = defaultdict(set), max(sheet.cells, default=0)
    for top, bottom, left in sheet.merges:
        shown = [
            row for row in range(top, min(bottom, last) + 1) if row in sheet.cells and row not in sheet.hidden_rows
        ]
        if shown and top in sheet.hidden_rows and left in sheet.cells.get(top, ()):
            sheet.cells[shown[0]][left] = sheet.cells[top][left]
        for row in shown:
            if row > top:
                columns[row].add(left)
    return columns


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
