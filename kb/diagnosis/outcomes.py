"""Repairs that technicians confirmed. They change rankings, and never a document's facts."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from kb.graph.model import Fault, Note, as_json
from kb.graph.store import GraphStore

TOPIC = "outcome"


class Outcome(Struct, frozen=True):
    fault: str
    title: str  # kept so that the outcome can be shown after its fault has gone
    document: str
    cause: str
    day: date


def record_outcome(store: GraphStore, repair_id: str, fault: Fault, cause: str) -> None:
    """One repair has one outcome, however often it is reported."""
    outcome = Outcome(fault.id, fault.record.title, fault.document.name, cause, date.today())
    store.put_note(Note(TOPIC, repair_id, fault.id, msgspec.json.encode(outcome).decode()))


def move_outcomes(store: GraphStore, fault_id: str, cause: str, reworded: str) -> None:
    moved = []
    for note in store.notes(TOPIC, [fault_id]):
        if (outcome := msgspec.json.decode(note.body, type=Outcome)).cause == cause:
            moved.append(replace(note, body=as_json(replace(outcome, cause=reworded)), times=0))
    store.change_notes(moved)


def outcomes(store: GraphStore, fault_ids: Sequence[str] | None = None) -> list[Outcome]:
    return [msgspec.json.decode(note.body, type=Outcome) for note in store.notes(TOPIC, fault_ids)]


def confirmations(store: GraphStore, fault_ids: Sequence[str]) -> Counter[tuple[str, str]]:
    """How often each (fault, cause) was the one."""
    return Counter((outcome.fault, outcome.cause) for outcome in outcomes(store, fault_ids))
