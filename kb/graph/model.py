"""The graph's nodes and edges, and how a fault record maps to them and back."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from hashlib import blake2b
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from extraction.folding import squeeze
from extraction.records import Cause, FaultRecord, Location


class Kind(StrEnum):
    FAULT = "Fault"
    SYMPTOM = "Symptom"
    CAUSE = "Cause"
    CHECK = "Check"
    REMEDY = "Remedy"
    EFFECT = "Effect"
    WARNING = "Warning"
    PART = "Part"
    EQUIPMENT = "Equipment"
    CODE = "Code"
    DOCUMENT = "Document"


RELATIONS = {
    Kind.SYMPTOM: "HAS_SYMPTOM",
    Kind.CAUSE: "CAUSED_BY",
    Kind.CHECK: "CONFIRMED_BY",
    Kind.REMEDY: "FIXED_BY",
    Kind.EFFECT: "LEADS_TO",
    Kind.WARNING: "HAS_WARNING",
    Kind.PART: "IN_PART",
    Kind.EQUIPMENT: "ON_EQUIPMENT",
    Kind.CODE: "HAS_CODE",
    Kind.DOCUMENT: "DESCRIBED_IN",
}
_FIELDS = {
    Kind.EQUIPMENT: "equipment",
    Kind.PART: "parts",
    Kind.CODE: "codes",
    Kind.SYMPTOM: "symptoms",
    Kind.CHECK: "checks",
    Kind.REMEDY: "remedies",
    Kind.EFFECT: "effects",
    Kind.WARNING: "warnings",
}
_OWN_PLACE = {"name", "location", "section", "passage", "causes", *_FIELDS.values()}  # a column, or edges
_MOST_NAMESAKES = 3  # a code that more faults share does not say which is meant
_BLANK = FaultRecord(name="", location=Location(0, 0))


def digest(value: object) -> str:
    return blake2b(msgspec.json.encode(value), digest_size=10).hexdigest()


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Node(NamedTuple):
    """A wording that faults can share."""

    kind: Kind
    text: str

    @property
    def key(self) -> str:
        return digest(self)


class Edge(NamedTuple):
    """Belongs to one fault. It starts at that fault or, if `cause` is given, at that cause."""

    target: Node
    cause: str | None = None


class Document(Struct, frozen=True, kw_only=True):
    id: str
    path: str
    name: str  # as answers cite it
    digest: str  # of all that was read from it
    faults: int
    demo: bool = False
    equipment: str = ""  # as the user gave it
    wording: str = ""  # a digest of its faults' own words, by which a copy is known
    passages: int = 0
    content: str = ""  # a digest of its file, which the store keeps; empty for one stored in format 1
    names: tuple[str, ...] = ()  # of its equipment: those that the user gave, or else a guess
    digest_before_text: str = ""  # if it was stored in format 1, and its passages were added later


class Fault(Struct, frozen=True):
    id: str
    document: Document
    record: FaultRecord

    @property
    def place(self) -> tuple[str, int]:
        """Sorts faults as they stand in the documents."""
        return self.document.name, self.record.location.line


class Note(Struct, frozen=True):
    """Something people told Paigu. Notes are kept apart from extracted facts, and outlive documents."""

    topic: str
    key: str
    subject: str
    body: str  # JSON
    times: int = 1


class Counts(Struct, frozen=True):
    entities: dict[Kind, int]
    relations: dict[str, int]

    @classmethod
    def of(cls, nodes: dict[str, int], edges_into: dict[str, int]) -> "Counts":
        """Both arguments are keyed by kind."""
        entities = {kind: nodes.get(kind, 0) for kind in Kind}
        return cls(entities, {name: edges_into.get(kind, 0) for kind, name in RELATIONS.items()})


def identify(document: Document, records: Sequence[FaultRecord]) -> list[Fault]:
    """An id rests on what names the fault, so it survives a move or a reworded remedy; twins add their passage."""
    names = [(record.name, record.codes, record.parts) for record in records]
    twins = Counter(names)
    seen: Counter[str] = Counter()
    faults = []
    for name, record in zip(names, records, strict=True):
        identity = digest((document.id, name, record.passage if twins[name] > 1 else ""))
        faults.append(Fault(digest((identity, seen[identity])), document, record))
        seen[identity] += 1
    return faults


def details_of(record: FaultRecord) -> dict[str, Any]:
    """Its fields that have neither a column nor edges, where they are filled. A store keeps them as JSON."""
    fields = (field for field in record.__struct_fields__ if field not in _OWN_PLACE)
    return {field: value for field in fields if (value := getattr(record, field)) != getattr(_BLANK, field)}


def bare_record(name: str, location: Location, section: str, passage: str, details: str) -> FaultRecord:
    """All of a stored record but its edges."""
    own = {"name": name, "location": location, "section": section, "passage": passage}
    return msgspec.convert(msgspec.json.decode(details) | own, FaultRecord)


def links_of(faults: Sequence[Fault]) -> Iterator[tuple[str, int, str]]:
    """Where one of a document's faults names another by its code: the first's id, the link's position, the other's."""
    holders: defaultdict[str, list[str]] = defaultdict(list)
    for fault in faults:
        for code in dict.fromkeys(map(squeeze, fault.record.codes)):
            holders[code].append(fault.id)
    for fault in faults:
        named = (holders.get(squeeze(code), []) for code in fault.record.references)
        targets = dict.fromkeys(
            each for ids in named if len(ids) <= _MOST_NAMESAKES for each in ids if each != fault.id
        )
        yield from ((fault.id, position, target) for position, target in enumerate(targets))


def passage_id(document: Document, position: int) -> str:
    """It lapses with the document's version."""
    return f"{document.id}-{document.digest[:6]}-{position}"


def edges_of(record: FaultRecord) -> Iterator[Edge]:
    for cause in record.causes:
        yield Edge(Node(Kind.CAUSE, cause.text))
        yield from (Edge(Node(Kind.CHECK, text), cause.text) for text in cause.checks)
        yield from (Edge(Node(Kind.REMEDY, text), cause.text) for text in cause.remedies)
    for kind, field in _FIELDS.items():
        yield from (Edge(Node(kind, text)) for text in getattr(record, field))


def with_edges(bare: FaultRecord, edges: Iterable[Edge]) -> FaultRecord:
    """The inverse of `edges_of`."""
    texts: defaultdict[tuple[Kind, str | None], tuple[str, ...]] = defaultdict(tuple)
    for (kind, text), cause in edges:
        texts[kind, cause] += (text,)
    causes = tuple(Cause(text, texts[Kind.CHECK, text], texts[Kind.REMEDY, text]) for text in texts[Kind.CAUSE, None])
    return msgspec.structs.replace(bare, causes=causes, **{field: texts[kind, None] for kind, field in _FIELDS.items()})
