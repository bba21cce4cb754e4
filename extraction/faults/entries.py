"""Faults in running text: each entry from its title to the next, with its lines filed under their labels."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from extraction.faults.advice import is_instruction, sentences, tells_why
from extraction.faults.drafts import Draft, Field
from extraction.faults.labels import ANSWERING, ASIDES, LAYOUT_CUES, Role, expected_role
from extraction.faults.lists import MARKER, numbering, strip_marker, without_number
from extraction.faults.pieces import Piece
from extraction.faults.series import is_among_faults, run_in_title, series_starts
from extraction.faults.settling import settle_roles
from extraction.faults.template import entry_starts
from extraction.faults.titles import has_code, parse_title, split_codes, trouble_chance
from extraction.folding import fold, squeeze, unwrap

_LONGEST_TAIL = 80  # lines after an entry's last label, where nothing else ends it
_ENOUGH = 0.6
# How far each of these goes to show that an entry is about a fault.
_EVIDENCE = {
    Role.CAUSE: 0.55,
    Role.SYMPTOM: 0.5,
    Role.NARRATIVE: 0.6,
    Role.CODE: 0.3,
    Role.REMEDY: 0.3,
    Role.EXPLANATION: 0.3,
    Role.NAME: 0.1,
}
_AMONG_FAULTS, _TROUBLE = 0.3, 0.6


class Entry(NamedTuple):
    span: range
    draft: Draft


class Entries(NamedTuple):
    drafts: list[Draft]
    rest: list[Piece]  # in no fault


def read_entries(pieces: Sequence[Piece], document_title: str = "") -> Entries:
    labelled = _faults(pieces, _entries(pieces, entry_starts(pieces), labelled=True), document_title)
    taken = [piece.is_list for piece in pieces]
    for entry in labelled:
        taken[entry.span.start : entry.span.stop] = [True] * len(entry.span)
    starts = series_starts(pieces, taken, document_title)
    others = _entries(pieces, starts, labelled=False, stops={entry.span.start for entry in labelled})
    entries = sorted([*labelled, *others], key=lambda entry: entry.span.start)
    _take_codes(pieces, entries, document_title)
    settle_roles([entry.draft for entry in entries])
    entries = [each for each in entries if taken[each.span.start] or _is_advised(each.draft)]
    used = {at for entry in entries for at in entry.span}
    return Entries([entry.draft for entry in entries], [piece for at, piece in enumerate(pieces) if at not in used])


def _is_advised(draft: Draft) -> bool:
    is_named = any(trouble_chance(name) > 0.7 for name in draft.texts(Role.NAME))
    is_caused = any(is_named or tells_why(text, surely=True) for text in draft.texts(Role.CAUSE))
    return is_caused or draft.has(Role.CODE, *ANSWERING - {Role.CAUSE})


def _entries(
    pieces: Sequence[Piece], starts: set[int], *, labelled: bool, stops: set[int] | None = None
) -> list[Entry]:
    entries: list[Entry] = []
    shared = ""
    for start, stop in pairwise([*sorted(starts | (stops or set())), len(pieces)]):
        if start not in starts or (entries and start < entries[-1].span.stop):
            continue
        title = parse_title(pieces[start].text)
        if title.is_case and title.name:
            shared = title.name if title.is_shared else ""
        if labelled and pieces[start].level is not None and has_code(pieces[start].text):
            stop = next(
                (at for at in range(stop, len(pieces)) if not _is_under(pieces[at], pieces[start])), len(pieces)
            )
        span = range(start, _end(pieces, start, stop, labelled=labelled))
        above = [entry.span for entry in entries[-2:]]
        if (
            not labelled
            and above
            and all(len(each) == 1 for each in above)
            and above[-1].stop == start
            and span.stop != stop
        ):
            span = span[:1]  # what follows a list of bare lines is about them all
        entries.append(Entry(span, _draft(pieces[span.start : span.stop], shared, labelled=labelled)))
    return entries


def _is_under(piece: Piece, title: Piece) -> bool:
    """An alarm's subsections are its own, unless they are numbered as it is, or are cases."""
    own = parse_title(piece.text)
    is_own = piece.is_heading and (own.style == parse_title(title.text).style or own.is_case)
    return any(above is title for above in piece.trail) and not is_own


def _end(pieces: Sequence[Piece], start: int, stop: int, *, labelled: bool) -> int:
    title, label = pieces[start], pieces[start]
    last_label = max(at for at in range(start, stop) if pieces[at].label or at == start)
    for at in range(start + 1, stop):
        piece = pieces[at]
        if piece.level is not None:
            is_name = at == start + 1 and not title.label and not parse_title(title.text).name
            is_item = label.label and label.level is not None and label is not title and piece.level > label.level
            is_lower = title.level is not None and (piece.level > title.level or bool(piece.label))
            is_lower &= bool(piece.label) or has_code(title.text) or trouble_chance(piece.text) < 0.8 or not labelled
            if not (is_name or is_item or is_lower or (piece.label and title.level is None)):
                return at
        if piece.is_list or at - last_label > _LONGEST_TAIL:
            return at
        if piece.label or (label.role == Role.PROCEDURE and MARKER.match(fold(piece.text))):
            label, last_label = piece if piece.label else label, max(at, last_label)
    heads_group = (
        stop < len(pieces)
        and parse_title(pieces[stop].text).is_case
        and _heads_group(pieces[max(start, stop - 5) : stop])
    )
    return stop - bool(heads_group and stop - 1 > start)


def _heads_group(last: Sequence[Piece]) -> bool:
    """The heading of the coming group of cases, and not the end of a story."""
    style = "" if last[-1].label else numbering(last[-1].text)
    return (
        bool(style)
        and all(numbering(piece.text) != style for piece in last[:-1])
        and not fold(last[-1].text).endswith(("。", ";", "."))
    )


def _draft(pieces: Sequence[Piece], shared_title: str, *, labelled: bool) -> Draft:
    first = pieces[0]
    draft = Draft(first.line.location, first.section)
    for piece, before in zip(pieces, [None, *pieces], strict=False):
        if not before or piece.line is not before.line:
            draft.extend_to(piece.line.location, unwrap(piece.line.text))
    if first.label:
        draft.fields = list(_fields(pieces))
        return draft
    title = parse_title(first.text)
    name, rest = (first.text, "") if labelled or first.is_heading else run_in_title(first.text)
    name = (title.name or shared_title) if title.is_case else without_number(name).lstrip('“"')
    body = [Piece(rest, first.line)] * bool(rest) + list(pieces[1:])
    if title.is_case and title.name and draft.location.heading is not None:
        draft.location = replace(draft.location, heading=unwrap(first.text))
    fields = list(_fields(body, is_case=title.is_case))
    is_sentence = labelled and not (first.level or title.style or has_code(name)) and fields[0].role in ANSWERING
    draft.fields = [Field(Role.SYMPTOM if is_sentence else Role.NAME, name)] * bool(name) + fields
    return draft


def _fields(pieces: Sequence[Piece], *, is_case: bool = False) -> Iterator[Field]:
    """A warning or a note ends with its paragraph or its list, and what it interrupted goes on."""
    roles = {piece.role for piece in pieces}
    lacks_advice = roles.isdisjoint(ANSWERING - {Role.CAUSE})
    lead = Role.EXPLANATION if roles.isdisjoint(ANSWERING) else Role.SYMPTOM if is_case else Role.DESCRIPTION
    fields = [current := Field(lead, "")]
    for piece, following in zip(pieces, [*pieces[1:], None], strict=False):
        last = fields[-1]
        if piece.role:
            is_answered = piece.role in (Role.DESCRIPTION, Role.SYMPTOM) and any(
                each.role in ANSWERING and each.text for each in fields
            )
            is_remark = is_answered and (piece.role == Role.DESCRIPTION or len(piece.trail) > len(pieces[0].trail))
            role = Role.NOTE if is_remark else Role.SYMPTOM if piece.role == Role.SIMILAR else piece.role
            fields.append(Field(role, piece.text, piece.row, piece.label))
            current = current if role in (Role.WARNING, Role.NOTE) else fields[-1]
        elif last is not current and (not last.text or _is_listed_under(last.text, piece.text)):
            last.add(piece.text)
        elif following and following.role == Role.REMEDY and _is_next_cause(piece, fields):
            fields.append(current := Field(Role.CAUSE, strip_marker(piece.text)))
        elif piece.is_heading and current.role == Role.PROCEDURE and not numbering(piece.text):
            fields.append(Field(Role.IGNORED, piece.text))
        elif (
            piece.is_heading
            and current.role not in (Role.CAUSE, Role.PROCEDURE)
            and (current.text or current.role in ASIDES)
        ):
            fields += [Field(Role.IGNORED, piece.text), current := Field(Role.EXPLANATION, "")]
        elif lacks_advice and current.text and current.role != Role.EXPLANATION and _turns_to_advice(current, piece):
            fields.append(current := Field(Role.EXPLANATION, piece.text))
        elif last is not current and current.role == Role.PROCEDURE:
            fields.append(current := Field(Role.PROCEDURE, piece.text, label=current.label))
        elif current.role in (Role.NAME, Role.CODE) and current.text:
            fields.append(current := Field(lead, piece.text))
        else:
            current.add(piece.text)
    for field in fields:
        if (
            is_case
            and field is fields[0]
            and field.role == Role.EXPLANATION
            and LAYOUT_CUES["story"].search(fold(field.text))
        ):
            yield from (
                Field(Role.SYMPTOM, sentences(field.text.partition("\n")[0])[0]),
                Field(Role.NARRATIVE, field.text),
            )
        elif field.text or field.label:
            yield field


def _is_listed_under(text: str, line: str) -> bool:
    first, last = text.partition("\n")[0], text.rpartition("\n")[2]
    opens_list = fold(last).endswith(":") and numbering(line)
    return bool(
        opens_list
        or (numbering(line) and numbering(line) == numbering(last) and numbering(first) in ("", numbering(line)))
    )


def _is_next_cause(piece: Piece, fields: Sequence[Field]) -> bool:
    """An item in a list of causes that each have their remedy after them."""
    first = next((field.text for field in fields if field.role == Role.CAUSE), "")
    return fields[-1].role == Role.REMEDY and bool(numbering(first)) and numbering(first) == numbering(piece.text)


def _turns_to_advice(field: Field, piece: Piece) -> bool:
    """Steps with no label of their own, after the causes or a line of particulars."""
    if numbering(piece.text) and numbering(piece.text) in map(numbering, field.text[-2000:].split("\n")):
        return False
    is_closed = field.role in (*ASIDES, Role.EQUIPMENT) or (
        numbering(piece.text) and fold(field.text).endswith((".", "。"))
    )
    return (is_closed and not piece.row) or is_instruction(without_number(piece.text))


def _faults(pieces: Sequence[Piece], entries: Sequence[Entry], document_title: str) -> list[Entry]:
    """Settings and routine jobs have labels too. Entries that are built alike stand or fall together."""
    scores, alike = [], defaultdict(list)
    for span, draft in entries:
        first, roles = pieces[span.start], frozenset(field.role for field in draft.fields if field.label)
        said = {field.role for field in draft.fields if field.label and field.role == expected_role(field.label)}
        score = sum(_EVIDENCE.get(role, 0) * (1 if role in said else 0.4) for role in roles)
        score += _AMONG_FAULTS * is_among_faults(first, document_title)
        title = parse_title(first.text)
        score += _TROUBLE * trouble_chance(first.text) + 0.3 * (title.is_announced or title.is_case)
        scores.append((score, key := (first.section, roles, has_code(first.text))))
        alike[key].append(score)
    return [
        entry
        for entry, (score, key) in zip(entries, scores, strict=True)
        if max(score, fmean(alike[key])) >= _ENOUGH and _says_something(pieces[entry.span.start], entry.draft)
    ]


def _says_something(first: Piece, draft: Draft) -> bool:
    is_coded = draft.has(Role.CODE) or has_code(first.text)
    return draft.has(*ANSWERING, Role.SYMPTOM, Role.CHECK) or (is_coded and draft.has(Role.DESCRIPTION, Role.NAME))


def _take_codes(pieces: Sequence[Piece], entries: Sequence[Entry], document_title: str) -> None:
    lists = defaultdict(list)
    for span, draft in entries:
        name = next((field for field in draft.fields if field.role in (Role.NAME, Role.SYMPTOM)), None)
        line = pieces[span.start].line.text
        if name and (pieces[span.start].is_heading or not draft.has(Role.CODE)):
            lists[parse_title(line).style].append(
                (span, draft, name, line if name.label and has_code(line) else name.text)
            )
    for listed in lists.values():
        announced = bool(LAYOUT_CUES["about_codes"].search(fold(f"{document_title} {listed[0][1].section}")))
        titles = split_codes([text for *_, text in listed], announced=announced)
        for (span, draft, field, _), title in zip(listed, titles, strict=True):
            if title.code:
                field.text = title.name or _name_below(pieces[span.start + 1 : span.stop], title.code, draft)
                draft.fields.insert(1, Field(Role.CODE, title.code))


def _name_below(pieces: Sequence[Piece], code: str, draft: Draft) -> str:
    """For a title that is only a code: the first line with other words, ahead of the entry's own labels."""
    for piece in pieces:
        if piece.role and piece.role not in (*ASIDES, Role.NAME):
            break
        repeats = parse_title(piece.text).code and squeeze(parse_title(piece.text).code) in squeeze(code)
        name = parse_title(piece.text).name if repeats else piece.text
        if sum(map(str.isalpha, name)) > 2 and len(name) < 150:
            for field in draft.fields[1:]:
                if field.role in (Role.DESCRIPTION, Role.EXPLANATION) and not field.label:
                    field.text = field.text.partition(piece.text)[2].strip() if piece.text in field.text else field.text
            return name
    return ""
