"""Lines into the paragraphs that were wrapped, across columns and pages."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from extraction.folding import tidy
from extraction.readers.pages.fonts import UNKNOWN
from extraction.readers.pages.lines import (
    LABEL,
    LEADERS,
    ends_sentence,
    is_full,
    is_hyphenated,
    joint,
    opens_item,
    runs_on,
)
from extraction.readers.pages.shapes import Item, Sheet, Span


class Placed(NamedTuple):
    sheet: Sheet
    line: Span
    indent: float
    room: float  # left at its end


class Text(NamedTuple):
    text: str
    lines: list[Placed]
    gap: float  # above it, in the size of its letters; large at the top of a page

    @property
    def first(self) -> Span:
        return self.lines[0].line

    @property
    def bold(self) -> bool:
        return all(placed.line.bold for placed in self.lines)


class Measures(NamedTuple):
    """How the document's running text is set."""

    size: float
    bold: bool
    leading: float  # from line to line of a paragraph, in the size of its letters
    right: dict[int, float]  # for each width of page, where long lines end


def measure(pages: Sequence[tuple[Sheet, list[Item]]], fallback_size: float) -> Measures:
    sizes: Counter[float] = Counter()
    steps: Counter[float] = Counter()
    spans = [span for sheet, _ in pages for span in sheet.spans]
    bold = sum(len(span.text) * (1 if span.bold else -1) for span in spans) > 0
    ends: dict[int, list[float]] = {}
    for sheet, items in pages:
        lines = [item for item in items if isinstance(item, Span)]
        ends.setdefault(round(sheet.width), []).extend(line.right for line in lines)
        for line in lines:
            sizes[round(line.size * 2) / 2] += len(line.text) * (len(line.text) > 12 and line.bold <= bold)
        for line, following in pairwise(lines):
            if line.width > 20 * line.size and not ends_sentence(line) and 0.8 < _step(line, following) < 2.6:
                steps[round(_step(line, following), 1)] += not opens_item(following)
    right = {
        width: sorted(found)[len(found) * 19 // 20] if len(found) > 150 else width for width, found in ends.items()
    }
    size = sizes.most_common(1)[0][0] if sizes.total() > 300 else fallback_size
    return Measures(size, bold, steps.most_common(1)[0][0] if steps.total() > 4 else 1.5, right)


def place(sheet: Sheet, items: Sequence[Item], measures: Measures) -> dict[int, Placed]:
    """Each line of the sheet with its margins, by its identity."""
    lines = [item for item in items if isinstance(item, Span)]
    left = min((item.left for item in items), default=0)
    ends = sorted((line.right for line in lines), reverse=True)
    # Full lines end together; a page of short ones has only its left margin and other pages to go by.
    full = len(ends) > 2 and ends[0] - ends[2] < 2.5 * measures.size and ends[2] > 0.7 * sheet.width
    margin = ends[1] if full else max([min(sheet.width - left, measures.right[round(sheet.width)]), *ends[:1]])
    placed = {id(line): Placed(sheet, line, line.left - left, (line.margin or margin) - line.right) for line in lines}
    for pair in pairwise(lines):
        # Chinese fills its lines, so two that end together in mid-sentence show a nearer margin: a box, or a picture.
        if (
            abs(pair[0].right - pair[1].right) < 0.6 * pair[0].size
            and not opens_item(pair[1])
            and all(map(_is_cut_short, pair))
        ):
            placed |= {id(line): placed[id(line)]._replace(room=0) for line in pair}
    return placed


def _is_cut_short(line: Span) -> bool:
    return line.width > 14 * line.size and not line.text.isascii() and not ends_sentence(line)


def paragraphs(lines: Sequence[Placed], measures: Measures) -> Iterator[Text]:
    """Labels that were set aside wait until the paragraph before them has ended."""
    places = {id(placed): index for index, placed in enumerate(lines)}
    labels = [Text(tidy(placed.line.text), [placed], 0) for placed in lines if placed.line.turned]
    texts = [*_joined([placed for placed in lines if not placed.line.turned], measures), *labels]
    ordered = sorted(texts, key=lambda text: places[id(text.lines[0])])
    return (text for text in ordered if text.text.strip(UNKNOWN + " "))


def _joined(lines: Sequence[Placed], measures: Measures) -> Iterator[Text]:
    start, gap = 0, 9.0
    for index in range(1, len(lines) + 1):
        if index == len(lines) or not _goes_on(lines[start], lines[index - 1], lines[index], measures):
            own = list(lines[start:index])
            joints = [joint(one.line, other.line, one.room) for one, other in pairwise(own)]
            text = tidy("".join(placed.line.text + end for placed, end in zip(own, [*joints, ""], strict=True)))
            yield Text(text, own, gap)
            if index < len(lines):
                step = _step(own[-1].line, lines[index].line)
                start, gap = index, step - 1 if step > 0 and own[-1].sheet is lines[index].sheet else 9


def _step(line: Span, following: Span) -> float:
    return (following.bottom - line.bottom) / following.size


def _goes_on(first: Placed, last: Placed, after: Placed, measures: Measures) -> bool:
    line, following = last.line, after.line
    if abs(line.size - following.size) > 0.08 * line.size or LEADERS.search(line.text):
        return False
    step, shift = _step(line, following), (following.left - line.left) / line.size
    full, unfinished = is_full(line, following, last.room), not ends_sentence(line)
    if last.sheet is not after.sheet or step < 0:  # the next page or column
        plain = line.bold == following.bold and not opens_item(following)
        return plain and unfinished and (runs_on(line, following) or (full and not following.text[0].isupper()))
    large = line.size > 1.12 * measures.size
    if step > max(measures.leading + 0.25, 1.45 if large else 1.3) and not (
        step < 2.3 and full and runs_on(line, following)
    ):
        return False
    centred = abs(following.x - line.x) < 0.5 * line.size
    if full and is_hyphenated(line):
        return True
    if opens_item(following):
        # "… as in step (2) of this task" wraps to where the text stands, not to where labels do.
        hangs = first is not last and abs(shift) < 0.3 and following.left > first.line.left + line.size
        return hangs and full and unfinished and following.text[0] in "(（" and not LABEL.match(line.text)
    if first is last:
        hanging = opens_item(line) or line.gapped
        aligned = -4 < shift < (16 if hanging else 0.8 if not unfinished else 4)
    else:
        aligned = abs(shift) < 0.8
    if not (aligned or centred):
        return False
    if runs_on(line, following) and (full or line.width > 9 * line.size or shift > 0.5):
        return True
    if line.bold != following.bold and (line.width < 25 * line.size or not unfinished):
        return False
    if large and unfinished and last.room < line.width / 2:
        return True
    return full
