"""Causes and remedies in advice that does not label them: an answer, or a cell headed 原因及处理."""

import re
from collections.abc import Iterator

from extraction.faults.drafts import Field
from extraction.faults.labels import LAYOUT_CUES, Role
from extraction.faults.lists import split_items, trim
from extraction.folding import fold
from extraction.roles import ADVICE, Kind, chance

_SENTENCE_END = re.compile(
    r"。|(?<=[!?])|(?:(?<=[)\]])|(?<=\w{3})(?<!ref|fig|max|min|ara|rox)|(?<= it|.\d\d))\.(?: (?!\d)|$)"
)
_PAUSE = re.compile(r" ?(?:[,:;→](?!\d)|[—–]+| -+ |->) ?")
_PAIRED = re.compile(r"[:→—–>-] ?$")  # "Worn blade: fit a new one"
_CUE = 0.35  # what a listed verb, or a word that gives a reason, adds to the classifier's chance
_MOST_CLAUSES = 8


def is_instruction(text: str) -> bool:
    """By its first clause."""
    pause = _PAUSE.search(fold(text))
    clause = text[: pause.start()] if pause else text
    return chance(clause, *ADVICE) + _CUE * bool(LAYOUT_CUES["instruction"].match(fold(clause))) > 0.6


def tells_why(text: str, *, surely: bool = False) -> bool:
    """Under a fault's title, a statement is far likelier to tell what is wrong than it is elsewhere."""
    wrong = chance(text, Kind.TROUBLE, Kind.CAUSE) + _CUE * bool(LAYOUT_CUES["reason"].search(fold(text)))
    return (
        wrong > 0.7 if surely else wrong + 0.4 * chance(text, Kind.PROSE, Kind.STORY) > max(0.3, chance(text, *ADVICE))
    )


def sentences(item: str) -> list[str]:
    ends = [*_SENTENCE_END.finditer(fold(item))]
    spans = zip([0, *(end.end() for end in ends)], [*(end.start() for end in ends), len(item)], strict=True)
    return [sentence for start, end in spans if (sentence := trim(item[start:end]))]


def read_advice(text: str, otherwise: Role = Role.DESCRIPTION) -> list[Field]:
    """A remedy is tied to a cause only if they share an item, or if there is just the one cause.

    What is neither, and comes before any remedy, has the role `otherwise`.
    """
    items: list[list[Field]] = []
    for number, item in enumerate(split_items(text), 1):
        is_advising = bool(items) and all(field.role == Role.REMEDY for field in items[-1])
        items.append(list(_read_item(item, number, Role.REMEDY if is_advising else otherwise, is_advising=is_advising)))
    if sum(field.role == Role.CAUSE for item in items for field in item) == 1:
        return sorted((field for item in items for field in item), key=lambda field: field.role != Role.CAUSE)
    items.sort(key=lambda item: any(field.role == Role.CAUSE for field in item))
    return [field for item in items for field in item]


def _read_item(item: str, number: int, otherwise: Role, *, is_advising: bool) -> Iterator[Field]:
    instructed = False
    for sentence in sentences(item):
        start = _instruction_start(sentence)
        lead = trim(sentence[:start]).rstrip("—–→-> ")
        is_reason = tells_why(lead, surely=instructed or (is_advising and start is None))
        is_reason |= bool(
            start and not instructed and _PAIRED.search(fold(sentence[:start])) and chance(lead, *ADVICE) < 0.3
        )
        if lead and is_reason and not (instructed and not LAYOUT_CUES["reason"].search(fold(lead))):
            yield Field(Role.CAUSE, lead, number)
        elif instructed or start is not None:
            start = 0
        else:
            yield Field(otherwise, sentence, number)
        if start is not None:
            instructed = True
            yield Field(Role.REMEDY, sentence[start:], number)


def _instruction_start(sentence: str) -> int | None:
    folded = fold(sentence)
    starts = [0, *(pause.end() for pause in _PAUSE.finditer(folded))][:_MOST_CLAUSES]
    start = next((start for start in starts if sentence[start:] and is_instruction(sentence[start:])), None)
    is_condition = LAYOUT_CUES["condition"].match(folded) and not LAYOUT_CUES["reason"].search(folded, 0, start or 0)
    return 0 if start and is_condition else start
