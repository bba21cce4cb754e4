"""A table inside a cell, spread over rows and columns of the table around it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from extraction.readers.limits import check_columns


class Cell(NamedTuple):
    text: str
    width: int = 1
    continues: bool = False  # it is one with the cell above
    inner: Sequence[Sequence["Cell"]] = ()


class FlatRow(NamedTuple):
    number: int  # of the outer row
    cells: tuple[str, ...]
    merged: tuple[int, ...]


def flattened(rows: Sequence[tuple[int, Sequence[Cell]]]) -> Iterator[FlatRow]:
    placed = [
        (number, [(start, cell, _inner(cell)) for start, cell in _placed(cells)]) for number, cells in rows if cells
    ]
    added: Counter[int] = Counter()  # by outer column, how many more its inner tables need
    first_rows: dict[int, list[tuple[str, ...]]] = {}
    for start, cell, inner in (entry for _, entries in placed for entry in entries if entry[2]):
        added[start] = max(added[start], max(len(row.cells) for row in inner) - cell.width)
        first_rows.setdefault(start, []).append(inner[0].cells)
    # What opens every inner table is its header, and belongs in the outer one's.
    headers = {start: each[0] for start, each in first_rows.items() if len(each) > 1 and len(set(each)) == 1}
    for position, (number, entries) in enumerate(placed):
        if position == 0 and headers and any(inner for _, _, inner in entries):
            yield _spread(number, [(start, cell, headers.get(start, ()), ()) for start, cell, _ in entries], added)
        bodies = {start: inner[start in headers :] for start, _, inner in entries if inner}
        for depth in range(max([1, *map(len, bodies.values())])):
            line = []
            for start, cell, inner in entries:
                own: tuple[str, ...] = (cell.text,) if not depth else ()
                merged: tuple[int, ...] = (0,) if cell.continues or depth else ()
                if inner:
                    _, own, merged = (bodies[start][depth:] or [FlatRow(0, (), ())])[0]
                    if not depth and cell.text.strip():
                        own = ("\n".join([cell.text.strip(), *own[:1]]), *own[1:])
                elif position == 0 and start in headers:
                    own = headers[start]
                line.append((start, cell, own, merged))
            yield _spread(number, line, added)


def _placed(cells: Sequence[Cell]) -> Iterator[tuple[int, Cell]]:
    start = 0
    for cell in cells:
        yield start, cell
        start += cell.width


def _inner(cell: Cell) -> list[FlatRow]:
    return list(flattened(list(enumerate(cell.inner)))) if cell.inner else []


def _spread(
    number: int, line: Sequence[tuple[int, Cell, tuple[str, ...], tuple[int, ...]]], added: Counter[int]
) -> FlatRow:
    cells: list[str] = []
    merged: list[int] = []
    for start, cell, texts, joined in line:
        width = cell.width + sum(added[column] for column in range(start, start + cell.width))
        merged += [len(cells) + column for column in joined]
        cells += [*texts, *[""] * (width - len(texts))]
    check_columns(len(cells))
    return FlatRow(number, tuple(cells), tuple(merged))
