"""Plain text, as it is typed or as it is dumped from a PDF."""

from collections.abc import Iterator
from itertools import groupby

from extraction.readers.blocks import Furniture, Heading, Paragraph, Table, Yielded
from extraction.readers.decoding import decode
from extraction.readers.plain.columns import with_tables
from extraction.readers.plain.entries import mark_entries
from extraction.readers.plain.headings import mark_headings, with_run_in_headings
from extraction.readers.plain.lines import Line, worded_lines
from extraction.readers.plain.pages import without_furniture
from extraction.readers.plain.wrapping import Wrapping


def read(data: bytes) -> Iterator[Yielded]:
    lines, running_heads = without_furniture(list(worded_lines(decode(data))))
    yield from map(Furniture, running_heads)
    mark_entries(lines)
    mark_headings(lines)
    wrapping = Wrapping(lines)
    for is_table, run in groupby(with_tables(lines, wrapping.unbroken), key=lambda item: isinstance(item, Table)):
        if is_table:
            yield from (table for table in run if isinstance(table, Table))
            continue
        for line in with_run_in_headings(wrapping.paragraphs([line for line in run if isinstance(line, Line)])):
            yield (
                Paragraph(line.text, line.location)
                if line.level is None
                else Heading(line.text, line.level, line.location)
            )
