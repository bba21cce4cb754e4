"""Where each labelled entry begins.

An entry's labels come round again in the next. Each kind of line is judged by how often it stands just where they do,
and how seldom elsewhere, so that a document's own titles are found whatever they look like.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from extraction.faults.labels import ANSWERING, ASIDES, Role, label_key
from extraction.faults.lists import continues, numbering
from extraction.faults.pieces import Piece
from extraction.faults.titles import has_code, is_chapter, parse_title, trouble_chance
from extraction.folding import fold
from extraction.roles import ADVICE, chance

_NAMING = (Role.NAME, Role.SYMPTOM, Role.CODE, Role.SIMILAR)
_OPENING = (*_NAMING, Role.EQUIPMENT, Role.EVENT)
_PHASES = dict.fromkeys((*_OPENING, Role.DESCRIPTION), 0) | {Role.CAUSE: 1, Role.EFFECT: 1, Role.CHECK: 1}
_PHASES |= dict.fromkeys(ANSWERING - {Role.CAUSE}, 2)
_TITLE_LIKE = re.compile(r"[^。;]{2,100}(?<![.:])")
_LONGEST_TITLE = 200
_FARTHEST = 6  # lines between a title and its first label, where the title is no heading
_REGULAR = 0.55


class _Turn(NamedTuple):
    """A label at which the round begins again."""

    label: int
    lines: range  # since the label or the heading before
    heading: int | None  # that opens those lines
    is_repeat: bool  # the entry in hand has had this label, or there is none in hand
    after_cause: bool  # a remedy that may only belong to the next cause


def entry_starts(pieces: Sequence[Piece]) -> set[int]:
    turns = list(_turns(pieces))
    regularity = _regularity(pieces, turns)
    starts = {at for at, piece in enumerate(pieces) if _is_case(piece) and regularity[_style(piece)] >= _REGULAR / 2}
    sections = groupby(turns, lambda turn: [*map(id, pieces[turn.label].trail)])
    for _, group in sections:
        starts.update(_starts_in_section(pieces, list(group), regularity))
    return starts


def _turns(pieces: Sequence[Piece]) -> Iterator[_Turn]:
    seen: dict[str, Role] = {}
    start, phase, heading = 0, 0, None
    for at, piece in enumerate(pieces):
        if piece.is_list or (piece.is_heading and not _is_item(pieces, at, start)):
            seen, start, heading = {}, at + piece.is_list, None if piece.is_list else at
        elif piece.role in _PHASES:
            is_repeat = not seen or label_key(piece.label) in seen
            if is_repeat or _PHASES[piece.role] < phase:
                after_cause = _PHASES[piece.role] == 2 and Role.CAUSE in seen.values()
                yield _Turn(at, range(start, at), heading, is_repeat, after_cause)
                if is_repeat or piece.role in (*_NAMING, Role.DESCRIPTION):
                    seen = {"": Role.CAUSE} if after_cause else {}
            seen[label_key(piece.label)] = piece.role
            start, phase, heading = at + 1, _PHASES[piece.role], None


def _is_item(pieces: Sequence[Piece], at: int, start: int) -> bool:
    """A heading below one that is a label."""
    label = pieces[start - 1]
    return bool(start and label.label and label.level is not None and (pieces[at].level or 0) > label.level)


def _style(piece: Piece) -> str:
    style = "" if piece.label or piece.row else parse_title(piece.text).style
    return style + "b" * (piece.line.bold and not piece.label)


def _is_case(piece: Piece) -> bool:
    return not piece.label and parse_title(piece.text).is_case


def _candidates(pieces: Sequence[Piece], turn: _Turn) -> list[int]:
    """The lines that could be the title, the nearest first."""
    near, since_label = [], 0
    for at in reversed(turn.lines):
        since_label = 0 if pieces[at].role in ASIDES else since_label + 1
        if 0 < since_label <= _FARTHEST and not pieces[at].label and not pieces[at].row:
            near.append(at)
    return [at for at in near if len(pieces[at].text) <= _LONGEST_TITLE and not _is_awaited(pieces, at)]


def _is_awaited(pieces: Sequence[Piece], at: int) -> bool:
    return bool(at and pieces[at - 1].role in (*_PHASES, Role.WARNING, Role.NOTE) and not pieces[at - 1].text)


def _regularity(pieces: Sequence[Piece], turns: Sequence[_Turn]) -> Mapping[str, float]:
    """Of the lines of each style in the sections that have labels, the share that stand at a turn."""
    labelled = {id(pieces[turn.label].trail[-1]) for turn in turns if pieces[turn.label].trail}
    inside = (piece for piece in pieces if not piece.trail or id(piece.trail[-1]) in labelled or _is_case(piece))
    counts = Counter(map(_style, inside))
    nearest = ({_style(pieces[at]) for at in _candidates(pieces, turn)} for turn in turns)
    votes = Counter(style for found in nearest for style in found if style)
    return defaultdict(float, {style: count / (max(counts[style], count) + 0.5) for style, count in votes.items()})


def _starts_in_section(
    pieces: Sequence[Piece], turns: Sequence[_Turn], regularity: Mapping[str, float]
) -> Iterator[int]:
    heading = turns[0].heading
    title = pieces[heading].text if heading is not None else ""
    is_entry = has_code(title) or parse_title(title).is_case
    styled = [_styled_title(pieces, turn, regularity) for turn in turns]
    titles = [at if at is None or not is_entry or _is_case(pieces[at]) else None for at in styled]
    if not is_entry and sum(at is not None for at in styled) * 2 < len(turns):
        plain = [_plain_title(pieces, turn) for turn in turns]
        later = [at for at in plain[1:] if at is not None]
        if (
            heading is None
            or is_chapter(title)
            or (later and trouble_chance(title) < max(_trouble(pieces, later), 0.5))
        ):
            titles = [own if at is None else at for at, own in zip(titles, plain, strict=True)]
    starts = [
        _own_start(pieces, turn) if at is None and not (is_entry and pieces[turn.label].role != Role.SIMILAR) else at
        for turn, at in zip(turns, titles, strict=True)
    ]
    is_alone = all(at is None for at in starts[1:])
    is_near = len(turns[0].lines) <= 2 * _FARTHEST or trouble_chance(title) > 0.5
    if (
        heading is not None
        and not is_chapter(title)
        and (is_entry or (is_alone and is_near and not _is_titled(pieces, titles[0], title)))
    ):
        # A code may stand on a line of its own above the title.
        is_below_code = heading and _is_bare_code(pieces[heading - 1]) and not has_code(title)
        starts[0] = heading - is_below_code
    elif starts[0] is None:
        starts[0] = turns[0].label
    yield from (at for at in starts if at is not None)


def _is_titled(pieces: Sequence[Piece], at: int | None, heading: str) -> bool:
    """Whether the line names the fault better than the heading above it does."""
    if at is None:
        return False
    return _trouble(pieces, [at]) > (0.5 if has_code(pieces[at].text) else trouble_chance(heading) + 0.4) or _is_case(
        pieces[at]
    )


def _is_bare_code(piece: Piece) -> bool:
    title = parse_title(piece.text)
    return not piece.label and title.is_announced and not title.name


def _trouble(pieces: Sequence[Piece], places: Sequence[int]) -> float:
    return sum(trouble_chance(pieces[at].text) for at in places) / len(places)


def _styled_title(pieces: Sequence[Piece], turn: _Turn, regularity: Mapping[str, float]) -> int | None:
    def score(at: int) -> float:
        text = pieces[at].text
        is_strong = has_code(text) or _is_case(pieces[at])
        if at == turn.heading or not (
            is_strong or (turn.is_repeat and not turn.after_cause and not _goes_on(pieces, at, turn))
        ):
            return 0.0
        return regularity[_style(pieces[at])] * (2 if is_strong else 1 if _style(pieces[at]) != "-" else 0)

    best = max(_candidates(pieces, turn), key=score, default=None)
    return best if best is not None and score(best) >= _REGULAR else None


def _plain_title(pieces: Sequence[Piece], turn: _Turn) -> int | None:
    """The line just before the label, if it is no part of what went before."""
    at, role = turn.label - 1, pieces[turn.label].role
    while at in turn.lines and pieces[at].role in ASIDES and pieces[at - 1].role not in _PHASES:
        at -= 1
    if at not in _candidates(pieces, turn) or at == turn.heading or turn.after_cause or not turn.is_repeat:
        return None
    text = pieces[at].text
    if role in (Role.NAME, Role.CODE, Role.SIMILAR) or text[0].islower() or numbering(text) == "-" or is_chapter(text):
        return None
    if fold(text).endswith(":") or (role in _OPENING and not (_TITLE_LIKE.fullmatch(fold(text)) and numbering(text))):
        return None
    is_advice = chance(parse_title(text).name, *ADVICE) > 0.6 and not text.endswith(("?", "？"))
    return (
        None if is_advice or (_goes_on(pieces, at, turn) and (role in _OPENING or _trouble(pieces, [at]) < 0.8)) else at
    )


def _goes_on(pieces: Sequence[Piece], at: int, turn: _Turn) -> bool:
    """Whether it is the next item of a list just above."""
    above = pieces[max(at - 3, turn.lines.start - 1, 0) : at]
    return any(continues(fold(pieces[at].text), fold(piece.text)) for piece in above)


def _own_start(pieces: Sequence[Piece], turn: _Turn) -> int | None:
    """An entry with no title begins at a label that says which fault it is."""
    role = pieces[turn.label].role
    return turn.label if role in _OPENING and (turn.is_repeat or role in _NAMING) else None
