"""A fault or a passage, in the form in which the index holds it and the rankers compare it."""

from functools import cached_property

from msgspec import Struct

from extraction.codes import CodeKey
from kb.vocabulary.text import ATOM, sounds


class Text(Struct, frozen=True, array_like=True, dict=True):
    normalised: str
    concepts: frozenset[str]

    @cached_property
    def atoms(self) -> set[str]:
        return set(ATOM.findall(self.normalised))

    @cached_property
    def heard(self) -> str:
        return sounds(self.normalised)

    @cached_property
    def length(self) -> int:
        return len(self.normalised) - self.normalised.count("_")


class Profile(Struct, frozen=True, array_like=True, kw_only=True):
    id: str
    document: str
    order: tuple[str, int]  # breaks ties, the same way on every store and machine
    name: Text
    seen: Text  # all that a technician could see: the name, parts, symptoms and effects
    causes: Text
    body: Text
    part: frozenset[str]  # the concepts in the narrowest part
    makes: frozenset[str]
    models: frozenset[str]
    machines: frozenset[str]
    units: frozenset[str]
    positions: frozenset[str]
    codes: frozenset[CodeKey]
    mentioned_codes: frozenset[CodeKey]  # in its story only
    identifiers: frozenset[str]
    opening: frozenset[str]  # the identifiers that open its lines and rows
    named: frozenset[str]  # those in its name or heading, and its codes
    text: str  # what the encoder and the reranker read
    key: int  # of that text
    gist: str  # the same for entries that say the same
    fault: str = ""  # the id of the fault that it is, or is a passage of
    position: int | None = None  # of a passage, in its document
    section: int = 0
    is_row: bool = False
    has_advice: bool = False  # its fault has a cause or a remedy

    @property
    def is_fault(self) -> bool:
        return self.position is None
