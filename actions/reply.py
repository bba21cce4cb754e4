"""One reply, which each channel renders in its own markup."""

from enum import StrEnum, auto
from typing import Literal

from msgspec import Struct

from extraction.records import Cause, Step

Language = Literal["zh", "en"]


class Status(StrEnum):
    ANSWER = auto()
    CLARIFY = auto()
    NOT_FOUND = auto()
    CHAT = auto()


class Style(StrEnum):
    TEXT = auto()
    TITLE = auto()
    LABEL = auto()
    ITEM = auto()
    DETAIL = auto()  # of the item before it
    QUOTE = auto()  # a line of a document, as it stands; a table row is `cell | cell`
    WARNING = auto()
    SOURCE = auto()
    NOTE = auto()


class Verb(StrEnum):
    """What a button does. Its id is the verb, a colon, and what it does that to."""

    SHOW = auto()
    NARROW = auto()
    NONE = auto()
    MORE = auto()
    READ = auto()
    UNSCOPE = auto()
    SIMILAR = auto()
    GUIDE = auto()
    FIXED = auto()
    NOT_THIS = auto()
    SKIP = auto()
    PAPER = auto()
    LIKE_PAPER = auto()

    def on(self, target: str = "") -> str:
        return f"{self}:{target}"


class Span(Struct, frozen=True):
    """Words of a line that a channel may colour. Offsets count code points."""

    start: int
    end: int
    label: str


class Citation(Struct, frozen=True, omit_defaults=True):
    """Where a quotation stands."""

    document: str  # its id
    file: str
    page: int | None = None  # of a PDF
    quoted: str = ""  # the words to mark there, a line for each paragraph or row


class Line(Struct, frozen=True, omit_defaults=True):
    """Always plain text, never markup."""

    style: Style
    text: str
    fault: str | None = None  # the id of the fault that it cites
    spans: tuple[Span, ...] = ()
    citation: Citation | None = None  # of a source line


class Button(Struct, frozen=True):
    title: str
    id: str


class Source(Struct, frozen=True, omit_defaults=True):
    file: str
    line: int | None = None
    last_line: int | None = None
    page: int | None = None
    sheet: str | None = None
    heading: str | None = None
    row: int | None = None


class FaultView(Struct, frozen=True):
    """A fault as the API and `paigu extract` give it."""

    id: str
    name: str
    equipment: tuple[str, ...]
    parts: tuple[str, ...]
    codes: tuple[str, ...]
    symptoms: tuple[str, ...]
    causes: tuple[Cause, ...]
    checks: tuple[str, ...]
    remedies: tuple[str, ...]
    effects: tuple[str, ...]
    warnings: tuple[str, ...]
    source: Source
    corrected: tuple[str, ...] = ()  # those of its texts that the owner wrote, and that are not quotations
    steps: tuple[Step, ...] = ()
    references: tuple[str, ...] = ()


_PREFIXES = {Style.ITEM: "• ", Style.DETAIL: "  ", Style.WARNING: "⚠ "}


class Reply(Struct, frozen=True):
    status: Status
    lines: list[Line]
    faults: list[FaultView] = []
    buttons: list[Button] = []
    language: Language = "zh"

    @property
    def text(self) -> str:
        return "\n".join(map(plain, self.lines))


def plain(line: Line) -> str:
    return _PREFIXES.get(line.style, "") + line.text
