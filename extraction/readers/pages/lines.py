"""Spans into lines, and lines back into the paragraphs that were wrapped."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from extraction.folding import HAN
from extraction.readers.pages.shapes import Cell, Span

GAP = 0.85  # of the letters' size: more than a space in any font
WIDE = 0x2E80  # letters from here on are set with no spaces between words
BULLETS = "•●○◦▪■□◆◇♦►▶➢✓❑❒☐※★·∙\ufffd"
_NUMERAL = r"(?:[1-9]\d{0,2}|0|[A-Za-z]|[ivx]{2,4}|[一二三四五六七八九十]{1,3})"
# What marks an item of a list.
LABEL = re.compile(
    rf"[(（<\[]{_NUMERAL}[)）>\]]|{_NUMERAL}(?:[)）、]|[.．](?![\dA-Za-z]\b|\d|[a-z]\.))"
    rf"|[①-⑳{BULLETS[:-1]}]|[-–—*.\ufffd](?= |$)"
)
_FIELD = re.compile(
    rf"【|[{HAN}]{{2,8}}[:：]|[A-Z][A-Za-z]+(?: [a-z]+){{0,2}} ?: |案?例 ?\d|\d+(?:\.\d+)+ ?[A-Z{HAN}]\D{{3}}"
)
_ENDS = tuple(".。!！?？:：;；")
LEADERS = re.compile(r"(?:[.·…_] ?){6}")  # in a line of the contents, or from a name to its value


def to_rows(spans: Iterable[Span]) -> list[list[Span]]:
    """For each line of print from the top, its parts that stand apart, from the left."""
    rows: list[list[Span]] = []
    first = None
    for span in sorted(spans, key=lambda span: span.top + span.bottom):
        if first is not None and span.y - first.y < 0.45 * max(first.size, min(span.size, 1.5 * first.size)):
            rows[-1].append(span)
            first = span if len(span.text) > 2 * len(first.text) and span.y - first.y < 0.3 * span.size else first
        else:
            rows.append([first := span])
    return [row if len(row) == 1 else _chunks(row) for row in rows]


def _chunks(row: list[Span]) -> list[Span]:
    chunks: list[Span] = []
    previous = None
    for span in sorted(row, key=lambda span: span.left):
        if previous and span.text.strip() == previous.text.strip() and span.left - previous.left < 0.15 * span.size:
            chunks[-1] = replace(chunks[-1], bold=len(span.text) > 2)  # printed twice, to look bold
        elif chunks and span.left - chunks[-1].right <= GAP * min(span.size, chunks[-1].size):
            chunks[-1] = joined(chunks[-1], span)
        else:
            chunks.append(span)
        previous = span
    return chunks


def joined(one: Span, other: Span) -> Span:
    main = one if len(one.text) > len(other.text) else other
    gap = (other.left - one.right) / main.size
    latin = ord(one.text[-1]) < WIDE and ord(other.text[0]) < WIDE
    space = " " * (gap > (0.15 if latin else 0.6) and one.text[-1] != " ")
    lesser = other if main is one else one
    return replace(
        main,
        left=one.left,
        right=max(one.right, other.right),
        text=one.text + space + other.text,
        first_word=one.first_word,
        bold=main.bold and (lesser.bold or len(lesser.text) < 5 or bool(LABEL.fullmatch(lesser.text.strip()))),
        gapped=one.gapped or other.gapped or gap > 4,
    )


def to_line(row: Sequence[Span]) -> Span:
    line = row[0]
    for span in row[1:]:
        line = joined(line, span)
    return line


def to_lines(spans: Iterable[Span]) -> list[Span]:
    return [to_line(row) for row in to_rows(spans)]


def opens_item(line: Span) -> bool:
    """Whether it begins with a list's marker and goes on: "2." alone is the end of "go to step 2."."""
    label = LABEL.match(line.text)
    return bool(label and line.text[label.end() :].strip()) or bool(_FIELD.match(line.text))


def ends_sentence(line: Span) -> bool:
    return line.text.rstrip().endswith(_ENDS)


def is_full(line: Span, following: Span, room: float) -> bool:
    """Whether the next word would not have fitted in the `room` left on the line."""
    return room < following.first_word + 0.6 * line.size


def is_wrapped(line: Span, following: Span, room: float) -> bool:
    if abs(line.size - following.size) > 0.15 * line.size or opens_item(following):
        return False
    return is_full(line, following, room)


def joint(line: Span, following: Span, room: float) -> str:
    """What the line break stands for."""
    text = line.text
    if text[-1].isspace() or ord(text[-1]) >= WIDE or ord(following.text[0]) >= WIDE:
        return ""
    too_long = " " not in text and len(text) > 11 and room < 0.6 * line.size and following.text[0].islower()
    return "" if too_long or is_hyphenated(line) else " "


def is_hyphenated(line: Span) -> bool:
    return line.text[-1] in "-/" and line.text[-2:-1].isalnum()


def cell_text(parts: Sequence[Cell], padding: float) -> str:
    """The text of a cell, which page breaks may have cut into several parts."""
    placed = [(line, room_in(part, line, padding)) for part in parts for line in part.lines]
    return "".join(_pieces(placed))


def room_in(cell: Cell, line: Span, padding: float) -> float:
    before, after = line.left - cell.left, cell.right - line.right
    centred = abs(before - after) < 0.4 * line.size
    return before + after - 2 * padding if centred else after - padding


def runs_on(line: Span, following: Span) -> bool:
    """Whether a sentence plainly goes on, wherever the margin may be."""
    first, last = following.text.split()[0], line.text.split()[-1]
    lower = first.rstrip(".,;:)").isalpha() and first.islower() and not opens_item(following)
    return lower and not ends_sentence(line) and " " in line.text.strip() and not last[-1].isdigit()


def _pieces(placed: Sequence[tuple[Span, float]]) -> Iterator[str]:
    for index, (line, room) in enumerate(placed, 1):
        yield line.text
        if index < len(placed):
            following = placed[index][0]
            near = following.top - line.bottom < line.size
            wrapped = is_wrapped(line, following, room) or (runs_on(line, following) and room < line.width / 2)
            yield joint(line, following, room) if near and wrapped else "\n"
