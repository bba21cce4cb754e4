"""CSV and its kin: one table, with any usual separator. A row whose cells are in doubt is quoted as it stands."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import mode
from typing import NamedTuple

from extraction.folding import tidy
from extraction.readers.blocks import Paragraph, Row, Table, Yielded
from extraction.readers.decoding import decode
from extraction.readers.limits import check_lines
from extraction.readers.runs import LeftOut
from extraction.records import Location

_SEPARATORS = ",\t;|，"
_SAMPLE = 50_000  # characters
_INCHES = re.compile(r'\d"')
_LONGEST_QUOTED = 2000
_IN_DOUBT = (
    "the cells at {}, as a stray separator or quotation mark puts them in doubt; each row is quoted as it stands"
)


class Source(NamedTuple):
    lines: list[str]
    separator: str
    per_row: int  # separators on a plain line

    def holds_rows(self, first: int, last: int) -> bool:
        """Whether the lines of one quoted cell look like whole rows, swallowed between two stray marks."""
        lines, spaced = self.lines[first - 1 : last], f"{self.separator} "
        if len(lines) < 2 or self.per_row + len(lines) < 4 or not self.per_row or "".join(lines).count('"') > 2:
            return False
        is_prose = spaced not in lines[0] and any(spaced in line for line in lines[1:])
        return not is_prose and all(line.count(self.separator) == self.per_row for line in lines)


def read(data: bytes) -> Iterator[Yielded]:
    source, left_out = source_of(data), LeftOut()
    rows = rows_of(source)
    doubtful = set(_doubtful(rows, source))
    yield Table(tuple(row for at, row in enumerate(rows) if at not in doubtful))
    for place in (rows[at].location for at in sorted(doubtful)):
        left_out.add(_IN_DOUBT, place)
        for number in range(place.line, place.last_line + 1):
            if text := tidy(line := source.lines[number - 1]):
                yield Paragraph(text, Location(number, number), cells=_split(line, source.separator))
    yield from left_out.omissions()


def source_of(data: bytes) -> Source:
    text = decode(data)
    text = text[: text.find("\n", len(text.rstrip(f'{_SEPARATORS}" \n'))) + 1 or None]  # Excel saves formatted blanks
    text = re.sub(r"\Asep=.(?=\n)", "", text)  # a hint for Excel
    check_lines(text.count("\n"))
    separator = max(_SEPARATORS, key=lambda candidate: _regularity(text[:_SAMPLE], candidate))
    plain = (line for line in text[:_SAMPLE].split("\n") if '"' not in line and separator in line)
    return Source(io.StringIO(text).readlines(), separator, mode([line.count(separator) for line in plain] or [0]))


def rows_of(source: Source) -> list[Row]:
    return [row for row in _rows(source) if any(map(str.strip, row.cells))]


def _regularity(sample: str, separator: str) -> tuple[float, int]:
    """What share of the rows have one width, and that width. csv.Sniffer is misled by a title above the header."""
    rows = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
    widths = Counter(len(cells) for cells in rows if cells)
    return max(((count / widths.total(), width) for width, count in widths.items() if width > 1), default=(0, 0))


def _rows(source: Source) -> Iterator[Row]:
    """A quotation mark that does not enclose a cell is part of the text, and reaches no further than its line."""
    lines, separator, done = source.lines, source.separator, 0
    while done < len(lines):
        start = done
        rest = (lines[at] for at in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                end = start + reader.line_num
                if source.holds_rows(done + 1, end) and _INCHES.search(lines[end - 1]):
                    break
                yield Row(tuple(cells), Location(done + 1, end))
                done = end
            else:
                return
        except csv.Error:
            pass
        done += 1
        yield Row(_split(lines[done - 1], separator), Location(done, done))


def _split(line: str, separator: str) -> tuple[str, ...]:
    edge = re.escape(separator)
    quoted = rf'"((?:(?!{edge} *").){{0,{_LONGEST_QUOTED}}}?)" *(?={edge}|$)'
    cells = re.finditer(rf"{edge} *(?:{quoted}|([^{edge}]*))", separator + line.rstrip("\n"))
    return tuple(cell[2] if cell[1] is None else cell[1].replace('""', '"') for cell in cells)


def _doubtful(rows: Sequence[Row], source: Source) -> Iterator[int]:
    """Rows with more cells than their header, and those that would continue them."""
    counts = Counter(len(row.cells) for row in rows)
    if rows and len(rows[0].cells) == 1 and 2 * max(counts.values()) < len(rows):  # one column, of sentences
        return
    widths = [width for width in counts if width > 1]
    width = next((each for each in widths if counts[each] >= max(2, len(rows) / 5)), widths[0] if widths else 1)
    mostly_blank = 2 * sum(bool(row.cells[-1].strip()) for row in rows if len(row.cells) == width) <= counts[width]
    has_begun = in_doubt = False
    for size, group in groupby(range(len(rows)), key=lambda at: len(rows[at].cells)):
        run = list(group)
        above = rows[run[0] - 1]
        is_apart = len(above.cells) == 1 or rows[run[0]].location.line > above.location.last_line + 1
        if has_begun and size > 1 and ((is_apart and len(run) > 1) or (len(run) > 2 and run[-1] == len(rows) - 1)):
            width = size if is_apart else max(width, size)  # a second table
        has_begun = has_begun or size >= width
        for at in run:
            cells, place = rows[at].cells, rows[at].location
            is_shifted = size > width and any(map(str.strip, cells[width - mostly_blank :]))
            is_shifted = is_shifted or source.holds_rows(place.line, place.last_line)
            if in_doubt := (is_shifted and at > 0) or (in_doubt and not cells[0].strip()):
                yield at
