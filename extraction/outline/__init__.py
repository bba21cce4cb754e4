"""Blocks to passages. A passage never crosses a heading, a page, a table's edge or a fault's."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from extraction.outline.contents import without_contents
from extraction.outline.lines import Line, lines_of
from extraction.outline.passages import Passage
from extraction.readers.blocks import Block
from extraction.records import Location

# In bytes, which say about as much in Chinese as in English. Longer passages bury their facts.
_PROSE_BYTES = 280
_ROWS_BYTES = 130
_LONGEST_HEADING = 160
_PAUSES = [re.compile(pause) for pause in (r"[。！？；]|[.!?;] (?![a-z])", r"[，、]|[,|] ", " ")]


def cut(blocks: Sequence[Block], readings: Sequence[Location] = ()) -> list[Passage]:
    """`readings` are the places of the document's faults."""
    passages: list[Passage] = []
    for piece in _pieces(blocks, readings):
        last = passages[-1] if passages else None
        if last and _joins(last, piece):
            passages[-1] = replace(
                last, text=f"{last.text}\n{piece.text}", location=last.location.until(piece.location)
            )
        elif last and _only_introduces(last, piece):
            passages[-1] = replace(piece, text=f"{last.text}\n{piece.text}")
        else:
            passages.append(piece)
    return passages


def size(text: str) -> int:
    return len(text.encode())


def _pieces(blocks: Sequence[Block], readings: Sequence[Location]) -> Iterator[Passage]:
    places = sorted((place.line, place.last_line, number) for number, place in enumerate(readings))
    starts = [first for first, _, _ in places]
    open_headings: list[Line] = []
    headings: tuple[str, ...] = ()
    section = 0
    for line in without_contents(list(lines_of(blocks))):
        if line.level is not None:
            open_headings = [*(wider for wider in open_headings if (wider.level or 0) < line.level), line]
            headings, section = tuple(each.text[:_LONGEST_HEADING] for each in open_headings), section + 1
        before = bisect_right(starts, line.location.last_line) - 1
        reading = places[before][2] if before >= 0 and line.location.line <= places[before][1] else None
        for number, text in enumerate(_split(line.text)):
            is_table = line.header is not None
            yield Passage(text, line.location, headings, section, line.header or "", is_table, number > 0, reading)


def _split(text: str) -> Iterator[str]:
    """At the strongest pause in the second half of what fits."""
    start = 0
    while size(ahead := text[start : start + 2 * _PROSE_BYTES]) > 1.25 * _PROSE_BYTES:
        fits = len(ahead.encode()[:_PROSE_BYTES].decode(errors="ignore"))
        ends = ([found.end() for found in pause.finditer(ahead, fits // 2, fits)] for pause in _PAUSES)
        end = next(filter(None, ends), [fits])[-1]
        yield ahead[:end]
        start += end
    yield text[start:]


def _joins(last: Passage, piece: Passage) -> bool:
    def belongs(passage: Passage) -> object:
        return passage.section, passage.reading, passage.header, passage.is_table, passage.location.page

    room = _ROWS_BYTES if piece.is_table and piece.reading is None else _PROSE_BYTES
    return belongs(last) == belongs(piece) and not piece.runs_on and size(last.text) + size(piece.text) <= room


def _only_introduces(last: Passage, piece: Passage) -> bool:
    """Headings and a table's header say nothing by themselves, so they go with what follows them."""
    own = {*piece.headings, piece.header}
    return not piece.runs_on and last.reading in (None, piece.reading) and own.issuperset(last.text.split("\n"))
