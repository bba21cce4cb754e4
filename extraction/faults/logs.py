"""Repairs in the paragraphs of a shift log."""

import re
from collections.abc import Iterable, Iterator

from extraction.faults.drafts import Draft, Field
from extraction.faults.endings import is_finished_repair
from extraction.faults.labels import LAYOUT_CUES, Role
from extraction.faults.pieces import Piece
from extraction.folding import fold

_OPENING_CLAUSE = re.compile(rf"(?:{LAYOUT_CUES['logged_at'].pattern})*+([^,;。]{{4,80}}?)(?:[,;。]|\. )")
_AFTER_SENTENCE = re.compile(r"(?<=。)|(?<=\. )")
_LONGEST_REPORT = 10  # sentences


def logged_drafts(pieces: Iterable[Piece]) -> Iterator[Draft]:
    """Each entry that opens with a trouble, and tells what was found and how it was put right."""
    for piece in (piece for piece in pieces if not piece.row):
        for story in _repairs_in(piece.text):
            folded = fold(story)
            finding = LAYOUT_CUES["story"].search(folded)
            if opening := finding and _OPENING_CLAUSE.match(folded, 0, finding.start()):
                fields = [Field(Role.SYMPTOM, story[slice(*opening.span(1))]), Field(Role.NARRATIVE, story)]
                yield Draft(piece.line.location, piece.section, fields, [story])


def _repairs_in(paragraph: str) -> Iterator[str]:
    """One paragraph may report several."""
    if not LAYOUT_CUES["story"].search(fold(paragraph)):
        return
    sentences: list[str] = []
    for sentence in _AFTER_SENTENCE.split(paragraph):
        sentences = [*sentences[1 - _LONGEST_REPORT :], sentence]
        if is_finished_repair(story := "".join(sentences).strip()):
            yield story
            sentences = []
        elif LAYOUT_CUES["put_right"].search(fold(sentence)):  # by a repair of unknown words: keep it from the next
            sentences = []
