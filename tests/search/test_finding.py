import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.search import Verdict
from kb.search.question import Message


def find(knowledge, *texts):
    """The verdict, and the titles best first."""
    finding = knowledge.search().find([Message(text) for text in texts])
    faults = knowledge.store.faults([ranked.id for ranked in finding.ranked])
    return finding.verdict, [fault.record.title for fault in faults]


@pytest.mark.parametrize(
    ("question", "title"),
    [
        ("变频器报err4", "加速过电压"),
        ("ＥＲＲ１４", "散热器过热"),
        ("sv23", "静止时位置误差过大"),
        ("发那科 alm 401", "伺服未就绪"),
        ("西门子报401", "润滑油位低"),
        ("828D 401报警", "润滑油位低"),
        ("车床刀台转不动", "刀架不转"),
        ("车床刀台一直转停不下来", "刀架转个不停"),
        ("Z轴回零撞限位", "Z轴回参考点超程"),
        ("X轴回零撞限位", "X轴回参考点超程"),
        ("主轴编马器没反馈", "主轴编码器信号丢失"),
        ("車螺紋亂牙", "主轴编码器信号丢失"),
        ("hydralic pump is leeking oil", "Hydraulic pump · Leaking"),
        ("engine overheating", "Radiator · Blocked"),
        ("battery won't charge", "Alternator · No output"),
        ("液压泵漏油", "Hydraulic pump · Leaking"),
    ],
)
def test_finds(knowledge, question, title):
    verdict, titles = find(knowledge, question)
    assert (verdict, titles[0]) == (Verdict.SURE, title)


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("401报警", Verdict.UNSURE),
        ("402报警", Verdict.UNKNOWN_CODE),
        ("变频器报Err15", Verdict.UNKNOWN_CODE),
        ("三菱报401", Verdict.UNKNOWN_CODE),
        ("电梯门关不上", Verdict.NOT_COVERED),
        ("the windscreen wiper has stopped", Verdict.NOT_COVERED),
        ("怎么办", Verdict.NOT_UNDERSTOOD),
    ],
)
def test_does_not_guess(knowledge, question, verdict):
    assert find(knowledge, question)[0] == verdict


def test_another_makes_fault_is_never_a_candidate(knowledge):
    assert "伺服未就绪" not in find(knowledge, "西门子加工中心开机后各轴不能移动")[1]


def test_the_later_message_holds(knowledge):
    assert find(knowledge, "发那科报401", "不是发那科，是西门子")[1] == ["润滑油位低"]


def test_everyday_words_are_not_mended_into_terms(knowledge):
    assert knowledge.search().reader.read([Message("停电之后两边不一致")]).wording == "停电之后两边不一致"


def test_a_plants_word_works_at_once(opened, tmp_path, plant):
    with opened(tmp_path, *plant.iterdir()) as knowledge:
        assert find(knowledge, "老黄牛漏油")[0] != Verdict.SURE
        (tmp_path / "vocabulary.txt").write_text("老黄牛 = 液压泵\n", "gb18030")
        verdict, titles = find(knowledge, "老黄牛漏油")
    assert (verdict, titles[0]) == (Verdict.SURE, "Hydraulic pump · Leaking")


@given(
    st.lists(
        st.text("刀架不转轴X401errALM 报警，是西门子-.oil'\\\"*:()[]～①二", max_size=30) | st.text(),
        min_size=1,
        max_size=3,
    )
)
def test_any_text_gets_a_verdict_and_sound_probabilities(knowledge, texts):
    finding = knowledge.search().find([Message(text.encode(errors="ignore").decode()) for text in texts])
    assert 0 <= finding.right <= 1
    assert sum(ranked.share for ranked in finding.ranked) <= 1.0001
    assert finding.ranked or not finding.is_offered
