"""A document's text, in pieces that can be searched and quoted."""

from msgspec import Struct

from extraction.records import Location

CELL_BREAK = " | "


class Passage(Struct, frozen=True, omit_defaults=True):
    """Verbatim. Each line is a heading, a paragraph or part of one, or a table's row."""

    text: str
    location: Location
    headings: tuple[str, ...] = ()  # from the widest to the narrowest
    section: int = 0  # the same for all the passages between two headings
    header: str = ""  # of its table
    is_table: bool = False
    runs_on: bool = False  # it begins in the middle of the paragraph or row before
    reading: int | None = None  # which of the document's faults was read from it
