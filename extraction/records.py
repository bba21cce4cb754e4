"""What a document says about one fault. Every string is a quotation."""

from msgspec import Struct
from msgspec.structs import replace


class Location(Struct, frozen=True, omit_defaults=True):
    """Where something stands in its document. Everything is counted from 1.

    In a text format the lines are physical ones. Elsewhere they only give the order, and one of `page`, `sheet` and
    `heading` is cited instead.
    """

    line: int
    last_line: int
    page: int | None = None
    sheet: str | None = None
    heading: str | None = None
    row: int | None = None  # of the sheet, or of the table under the heading

    @property
    def has_lines(self) -> bool:
        return self.page is None and self.sheet is None and self.heading is None

    def until(self, end: "Location") -> "Location":
        return replace(self, last_line=end.last_line)

    def __str__(self) -> str:
        if self.has_lines:
            return f"line {self.line}"
        parts = (self.page and f"page {self.page}", self.sheet, self.heading, self.row and f"row {self.row}")
        return " ".join(str(part) for part in parts if part)


class Cause(Struct, frozen=True):
    text: str
    checks: tuple[str, ...] = ()
    remedies: tuple[str, ...] = ()


class Branch(Struct, frozen=True, omit_defaults=True):
    """Where a step sends the reader."""

    label: str  # as the text writes it: "3", "b"
    step: int | None = None  # its place in the fault's steps, from 0; None if there is no such step
    condition: str = ""  # "If not"; empty if it always does


class Step(Struct, frozen=True, omit_defaults=True):
    text: str  # whole, with its condition and branches, but not its label
    label: str = ""  # as printed: "(2)", "B."
    depth: int = 0  # it belongs to the nearest step before it that has less
    part: str = ""  # the heading that it stands under, in a procedure of several parts
    condition: str = ""  # the words that say when it, and the steps that belong to it, apply
    branches: tuple[Branch, ...] = ()
    references: tuple[str, ...] = ()  # the codes of the faults and tasks that it names
    warnings: tuple[str, ...] = ()  # that stand just before it; the fault has them too


class FaultRecord(Struct, frozen=True, kw_only=True):
    name: str
    location: Location
    equipment: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()  # from the widest to the narrowest
    codes: tuple[str, ...] = ()
    symptoms: tuple[str, ...] = ()
    causes: tuple[Cause, ...] = ()
    checks: tuple[str, ...] = ()  # those tied to no one cause
    remedies: tuple[str, ...] = ()  # those tied to no one cause
    effects: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
    references: tuple[str, ...] = ()  # the codes of the other faults and tasks that its advice names
    section: str = ""
    passage: str = ""

    @property
    def title(self) -> str:
        """The name, with its part where the name alone ("Leaking") would not say what failed."""
        if self.parts and self.parts[-1].lower() not in self.name.lower():
            return f"{self.parts[-1]} · {self.name}"
        return self.name

    @property
    def all_remedies(self) -> tuple[str, ...]:
        paired = (remedy for cause in self.causes for remedy in cause.remedies)
        return tuple(dict.fromkeys((*paired, *self.remedies)))
