"""Word documents, as they read with every tracked change accepted."""

import io
import re
from collections.abc import Iterator

import docx
from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import nsmap, qn
from lxml.etree import XPath, _Element

from extraction.folding import tidy
from extraction.readers.blocks import Furniture, Omission, Row, Table, Yielded
from extraction.readers.limits import check_columns, check_unpacked_size
from extraction.readers.nesting import Cell, flattened
from extraction.readers.outline import Outline
from extraction.readers.runs import LeftOut
from extraction.readers.word_runs import paragraph_text
from extraction.readers.word_styles import Styles, setting

_PARAGRAPH, _TABLE, _TEXT = qn("w:p"), qn("w:tbl"), qn("w:t")
# A text box is stored twice, the second time for older programs.
_TEXT_BOXES = XPath(".//w:txbxContent[not(ancestor::*[local-name() = 'Fallback'])]", namespaces=nsmap)
_WRAPPERS = {qn("w:sdt"), qn("w:sdtContent"), qn("w:customXml"), qn("w:ins")}


def read(data: bytes) -> Iterator[Yielded]:
    check_unpacked_size(data)
    document = docx.Document(io.BytesIO(data))
    body, reader = document.element.body, _Reader(Styles(document))
    yield from map(Furniture, _running_heads(document))
    yield from reader.blocks(body)
    yield from reader.left_out.omissions()
    if not any(text.text for text in body.iter(_TEXT)) and document.inline_shapes:
        yield Omission("it holds only pictures; save it as PDF to have them read by OCR")


def _running_heads(document: Document) -> list[str]:
    kinds, styles = (RELATIONSHIP_TYPE.HEADER, RELATIONSHIP_TYPE.FOOTER), Styles(document)
    parts = (link.target_part.element for link in document.part.rels.values() if link.reltype in kinds)
    texts = (tidy(paragraph_text(paragraph, styles)[0]) for part in parts for paragraph in part.iter(_PARAGRAPH))
    return [text for text in dict.fromkeys(texts) if any(map(str.isalpha, text))]


def _children(parent: _Element, *tags: str) -> Iterator[_Element]:
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag in _WRAPPERS:
            yield from _children(child, *tags)


def _width(columns: str) -> int:
    check_columns(int(columns))
    return int(columns)


class _Reader:
    def __init__(self, styles: Styles) -> None:
        self._styles, self._outline = styles, Outline()
        self.left_out = LeftOut()

    def blocks(self, container: _Element) -> Iterator[Yielded]:
        for element in _children(container, _PARAGRAPH, _TABLE):
            if element.tag == _TABLE:
                yield from self._table(element)
                continue
            text, level = self._text(element), self._styles.heading_level(element)
            if level is None:
                yield from self._outline.paragraphs(text.split("\n"))
            else:
                yield from self._outline.heading(text, level)
            for box in _TEXT_BOXES(element):
                yield from self.blocks(box)

    def _table(self, table: _Element) -> Iterator[Yielded]:
        """A row that only frames another table is read as the body is."""
        rows: list[tuple[int, list[Cell]]] = []
        elements = list(_children(table, qn("w:tr")))
        for number, row in enumerate(elements, 1):
            cells = list(_children(row, qn("w:tc")))
            worded = [cell for cell in cells if cell.find(f".//{_TEXT}") is not None]
            if row.find(f".//{_TABLE}") is not None and 1 in (len(elements), len(cells), len(worded)):
                yield from self._rows(rows)
                rows = []
                for cell in cells:
                    yield from self.blocks(cell)
            else:
                rows.append((number, self._cells(row, number)))
        yield from self._rows(rows)

    def _rows(self, rows: list[tuple[int, list[Cell]]]) -> Iterator[Table]:
        if flat := list(flattened(rows)):
            yield Table(tuple(Row(cells, self._outline.location(row=number), merged) for number, cells, merged in flat))

    def _cells(self, row: _Element, number: int) -> list[Cell]:
        cells = [Cell("")] * _width(setting(row, "trPr/gridBefore") or "0")
        for cell in _children(row, qn("w:tc")):
            continues = setting(cell, "tcPr/vMerge") in ("", "continue")
            struck = self.left_out.count(LeftOut.STRUCK)
            lines = [self._text(each, number) for each in self._paragraphs(cell)]
            inner = [
                self._cells(each, number) for table in _children(cell, _TABLE) for each in _children(table, qn("w:tr"))
            ]
            text = "" if continues else "\n".join(lines)
            if (
                self.left_out.count(LeftOut.STRUCK) > struck
                and not text.strip()
                and not any(each.text for each in cells)
            ):
                return []  # a struck-out name withdraws its row
            cells.append(Cell(text, _width(setting(cell, "tcPr/gridSpan") or "1"), continues, inner))
        return cells

    def _paragraphs(self, container: _Element) -> Iterator[_Element]:
        for paragraph in _children(container, _PARAGRAPH):
            yield paragraph
            for box in _TEXT_BOXES(paragraph):
                yield from box.iter(_PARAGRAPH)

    def _text(self, paragraph: _Element, row: int | None = None) -> str:
        text, kinds = paragraph_text(paragraph, self._styles)
        for kind in kinds:
            self.left_out.add(kind, self._outline.place(row))
        marker = self._styles.next_marker(paragraph)
        if re.fullmatch(r"\d+", marker):
            marker += "."
        return f"{marker} {text}".strip() if marker and (text.strip() or not kinds) else text
