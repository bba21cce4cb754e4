import shutil
from contextlib import closing

import pytest

from extraction.errors import PaiguError
from extraction.faults.labels import Role
from kb.graph import open_store
from kb.graph.store import document_faults
from kb.ingest import Choices, Ingester, find_document

ALARMS = "代码,名称,处理\n401,伺服未就绪,松开急停\n"
ODD = "毛病,缘故,法子\n不转,断线,0.5 mm\n"


@pytest.fixture
def store(tmp_path):
    """These rules sit above the store, so one of them is enough."""
    with closing(open_store(tmp_path)) as opened:
        yield opened


def save(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def ingest(store, path, **choices):
    return Ingester(store).ingest(path, Choices(**choices))


def faults(store):
    return [fault for document in store.documents() for fault in document_faults(store, document.id)]


def test_the_same_file_again_changes_nothing(store, tmp_path):
    path = save(tmp_path / "a.csv", ALARMS)
    assert ingest(store, path).change == "added"
    revision = store.revision()
    assert (ingest(store, path).change, store.revision()) == ("unchanged", revision)
    assert ingest(store, save(path, ALARMS.replace("松开", "复位"))).change == "replaced"
    assert [fault.record.remedies for fault in faults(store)] == [("复位急停",)]


def test_a_bad_new_version_leaves_the_old(store, tmp_path):
    ingest(store, save(tmp_path / "a.csv", ALARMS))
    before = faults(store)
    with pytest.raises(PaiguError):
        ingest(store, save(tmp_path / "a.csv", " "))
    assert faults(store) == before


def test_namesakes_are_two_documents_told_apart_by_their_folders(store, tmp_path):
    ingest(store, save(tmp_path / "fanuc/alarms.csv", ALARMS))
    second = ingest(store, save(tmp_path / "siemens/alarms.csv", ALARMS))
    assert [(fault.document.name, fault.record.equipment) for fault in faults(store)] == [
        ("alarms.csv", ("fanuc",)),
        ("siemens/alarms.csv", ("siemens",)),
    ]
    assert "the same faults as" in second.remarks[0]
    with pytest.raises(PaiguError, match="2 documents"):
        find_document(store, "alarms.csv")


@pytest.mark.parametrize(("name", "more"), [("a.csv", ""), ("renamed.csv", ""), ("a.csv", "402,过载,减载\n")])
def test_a_moved_file_keeps_its_faults_ids_and_its_equipment(store, tmp_path, name, more):
    ingest(store, save(tmp_path / "old/a.csv", ALARMS), equipment="Acme K2")
    [before] = faults(store)
    shutil.rmtree(tmp_path / "old")
    assert ingest(store, save(tmp_path / "new" / name, ALARMS + more)).change == "moved"
    after = faults(store)[0]
    assert (after.id, after.record, after.document.name) == (before.id, before.record, name)
    assert ingest(store, save(tmp_path / "old/a.csv", ALARMS.replace("401", "9"))).change == "added"
    assert len(store.documents()) == 2


def test_a_namesake_with_other_faults_replaces_nothing_unless_told_to(store, tmp_path):
    old = ingest(store, save(tmp_path / "old/a.csv", ALARMS)).document
    shutil.rmtree(tmp_path / "old")
    path = save(tmp_path / "new/a.csv", ALARMS.replace("松开", "复位"))
    added = ingest(store, path)
    assert f"--replaces {old.id}" in added.remarks[0]
    assert len(store.documents()) == 2
    store.remove_document(added.document.id)
    assert ingest(store, path, replaces=old).document.id == old.id
    assert [fault.record.remedies for fault in faults(store)] == [("复位急停",)]


def test_equipment_overrules_the_title_until_it_is_cleared(store, tmp_path):
    path = save(tmp_path / "fanuc alarms.csv", ALARMS)
    for choices, expected in (({"equipment": "GSK 980"}, "GSK 980"), ({}, "GSK 980"), ({"equipment": ""}, "fanuc")):
        ingest(store, path, **choices)
        assert faults(store)[0].record.equipment == (expected,)


def test_columns_are_remembered_for_tables_with_those_headers_only(store, tmp_path):
    ingest(store, save(tmp_path / "march.csv", ODD), columns={"毛病": Role.SYMPTOM, "缘故": Role.CAUSE})
    assert "法子" in ingest(store, tmp_path / "march.csv").passed_over[0]
    ingest(store, tmp_path / "march.csv", columns={"法子": Role.REMEDY})
    april = ingest(store, save(tmp_path / "april.csv", "法子,班次,毛病,缘故\n加油,夜,异响,缺油\n"))
    assert april.found == {"codes": 0, "causes": 1, "remedies": 1}
    assert ingest(store, save(tmp_path / "other.csv", "毛病,药方\n咳嗽,喝水\n")).document.faults == 0


def test_the_command_reports_each_file_and_goes_on_after_a_bad_one(paigu, tmp_path):
    for name, text in (("a-bad.csv", ""), ("b.csv", ALARMS + ",,\n,,\n"), ("c.dwg", "x"), ("~$b.csv", "x")):
        save(tmp_path / "manuals" / name, text)
    done = paigu.run("ingest", tmp_path / "manuals", check=False)
    assert done.returncode == 1
    assert "b.csv:  1 passages, 1 faults, added (1 with codes, 0 with causes, 1 with remedies)" in done.stdout
    complaints = [line for line in done.stderr.splitlines() if line.startswith("paigu:")]
    assert ["it is empty" in complaints[0], "c.dwg: passed over" in complaints[1], len(complaints)] == [
        True,
        True,
        2,
    ]
    (tmp_path / "manuals/b.csv").unlink()
    save(tmp_path / "manuals/a-bad.csv", ODD)
    again = paigu.run("ingest", tmp_path / "manuals", "--column", "毛病=symptom", "--column", "法子=Remedy")
    assert "b.csv is gone, but its faults are kept" in again.stderr
    paigu.run("documents", "remove", "b.csv")
    assert [document["name"] for document in paigu.json("documents")[0]] == ["a-bad.csv"]
    assert paigu.json("extract", tmp_path / "manuals/a-bad.csv")[0]["causes"][0]["remedies"] == ["0.5 mm"]


def test_extract_stores_nothing_and_cites_the_format_s_own_place(paigu, tmp_path):
    [fault] = paigu.json("extract", save(tmp_path / "a.html", "<h2>Fan stops</h2><p>Cause: Dust"))
    assert fault["source"] == {"file": "a.html", "heading": "Fan stops"}
    assert not paigu.home.exists()
