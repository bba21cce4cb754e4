import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.codes import code_key, find_codes
from extraction.equipment import find_equipment
from extraction.folding import fold


def codes_in(text):
    return [text[start:end] for start, end in find_codes(text)]


@pytest.mark.parametrize(
    "spellings",
    [
        ["401", "ALM401", "alm 401", "ＡＬＭ４０１", "0401", "401号"],
        ["sv23", "SV023", "SV-0023", "SVO23"],
        ["Err02", "err2", "ERROR 2"],
    ],
)
def test_spellings_of_one_code(spellings):
    assert len(set(map(code_key, spellings))) == 1


@pytest.mark.parametrize(("one", "other"), [("401", "410"), ("401", "4010"), ("SV23", "PS23"), ("E-01", "E-10")])
def test_different_codes(one, other):
    assert code_key(one) != code_key(other)


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("开机出现ALM401报警", ["ALM401"]),
        ("驱动器出B317", ["B317"]),
        ("显示414、424号报警", ["414", "424"]),
        ("it trips on F0002 at start", ["F0002"]),
        ("FANUC 0i-MD 加工中心主轴不转", []),
        ("把参数1815改了以后回不了零", []),
        ("见例203的分析", []),
        ("电压显示380V，转速显示1500转", []),
    ],
)
def test_what_is_a_code(text, codes):
    assert codes_in(text) == codes


@given(st.sampled_from(["", "ALM", "SV", "E", "Err", "F", "P"]), st.integers(1, 99999), st.integers(0, 2))
def test_leading_zeros_never_matter_and_the_next_number_always_does(prefix, number, zeros):
    written = f"{prefix}{'0' * zeros}{number}"
    assert codes_in(f"机床报{written}报警") == [written]
    assert code_key(written) == code_key(f"{prefix.lower()}{number}") != code_key(f"{prefix}{number + 1}")


@given(st.text())
def test_folding_keeps_offsets(text):
    assert len(fold(text)) == len(text)
    assert all(0 <= start < end <= len(text) for start, end in find_codes(text))


@pytest.mark.parametrize(
    ("text", "makes"),
    [("库卡机器人抖动", ["库卡"]), ("刀库卡住", []), ("工作台达不到位置", []), ("一台台达变频器", ["台达"])],
)
def test_two_words_that_spell_a_make_between_them_are_no_make(text, makes):
    assert [text[named.start : named.end] for named in find_equipment(text) if named.kind == "make"] == makes


def test_hexadecimal_and_dotted_codes():
    assert codes_in("报F2.04，又报0x001A42") == ["F2.04", "0x001A42"]
    assert code_key("0x001A42") == code_key("1a42") != code_key("0x1A43")
