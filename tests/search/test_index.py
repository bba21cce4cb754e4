import random
import shutil

import pytest

from kb.ingest import Ingester
from kb.search.index import DamagedIndexError
from kb.search.question import Message


def first_name(knowledge, text):
    ranked = knowledge.search().find([Message(text)]).ranked
    return [fault.record.name for fault in knowledge.store.faults([best.id for best in ranked[:1]])]


def test_follows_changes_made_by_another_process(opened, tmp_path):
    table = tmp_path / "alarms.csv"
    table.write_text("代码,名称,原因\nE31,油位低,漏油\n", "utf-8")
    with opened(tmp_path / "home") as reader, opened(tmp_path / "home") as writer:
        document = Ingester(writer.extracted).ingest(table).document
        assert first_name(reader, "报E31") == ["油位低"]
        table.write_text("代码,名称,原因\nE32,气压低,漏气\n", "utf-8")
        Ingester(writer.extracted).ingest(table)
        assert (first_name(reader, "报E31"), first_name(reader, "报E32")) == ([], ["气压低"])
        writer.extracted.remove_document(document.id)
        assert reader.search().index.size == 0


def overwrite(path, start, end):
    size = path.stat().st_size
    with path.open("r+b") as file:
        file.seek(int(size * start))
        file.write(random.Random(0).randbytes(int(size * (end - start))))


@pytest.mark.parametrize("pattern", ["meta.json", "*.term", "*.idx", "*.store"])
def test_a_damaged_index_is_rebuilt_at_the_next_start(opened, tmp_path, plant, pattern):
    with opened(tmp_path, *plant.iterdir()):
        pass
    for path in (files := list(tmp_path.glob(f"index/*/{pattern}"))):
        overwrite(path, 0, 1)
    with opened(tmp_path) as knowledge:
        assert files
        assert first_name(knowledge, "报Err14") == ["散热器过热"]


def test_damage_under_a_running_search_is_reported_and_then_mended(opened, tmp_path, plant):
    with opened(tmp_path, *plant.iterdir()):
        pass
    with opened(tmp_path) as knowledge:
        for path in tmp_path.glob("index/*/*.store"):
            overwrite(path, 0, 0.6)
        with pytest.raises(DamagedIndexError):
            first_name(knowledge, "报Err14")
        assert first_name(knowledge, "报Err14") == ["散热器过热"]


def test_the_index_may_be_deleted_at_any_time(opened, tmp_path, plant):
    with opened(tmp_path, plant / "loader.csv") as knowledge:
        shutil.rmtree(tmp_path / "index")
        Ingester(knowledge.extracted).ingest(plant / "inverter.md")
        assert first_name(knowledge, "报Err14") == ["散热器过热"]
        assert first_name(knowledge, "radiator blocked") == ["Blocked"]
