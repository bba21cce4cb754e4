"""What release 0.1.0 stored opens whole."""

import gzip
import json
import shutil
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import to_builtins

from bot.home import open_knowledge
from bot.settings import Settings
from extraction.folding import squeeze
from kb import upgrade as upgrading
from kb.aliases import TOPIC as PARTED
from kb.corrections.ledger import State, standings
from kb.diagnosis.outcomes import outcomes
from kb.graph import open_store
from kb.graph.store import document_faults
from kb.ingest import Ingester, find_document
from kb.library.store import all_papers
from kb.locating import Finder
from kb.transfer.backup import read_backup, restore, write_backup
from kb.upgrade import Upgrade
from tests.running import Paigu, wait_for
from tests.storage import released

LINES = [json.loads(line) for line in gzip.decompress((released.HERE / "backup.jsonl.gz").read_bytes()).splitlines()]
FAULTS = {line["id"]: line["record"] for line in LINES if line.get("type") == "fault"}


@pytest.fixture
def folder(tmp_path):
    released.unpack(tmp_path)
    return tmp_path


@pytest.fixture
def knowledge(folder, request):
    """The old data folder, unless the test names another source."""
    source, settings = getattr(request, "param", "folder"), {"home": folder / "home"}
    if "neo4j" in source:
        server = request.getfixturevalue("neo4j")
        settings |= {"graph": server.url, "graph_password": server.password}
    if source == "neo4j":
        released.replay(server, folder)
    if source != "folder":
        shutil.rmtree(folder / "home")
    with closing(open_knowledge(Settings(**settings))) as opened:
        if "backup" in source:
            restore(read_backup(folder / "backup.jsonl"), opened.extracted)
        yield opened


def upgrade(knowledge, folder, progress=lambda *_: None):
    """Returns the complaints."""
    complaints = []
    Upgrade(knowledge, folder / "home/upgrade").run(progress, complaints.append)
    return complaints


def upgraded(store):
    return [document.name for document in store.documents() if document.content]


def assert_whole(knowledge):
    store = knowledge.extracted
    faults = [fault for document in store.documents() for fault in document_faults(store, document.id)]
    assert [fault.id for fault in faults] == list(FAULTS)
    for fault in faults:
        assert json.loads(json.dumps(to_builtins(fault.record))).items() >= FAULTS[fault.id].items()
    assert [standing.state for standing in standings(store)] == [State.APPLIED] * 15
    shown = knowledge.store.faults(list(FAULTS))
    assert (len(shown), sum("先挂牌上锁" in fault.record.warnings for fault in shown)) == (len(FAULTS) - 10, 5)
    assert sum(outcome.fault in FAULTS for outcome in outcomes(store)) == 5
    assert ([note.key for note in store.notes(PARTED)], len(all_papers(store))) == (["螺丝滑牙"], 25)


@pytest.mark.parametrize("knowledge", ["folder", "neo4j", "backup", "backup into neo4j"], indirect=True)
def test_it_opens_whole_and_gains_the_passages_of_the_files_that_are_left(knowledge, folder):
    store = knowledge.extracted
    assert_whole(knowledge)
    before = store.documents()
    (folder / "manuals/cnc-drive-alarms.md").unlink()
    assert upgrade(knowledge, folder) == []
    assert_whole(knowledge)
    for earlier, document in zip(before, store.documents(), strict=True):
        if document.name == "cnc-drive-alarms.md":
            assert document == earlier
            continue
        assert document.digest != earlier.digest
        assert store.original(document.id) == (folder / "manuals" / document.name).read_bytes()
        passages = store.passages(document.id)
        for number, fault in enumerate(document_faults(store, document.id)):
            tied = [each for each in passages if each.reading == number]
            # The headings and the header that introduce a fault go with it.
            text, introduction = "".join(each.text for each in tied), "".join((*tied[0].headings, tied[0].header))
            assert squeeze(text).endswith(squeeze(fault.record.passage))
            assert len(squeeze(text)) <= len(squeeze(introduction + fault.record.passage))
    assert find_document(store, "cnc-work-orders.csv").names == ("Acme K2",)
    pump = find_document(store, "pump.pdf")
    assert "TW-40" in " ".join(pump.names)
    assert [each.reading for each in store.passages(pump.id) if "0.35 litres" in each.text] == [None]
    revision = store.revision()
    assert (upgrade(knowledge, folder), store.revision()) == ([], revision)


def test_a_passage_is_tied_to_its_fault_by_text_and_not_by_line(knowledge, folder):
    path = folder / "manuals/cnc-drive-alarms.md"
    path.write_text("前言\n\n新增的一段。\n\n" + path.read_text("utf-8").replace("418 V", "418 V（±5%）"), "utf-8")
    upgrade(knowledge, folder)
    document = find_document(knowledge.extracted, path.name)
    tied = {each.reading: each.text for each in knowledge.extracted.passages(document.id)}
    for number, fault in enumerate(document_faults(knowledge.extracted, document.id)):
        assert fault.record.codes[0] in tied[number]


def test_a_hopeless_file_is_read_again_only_when_it_changes(knowledge, folder):
    notes, pump = folder / "manuals/cnc-repair-cases.txt", folder / "manuals/pump.pdf"
    own = notes.read_bytes()
    notes.write_text("食堂本周菜单：周一面条，周二饺子。", "utf-8")
    pump.write_bytes(b"%PDF-1.7 and no more")
    assert sorted("no longer holds" in complaint for complaint in upgrade(knowledge, folder)) == [False, True]
    assert (len(upgraded(knowledge.extracted)), Upgrade(knowledge, folder / "home/upgrade").pending()) == (3, [])
    notes.write_bytes(own)
    assert (upgrade(knowledge, folder), len(upgraded(knowledge.extracted))) == ([], 4)
    assert_whole(knowledge)


def test_one_that_is_cut_short_goes_on_next_time(knowledge, folder, monkeypatch):
    def interrupt(number, _):
        if number == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr(upgrading, "_BATCH_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        upgrade(knowledge, folder, interrupt)
    assert len(upgraded(knowledge.extracted)) == 2
    assert (upgrade(knowledge, folder), len(upgraded(knowledge.extracted))) == ([], 5)
    assert_whole(knowledge)


def test_what_another_process_does_meanwhile_stands(knowledge, folder):
    store, path = knowledge.extracted, folder / "manuals/cnc-work-orders.csv"

    def meddle(number, total):
        if number == total:
            Paigu(folder / "home").run("documents", "remove", "pump.pdf")
            assert upgraded(store) == []  # that process left the work to this one
            path.write_text("代码,名称,处理\n401,伺服未就绪,松开急停\n", "utf-8")
            Ingester(store).ingest(path)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(upgrading, "_BATCH_SECONDS", 600)
        upgrade(knowledge, folder, meddle)
    assert len(upgraded(store)) == len(store.documents()) == 4
    assert store.original(find_document(store, path.name).id) == path.read_bytes()


def test_a_backup_from_before_or_after_is_no_rival(knowledge, folder, tmp_path_factory):
    upgrade(knowledge, folder)
    again = restore(read_backup(folder / "backup.jsonl"), knowledge.extracted)
    assert (again.added.total(), again.kept) == (0, [])
    write_backup(folder / "new.jsonl", knowledge.extracted, "")
    with closing(open_store(tmp_path_factory.mktemp("elsewhere"))) as store:
        for name in ("backup.jsonl", "new.jsonl"):
            assert restore(read_backup(folder / name), store).kept == []
        assert store.documents() == knowledge.extracted.documents()


def test_ingesting_the_files_again_keeps_what_people_added(knowledge, folder):
    store = knowledge.extracted
    upgrade(knowledge, folder)
    for path in (folder / "manuals").iterdir():
        ingested = Ingester(store).ingest(path)
        assert (ingested.change, list(ingested.remarks)) == ("replaced", [])
    assert {standing.state for standing in standings(store)} <= {State.APPLIED, State.SOURCE_CHANGED}
    for outcome in outcomes(store):
        assert outcome.cause in [cause.text for cause in store.faults([outcome.fault])[0].record.causes]


def test_any_command_does_it_and_so_does_an_import(folder):
    elsewhere = Paigu(folder / "elsewhere")
    elsewhere.run("import", folder / "backup.jsonl")
    with closing(open_store(elsewhere.home)) as store:
        assert len(upgraded(store)) == 5
    assert all(document["passages"] for document in Paigu(folder / "home").json("documents")[0])


def test_a_server_does_it_and_answers_from_a_document_whose_file_is_gone(folder):
    (folder / "manuals/cnc-drive-alarms.md").unlink()
    with Paigu(folder / "home").serving() as server, closing(open_store(folder / "home")) as store:
        wait_for(lambda: len(upgraded(store)) == 4)
        text = server.conversation().say("DM200 报警 E-01")["text"]
        assert "制动电阻断路" in text
        assert "先挂牌上锁" in text
        assert "strainer" not in server.conversation().say("TW-40 pump P02")["text"]  # it was rejected


@given(st.lists(st.text("ab轴1", min_size=1, max_size=30), min_size=1, max_size=8))
def test_a_quotation_that_comes_next_is_found_there_however_often_it_repeats(quotations):
    finder, cursor = Finder("".join(quotations), quotations), 0
    for quotation in quotations:
        assert finder.find(quotation, cursor) == (cursor, cursor + len(quotation), 1)
        cursor += len(quotation)
