"""What every reader yields, whatever the file format."""

from msgspec import Struct

from extraction.records import Location


class Heading(Struct, frozen=True, tag=True):
    text: str
    level: int  # 0 is the document's own title
    location: Location


class Paragraph(Struct, frozen=True, tag=True):
    """One line of running text, or one list item with its marker."""

    text: str
    location: Location
    bold: bool = False  # all of it; only PDFs tell
    indent: float = 0  # points from the page's left margin to where it begins; only PDFs tell
    cells: tuple[str, ...] = ()  # if it is a row of the table before it, whose cells are in doubt


class Row(Struct, frozen=True, array_like=True):
    """A merged cell's text stands in its first row and column; the rest of it is empty."""

    cells: tuple[str, ...]  # a line break inside a cell is "\n"
    location: Location
    merged: tuple[int, ...] = ()  # the columns whose cell is one with the cell above


class Table(Struct, frozen=True, tag=True):
    rows: tuple[Row, ...]


class Omission(Struct, frozen=True, tag=True):
    """A part of the file that was not read, and why."""

    text: str


class Furniture(Struct, frozen=True, tag=True):
    """What names the document without being part of its text: a running head, or the title in its properties."""

    text: str


class PagesRead(Struct, frozen=True, tag=True):
    done: int
    total: int


Block = Heading | Paragraph | Table
Yielded = Block | Omission | Furniture | PagesRead
