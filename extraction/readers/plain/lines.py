"""The lines of a text file, and what can be told of each alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from extraction.folding import fold, tidy
from extraction.lexicon import load_words
from extraction.readers.limits import check_lines
from extraction.records import Location

CUES = {name: re.compile(pattern) for name, pattern in load_words("plain.yml").items()}
_RULE = re.compile(r"[\s|+:┌├└]*([-=─━═_*~])[-=─━═_*~\s|+:┼┬┴├┤┌┐└┘]{3,}")
_WIDEST_GAP = 200  # a wider one tells no more, and would slow every pattern
_VAST_GAP = re.compile(rf"[^\S\t]{{{_WIDEST_GAP},}}")
_WIDE = re.compile("[\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60]+")
_LABEL = re.compile(r"((?:[^\W\d]|[/&'.-]){1,16}(?: [^\s\d:,.;]{1,14}){0,3}) ?:(?!//)")
_STOP = re.compile(r"[.。!?:;][\"'”’)\]]*$")


@dataclass(slots=True)
class Line:
    number: int
    last_number: int  # a later one, once wrapped lines are joined
    raw: str
    text: str
    folded: str
    spaced: bool = False  # an empty line or a rule is above it
    opens_page: bool = False
    underline: str = ""  # the rule just below it
    level: int | None = None  # if it is a heading

    @property
    def location(self) -> Location:
        return Location(self.number, self.last_number)

    @property
    def indent(self) -> int:
        return width(self.raw[: len(self.raw) - len(self.raw.lstrip())])

    @property
    def label(self) -> str:
        found = _LABEL.match(self.folded)
        return found[1] if found else ""

    @property
    def stops(self) -> bool:
        return bool(_STOP.search(self.folded[-4:]))

    @property
    def is_item(self) -> bool:
        return bool(CUES["item"].match(self.folded) or CUES["logged"].match(self.folded))


def width(text: str) -> int:
    """In columns of a terminal."""
    return len(text) if text.isascii() else 2 * len(text) - len(_WIDE.sub("", text))


def has_gaps(lines: Sequence[Line]) -> bool:
    """Whether empty lines set the document's paragraphs apart."""
    return 20 * sum(line.spaced for line in lines[1:]) > len(lines)


def worded_lines(text: str) -> Iterator[Line]:
    check_lines(text.count("\n"))
    above: Line | None = None
    opens_page = False
    for number, physical in enumerate(text.split("\n"), 1):
        raw, opens_page = _VAST_GAP.sub(" " * _WIDEST_GAP, physical.replace("\f", "")), opens_page or "\f" in physical
        if _RULE.fullmatch(raw):
            if above and above.number == number - 1:
                above.underline = raw.strip()
        elif words := tidy(raw):
            spaced = above is None or number - above.number > 1
            above, opens_page = Line(number, number, raw, words, fold(words), spaced, opens_page), False
            yield above
