"""Whether a font is bold, by the strokes of its letters: many PDFs call their fonts F1 and F2, and state no weight."""

import ctypes
import math
from collections.abc import Iterable
from itertools import islice, pairwise
from statistics import median

from pypdfium2 import raw

from extraction.readers.pages.lines import WIDE

_BOLD_LATIN, _BOLD_HAN = 0.098, 0.062  # strokes, as a share of the letters' size
_SAMPLE = 9  # letters


def has_bold_strokes(handle: int, codes: Iterable[int]) -> bool:
    """`codes` are letters that it prints. A font that the file leaves out would be measured by its substitute."""
    font = ctypes.cast(handle, raw.FPDF_FONT)
    if raw.FPDFFont_GetIsEmbedded(font) != 1:
        return False
    sample = islice((code for code in codes if code < 0xD800 and chr(code).isalnum()), _SAMPLE)
    weights = [_stroke(font, code) / (_BOLD_LATIN if code < WIDE else _BOLD_HAN) for code in sample]
    return bool(weights) and median(weights) > 1


def _stroke(font: object, code: int) -> float:
    """A thin shape is as thick as twice its area over its perimeter."""
    path, x, y = raw.FPDFFont_GetGlyphPath(font, code, 1), ctypes.c_float(), ctypes.c_float()
    contours: list[list[tuple[float, float]]] = [[]]
    for index in range(raw.FPDFGlyphPath_CountGlyphSegments(path) if path else 0):
        segment = raw.FPDFGlyphPath_GetGlyphPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_MOVETO:
            contours.append([])
        contours[-1].append((x.value, y.value))
    sides = [side for points in contours for side in pairwise(points + points[:1])]
    perimeter = sum(math.dist(*side) for side in sides)
    return abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in sides)) / perimeter if perimeter else 0
