"""PowerPoint: a slide is a page, and its title a heading."""

from collections.abc import Iterator
from itertools import count

from lxml.etree import _Element

from extraction.folding import tidy
from extraction.readers.blocks import Furniture, Heading, Paragraph, Row, Table, Yielded
from extraction.readers.equations import linear
from extraction.readers.limits import check_columns, check_pages
from extraction.readers.packages import Package, attribute, name_of
from extraction.readers.runs import LeftOut, Run, has_struck, written
from extraction.readers.word_styles import spelled
from extraction.records import Location

_TITLES = {"ctrTitle": 1, "title": 2}
_FURNITURE = ("ftr", "hdr", "dt", "sldNum")
_NUMBERINGS = {"alphaLc": "lowerLetter", "alphaUc": "upperLetter", "circle": "decimalEnclosedCircle", "ea1": "chinese"}
_SAME_HEIGHT = 180_000  # EMU, half a centimetre


def read(data: bytes) -> Iterator[Yielded]:
    package, reader = Package(data), _Reader()
    part = package.only("", "officeDocument")
    parts = package.related(part, "slide")
    slides = [parts[attribute(entry, "id")] for entry in package.root(part).iterfind("{*}sldIdLst/{*}sldId")]
    check_pages(len(slides))
    for reader.page, slide in enumerate(slides, 1):
        root = package.root(slide)
        if root.get("show") in ("0", "false"):
            reader.left_out.add(LeftOut.HIDDEN, f"page {reader.page}")
            continue
        yield from reader.shapes(root.find("{*}cSld/{*}spTree"))
        for diagram in package.related(slide, "diagramData").values():
            for body in package.root(diagram).iterfind("{*}ptLst/{*}pt/{*}t"):
                yield from reader.paragraphs(body)
        for notes in package.related(slide, "notesSlide").values():
            yield from reader.shapes(package.root(notes).find("{*}cSld/{*}spTree"))
    yield from reader.left_out.omissions()


def _placeholder(shape: _Element) -> str:
    return attribute(shape.find("*/{*}nvPr/{*}ph"), "type")


def _position(shape: _Element) -> tuple[bool, int, int]:
    """Titles first, then from the top left. A shape that the layout places has no position, and comes early."""
    corner = next(shape.iter("{*}off"), None)
    top, left = (int(attribute(corner, name, "0")) for name in "yx")
    return _placeholder(shape) not in _TITLES, top // _SAME_HEIGHT, left


class _Reader:
    def __init__(self) -> None:
        self.page, self.left_out = 0, LeftOut()
        self._line = count(1)
        self._furniture: set[str] = set()

    def shapes(self, group: _Element | None) -> Iterator[Yielded]:
        for shape in sorted(() if group is None else group, key=_position):
            kind, body = _placeholder(shape), shape.find("{*}txBody")
            if name_of(shape) in ("grpSp", "AlternateContent", "Choice"):
                yield from self.shapes(shape)
            elif name_of(shape) == "graphicFrame":
                yield from (Table(tuple(map(self._row, table.iterfind("{*}tr")))) for table in shape.iter("{*}tbl"))
            elif body is None:
                continue
            elif kind in _TITLES and (title := tidy(" ".join(self._lines(body)))):
                yield Heading(title, _TITLES[kind], self._location())
            elif kind not in _FURNITURE:
                yield from self.paragraphs(body)
            elif kind == "ftr":
                yield from map(Furniture, set(self._lines(body)) - self._furniture)
                self._furniture.update(self._lines(body))

    def paragraphs(self, body: _Element) -> Iterator[Paragraph]:
        return (Paragraph(line, self._location()) for line in self._lines(body))

    def _location(self) -> Location:
        line = next(self._line)
        return Location(line, line, page=self.page)

    def _row(self, row: _Element) -> Row:
        cells = row.findall("{*}tc")
        check_columns(len(cells))
        texts = ("\n".join(line for body in cell.iterfind("{*}txBody") for line in self._lines(body)) for cell in cells)
        merged = tuple(
            at for at, cell in enumerate(cells) if cell.get("vMerge") in ("1", "true") and not cell.get("hMerge")
        )
        return Row(tuple(texts), self._location(), merged)

    def _lines(self, body: _Element) -> Iterator[str]:
        counts: dict[int, int] = {}
        for paragraph in body.iterfind("{*}p"):
            runs = [_run(child) for child in paragraph]
            if has_struck(runs):
                self.left_out.add(LeftOut.STRUCK, f"page {self.page}")
            if any(run.text.strip() for run in runs):
                marker, text = _marker(paragraph, counts), written(runs)
                yield from filter(None, map(tidy, (marker + text if text.strip() else "").split("\n")))


def _run(element: _Element) -> Run:
    name, look = name_of(element), element.find("{*}rPr")
    if name not in ("r", "fld"):
        return Run("\n" if name == "br" else "".join(map(linear, element.iter("{*}oMath"))))
    rise = float(attribute(look, "baseline", "0").rstrip("%"))
    font = "" if look is None else attribute(look.find("{*}latin"), "typeface")
    is_struck = attribute(look, "strike", "noStrike") != "noStrike"
    return Run(element.findtext("{*}t") or "", (rise > 0) - (rise < 0), is_struck, font)


def _marker(paragraph: _Element, counts: dict[int, int]) -> str:
    depth, numbering = int(attribute(paragraph.find("{*}pPr"), "lvl", "0")), paragraph.find("{*}pPr/{*}buAutoNum")
    for ended in [other for other in counts if other > depth or (other == depth and numbering is None)]:
        del counts[ended]
    if numbering is None:
        return "" if paragraph.find("{*}pPr/{*}buChar") is None else "- "
    counts[depth] = counts.get(depth, int(numbering.get("startAt", "1")) - 1) + 1
    kind = numbering.get("type", "")
    number = spelled(counts[depth], next((style for start, style in _NUMBERINGS.items() if kind.startswith(start)), ""))
    return f"({number}) " if "ParenBoth" in kind else f"{number}) " if "Paren" in kind else f"{number}. "
