import gzip
import zipfile
from contextlib import closing

import pytest
from lxml import etree
from msgspec.structs import replace

from extraction.errors import PaiguError
from extraction.faults import extract_file
from extraction.literature.records import Paper
from kb.corrections import ledger
from kb.corrections.store import CorrectedStore
from kb.diagnosis.outcomes import record_outcome
from kb.graph import open_store
from kb.graph.model import Note
from kb.library.store import add_papers, all_papers
from kb.transfer import own_faults
from kb.transfer.backup import read_backup, restore, write_backup
from kb.transfer.graphml import write_graphml
from kb.transfer.workbook import write_workbook
from tests.graph.test_store import BARE, FILE, PASSAGES, SLIPPING, SQUEALING, put, text_of
from tests.running import Paigu


@pytest.fixture
def source(tmp_path):
    (tmp_path / "source").mkdir()
    with closing(open_store(tmp_path / "source")) as store:
        slipping, _, bare = put(store, "a", SLIPPING, SQUEALING, passages=PASSAGES, original=FILE) + put(
            store, "b", BARE
        )
        put(store, "no faults", passages=PASSAGES[1:], original=b"prose")
        ledger.reject(store, bare.id)
        record_outcome(store, "repair", slipping, "皮带松弛")
        store.put_note(Note("a topic of the future", "k", "s", "body", 3))
        add_papers(store, [Paper(title="Belt wear", abstract="Belts wear.")])
        yield store


@pytest.fixture
def backup(source, tmp_path):
    write_backup(tmp_path / "backup.jsonl.gz", source, "皮带=三角带\n")
    return tmp_path / "backup.jsonl.gz"


def contents(store):
    notes = {topic: store.notes(topic) for topic in store.topics() if not topic.startswith("library-")}
    texts = [(document, text_of(store, document.id)) for document in store.documents()]
    return list(own_faults(store)), notes, all_papers(store), store.counts(), texts


def test_everything_goes_to_either_store_and_back(source, backup, store, tmp_path):
    restore(read_backup(backup), store)
    assert contents(store) == contents(source)
    assert [fault.record for fault in own_faults(CorrectedStore(store))] == [SLIPPING, SQUEALING]
    write_backup(tmp_path / "again.jsonl", store, "皮带=三角带\n")
    assert (tmp_path / "again.jsonl").read_bytes() == gzip.decompress(backup.read_bytes())


def test_a_second_import_changes_nothing(source, backup):
    before = contents(source), source.revision()
    assert restore(read_backup(backup), source).added.total() == 0
    assert (contents(source), source.revision()) == before


def test_newer_work_is_kept_unless_overwritten(source, backup):
    old = contents(source)
    put(source, "a", SQUEALING)
    source.put_note(Note("a topic of the future", "k", "s", "newer", 0))
    new = contents(source)
    assert len(restore(read_backup(backup), source).kept) == 2
    assert contents(source) == new
    restore(read_backup(backup), source, overwrite=True)
    assert (contents(source)[0], source.notes("a topic of the future")) == (old[0], old[1]["a topic of the future"])


def test_imported_corrections_reach_a_running_reader(source, backup):
    [bare] = source.fault_ids("b")
    ledger.undo(source, bare, "reject")
    reader = CorrectedStore(source)
    assert reader.fault_ids("b") == [bare]
    restore(read_backup(backup), source)
    assert reader.fault_ids("b") == []


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda lines: lines[:-1], "cut short"),
        (lambda lines: lines[:2] + lines[3:], "cut short"),
        (lambda lines: [*lines[:2], lines[2][:30]], "cut short"),
        (lambda lines: [line.replace(b'"piece":"cHJvc2U="', b'"piece":"cHJvc2E="') for line in lines], "not whole"),
        (lambda lines: [line for line in lines if b"M8" not in line], "not whole"),
        (lambda lines: [gzip.compress(b"".join(lines))[:-6]], "cut short"),
        (lambda lines: [b'{"paigu_backup": 3}\n'], "newer Paigu"),
        (lambda lines: [b"Symptom,Cause\n"], "not a backup"),
        (lambda lines: [], "not a backup"),
    ],
)
def test_a_bad_backup_is_refused_before_anything_is_stored(backup, damage, message):
    backup.write_bytes(b"".join(damage(gzip.decompress(backup.read_bytes()).splitlines(keepends=True))))
    with pytest.raises(PaiguError, match=message):
        read_backup(backup)


def test_only_one_document_is_held_at_a_time(source, tmp_path, monkeypatch):
    for name in "cde":
        put(source, name, passages=PASSAGES, original=FILE)
    write_backup(tmp_path / "large.jsonl", source, "")
    monkeypatch.setattr("kb.transfer.backup._MOST_HELD", 2 * len(FILE))
    with closing(open_store(tmp_path)) as store:
        restore(read_backup(tmp_path / "large.jsonl"), store)
        assert contents(store) == contents(source)
    monkeypatch.setattr("kb.transfer.backup._MOST_HELD", len(FILE))
    with pytest.raises(PaiguError, match="more than can be imported"):
        read_backup(tmp_path / "large.jsonl")


def test_a_workbook_holds_no_formula_and_reads_back(source, tmp_path):
    put(source, "b", replace(BARE, name='=HYPERLINK("x")', remedies=("+1+1", "@SUM(A1)")))
    write_workbook(tmp_path / "out.xlsx", own_faults(source))
    with zipfile.ZipFile(tmp_path / "out.xlsx") as archive:
        assert b"<f>" not in archive.read("xl/worksheets/sheet1.xml")
    records = extract_file(tmp_path / "out.xlsx")
    expected = [(fault.record.name, fault.record.all_remedies) for fault in own_faults(source)]
    assert [(record.name, record.all_remedies) for record in records] == expected
    assert ["CK6140" in record.equipment for record in records] == [True, False, False]


def test_graphml_has_every_node_and_edge_once(source, tmp_path):
    put(source, "b", replace(BARE, name="a < b & c\uffff"))
    source.remove_document("no faults")
    write_graphml(tmp_path / "out.graphml", own_faults(source))
    graph, counts = etree.parse(tmp_path / "out.graphml"), source.counts()
    nodes = [node.get("id") for node in graph.iterfind(".//{http://graphml.graphdrawing.org/xmlns}node")]
    edges = graph.findall(".//{*}edge")
    assert len(nodes) == len(set(nodes)) == sum(counts.entities.values())
    assert len(edges) == sum(counts.relations.values())
    assert {edge.get(end) for edge in edges for end in ("source", "target")} == set(nodes)
    assert "a < b & c" in [data.text for data in graph.iterfind(".//{*}data")]


def test_the_commands(source, tmp_path):
    here, there, file = Paigu(tmp_path / "source"), Paigu(tmp_path / "there"), tmp_path / "b.jsonl.gz"
    (here.home / "vocabulary.txt").write_text("皮带=三角带\n", "gbk")
    assert here.json("export", file) == there.json("import", file)
    assert (there.home / "vocabulary.txt").read_text("utf-8") == "皮带=三角带\n"
    assert there.json("outcomes")[0][0]["cause"] == "皮带松弛"
    assert "--overwrite" in here.run("export", file, check=False).stderr
