"""Text that is set in columns side by side, as against a table whose rows run across."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf

from extraction.readers.pages.rules import Rule
from extraction.readers.pages.shapes import Item, Span, around

_NARROWEST = 0.2  # of the page's width
_FEWEST_LINES = 4
_MOST_SPLITS = 8


def in_reading_order(items: list[Item], level: Sequence[Rule], width: float, splits: int = 0) -> Iterator[list[Item]]:
    """The parts of a page that are each read from top to bottom."""
    if not items:
        return
    split = _split(items, level, width) if splits < _MOST_SPLITS else None
    if not split:
        yield items
        return
    for column in split[1:3]:
        margin = max(item.right for item in column)
        for item in column:
            if isinstance(item, Span):
                item.margin = margin
    for part in split:
        yield from in_reading_order(part, level, width, splits + 1)


def _split(items: list[Item], level: Sequence[Rule], width: float) -> list[list[Item]] | None:
    """What is above the tallest two columns, the columns, and what is below them."""
    pairs = []
    for left, right in _sides(items, width):
        # A few lines side by side may be one row of a chart, unless they are most of the page.
        fewest = _FEWEST_LINES if len(left) + len(right) > len(items) / 2 else 2 * _FEWEST_LINES
        if _are_columns(left, right, level, width, fewest):
            pairs.append((left, right))
    if not pairs:
        return None
    left, right = max(pairs, key=lambda pair: len(pair[0]) + len(pair[1]))
    own, middle = {*map(id, left + right)}, right[0].y
    rest = [item for item in items if id(item) not in own]
    return [[item for item in rest if item.y < middle], left, right, [item for item in rest if item.y >= middle]]


def _sides(items: list[Item], width: float) -> Iterator[tuple[list[Item], list[Item]]]:
    """What stands to the left and to the right of each stretch of white that runs down the page."""
    start, _, end, _ = around(items)
    first, last = start + _NARROWEST * width, max(end - _NARROWEST * width, 0.56 * width)
    lefts = Counter(int(item.left / 3) for item in items if first < item.left < last)
    ordered = sorted(items, key=lambda item: item.y)
    for x in sorted(3 * at - 1 for at, _ in lefts.most_common(8)):
        across = [item for item in ordered if item.left < x and item.right > x - 4]
        beside = [item for item in ordered if item.left >= x or item.right <= x - 4]
        ys = [item.y for item in beside]
        tops, bottoms = [-inf, *(item.bottom for item in across)], [*(item.top for item in across), inf]
        for top, bottom in zip(tops, bottoms, strict=True):
            band = sorted(beside[bisect_right(ys, top) : bisect_right(ys, bottom)], key=lambda item: item.top)
            left, right = [item for item in band if item.left < x], [item for item in band if item.left >= x]
            if left and right:
                yield _without_next_title(left, max(item.bottom for item in right)) if bottom < inf else left, right


def _without_next_title(left: list[Item], end: float) -> list[Item]:
    """A short line under both columns belongs to what follows them."""
    for index, (above, item) in enumerate(pairwise(left), 1):
        if item.top > end and item.top - above.bottom > item.height and index > len(left) - 4:
            return left[:index]
    return left


def _are_columns(left: Sequence[Item], right: Sequence[Item], level: Sequence[Rule], width: float, fewest: int) -> bool:
    lines = _lines(left), _lines(right)
    if max(lines) < fewest:
        return False
    (start, top, gutter, bottom), (second, _, end, _) = around(left), around(right)
    rules = [rule for rule in level if top + 5 < rule.at < bottom - 5]
    if sum(rule.start < gutter - 20 and rule.end > second + 20 for rule in rules) > 1:
        return False
    ours, theirs = _openings(left), _openings(right)
    shared = sum(any(abs(one - other) < 2 for other in theirs) for one in ours)
    if shared > 1 and shared >= 0.7 * len(ours):
        return False
    sides = sorted((item.order, n) for n, side in enumerate((left, right)) for item in side if isinstance(item, Span))
    stored_apart = sum(one[1] != other[1] for one, other in pairwise(sides)) <= 2 + len(sides) / 25
    narrow, wide = sorted((gutter - start, end - second))

    def count_long(side: Sequence[Item], least: float) -> int:
        first, _, last, _ = around(side)
        own = sum(
            first - 9 < rule.start and rule.end - rule.start > least and (rule.end < second or side is right)
            for rule in rules
            if rule.start < last
        )
        return own + _lines([item for item in side if item.width > least])

    halved = gutter < 0.56 * width and second > 0.44 * width and wide > 0.3 * width
    if stored_apart and halved and max(count_long(side, 0.75 * wide) for side in (left, right)) >= 2 * _FEWEST_LINES:
        return True  # the other column may hold little but pictures
    if (
        min(lines) < fewest
        or narrow < _NARROWEST * width
        or second - start < 0.42 * wide
        or second - gutter > 1.2 * narrow
    ):
        return False
    long = [count_long(side, 0.7 * narrow) for side in (left, right)]
    if stored_apart:
        return min(long) >= 2
    return (
        min(long) >= 10 and narrow > 0.8 * wide and all(n > 0.55 * total for n, total in zip(long, lines, strict=True))
    )


def _lines(items: Sequence[Item]) -> int:
    return sum(1 if isinstance(item, Span) else len(item.rows) for item in items)


def _openings(items: Sequence[Item]) -> list[float]:
    """The heights at which text begins after a gap."""
    return [item.bottom for above, item in pairwise(items) if item.top - above.bottom > 0.7 * item.height]
