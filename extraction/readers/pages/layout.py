"""A sheet's spans and rules into lines and tables, in the order in which they are read."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from extraction.readers.pages.charts import with_charts
from extraction.readers.pages.columns import in_reading_order
from extraction.readers.pages.grids import ruled_grids
from extraction.readers.pages.lines import LABEL, joined, to_rows
from extraction.readers.pages.rules import Rule, joined_rules
from extraction.readers.pages.shapes import Box, Grid, Item, Sheet, Span

_SECTION_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2})*\.?")


def lay_out(sheet: Sheet, carried: Grid | None) -> list[Item]:
    """`carried` is the unruled table with which the page before ended."""
    rules = joined_rules(sheet.rules)
    grids, loose = ruled_grids(sheet.spans, rules)
    level = [rule for rule in rules.level if not any(_is_of(rule, grid) for grid in grids)]
    parts = [span for row in to_rows(span for span in loose if not span.turned) for span in _with_labels(row)]
    for part in parts:
        part.underlined = any(_underlines(rule, part) for rule in level)
    labels = _labels_of_drawings(parts, sheet.pictures)
    parts = [part for part in parts if id(part) not in labels]
    items: list[Item] = []
    for region in in_reading_order([*parts, *grids], level, sheet.width):
        ordered = sorted(region, key=lambda item: item.top + (item.height / 2 if isinstance(item, Span) else 0))
        for _, group in groupby(ordered, key=type):
            run = list(group)
            items += [item for item in run if isinstance(item, Grid)]
            rows = to_rows(item for item in run if isinstance(item, Span))
            items += with_charts(rows, level, None if items else carried)
    aside = [*(replace(label, turned=True) for label in labels.values()), *(span for span in loose if span.turned)]
    return _with_aside(items, aside)


def _with_aside(items: list[Item], aside: list[Span]) -> list[Item]:
    """A table that ends the page stays last, to be joined with its rest."""
    if items and isinstance(items[-1], Grid):
        first = len(items) - 1
        while first and isinstance(above := items[first - 1], Span) and items[-1].top - above.top < 4 * above.size:
            first -= 1
        return [*items[:first], *aside, *items[first:]] if first else [*items, *aside]
    return [*items, *aside]


def _labels_of_drawings(parts: Sequence[Span], pictures: Sequence[Box]) -> dict[int, Span]:
    """Words in or by a drawing that running text stands beside. They would fall into its sentences."""
    long = [part for part in parts if part.width > 18 * part.size]
    drawings = [box for box in pictures if max(box.width, box.height) > 35 and not any(map(box.holds, long))][:200]

    def is_label(part: Span) -> bool:
        em = part.size
        if not any(
            box.left - em < part.right and part.left < box.right + em and box.top - em < part.y < box.bottom + em
            for box in drawings
        ):
            return False
        beside = (line for line in long if abs(line.y - part.y) < 1.2 * line.size)
        return any(line.right < part.left or (part.right < line.left and em < 0.92 * line.size) for line in beside)

    return {id(part): part for part in parts if drawings and part.width < 12 * part.size and is_label(part)}


def _is_of(rule: Rule, grid: Grid) -> bool:
    return grid.top - 2 < rule.at < grid.bottom + 2 and grid.left - 5 < rule.start and rule.end < grid.right + 5


def _underlines(rule: Rule, span: Span) -> bool:
    under = span.bottom - 0.3 * span.size < rule.at < span.bottom + 0.2 * span.size
    return under and abs(rule.end - span.right) < span.size and -span.size < rule.start - span.left < 3.5 * span.size


def _with_labels(row: Sequence[Span]) -> Iterator[Span]:
    """A list's marker or a section's number is one with the text after it, and no column."""
    held = row[0]
    for span in row[1:]:
        label, gap = held.text.strip(), (span.left - held.right) / span.size
        titled = len(row) == 2 and span.text[0].isalpha() and ((held.bold and span.bold) or "." in label)
        if (LABEL.fullmatch(label) and gap < (2 if label in "-–—*" else 4)) or (
            titled and gap < 5 and _SECTION_NUMBER.fullmatch(label)
        ):
            held = joined(held, span)
            held.gapped = False
        else:
            yield held
            held = span
    yield held
