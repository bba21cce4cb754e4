"""Where entries with no labels begin: at lines or headings that are set alike, and together tell of trouble."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import fmean

from extraction.faults.labels import LAYOUT_CUES
from extraction.faults.pieces import Piece
from extraction.faults.titles import has_code, parse_title, trouble_chance
from extraction.folding import fold
from extraction.roles import WRONG, Kind, chance

_TITLE_END = re.compile(r":|[,。;]|(?<=\?)| ?[—–]+| - |\. |$")
_CONTENTS_ENTRY = re.compile(r"[.…·]{4}")
_SHORTEST_CODE_LIST = 3
_AMONG_FAULTS, _ELSEWHERE = 0.45, 0.8  # the chance of trouble that a series needs
_LONGEST_TITLE = 120


def is_among_faults(piece: Piece, document_title: str) -> bool:
    """The document's title counts only where no chapter's does."""
    headings = [heading.text for heading in piece.trail]
    return bool(LAYOUT_CUES["about_faults"].search(fold(" ".join([*headings, document_title * (len(headings) < 2)]))))


def run_in_title(line: str) -> tuple[str, str]:
    """A title, and the advice that follows it on its line."""
    name = parse_title(line).name
    if LAYOUT_CUES["question"].search(fold(name)) or parse_title(line).is_case:
        return line, ""
    end = _TITLE_END.search(fold(line), len(line) - len(name))
    assert end
    return line[: end.start()], line[end.end() :].strip()


def series_starts(pieces: Sequence[Piece], taken: Sequence[bool], document_title: str) -> set[int]:
    """`taken` tells of each piece whether it is part of a fault already."""
    free = [at for at, piece in enumerate(pieces) if not taken[at] and not _CONTENTS_ENTRY.search(piece.text)]
    lines = [at for at in free if pieces[at].level is None and not pieces[at].label and not pieces[at].row]
    listed = {
        at
        for _, run in groupby(lines, lambda at: [*map(id, pieces[at].trail)])
        for at in _listed(pieces, list(run), document_title)
    }
    holds_faults = {id(above) for at, piece in enumerate(pieces) if taken[at] for above in piece.trail}
    holds_faults |= {id(above) for at in listed if parse_title(pieces[at].text).code for above in pieces[at].trail}
    headings = [at for at, piece in enumerate(pieces) if piece.is_heading]
    headed = {
        at for at in _headed(pieces, headings, document_title) if not taken[at] and id(pieces[at]) not in holds_faults
    }
    titles = {id(pieces[at]) for at in headed}
    return {at for at in headed | listed if titles.isdisjoint(map(id, pieces[at].trail))}


def _headed(pieces: Sequence[Piece], headings: Sequence[int], document_title: str) -> Iterator[int]:
    siblings = defaultdict(list)
    for at in headings:
        siblings[tuple(map(id, pieces[at].trail)), has_code(pieces[at].text)].append(at)
    for (_, is_coded), places in siblings.items():
        chances = [_title_chance(pieces, at) for at in places]
        usual, among_faults = fmean(chances), is_among_faults(pieces[places[0]], document_title)
        for at, own in zip(places, chances, strict=True):
            is_alarm = (
                is_coded
                and usual >= (_AMONG_FAULTS / 2 if among_faults else _AMONG_FAULTS)
                and (among_faults or len(places) > 1)
            )
            least = _least(pieces[at].text, among_faults=among_faults)
            if least == _ELSEWHERE and len(places) == 1 and len(pieces[at].trail) > 1:
                continue  # alone in a chapter about something else
            if is_alarm or ((own + 2 * usual) / 3 >= least and own > 0.35) or (among_faults and own >= _ELSEWHERE):
                yield at


def _listed(pieces: Sequence[Piece], lines: Sequence[int], document_title: str) -> list[int]:
    """The first style of line in a section that makes a series."""
    styles = defaultdict(list)
    for at in lines:
        if len(run_in_title(pieces[at].text)[0]) <= _LONGEST_TITLE:
            styles[parse_title(pieces[at].text).style + "b" * pieces[at].line.bold].append(at)
    for style, places in styles.items():
        titles = [run_in_title(pieces[at].text)[0] for at in places]
        is_coded = bool(parse_title(titles[0]).code)
        if not style or len(set(titles)) < (_SHORTEST_CODE_LIST if is_coded else 1 if style == "?" else 2):
            continue
        caption = pieces[places[0] - 1].text[:_LONGEST_TITLE] if places[0] else ""
        among_faults = is_among_faults(pieces[places[0]], document_title) or (
            is_coded and LAYOUT_CUES["about_faults"].search(fold(caption))
        )
        least = _least(titles[0], among_faults=bool(among_faults))
        if (least < _ELSEWHERE or is_coded) and fmean(_title_chance(pieces, at) for at in places) >= least:
            return places
    return []


def _least(title: str, *, among_faults: bool) -> float:
    """A question or a numbered case announces itself."""
    is_announced = parse_title(title).style == "?" or parse_title(title).is_case
    return _AMONG_FAULTS if among_faults or is_announced else _ELSEWHERE


def _title_chance(pieces: Sequence[Piece], at: int) -> float:
    """A title that is only a code, or a case's, may leave it to the next line to tell what is wrong."""
    text = pieces[at].text if pieces[at].is_heading else run_in_title(pieces[at].text)[0]
    title = parse_title(text)
    below = pieces[at + 1 : at + 3] if title.is_case or not title.name else []
    return max([trouble_chance(text), *(chance(each.text, *WRONG, Kind.STORY) for each in below)])
