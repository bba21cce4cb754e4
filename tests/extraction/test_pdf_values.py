"""No digit, sign or unit of a PDF is changed."""

import pytest

from extraction.readers import read_bytes
from extraction.readers.pages.fonts import font_named, meaning
from tests.extraction.printing import Press, outline, print_pdf, table, text


def read(tmp_path, *story):
    running_head, *body = outline(read_bytes(print_pdf(tmp_path / "a.pdf", *story).read_bytes(), "pdf"))
    assert "Service manual" in running_head  # on one page, nothing shows that it is one
    return body


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        ("Renew after 2 x 10<super>7</super> strokes", "Renew after 2 x 10⁷ strokes"),
        ("Leak rate 10<super>-4</super> at most", "Leak rate 10⁻⁴ at most"),
        ("Use 4 mm<super>2</super> wire", "Use 4 mm² wire"),
        ("Gain 10<super>1.5</super> or so", "Gain 10^1.5 or so"),
        ("Mask 1011<sub>2</sub> and CO<sub>2</sub> gas", "Mask 1011₂ and CO2 gas"),
        ("Gap 12<font name='Symbol'>&#177;</font>3 mm", "Gap 12±3 mm"),
        ("Gap 12 <u>+</u>3 mm", "Gap 12 ±3 mm"),
        ("Down to <font name='Symbol'>&#8722;</font>8 bar", "Down to −8 bar"),
        ("Set it to <strike>40 bar</strike> 55 bar", "Set it to 55 bar"),
        ("Set it to <u>40 bar</u> now", "Set it to 40 bar now"),
    ],
)
def test_a_value_in_text_and_in_a_cell(tmp_path, printed, expected):
    assert read(tmp_path, text(printed)) == [expected]
    rows = [["Part", "Limit"], ["Ram", printed]]
    assert read(tmp_path, table(rows, widths=(60, 300))) == [[rows[0], ["Ram", expected]]]


def test_numbers_on_two_lines_of_a_narrow_cell_stay_apart(tmp_path):
    [[_, [_, speeds]]] = read(tmp_path, table([["Gear", "rpm"], ["Low", "1450 725"]], widths=(60, 35)))
    assert speeds.split() == ["1450", "725"]


def test_a_glyph_with_no_name_leaves_a_mark():
    press = Press()
    press.put(50, 200, "Trim to ~7 degrees")
    press.canvas.setPageCompression(0)
    data = press.data()
    unnamed = b"/Encoding << /Differences [126 /g77] >>"
    assert outline(read_bytes(data.replace(b"/Encoding /WinAnsiEncoding", unnamed), "pdf")) == [
        "Trim to \ufffd7 degrees"
    ]


@pytest.mark.parametrize(
    ("code", "font", "expected"),
    [
        (0xF0B1, "SymbolMT", "±"),
        (0xF06D, "SymbolMT", "μ"),
        (0xF057, "Symbol", "Ω"),
        (0xF0A3, "Symbol", "≤"),
        (0xF06C, "Wingdings", "•"),
        (0xE123, "Arial", "\ufffd"),
        (0xAD, "Arial", "-"),
    ],
)
def test_private_codes(code, font, expected):
    assert meaning(code, font_named(font), mapped=True) == expected
