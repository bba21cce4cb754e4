import json

import pytest
import xlsxwriter
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from extraction.errors import PaiguError
from extraction.literature.exports import read_export
from extraction.literature.records import Paper, Skipped

PAPER = Paper(
    title="脉冲压缩的旁瓣抑制",
    abstract="比较了三种窗函数，旁瓣降低了30%。",
    keywords=("脉冲压缩", "窗函数"),
    authors=("作者甲", "作者乙"),
    venue="某刊",
    year=2020,
)
T, A = PAPER.title, PAPER.abstract
HEADER = ["Title-题名", "Author-作者", "Source-文献来源", "Keyword-关键词", "Summary-摘要", "PubTime-发表时间"]
ROW = [T, "作者甲;作者乙;", "某刊", "脉冲压缩;;窗函数", A, "2020-03-01"]
WRAPPED = A.replace("窗函", "窗\n函")
EXPORTS = {
    "noteexpress.net": "{Reference Type}: Journal Article\n"
    f"{{Title}}: {T}\n{{Author}}: 作者甲;作者乙;\n{{Journal}}: 某刊\n{{Year}}: 2020\n"
    f"{{Keywords}}: 脉冲压缩;;窗函数\n{{Abstract}}: <正>{A}\n",
    "refworks.txt": f"RT Journal Article\nA1作者甲,作者乙\nT1 {T}\nJF 某刊\nYR 2020\n"
    f"K1 脉冲压缩;窗函数\nAB {WRAPPED}\nDS CNKI\n",
    "endnote.txt": f"%0 Journal Article\n%A 作者甲\n%A 作者乙\n%T {T}\n%J 某刊\n%D 2020\n%K 脉冲压缩;窗函数\n%X {A}\n",
    "estudy.txt": "DataType: 1\n" + "".join(f"{name}: {value}\n" for name, value in zip(HEADER, ROW, strict=True)),
    "custom.txt": "".join(f"{name}: {value}\n" for name, value in zip(HEADER, ROW, strict=True)),
    "savedrecs.txt": f"FN Web of Science\nVR 1.0\nPT J\nAU 作者甲\n   作者乙\nTI {T}\nSO 某刊\n"
    f"DE 脉冲压缩;\n   窗函数\nAB {A}\nPY 2020\nER\n\nEF",
    "pubmed.nbib": f"PMID- 1\nDP  - 2020 Mar\nTI  - {T}\nAB  - {A[:6]}\n      {A[6:]}\nFAU - 作者甲\nAU  - 甲\n"
    "FAU - 作者乙\nJT  - 某刊\nOT  - 脉冲压缩\nOT  - 窗函数\n",
    "export.ris": f"TY  - JOUR\nTI  - {T}\nAU  - 作者甲\nAU  - 作者乙\nT2  - 某刊\nPY  - 2020///\n"
    f"KW  - 脉冲压缩\n窗函数\nAB  - {A}\nER  - \n",
    "export.bib": f"% a comment\n@Article{{key,\n title = {{{{{T}}}}},\n author = {{作者甲 and 作者乙}},\n"
    ' journal = "某刊",\n'
    f" year = 2020,\n keywords = {{脉冲压缩, 窗函数}},\n abstract = {{{A.replace('%', chr(92) + '%')}}}\n}}\n",
    "export.csv": "导出的文献\n\n" + "\n".join(",".join(row) for row in (HEADER, ROW)),
    "tabbed.txt": "\n".join("\t".join(row) for row in (HEADER, ROW)),
    "cnki.xls": "<html><body><table>"
    + "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in (HEADER, HEADER, ROW))
    + "</table></body></html>",
    "export.jsonl": json.dumps(dict(zip(HEADER, ROW, strict=True)) | {"category": None}),
    "export.json": json.dumps([dict(zip(HEADER, ROW, strict=True))], indent=1),
}


@pytest.fixture
def read(tmp_path):
    def write_and_read(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_export(tmp_path / name)

    return write_and_read


@pytest.mark.parametrize("name", EXPORTS)
@pytest.mark.parametrize(("encoding", "ending"), [("utf-8", "\n"), ("gb18030", "\r\n")])
def test_every_format_gives_the_same_paper(read, name, encoding, ending):
    assert read(name, EXPORTS[name].replace("\n", ending), encoding) == [PAPER]


def test_a_workbook(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "papers.xlsx") as workbook:
        sheet = workbook.add_worksheet("文献")
        for number, row in enumerate((HEADER, [*ROW[:-1], 2020], ["", "作者丙"])):
            sheet.write_row(number, 0, row)
    assert read_export(tmp_path / "papers.xlsx") == [
        PAPER,
        Skipped("文献 row 3, as it has neither a title nor an abstract"),
    ]


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("a.jsonl", '{"title": "One"}\n{"title": \n{"title": "Two"}', 2),
        ("a.jsonl", '{"title": "One"}\n{"title": "", "year": 2020}\n{"title": "Two"}', 2),
        ("a.ris", "TY  - JOUR\nTI  - One\nER  -\nTY  - JOUR\nPY  - 2020\nER  -\nTY  - JOUR\nTI  - Two", 4),
        ("a.bib", "@misc{a, title={One}}\n@misc{b, title={Open,\n@misc{a, title={Two}}", 2),
        ("a.csv", "title,year\nOne,2020\nWith, a comma,2020\nTwo,2021", 3),
    ],
)
def test_a_bad_record_is_named_and_the_rest_are_read(read, name, text, line):
    first, bad, last = read(name, text)
    assert (first.title, last.title) == ("One", "Two")
    assert bad.what.startswith(f"line {line}, as ")


def test_a_record_that_lost_its_first_line_stays_apart(read):
    papers = read("a.txt", "%0 Thesis\n%T One\n%X First.\n\n%A Someone\n%T Two\n%X Second.\n")
    assert papers == [
        Paper(title="One", abstract="First."),
        Paper(title="Two", abstract="Second.", authors=("Someone",)),
    ]


def test_latex_becomes_text_and_loses_nothing(read):
    [paper] = read("a.bib", r"@misc{a, title={{R}ayleigh \& M{\"u}ller}, abstract={Up 5% with $\alpha$ & more}}")
    assert (paper.title, paper.abstract) == ("Rayleigh & Müller", "Up 5% with α & more")


@pytest.mark.parametrize(
    ("name", "text", "paper"),
    [
        (
            "a.bib",
            r"@misc{a, title={The \texttt{ping} of \mbox{X-ray} at 10\textsuperscript{6} V},"
            " author={{Roads and Bridges Board} and Ito, K. and others}}",
            Paper(title="The ping of X-ray at 10^6 V", authors=("Roads and Bridges Board", "Ito, K.")),
        ),
        (
            "a.ris",
            "TY  - BOOK\nBT  - Pumps\nAU  - Oil and Gas Council,\nER  -",
            Paper(title="Pumps", authors=("Oil and Gas Council",)),
        ),
        ("a.ris", "TY  - CHAP\nTI  - Seals\nBT  - Pumps\nER  -", Paper(title="Seals", venue="Pumps")),
        ("a.ris", "TY  - JOUR\nTI  - CO<inf>2</inf> at 10<sup>-3</sup> Pa", Paper(title="CO2 at 10⁻³ Pa")),
        (
            "a.txt",
            "PT J\nTI Wear in\n   DC motors\nDE brush\n   wear; arcing\nDI 10.1234/x1\nER",
            Paper(title="Wear in DC motors", keywords=("brush wear", "arcing"), doi="10.1234/x1"),
        ),
        (
            "a.txt",
            "PMID- 7\nTI  - Noise\nAID - S01 [pii]\nAID - 10.1234/x2 [doi]",
            Paper(title="Noise", doi="10.1234/x2"),
        ),
        (
            "a.csv",
            'PMID,Title,Authors,Journal/Book\n7,Noise,"Lee K, Roy AB.",Hearing',
            Paper(title="Noise", authors=("Lee K", "Roy AB"), venue="Hearing"),
        ),
        ("a.txt", "Title-题名: 噪声\nDOI-DOI: 10.1234/x3", Paper(title="噪声", doi="10.1234/x3")),
    ],
)
def test_what_each_format_has_of_its_own(read, name, text, paper):
    assert read(name, text) == [paper]


def test_a_title_is_optional(read):
    assert read("a.csv", f"摘要\n{A}\n") == [Paper(abstract=A)]


@pytest.mark.parametrize(("text", "cause"), [("", "no papers"), ("a,b\n1,2", "column called"), ('[{"a"', "valid JSON")])
def test_what_is_no_export_is_refused(read, text, cause):
    with pytest.raises(PaiguError, match=cause):
        read("a.txt", text)


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from([name for name in EXPORTS if name != "cnki.xls"]), st.integers(0, 250), st.text(max_size=6))
def test_a_damaged_export_gives_papers_or_a_clear_error(read, name, cut, noise):
    try:
        records = read(name, EXPORTS[name][:cut] + noise + EXPORTS[name][cut + 3 :])
    except PaiguError:
        return
    assert all(isinstance(record, Skipped) or record.title or record.abstract for record in records)


def test_real_exports(shared):
    counts = {
        "mixed.net": 12,
        "mixed.bib": 12,
        "cnki_refworks.txt": 11,
        "cnki_endnote.txt": 8,
        "_baseline_scopus.ris": 10,
    }
    for name, count in counts.items():
        assert sum(bool(paper.title) for paper in read_export(shared / "data" / "exports" / name)) == count
