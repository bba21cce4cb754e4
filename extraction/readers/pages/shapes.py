"""What stands on a page. Lengths are in points, from its top left corner."""

from collections.abc import Sequence

from msgspec import Struct


class Box(Struct, array_like=True, gc=False):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def holds(self, other: "Box") -> bool:
        """Whether the other's centre lies inside."""
        return self.left <= other.x < self.right and self.top <= other.y < self.bottom


class Span(Box):
    """Letters that stand together on a line, or the whole line."""

    text: str  # with the space at its end, if one was printed
    size: float
    first_word: float  # the width of what would have had to fit on the line before
    bold: bool = False
    order: int = 0  # in the file
    turned: bool = False  # it runs in another direction than the page's text
    underlined: bool = False
    gapped: bool = False  # it was put together from parts that stand far apart
    margin: float = 0  # where its column ends, if that is not the page's margin


class Sheet(Struct, array_like=True):
    """A page, turned so that its text is upright. A page with much text in two directions is two sheets."""

    page: int
    width: float
    height: float
    spans: list[Span]
    rules: list[Box]
    pictures: list[Box] = []


class Cell(Box):
    lines: list[Span]
    merged: bool = False  # with the cell above


class Grid(Box):
    rows: list[list[Cell]]
    columns: list[float]  # where each begins
    ruled: bool


class Bookmark(Struct):
    title: str
    level: int
    page: int


Item = Span | Grid


def around(boxes: Sequence[Box]) -> tuple[float, float, float, float]:
    return (
        min(box.left for box in boxes),
        min(box.top for box in boxes),
        max(box.right for box in boxes),
        max(box.bottom for box in boxes),
    )
