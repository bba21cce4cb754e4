"""Web pages, and the HTML tables that converters leave in Markdown."""

import re
from collections.abc import Callable, Iterator

import lxml.html
from lxml.html import HtmlElement

from extraction.readers.blocks import Row, Table, Yielded
from extraction.readers.decoding import decode
from extraction.readers.html_looks import WITHDRAWN, as_drawn
from extraction.readers.limits import MAX_COLUMNS, check_columns
from extraction.readers.outline import Outline
from extraction.readers.runs import LeftOut
from extraction.records import Location

_UNSEEN = "//script|//style|//template|//noscript|//nav|//footer|//svg|//select|//comment()|//processing-instruction()"
_HEADINGS = {"title": 0, **{f"h{level}": level for level in range(1, 7)}, "summary": 7, "dt": 7}
_INLINE = {
    *(
        "a",
        "abbr",
        "b",
        "big",
        "cite",
        "code",
        "del",
        "strike",
        "em",
        "font",
        "i",
        "img",
        "ins",
        "kbd",
        "label",
        "mark",
        "nobr",
        "o:p",
    ),
    *("q", "s", "samp", "small", "span", "strong", "sub", "sup", "time", "tt", "u", "var", "wbr"),
}
_SPACE = re.compile(r"\s+")


def read(data: bytes) -> Iterator[Yielded]:
    outline, left_out = Outline(), LeftOut()
    pieces: list[str] = []
    for item in _flow(parse(decode(data), left_out), with_blocks=True):
        if isinstance(item, str):
            pieces.append(item)
            continue
        yield from outline.paragraphs(_lines(pieces))
        pieces = []
        if item.tag == "table":
            yield from outline.paragraphs(_text(caption) for caption in item.findall("caption"))
            yield table(item, lambda _, number: outline.location(row=number))
        else:
            yield from outline.heading(_text(item), _HEADINGS[str(item.tag)])
    yield from outline.paragraphs(_lines(pieces))
    yield from left_out.omissions()


def parse(text: str, left_out: LeftOut, lines_above: int = 0) -> HtmlElement:
    parser = lxml.html.HTMLParser(encoding="utf-8", huge_tree=True)
    root = lxml.html.document_fromstring(text.encode(), parser)
    as_drawn(root, left_out, lines_above)
    for element in root.xpath(_UNSEEN):
        if element.getparent() is not None:
            element.drop_tree()
    return root


def table(element: HtmlElement, locate: Callable[[HtmlElement, int], Location]) -> Table:
    rows = []
    spans: dict[int, tuple[int, int]] = {}  # by first column: the last row, and the width
    for number, row in enumerate(element.xpath("tr|*/tr"), 1):
        spans = {column: span for column, span in spans.items() if span[0] >= number}
        merged = tuple(spans)
        cells: list[str] = []
        for cell in row.xpath("td|th"):
            while len(cells) in spans:
                cells += [""] * spans[len(cells)][1]
            width = min(_span(cell, "colspan"), MAX_COLUMNS // 10)
            spans[len(cells)] = number + _span(cell, "rowspan") - 1, width
            cells += [_text(cell), *[""] * (width - 1)]
            check_columns(len(cells))
        if row.get(WITHDRAWN) is None:
            rows.append(Row(tuple(cells), locate(row, number), merged))
    return Table(tuple(rows))


def _span(cell: HtmlElement, name: str) -> int:
    value = cell.get(name, "").strip()
    return max(1, int(value)) if value.isdecimal() else 1


def _text(element: HtmlElement) -> str:
    return "\n".join(_lines([piece for piece in _flow(element, with_blocks=False) if isinstance(piece, str)]))


def _lines(pieces: list[str]) -> list[str]:
    joined = re.sub(r"\0\s*", " ", "".join(pieces))
    return [line for line in map(str.strip, joined.split("\n")) if line]


def _flow(element: HtmlElement, *, with_blocks: bool) -> Iterator[str | HtmlElement]:
    """Text with "\\n" between blocks and "\\0" after a list marker; `with_blocks`, headings and tables stay whole."""
    yield element.text or "" if element.tag == "pre" else _SPACE.sub(" ", element.text or "")
    number = _span(element, "start")
    for child in element:
        is_layout = child.tag == "table" and child.xpath(".//table|.//h1|.//h2|.//h3")
        if with_blocks and (child.tag in _HEADINGS or child.tag == "table") and not is_layout:
            yield child
        else:
            edge = "" if child.tag in _INLINE else "\n"
            yield edge
            if child.tag == "li":
                yield f"{number}.\0" if element.tag == "ol" else "-\0"
                number += 1
            yield from _flow(child, with_blocks=with_blocks)
            yield edge
        yield _SPACE.sub(" ", child.tail or "")
