"""Sheets into one run of blocks: running heads are set aside, and what a page break cut is joined."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, groupby

from extraction.folding import squeeze, tidy
from extraction.readers.blocks import Furniture, Heading, PagesRead, Paragraph, Row, Table, Yielded
from extraction.readers.pages.furniture import strip_furniture
from extraction.readers.pages.headings import find_headings
from extraction.readers.pages.layout import lay_out
from extraction.readers.pages.paragraphs import Measures, Text, measure, paragraphs, place
from extraction.readers.pages.shapes import Bookmark, Grid, Item, Sheet, Span
from extraction.readers.pages.tables import PrintedRow, joined_tables
from extraction.readers.pages.wording import continued_title, is_signal
from extraction.records import Location

_MOST_FURNITURE = 50
_REPORT_EVERY = 200  # pages laid out; the limit on time holds from one report to the next


def flow(sheets: Sequence[Sheet], bookmarks: Sequence[Bookmark] = ()) -> Iterator[Yielded]:
    size = _usual_size(sheets)
    yield from map(Furniture, strip_furniture(sheets, size)[:_MOST_FURNITURE])
    pages = []
    for page in _laid_out(sheets):
        pages.append(page)
        if len(pages) % _REPORT_EVERY == 0:
            yield PagesRead(sheets[-1].page, sheets[-1].page)
    measures = measure(pages, size)
    parts = list(_parts(pages, measures))
    titles = find_headings([part if isinstance(part, Text) else None for part in parts], bookmarks, measures)
    numbers = count(1)

    def locate(page: int) -> Location:
        line = next(numbers)
        return Location(line, line, page=page)

    for index, part in enumerate(parts):
        if not isinstance(part, Text) and len(part) == 1 and is_signal(part[0].cells[0]):
            yield Paragraph(tidy(" ".join(part[0].cells)), locate(part[0].page))
        elif not isinstance(part, Text):
            yield Table(tuple(Row(row.cells, locate(row.page), row.merged) for row in part))
        elif title := titles.get(index):
            own = [each.text for each in parts[index : index + 1 + title.with_next] if isinstance(each, Text)]
            yield Heading(" ".join(own), title.level, locate(part.lines[0].sheet.page))
        elif not (index - 1 in titles and titles[index - 1].with_next):
            yield Paragraph(part.text, locate(part.lines[0].sheet.page), part.bold, round(part.lines[0].indent))


def _usual_size(sheets: Sequence[Sheet]) -> float:
    sizes: Counter[float] = Counter()
    for sheet in sheets:
        for span in sheet.spans:
            sizes[round(span.size * 2) / 2] += len(span.text)
    return sizes.most_common(1)[0][0] if sizes else 10


def _laid_out(sheets: Sequence[Sheet]) -> Iterator[tuple[Sheet, list[Item]]]:
    carried = None
    seen: set[str] = set()
    for sheet in sheets:
        if items := _without_repeated_title(lay_out(sheet, carried), seen):
            carried = items[-1] if isinstance(items[-1], Grid) and not items[-1].ruled else None
            seen |= {squeeze(item.text) for item in items if isinstance(item, Span) and len(item.text) < 100}
            yield sheet, items


def _without_repeated_title(items: list[Item], seen: set[str]) -> list[Item]:
    """A title that is printed again over the rest of its table would cut the table in two."""
    if len(items) > 1 and isinstance(items[0], Span) and isinstance(items[1], Grid):
        title = continued_title(items[0].text.strip())
        if title is not None and (not squeeze(title) or squeeze(title) in seen):
            return items[1:]
    return items


def _parts(pages: Sequence[tuple[Sheet, list[Item]]], measures: Measures) -> Iterator[Text | list[PrintedRow]]:
    placed = {key: line for sheet, items in pages for key, line in place(sheet, items, measures).items()}
    entries = ((sheet.page, item) for sheet, items in pages for item in items)
    for _, group in groupby(entries, key=lambda entry: type(entry[1])):
        run = list(group)
        yield from joined_tables([(page, item) for page, item in run if isinstance(item, Grid)])
        yield from paragraphs([placed[id(item)] for _, item in run if isinstance(item, Span)], measures)
