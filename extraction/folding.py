"""Spelling differences that never change meaning: case, width and traditional characters."""

import re
import unicodedata
from functools import cache

from opencc import OpenCC

HAN = "\u3400-\u9fff"
HAN_CHARACTER = re.compile(f"[{HAN}]")
_WRAP_SPACE = re.compile(f"(?<=[{HAN}，。、；：]) (?=[{HAN}])")
_NOT_WORD = re.compile(r"[\W_]+")
# Control characters could drive a terminal; the rest are invisible and break matching.
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|"  # the colours of a saved terminal log
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffe\ud800-\udfff]"
)


@cache
def _simplifier() -> OpenCC:
    return OpenCC("t2s")


class _Folds(dict[int, str]):
    def __missing__(self, point: int) -> str:
        character = chr(point)
        folded = unicodedata.normalize("NFKC", character).lower()
        if HAN_CHARACTER.match(folded):
            folded = _simplifier().convert(folded)
        if len(folded) != 1 or unicodedata.category(character) == "No":  # ① marks a list; 1 would not
            folded = character
        self[point] = folded
        return folded


_FOLDS = _Folds()


def fold(text: str) -> str:
    """Fold one character to one character, so that offsets hold for the original text."""
    return text.translate(_FOLDS)


def squeeze(text: str) -> str:
    """Fold, and keep only letters and digits: equal results mean the same wording."""
    return _NOT_WORD.sub("", fold(text))


def tidy(text: str) -> str:
    """One line, with single spaces and no invisible characters."""
    return " ".join(_INVISIBLE.sub("", text).split())


def unwrap(text: str) -> str:
    """Drop the spaces that OCR and line wrapping leave inside Chinese sentences."""
    return _WRAP_SPACE.sub("", text)
