"""Corrections and outcomes follow their fault into a document's new version."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from extraction.records import Cause, FaultRecord, Location
from kb.corrections import ledger
from kb.diagnosis.outcomes import confirmations, record_outcome
from kb.graph import open_store
from kb.graph.model import identify
from kb.ingest import Ingester
from kb.succession import follow_up, inherit_ids
from tests.graph.test_store import described, ids, put

TEXT = "The drive trips while braking.\nCause: the braking resistor is open circuit.\nRemedy: renew the resistor."
OTHER = FaultRecord(name="Fan stops", location=Location(9, 9), passage="Fan stops\nCause: dust on the blades")


@pytest.fixture
def store(tmp_path):
    with closing(open_store(tmp_path)) as opened:
        yield opened


def record(name, heading, text=TEXT, line=1, **fields):
    return FaultRecord(name=name, location=Location(line, line), passage=f"{heading}\n{text}", **fields)


def new_version(store, *records):
    """Its faults' ids, and the remarks."""
    document, earlier = described("a", records), store.fault_ids("a")
    faults = inherit_ids(store, document, identify(document, records))
    store.replace_document(document, faults)
    return ids(faults), list(follow_up(store, earlier, faults))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (record("Cause", "Bus overvoltage"), record("Bus overvoltage", "Bus overvoltage")),
        (record("F2 Overvoltage", "F2 Overvoltage"), record("Overvoltage", "F2 Overvoltage", codes=("F2",))),
        (record("Bus over", "voltage"), record("Bus overvoltage", "Bus overvoltage", TEXT + " Then reset it.")),
        (record("High bus", "High bus", codes=("F2",)), record("Overvoltage", "Overvoltage", codes=("F2",))),
    ],
)
def test_a_fault_that_is_read_otherwise_keeps_its_id_through_later_versions(store, old, new):
    fault, _ = put(store, "a", old, OTHER)
    ledger.reject(store, fault.id)
    for version in (new, replace(new, passage="Wholly rewritten")):
        (_, heir), remarks = new_version(store, OTHER, version)
        assert (heir, remarks) == (fault.id, [])


@pytest.mark.parametrize(
    "new",
    [
        [record("Y axis trips", "Y axis trips", codes=("F3",))],
        [record("Y axis trips", "Y axis trips")],
        [record("X axis trips", "F3 X axis trips", codes=("F3",))],
        [record("Trips", "X axis trips", TEXT + more) for more in (" Mk 1", " Mk 2")],
        [],
    ],
)
def test_a_fault_that_is_only_alike_inherits_nothing_and_the_lapse_is_told(store, new):
    fault, _ = put(store, "a", record("X axis trips", "X axis trips", codes=("F2",)), OTHER)
    ledger.reject(store, fault.id)
    present, [remark] = new_version(store, OTHER, *new)
    assert fault.id not in present
    assert "X axis trips" in remark


def test_a_row_keeps_its_id_when_a_namesake_is_appended(store):
    first = record("Trips", "Monday")
    [fault] = put(store, "a", first)
    ledger.reject(store, fault.id)
    assert new_version(store, record("Trips", "Sunday"), first, record("Trips", "Friday"))[0][1] == fault.id


def test_an_inherited_id_is_not_given_out_again(store):
    [fault] = put(store, "a", record("Cause", "Bus overvoltage"))
    ledger.reject(store, fault.id)
    renamed = record("Bus overvoltage", "Bus overvoltage")
    new_version(store, renamed)
    (heir, newcomer), _ = new_version(store, renamed, replace(OTHER, name="Cause"))
    assert heir == fault.id != newcomer


def test_repairs_follow_a_cause_that_is_cut_otherwise(store):
    old = record("Trips", "Trips", causes=(Cause("the resistor is open"), Cause("X axis cable")))
    [fault] = put(store, "a", old)
    for cause in old.causes:
        record_outcome(store, cause.text, fault, cause.text)
    _, [remark] = new_version(
        store, replace(old, causes=(Cause("The resistor is open circuit"), Cause("Y axis cable")))
    )
    assert confirmations(store, [fault.id]).keys() == {
        (fault.id, "The resistor is open circuit"),
        (fault.id, "X axis cable"),
    }
    assert "X axis cable" in remark


def test_ingestion_does_it(store, tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("代码,名称,处理\n401,伺服未就绪,松开急停按钮并复位驱动器\n402,过载,减载\n", "utf-8")
    document = Ingester(store).ingest(path).document
    kept, gone = store.fault_ids(document.id)
    ledger.reject(store, kept)
    ledger.reject(store, gone)
    path.write_text("代码,名称,处理\n401,伺服未就绪报警,松开急停按钮并复位驱动器\n", "utf-8")
    [remark] = Ingester(store).ingest(path).remarks
    assert (store.fault_ids(document.id), "过载" in remark) == ([kept], True)
