"""What is shown of a document around the passage that was found."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from extraction.folding import fold
from extraction.lexicon import load_words
from extraction.outline import size
from extraction.outline.passages import Passage
from kb.graph.model import Document, passage_id
from kb.graph.store import GraphStore
from kb.search import Search

WARNING = re.compile(load_words("outline.yml")["warning"])
MOST_BYTES = 1700  # two screens of a phone
_MOST_BEFORE = 600  # bytes, so that the passage itself is on the first screen or just after it
_REACH = 32  # passages on either side


class Excerpt(NamedTuple):
    document: Document
    position: int
    found: Passage
    before: Sequence[Passage]
    after: Sequence[Passage]
    warned_before: Sequence[str]  # the warnings of its section that stand outside it
    warned_after: Sequence[str]
    beginning: int | None  # the position at which its section begins, if that is before it
    further: int | None  # the position at which its section goes on

    @property
    def passages(self) -> list[Passage]:
        return [*self.before, self.found, *self.after]


def excerpt_of(
    store: GraphStore, search: Search, passage: str, *, onward: bool = False, room: int = MOST_BYTES
) -> Excerpt | None:
    """The widest section around the passage that fits whole; failing that, as much of its own as does.

    With `onward`, it begins at the passage. None if the document has changed since the passage was found.
    """
    document, number = search.documents.get(passage.partition("-")[0]), passage.rpartition("-")[2]
    if not (document and number.isdigit() and passage == passage_id(document, position := int(number))):
        return None
    may_hold_faults = document.id not in search.corrected.values()  # or it could quote what the owner has rejected
    start = max(0, position - _REACH)
    near = store.passages(document.id, start, position + _REACH + 1)
    if position - start >= len(near):
        return None
    found, earlier, later = near[position - start], near[: position - start][::-1], near[position - start + 1 :]
    if (
        not may_hold_faults
        and found.reading is not None
        and store.fault_ids(document.id)[found.reading] in search.corrected
    ):
        return None

    def under(depth: int) -> Callable[[Passage], bool]:
        def belongs(other: Passage) -> bool:
            if found.reading is not None or (other.reading is not None and not may_hold_faults):
                return other.reading == found.reading
            return other.headings[:depth] == found.headings[:depth]

        return belongs

    own = len(found.headings)
    sections = [
        (_run(earlier, under(depth)), _run(later, under(depth))) for depth in range(max(min(own, 2), own - 1), own + 1)
    ]
    whole = (
        pair for pair in sections if _size([*pair[0], found, *pair[1]]) <= room and _size(pair[0]) <= 2 * _MOST_BEFORE
    )
    in_section, ahead = sections[-1]
    before, after = ([], ahead) if onward else next(whole, ((), ()))
    if onward or not (before or after):
        room -= size(found.text)
        # A procedure is shown from its first step wherever that leaves room.
        is_near_start = _size(in_section) <= min(room, 2 * _MOST_BEFORE) or not ahead
        before = (
            []
            if onward
            else _fitting(in_section, min(room, 2 * _MOST_BEFORE) if is_near_start else min(room // 2, _MOST_BEFORE))
        )
        after = _fitting(ahead, room - _size(before))
    skipped = [] if onward else in_section[len(before) :][::-1]
    warned = (
        _warnings([each for each in outside if each.section == found.section and not each.is_table])
        for outside in (skipped, [] if onward else ahead[len(after) :])
    )
    beginning = position - len(in_section) if skipped else None
    further = position + len(after) + 1 if len(after) < len(ahead) else None
    return Excerpt(document, position, found, before[::-1], after, next(warned), next(warned), beginning, further)


def lines_of(passages: Sequence[Passage]) -> list[str]:
    """With each paragraph or row that was cut in one piece again."""
    return "".join(each.text if each.runs_on else f"\n{each.text}" for each in passages).removeprefix("\n").split("\n")


def warning_lines(lines: Sequence[str]) -> Iterator[int]:
    """The positions of the lines that begin as warnings, and of those that follow the word alone."""
    for number, line in enumerate(lines):
        if opening := WARNING.match(fold(line)):
            yield number
            if not re.search(r"\w", line[opening.end() :]) and number + 1 < len(lines):
                yield number + 1


def _warnings(passages: Sequence[Passage]) -> list[str]:
    lines = lines_of(passages)
    return [*dict.fromkeys(lines[number] for number in warning_lines(lines))]


def _run(passages: Sequence[Passage], belongs: Callable[[Passage], bool]) -> Sequence[Passage]:
    return passages[: next((count for count, passage in enumerate(passages) if not belongs(passage)), len(passages))]


def _fitting(passages: Sequence[Passage], room: int) -> Sequence[Passage]:
    return passages[: sum(_size(passages[: count + 1]) <= room for count in range(len(passages)))]


def _size(passages: Sequence[Passage]) -> int:
    return sum(size(passage.text) + 1 for passage in passages)
