import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.folding import fold
from extraction.identifiers import opening_keys, printed_keys, typed_identifiers
from kb.search.names import identifier_match


def match(typed, printed):
    return identifier_match([*typed_identifiers(fold(typed))], frozenset(printed_keys(printed) | opening_keys(printed)))


@pytest.mark.parametrize(
    ("typed", "printed", "expected"),
    [
        ("2310", "0x2310 Overcurrent", 1),
        ("0x7b", "status 007BH", 1),
        ("p3-07", "Set P3.07 to 1", 1),
        ("5012[3]", "5012[1 - 9] Map missing", 1),
        ("F23", "F21至F26", 1),
        ("PN36400", "PN 36400", 1),
        ("0x1a", "0x18～0x1F | Log", 1),
        ("31-043", "31-041~31-046 Soft limit", 1),
        ("w83", "W/081 to W/084", 1),
        ("3321 15", "SB-3321 No size", 0.5),
        ("9012", "Err9012", 0.5),
        ("F27", "F21-F26", 0),
        ("E23", "S23", 0),
        ("QL-200", "QL-200A", 0),
        ("125", "12.5", 0),
    ],
)
def test_matches(typed, printed, expected):
    assert match(typed, printed) == expected


@given(st.integers(0x100, 0xFFFFFF), st.integers(0, 8), st.integers(0, 8))
def test_hexadecimal_padding_never_matters_and_the_next_number_always_does(number, printed, typed):
    assert match(f"0x{number:0{typed}x}", f"Code 0x{number:0{printed}X} appears") == 1
    assert match(f"0x{number + 1:0{typed}x}", f"Code 0x{number:0{printed}X} appears") == 0


@given(st.text("0123456789xabfH.-_[] ~至", max_size=40) | st.text())
def test_any_text_can_be_read(text):
    assert all(0 <= each.start < each.end <= len(text) and each.keys for each in typed_identifiers(fold(text)))
    assert "" not in printed_keys(text) | opening_keys(text)
