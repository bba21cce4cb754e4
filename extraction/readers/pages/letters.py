"""The letters of a PDF page, as arrays. A manual has millions, so nothing here is done in Python for each one."""

import ctypes
import math
from collections.abc import Callable
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
from numpy.typing import NDArray
from pypdfium2 import raw

from extraction.readers.pages.fonts import Font, font_named, meaning, reads_as_prose
from extraction.readers.pages.weights import has_bold_strokes

_SPACES = [code for code in range(0x20, 0x3001) if chr(code).isspace()] + [0x09, 0x0A, 0x0D, 0x200B, 0xF020, 0xFEFF]
_THICKENED = (raw.FPDF_TEXTRENDERMODE_FILL_STROKE, raw.FPDF_TEXTRENDERMODE_FILL_STROKE_CLIP)

LETTER = np.dtype(
    [
        *((name, "f8") for name in ("left", "top", "right", "bottom", "x", "y", "size", "angle")),
        *((name, "i8") for name in ("code", "font", "index")),
        *((name, "?") for name in ("bold", "spaced", "typed_space")),  # the last two tell of what follows it
        ("text", "U4"),
    ]
)
Letters = NDArray[np.void]  # `x` and `y` are a point on the baseline; `angle` is in degrees, anticlockwise
KnownFonts = dict[bytes, Font]  # those of one document, by name


class Ink(NamedTuple):
    lightness: float  # 0 is black and 1 is white, as seen on paper
    coloured: bool


def _bare(function: Any, result: Any, *arguments: Any) -> Callable[..., Any]:
    """The same function on plain addresses, which spares ctypes a pointer object for every call."""
    return ctypes.PYFUNCTYPE(result, *arguments)(ctypes.cast(function, ctypes.c_void_p).value or 0)


_AT = (ctypes.c_void_p, ctypes.c_int)
_code = _bare(raw.FPDFText_GetUnicode, ctypes.c_uint, *_AT)
_unmapped = _bare(raw.FPDFText_HasUnicodeMapError, ctypes.c_int, *_AT)
_generated = _bare(raw.FPDFText_IsGenerated, ctypes.c_int, *_AT)
_owner = _bare(raw.FPDFText_GetTextObject, ctypes.c_size_t, *_AT)
_font_size = _bare(raw.FPDFText_GetFontSize, ctypes.c_double, *_AT)
_box = _bare(raw.FPDFText_GetLooseCharBox, ctypes.c_int, *_AT, ctypes.c_void_p)
_matrix = _bare(raw.FPDFText_GetMatrix, ctypes.c_int, *_AT, ctypes.c_void_p)
_origin = _bare(raw.FPDFText_GetCharOrigin, ctypes.c_int, *_AT, ctypes.c_void_p, ctypes.c_void_p)
_font = _bare(raw.FPDFTextObj_GetFont, ctypes.c_size_t, ctypes.c_void_p)
_mode = _bare(raw.FPDFTextObj_GetTextRenderMode, ctypes.c_int, ctypes.c_void_p)
_font_name = _bare(raw.FPDFFont_GetBaseFontName, ctypes.c_size_t, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_size_t)


def read_letters(text: pypdfium2.PdfTextPage, known: KnownFonts) -> Letters:
    """The inked letters in the file's order, in the PDF's own coordinates."""
    page = ctypes.cast(text.raw, ctypes.c_void_p)

    def each(function: Callable[..., Any], indexes: NDArray[Any], kind: str = "i8") -> NDArray[Any]:
        return np.fromiter(map(function, repeat(page), indexes.tolist()), kind, len(indexes))

    def filled(function: Callable[..., Any], indexes: NDArray[Any], into: NDArray[Any], parts: int = 1) -> NDArray[Any]:
        start, step = into.ctypes.data, into.itemsize * into.shape[1]
        places = (range(start + part * into.itemsize, start + into.nbytes, step) for part in range(parts))
        sum(map(function, repeat(page), indexes.tolist(), *places))
        return into

    codes = each(_code, np.arange(max(0, text.count_chars())))
    blank = np.isin(codes, _SPACES)
    inked = np.flatnonzero(~blank)
    letters = np.zeros(len(inked), LETTER)
    if not len(inked):
        return letters
    letters["index"], letters["code"] = inked, codes[inked]
    boxes = filled(_box, inked, np.zeros((len(inked), 4), "f4"))
    letters["left"], letters["top"], letters["right"], letters["bottom"] = boxes.T

    # The letters of one text object share their font, their direction and their baseline.
    owners = each(_owner, inked)
    opens = np.r_[True, owners[1:] != owners[:-1]]
    run, firsts, objects = np.cumsum(opens) - 1, inked[opens], owners[opens].tolist()
    a, b, c, d = filled(_matrix, firsts, np.zeros((len(firsts), 6), "f4")).T[:4]
    sizes = each(_font_size, firsts, "f8")
    letters["angle"] = (np.degrees(np.arctan2(b * sizes, a * sizes)) % 360)[run]
    letters["size"] = np.abs(sizes * (a * d - b * c) / np.maximum(np.hypot(a, b), 1e-9))[run]
    letters["x"], letters["y"] = filled(_origin, firsts, np.zeros((len(firsts), 2)), 2)[run].T
    handles, font = np.unique(np.fromiter(map(_font, objects), "i8"), return_inverse=True)
    fonts = [_described(handle, codes[inked][font[run] == n], known) for n, handle in enumerate(handles.tolist())]
    modes = np.fromiter(map(_mode, objects), "i8")
    stroked = np.isin(modes, _THICKENED)
    if (unseen := (modes == raw.FPDF_TEXTRENDERMODE_INVISIBLE)[run]).any():
        # A scanner's hidden text is stretched over the picture word by word: only a great difference is meant.
        usual = np.median(letters["size"][unseen])
        letters["size"][unseen & (np.abs(letters["size"] - usual) < 0.4 * usual)] = usual
    letters["font"], letters["bold"] = font[run], (np.array([one.bold for one in fonts])[font] | stroked)[run]

    following = np.minimum(inked + 1, len(codes) - 1)
    letters["spaced"] = spaced = blank[following]
    letters["typed_space"][spaced] = each(_generated, following[spaced]) == 0
    letters["text"] = _spelled(letters, each(_unmapped, inked) == 1, fonts)
    return letters


def ink_of(text: pypdfium2.PdfTextPage, index: int) -> Ink:
    channels = [ctypes.c_uint() for _ in "rgba"]
    raw.FPDFText_GetFillColor(text, index, *channels)
    *colour, alpha = (channel.value / 255 for channel in channels)
    return Ink(1 - alpha * (1 - math.fsum(colour) / 3), max(colour) - min(colour) > 0.3)


def _described(handle: int, codes: NDArray[Any], known: KnownFonts) -> Font:
    name = ctypes.create_string_buffer(256)
    _font_name(handle, name, len(name))
    if name.value in known:
        return known[name.value]
    font = font_named(name.value.decode("gb18030", "replace"))
    if handle and not (font.bold or font.symbols or font.pictures):
        font = font._replace(bold=has_bold_strokes(handle, np.unique(codes)[::-1].tolist()))
    if name.value and len(codes) > 10:  # fewer may all be punctuation
        known[name.value] = font
    return font


def _spelled(letters: Letters, unmapped: NDArray[np.bool_], fonts: list[Font]) -> NDArray[Any]:
    codes = letters["code"]
    for font in np.unique(letters["font"][unmapped]):
        own = unmapped & (letters["font"] == font)
        if reads_as_prose("".join(map(chr, np.minimum(codes[own], 0xFF)))):
            unmapped = unmapped & ~(own & (codes > 0x20) & (codes < 0x7F))
    kinds, kind = np.unique(letters["font"] << 33 | codes << 1 | unmapped, return_inverse=True)
    spellings = [meaning(key >> 1 & 0xFFFFFFFF, fonts[key >> 33], mapped=not key & 1) for key in kinds.tolist()]
    texts = np.array(spellings, "U4")[kind]
    for high in np.flatnonzero((codes[:-1] >> 10 == 0x36) & (codes[1:] >> 10 == 0x37)):  # two halves of a rare letter
        texts[high : high + 2] = codes[high : high + 2].astype("<u2").tobytes().decode("utf-16-le"), ""
    return texts
