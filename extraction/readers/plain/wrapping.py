"""Lines that the margin broke, joined again."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from extraction.folding import HAN_CHARACTER, fold
from extraction.readers.plain.entries import ENTRY_LEVEL
from extraction.readers.plain.lines import CUES, Line, has_gaps, width

_NARROWEST = 40  # columns: a shorter line was ended on purpose
_LONG_TITLE = 60
_WIDEST = 160
_DEEPEST_INDENT = 8
_FEW = 10  # lines: too few to tell a margin by
_FULL = 0.8  # of the margin; letters of a printed page differ in width
_FIRST_WORD = re.compile(r"[!-~]+|.")
_COLUMNS = re.compile(r"[^\s.:：)]\s{3,}\S.*\s{3,}\S|\S.{12}\s{4,}\S|\.{5}|…{2}|(?:\. ){4}")
_BROKEN_WORD = re.compile(r"([a-z]{2,})-\n([a-z]{2,})", re.IGNORECASE)


class Wrapping:
    """How this document's lines were broken, if they were."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._words = {word for line in lines for word in re.findall("[a-z]{4,}", line.folded)}
        long = [line for line in lines if _reach(line) >= _NARROWEST and not _COLUMNS.search(line.raw.strip())]
        # Some programs leave the space at which they broke a line, and none at the end of a paragraph.
        padded = [line for line in lines if line.raw.endswith(" ")]
        unfinished = sum(not line.stops and _reach(line) >= _NARROWEST for line in padded)
        self._leaves_space = 2 * len(padded) < len(lines) and 2 * unfinished > max(len(padded), len(long) / 5)
        self._has_gaps = has_gaps(lines)
        reaches = sorted(_reach(line) for line in long if not line.stops)
        self._margin = reaches[len(reaches) * 3 // 4] if reaches else 0
        too_long = sum(_reach(line) > 1.3 * self._margin for line in long)
        full = [line.stops for line in long if _reach(line) >= _FULL * self._margin]
        is_even = 4 * too_long <= len(long) and (sum(full) <= 0.7 * len(full) or len(full) < _FEW)
        self._has_margin = is_even and self._margin <= _WIDEST and self._runs_end_in_stops(lines)

    def _runs_end_in_stops(self, lines: Sequence[Line]) -> bool:
        """Wrapped text reaches a full stop; a list or a log of long lines does not."""
        ends = [
            below.stops
            for above, below in pairwise(lines)
            if self._is_full(above, below) and not above.stops and _may_continue(above, below)
            if below.stops or _reach(below) < _FULL * self._margin
        ]
        return bool(ends) and 2 * sum(ends) >= len(ends)

    def _is_full(self, above: Line, below: Line, share: float = _FULL) -> bool:
        word = _FIRST_WORD.match(below.text)
        return _reach(above) + width(word[0] if word else "") >= max(share * self._margin, _NARROWEST)

    def continues(self, first: Line, above: Line, below: Line) -> bool:
        """`first` opens the paragraph that `above` is in."""
        if not _may_continue(above, below) or CUES["caption"].match(first.folded):
            return False
        if above.level == ENTRY_LEVEL and _reach(above) >= _LONG_TITLE and not below.stops:
            return True
        is_long = _reach(above) >= _NARROWEST
        if self._leaves_space and above.raw.endswith(" ") and is_long and not (above.stops and below.opens_page):
            return True
        hangs = below.indent > first.indent and bool(first.is_item or first.label or _COLUMNS.search(first.raw))
        is_centred = first.indent > _DEEPEST_INDENT and below.indent != first.indent
        if not hangs and (is_centred or _COLUMNS.search(above.raw.strip())):
            return False
        if above.stops:
            is_tight = self._has_margin and self._is_full(above, below, share=1) and not below.opens_page
            if above.folded.endswith(":"):
                return is_tight and below.text[0].islower()
            return is_tight and (hangs or (self._has_gaps and below.indent == above.indent))
        mid_sentence = below.text[0].islower() and not first.text[0].islower()
        if is_long and mid_sentence and (hangs or below.stops or self._has_margin):
            return True
        if _NARROWEST <= _reach(above) <= _WIDEST and above.folded.endswith((",", "、", "/-", "(")):
            return True
        is_full = self._has_margin and self._is_full(above, below) and (hangs or width(above.text) >= _NARROWEST)
        return is_full and (hangs or not self._leaves_space or not above.text[-1].isascii())

    def paragraphs(self, lines: Sequence[Line]) -> Iterator[Line]:
        run: list[Line] = []
        for line in lines:
            if run and not self.continues(run[0], run[-1], line):
                yield self._joined(run)
                run = []
            run.append(line)
        if run:
            yield self._joined(run)

    def _joined(self, run: Sequence[Line]) -> Line:
        first, last = run[0], run[-1]
        if first is not last:
            first.text = self.unbroken("\n".join(line.text for line in run))
            first.folded, first.last_number, first.underline = fold(first.text), last.number, last.underline
        return first

    def unbroken(self, text: str) -> str:
        """A hyphen at the end of a line goes only if the document has the word without it."""

        def mend(broken: re.Match[str]) -> str:
            return "".join(broken.groups()) if "".join(broken.groups()).lower() in self._words else broken[0]

        lines = _BROKEN_WORD.sub(mend, text).split("\n")
        return "".join(above + _joint(above, below) for above, below in pairwise(lines)) + lines[-1]


def _reach(line: Line) -> int:
    return width(line.raw.rstrip())


def _joint(above: str, below: str) -> str:
    is_chinese = any(width(edge) > 1 for edge in (above[-1], below[0]))
    return "" if is_chinese or re.search(r"\S-$|[^\W\d]/$", above[-2:]) else " "


def _may_continue(above: Line, below: Line) -> bool:
    if below.level is not None or above.underline or (below.spaced and not below.opens_page):
        return False
    if above.level is not None and (below.text[0].isupper() or HAN_CHARACTER.match(below.text)):
        is_cut = above.level == ENTRY_LEVEL and _reach(above) >= _LONG_TITLE and width(below.text) < _NARROWEST
        return (above.raw.endswith(" ") or (is_cut and not below.stops)) and not below.label and not below.is_item
    if below.is_item or _COLUMNS.search(below.raw.strip()):
        return False
    return not below.label or (below.text[0].islower() and " " in below.label and not (above.stops or above.label))
