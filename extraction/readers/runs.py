"""Formatting that changes what text says: raised and lowered letters, the Symbol font, and striking out."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from extraction.readers.blocks import Omission

UNKNOWN = "\ufffd"
RAISED = str.maketrans("0123456789+-−–=()no", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ°")
LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
# Adobe's Symbol encoding, from 0x20 and from 0xA0. Word moves these codes to the private area at U+F000.
SYMBOL = {
    **dict(enumerate(" !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_", 0x20)),
    **dict(enumerate("‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼", 0x60)),
    **dict(enumerate("€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑", 0xA0)),
}
WINGDINGS = {
    **dict(enumerate("①②③④⑤⑥⑦⑧⑨⑩", 0x81)),
    **dict(enumerate("①②③④⑤⑥⑦⑧⑨⑩", 0x8C)),
    **dict(enumerate("←→↑↓", 0xDF)),
    **dict(enumerate("✗✓☒☑", 0xFB)),
    0xE7: "←",
    0xE8: "→",
}
_BULLETS = {0x6C: "●", 0x6E: "■", 0x6F: "□", 0x75: "◆", 0xA7: "▪", 0xA8: "□", 0xD8: "➢", 0x20: " "}
_FONTS = {"symbol": SYMBOL, "wingdings": WINGDINGS | _BULLETS}
_PRIVATE = re.compile("[\uf000-\uf0ff]")
RAISABLE = re.compile(r"[\d+\-−–=(), ]+|[no] ?")
_WORD_ENDING = re.compile(r"\s*(?:st|nd|rd|th|TM|[^\w]*)\s*")
_MOST_NAMED = 5


class Run(NamedTuple):
    text: str
    rise: int = 0  # 1 above the line, -1 below it
    struck: bool = False
    font: str = ""


def written(runs: Iterable[Run]) -> str:
    """The text that stands, written so that it means the same without its formatting."""
    runs = list(runs)
    if len(runs) == 1 and not (runs[0].rise or runs[0].struck):  # nearly every cell of a sheet
        return _characters(runs[0])
    pieces = [""]
    for rise, group in groupby((run for run in runs if run.text and not run.struck), key=lambda run: run.rise):
        text = "".join(map(_characters, group))
        pieces.append(_script(text, rise, after_digit=pieces[-1][-1:].isdigit()) if rise else text)
    return "".join(pieces)


def has_struck(runs: Iterable[Run]) -> bool:
    return any(run.struck and run.text.strip() for run in runs)


def _characters(run: Run) -> str:
    font = run.font.lower()
    if font not in _FONTS:  # pasted text loses its font; in the private area that is nearly always Symbol
        if not _PRIVATE.search(run.text):
            return run.text
        table = {} if "dings" in font else SYMBOL
        return _PRIVATE.sub(lambda code: table.get(ord(code[0]) & 0xFF, UNKNOWN), run.text)
    return "".join(
        _FONTS[font].get(ord(letter) & 0xFF, UNKNOWN) if " " < letter <= "\xff" or _PRIVATE.match(letter) else letter
        for letter in run.text
    )


def _script(text: str, rise: int, *, after_digit: bool) -> str:
    if rise < 0:  # CO2 and U1 are read, and searched for, as they are typed
        lowered = text.translate(LOWERED) if text.strip().isdecimal() else f"_{text}"
        return lowered if after_digit else text
    if RAISABLE.fullmatch(text):
        return text.translate(RAISED)
    return text if _WORD_ENDING.fullmatch(text) else f"^({text})"


class LeftOut:
    """Gathers the places at which one kind of thing was left out, to tell of each kind once."""

    STRUCK = "struck-out text at {}, as it no longer holds"
    HIDDEN = "hidden text at {}; unhide it to have it read"

    def __init__(self) -> None:
        self._places: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._counts: Counter[str] = Counter()

    def count(self, kind: str) -> int:
        return self._counts[kind]

    def add(self, kind: str, place: object) -> None:
        self._places[kind][str(place) or "the beginning"] = None
        self._counts[kind] += 1

    def omissions(self) -> Iterator[Omission]:
        for kind, places in self._places.items():
            more = f" and {len(places) - _MOST_NAMED} more" if len(places) > _MOST_NAMED else ""
            yield Omission(kind.format(", ".join(list(places)[:_MOST_NAMED]) + more))
