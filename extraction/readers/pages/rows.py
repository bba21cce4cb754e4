"""Where the rows of a table begin, when its columns are known and its cells are not ruled."""

import re
from collections.abc import Sequence
from itertools import pairwise

from extraction.readers.pages.lines import ends_sentence, is_wrapped, opens_item, runs_on
from extraction.readers.pages.rules import Rule
from extraction.readers.pages.shapes import Cell, Span

_DIGITS = re.compile(r"\d+")
_CAPITALISED = re.compile("[A-Z][a-z]")

_Line = dict[int, Span]  # a line of print across the table, by column


def split_rows(columns: Sequence[Cell], level: Sequence[Rule]) -> list[list[Cell]]:
    """`columns` hold all their lines."""
    lines = _across(columns)
    ys = [min(span.y for span in line.values()) for line in lines]
    ruled = {}
    for index, (above, below) in enumerate(pairwise(ys), 1):
        between = [rule for rule in level if above < rule.at < below]
        divided = {n for n, column in enumerate(columns) if any(_divides(rule, column) for rule in between)}
        if len(divided) > min(1, len(columns) - 2) and not _underlines(between, lines[index - 1]):
            ruled[index] = divided
    worded = _worded_starts(lines, ys, columns, set(ruled))
    centred = _is_staggered(lines, ys) and (len(ruled) > 1 or len(lines) < 14)
    trust_rules = (centred and bool(ruled)) or (len(ruled) > 1 and len(worded - set(ruled)) <= 1.5 * len(ruled))
    starts = sorted({0, *ruled, *(() if trust_rules else worded)})
    rows: list[list[Cell]] = []
    for start, end in pairwise([*starts, len(lines)]):
        own = [[line[n] for line in lines[start:end] if n in line] for n in range(len(columns))]
        first = next(n for n, spans in enumerate(own) if spans)
        rows.append(
            [
                Cell(
                    column.left,
                    ys[start],
                    column.right,
                    ys[end - 1],
                    spans,
                    merged=bool(rows) and start > 1 and n < first,
                )
                for n, (column, spans) in enumerate(zip(columns, own, strict=True))
            ]
        )
    return rows


def _divides(rule: Rule, column: Cell) -> bool:
    return rule.start < column.left + 0.3 * column.width and rule.end > column.x


def _underlines(rules: Sequence[Rule], line: _Line) -> bool:
    """Whether they only underline words; those of a header end its row all the same."""
    return len(line) == 1 and all(
        rule.end - rule.start < span.width + span.size for rule in rules for span in line.values()
    )


def _across(columns: Sequence[Cell]) -> list[_Line]:
    lines: list[_Line] = []
    y = 0.0
    for n, span in sorted(((n, span) for n, cell in enumerate(columns) for span in cell.lines), key=lambda e: e[1].y):
        if not lines or span.y - y > 0.4 * span.size or n in lines[-1]:
            lines.append({})
            y = span.y
        lines[-1][n] = span
    return lines


def _worded_starts(lines: Sequence[_Line], ys: Sequence[float], columns: Sequence[Cell], ruled: set[int]) -> set[int]:
    """The lines that begin a row, to judge by the room above them and by their words."""
    size = min(span.size for span in lines[0].values())
    steps = [below - above for above, below in pairwise(ys)]
    leading = min((step for step in steps if step > 0.9 * size), default=0)
    spaced = {index for index, step in enumerate(steps, 1) if step > min(leading + 0.3 * size, 1.9 * size)}
    staggered = _is_staggered(lines, ys)
    starts, opening = set(), lines[0]
    for index, (above, line) in enumerate(pairwise(lines), 1):
        if index in spaced:
            begins = 0 in line or len(line) > 1 or staggered
        elif staggered and len(spaced) > 1:
            begins = False
        elif 0 in line:
            begins = 0 not in above or _begins_row(opening, above, line, columns, wary=len(spaced - ruled) > 1)
        else:
            first = min(line)
            begins = len(line) > 1 and (
                first not in above or all(map(opens_item, line.values())) or _all_end(above, line)
            )
        if begins or index in ruled:
            starts.add(index)
            opening = line
    # Where nearly every line is a row, so is one that happens to fill its columns.
    full = {
        index
        for index, line in enumerate(lines)
        if index and len(line) == len(columns) and not line[0].text[0].islower()
    }
    return starts | full if len(full & starts) > 0.6 * len(lines) else starts


def _is_staggered(lines: Sequence[_Line], ys: Sequence[float]) -> bool:
    """Whether cells are centred on their rows, so that the lines of one fall between those of another."""
    size = min(span.size for span in lines[0].values())
    return any(below - above < 0.9 * size for above, below in pairwise(ys))


def _all_end(above: _Line, line: _Line) -> bool:
    return all(n in above and ends_sentence(above[n]) for n in line)


def _begins_row(opening: _Line, above: _Line, line: _Line, columns: Sequence[Cell], *, wary: bool) -> bool:
    """For a line with no room above it, and with text in the first column as the one before has."""
    first, model = line[0], opening.get(0, above[0])
    if _shape(first) == _shape(model) or (opens_item(first) and opens_item(model)):
        return True
    if runs_on(above[0], first) or first.left > model.left + 0.6 * first.size or (wary and len(line) == 1):
        return len(line) > 1 and first.left > model.left + 0.6 * first.size and _all_break(above, line, columns)
    if len(line) > 1 and _CAPITALISED.match(first.text) and not any(span.text[0].islower() for span in line.values()):
        return True
    return any(_breaks(above, n, span, columns) for n, span in line.items() if n == 0 or not opens_item(span))


def _all_break(above: _Line, line: _Line, columns: Sequence[Cell]) -> bool:
    return all(_breaks(above, n, span, columns) for n, span in line.items() if n)


def _breaks(above: _Line, n: int, span: Span, columns: Sequence[Cell]) -> bool:
    if n not in above or columns[n].width < 5 * span.size:
        return True
    one_word = above[n].text.isascii() and " " not in above[n].text.strip() and not span.text[0].islower()
    return one_word or not is_wrapped(above[n], span, columns[n].right - above[n].right)


def _shape(span: Span) -> str | int:
    """Codes of one series have the same."""
    shape, numbers = _DIGITS.subn("0", span.text.strip())
    return shape if numbers else id(span)
