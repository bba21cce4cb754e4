"""A table of contents has every heading's words and none of its answers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from extraction.folding import squeeze
from extraction.outline.lines import Line

_PAGE = re.compile(r"(?P<title>.*?)(?: ?(?P<leader>…) ?| \| | )(?P<page>\d{1,4}(?:-\d{1,3})?)")
_FEWEST_ENTRIES = 5
_LONGEST_ENTRY = 160


def without_contents(lines: Sequence[Line]) -> Iterator[Line]:
    """An entry repeats a heading, or leads to a page number no lower than the one before. It stands among others."""
    headings = Counter(squeeze(line.text) for line in lines if line.level is not None)
    entries, last_page = [], [0]
    for line in lines:
        paged = _PAGE.fullmatch(line.text) if len(line.text) < _LONGEST_ENTRY else None
        page = [int(number) for number in paged["page"].split("-")] if paged and paged["leader"] else []
        repeats = headings[squeeze(paged["title"])] if paged else 0
        repeats = repeats or (line.level is None and len(line.text) < _LONGEST_ENTRY and headings[squeeze(line.text)])
        entries.append(bool(repeats or (page and page >= last_page)))
        last_page = page or last_page
    for is_entry, group in groupby(zip(lines, entries, strict=True), key=lambda pair: pair[1]):
        run = [line for line, _ in group]
        if not is_entry or len(run) < _FEWEST_ENTRIES or len(run) == len(lines):
            yield from run
