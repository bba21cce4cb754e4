"""Which fault of a document's new version is which of the old, so that what people added stays with the right one.

A successor takes over the old fault's id. So nothing that names the fault has to change, and it is all one transaction.
"""

from collections.abc import Iterator, Sequence, Set
from itertools import count

from msgspec.structs import replace

from extraction.folding import squeeze
from kb.corrections.ledger import corrections
from kb.corrections.store import CorrectedStore
from kb.diagnosis.outcomes import move_outcomes, outcomes
from kb.graph.model import Document, Fault, digest, identify
from kb.graph.store import GraphStore, document_faults

_ALIKE = 0.6  # of two texts' runs of three characters
_CLEAR_LEAD = 0.1
_NAMED = 5


class _Wording:
    def __init__(self, fault: Fault) -> None:
        record = fault.record
        self.id, self.line, self.passage = fault.id, record.location.line, squeeze(record.passage)
        self.codes = set(map(squeeze, record.codes))
        self.naming = [*map(squeeze, (record.name, *record.parts)), *self.codes]
        self.context = " ".join((squeeze(record.section), self.passage, *self.naming))

    def likeness(self, other: "_Wording") -> float:
        """A reader may name a fault by other words of the same text. A new name or code makes another fault."""
        if self.codes and other.codes:
            is_named_alike = not self.codes.isdisjoint(other.codes) or self.passage == other.passage
        else:
            is_named_alike = any(all(name in b.context for name in a.naming) for a, b in ((self, other), (other, self)))
        if not is_named_alike:
            return 0
        mine, theirs = ({text[at : at + 3] for at in range(len(text))} for text in (self.passage, other.passage))
        return 2 * len(mine & theirs) / max(len(mine) + len(theirs), 1)


def inherit_ids(store: GraphStore, document: Document, faults: Sequence[Fault]) -> list[Fault]:
    """`faults` are the new version's. Text is compared only for those that people have added something to."""
    stored = store.fault_ids(document.id)
    if not stored or (noted := _noted(store)).keys().isdisjoint(stored):
        return list(faults)
    old = list(document_faults(store, document.id))
    new_ids = {fault.id for fault in faults}
    by_name = zip(identify(document, [fault.record for fault in old]), old, strict=True)
    heirs = {named.id: fault.id for named, fault in by_name if named.id in new_ids}
    if noted.keys() & (lost := {fault.id for fault in old} - set(heirs.values())):
        leavers = [_Wording(fault) for fault in old if fault.id in lost]
        arrivals = [_Wording(fault) for fault in faults if fault.id not in heirs]
        for leaver in leavers:
            if leaver.id in noted and (heir := _plainly(leaver, arrivals)) and _plainly(heir, leavers) is leaver:
                heirs[heir.id] = leaver.id
    taken = set(heirs.values())
    return [replace(fault, id=heirs.get(fault.id) or _free_id(fault.id, taken)) for fault in faults]


def _plainly(wanted: _Wording, others: Sequence[_Wording]) -> _Wording | None:
    if same := [other for other in others if other.passage == wanted.passage and wanted.likeness(other)]:
        # Rows of a log may repeat word for word, and one paragraph may tell of two faults.
        return min(same, key=lambda other: (other.naming != wanted.naming, abs(other.line - wanted.line)))
    ranked = sorted(((wanted.likeness(other), at) for at, other in enumerate(others)), reverse=True)
    (best, at), (second, _), *_ = [*ranked, (0, 0), (0, 0)]
    return others[at] if best >= max(_ALIKE, second + _CLEAR_LEAD) else None


def _free_id(wanted: str, taken: Set[str]) -> str:
    return next(key for turn in count() if (key := digest((wanted, turn)) if turn else wanted) not in taken)


def _noted(store: GraphStore) -> dict[str, str]:
    """The titles of the faults that have a correction or a confirmed repair, by id."""
    made = corrections(store)
    titles = {each.into: each.into_title for each in made if each.into} | {each.fault: each.title for each in made}
    return titles | {each.fault: each.title for each in outcomes(store)}


def follow_up(store: GraphStore, earlier_ids: Sequence[str], faults: Sequence[Fault]) -> Iterator[str]:
    """Once the new version is stored: repairs follow their reworded causes, and whatever has lapsed is told."""
    if not earlier_ids:
        return
    noted, present = _noted(store), {fault.id for fault in faults}
    if gone := [noted[each] for each in earlier_ids if each in noted and each not in present]:
        yield (
            f"{len(gone)} faults with corrections or confirmed repairs are not in this version ({_some(gone)}); "
            "the console and `paigu outcomes` still list those"
        )
    repaired = {(outcome.fault, outcome.cause) for outcome in outcomes(store, sorted(noted.keys() & present))}
    shown = {fault.id: fault for fault in CorrectedStore(store).faults(sorted({each for each, _ in repaired}))}
    lapsed = []
    for fault_id, cause in sorted(repaired):
        causes = [each.text for each in shown[fault_id].record.causes] if fault_id in shown else [cause]
        if cause and cause not in causes:
            if len(heirs := [text for text in causes if _is_same_cause(squeeze(cause), squeeze(text))]) == 1:
                move_outcomes(store, fault_id, cause, heirs[0])
            else:
                lapsed.append(cause)
    if lapsed:
        yield f"repairs were confirmed for {len(lapsed)} causes that it no longer gives ({_some(lapsed)})"


def _is_same_cause(old: str, new: str) -> bool:
    """Readers cut a cause at other places; they do not change its words."""
    shorter, longer = sorted((old, new), key=len)
    return shorter in longer and 2 * len(shorter) >= len(longer)


def _some(texts: Sequence[str]) -> str:
    return "; ".join(texts[:_NAMED]) + "; …" * (len(texts) > _NAMED)
