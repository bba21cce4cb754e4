"""Headings and locations, for formats that do not give them outright."""

import re
from collections.abc import Iterable, Iterator

from extraction.folding import HAN, fold, tidy
from extraction.readers.blocks import Heading, Paragraph
from extraction.records import Location

_NUMBERED_HEADING = re.compile(
    rf"(?:(?P<number>\d{{1,2}}(?:\.\d{{1,2}}){{1,4}})(?: ?[{HAN}]| ?[a-z]{{4}}| [a-z]{{1,4}}-?\d)"
    r"|第[\d一二三四五六七八九十]+[章节])[^,。;:]{0,50}"
)


def numbered_level(text: str) -> int | None:
    numbered = _NUMBERED_HEADING.fullmatch(fold(text))
    return 2 + (numbered["number"] or "").count(".") if numbered else None


def line_block(text: str, location: Location) -> Heading | Paragraph:
    """A heading if it is numbered like one."""
    level = numbered_level(text)
    return Paragraph(text, location) if level is None else Heading(text, level, location)


class Outline:
    """Gives each block of a flowing document its place under the heading before it."""

    def __init__(self) -> None:
        self._line = 0
        self._heading = ""

    def location(self, row: int | None = None) -> Location:
        self._line += 1
        return Location(self._line, self._line, heading=self._heading, row=row)

    def place(self, row: int | None = None) -> str:
        return str(Location(self._line, self._line, heading=self._heading, row=row))

    def heading(self, text: str, level: int) -> Iterator[Heading]:
        if text := tidy(text):
            self._heading = text
            yield Heading(text, level, self.location())

    def paragraphs(self, lines: Iterable[str]) -> Iterator[Heading | Paragraph]:
        for text in map(tidy, lines):
            block = line_block(text, self.location())
            if isinstance(block, Heading):
                yield from self.heading(text, block.level)
            elif text:
                yield block
