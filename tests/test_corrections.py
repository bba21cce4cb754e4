"""Corrections, on each store."""

from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actions.answers import answer
from actions.turn import Context, Turn
from extraction.records import Cause, FaultRecord, Location
from kb.corrections import ledger
from kb.corrections.ledger import State
from kb.corrections.model import Action, CorrectionError, Facts
from kb.corrections.store import CorrectedStore
from kb.graph import open_store
from kb.graph.model import Document, Kind, Node, digest, identify
from kb.knowledge import Knowledge
from kb.search.question import Message
from tests.graph.test_store import ids, put
from tests.running import ENCODERS

SPINDLE = ("主轴不转", Cause("皮带断裂", remedies=("更换皮带",)))
STALLED = ("主轴启动不了", Cause("接触器烧蚀", remedies=("更换接触器",)))
PUMP = ("液压泵噪声大", Cause("滤芯堵塞", remedies=("清洗滤芯",)))
WORN = Facts(causes=(Cause("联轴器磨损", remedies=("更换皮带",)),))


def ingest(store, *rows, **fields):
    records = [
        FaultRecord(
            name=name, location=Location(line, line), causes=tuple(causes), passage=f"{name} {causes}", **fields
        )
        for line, (name, *causes) in enumerate(rows, 1)
    ]
    document = Document(id="manual", path="manual.md", name="manual.md", digest=digest(records), faults=len(records))
    faults = identify(document, records)
    store.replace_document(document, faults)
    return [fault.id for fault in faults]


@pytest.fixture
def knowledge(store, tmp_path):
    return Knowledge(store, tmp_path / "index", tmp_path / "vocabulary.txt", ENCODERS)


def found(knowledge, question):
    finding = knowledge.search().find([Message(question)])
    return finding.ranked[0].id if finding.is_offered else None


def reply_on(knowledge, fault_id):
    return answer(
        Turn(knowledge, "ask_cause", Message(""), Context(language="zh")), *knowledge.store.faults([fault_id])
    )


def states(store):
    return [standing.state for standing in ledger.standings(store)]


def test_a_correction_changes_search_and_is_not_passed_off_as_a_quotation(store, knowledge):
    spindle, _ = ingest(store, SPINDLE, PUMP)
    assert found(knowledge, "照明灯闪烁") is None
    with knowledge.changing():
        ledger.correct(store, spindle, Facts(name="照明灯闪烁", causes=WORN.causes))
    assert found(knowledge, "照明灯闪烁") == spindle
    reply = reply_on(knowledge, spindle)
    assert "皮带断裂" not in reply.text
    assert "不是原文：照明灯闪烁；联轴器磨损" in reply.text
    assert reply.faults[0].corrected == ("照明灯闪烁", "联轴器磨损")
    assert store.faults([spindle])[0].record.causes == SPINDLE[1:]

    with knowledge.changing():
        ledger.undo(store, spindle, Action.CORRECT)
    assert found(knowledge, "照明灯闪烁") is None
    assert "更正" not in reply_on(knowledge, spindle).text


def test_a_reply_says_so_when_a_fact_was_only_removed(store, knowledge):
    [spindle] = ingest(store, (*SPINDLE, Cause("没有通电")))
    ledger.correct(store, spindle, Facts(causes=SPINDLE[1:]))
    assert "经管理员更正" in reply_on(knowledge, spindle).text


def test_a_rejected_fault_is_not_found_until_that_is_undone(store, knowledge):
    _, pump = ingest(store, SPINDLE, PUMP)
    with knowledge.changing():
        ledger.reject(store, pump)
    assert (found(knowledge, PUMP[0]), knowledge.store.faults([pump])) == (None, [])
    with knowledge.changing():
        ledger.undo(store, pump, Action.REJECT)
    assert found(knowledge, PUMP[0]) == pump


def test_a_merged_fault_lends_its_words_facts_and_source(store, knowledge):
    spindle, pump = ingest(store, SPINDLE, PUMP)
    with knowledge.changing():
        ledger.merge(store, pump, spindle)
    assert found(knowledge, PUMP[0]) == spindle
    text = reply_on(knowledge, spindle).text
    assert "滤芯堵塞 → 清洗滤芯" in text
    assert "合并自：manual.md 第 2 行" in text
    assert "更正" not in text


def test_links_and_fields_with_no_edge_pass_through_corrections(store):
    def coded(code, *references):
        return FaultRecord(name=code, location=Location(1, 1), codes=(code,), references=references)

    one, two, three, four = ids(put(store, "a", coded("E1", "E2", "E3"), coded("E2", "E1"), coded("E3"), coded("E4")))
    ledger.correct(store, one, WORN)
    ledger.merge(store, two, four)
    ledger.reject(store, three)
    corrected = CorrectedStore(store)
    assert (corrected.referred(one), corrected.referred(four)) == ([four], [one])
    assert [fault.record.references for fault in corrected.faults([one, four])] == [("E2", "E3"), ("E1",)]


def test_corrections_outlive_new_versions_and_their_faults(store):
    corrected = CorrectedStore(store)
    spindle, _ = ingest(store, SPINDLE, PUMP)
    ledger.correct(store, spindle, Facts(name=SPINDLE[0], warnings=(), causes=WORN.causes))

    ingest(store, STALLED, SPINDLE, warnings=("先断电",))
    record = corrected.faults([spindle])[0].record
    assert (record.causes, record.warnings, record.location.line) == (WORN.causes, ("先断电",), 2)
    assert states(store) == [State.APPLIED]

    ingest(store, (SPINDLE[0], Cause("皮带打滑")))
    assert corrected.faults([spindle])[0].record.causes == WORN.causes
    assert states(store) == [State.SOURCE_CHANGED]

    ingest(store, PUMP)
    [(correction, state)] = ledger.standings(store)
    assert (state, correction.title, correction.facts) == (State.FAULT_GONE, SPINDLE[0], WORN)

    ingest(store, SPINDLE)
    assert states(store) == [State.APPLIED]


def test_a_merge_never_hides_both_faults(store):
    corrected = CorrectedStore(store)
    spindle, stalled = ingest(store, SPINDLE, STALLED)
    ledger.merge(store, stalled, spindle)
    assert corrected.fault_ids("manual") == [spindle]
    ingest(store, STALLED)
    assert (corrected.fault_ids("manual"), states(store)) == ([stalled], [State.TARGET_GONE])
    ingest(store, SPINDLE, STALLED)
    ledger.reject(store, spindle)
    assert corrected.fault_ids("manual") == [stalled]


def test_what_cannot_be_done_is_refused_and_not_stored(store):
    spindle, stalled, pump = ingest(store, SPINDLE, STALLED, PUMP)
    ledger.merge(store, stalled, spindle)
    for attempt, reason in [
        (lambda: ledger.merge(store, pump, pump), "itself"),
        (lambda: ledger.merge(store, spindle, stalled), "rejected or merged"),
        (lambda: ledger.merge(store, spindle, pump), "other way round"),
        (lambda: ledger.correct(store, pump, Facts(name=" ")), "needs a name"),
        (lambda: ledger.reject(store, "0" * 20), "no longer"),
    ]:
        with pytest.raises(CorrectionError, match=reason):
            attempt()
    assert len(ledger.corrections(store)) == 1


def test_blanks_repeats_and_escape_codes_are_left_out(store):
    [spindle] = ingest(store, SPINDLE)
    causes = (Cause(" 过载\x1b ", remedies=("减载", "")), Cause("过载"), Cause("", remedies=("报修",)))
    ledger.correct(store, spindle, Facts(causes=causes))
    record = CorrectedStore(store).faults([spindle])[0].record
    assert (record.causes, record.remedies) == ((Cause("过载", remedies=("减载",)),), ("报修",))


WORDS = st.lists(st.sampled_from("abcdef"), max_size=3, unique=True)
STEPS = st.tuples(st.sampled_from(Action), st.integers(0, 5), st.integers(0, 5), WORDS)


@settings(max_examples=40)
@given(st.lists(WORDS, min_size=6, max_size=6), st.lists(STEPS, max_size=6))
def test_the_graph_reads_as_if_the_document_had_said_so(tmp_path_factory, causes, steps):
    with (
        closing(open_store(tmp_path_factory.mktemp("corrected"))) as store,
        closing(open_store(tmp_path_factory.mktemp("plain"))) as plain,
    ):
        ids = ingest(store, *((f"fault {number}", *map(Cause, texts)) for number, texts in enumerate(causes)))
        for action, one, other, texts in steps:
            if action == Action.CORRECT:
                ledger.correct(store, ids[one], Facts(causes=tuple(map(Cause, texts))))
            elif action == Action.REJECT:
                ledger.reject(store, ids[one])
            elif one != other and not any(c.action != Action.CORRECT for c in ledger.corrections(store)):
                ledger.merge(store, ids[one], ids[other])
        corrected = CorrectedStore(store)
        [document] = corrected.documents()
        plain.replace_document(document, faults := corrected.faults(ids))
        nodes = [Node(Kind.CAUSE, text) for text in "abcdef"]
        assert corrected.fault_ids("manual") == [fault.id for fault in faults]
        assert (document.faults, corrected.counts()) == (len(faults), plain.counts())
        for limit in (1, 2, 9):
            assert corrected.commonest(Kind.CAUSE, limit) == plain.commonest(Kind.CAUSE, limit)
            assert corrected.faults_with(nodes, limit) == plain.faults_with(nodes, limit)


def test_the_index_reads_only_a_portion_of_a_large_document_again(tmp_path):
    with closing(
        Knowledge(open_store(tmp_path), tmp_path / "index", tmp_path / "vocabulary.txt", ENCODERS)
    ) as knowledge:
        pump, *_ = ingest(knowledge.extracted, PUMP, *((f"fault {number}",) for number in range(600)))
        knowledge.search()
        read = []
        with knowledge.changing(lambda done, total: read.append(total)) as store:
            ledger.reject(store, pump)
        assert 0 < read[-1] < 150
        assert (knowledge.search().index.size, found(knowledge, PUMP[0])) == (600, None)


def test_a_reply_does_not_quote_back_what_was_corrected(store, knowledge):
    story = (
        "夜班接班后发现机床无法加工，重新上电也没有用，随即通知了维修班到现场查看。" * 4 + "原来是皮带断裂。更换皮带。"
    )
    record = FaultRecord(name=SPINDLE[0], location=Location(1, 1), causes=SPINDLE[1:], passage=story)
    document = Document(id="log", path="log.txt", name="log.txt", digest=digest(record), faults=1)
    [fault] = identify(document, [record])
    store.replace_document(document, [fault])
    assert "原来是皮带断裂" in reply_on(knowledge, fault.id).text
    ledger.correct(store, fault.id, WORN)
    knowledge.store.overlay()  # sees the correction without waiting a second
    assert "皮带断裂" not in reply_on(knowledge, fault.id).text
