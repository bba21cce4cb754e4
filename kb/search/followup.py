"""Whether a message goes on with the question before it, or begins another."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from extraction.folding import fold
from kb.search import Finding, Search, Verdict
from kb.search.fault_ranker import origin
from kb.search.question import ALARM, Message, Question
from kb.vocabulary import NEGATED
from kb.vocabulary.text import PATTERNS

_REFERS_BACK = re.compile(PATTERNS["refers_back"])
_NUMBER = re.compile(r"(?<![a-z0-9.\-#])\d+(?![a-z0-9.\-#号])")
_DIGITS = re.compile(r"\d+")
_MOST_MESSAGES = 4
_LONGEST_SCOPE = 80  # characters
_EXPLAINED = 0.5
_SCORE_GAP = 3.0
LONGEST_DETAIL = 6  # unknown words; more may be a trouble that the vocabulary lacks
BRIEF_DETAIL = 3  # so few change nothing
_CODED = ("code", "code_mentioned", "number")


class Thread(NamedTuple):
    messages: Sequence[Message]  # that make up the question now
    finding: Finding
    is_doubted: bool = False  # so that it may be offered, and not asserted


def leans_back(question: Question) -> bool:
    return bool(_REFERS_BACK.search(question.wording))


def renumbered(search: Search, earlier: Sequence[Message], message: Message) -> Message | None:
    """The last question with another number, if that is all that the message asks: 那16呢, after S15."""
    own, numbers = search.reader.read([message]), [*_NUMBER.finditer(fold(message.text))]
    if not earlier or len(numbers) != 1 or own.names_equipment or own.positions or len(own.unlisted) > BRIEF_DETAIL:
        return None
    text = fold(earlier[-1].text)
    before = search.reader.read(earlier[-1:])
    if not (before.identifiers and own.concepts - {ALARM} <= before.concepts):
        return None
    old = [found for found in _DIGITS.finditer(text) if not any(found[0] in name for name in before.named)]
    if old and text[old[-1].end() : old[-1].end() + 1].encode().isalpha():
        return None  # the number is not what ends the code
    if (
        ALARM in own.concepts
        or not old
        or len(numbers[0][0]) > len(old[-1][0]) + 1
        or (len(numbers[0][0]) > 2 and not leans_back(own))
    ):
        return None
    return Message(text[: old[-1].start()] + numbers[0][0] + text[old[-1].end() :], earlier[-1].codes)


def scope_after(finding: Finding, held: str) -> str:
    """The equipment that holds for the next question. A kind of machine does only if it was found."""
    question = finding.question
    is_of_machine = finding.is_offered and question.machines & finding.ranked[0].profile.machines
    is_kept = is_of_machine or " ".join(question.machine_words) == held
    return " ".join(question.named or (question.machine_words if is_kept else ()))[:_LONGEST_SCOPE]


def follow(search: Search, earlier: Sequence[Message], held: str, alone: Thread, *, adds: bool) -> Thread:
    """`adds` is the dialogue model's opinion that the message adds to the question, or corrects it."""
    if not earlier:
        return alone
    own = search.reader.read(alone.messages) if held else alone.finding.question
    if (
        own.named
        and own.scope.documents != search.reader.read(earlier, held).scope.documents
        and own.is_searchable
        and not adds
    ):
        return alone
    messages = [*earlier[:1], *earlier[1:][2 - _MOST_MESSAGES :], *alone.messages]
    together = Thread(
        messages, search.shortlist(search.reader.read(messages, held, from_cause=alone.finding.question.from_cause))
    )
    leans, before = adds or leans_back(own), search.reader.read(earlier)
    if before.names_equipment and not before.is_searchable and not own.names_equipment:
        return together  # so far the asker has only said which machine it is
    if not own.describes:
        return _with_a_name(own, alone, together, before, leans=leans)
    if _names_other_equipment(own, before) and not adds:
        return alone
    if together.finding.is_offered and _explains(together.finding, alone.finding):
        return together
    # A new trouble, even one that the documents lack, must not be answered with the old fault.
    is_sure = alone.finding.verdict == Verdict.SURE and not _leaves_equipment(alone.finding, together.finding, before)
    if is_sure or (own.codes and not adds) or len(own.unlisted) > LONGEST_DETAIL:
        return alone
    if not together.finding.is_offered:
        return together if leans else alone
    first = together.finding.ranked[0].features
    names_what_it_lacks = own.concepts and (first["parts_missing"] or first["symptoms_missing"])
    fits = not names_what_it_lacks and len(own.unlisted) <= BRIEF_DETAIL
    if not leans:
        return together if fits and not (alone.finding.is_offered or _may_be_trouble(search, own)) else alone
    return together if fits else _doubted(together)


def _with_a_name(own: Question, alone: Thread, together: Thread, before: Question, *, leans: bool) -> Thread:
    """For a message that gives only a code, equipment or an axis."""
    first = together.finding.ranked[0].features if together.finding.is_offered else {}
    replaces_code = leans and together.finding.question.codes.keys() - before.codes.keys()
    if own.codes and (own.names_equipment or not (replaces_code or any(map(first.get, _CODED)))):
        return alone
    if own.codes and alone.finding.is_offered and not (first and _is_among(together.finding, alone.finding)):
        return alone  # what fits both has only the earlier code
    return _doubted(together) if own.models and first.get("model_differs") else together


def _is_among(finding: Finding, other: Finding) -> bool:
    return any(ranked.id == finding.ranked[0].id for ranked in other.ranked)


def _doubted(thread: Thread) -> Thread:
    return thread._replace(is_doubted=True)


def _leaves_equipment(alone: Finding, together: Finding, earlier: Question) -> bool:
    """Whether the new message's own fault is of other equipment than the asker named, and still means."""
    still_meant = earlier.names_equipment and not alone.question.names_equipment
    return still_meant and together.is_offered and origin(alone.ranked[0]) != origin(together.ranked[0])


def _may_be_trouble(search: Search, question: Question) -> bool:
    troubles = (head.startswith(NEGATED) or search.vocabulary.kind(head) == "symptoms" for head in question.concepts)
    return any(troubles) or question.is_about_no_fault


def _names_other_equipment(own: Question, earlier: Question) -> bool:
    pairs = ((own.makes, earlier.makes), (own.machines, earlier.machines), (own.models, earlier.models))
    return any(ours and theirs and not ours & theirs for ours, theirs in pairs)


def _explains(together: Finding, alone: Finding) -> bool:
    """Whether the fault that fits both messages also fits the new one by itself."""
    best = together.ranked[0].id
    own = next((ranked for ranked in alone.ranked if ranked.id == best), None)
    if own is None or own.score < alone.ranked[0].score - _SCORE_GAP or own.features["parts_missing"]:
        return False
    return max(own.features["body_related"], own.features["body_atoms"]) >= _EXPLAINED
