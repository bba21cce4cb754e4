import zipfile

import pypdfium2
import pytest

from extraction.errors import PaiguError
from extraction.faults import Guidance, examine_file, extract_file
from extraction.readers import limits


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("missing.txt", None, "no such file"),
        ("empty.docx", b" \n", "it is empty"),
        ("binary.txt", bytes(range(256)) * 8, "not text"),
        ("old.pages", b"text", "save it as one of .*docx"),
        ("broken.jsonl", b'{"fault": "a"}\n{"fault":', "line 2 is not a JSON object"),
        ("cut.xlsx", b"PK\x03\x04 and no more", "damaged"),
        ("renamed.docx", b"Cause: none", "damaged"),
        ("cut.pdf", b"%PDF-1.4\n1 0 obj", "damaged"),
    ],
)
def test_the_message_is_one_line_that_names_the_file_and_the_cause(tmp_path, name, content, message):
    if content:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(PaiguError, match=f"^[^\n]*{name}: [^\n]*{message}[^\n]*$"):
        extract_file(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("prose.md", "# Minutes\n\nWe met at noon.", "no faults found"),
        ("no-rows.csv", "Symptom,Cause\n", "check that it has rows"),
        ("unknown.csv", "甲,乙,丙\n电机,轴承,一号线\n", "甲, 乙, 丙; say what a column holds"),
    ],
)
def test_a_file_without_faults_is_read_and_the_report_says_why_it_has_none(tmp_path, name, content, message):
    (tmp_path / name).write_text(content, "utf-8")
    records, passed_over, _ = examine_file(tmp_path / name, Guidance())
    assert not records
    assert message in passed_over[0]


def test_too_large(tmp_path):
    with (tmp_path / "a.csv").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    with pytest.raises(PaiguError, match="larger than 100 MB"):
        extract_file(tmp_path / "a.csv")


def test_too_large_unpacked(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.docx", "w") as archive:
        archive.writestr("word/document.xml", "")
        archive.getinfo("word/document.xml").file_size = limits.MAX_UNPACKED_BYTES + 1
    with pytest.raises(PaiguError, match="unpacks to more than 500 MB"):
        extract_file(tmp_path / "a.docx")


def test_too_many_pages(tmp_path):
    document = pypdfium2.PdfDocument.new()
    for _ in range(limits.MAX_PAGES + 1):
        document.new_page(100, 100)
    document.save(tmp_path / "a.pdf")
    with pytest.raises(PaiguError, match="more than 3000 pages"):
        extract_file(tmp_path / "a.pdf")


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [("MAX_MEMORY_BYTES", 150 * 2**20, "150 MB of memory"), ("MAX_SECONDS", 0.01, "seconds")],
)
def test_a_reader_that_runs_away_is_stopped(tmp_path, monkeypatch, limit, value, message):
    (tmp_path / "a.csv").write_text("Hot,Dry,Oil it\n" * 1_000_000)
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(PaiguError, match=message):
        extract_file(tmp_path / "a.csv")


@pytest.mark.parametrize("name", ["a.csv", "a.txt", "a.md", "a.jsonl"])
def test_too_many_lines(tmp_path, name):
    (tmp_path / name).write_text("\n" * limits.MAX_LINES + "\n{}")
    with pytest.raises(PaiguError, match="more than 2,000,000 lines"):
        extract_file(tmp_path / name)
