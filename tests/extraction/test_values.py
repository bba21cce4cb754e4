"""No format changes a value, and what is left out is told."""

import csv
import io
import random
import shutil
import subprocess

import docx
import pptx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from xlsxwriter import Workbook

from extraction.errors import PaiguError
from extraction.readers import old_word, read_bytes, read_file
from extraction.readers.blocks import Furniture, Heading, Omission, Paragraph, Table
from extraction.readers.sheets.numbers import shown

needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")


class Read:
    def __init__(self, source, module):
        if hasattr(source, "save"):
            source.save(file := io.BytesIO())
            source = file.getvalue()
        self.items = list(read_bytes(source.encode("utf-8-sig") if isinstance(source, str) else source, module))
        self.rows = [row for item in self.items if isinstance(item, Table) for row in item.rows]
        self.cells = [row.cells for row in self.rows]
        self.lines, self.omitted = self.texts(Paragraph), " | ".join(self.texts(Omission))

    def texts(self, kind):
        return [item.text for item in self.items if isinstance(item, kind)]


def resaved(path, suffix):
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", suffix, "--outdir", path.parent, path], check=True
    )
    return path.with_suffix(f".{suffix}")


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("Use 4*6+1*4 cable", "Use 4*6+1*4 cable"),
        ("M8*20 and M10*25, *not* M6", "M8*20 and M10*25, not M6"),
        ("尺寸为长*宽*高", "尺寸为长*宽*高"),
        ("From 2**8 to 2**16 is **safe**", "From 2**8 to 2**16 is safe"),
        ("电压**220**V，**原因：**过低", "电压220V，原因：过低"),
        ("10~~20 V or 30~~40 V", "10~~20 V or 30~~40 V"),
        ("Below 10<sup>-4</sup> Pa of N<sub>2</sub>", "Below 10⁻⁴ Pa of N2"),
        ("Set ~~90~~65 Nm", "Set 65 Nm"),
        ("Set <del>90</del>65 Nm", "Set 65 Nm"),
        ("Press <DEL> twice", "Press <DEL> twice"),
    ],
)
def test_markdown(markup, text):
    read = Read(markup, "markdown")
    assert read.lines == [text]
    assert ("struck-out text at line 1" in read.omitted) == text.startswith("Set")


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<b>10</b><sup>7</sup> Ω on the 2<sup>nd</sup> try", "10⁷ Ω on the 2nd try"),
        ("1011<sub>2</sub> and 2<sup>1.5</sup>", "1011₂ and 2^(1.5)"),
        ('8<font face="Symbol">±</font>2 k<span style="font-family: Symbol">W</span>', "8±2 kΩ"),
        ("Set <s>90</s>65", "Set 65"),
        ('<style>.old { text-decoration: line-through }</style>Set <span class="old">90</span>65', "Set 65"),
    ],
)
def test_html(markup, text):
    read = Read(markup, "html")
    assert (read.lines, "struck-out" in read.omitted) == ([text], text.startswith("Set"))


@pytest.mark.parametrize(
    ("module", "markup"),
    [
        ("html", "<table><tr><td>A<td>B<tr style='display:none'><td>C<td>D<tr><td><s>E</s><td>F</table>"),
        ("markdown", "|A|B|\n|-|-|\n|~~E~~|F|"),
    ],
)
def test_a_hidden_row_goes_and_so_does_one_whose_name_is_struck_out(module, markup):
    assert Read(markup, module).cells == [("A", "B")]


def word_paragraph(*markups):
    document = docx.Document()
    document.styles.add_style("Old", WD_STYLE_TYPE.CHARACTER).font.strike = True
    for element in list(parse_xml(f"<w:p {nsdecls('w', 'm')}>{''.join(markups)}</w:p>")):
        (document.paragraphs or [document.add_paragraph()])[0]._p.append(element)
    return Read(document, "word")


def run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


RAISED = '<w:vertAlign w:val="superscript"/>'


@pytest.mark.parametrize(
    ("markup", "text", "omitted"),
    [
        (run("10") + run("-", RAISED) + run("3", RAISED), "10⁻³", ""),
        (run("30") + '<w:r><w:sym w:font="Symbol" w:char="F0B1"/></w:r>' + run("2"), "30±2", ""),
        (run("5 ") + run("m", '<w:rFonts w:ascii="Symbol"/>') + run("F"), "5 μF", ""),
        (run("30\uf0b12"), "30±2", ""),
        (run("3") + '<w:r><w:sym w:font="Odd" w:char="F001"/></w:r>' + run("2"), "3\ufffd2", ""),
        (run("90", "<w:dstrike/>") + run("65", '<w:strike w:val="0"/>'), "65", "struck-out"),
        (run("90", '<w:rStyle w:val="Old"/>') + run("65"), "65", "struck-out"),
        (run("90", "<w:vanish/>") + run("65"), "65", "hidden"),
    ],
)
def test_word_runs(markup, text, omitted):
    read = word_paragraph(markup)
    assert (read.lines, read.omitted.partition(" ")[0]) == ([text], omitted)


def math(name, **parts):
    return f"<m:{name}>" + "".join(f"<m:{key}>{sign(value)}</m:{key}>" for key, value in parts.items()) + f"</m:{name}>"


def sign(text):
    return text if text.startswith("<") else f"<m:r><m:t>{text}</m:t></m:r>"


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (sign("I=") + math("f", num="P+5", den=math("rad", e="3") + sign("U")), "I=(P+5)/(√3U)"),
        (sign("1") + math("f", num="1", den="2"), "1(1/2)"),
        (math("sSup", e="10", sup="-6"), "10⁻⁶"),
        (math("sSubSup", e="25", sub="-0.01", sup="+0.02"), "25(+0.02/-0.01)"),
        (sign("2") + math("d", e="a+b"), "2(a+b)"),
    ],
)
def test_word_equations(markup, text):
    assert word_paragraph(run("At "), f"<m:oMath>{markup}</m:oMath>").lines == [f"At {text}"]


def fill(container, rows):
    table = container.add_table(len(rows), len(rows[0]))
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    return table


def test_a_table_that_only_frames_another_and_a_page_header():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Orvel K2 lift"
    fill(fill(document, [["Doors"]]).cell(0, 0), [["Fault", "Fix"], ["Slams", "Slow it"]])
    read = Read(document, "word")
    assert (read.lines, read.cells) == (["Doors"], [("Fault", "Fix"), ("Slams", "Slow it")])
    assert read.texts(Furniture) == ["Orvel K2 lift"]


def test_tables_inside_cells_become_rows_of_the_outer_one():
    document = docx.Document()
    outer = fill(document, [["Fault", "Details", "By"], ["Slams", "", "Fitter"], ["Sticks", "", "Anyone"]])
    fill(outer.cell(1, 1), [["Cause", "Fix"], ["Too fast", "Slow it"], ["No buffer", "Fit one"]])
    fill(outer.cell(2, 1), [["Cause", "Fix"], ["Grit", "Sweep"]])
    read = Read(document, "word")
    assert read.cells == [
        ("Fault", "Cause", "Fix", "By"),
        ("Slams", "Too fast", "Slow it", "Fitter"),
        ("", "No buffer", "Fit one", ""),
        ("Sticks", "Grit", "Sweep", "Anyone"),
    ]
    assert (read.rows[2].merged, read.rows[2].location.row) == ((0, 3), 2)


@needs_libreoffice
def test_old_word_files(tmp_path):
    document = docx.Document()
    document.add_paragraph("绝缘不低于10").add_run("8").font.superscript = True
    document.save(tmp_path / "a.docx")
    path = resaved(tmp_path / "a.docx", "doc").rename(tmp_path / "a.wps")
    assert [block.text for block in read_file(path).blocks] == ["绝缘不低于10⁸"]


def test_old_word_files_without_libreoffice(monkeypatch):
    monkeypatch.setattr(old_word.shutil, "which", lambda *_, **__: None)
    with pytest.raises(PaiguError, match="needs LibreOffice"):
        Read(b"\xd0\xcf\x11\xe0", "old_word")


def test_slides():
    deck = pptx.Presentation()
    for title in ("Withdrawn", "Chiller trips"):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text = title
    deck.slides[0].element.set("show", "0")
    paragraph = slide.placeholders[1].text_frame.paragraphs[0]
    for text, look in (("Flow 4 m", {}), ("3", {"baseline": "30000"}), (" or less", {"strike": "sngStrike"})):
        piece = paragraph.add_run()
        piece.text = text
        piece._r.get_or_add_rPr().attrib.update(look)
    table = slide.shapes.add_table(2, 2, 0, 10**6, 10**6, 10**6).table
    table.cell(0, 0).merge(table.cell(1, 0))
    table.cell(0, 0).text, table.cell(0, 1).text, table.cell(1, 1).text = "Ice", "Thaw", "Dry"
    slide.notes_slide.notes_text_frame.text = "Ask first"
    read = Read(deck, "slides")
    assert (read.texts(Heading), read.lines) == (["Chiller trips"], ["Flow 4 m³", "Ask first"])
    assert [(row.cells, row.merged, row.location.page) for row in read.rows] == [
        (("Ice", "Thaw"), (), 2),
        (("", "Dry"), (0,), 2),
    ]
    assert ["hidden text at page 1" in read.omitted, "struck-out text at page 2" in read.omitted] == [True, True]


FORMATS = [
    (4.3, "0.00", "4.30"),
    (9, '"AL"000', "AL009"),
    (9, r"\E000", "E009"),
    (1.05, '"F"0.00', "F1.05"),
    (0.7, "0%", "70%"),
    (0.0726, "0.0%", "7.3%"),
    (2.675, "0.00_ ", "2.68"),
    (1234567, "#,##0", "1,234,567"),
    (1234567, "000-0000", "123-4567"),
    (12345, '0.0,"k"', "12.3k"),
    (-5, '0.0" mm"', "-5.0 mm"),
    (-5, "+0;-0", "-5"),
    (5, "+0;-0", "+5"),
    (-1200, "#,##0;(#,##0)", "(1,200)"),
    (40, 'General"℃"', "40℃"),
    (0.5, "0.0#", "0.5"),
    (2500000, "0.00E+00", "2.50E+06"),
    (0.00047, "##0.0E+0", "470.0E-6"),
    (1.5, "# ?/?", "1 1/2"),
    (0.375, "# ??/16", "6/16"),
    (150, '[>=100]0"V";0.0"V"', "150V"),
    (1.5, "[h]:mm:ss", "36:00:00"),
    (401, "General", "401"),
]


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        *FORMATS,
        (-5, "0;[Red]0", "-5"),
        (0.1 + 0.2, "", "0.3"),
        (2.5, "0.0 mm", "2.5 mm"),
        (46090, "d/m/yy", "2026-03-09"),
        (46090.5, 'yyyy"年"m"月"d"日" h:mm', "2026-03-09 12:00:00"),
    ],
)
def test_number_formats(value, code, text):
    assert shown(value, code) == text


@pytest.mark.parametrize("seed", range(20))
def test_no_format_code_fails(seed):
    chance = random.Random(seed)
    for _ in range(200):
        code = "".join(
            chance.choices([*'0#?.,%/ ;"\\_*@-m:', "E+", "[>1]", "General", "[Red]"], k=chance.randint(1, 8))
        )
        assert isinstance(shown(chance.choice([0, -1.5, 1e-9, 12345.678, 1e300]), code), str)


@pytest.mark.parametrize(
    "suffix", ["xlsx", pytest.param("xls", marks=needs_libreoffice), pytest.param("ods", marks=needs_libreoffice)]
)
def test_a_workbook_is_read_as_it_is_shown(tmp_path, suffix):
    with Workbook(path := tmp_path / "a.xlsx") as workbook:
        sheet, style = workbook.add_worksheet("Lift"), workbook.add_format
        struck = style({"font_strikeout": True})
        sheet.write_row(0, 0, ["Fault", "Cost", "Fix"])
        sheet.set_column(1, 1, options={"hidden": True})
        sheet.write_row(1, 0, ["Door open", "", "Bridge the switch"])
        sheet.set_row(1, options={"hidden": True})
        sheet.write(2, 2, "Close it")
        sheet.write_row(3, 0, ["Old fault", "", "Old fix"], struck)
        sheet.merge_range(4, 0, 5, 0, "Leak")
        sheet.write_rich_string(4, 2, "Above 10", style({"font_script": 1}), "5", " Pa")
        sheet.write_rich_string(5, 2, "Set ", struck, "90", "65")
        sheet.write(6, 0, 46090, style({"num_format": "d/m/yy"}))
        numbers = workbook.add_worksheet("Numbers")
        for row, (value, code, _) in enumerate(FORMATS):
            numbers.write(row, 0, value, style({"num_format": code}))
        workbook.add_worksheet("Draft").hide()
    read = Read((path if suffix == "xlsx" else resaved(path, suffix)).read_bytes(), "spreadsheet")
    assert [(row.cells, row.merged, row.location.row) for row in read.rows[:5]] == [
        (("Fault", "Fix"), (), 1),
        (("Door open", "Close it"), (), 3),
        (("Leak", "Above 10⁵ Pa"), (), 5),
        (("", "Set 65"), (0,), 6),
        (("2026-03-09", ""), (), 7),
    ]
    assert [" ".join(cell.split()) for (cell,) in read.cells[5:]] == [text for _, _, text in FORMATS]
    for told in (
        "sheet Draft",
        "struck-out text at Lift row 4, Lift row 6",
        "hidden text at Lift row 2, Lift column B",
    ):
        assert told in read.omitted


def test_a_stray_far_cell_and_a_failed_formula():
    with Workbook(file := io.BytesIO()) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write("A1", "Fault")
        sheet.write_formula("B1", "=1/0", value="#DIV/0!")
        sheet.write("XFD1048576", "x")
    read = Read(file.getvalue(), "spreadsheet")
    assert (read.cells, "Sheet1 row 1, as their formulas" in read.omitted) == ([("Fault", ""), ("", "x")], True)


def test_excel_2003_xml():
    read = Read(
        """<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"
        xmlns:s="urn:schemas-microsoft-com:office:spreadsheet">
        <Styles><Style s:ID="a"><NumberFormat s:Format="Fixed"/></Style></Styles><Worksheet s:Name="表"><Table>
        <Row><Cell s:StyleID="a" s:MergeDown="1"><Data s:Type="Number">4.3</Data></Cell>
        <Cell s:Index="3"><Data s:Type="String">10<Sup>5</Sup><S>帕</S></Data></Cell></Row>
        <Row><Cell s:Index="2"><Data s:Type="DateTime">2026-03-09T00:00:00.000</Data></Cell></Row>
        <Row s:Index="9" s:Hidden="1"><Cell><Data s:Type="String">旧</Data></Cell></Row>
        </Table></Worksheet></Workbook>""",
        "spreadsheet",
    )
    assert [(row.cells, row.merged) for row in read.rows] == [(("4.30", "", "10⁵"), ()), (("", "2026-03-09", ""), (0,))]
    assert "hidden text at 表 row 9" in read.omitted


HEADER, LAST = ("Fault", "Cause", "Fix"), ("Loud", "Worn", "Renew")


@pytest.mark.parametrize(
    ("lines", "rows"),
    [
        ('Hot,Dry,"Oil it', [("Hot", "Dry", '"Oil it')]),
        ('Hot,Dry,"Oil it\nWet,Split,Pipe of 2"', [("Hot", "Dry", '"Oil it'), ("Wet", "Split", 'Pipe of 2"')]),
        ('"Run" is dark,Lamp,"Fit one, 24 V"', [('"Run" is dark', "Lamp", "Fit one, 24 V")]),
        ('"Wet","2" pipe, split","Weld"', [("Wet", '2" pipe, split', "Weld")]),
        ('Hot,Dry,"Stop it\nOil, wait, start"', [("Hot", "Dry", "Stop it\nOil, wait, start")]),
        ("Hot,Dry,Oil it,", [("Hot", "Dry", "Oil it", "")]),
    ],
)
def test_csv_rows_that_can_be_told(lines, rows):
    read = Read(f"Fault,Cause,Fix\n{lines}\nLoud,Worn,Renew\n", "delimited")
    assert (read.cells, read.omitted) == ([HEADER, *rows, LAST], "")


def test_a_csv_row_in_doubt_is_quoted_with_those_that_continue_it():
    read = Read("Pumps\nFault,Cause,Fix\nHot,Dry,Tight,Oil it\n,Bent,Straighten\nLoud,Worn,Renew\n,,\n", "delimited")
    assert (read.cells, read.lines) == ([("Pumps",), HEADER, LAST], ["Hot,Dry,Tight,Oil it", ",Bent,Straighten"])
    assert "line 3, line 4" in read.omitted


def test_rows_between_two_stray_marks_are_in_doubt():
    read = Read('Fault,Cause,Fix\nHot,Dry,"Oil it\nWet,Split,Weld"\nLoud,Worn,Renew\n', "delimited")
    assert (read.cells, read.lines) == ([HEADER, LAST], ['Hot,Dry,"Oil it', 'Wet,Split,Weld"'])


def test_a_hint_for_excel_and_a_terminals_colours_are_no_text():
    assert Read("sep=;\nA;B\n", "delimited").cells == [("A", "B")]
    assert Read("\x1b[1;31mE7\x1b[0m tripped", "text").lines == ["E7 tripped"]


def test_a_wider_second_table_is_in_no_doubt():
    assert Read("A,B\n1,2\n3,4\n\nA,B,C\n1,2,3\n", "delimited").lines == []


@pytest.mark.parametrize("seed", range(40))
def test_a_well_formed_csv_is_read_as_written(seed):
    chance = random.Random(seed)
    pieces = ["轴承", "2.10", ", then ", '1/2"', "\nnext", "a"]
    rows = [HEADER, *(tuple("x" + "".join(chance.choices(pieces, k=2)) for _ in HEADER) for _ in range(8))]
    csv.writer(file := io.StringIO(), delimiter=chance.choice(",;\t")).writerows(rows)
    assert Read(file.getvalue(), "delimited").cells == rows
