"""The contract that both stores keep."""

import random
import sys
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

from msgspec.structs import replace

from extraction.outline.passages import Passage
from extraction.records import Branch, Cause, FaultRecord, Location, Step
from kb.graph.model import Document, Kind, Node, Note, digest, identify

LOOSE_BELT = Node(Kind.CAUSE, "皮带松弛")
SLIPPING = FaultRecord(
    name="主轴打滑",
    location=Location(3, 6),
    equipment=("CK6140", "车床"),
    parts=("主传动", "皮带"),
    codes=("E12",),
    symptoms=("重切削时掉速", "有焦味"),
    causes=(Cause("皮带松弛", ("按压皮带",), ("张紧皮带", "更换皮带")), Cause("带轮沾油")),
    checks=("听声音",),
    remedies=("联系厂家",),
    effects=("刀具崩刃",),
    warnings=("先断电",),
    section="主轴 / 传动",
    passage="主轴打滑\n原因：'皮带' \"松弛\" \\ $x {y} 🙂",
)
SQUEALING = FaultRecord(
    name="风机尖叫", location=Location(9, 9, page=4), causes=(Cause("皮带松弛", remedies=("移动电机底座",)),)
)
BARE = FaultRecord(name="E99", location=Location(1, 1, sheet="报警", row=7))


PASSAGES = [
    Passage(SLIPPING.passage, Location(3, 6), ("主轴", "传动"), 2, reading=0),
    Passage("M8 | 25 N·m", Location(8, 8, page=2), header="螺栓 | 扭矩", is_table=True, runs_on=True),
    *(Passage(f"第 {number} 段", Location(number, number)) for number in range(10, 20)),
]
FILE = random.Random(0).randbytes(2**21 + 5)  # more than one piece


def described(name, records=(), passages=(), original=b""):
    return Document(
        id=name,
        path=f"/manuals/{name}",
        name=name,
        digest=digest((records, passages)),
        faults=len(records),
        passages=len(passages),
        content=sha256(original).hexdigest() if original else "",
        names=("CK6140",) * bool(passages),
    )


def put(store, name, *records, passages=(), original=b""):
    document = described(name, records, passages, original)
    faults = identify(document, records)
    store.replace_document(document, faults, passages, original)
    return faults


def text_of(store, name):
    return store.passages(name), store.original(name)


def ids(faults):
    return [fault.id for fault in faults]


def test_faults_come_back_as_they_went_in(store):
    faults = put(store, "a", SLIPPING, SQUEALING, BARE)
    assert store.fault_ids("a") == ids(faults)
    assert store.faults(ids(faults)) == faults
    assert store.documents() == [faults[0].document]


def test_a_field_that_has_no_edge_is_kept(store):
    steps = (Step("若正常则转第2步", "1.", branches=(Branch("2", 1, "若正常"),)), Step("更换皮带", "2.", depth=1))
    faults = put(store, "a", replace(SLIPPING, steps=steps, references=("E7",)), BARE)
    assert store.faults(ids(faults)) == faults


def test_a_fault_is_linked_to_those_that_it_names_in_its_own_document(store):
    pointer, target = replace(SQUEALING, references=("F9", "E-7", "E12", "E7")), replace(BARE, codes=("E7",))
    put(store, "b", replace(BARE, codes=("F9",)))
    for _ in range(2):
        slipping, first, bare = ids(put(store, "a", SLIPPING, pointer, target))
        assert (store.referred(first), store.referred(bare)) == ([bare, slipping], [])
    put(store, "a", SLIPPING, SQUEALING, target)
    assert store.referred(first) == []


def test_passages_and_the_file_come_back_as_they_went_in(store):
    put(store, "a", passages=PASSAGES, original=FILE)
    assert store.documents() == [described("a", (), PASSAGES, FILE)]
    assert text_of(store, "a") == (PASSAGES, FILE)
    for start, stop in ((1, 3), (9, None), (10, sys.maxsize), (0, 0), (5, 2), (40, 50)):
        assert store.passages("a", start, stop) == PASSAGES[start:stop]
    assert text_of(store, "never there") == ([], b"")


def test_passages_and_the_file_follow_their_document(store):
    put(store, "b", passages=PASSAGES[:1], original=b"b")
    for passages, original in ((PASSAGES, FILE), (PASSAGES[5:7], b"short"), ([], b""), (PASSAGES[::-1], FILE[::-1])):
        put(store, "a", SLIPPING, passages=passages, original=original)
        assert text_of(store, "a") == (passages, original)
    store.remove_document("a")
    assert (text_of(store, "a"), text_of(store, "b")) == (([], b""), (PASSAGES[:1], b"b"))


def test_text_is_added_beside_the_faults_unless_the_document_has_changed(store):
    [fault] = put(store, "a", SLIPPING)
    counts, revision, document = store.counts(), store.revision(), described("a", [SLIPPING], PASSAGES, FILE)
    assert store.add_text(fault.document, document, PASSAGES, FILE)
    assert (store.counts(), store.revision() == revision) == (counts, False)
    assert not store.add_text(fault.document, document, PASSAGES[:1], b"late")
    assert (store.faults([fault.id]), text_of(store, "a")) == ([replace(fault, document=document)], (PASSAGES, FILE))
    store.remove_document("a")
    assert not store.add_text(document, document, PASSAGES, FILE)
    assert (store.documents(), text_of(store, "a")) == ([], ([], b""))


def test_faults_keep_the_order_asked_for_and_skip_the_gone(store):
    first, second = put(store, "a", SLIPPING, SQUEALING)
    assert store.faults([second.id, "gone", first.id, second.id]) == [second, first, second]
    assert store.faults([]) == []


def test_a_shared_cause_carries_no_remedy_to_another_fault(store):
    faults = put(store, "a", SLIPPING) + put(store, "b", SQUEALING)
    assert store.faults(ids(faults)) == faults
    assert store.counts().entities[Kind.CAUSE] == 2


def test_a_new_version_leaves_nothing_of_the_old(store):
    put(store, "a", BARE)
    before = store.counts()
    put(store, "a", SLIPPING, SQUEALING)
    assert store.counts() != before
    put(store, "a", BARE)
    assert store.counts() == before


def test_a_fault_that_stays_keeps_nothing_of_its_old_version(store):
    put(store, "a", SQUEALING, SLIPPING)
    faults = put(store, "a", replace(SQUEALING, location=Location(2, 2), causes=(Cause("轴承缺油"),)))
    assert store.faults(store.fault_ids("a")) == faults
    assert sum(store.counts().entities.values()) == 3


def test_removal_keeps_what_other_documents_share(store):
    empty = store.counts()
    gone, kept = put(store, "a", SLIPPING), put(store, "b", SQUEALING)
    store.remove_document("a")
    assert store.faults(ids(gone + kept)) == kept
    store.remove_document("b")
    store.remove_document("never there")
    assert (store.counts(), store.documents()) == (empty, [])


def test_the_revision_follows_documents_and_not_notes(store):
    revisions = [store.revision()]
    put(store, "a", SLIPPING)
    revisions.append(store.revision())
    store.put_note(Note("outcome", "k", "s", "{}"))
    assert store.revision() == revisions[-1]
    store.remove_document("a")
    assert len({*revisions, store.revision()}) == 3


def test_traversals(store):
    faults = put(store, "b", SLIPPING) + put(store, "a", SQUEALING)
    remedy, unknown = Node(Kind.REMEDY, "张紧皮带"), Node(Kind.CAUSE, "无此原因")
    assert store.faults_with([LOOSE_BELT, remedy, unknown], 10) == {
        LOOSE_BELT: sorted(ids(faults)),
        remedy: [faults[0].id],
        unknown: [],
    }
    assert store.faults_with([LOOSE_BELT], 1) == {LOOSE_BELT: [min(ids(faults))]}
    assert store.commonest(Kind.CAUSE, 5) == [("皮带松弛", 2), ("带轮沾油", 1)]
    assert [document.id for document in store.documents()] == ["a", "b"]


def test_counts(store):
    put(store, "a", SLIPPING, SQUEALING, passages=PASSAGES, original=b"file")
    counts = store.counts()
    assert [counts.entities[kind] for kind in (Kind.DOCUMENT, Kind.FAULT, Kind.CAUSE, Kind.REMEDY)] == [1, 2, 2, 4]
    assert [counts.relations[name] for name in ("DESCRIBED_IN", "CAUSED_BY", "CONFIRMED_BY")] == [2, 3, 2]


def test_a_fault_keeps_its_id_when_it_moves_or_is_reworded(store):
    [before] = put(store, "a", SLIPPING)
    _, after = put(store, "a", BARE, replace(SLIPPING, location=Location(40, 44), remedies=("送修",)))
    assert after.id == before.id


def test_identical_faults_are_both_kept(store):
    assert len(set(ids(put(store, "a", BARE, BARE)))) == len(store.fault_ids("a")) == 2


def test_notes_add_up_and_outlive_documents(store):
    [fault] = put(store, "a", SLIPPING)
    for note in (Note("t", "b", fault.id, "1"), Note("t", "a", "", "2"), Note("t", "b", fault.id, "3")):
        store.put_note(note)
    store.put_note(Note("other", "b", fault.id, "4"))
    store.remove_document("a")
    twice, once = Note("t", "b", fault.id, "3", 2), Note("t", "a", "", "2")
    assert store.notes("t") == [twice, once]
    assert store.notes("t", limit=1) == store.notes("t", [fault.id]) == [twice]
    assert store.notes("t", []) == []
    store.delete_note("t", "b")
    assert (store.notes("t"), len(store.notes("other"))) == ([once], 1)


def test_no_count_is_lost_between_threads(store):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(store.put_note, [Note("t", "k", "", "")] * 40))
    assert store.notes("t")[0].times == 40
