"""A question: its codes, its equipment, and the words that say what is wanted."""

import re
from dataclasses import dataclass, field

from msgspec import Struct

from extraction.codes import CodeKey
from extraction.identifiers import Identifier
from kb.search.scope import Scope
from kb.vocabulary.text import PATTERNS, grams, normalise

_LEADING_DIGITS = re.compile(r"[a-z]*\d+")
_AXIS_WORDS = set(PATTERNS["axis_words"])
_NOT_A_FAULT = re.compile("|".join(PATTERNS["not_a_fault"]))
_SERIES = 5  # a model name this long may stand for its whole series: 6SC650 for 6SC6502
ALARM = "报警"


class Message(Struct, frozen=True):
    """What was typed, and the slots that the dialogue model found in it."""

    text: str
    codes: tuple[str, ...] = ()
    equipment: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()


@dataclass
class Question:
    wording: str = ""  # as typed, folded and mended
    words: str = ""  # normalised, less filler, makes and codes
    concepts: set[str] = field(default_factory=set)
    subject: str = ""  # the first part that it names, which is usually the one that failed
    denied: set[str] = field(default_factory=set)
    substituted: set[str] = field(default_factory=set)  # the kinds of concept that a later message has replaced
    unlisted_words: str = ""  # what of `words` belongs to no concept
    codes: dict[CodeKey, str] = field(default_factory=dict)  # with their spellings
    numbers: dict[CodeKey, str] = field(default_factory=dict)  # that may be codes
    makes: set[str] = field(default_factory=set)
    models: set[str] = field(default_factory=set)
    machines: set[str] = field(default_factory=set)
    units: set[str] = field(default_factory=set)  # which of several like machines
    positions: set[str] = field(default_factory=set)
    strange_equipment: list[str] = field(default_factory=list)  # named, but in no document
    scope: Scope = field(default_factory=Scope)
    named: list[str] = field(default_factory=list)  # its makes, models and other names, as typed
    machine_words: list[str] = field(default_factory=list)
    identifiers: list[Identifier] = field(default_factory=list)
    typed_codes: list[Identifier] = field(default_factory=list)  # those of them that are its codes
    text: str = ""  # what the encoder and the reranker read: its messages, less those names
    from_cause: bool = False  # it gives a cause, and asks what that leads to

    @property
    def names_equipment(self) -> bool:
        return bool(self.makes or self.models or self.machines or self.units or self.scope.documents)

    @property
    def is_about_no_fault(self) -> bool:
        """Whether it is worded as a question of how to do something, or of a value."""
        return bool(_NOT_A_FAULT.search(self.wording))

    @property
    def unlisted(self) -> list[str]:
        return grams(self.unlisted_words)[0]

    @property
    def describes(self) -> bool:
        """Whether it says anything about a fault besides a code, the equipment or an axis."""
        naming = {f"_{position}_" for position in self.positions} | (_AXIS_WORDS if self.positions else set())
        unlisted = [atom for atom in self.unlisted if atom not in naming]
        if unlisted and self.scope.documents and not self.codes and len(grams(normalise(self.text))[0]) > 2:
            return True  # of one manual, "what oil goes in it" is question enough
        return bool(self.concepts - {ALARM} - naming) or len(unlisted) > 1 or any(len(atom) > 5 for atom in unlisted)

    @property
    def is_searchable(self) -> bool:
        return bool(self.codes) or self.describes


def same_model(asked: str, known: str) -> bool:
    short, long = sorted((asked, known), key=len)
    ours, theirs = _LEADING_DIGITS.match(short), _LEADING_DIGITS.match(long)
    return long.startswith(short) and (len(short) >= _SERIES or bool(ours and theirs and ours[0] == theirs[0]))
