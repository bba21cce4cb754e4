"""A correction, and what it makes of a fault."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from enum import StrEnum, auto
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from extraction.errors import PaiguError
from extraction.folding import tidy
from extraction.records import Cause, FaultRecord
from kb.graph.model import Edge, Fault, Kind, Node, details_of, edges_of, with_edges


class CorrectionError(PaiguError):
    """The correction cannot be made as asked."""


class Action(StrEnum):
    CORRECT = auto()
    REJECT = auto()
    MERGE = auto()


class Facts(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Some fields of a fault. One that is left out stays as the document has it."""

    name: str | None = None
    equipment: tuple[str, ...] | None = None
    parts: tuple[str, ...] | None = None
    codes: tuple[str, ...] | None = None
    symptoms: tuple[str, ...] | None = None
    causes: tuple[Cause, ...] | None = None
    checks: tuple[str, ...] | None = None
    remedies: tuple[str, ...] | None = None
    effects: tuple[str, ...] | None = None
    warnings: tuple[str, ...] | None = None

    @classmethod
    def of(cls, record: FaultRecord, fields: Iterable[str]) -> "Facts":
        return cls(**{field: getattr(record, field) for field in fields})

    def given(self) -> dict[str, Any]:
        return {field: value for field, value in msgspec.structs.asdict(self).items() if value is not None}

    def over(self, record: FaultRecord) -> FaultRecord:
        return msgspec.structs.replace(record, **self.given())

    def differing_from(self, record: FaultRecord) -> "Facts":
        """Tidied, and less the fields that the record has already."""
        wanted, held = _tidied(self.over(record)), _tidied(record)
        if not wanted.name:
            raise CorrectionError("a fault needs a name")
        return Facts.of(
            wanted, (name for name in self.__struct_fields__ if getattr(wanted, name) != getattr(held, name))
        )


class Correction(Struct, frozen=True, kw_only=True):
    action: Action
    fault: str
    title: str  # this and the document's name are kept for when the fault has gone
    document: str
    document_id: str
    day: date
    facts: Facts = Facts()
    replaced: Facts = Facts()  # the same fields, as they were extracted at the time
    into: str = ""  # the fault that this one is merged into
    into_title: str = ""


class CorrectedFault(Fault, frozen=True, kw_only=True):
    is_edited: bool
    written: tuple[str, ...]  # by the owner, so not quotations
    merged: tuple[Fault, ...]  # whose facts it has taken over


def written_by_owner(fault: Fault) -> tuple[str, ...]:
    return fault.written if isinstance(fault, CorrectedFault) else ()


def is_edited(fault: Fault) -> bool:
    return isinstance(fault, CorrectedFault) and fault.is_edited


def sources_of(fault: Fault) -> tuple[Fault, ...]:
    """The fault, and those that were merged into it."""
    return (fault, *fault.merged) if isinstance(fault, CorrectedFault) else (fault,)


class Overlay(NamedTuple):
    """Every fault that corrections change, before and after. One that is only in `before` is hidden."""

    before: dict[str, Fault]
    after: dict[str, Fault]


def apply(corrections: Sequence[Correction], extracted: Mapping[str, Fault]) -> Overlay:
    """A merge lapses while the fault that was kept is gone or hidden, so that it cannot hide both."""
    present = [correction for correction in corrections if correction.fault in extracted]
    after = {c.fault: edited(extracted[c.fault], c.facts) for c in present if c.action == Action.CORRECT}
    set_aside = {correction.fault for correction in present if correction.action != Action.CORRECT}
    hidden = {correction.fault for correction in present if correction.action == Action.REJECT}
    merged: defaultdict[str, list[Fault]] = defaultdict(list)
    for correction in present:
        if correction.into in extracted and correction.into not in set_aside and correction.fault not in hidden:
            merged[correction.into].append(after.get(correction.fault, extracted[correction.fault]))
            hidden.add(correction.fault)
    for kept, others in merged.items():
        after[kept] = _merged(after.get(kept, extracted[kept]), sorted(others, key=lambda other: other.place))
    return Overlay(
        {fault_id: extracted[fault_id] for fault_id in sorted({*after, *hidden})},
        {fault_id: fault for fault_id, fault in sorted(after.items()) if fault_id not in hidden},
    )


def edited(fault: Fault, facts: Facts) -> Fault:
    record = facts.over(fault.record)
    quoted = {edge.target for edge in edges_of(_tidied(fault.record))}
    written = [record.name] * (record.name != fault.record.name)
    written += [edge.target.text for edge in edges_of(record) if edge.target not in quoted]
    return CorrectedFault(
        fault.id, fault.document, record, is_edited=True, written=tuple(dict.fromkeys(written)), merged=()
    )


def _merged(kept: Fault, others: Sequence[Fault]) -> Fault:
    edges = list(edges_of(kept.record))
    for other in others:
        # Its name becomes a symptom, so that its words still find the fault. Parts are a path, and do not mix.
        edges += [Edge(Node(Kind.SYMPTOM, other.record.name))] * (other.record.name != kept.record.name)
        edges += [edge for edge in edges_of(other.record) if edge.target.kind != Kind.PART or not kept.record.parts]
    details = {name: value for fault in (*others[::-1], kept) for name, value in details_of(fault.record).items()}
    return CorrectedFault(
        kept.id,
        kept.document,
        with_edges(msgspec.structs.replace(kept.record, **details), dict.fromkeys(edges)),
        is_edited=any(map(is_edited, (kept, *others))),
        written=tuple(dict.fromkeys(text for fault in (kept, *others) for text in written_by_owner(fault))),
        merged=tuple(others),
    )


def _tidied(record: FaultRecord) -> FaultRecord:
    """With no blank or repeated fact. What stood under a blank cause is then tied to no cause."""
    edges = (Edge(Node(kind, tidy(text)), tidy(cause or "") or None) for (kind, text), cause in edges_of(record))
    named = msgspec.structs.replace(record, name=tidy(record.name))
    return with_edges(named, dict.fromkeys(edge for edge in edges if edge.target.text))
