"""Calibration: whether to answer, to offer choices, or to say that the documents do not cover the question."""

from collections.abc import Sequence
from enum import Enum, auto

from rapidfuzz.distance import Indel

from kb.search.fault_ranker import Ranked, origin
from kb.search.question import Question
from kb.search.ranking import Thresholds

_WORDED_ALIKE = 0.8


class Verdict(Enum):
    SURE = auto()
    UNSURE = auto()  # one of the first few is probably meant
    NOT_COVERED = auto()
    UNKNOWN_CODE = auto()
    NOT_UNDERSTOOD = auto()


def verdict_on(question: Question, ranked: Sequence[Ranked], right: float, covered: float, by: Thresholds) -> Verdict:
    first = ranked[0].features
    # The documents do not say that this is of the equipment that was named.
    unstated = first["make_unstated"] and not (first["model_agrees"] or first["in_scope"])
    unvouched = unstated or question.strange_equipment or (question.scope.is_variant and not first["model_exact"])
    is_sure = right >= by.answer_from and not unvouched
    if question.codes:
        if not first["code"] and first["code_mentioned"] < 1 and covered < by.offer_from:
            return Verdict.UNKNOWN_CODE  # only its number is printed somewhere; the code itself never gets this
        other_model = first["model_differs"] and not (first["make_agrees"] or first["in_scope"])
        if unvouched or other_model or _shared_between_makers(question, ranked):
            return Verdict.UNSURE
        if not question.describes and first["code"]:
            is_plain = first["code"] == 1 or question.names_equipment
            is_sure = bool(is_plain and (is_sure or not _has_rival(ranked)))
        return Verdict.SURE if is_sure else Verdict.UNSURE
    elsewhere = (
        question.machines and not first["machine_agrees"] and first["subject_missing"] and right < by.answer_from
    )
    if covered < by.offer_from or elsewhere:
        return Verdict.NOT_COVERED
    other_symptom = (
        first["symptoms_unasked"]
        and not first["symptoms_rarest_seen"]
        and (first["symptoms_missing"] or first["symptoms_seen"])
    )
    doubtful = (
        (other_symptom and first["is_fault"])
        or first["contrary"]
        or first["machine_differs"]
        or first["position_differs"]
        or first["number_differs"]
    )
    return Verdict.SURE if is_sure and not (doubtful or _may_be_other_machine(question, ranked)) else Verdict.UNSURE


def _may_be_other_machine(question: Question, ranked: Sequence[Ranked]) -> bool:
    """Another document is of the machine that was named, or is a sister model's and words this alike."""
    first = ranked[0]
    others = [other for other in ranked[1:] if other.profile.document != first.profile.document]
    if not first.features["machine_agrees"] and any(other.features["machine_exact"] for other in others):
        return True
    is_open = len(question.scope.documents) != 1 and not question.units
    return is_open and any(
        Indel.normalized_similarity(first.profile.text, other.profile.text) >= _WORDED_ALIKE for other in others
    )


def _has_rival(ranked: Sequence[Ranked]) -> bool:
    """Whether another text has as good a claim to the code. A fault's own code is the better claim."""
    first = ranked[0]
    return not first.profile.codes and any(other.features["code"] >= first.features["code"] for other in ranked[1:])


def _shared_between_makers(question: Question, ranked: Sequence[Ranked]) -> bool:
    """Whether other equipment has the same code, and the question gives no ground to choose."""
    first = ranked[0]
    grounds = ("code", "has_codes", "in_scope", "make_agrees", "model_agrees", "machine_agrees")
    return any(
        origin(other) != origin(first)
        and all(other.features[ground] >= first.features[ground] for ground in grounds)
        and (not question.describes or other.share > first.share / 5)
        for other in ranked[1:]
    )
