"""What is drawn on a PDF page: its straight rules, and where its pictures are."""

import ctypes
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import PdfMatrix, raw

_THICKEST_RULE = 3.5  # points
_SHORTEST_RULE = 3
_MOST_SEGMENTS = 2000  # of a path that may be a table's rules
_DEEPEST_FORM = 12

Rect = tuple[float, float, float, float]  # left, bottom, right, top, in the PDF's own coordinates
_Point = tuple[float, float]


class Drawings(NamedTuple):
    rules: list[Rect]
    images: list[Rect]
    shapes: list[Rect]  # paths that are neither rules nor boxes


def read_drawings(page: pypdfium2.PdfPage) -> Drawings:
    found = Drawings([], [], [])
    objects = (raw.FPDFPage_GetObject(page.raw, index) for index in range(raw.FPDFPage_CountObjects(page.raw)))
    _collect(objects, None, found, 0)
    return found


def _collect(objects: Iterator[Any], placing: PdfMatrix | None, found: Drawings, depth: int) -> None:
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    for item in objects:
        kind = raw.FPDFPageObj_GetType(item)
        if kind == raw.FPDF_PAGEOBJ_TEXT or not raw.FPDFPageObj_GetBounds(item, left, bottom, right, top):
            continue
        rect = left.value, bottom.value, right.value, top.value
        rect = placing.on_rect(*rect) if placing else rect
        if kind == raw.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
            parts = (raw.FPDFFormObj_GetObject(item, index) for index in range(raw.FPDFFormObj_CountObjects(item)))
            _collect(parts, _placing(item, placing), found, depth + 1)
        elif _is_thin(rect):
            if max(rect[2] - rect[0], rect[3] - rect[1]) >= _SHORTEST_RULE:
                found.rules.append(rect)
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            found.images.append(rect)
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            large = max(rect[2] - rect[0], rect[3] - rect[1]) > 4 * _SHORTEST_RULE
            rules, straight = _path_rules(item, placing) if large else ([], False)
            found.rules.extend(rules)
            if not straight:
                found.shapes.append(rect)


def _placing(item: Any, outer: PdfMatrix | None) -> PdfMatrix:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(item, matrix)
    return PdfMatrix.from_raw(matrix).multiply(outer) if outer else PdfMatrix.from_raw(matrix)


def _is_thin(rect: Rect) -> bool:
    return min(rect[2] - rect[0], rect[3] - rect[1]) <= _THICKEST_RULE


def _around(points: list[_Point]) -> Rect:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _path_rules(path: Any, outer: PdfMatrix | None) -> tuple[list[Rect], bool]:
    """The level and upright strokes of a path, or its thin filled parts; and whether it has no curve."""
    count = raw.FPDFPath_CountSegments(path)
    if count > _MOST_SEGMENTS:
        return [], False
    fill, stroke, x, y = ctypes.c_int(), ctypes.c_int(), ctypes.c_float(), ctypes.c_float()
    raw.FPDFPath_GetDrawMode(path, fill, stroke)
    if not stroke.value and count <= 5:  # shading
        return [], True
    placing, curves = _placing(path, outer), 0
    parts: list[list[_Point]] = []
    for index in range(count):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        kind = raw.FPDFPathSegment_GetType(segment)
        curves += kind == raw.FPDF_SEGMENT_BEZIERTO
        if curves > 24:  # more than the rounded corners of a box
            return [], False
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if kind != raw.FPDF_SEGMENT_LINETO or not parts:
            parts.append([])
        parts[-1].append(placing.on_point(x.value, y.value))
    if stroke.value:
        sides = [_around([*ends]) for part in parts for ends in pairwise(part)]
        rules = [side for side in sides if min(side[2] - side[0], side[3] - side[1]) < 1]
        return rules, not curves and len(rules) == len(sides)
    return [rect for part in parts if len(part) > 3 and _is_thin(rect := _around(part))], not curves
