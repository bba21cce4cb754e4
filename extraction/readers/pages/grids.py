"""Tables whose cells are ruled. A frame around a page or a note is no table, and its text is left loose."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise, product

from extraction.readers.pages.lines import to_lines
from extraction.readers.pages.rows import split_rows
from extraction.readers.pages.rules import TOLERANCE, Net, Rule, nets
from extraction.readers.pages.shapes import Box, Cell, Grid, Span

_NARROWEST_COLUMN = 7  # points; anything less is a kink in a rule
_LOWEST_ROW = 6
_MOST_CELLS = 20_000
_FEWEST_FILLED = 0.25  # of the cells; a drawing has fewer
_MOST_LINES_ACROSS = 3  # in a cell as wide as the table; more are a text of their own

_Place = tuple[int, int]


def ruled_grids(spans: Sequence[Span], rules: Net) -> tuple[list[Grid], list[Span]]:
    """The tables, and the spans outside them."""
    grids: list[Grid] = []
    loose = list(spans)
    for whole, net in sorted(((_extent(net), net) for net in nets(rules)), key=lambda pair: pair[0].height):
        across = sum(rule.end - rule.start > 0.8 * whole.width for rule in net.level)
        dividing = any(
            whole.left + _NARROWEST_COLUMN < rule.at < whole.right - _NARROWEST_COLUMN for rule in net.upright
        )
        inside = [span for span in loose if whole.holds(span)] if across and dividing else []
        if len(inside) > 1:
            found, taken = _grids(net, whole, inside)
            grids += found
            loose = [span for span in loose if id(span) not in taken]
    return grids, loose


def _extent(net: Net) -> Box:
    xs = [x for rule in net.level for x in rule[1:]] + [rule.at for rule in net.upright]
    ys = [y for rule in net.upright for y in rule[1:]] + [rule.at for rule in net.level]
    return Box(min(xs), min(ys), max(xs), max(ys))


def _grids(net: Net, whole: Box, spans: Sequence[Span]) -> tuple[list[Grid], set[int]]:
    xs = _distinct([whole.left, *(rule.at for rule in net.upright), whole.right], _NARROWEST_COLUMN)
    ys = _distinct([whole.top, *(rule.at for rule in net.level), whole.bottom], _LOWEST_ROW)
    if len(xs) < 3 or not 0 < len(xs) * (len(ys) - 1) < _MOST_CELLS:
        return [], set()
    owners = _without_islands(_owners(net, xs, ys))
    columns = sorted({column for _, column in owners.values()})
    held: defaultdict[_Place, list[Span]] = defaultdict(list)
    for span in spans:
        x = min(span.x, span.left + span.size)
        held[owners[min(bisect_right(ys, span.y), len(ys) - 1) - 1, max(bisect_right(xs[:-1], x), 1) - 1]].append(span)
    if len(held) < _FEWEST_FILLED * len({*owners.values()}) or sum(span.turned for span in spans) > 0.4 * len(spans):
        return [], set()
    ends: dict[_Place, _Place] = {}
    for place, owner in owners.items():
        ends[owner] = max(place[0], ends.get(owner, place)[0]), max(place[1], ends.get(owner, place)[1])

    def cell_at(row: int, column: int) -> Cell:
        owner = owners[row, column]
        last_row, last_column = ends[owner]
        lines = to_lines(held.get((row, column), ()))
        merged = owner[0] < row and owner[1] == column
        return Cell(xs[column], ys[row], xs[last_column + 1], ys[last_row + 1], lines, merged)

    rows = [(row, [cell_at(row, column) for column in columns]) for row in range(len(ys) - 1)]
    rows = [(row, cells) for row, cells in rows if any(cell.lines for cell in cells)]
    grids, taken = [], set()
    for framed, group in groupby(rows, key=lambda entry: _is_frame(entry[1], whole)):
        numbers, run = zip(*group, strict=True)
        if not framed and any(sum(bool(cell.lines) for cell in cells) > 1 for cells in run):
            bottom = max(cell.bottom for cell in run[-1])
            grids.append(
                Grid(
                    whole.left,
                    run[0][0].top,
                    whole.right,
                    bottom,
                    list(_with_unruled_rows(run)),
                    [xs[n] for n in columns],
                    True,
                )
            )
            taken |= {id(span) for (row, _), own in held.items() if row in numbers for span in own}
    return grids, taken


def _is_frame(cells: Sequence[Cell], whole: Box) -> bool:
    filled = [cell for cell in cells if cell.lines]
    wide = len(filled) == 1 and filled[0].width > 0.93 * whole.width
    return wide and len(filled[0].lines) > _MOST_LINES_ACROSS


def _with_unruled_rows(rows: Sequence[list[Cell]]) -> Iterator[list[Cell]]:
    """Some tables rule their columns and their header, but not their rows."""
    total = sum(len(cell.lines) for cells in rows for cell in cells)
    for cells in rows:
        crowded = len(rows) <= 3 and len(cells[0].lines) > 1 and sum(len(cell.lines) for cell in cells) > 0.6 * total
        parts = split_rows(cells, []) if crowded else []
        spaced = all(row[0].top - above[0].bottom > 1.7 * cells[0].lines[0].size for above, row in pairwise(parts))
        yield from parts if sum(sum(bool(cell.lines) for cell in part) > 1 for part in parts) > 2 - spaced else [cells]


def _distinct(positions: Iterable[float], least_apart: float) -> list[float]:
    kept: list[float] = []
    for position in sorted(positions):
        if not kept or position - kept[-1] >= least_apart:
            kept.append(position)
    return kept


def _drawn(rules: Sequence[Rule], positions: Sequence[float], stops: Sequence[float]) -> set[_Place]:
    """At which of the `positions` a rule runs from which of the `stops` to the next."""
    drawn = set()
    for rule in rules:
        at = bisect_right(positions, rule.at) - 1
        for index, (start, end) in enumerate(pairwise(stops)):
            slack = min(2 * TOLERANCE + 1, (end - start) / 2)
            if rule.start <= start + slack and rule.end >= end - slack:
                drawn.add((at, index))
    return drawn


def _without_islands(owners: dict[_Place, _Place]) -> dict[_Place, _Place]:
    """A box that is drawn around a word inside a cell is no cell."""
    for (row, column), owner in list(owners.items()):
        around = owners.get((row, column - 1))
        if around and around != owner and around == owners.get((row, column + 1)):
            owners[row, column] = around
    return owners


def _owners(net: Net, xs: Sequence[float], ys: Sequence[float]) -> dict[_Place, _Place]:
    """For each row and column, the first row and column of the cell that covers it."""
    tops, lefts = _drawn(net.level, ys, xs), _drawn(net.upright, xs, ys)
    owners: dict[_Place, _Place] = {}
    places = list(product(range(len(ys) - 1), range(len(xs) - 1)))
    known = set(places)
    for first in places:
        reached = [first]
        while reached:
            row, column = place = reached.pop()
            if place in known and place not in owners:
                owners[place] = first
                sides = (
                    ((row, column) in tops, (row - 1, column)),
                    ((row + 1, column) in tops, (row + 1, column)),
                    ((column, row) in lefts, (row, column - 1)),
                    ((column + 1, row) in lefts, (row, column + 1)),
                )
                reached += [beyond for ruled, beyond in sides if not ruled]
    return owners
