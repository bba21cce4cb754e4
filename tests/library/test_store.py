import shutil

import pytest
from msgspec.structs import replace

from extraction.literature.records import Paper
from kb.library import Library
from kb.library.store import add_papers, all_papers, find_papers, remove_papers, set_demo_papers
from tests.running import ENCODERS

LONG = "比较了三种窗函数对线性调频信号脉冲压缩结果的影响，给出了旁瓣电平与主瓣展宽之间的关系。"
OTHER = "介绍了本期收录的各篇稿件，感谢作者与审稿人的支持，并预告了下一期的专题和截稿的日期。"


def titles(library, text):
    return [each.paper.title for each in library.recommend(text, 3)]


@pytest.mark.parametrize(
    ("one", "other", "are_one"),
    [
        (Paper(title="Pulse Compression."), Paper(title="pulse compression", year=2020), True),
        (Paper(title="窗函数", abstract=LONG), Paper(abstract=LONG), True),
        (Paper(title="窗函数", abstract=LONG), Paper(title="窗函数", abstract=LONG[:35] + "..."), True),
        (Paper(title="窗函数", doi="10.1000/A"), Paper(title="Windows", doi="10.1000/a"), True),
        (Paper(title="前言", abstract=LONG), Paper(title="前言", abstract=OTHER), False),
        (Paper(title="Editorial", year=2020), Paper(title="Editorial", year=2021), False),
        (Paper(title="Editorial", doi="10.1000/a"), Paper(title="Editorial", doi="10.1000/b"), False),
        (Paper(title="雷达综述", authors=("作者甲",)), Paper(title="雷达综述", authors=("作者乙",)), False),
        (Paper(title="A 1.5 dB coupler"), Paper(title="A 15 dB coupler"), False),
        (Paper(title="Drivers in C++"), Paper(title="Drivers in C#"), False),
        (Paper(title="A 1.5-dB coupler."), Paper(title="A 1.5 dB Coupler"), True),
        (Paper(title="上篇", abstract=LONG), Paper(title="下篇", abstract=LONG), False),
    ],
)
def test_duplicates(library, one, other, are_one):
    assert add_papers(library.store, [one, other]) == ((1, 1) if are_one else (2, 0))
    assert add_papers(library.store, [other, one]) == (0, 2)


def test_a_duplicate_fills_in_and_may_correct_the_category(store):
    first = Paper(title="窗函数", category="甲", year=2020)
    add_papers(store, [first])
    add_papers(store, [Paper(title="窗函数", abstract=LONG, category="乙")])
    assert all_papers(store) == [replace(first, abstract=LONG, category="乙")]


def test_a_process_with_an_index_of_its_own_follows_the_store(store, tmp_path, three_fields):
    writer, reader = (
        Library(store, tmp_path / "one", ENCODERS.untuned()),
        Library(store, tmp_path / "other", ENCODERS.untuned()),
    )
    assert reader.recommend("脉冲压缩", 3) == []
    add_papers(store, three_fields)
    reader.encode()
    assert titles(reader, "脉冲压缩") == []
    with writer.changing():
        add_papers(store, [Paper(title="窗函数", abstract=LONG)])
    assert titles(reader, "脉冲压缩") == ["窗函数"]
    remove_papers(store, find_papers(store, ["窗函数"]))
    assert titles(reader, "脉冲压缩") == []
    assert reader.index().size == len(three_fields)


@pytest.mark.parametrize("damage", [shutil.rmtree, lambda folder: (folder / "meta.json").write_text("{")])
def test_a_lost_or_damaged_index_is_rebuilt(library, tmp_path, damage):
    with library.changing() as store:
        add_papers(store, [Paper(title="窗函数", abstract=LONG)])
    damage(tmp_path / "library" / "index")
    assert titles(Library(store, tmp_path / "library", ENCODERS.untuned()), "脉冲压缩") == ["窗函数"]


def test_a_fault_answer_does_not_wait_for_a_rebuild(library, three_fields):
    add_papers(library.store, three_fields)
    assert library.index(in_a_hurry=True) is None
    assert library.index().size == len(three_fields)
    add_papers(library.store, [Paper(title="窗函数")])
    assert library.index(in_a_hurry=True).size == len(three_fields) + 1


def test_the_demo_leaves_the_users_papers_alone(library, radar_papers):
    set_demo_papers(library.store, radar_papers)
    add_papers(library.store, radar_papers[:1])
    assert all_papers(library.store) == radar_papers[:1]
    assert library.index().size == len(radar_papers) + 1
    set_demo_papers(library.store, [])
    assert titles(library, "脉冲压缩") == [radar_papers[0].title]
