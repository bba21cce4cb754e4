"""A reply, cut into messages that a chat app will take."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from actions.reply import Button, Language, Line, Style

_NEVER_PUT_OFF = (Style.WARNING, Style.SOURCE)
_MOST_SPANS = 40  # in half a page, so that their markup fits in the other half


class Page(Struct, frozen=True):
    lines: list[Line]
    language: Language
    buttons: list[Button] = []


class PageLimit(Struct, frozen=True):
    """In units of the app's choosing. `size` must be the sum of the sizes of the characters."""

    size: Callable[[str], int]
    each_line: int  # for the markup around it
    total: int
    each_span: int = 0

    def cost(self, line: Line) -> int:
        return self.size(line.text) + self.each_line + self.each_span * len(line.spans)


def paginate(lines: Sequence[Line], limit: PageLimit) -> list[list[Line]]:
    """No text is lost. If one page is too few, warnings and the source move up: few people will ask for the rest."""
    if sum(map(limit.cost, lines)) <= limit.total:
        return [list(lines)]
    lines = [lines[0], *sorted(lines[1:], key=lambda line: line.style not in _NEVER_PUT_OFF)]
    pages: list[list[Line]] = [[]]
    room = limit.total
    for line in lines:
        for piece in _pieces(line, limit):
            if (cost := limit.cost(piece)) > room:
                pages.append([])
                room = limit.total
            pages[-1].append(piece)
            room -= cost
    return pages


def _pieces(line: Line, limit: PageLimit) -> Iterator[Line]:
    """A very long line in half pages, so that a title is never left alone on the first."""
    text, longest = line.text, limit.total // 2 - limit.each_line
    start = used = word_end = 0
    for end, character in enumerate(text if limit.size(text) > longest else ""):
        if (used := used + limit.size(character)) > longest:
            cut = word_end if word_end > (start + end) // 2 else end
            yield _part(line, start, cut)
            line = replace(line, style=Style.DETAIL) if line.style == Style.ITEM else line
            start, used = cut, limit.size(text[cut : end + 1])
        if character in " 。；，":
            word_end = end + 1
    yield _part(line, start, len(text))


def _part(line: Line, start: int, end: int) -> Line:
    inside = [span for span in line.spans if span.start < end and span.end > start][:_MOST_SPANS]
    spans = (replace(span, start=max(span.start - start, 0), end=min(span.end, end) - start) for span in inside)
    return replace(line, text=line.text[start:end], spans=tuple(spans))
