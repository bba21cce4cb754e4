"""Tables with no upright rules, found by the white gutters that their lines share; and labels that hang in a margin."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from msgspec.structs import replace

from extraction.folding import HAN
from extraction.readers.pages.lines import LEADERS, joined, opens_item, to_line
from extraction.readers.pages.rows import split_rows
from extraction.readers.pages.rules import Rule
from extraction.readers.pages.shapes import Cell, Grid, Item, Span, around

_NARROWEST_GUTTER = 0.6  # of the letters' size
_WIDEST_STEP = 5  # between two lines of a table
_CODE = re.compile(r"^\S{0,6} ?\S*\d\d\S* ?$")
_TITLE = re.compile(rf"[a-z]{{3}}|[A-Z]{{3}} [A-Z]{{3}}|[{HAN}]")

_Row = list[Span]
_Range = tuple[float, float]


def with_charts(rows: Sequence[_Row], level: Sequence[Rule], carried: Grid | None) -> list[Item]:
    """The lines and tables of one column. `carried` is the table with which the page before ended."""
    rows = [_whole(row, following) for row, following in pairwise([*rows, []])]
    items: list[Item] = []
    done = _continuation(rows, carried) if carried else 0
    if carried and done:
        full = [index for index in range(done) if len(rows[index]) > 1]
        done = max([done, *(_end(rows, index) for index in full[:1])])
        own = _column_starts(rows[:done]) if full else []
        items.append(_grid(_cells(rows[:done], own if len(own) >= len(carried.columns) else carried.columns), level))
    start = done
    while start < len(rows):
        end = _end(rows, start) if len(rows[start]) > 1 else start
        first = _beginning(rows, start, done) if end > start + 1 else start
        found = _read(rows[first:end], level) if end > start + 1 else []
        if found:
            items += [*map(to_line, rows[done:first]), *found]
            start = done = end
        else:
            start += 1
    return [*items, *map(to_line, rows[done:])]


def _whole(row: _Row, following: _Row) -> _Row:
    """A line of the contents is one line, and so is a bold code with its bold title over plain text."""
    coded = len(row) == 2 and row[0].bold and row[1].bold and _CODE.match(row[0].text) and _TITLE.search(row[1].text)
    if coded and following and not following[-1].bold:
        return [replace(to_line(row), gapped=False)]
    return [to_line(row)] if len(row) > 1 and LEADERS.search(to_line(row).text) else row


def _gap(above: _Row, below: _Row) -> float:
    return (below[0].top - above[0].bottom) / below[0].size


def _left_open(gutters: Sequence[_Range], row: _Row) -> list[_Range]:
    least = _NARROWEST_GUTTER * row[0].size
    free = pairwise([(-1e9, -1e9), *((span.left, span.right) for span in row), (1e9, 1e9)])
    shared = ((max(start, one[1]), min(end, other[0])) for one, other in free for start, end in gutters)
    return [(start, end) for start, end in shared if end - start >= least]


def _end(rows: Sequence[_Row], start: int) -> int:
    """Where the lines that keep to the gutters of the first one end."""
    gutters = [(one.right, other.left) for one, other in pairwise(rows[start])]
    second, sure, plain = rows[start][1].left, start + 1, not rows[start][0].bold
    lefts = [span.left for span in rows[start][1:]]
    strays = 0
    for index in range(start + 1, len(rows)):
        row, gap = rows[index], _gap(rows[index - 1], rows[index])
        first, alone = row[0], len(row) == 1
        leading = first.left < second - first.size
        if (
            not (gutters := _left_open(gutters, row))
            or gap > _WIDEST_STEP
            or (alone and leading and first.right > second)
        ):
            break
        if leading and (
            first.size > 1.12 * rows[start][0].size or (first.bold and plain and row[-1].bold and gap > 0.3)
        ):
            break
        if alone and (gap > 0.55 or strays) and not any(abs(first.left - left) < 1.5 * first.size for left in lefts):
            strays += gap > 0.55
            if strays > 1:
                break
            continue
        if not alone:
            lefts += [span.left for span in row[1:]]
            second = min(second, row[1].left) if leading else second
            plain = not first.bold if leading else plain
        sure, strays = index + 1, 0
    return sure


def _beginning(rows: Sequence[_Row], start: int, limit: int) -> int:
    """A first row may begin higher in a cell that has more lines."""
    second = rows[start][1].left
    while start > limit and _gap(rows[start - 1], rows[start]) < 0.35:
        above = rows[start - 1][0]
        staggered = _gap(rows[start - 1], rows[start]) < -0.15
        if len(rows[start - 1]) > 1 or not (staggered or above.left > second - 2 * above.size):
            break
        start -= 1
    return start


def _continuation(rows: Sequence[_Row], carried: Grid) -> int:
    """How many lines at the top of the page stand in the columns of the table before."""
    count = 0
    for index, row in enumerate(rows):
        places = [bisect_right(carried.columns, span.left + span.size) - 1 for span in row]
        limits = [*carried.columns[1:], carried.right + 6 * row[0].size]
        fits = all(
            place >= 0 and span.right < limits[place] and span.left - carried.columns[place] < 3 * span.size
            for place, span in zip(places, row, strict=True)
        )
        centred = any(_gap(row, following) < -0.15 for following in rows[index + 1 : index + 2])
        apart = index and _gap(rows[index - 1], row) > 0.55 and not centred
        if not fits or len({*places}) < len(row) or (places == [0] and (apart or row[0].bold)):
            break
        count = index + 1 if places != [0] or count == index > 0 else count
    return count


def _read(rows: Sequence[_Row], level: Sequence[Rule]) -> list[Item]:
    starts = _column_starts(rows)
    if len(starts) < 2:
        return []
    columns = _cells(rows, starts)
    if len(columns) == 2 and (hanging := list(_hanging(columns, level))):
        return list(hanging)
    full = [row for row in rows if len(row) > 1]
    tight = max(other.left - one.right for row in full for one, other in pairwise(row)) < 1.8 * rows[0][0].size
    if len(full) < 2 + tight or sum(map(_is_aligned, columns)) < max(2, len(columns) / 2):
        return []
    return [_grid(columns, level)]


def _column_starts(rows: Sequence[_Row]) -> list[float]:
    usual = Counter(len(row) for row in rows if len(row) > 1).most_common(1)[0][0]
    models = [row for row in rows if len(row) == usual][:7]

    def straddles(span: Span) -> bool:
        left, right = span.left - _NARROWEST_GUTTER * span.size, span.right + _NARROWEST_GUTTER * span.size
        crossed = (sum(left < other.right and other.left < right for other in row) > 1 for row in models)
        return sum(crossed) > len(models) / 2

    starts: list[float] = []
    reached = -1e9
    for span in sorted((span for row in rows for span in row if not straddles(span)), key=lambda span: span.left):
        if span.left - reached >= _NARROWEST_GUTTER * span.size:
            starts.append(span.left)
        reached = max(reached, span.right)
    # A centred header and the text under it are one column: no line has both.
    places = [{bisect_right(starts, span.left) - 1 for span in row} for row in rows]
    kept = [0]
    for column in range(1, len(starts)):
        if any(column in own and own.intersection(range(kept[-1], column)) for own in places):
            kept.append(column)
    return [starts[column] for column in kept] if starts else []


def _cells(rows: Sequence[_Row], starts: Sequence[float]) -> list[Cell]:
    columns: list[list[Span]] = [[] for _ in starts]
    for row in rows:
        last = None
        for span in row:
            place = max(0, bisect_right(starts, span.left + min(span.size, span.width / 2)) - 1)
            columns[place].append(joined(columns[place].pop(), span) if place == last else span)
            last = place
    _, top, _, bottom = around([span for row in rows for span in row])
    return [
        Cell(start, top, max((span.right for span in spans), default=start), bottom, spans)
        for start, spans in zip(starts, columns, strict=True)
    ]


def _is_aligned(column: Cell) -> bool:
    """The labels of a drawing are not."""
    edges = zip(*((span.left, span.x, span.right) for span in column.lines), strict=True)
    shared = (sum(b - a < 2.5 for a, b in pairwise(sorted(edge))) for edge in edges)
    return len(column.lines) < 3 or max(shared) >= (len(column.lines) - 1) / 2


def _grid(columns: Sequence[Cell], level: Sequence[Rule]) -> Grid:
    for column, following in pairwise(columns):
        # Where one line alone is the longest, the column may well be wider than that.
        if sum(line.right > column.right - line.size for line in column.lines) == 1:
            column.right = max(column.right, following.left - 3 * column.lines[0].size)
    return Grid(*around(columns), split_rows(columns, level), [column.left for column in columns], False)


def _hanging(columns: Sequence[Cell], level: Sequence[Rule]) -> Iterator[Span]:
    """Running text with labels in its margin: "Remedy:" joins its text, and a bold title goes before it."""
    labels, text = columns
    if not labels.lines or not text.lines or labels.width > text.width:
        return
    colons = sum(label.text.rstrip().endswith((":", "：")) for label in labels.lines)
    rules = sum(labels.top < rule.at < labels.bottom and rule.start < labels.x < text.x < rule.end for rule in level)
    titles = all(label.bold or label.size > 1.1 * median(line.size for line in text.lines) for label in labels.lines)
    prose = len(text.lines) >= 3 * len(labels.lines) and text.width > 2.5 * labels.width
    single = len(labels.lines) == 1 or (
        all(map(opens_item, labels.lines))
        and not any(map(opens_item, text.lines))
        and labels.width < 4 * labels.lines[0].size
    )
    if rules > 1 or not (colons >= 0.4 * len(labels.lines) or (titles and prose) or single):
        return
    groups: list[list[Span]] = []
    for label in labels.lines:
        above = groups[-1][-1] if groups else None
        wrapped = (
            above and label.top - above.bottom < 0.5 * label.size and not above.text.rstrip().endswith((":", "："))
        )
        if wrapped and not opens_item(label) and (colons < len(labels.lines) - 1 or label.text[0].islower()):
            groups[-1].append(label)
        else:
            groups.append([label])
    waiting = [_stacked(group) for group in groups]
    for line in text.lines:
        while waiting and waiting[0].y < line.y - 0.5 * line.size:
            yield waiting.pop(0)
        if waiting and waiting[0].y < line.y + 0.5 * line.size:
            label = waiting.pop(0)
            if (
                label.bold
                and not line.bold
                and not label.text.rstrip().endswith((":", "："))
                and label.text[0].isalpha()
            ):
                yield label
            else:
                line = joined(label, line)
                line.gapped = False
        yield line
    yield from waiting


def _stacked(lines: Sequence[Span]) -> Span:
    first = lines[0]
    text = ("" if not first.text.isascii() else " ").join(line.text.strip() for line in lines)
    return Span(
        first.left, first.top, first.right, first.bottom, text, first.size, first.first_word, first.bold, first.order
    )
