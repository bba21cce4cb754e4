"""Finding a fault's facts in the passage that they were taken from, and a passage on its page."""

import itertools
import re

from msgspec import Struct

from extraction.facsimile import Box, Facsimile
from extraction.folding import fold, squeeze
from extraction.outline.passages import CELL_BREAK
from extraction.records import FaultRecord
from kb.graph.model import Kind, Node, edges_of
from kb.locating import Finder

_ON_PAGE = 0.6  # of a paragraph or cell
_DISTINCT_BYTES = 12  # shorter words could stand anywhere
_WORD_CHARACTER = re.compile(r"[^\W_]")


class Piece(Struct, frozen=True, omit_defaults=True):
    text: str
    kind: Kind | None = None  # of the fact that quotes it


def marked_passage(record: FaultRecord) -> list[Piece]:
    """The whole passage, cut where quotations begin and end. Of two that overlap, the longer is marked."""
    folded = fold(record.passage)
    # A quotation may have lost the line breaks, spaces and list numbers' punctuation of its source.
    places = [match.start() for match in _WORD_CHARACTER.finditer(folded)]
    letters = "".join(folded[place] for place in places)
    kinds: list[Kind | None] = [None] * len(folded)
    facts = dict.fromkeys(edge.target for edge in edges_of(record))
    for kind, text in [*sorted(facts, key=lambda fact: -len(fact.text)), Node(Kind.FAULT, record.name)]:
        wanted = "".join(_WORD_CHARACTER.findall(fold(text)))
        at = letters.find(wanted) if wanted else -1
        while at >= 0:
            start, end = places[at], places[at + len(wanted) - 1] + 1
            if not (any(kinds[start:end]) or _splits_word(folded, start) or _splits_word(folded, end)):
                kinds[start:end] = [kind] * (end - start)
            at = letters.find(wanted, at + len(wanted))
    runs = itertools.groupby(zip(record.passage, kinds, strict=True), key=lambda pair: pair[1])
    return [Piece("".join(character for character, _ in run), kind) for kind, run in runs]


def _splits_word(text: str, at: int) -> bool:
    pair = text[max(at - 1, 0) : at + 1]
    return len(pair) == 2 and pair.isascii() and (pair.isalpha() or pair.isdigit())


def marks_on(page: Facsimile, quoted: str) -> list[Box]:
    """A box for each printed line of the quotation. Each paragraph and cell is sought by itself, as a PDF may hold them
    in any order; one that the page has twice is taken where the rest of the quotation stands."""
    pieces = [*filter(None, map(squeeze, quoted.replace(CELL_BREAK, "\n").split("\n")))]
    whole = "".join(pieces)
    finder = Finder(page.letters, [whole, *pieces])
    around = finder.find(whole)
    cursor, marked = around.start, set[int]()
    for piece in pieces:
        start, end, share = finder.find(piece, cursor)
        is_near = around.start - len(piece) <= start and end <= max(around.end, cursor) + len(piece)
        is_distinct = len(piece.encode()) >= _DISTINCT_BYTES and page.letters.count(piece) == 1
        if (is_near and share >= _ON_PAGE) or is_distinct:
            marked.update(range(start, end))
            cursor = end if is_near else cursor
    lines: list[Box] = []
    for at in sorted(marked):
        box = page.boxes[at]
        if at - 1 in marked and _continues(lines[-1], box):
            last = lines.pop()
            box = min(last[0], box[0]), min(last[1], box[1]), max(last[2], box[2]), max(last[3], box[3])
        lines.append(box)
    return lines


def _continues(line: Box, letter: Box) -> bool:
    left, top, right, bottom = letter
    height = bottom - top
    return line[1] < (top + bottom) / 2 < line[3] and right > line[0] and left - line[2] < 3 * height
