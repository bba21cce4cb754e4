"""Settling what a field is, where its label leaves that open: a code with its message, a description, an answer."""

import re
from collections.abc import Iterator, Sequence

from extraction.faults.advice import is_instruction, read_advice, sentences, tells_why
from extraction.faults.drafts import Draft, Field
from extraction.faults.endings import is_finished_repair
from extraction.faults.labels import ANSWERING, LAYOUT_CUES, Role
from extraction.faults.lines import Labelled, split_labels
from extraction.faults.lists import is_placeholder, join_lines, split_items
from extraction.faults.narrative import is_story
from extraction.faults.series import run_in_title
from extraction.faults.titles import has_code, parse_title
from extraction.folding import HAN_CHARACTER, fold, squeeze
from extraction.procedures import is_procedure
from extraction.roles import Kind, chance

_BETWEEN_CODES = re.compile(r"[\n,，、;；/()（）]|(?<=\d) (?=[A-Za-z]{1,3}\d+\b)")
_CODE = re.compile(
    r"(?:[a-z]{1,5}\.? ?-? ?)?[!-~]{0,8}\d[!-~]{0,16}(?:(?: to | ?[~-] ?| (?=\d))[!-~]{1,8}){0,3}号?"
    r"|[!-~]{1,6}|(?:[a-z]{2,4} ?\d+ ?){2}"
)
_SHORTEST_MESSAGE = 2
_SAMPLE, _OFTEN = 60, 0.25
_LONGEST_NAME, _LONGEST_DESCRIPTION = 160, 300  # characters; the passage has the rest
_INNER = (Role.CAUSE, Role.REMEDY, Role.CHECK, Role.WARNING, Role.EFFECT, Role.SYMPTOM)


def settle_roles(drafts: Sequence[Draft], *, has_causes: bool = False) -> None:
    """`has_causes` if the template has a place for them, though a fault may leave it blank."""
    for draft in drafts:
        draft.fields = [part for field in draft.fields for part in _unpacked(field)]
        _name_by_first_words(draft)
    uncaused = [draft for draft in drafts if not (has_causes or draft.has(Role.CAUSE, Role.NARRATIVE))]
    remedies = [field for draft in uncaused for field in draft.fields if field.role == Role.REMEDY]
    tried = [_gives_both(field.text) for field in remedies[:: len(remedies) // _SAMPLE + 1]]
    for field in remedies if sum(tried) >= _OFTEN * len(tried) else ():  # then the label stands for both
        field.role = Role.EXPLANATION if _gives_both(field.text) else field.role
    for draft in drafts:
        seeks_cause = not (has_causes or draft.has(Role.CAUSE, Role.NARRATIVE, Role.EXPLANATION))
        described = _described(draft, seeks_cause=seeks_cause)
        settled = [part for field in draft.fields for part in _settled(field, draft)]
        first = next((at for at, field in enumerate(settled) if field.role in ANSWERING), len(settled))
        draft.fields = [*settled[:first], *described, *settled[first:]]


def _gives_both(remedy: str) -> bool:
    return not is_story(remedy) and {Role.CAUSE, Role.REMEDY} <= {part.role for part in read_advice(remedy)}


def _unpacked(field: Field) -> Iterator[Field]:
    """One cell may hold a code and its message, or "原因：… 处理：…"."""
    if field.role == Role.CODE:
        yield from _code_and_message(field)
        return
    fields = [Field(field.role, "", field.row, field.label)]
    for line in field.text.split("\n") if field.row and field.role in (*ANSWERING, Role.DESCRIPTION) else ():
        parts = split_labels(line) if re.search(r"[:】\]]", fold(line)) else [Labelled(None, line)]
        for role, text in parts if all(part.role in (None, *_INNER) for part in parts) else [(None, line)]:
            if role:
                fields.append(Field(role, text, field.row))
            elif fields[-1].role == Role.WARNING and fields[-1].text:
                fields.append(Field(field.role, text, field.row))
            else:
                fields[-1].add(text)
    yield from filter(lambda each: each.text, fields) if len(fields) > 1 else [field]


def _code_and_message(field: Field) -> Iterator[Field]:
    parts = [part.strip() for part in _BETWEEN_CODES.split(field.text) if not is_placeholder(part)]
    if all(_CODE.fullmatch(fold(part)) for part in parts):
        yield Field(Role.CODE, "\n".join(parts), field.row)
        return
    first, *others = field.text.split("\n")
    codes = [parse_title(line).code for line in (first, *others) if has_code(line) or _CODE.fullmatch(fold(line))]
    yield from (Field(Role.CODE, code, field.row) for code in codes if code)
    message = "\n".join([parse_title(first).name if parse_title(first).code in codes else first, *others]).strip()
    if len(squeeze(message)) >= _SHORTEST_MESSAGE:
        yield Field(Role.DESCRIPTION, message, field.row)


def _name_by_first_words(draft: Draft) -> None:
    """A fault with only a code is named by its description, or by the words that stand before the advice."""
    if draft.texts(Role.NAME) or draft.texts(Role.SYMPTOM):
        first = next(field for field in draft.fields if field.role in (Role.NAME, Role.SYMPTOM, Role.DESCRIPTION))
        if first.role != Role.DESCRIPTION or draft.texts(Role.NAME):
            return
    for role in (Role.DESCRIPTION, *([Role.EXPLANATION, Role.REMEDY] if not draft.texts(Role.CAUSE) else [])):
        for field in (field for field in draft.fields if field.role == role and not is_placeholder(field.text)):
            line, _, rest = field.text.partition("\n")
            if role == Role.DESCRIPTION and len(field.text) <= _LONGEST_NAME and draft.has(*ANSWERING):
                line, rest = join_lines(field.text), ""
            elif not rest or len(line) > _LONGEST_NAME:
                name, advice = run_in_title(line)
                if len(line) > _LONGEST_NAME or any(
                    is_instruction(part) for part in re.split(r"[，,。]|\. ", advice) if part
                ):
                    line, rest = name, f"{advice}\n{rest}"
            if role == Role.DESCRIPTION or not is_instruction(line):
                field.text = rest.strip()
                draft.fields.insert(0, Field(Role.NAME, line, field.row))
            return


def _settled(field: Field, draft: Draft) -> list[Field]:
    is_part = field.role == Role.PROCEDURE or (field.role == Role.CHECK and draft.has(Role.PROCEDURE))
    may_be_steps = field.role in (Role.EXPLANATION, Role.REMEDY, Role.CHECK) and not (
        field.row and draft.has(Role.CAUSE)
    )
    may_be_steps = may_be_steps or (field.role == Role.IGNORED and draft.has(Role.PROCEDURE))
    if is_part or (may_be_steps and is_procedure(field.text)):
        return [Field(Role.PROCEDURE, field.text, field.row, field.label)]
    if field.role == Role.CAUSE and field.row and not draft.has(Role.REMEDY) and is_instruction(field.text):
        return [
            Field(Role.CAUSE if chance(field.text, Kind.ACTION) < 0.7 else Role.REMEDY, field.text, field.row)
        ]  # one cell over both
    if field.role == Role.DESCRIPTION:
        return []
    if field.role == Role.EXPLANATION:
        is_told = LAYOUT_CUES["story"].search(fold(field.text)) and (
            is_story(field.text) or is_finished_repair(field.text)
        )
        is_brief = not any(map(is_instruction, split_items(field.text)))
        if draft.has(Role.NARRATIVE) or (is_told and not draft.has(Role.CODE) and field.text.count("\n") < 4):
            return [Field(Role.NARRATIVE, field.text, field.row)]
        if field.label and draft.texts(Role.REMEDY) and not draft.texts(Role.CAUSE) and is_brief:
            return [Field(Role.CAUSE, field.text, field.row)]
        advice = read_advice(field.text, Role.REMEDY if draft.texts(Role.CAUSE) else Role.CAUSE)
        # Items of different rows must not share a number.
        return [Field(part.role, part.text, field.row * 1000 + part.row) for part in advice]
    return [field]


def _described(draft: Draft, *, seeks_cause: bool) -> Iterator[Field]:
    """An alarm list may say why, and what to do, only in its descriptions."""
    room = _LONGEST_DESCRIPTION
    seeks_remedy = not draft.has(*ANSWERING - {Role.CAUSE})
    is_translation = (
        draft.is_bare
        and len(
            {not HAN_CHARACTER.search(text) for role in (Role.NAME, Role.DESCRIPTION) for text in draft.texts(role)}
        )
        > 1
    )
    items = (item for text in draft.texts(Role.DESCRIPTION) for item in split_items(text))
    for place, sentence in enumerate(sentence for item in items for sentence in sentences(item)):
        if seeks_remedy and is_instruction(sentence):
            yield Field(Role.REMEDY, sentence)
        elif seeks_cause and not is_translation and tells_why(sentence, surely=place > 0):
            yield Field(Role.CAUSE, sentence)
        elif (room := room - len(sentence)) >= 0 or not place:
            yield Field(Role.SYMPTOM, sentence)
