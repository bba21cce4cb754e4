"""A PDF page into sheets: upright, cut to the crop box, with no watermark, and with its letters gathered into spans."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
from numpy.typing import NDArray

from extraction.readers.pages.drawings import Drawings, read_drawings
from extraction.readers.pages.fonts import UNKNOWN
from extraction.readers.pages.letters import KnownFonts, Letters, ink_of, read_letters
from extraction.readers.pages.shapes import Box, Sheet, Span
from extraction.readers.pages.spans import struck_out, to_spans
from extraction.readers.pages.typed import typed_rules
from extraction.readers.pages.wording import is_caption

_MOST_TILT = 8  # degrees
_FEWEST_LETTERS = 100  # a scan may carry a stamp or a page number as text
_MOST_SHAPES = 200  # more, on a page with no text, are letters turned into outlines
_OWN_SHEET = 0.3  # the share of a page's letters from which sideways text is a page of its own
_PALE = 0.55


class Page(NamedTuple):
    sheets: list[Sheet]
    is_scan: bool


class _Frame(NamedTuple):
    """From the PDF's coordinates to those of a sheet whose text runs `turns` quarters anticlockwise."""

    crop: tuple[float, float, float, float]
    turns: int

    @property
    def size(self) -> tuple[float, float]:
        width, height = self.crop[2] - self.crop[0], self.crop[3] - self.crop[1]
        return (height, width) if self.turns % 2 else (width, height)

    def point(self, x: Any, y: Any) -> tuple[Any, Any]:
        left, bottom, right, top = self.crop
        sides = x - left, y - bottom, right - x, top - y
        return sides[self.turns], sides[self.turns - 1]

    def back(self, x: float, y: float) -> tuple[float, float]:
        left, bottom, right, top = self.crop
        return ((left + x, top - y), (left + y, bottom + x), (right - x, bottom + y), (right - y, top - x))[self.turns]

    def boxes(self, rects: Sequence[Sequence[float]]) -> list[Box]:
        width, height = self.size
        ends = ((*self.point(rect[0], rect[1]), *self.point(rect[2], rect[3])) for rect in rects)
        boxes = (Box(min(x, u), min(y, v), max(x, u), max(y, v)) for x, y, u, v in ends)
        return [box for box in boxes if box.right > 0 and box.left < width and box.bottom > 0 and box.top < height]

    def letters(self, letters: Letters) -> Letters:
        x, y = self.point(letters["left"], letters["top"])
        u, v = self.point(letters["right"], letters["bottom"])
        baseline, height = self.point(letters["x"], letters["y"])[1], np.abs(v - y)
        placed = letters.copy()
        placed["left"], placed["right"], placed["y"] = np.minimum(x, u), np.maximum(x, u), baseline
        # A font that is drawn by the file itself may state any size.
        odd = (height > 1) & ((letters["size"] < 0.25 * height) | (letters["size"] > 30 * height))
        placed["size"] = np.maximum(np.where(odd, height, letters["size"]), 0.5)
        return placed


def read_page(document: pypdfium2.PdfDocument, number: int, known: KnownFonts) -> Page:
    page = document[number - 1]
    text, crop, drawings = page.get_textpage(), page.get_bbox(), read_drawings(page)
    letters = read_letters(text, known)
    x, y = (letters["left"] + letters["right"]) / 2, (letters["top"] + letters["bottom"]) / 2
    letters = letters[(crop[0] <= x) & (x <= crop[2]) & (crop[1] <= y) & (y <= crop[3])]
    letters = letters[~_watermark(letters, text, crop)] if len(letters) else letters
    sheets = list(_sheets(number, letters, drawings, _Frame(crop, page.get_rotation() // 90)))
    page.close()
    return Page(sheets, _is_scan(sheets, drawings, crop))


def _is_scan(sheets: Sequence[Sheet], drawings: Drawings, crop: tuple[float, float, float, float]) -> bool:
    words = "".join(span.text for sheet in sheets for span in sheet.spans)
    if len(words) > _FEWEST_LETTERS / 5 and words.count(UNKNOWN) > len(words) / 3:
        return True
    area = max(1, (crop[2] - crop[0]) * (crop[3] - crop[1]))
    pictured = sum((right - left) * (top - bottom) for left, bottom, right, top in drawings.images) / area
    if not words:
        return pictured > 0.05 or len(drawings.shapes) > _MOST_SHAPES
    captioned = any(is_caption(span.text) for sheet in sheets for span in sheet.spans)
    return pictured > 0.5 and len(words) < _FEWEST_LETTERS and not captioned


def _watermark(letters: Letters, text: pypdfium2.PdfTextPage, crop: Sequence[float]) -> NDArray[np.bool_]:
    """Slanted letters, unless small and black; and large pale ones across the text or the middle of the page."""
    slanted = np.abs((letters["angle"] + 45) % 90 - 45) > _MOST_TILT
    usual = np.median(letters["size"][~slanted]) if not slanted.all() else 0
    large = letters["size"] > 1.8 * usual
    marked = slanted & (letters["size"] > 1.3 * usual)
    x, y = (letters["left"] + letters["right"]) / 2, (letters["top"] + letters["bottom"]) / 2
    suspects = np.flatnonzero((slanted | large) & ~marked)
    for run in np.split(suspects, np.flatnonzero(np.diff(letters["y"][suspects])) + 1) if len(suspects) else ():
        own, ink = letters[run], ink_of(text, int(letters["index"][run[0]]))
        if slanted[run[0]]:
            marked[run] = ink.lightness > 0.4 or ink.coloured
        elif _PALE < ink.lightness < 0.99 or ink.coloured:
            across = (x > own["left"].min()) & (x < own["right"].max()) & (np.abs(y - y[run[0]]) < own["size"][0] / 2)
            central = abs((y[run[0]] - crop[1]) / (crop[3] - crop[1]) - 0.5) < 0.2 and own["size"][0] > 3 * usual
            marked[run] = (across & ~large).sum() > 3 or (central and ink.lightness > _PALE)
    return np.asarray(marked)


def _sheets(number: int, letters: Letters, drawings: Drawings, shown: _Frame) -> Iterator[Sheet]:
    turns = np.round(letters["angle"] / 90).astype(int) % 4
    counts = np.bincount(turns, minlength=4)
    main = int(counts.argmax()) if len(letters) else shown.turns
    # The running heads around a sideways table stay upright, where those of other pages are.
    own = [way for way in range(4) if way == main or counts[way] > (way != shown.turns) * _OWN_SHEET * len(letters)]
    for way in sorted(own, key=lambda way: way != shown.turns):
        frame = shown._replace(turns=way)
        rules = frame.boxes(drawings.rules)
        placed, typed = typed_rules(frame.letters(letters[turns == way]))
        spans, underlines = to_spans(placed[~struck_out(placed, rules)], rules + typed)
        if way == main:
            for other in set(np.flatnonzero(counts).tolist()) - {*own}:
                spans += _turned(letters[turns == other], shown._replace(turns=other), frame)
        pictures = frame.boxes(drawings.images + drawings.shapes[: 5 * _MOST_SHAPES])
        yield Sheet(number, *frame.size, spans, rules + typed + underlines, pictures)


def _turned(letters: Letters, own: _Frame, frame: _Frame) -> Iterator[Span]:
    for span in to_spans(own.letters(letters), [])[0]:
        x, y = frame.point(*own.back(span.x, span.y))
        half = span.size / 2
        yield Span(x - half, y - half, x + half, y + half, span.text + " ", span.size, 0, span.bold, span.order, True)
