"""A picture of a page into letters and rules. The libraries are an extra, and are imported when first needed."""

import os
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from itertools import count
from statistics import median
from typing import Any

from PIL import Image, ImageOps

from extraction.readers.pages.shapes import Box, Sheet, Span

HOW_TO_INSTALL = 'to have it read by OCR, install the extra: pip install ".[ocr]"'
SIDE = 2000  # pixels along a page's longer side
_POINTS_A_PIXEL = 842 / SIDE  # as if every page were A4
_SKEWS = sorted((step / 5 for step in range(-25, 26)), key=abs)  # degrees
_SHORTEST_RULE = 48  # pixels: more than any stroke of a letter


def is_installed() -> bool:
    return all(map(find_spec, ("rapidocr", "onnxruntime")))


def recognise(picture: Image.Image, number: int) -> Sheet:
    import numpy as np

    on_paper = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    page = ImageOps.contain(on_paper.convert("L"), (SIDE, SIDE), Image.Resampling.LANCZOS)
    page = page.rotate(_skew(page), Image.Resampling.BICUBIC, expand=True, fillcolor=255)
    found = _engine()(np.asarray(page.convert("RGB")), return_word_box=True, use_cls=False)
    spans = list(_spans(found)) if getattr(found, "txts", None) else []
    return Sheet(number, page.width * _POINTS_A_PIXEL, page.height * _POINTS_A_PIXEL, spans, list(_rules(page)))


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    # Its threads spin while they wait for each other: with one on every core, a busy machine does the work twice.
    threads = max(1, (os.cpu_count() or 1) // 2)
    return RapidOCR(params={"Global.log_level": "error", "EngineConfig.onnxruntime.intra_op_num_threads": threads})


def _ink(page: Image.Image) -> Any:
    import cv2
    import numpy as np

    return cv2.adaptiveThreshold(np.asarray(page), 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 31, 20)


def _skew(page: Image.Image) -> float:
    """The turn after which the ink lies most sharply in rows."""
    import numpy as np

    ink = Image.fromarray(_ink(page)).reduce(2)
    return max(_SKEWS, key=lambda angle: np.asarray(ink.rotate(angle)).mean(axis=1).var())


def _spans(found: Any) -> Iterator[Span]:
    """Words of one height for the whole page: a box's own height says little about the size of its type."""
    half = 0.4 * median(min(corners.max(axis=0) - corners.min(axis=0)) for corners in found.boxes)
    order = count()
    for text, corners, words in zip(found.txts, found.boxes, found.word_results, strict=True):
        (centre, middle), end = corners.mean(axis=0), 0
        width, height = corners.max(axis=0) - corners.min(axis=0)
        if height > 2 * width and len(text.strip()) > 2:
            at = _box(centre - half, middle - half, centre + half, middle + half)
            yield Span(at.left, at.top, at.right, at.bottom, text.strip() + " ", at.height, 0, turned=True)
            continue
        lefts = [min(x for x, _ in box) for _, _, box in words]
        for index, (word, _, box) in enumerate(words, 1):
            end = text.find(word, end) + len(word)
            right = max(x for x, _ in box)
            if index < len(words) and lefts[index] - right < 2 * half:
                right = lefts[index]
            at = _box(lefts[index - 1], middle - half, right, middle + half)
            spaced = word + " " * (text[end : end + 1] == " ")
            if word.strip():
                yield Span(at.left, at.top, at.right, at.bottom, spaced, at.height, at.width, order=next(order))


def _rules(page: Image.Image) -> Iterator[Box]:
    import cv2

    ink = _ink(page)
    for shape in ((_SHORTEST_RULE, 1), (1, _SHORTEST_RULE)):
        strokes = cv2.morphologyEx(ink, cv2.MORPH_OPEN, cv2.getStructuringElement(cv2.MORPH_RECT, shape))
        for left, top, width, height, _ in cv2.connectedComponentsWithStats(strokes)[2][1:]:
            yield _box(left, top, left + width, top + height)


def _box(*sides: float) -> Box:
    return Box(*(float(side) * _POINTS_A_PIXEL for side in sides))
