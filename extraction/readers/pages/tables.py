"""Tables, joined across page breaks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from extraction.folding import tidy
from extraction.readers.pages.lines import cell_text, ends_sentence, is_wrapped, room_in, runs_on
from extraction.readers.pages.shapes import Cell, Grid

_SAME_WIDTH = 12  # points
_MOST_HEADER_ROWS = 3
_NEARLY_ALL = 0.95


class PrintedRow(NamedTuple):
    page: int  # on which it begins
    cells: tuple[str, ...]
    merged: tuple[int, ...]


def joined_tables(grids: Sequence[tuple[int, Grid]]) -> Iterator[list[PrintedRow]]:
    """`grids` follow each other with no text between, each with its page."""
    run: list[tuple[int, Grid]] = []
    for page, grid in grids:
        if run and not ((page > run[-1][0] or grid.top < run[-1][1].top) and _is_same_table(run[0][1], grid)):
            yield _table(run)
            run = []
        run.append((page, grid))
    if run:
        yield _table(run)


def _is_same_table(one: Grid, other: Grid) -> bool:
    if len(one.columns) != len(other.columns):
        return False
    shifts = [ours - theirs for ours, theirs in zip(one.columns, other.columns, strict=True)]
    slack = _SAME_WIDTH if one.ruled or other.ruled else 3 * _SAME_WIDTH  # centred text begins where it will
    return max(shifts) - min(shifts) < slack or _wording(one.rows[0]) == _wording(other.rows[0])


def _table(run: Sequence[tuple[int, Grid]]) -> list[PrintedRow]:
    header = [*map(_wording, run[0][1].rows[:_MOST_HEADER_ROWS])]
    bodies = [(page, grid.rows[_repeated(grid, header) if index else 0 :]) for index, (page, grid) in enumerate(run)]
    whole = [row for _, body in bodies for row in body[1:-1]]
    always_filled = [
        column
        for column in range(len(header[0]))
        if whole and sum(bool(row[column].lines) for row in whole) >= _NEARLY_ALL * len(whole)
    ]
    cells = [cell for _, grid in run for row in grid.rows for cell in row]
    padding = max(0, min((line.left - cell.left for cell in cells for line in cell.lines), default=0))
    rows: list[tuple[int, list[list[Cell]]]] = []  # each with a part for each page that it stands on
    for page, body in bodies:
        for position, row in enumerate(body):
            if len(rows) > 1 and position == 0 and _is_remainder(row, rows[-1][1][-1], always_filled, padding):
                rows[-1][1].append(row)
            else:
                rows.append((page, [row]))
    used = [n for n in range(len(header[0])) if any(part[n].lines for _, parts in rows for part in parts)]
    return [
        PrintedRow(
            page,
            tuple(_tidied(cell_text([part[column] for part in parts], padding)) for column in used),
            tuple(index for index, column in enumerate(used) if parts[0][column].merged),
        )
        for page, parts in rows
    ]


def _tidied(text: str) -> str:
    return "\n".join(filter(None, map(tidy, text.split("\n"))))


def _wording(row: Sequence[Cell]) -> list[str]:
    return ["".join(line.text.strip() for line in cell.lines) for cell in row]


def _repeated(grid: Grid, header: Sequence[list[str]]) -> int:
    """How many of its first rows repeat the header."""
    same = [_wording(row) == words for row, words in zip(grid.rows, header, strict=False)]
    return [*same, False].index(False)


def _is_remainder(row: Sequence[Cell], above: Sequence[Cell], always_filled: Sequence[int], padding: float) -> bool:
    """Whether a page's first row is the rest of the last row on the page before."""
    if row[0].right > row[1].left + 1 or above[0].right > above[1].left + 1:  # one of them heads a group of rows
        return False
    if any(not row[column].lines or not above[column].lines for column in always_filled):
        return True
    pairs = [(upper, cell) for cell, upper in zip(row, above, strict=True) if cell.lines]
    if all(
        upper.lines and runs_on(upper.lines[-1], cell.lines[0]) and upper.lines[0].text[0].isupper()
        for upper, cell in pairs
    ):
        return True
    if all(cell.lines for cell, upper in zip(row, above, strict=True) if upper.lines):
        return False
    return all(_wraps(upper, cell, padding) for upper, cell in pairs)


def _wraps(upper: Cell, lower: Cell, padding: float) -> bool:
    if not upper.lines or ends_sentence(upper.lines[-1]):
        return False
    return is_wrapped(upper.lines[-1], lower.lines[0], room_in(upper, upper.lines[-1], padding))
