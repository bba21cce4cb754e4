"""Where entries with no labels begin: at lines or headings that are set alike, and together tell of trouble."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import fmean

from extraction.faults.advice import is_instruction, sentences
from extraction.faults.labels import LAYOUT_CUES
from extraction.faults.lists import numbering, without_number
from extraction.faults.pieces import STRAY_LEVEL, Piece
from extraction.faults.titles import has_code, parse_title, trouble_chance
from extraction.folding import fold, squeeze
from extraction.roles import WRONG, Kind, chance

_CLAUSE_END = re.compile(r":|[,。;]|(?<=\?)| ?[—–]+| - |\. |$")
_SENTENCE_END = re.compile(r"[:。]|(?<=\?)| ?[—–]+| - |\. |$")
_CONTENTS_ENTRY = re.compile(r"[.…·]{4}")
_SERIES = 3  # entries
_AMONG_FAULTS, _IN_SERIES, _ELSEWHERE = 0.4, 0.6, 0.8  # the chance of trouble that titles need
_LONGEST_TITLE = 120
_MOST_CLAUSES = 8
_RUN_IN = "paragraph"  # the style of one that may open with its title


def is_among_faults(piece: Piece, document_title: str) -> bool:
    """The document's title counts only where no chapter's does."""
    headings = [heading.text for heading in piece.trail]
    return bool(LAYOUT_CUES["about_faults"].search(fold(" ".join([*headings, document_title * (len(headings) < 2)]))))


def run_in_title(line: str) -> tuple[str, str]:
    """A title, and the advice that follows it on its line."""
    title = parse_title(line)
    if LAYOUT_CUES["question"].search(fold(title.name)) or title.is_case:
        return line, ""
    start = len(line) - len(title.name)
    end = _SENTENCE_END.search(fold(line), start)
    if end and end.end() >= len(line):
        end = _CLAUSE_END.search(fold(line), start)
    assert end
    return line[: end.start()], line[end.end() :].strip()


def series_starts(pieces: Sequence[Piece], taken: Sequence[bool], document_title: str) -> set[int]:
    """`taken` tells of each piece whether it is part of a fault already."""
    free = (at for at, piece in enumerate(pieces) if not taken[at] and not _CONTENTS_ENTRY.search(piece.text))
    contents = {squeeze(without_number(piece.text)) for piece in pieces if piece.is_heading}
    lines = [at for at in free if pieces[at].level is None and not pieces[at].label and not pieces[at].row]
    lines = [at for at in lines if squeeze(without_number(pieces[at].text)) not in contents]
    runs = groupby(lines, lambda at: [*map(id, pieces[at].trail)])
    listed = {at for _, run in runs for at in _listed(pieces, list(run), document_title)}
    sure = [at for at, piece in enumerate(pieces) if taken[at] or (at in listed and not numbering(piece.text))]
    chapters = {id(above) for at in sure for above in pieces[at].trail}
    headed = {at for at in _headed(pieces, document_title) if not taken[at] and id(pieces[at]) not in chapters}
    titles = {id(pieces[at]) for at in headed}
    return {at for at in headed | listed if titles.isdisjoint(map(id, pieces[at].trail))}


def _headed(pieces: Sequence[Piece], document_title: str) -> Iterator[int]:
    siblings = defaultdict(list)
    for at, piece in enumerate(pieces):
        if piece.is_heading and piece.level not in (0, STRAY_LEVEL):
            siblings[tuple(map(id, piece.trail)), has_code(piece.text)].append(at)
    for (trail, is_coded), places in siblings.items():
        among_faults = is_among_faults(pieces[places[0]], document_title)
        usual = fmean(chances := [_title_chance(pieces, at) for at in places])
        is_alarm = is_coded and usual >= _AMONG_FAULTS / (1 + among_faults) and (among_faults or len(places) > 1)
        for at, own in zip(places, chances, strict=True):
            least = _least(pieces[at].text, len(places), among_faults=among_faults)
            if least == _ELSEWHERE and len(places) == 1 and len(trail) > 1:
                continue  # alone in a chapter about something else
            is_like = (own + 2 * usual) / 3 >= least and own > usual / 2
            if is_alarm or is_like or (among_faults and own >= _ELSEWHERE):
                yield at


def _listed(pieces: Sequence[Piece], lines: Sequence[int], document_title: str) -> list[int]:
    """The first style of line in a section that makes a series."""
    styles = defaultdict(list)
    for at in lines:
        title, rest = run_in_title(pieces[at].text)
        if len(title) <= _LONGEST_TITLE:
            styles[parse_title(pieces[at].text).style + "b" * pieces[at].line.bold].append(at)
            if rest and not numbering(title) and not has_code(title) and len(sentences(pieces[at].text)) > 1:
                styles[_RUN_IN].append(at)
    is_under_fault = any(trouble_chance(above.text) > _ELSEWHERE for above in pieces[lines[0]].trail[-1:])
    for style, places in styles.items():
        first = pieces[places[0]]
        is_coded = style != _RUN_IN and bool(parse_title(first.text).code)
        fewest = _SERIES if is_coded or style == _RUN_IN else 1 if style == "?" else 2
        if not style or len({pieces[at].text for at in places}) < fewest or (style == _RUN_IN and is_under_fault):
            continue
        caption = fold(pieces[places[0] - 1].text[:_LONGEST_TITLE]) if places[0] and is_coded else ""
        among_faults = is_among_faults(first, document_title) or bool(LAYOUT_CUES["about_faults"].search(caption))
        least = _least(first.text, len(places), among_faults=among_faults)
        may_be = least == _AMONG_FAULTS or is_coded or style == _RUN_IN
        if style == _RUN_IN and fmean(_advises(pieces[at].text) for at in places) < 0.4:
            continue
        if may_be and fmean(_title_chance(pieces, at) for at in places) >= least:
            return places
    return []


def _advises(text: str) -> bool:
    return any(map(is_instruction, _clauses(text)))


def _clauses(text: str) -> list[str]:
    return [clause for clause in re.split(r"[，。；]|[;.] ", text)[:_MOST_CLAUSES] if clause]


def _least(title: str, count: int, *, among_faults: bool) -> float:
    """A question or a numbered case announces itself."""
    is_announced = parse_title(title).style == "?" or parse_title(title).is_case
    return _AMONG_FAULTS if among_faults or is_announced else _IN_SERIES if count > _SERIES else _ELSEWHERE


def _title_chance(pieces: Sequence[Piece], at: int) -> float:
    """A terse title leaves it to the words after it to tell what is wrong; a code or a case's number leaves it all."""
    text, rest = (pieces[at].text, "") if pieces[at].is_heading else run_in_title(pieces[at].text)
    title, own = parse_title(text), trouble_chance(text)
    below = [rest] if rest else [each.text for each in pieces[at + 1 : at + 2] if each.level is None and not each.row]
    told = max((chance(each, *WRONG) for line in below for each in _clauses(line)[:3]), default=0.0)
    if title.is_case or not title.name:
        return max(own, told, *(chance(each.text, *WRONG, Kind.STORY) for each in pieces[at + 1 : at + 3]))
    if not below or title.code or not (rest or pieces[at].is_heading):
        return own
    return max(own, (own + 2 * told) / 3) if _advises(below[0]) else own * 0.8
