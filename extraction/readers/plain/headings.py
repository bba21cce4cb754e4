"""Headings, by their underlines, their numbers and their capitals."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from extraction.folding import HAN, squeeze
from extraction.readers.outline import numbered_level
from extraction.readers.plain.entries import ENTRY_LEVEL
from extraction.readers.plain.lines import CUES, Line, has_gaps, width

_MARKED = re.compile(r"(#{1,6}) (.+)")
_NUMBERED = re.compile(rf"(?P<number>\d{{1,2}}(?:\.\d{{1,2}}){{0,4}})(?P<mark>[.、]? ?)(?P<title>(?:[a-z]|[{HAN}]).*)")
_LATER_STEP = re.compile(r"(?:[2-9]|\d\d)[.、 ](?!\d)")
_CHINESE_NUMBER = re.compile("[一二三四五六七八九十]{1,2}、")
_PAGE_REFERENCE = re.compile(r"(?:\.{3}|…|\. \. |\s{3})\s*[\w-]{0,3}\d$")
_RUN_IN = re.compile(r"\d{1,2}[-.]\d{1,2}\.? [A-Z](?:[A-Z ,&/-]{3,50}\.(?: |$)|[a-z -]{3,40}\. (?=[A-Z]))")
_WIDEST = 76  # columns
_SHORT = 50
_CAPITALS_LEVEL = 6


def mark_headings(lines: Sequence[Line]) -> None:
    for line in lines:
        if marked := _MARKED.fullmatch(line.text):
            line.level, line.text = len(marked[1]), marked[2]
    free = [at for at, line in enumerate(lines) if line.level is None and not _PAGE_REFERENCE.search(line.raw.rstrip())]
    _mark_numbered(lines, free)
    titles = [at for at in free if lines[at].level is None and _is_title(lines[at])]
    _mark_underlined(lines, titles)
    _mark_capitals(lines, [at for at in titles if lines[at].level is None])
    _unmark_contents(lines)


def _is_title(line: Line) -> bool:
    is_row = re.search(r"\S\s{2,}\S.*\s{2,}\S|\|", line.raw)
    return width(line.text) <= _WIDEST and not (line.stops or is_row or CUES["notice"].match(line.folded))


def _mark_numbered(lines: Sequence[Line], free: Sequence[int]) -> None:
    doubtful: list[tuple[Line, str]] = []
    chapters: list[tuple[Line, re.Match[str]]] = []
    for at in free:
        line = lines[at]
        numbered = _NUMBERED.fullmatch(line.folded)
        if (
            _RUN_IN.match(line.text)
            or not _is_title(line)
            or (numbered and line.text[numbered.start("title")].islower() and (line.opens_page or not line.spaced))
        ):
            continue
        if (
            CUES["chapter"].match(line.folded)
            and not line.text[0].islower()
            and (line.spaced or "," not in line.folded)
        ):
            line.level = 1
        elif level := numbered_level(line.text):
            line.level = level
        elif numbered and "." in numbered["number"]:
            line.level = 2 + numbered["number"].count(".") if line.spaced and numbered["mark"] else None
            doubtful.append((line, numbered["number"]))
        elif _CHINESE_NUMBER.match(line.folded) and line.spaced and at and "," not in line.folded:
            line.level = 2
        if numbered:
            chapters.append((line, numbered))
    # A title with a comma is a heading if its neighbours in the numbering are.
    parents = {found["number"].rpartition(".")[0] for line, found in chapters if line.level}
    for line, number in doubtful:
        if number.rpartition(".")[0] in parents and line.folded.startswith(f"{number} ") and width(line.text) < _SHORT:
            line.level = 2 + number.count(".")
    _mark_chapters(lines, [(line, found) for line, found in chapters if line.level or "." not in found["number"]])


def _mark_chapters(lines: Sequence[Line], numbered: Sequence[tuple[Line, re.Match[str]]]) -> None:
    """A line such as "3 Wiring" is no step if 3.1 comes next, or if it is set as the other chapters are."""

    def style(line: Line, found: re.Match[str]) -> tuple[object, ...]:
        return found["mark"], line.text.isupper(), line.indent, line.spaced or line.opens_page

    steps = {line.number for line, below in pairwise(lines) if _LATER_STEP.match(below.folded)}
    styles, coming = set(), ""
    for line, found in reversed(numbered):
        if line.level:
            coming = found["number"]
        elif line.underline or (coming == f"{found['number']}.1" and line.number not in steps):
            line.level, coming = 2, ""
            styles.add(style(line, found))
    last = 0
    for line, found in numbered:
        chapter = int(found["number"].partition(".")[0])
        is_set_off = line.spaced and line.number not in steps
        is_like = style(line, found) in styles or line.text.isupper()
        if line.level or (chapter == last + 1 and is_set_off and is_like):
            line.level, last = line.level or 2, chapter


def _mark_underlined(lines: Sequence[Line], titles: Sequence[int]) -> None:
    """Each kind of underline ranks below those that came before it."""
    kinds: dict[str, int] = {}
    for line in (lines[at] for at in titles):
        if line.spaced and len(set(line.underline)) == 1 and not line.label and not re.search(r"\S\s{3,}\S", line.raw):
            line.level = kinds.setdefault(line.underline[0], len(kinds) + 2)


def _mark_capitals(lines: Sequence[Line], titles: Sequence[int]) -> None:
    """Capitals tell only in a text that is not all capitals. What recurs, such as REMEDY, is a label."""
    if 3 * sum(line.text.isupper() for line in lines) > len(lines):
        return
    counts = Counter(lines[at].text for at in titles)
    is_spaced = has_gaps(lines)
    found = [
        line
        for above, line, below in ((lines[at - 1], lines[at], lines[at + 1]) for at in titles if at + 1 < len(lines))
        if re.fullmatch(r"[A-Z]{3}[A-Z\d &/,'()-]+", line.text) and counts[line.text] < 3
        if (line.spaced if is_spaced else above.stops and not above.folded.endswith(":"))
        if below.spaced or not below.text.isupper()
        if not CUES["notice"].fullmatch(above.folded.rstrip(":! "))
    ]
    has_others = any(line.level in range(1, _CAPITALS_LEVEL) for line in lines)
    for line in found if len(found) > 1 else ():
        line.level = _CAPITALS_LEVEL if has_others else 2


def _unmark_contents(lines: Sequence[Line]) -> None:
    """A run of titles that each come again later is a list of contents."""
    keys = [squeeze(line.text).rstrip("0123456789") for line in lines]
    last = {key: at for at, key in enumerate(keys) if lines[at].level is not None}
    early = [last.get(key, at) > at for at, key in enumerate(keys)]
    listed = {at + step for at in range(len(lines) - 2) if all(early[at : at + 3]) for step in range(3)}
    for at, (above, below) in enumerate(pairwise(lines)):
        if above.level == below.level and not below.spaced:
            listed |= {each for each in (at, at + 1) if early[each]}
    listed |= {at for at, line in enumerate(lines) if early[at] and re.search(r" \d+$", line.text)}
    for at in listed:
        if lines[at].level != ENTRY_LEVEL:
            lines[at].level = None


def with_run_in_headings(paragraphs: Iterable[Line]) -> Iterator[Line]:
    """A numbered paragraph may open with its title: "5-1. JACKING. Use three jacks"."""
    for line in paragraphs:
        if line.level is not None or not line.spaced or not (title := _RUN_IN.match(line.text)):
            yield line
            continue
        yield replace(line, text=title[0].strip(), last_number=line.number, level=_CAPITALS_LEVEL)
        if rest := line.text[title.end() :]:
            yield replace(line, text=rest)
