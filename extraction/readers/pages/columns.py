"""Text that is set in columns side by side, as against a table whose rows run across."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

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
    """What is above two columns, the columns, and what is below them."""
    start, _, end, _ = around(items)
    lefts = Counter(
        int(item.left / 3) for item in items if start + _NARROWEST * width < item.left < end - _NARROWEST * width
    )
    ordered = sorted(items, key=lambda item: item.top)
    for x in sorted(3 * at - 1 for at, count in lefts.most_common(8) if count > 1):
        across = [item for item in ordered if item.left < x and item.right > x - 4]
        for top, bottom in zip(
            [-1e9, *(item.bottom for item in across)], [*(item.top for item in across), 1e9], strict=True
        ):
            band = [item for item in ordered if top < item.y < bottom and not (item.left < x and item.right > x - 4)]
            left, right = [item for item in band if item.left < x], [item for item in band if item.left >= x]
            if left and right and bottom < 1e9:
                left = _without_next_title(left, max(item.bottom for item in right))
            # A few lines side by side may be one row of a chart, unless they are most of the page.
            fewest = _FEWEST_LINES if len(band) > len(items) / 2 else 2 * _FEWEST_LINES
            if min(_lines(left), _lines(right)) >= fewest and _are_columns(left, right, level, width):
                own = {*map(id, left + right)}
                rest = [item for item in ordered if id(item) not in own]
                middle = right[0].y
                return [
                    [item for item in rest if item.y < middle],
                    left,
                    right,
                    [item for item in rest if item.y >= middle],
                ]
    return None


def _without_next_title(left: list[Item], end: float) -> list[Item]:
    """A short line under both columns belongs to what follows them."""
    for index, (above, item) in enumerate(pairwise(left), 1):
        if item.top > end and item.top - above.bottom > item.height and index > len(left) - 4:
            return left[:index]
    return left


def _are_columns(left: Sequence[Item], right: Sequence[Item], level: Sequence[Rule], width: float) -> bool:
    (start, top, gutter, bottom), (second, *_, end, _) = around(left), around(right)
    narrow, wide = sorted((gutter - start, end - second))
    if narrow < _NARROWEST * width or second - start < 0.42 * wide or second - gutter > 1.2 * narrow:
        return False
    if (
        sum(top + 5 < rule.at < bottom - 5 and rule.start < gutter - 20 and rule.end > second + 20 for rule in level)
        > 1
    ):
        return False
    ours, theirs = _openings(left), _openings(right)
    shared = sum(any(abs(one - other) < 2 for other in theirs) for one in ours)
    if shared > 1 and shared >= 0.7 * len(ours):
        return False
    long = [_lines([item for item in side if item.width > 0.7 * narrow]) for side in (left, right)]
    sides = sorted((item.order, n) for n, side in enumerate((left, right)) for item in side if isinstance(item, Span))
    stored_apart = sum(one[1] != other[1] for one, other in pairwise(sides)) <= 2 + len(sides) / 25
    if stored_apart:
        return min(long) >= 2
    return (
        min(long) >= 10
        and narrow > 0.8 * wide
        and all(n > 0.55 * _lines(side) for n, side in zip(long, (left, right), strict=True))
    )


def _lines(items: Sequence[Item]) -> int:
    return sum(1 if isinstance(item, Span) else len(item.rows) for item in items)


def _openings(items: Sequence[Item]) -> list[float]:
    """The heights at which text begins after a gap."""
    return [item.bottom for above, item in pairwise(items) if item.top - above.bottom > 0.7 * item.height]
