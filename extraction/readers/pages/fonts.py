"""What a font's name says of its weight, and what its codes stand for where the file does not tell."""

import re
from typing import NamedTuple

from extraction.readers.runs import SYMBOL, WINGDINGS

UNKNOWN = "\ufffd"
_BOLD = re.compile(r"bold|black|heavy|demi|[-,](?:bd|blk|hv|md|medi|b$)|simhei|黑体|w[6-9]\b", re.IGNORECASE)
_PICTURES = re.compile("dings|dingbat|sorts", re.IGNORECASE)
_HYPHENS = (0x02, 0xAD, 0xFFFE)  # pdfium marks a hyphen at a line's end; a soft one that is printed is a dash
_SPELLED = {0xFB00: "ff", 0xFB01: "fi", 0xFB02: "fl", 0xFB03: "ffi", 0xFB04: "ffl"}
_PROSE = re.compile(r"[A-Za-z0-9.,:;()/-]")


class Font(NamedTuple):
    bold: bool = False
    symbols: bool = False
    pictures: bool = False


def font_named(name: str) -> Font:
    # The weight that a PDF states is worked out from the width of stems, and is often wrong.
    return Font(bool(_BOLD.search(name)), "symbol" in name.lower(), bool(_PICTURES.search(name)))


def meaning(code: int, font: Font, *, mapped: bool) -> str:
    private = 0xE000 <= code <= 0xF8FF
    if font.pictures and (private or code < 0x100 or not mapped):
        return WINGDINGS.get(code & 0xFF, "•")
    if (0xF020 <= code <= 0xF0FF and (font.symbols or code > 0xF0A0)) or (font.symbols and not mapped):
        return SYMBOL.get(code & 0xFF, UNKNOWN) if private or code < 0x100 else UNKNOWN
    if mapped and code in _HYPHENS:
        return "-"
    if not mapped or private or code < 0x20 or 0x7F <= code < 0xA0 or 0xD800 <= code < 0xE000 or code > 0x10FFFF:
        return UNKNOWN
    return _SPELLED.get(code, chr(code))


def reads_as_prose(codes: str) -> bool:
    """Whether a font that names none of its letters has simply kept them at their ASCII places."""
    vowels = sum(map(codes.lower().count, "aeiou"))
    return len(codes) >= 20 and len(_PROSE.findall(codes)) > 0.9 * len(codes) and vowels > 0.27 * len(codes)
