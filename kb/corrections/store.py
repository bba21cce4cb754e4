"""The graph as people see it: the extracted facts, read through the corrections."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from kb.corrections import ledger
from kb.corrections.model import Correction, Overlay, apply, sources_of
from kb.graph.model import RELATIONS, Counts, Document, Fault, Kind, Node, edges_of
from kb.graph.store import GraphStore

_TRUSTED_SECONDS = 1.0  # another process's correction takes this long to show; in return a turn costs no query


class _Seen(NamedTuple):
    at: float
    revision: str
    corrections: list[Correction]
    faults: frozenset[str]


class CorrectedStore:
    """A `GraphStore`. Whatever corrections do not bear on is passed to the store of extracted facts."""

    def __init__(self, extracted: GraphStore) -> None:
        self.extracted = extracted
        self.replace_document, self.remove_document = extracted.replace_document, extracted.remove_document
        self.add_text, self.passages, self.original = extracted.add_text, extracted.passages, extracted.original
        self.put_note, self.change_notes = extracted.put_note, extracted.change_notes
        self.notes, self.topics, self.delete_note = extracted.notes, extracted.topics, extracted.delete_note
        self.close = extracted.close
        self._seen: _Seen | None = None
        self._applied: tuple[tuple[str, str], Overlay] | None = None
        self._counted: tuple[tuple[str, str], Counts] | None = None

    def revision(self) -> str:
        return self.extracted.revision() + self._corrections(_TRUSTED_SECONDS).revision

    def documents(self) -> list[Document]:
        before, after = self.overlay()
        hidden = Counter(fault.document.id for fault in before.values() if fault.id not in after)
        return [replace(each, faults=each.faults - hidden[each.id]) for each in self.extracted.documents()]

    def fault_ids(self, document_id: str) -> list[str]:
        before, after = self.overlay()
        return [each for each in self.extracted.fault_ids(document_id) if each in after or each not in before]

    def faults(self, ids: Sequence[str]) -> list[Fault]:
        faults = self.extracted.faults(ids)
        if self._corrections(_TRUSTED_SECONDS).faults.isdisjoint(ids):
            return faults
        before, after = self.overlay()
        return [after.get(fault.id, fault) for fault in faults if fault.id in after or fault.id not in before]

    def referred(self, fault_id: str) -> list[str]:
        """A merged fault's links, both ways, are those of the fault that was kept."""
        before, after = self.overlay()
        kept = {source.id: fault.id for fault in after.values() for source in sources_of(fault)}
        origins = [source.id for source in sources_of(after[fault_id])] if fault_id in after else [fault_id]
        targets = (kept.get(each, each) for origin in origins for each in self.extracted.referred(origin))
        return [each for each in dict.fromkeys(targets) if each != fault_id and (each in after or each not in before)]

    def faults_with(self, nodes: Sequence[Node], limit: int) -> dict[Node, list[str]]:
        before, after = self.overlay()
        lost, gained = _holders(before.values()), _holders(after.values())
        spare = max((len(lost[node]) for node in nodes), default=0)
        found = self.extracted.faults_with(nodes, limit + spare)
        return {node: sorted(set(ids) - lost[node] | gained[node])[:limit] for node, ids in found.items()}

    def commonest(self, kind: Kind, limit: int) -> list[tuple[str, int]]:
        changes = {node: change for node, change in self._changes().items() if node.kind == kind}
        counts = Counter(dict(self.extracted.commonest(kind, limit + len(changes))))
        unlisted = [node for node in changes if node.text not in counts]
        for node, ids in self.extracted.faults_with(unlisted, min(counts.values(), default=1)).items():
            counts[node.text] = len(ids)
        counts.update({node.text: change for node, change in changes.items()})
        return sorted((+counts).items(), key=lambda pair: (-pair[1], pair[0]))[:limit]

    def counts(self) -> Counts:
        """Counting reads the whole graph, so it is done once for each revision."""
        version, counted = (self.extracted.revision(), self._corrections(0).revision), self._counted
        if not counted or counted[0] != version:
            counted = self._counted = version, self._count()
        return counted[1]

    def _count(self) -> Counts:
        before, after = self.overlay()
        counts, changes = self.extracted.counts(), self._changes()
        entities, relations = Counter(counts.entities), Counter(counts.relations)
        for node, ids in self.extracted.faults_with(list(changes), 1 - min([0, *changes.values()])).items():
            entities[node.kind] += (len(ids) + changes[node] > 0) - bool(ids)
        relations.subtract(_relations(before.values()))
        relations.update(_relations(after.values()))
        entities[Kind.FAULT] -= len(before) - len(after)
        return Counts(dict(entities), dict(relations))

    def overlay(self) -> Overlay:
        seen = self._corrections(0)
        version, applied = (self.extracted.revision(), seen.revision), self._applied
        if not applied or applied[0] != version:
            overlay = apply(seen.corrections, ledger.concerned(self.extracted, seen.corrections))
            applied = self._applied = version, overlay
        return applied[1]

    def _changes(self) -> dict[Node, int]:
        """How many more faults have each node than had it as extracted."""
        before, after = self.overlay()
        lost, gained = _holders(before.values()), _holders(after.values())
        return {node: change for node in {*lost, *gained} if (change := len(gained[node]) - len(lost[node]))}

    def _corrections(self, trusted_seconds: float) -> _Seen:
        seen, now = self._seen, time.monotonic()
        if seen and now - seen.at < trusted_seconds:
            return seen
        revision = ledger.revision(self.extracted)
        if seen and seen.revision == revision:
            self._seen = seen._replace(at=now)
        else:
            made = ledger.corrections(self.extracted)
            self._seen = _Seen(now, revision, made, frozenset(each for c in made for each in (c.fault, c.into)))
        return self._seen


def _holders(faults: Iterable[Fault]) -> defaultdict[Node, set[str]]:
    holders: defaultdict[Node, set[str]] = defaultdict(set)
    for fault in faults:
        for edge in edges_of(fault.record):
            holders[edge.target].add(fault.id)
    return holders


def _relations(faults: Iterable[Fault]) -> Counter[str]:
    kinds = ([Kind.DOCUMENT, *(edge.target.kind for edge in edges_of(fault.record))] for fault in faults)
    return Counter(RELATIONS[kind] for of_fault in kinds for kind in of_fault)
