import pytest

from kb.corrections import ledger
from kb.ingest import Choices, Ingester
from kb.search.excerpts import excerpt_of
from kb.search.question import Message
from tests.running import ROOT

MANUAL = ROOT / "tests/manuals/Vorlin QL-200 labeller.md"


def first_text(knowledge, question):
    return knowledge.search().find([Message(question)]).ranked[0].profile.text


def test_a_new_document_answers_by_its_words_before_it_has_vectors(opened, tmp_path):
    with opened(tmp_path) as knowledge:
        Ingester(knowledge.extracted).ingest(MANUAL)
        assert knowledge.vectors.waiting() > 0
        assert "isopropyl" in first_text(knowledge, "cleaning the label sensor")


def test_only_changed_text_is_encoded_again(opened, tmp_path):
    (path := tmp_path / "manual.md").write_bytes(MANUAL.read_bytes())
    with opened(tmp_path / "home", path):
        pass
    with opened(tmp_path / "home") as knowledge:
        assert Ingester(knowledge.extracted).ingest(path).change == "unchanged"
        assert knowledge.vectors.waiting() == 0
        path.write_bytes(MANUAL.read_bytes().replace(b"every week", b"every day"))
        assert Ingester(knowledge.extracted).ingest(path).change == "replaced"
        assert knowledge.vectors.waiting() == 1
        assert "every day" in first_text(knowledge, "cleaning the label sensor")


def test_damaged_vectors_are_made_again(opened, tmp_path):
    with opened(tmp_path, MANUAL):
        pass
    [file] = tmp_path.glob("index/vectors/*/vectors.sqlite")
    file.write_bytes(b"not a database" * 100)
    with opened(tmp_path) as knowledge:
        assert len(knowledge.vectors.load().ids) > 5


def test_a_passage_of_an_earlier_version_no_longer_opens(opened, tmp_path):
    (path := tmp_path / "manual.md").write_bytes(MANUAL.read_bytes())
    with opened(tmp_path / "home", path) as knowledge:
        passage = knowledge.search().find([Message("cleaning the label sensor")]).ranked[0].id
        assert excerpt_of(knowledge.extracted, knowledge.search(), passage)
        path.write_bytes(b"# Preface\n\nNew.\n\n" + MANUAL.read_bytes())
        Ingester(knowledge.extracted).ingest(path)
        assert excerpt_of(knowledge.extracted, knowledge.search(), passage) is None


@pytest.mark.parametrize(
    ("equipment", "found", "lost"), [(None, "vorlin", "hexmark"), ("Hexmark Z9", "hexmark z9", "vorlin")]
)
def test_given_equipment_replaces_the_guess(opened, tmp_path, equipment, found, lost):
    with opened(tmp_path) as knowledge:
        document = Ingester(knowledge.extracted).ingest(MANUAL, Choices(equipment)).document
        scopes = [knowledge.search().reader.read([Message(f"{name} belt")]).scope.documents for name in (found, lost)]
    assert scopes == [{document.id}, set()]


def test_the_middle_of_a_long_procedure_keeps_its_warning_and_its_way_back(opened, tmp_path):
    steps = [
        f"{number}. Turn knob {number} slowly until its pointer stands on the mark, and lock it."
        for number in range(1, 60)
    ]
    steps[39] = "40. Bleed the accumulator through the brass petcock."
    (path := tmp_path / "press.md").write_text(
        "\n\n".join(["# Setting up", "DANGER: Lock out first.", *steps]), "utf-8"
    )
    with opened(tmp_path / "home", path) as knowledge:
        search = knowledge.search()
        excerpt = excerpt_of(knowledge.extracted, search, search.find([Message("bleed the accumulator")]).ranked[0].id)
    assert (excerpt.warned_before, excerpt.beginning) == (["DANGER: Lock out first."], 0)
    assert excerpt.further > excerpt.position


def test_the_passages_of_a_rejected_fault_are_not_found(opened, tmp_path):
    story = "检查了电源和接线，均未见异常。" * 12 + "最后发现蜂窝陶瓷滤芯碎裂，更换后正常。"
    (path := tmp_path / "cases.txt").write_text(f"例1 排烟不畅\n故障现象：排烟不畅。\n分析及处理：{story}\n", "utf-8")
    with opened(tmp_path / "home", path) as knowledge:
        [found] = knowledge.search().find([Message("蜂窝陶瓷滤芯碎裂")]).ranked
        with knowledge.changing() as store:
            ledger.reject(store, found.id)
        assert not knowledge.search().find([Message("蜂窝陶瓷滤芯碎裂")]).ranked


@pytest.mark.parametrize(("model", "name"), [("HT-30", "Belt slips"), ("HT-30B", "Door open")])
def test_two_models_in_one_file_are_told_apart_by_their_last_letter(opened, tmp_path, model, name):
    rows = "Equipment,Code,Fault,Cause\nHT-30 dryer,E41,Belt slips,Worn\nHT-30B dryer,E41,Door open,Latch\n"
    (path := tmp_path / "alarms.csv").write_text(rows, "utf-8")
    with opened(tmp_path / "home", path) as knowledge:
        ranked = knowledge.search().find([Message(f"{model} alarm E41")]).ranked
        assert [fault.record.name for fault in knowledge.store.faults([each.id for each in ranked])] == [name]
