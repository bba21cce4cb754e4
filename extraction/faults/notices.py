"""Safety warnings that stand beside faults, and so hold for all of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from extraction.faults.drafts import Draft, Field
from extraction.faults.labels import Role
from extraction.faults.lines import split_labels
from extraction.faults.lists import numbering
from extraction.faults.pieces import Piece
from extraction.folding import fold

_REACH = 60  # lines, in a document with no headings to say what a warning is about


class Notice(NamedTuple):
    text: str
    section: str
    line: int


def warning_in(text: str) -> str | None:
    """The words of a line that opens with a label such as 警告."""
    first = next(iter(split_labels(text)), None)
    return first.text if first and first.role == Role.WARNING else None


def notices_in(pieces: Sequence[Piece]) -> Iterator[Notice]:
    """A warning ends with its paragraph, or with the list that it introduces."""
    for at, piece in enumerate(pieces):
        if piece.role == Role.WARNING:
            field = Field(Role.WARNING, piece.text)
            introduces = not piece.text or fold(piece.text).endswith(":")
            for below in (pieces[place] for place in range(at + 1, len(pieces))):
                if below.label or below.level or (field.text and not (introduces and numbering(below.text))):
                    break
                field.add(below.text)
            yield Notice(field.text, piece.section, piece.line.location.line)


def add_notices(drafts: Sequence[Draft], notices: Sequence[Notice]) -> None:
    """Each fault takes every notice of its own section and of those above it."""
    by_section: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for text, section, line in notices:
        if section or any(draft.location.line - _REACH < line < draft.location.last_line + _REACH for draft in drafts):
            by_section[section].setdefault(text, line)
    for draft in drafts if by_section else ():
        headings = draft.section.split(" / ")
        for section in dict.fromkeys(" / ".join(headings[:depth]) for depth in range(len(headings) + 1)):
            draft.fields += [Field(Role.WARNING, text) for text in by_section[section]]
