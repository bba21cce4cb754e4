"""What pages repeat around their text: running heads, page numbers, side tabs and revision marks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from extraction.folding import tidy
from extraction.readers.pages.lines import LABEL, to_line, to_rows
from extraction.readers.pages.rules import Rule, joined_rules
from extraction.readers.pages.shapes import Sheet, Span
from extraction.readers.pages.wording import is_page_number

_MARGIN = 0.17  # of the page's height
_EDGE = 0.1
_SIDE = 0.075  # of its width
_NEARBY = 4  # pages
_DIGITS = re.compile(r"\d{1,9}")
_REVISION_MARK = re.compile(r"[A-Z|│]")


class _Row(NamedTuple):
    spans: list[Span]
    parts: list[Span]
    height: int  # from the top, or below zero from the bottom
    at_edge: bool
    in_table: bool


class _Repeats:
    """On which pages each wording stands at each height."""

    def __init__(self, sheets: Sequence[Sheet], margins: Sequence[Sequence[_Row]]) -> None:
        self._pages: defaultdict[tuple[int, str], set[int]] = defaultdict(set)
        for sheet, rows in zip(sheets, margins, strict=True):
            for row in rows:
                for part in row.parts:
                    for wording in (_wording(part), *_counted(part, sheet.page)):
                        for height in (row.height - 1, row.height, row.height + 1):
                            self._pages[height, wording].add(sheet.page)

    def pages(self, row: _Row, wording: str) -> set[int]:
        return self._pages[row.height, wording]

    def share(self, row: _Row, page: int, *, times: int, counting: bool) -> float:
        """How much of the row stands on so many pages nearby, as it is or with its number `counting` the pages."""
        nearby = {*range(page - _NEARBY, page + _NEARBY + 1)}
        repeated = 0
        for part in row.parts:
            wordings = [_wording(part), *(_counted(part, page) if counting else ())]
            repeated += len(part.text) * any(len(self.pages(row, each) & nearby) > times for each in wordings)
        return repeated / sum(len(part.text) for part in row.parts)


def strip_furniture(sheets: Sequence[Sheet], usual_size: float) -> list[str]:
    """Takes it off the sheets, and gives its distinct wordings, the most frequent first."""
    _strip_sides(sheets)
    tops, bottoms = ([_margin_rows(sheet, top=top) for sheet in sheets] for top in (True, False))
    wordings: Counter[str] = Counter()
    examples: dict[str, str] = {}
    for margins in (tops, bottoms):
        for text in _strip_margins(sheets, margins, usual_size):
            if sum(map(str.isalpha, text)) > 1 and not is_page_number(text):
                wordings[key := _DIGITS.sub("", text)] += 1
                examples.setdefault(key, tidy(text))
    return [examples[key] for key, times in wordings.most_common() if times > 1]


def _wording(span: Span) -> str:
    return span.text.replace(" ", "")


def _counted(span: Span, page: int) -> list[str]:
    """The wording with each number in turn counted from the page's own."""
    text = _wording(span)
    return [f"{text[: n.start()]}<{int(n[0]) - page}>{text[n.end() :]}" for n in [*_DIGITS.finditer(text)][-3:]]


def _margin_rows(sheet: Sheet, *, top: bool) -> list[_Row]:
    """From the edge inwards."""

    def depth(y: float) -> float:
        return (y if top else sheet.height - y) / sheet.height

    spans = [span for span in sheet.spans if depth(span.y) < _MARGIN]
    upright = joined_rules([rule for rule in sheet.rules if rule.height > rule.width]).upright if spans else []
    rows = []
    for parts in to_rows(spans)[:: 1 if top else -1]:
        line = to_line(parts)
        own = [span for span in spans if any(abs(span.y - part.y) < 0.5 * part.size for part in parts)]
        at_edge = depth(line.y) < _EDGE
        in_table = _is_ruled_in(line, upright, top=top) or (top and _heads_columns(parts, sheet, at_edge=at_edge))
        rows.append(_Row(own, parts, round((line.y if top else line.y - sheet.height) / 2), at_edge, in_table))
    return rows


def _strip_margins(sheets: Sequence[Sheet], margins: Sequence[Sequence[_Row]], usual_size: float) -> Iterator[str]:
    repeats, pages = _Repeats(sheets, margins), len({sheet.page for sheet in sheets})
    votes: defaultdict[int, list[bool]] = defaultdict(list)
    for sheet, rows in zip(sheets, margins, strict=True):
        for row in rows:
            # A title that is numbered like the pages is set in larger or bolder type than a page number.
            first = row.parts[0]
            plain = row.height < 0 or len(row.parts) > 1 or not (first.bold or first.size > usual_size + 1)
            vote = not row.in_table and repeats.share(row, sheet.page, times=1, counting=plain) >= 0.5
            for height in (row.height - 1, row.height, row.height + 1):
                votes[height].append(vote)
    running = {height for height, said in votes.items() if sum(said) > max(0.6 * len(said), min(pages / 4, 8))}
    body = {height for height, said in votes.items() if len(said) > 8 and sum(said) < 0.4 * len(said)}
    titles: dict[int, str] = {}
    stripped: Counter[tuple[str, int]] = Counter()
    for sheet, rows in zip(sheets, margins, strict=True):
        gone = []
        for row in _running_rows(sheet, rows, repeats, running, body):
            yield from (part.text for part in row.parts)
            # A large head that changes with the chapter is that chapter's title, where it first stands.
            wording, first = _wording(row.parts[0]), row.parts[0]
            title = row.height > 0 and first.size > 1.15 * usual_size and len(repeats.pages(row, wording)) < pages / 2
            if not title or wording in (titles.get(row.height + step) for step in (-1, 0, 1)):
                gone += row.spans
            titles[row.height] = wording
        stripped.update(key for span in gone for key in _keys(span, sheet))
        _remove(sheet, gone)
    # What most pages have in a margin goes from the others too, where a drawing or a long table runs into it.
    usual = {key for key, times in stripped.items() if times > max(5, pages / 3)}
    for sheet, rows in zip(sheets, margins, strict=True):
        _remove(sheet, [span for row in rows for span in row.spans if usual.intersection(_keys(span, sheet))])


def _keys(span: Span, sheet: Sheet) -> list[tuple[str, int]]:
    return [(wording, round(span.y / 4)) for wording in (_wording(span), *_counted(span, sheet.page))]


def _remove(sheet: Sheet, spans: Sequence[Span]) -> None:
    gone = {*map(id, spans)}
    sheet.spans = [span for span in sheet.spans if id(span) not in gone]


def _running_rows(
    sheet: Sheet, rows: Sequence[_Row], repeats: _Repeats, running: set[int], body: set[int]
) -> list[_Row]:
    """Those from the edge to the last that is surely one; what lies between them may change from page to page."""
    sure = 0
    for count, row in enumerate(rows, 1):
        numbered = row.at_edge and len(row.parts) == 1 and is_page_number(row.parts[0].text)
        usual = row.height in running
        # A part of the document may have heads of its own; so may the same step open many pages.
        own = (
            row.height not in body
            and not LABEL.match(row.parts[0].text)
            and repeats.share(row, sheet.page, times=3, counting=row.height < 0) >= 0.5
        )
        if row.in_table or not (numbered or usual or own):
            break
        repeated = repeats.share(row, sheet.page, times=1, counting=True) > 0
        if (
            numbered
            or (usual and row.at_edge and repeated)
            or ((repeated or row.at_edge) and _stands_apart(row, sheet))
        ):
            sure = count
    return list(rows[:sure])


def _stands_apart(row: _Row, sheet: Sheet) -> bool:
    line, inwards = row.parts[0], 1 if row.height > 0 else -1
    own = {*map(id, row.spans)}
    steps = ((span.y - line.y) * inwards / min(line.size, span.size) for span in sheet.spans if id(span) not in own)
    return not any(0 < step < 1.6 for step in steps)


def _is_ruled_in(line: Span, upright: Sequence[Rule], *, top: bool) -> bool:
    """A table's header is repeated too, but the rules between its columns go on into the page."""
    beside = [rule for rule in upright if rule.start - 1 < line.y < rule.end + 1]
    xs = [rule.at for rule in beside]
    inner = [rule for rule in beside if min(xs) + 10 < rule.at < max(xs) - 10 or line.left < rule.at < line.right]
    depth = line.y + 7 * min(line.size, 12) * (1 if top else -1)
    deep = [rule for rule in upright if rule.start < depth < rule.end]
    return any(
        one is other or (top and abs(one.at - other.at) < 2 and other.start < one.end + 15)
        for one in inner
        for other in deep
    )


def _heads_columns(parts: Sequence[Span], sheet: Sheet, *, at_edge: bool) -> bool:
    if len(parts) < 2 or any(is_page_number(part.text) for part in parts):
        return False
    below = [span for span in sheet.spans if 0 < span.y - parts[0].bottom < 8 * span.size]
    slack = 3 if at_edge else 3 * parts[0].size
    aligned = sum(sum(abs(span.left - part.left) < slack for span in below) > 1 for part in parts)
    crossed = any(span.left < one.right and span.right > other.left for one, other in pairwise(parts) for span in below)
    return (aligned == len(parts) and not crossed) or (not at_edge and len(parts) > 2 and aligned > 1)


def _strip_sides(sheets: Sequence[Sheet]) -> None:
    def place(span: Span) -> tuple[str, int, int]:
        return span.text.strip(), round(span.left / 4), round(span.y / 4)

    def is_aside(span: Span, sheet: Sheet) -> bool:
        outside = span.right < _SIDE * sheet.width or span.left > (1 - _SIDE) * sheet.width
        beside = span.turned and abs(span.x / sheet.width - 0.5) > 0.4
        return beside or (outside and not LABEL.match(span.text) and not span.text.strip().isdigit())

    tabs = Counter(place(span) for sheet in sheets for span in sheet.spans if is_aside(span, sheet))
    marks = _revision_marks(sheets)
    for sheet in sheets:
        sheet.spans = [
            span
            for span in sheet.spans
            if not (len(span.text) < 3 and place(span)[:2] in marks)
            and not (is_aside(span, sheet) and tabs[place(span)] > 2 and (span.turned or _is_alone(span, sheet)))
        ]


def _is_alone(tab: Span, sheet: Sheet) -> bool:
    """Whether no text of the page begins or ends as far out."""
    return not any(
        span.left < tab.right and span.right > tab.left and span.width > 3 * tab.width for span in sheet.spans
    )


def _revision_marks(sheets: Sequence[Sheet]) -> set[tuple[str, int]]:
    """One letter, again and again, further left than any text."""
    marks: Counter[tuple[str, int]] = Counter()
    lefts = []
    for sheet in sheets:
        for span in sheet.spans:
            if len(span.text) < 3 and _REVISION_MARK.fullmatch(span.text.strip()):
                marks[span.text.strip(), round(span.left / 4)] += 1
            else:
                lefts.append(span.left)
    edge = sorted(lefts)[len(lefts) // 50] if lefts else 0
    outside = Counter({mark: times for mark, times in marks.items() if 4 * mark[1] + 8 < edge})
    return {mark for mark, times in outside.items() if times > max(2, 0.3 * outside.total())}
