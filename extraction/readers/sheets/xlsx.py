"""Excel since 2007. Read from its XML, as no library is both sparse and quick and tells how a cell is shown."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from lxml.etree import _Element

from extraction.readers.packages import Package, attribute, name_of
from extraction.readers.runs import Run
from extraction.readers.sheets.grid import Merge, Sheet
from extraction.readers.sheets.numbers import BUILT_IN, shown

_ON = ("1", "true")
_RISES = {"superscript": 1, "subscript": -1}
_ADDRESS = re.compile(r"\$?([A-Z]{1,3})\$?(\d+)")
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
_LAST_COLUMN = 16384

Text = list[tuple[str, Run | None]]  # each piece with its own look, or with none for the cell's


class _Style(NamedTuple):
    look: Run = Run("")
    number_format: str = ""


class _Workbook(NamedTuple):
    strings: list[Text]
    styles: dict[str, _Style]
    from_1904: bool


def sheets(package: Package) -> Iterator[Sheet]:
    part = package.only("", "officeDocument")
    root, strings, styles = package.root(part), package.only(part, "sharedStrings"), package.only(part, "styles")
    workbook = _Workbook(
        [_text(item) for item in package.stream(strings, "si")] if strings in package else [],
        _styles(package.root(styles)) if styles in package else {},
        attribute(root.find("{*}workbookPr"), "date1904") in _ON,
    )
    parts = package.related(part, "worksheet")
    for entry in root.iterfind("{*}sheets/{*}sheet"):
        sheet = Sheet(entry.get("name", ""), hidden=entry.get("state", "visible") != "visible")
        if not sheet.hidden and attribute(entry, "id") in parts:
            _fill(sheet, package.stream(parts[attribute(entry, "id")], "col", "row", "mergeCell"), workbook)
        yield sheet


def _styles(root: _Element) -> dict[str, _Style]:
    looks = {str(at): _look(font) for at, font in enumerate(root.iterfind("{*}fonts/{*}font"))}
    formats = {str(number): code for number, code in BUILT_IN.items()}
    formats |= {each.get("numFmtId", ""): each.get("formatCode", "") for each in root.iterfind("{*}numFmts/{*}numFmt")}
    return {
        str(at): _Style(looks.get(style.get("fontId", ""), Run("")), formats.get(style.get("numFmtId", ""), ""))
        for at, style in enumerate(root.iterfind("{*}cellXfs/{*}xf"))
    }


def _look(font: _Element) -> Run:
    values = {name_of(child): child.get("val", "1") for child in font}
    name = values.get("name") or values.get("rFont", "")
    return Run("", _RISES.get(values.get("vertAlign", ""), 0), values.get("strike") in _ON, name)


def _text(item: _Element) -> Text:
    pieces = []
    for child in item.iterchildren("{*}t", "{*}r"):
        font, text = child.find("{*}rPr"), child.findtext("{*}t", child.text) or ""
        pieces.append((_ESCAPE.sub(lambda code: chr(int(code[1], 16)), text), None if font is None else _look(font)))
    return pieces


def _fill(sheet: Sheet, elements: Iterator[_Element], workbook: _Workbook) -> None:
    row = -1
    for element in elements:
        kind = name_of(element)
        is_hidden = element.get("hidden") in _ON or "0" in (element.get("ht"), element.get("width"))
        if kind == "mergeCell" and len(corners := _ADDRESS.findall(element.get("ref", ""))) == 2:
            (left, top), (_, bottom) = corners
            sheet.merges.append(Merge(int(top) - 1, int(bottom) - 1, _column(left)))
        elif kind == "col" and is_hidden:
            first, last = int(element.get("min", "1")), int(element.get("max", "0"))
            sheet.hidden_columns.update(range(first - 1, min(last, _LAST_COLUMN)))
        elif kind == "row":
            row, column = int(element.get("r", row + 2)) - 1, -1
            if is_hidden:
                sheet.hidden_rows.add(row)
            for cell in element:
                column = _column(cell.get("r", "").rstrip("0123456789")) if cell.get("r") else column + 1
                if len(cell):
                    sheet.put(row, column, _runs(cell, workbook))


@cache
def _column(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**at for at, letter in enumerate(reversed(letters))) - 1


def _runs(cell: _Element, workbook: _Workbook) -> list[Run]:
    kind, value = cell.get("t", "n"), next((child.text or "" for child in cell.iterchildren("{*}v")), "")
    look, number_format = workbook.styles.get(cell.get("s", "0")) or _Style()
    text: Text = [(value, None)]
    if kind == "inlineStr":
        text = [piece for item in cell.iterchildren("{*}is") for piece in _text(item)] or text
    elif kind == "s" and value:
        text = workbook.strings[int(value)]
    elif kind == "b":
        text = [("TRUE" if value in _ON else "FALSE", None)]
    elif kind == "n" and value:
        text = [(shown(float(value), number_format, from_1904=workbook.from_1904), None)]
    return [Run(words, *(own or look)[1:]) for words, own in text]
