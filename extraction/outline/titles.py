"""Where a document says what it is about."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from extraction.readers.blocks import Block, Heading, Table

_MOST_LINES = 12
_LONGEST_LINE = 100
_MOST_RUNNING_HEADS = 5


class Titles(NamedTuple):
    file: str
    title_page: Sequence[str] = ()
    running_heads: Sequence[str] = ()
    opening: str = ""  # its first paragraph


def titles_of(file: str, blocks: Sequence[Block], furniture: Sequence[str], first_fault: int | None) -> Titles:
    """The title page ends with the first page, fault or table, or where a heading follows running text."""
    lines: list[str] = []
    opening = ""
    for block in takewhile(lambda block: not isinstance(block, Table), blocks[:_MOST_LINES]):
        assert not isinstance(block, Table)
        is_past = (block.location.page or 1) > 1 or (first_fault is not None and block.location.line >= first_fault)
        if is_past or (opening and isinstance(block, Heading)):
            break
        opening = opening or block.text[: 3 * _LONGEST_LINE] * (len(block.text) > _LONGEST_LINE)
        lines += [block.text] if len(block.text) <= _LONGEST_LINE else []
    return Titles(file, lines, furniture[:_MOST_RUNNING_HEADS], opening)
