"""Evidence beyond shared wording: meaning, identifiers, the kind of text, and the fault ranker's opinion."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from extraction.folding import HAN_CHARACTER
from kb.search.candidates import Candidate
from kb.search.fault_ranker import FaultRanker, confidence_features, rank
from kb.search.names import Features, identifier_match
from kb.search.profile import Profile
from kb.search.question import Question
from kb.vocabulary import NEGATED
from kb.vocabulary.text import grams

_COMPARED = ("body_atoms", "body_pairs", "body_related", "body_weight", "seen_weight", "name_weight")
_COSINE_SCALE = 10
_USUAL_COSINE = 0.5


def with_signals(
    question: Question,
    of_question: Features,
    candidates: Sequence[Candidate],
    cosines: Mapping[int, float],
    faults: FaultRanker,
) -> list[Candidate]:
    """A text whose vector is not made yet counts as no nearer than the others."""
    if not candidates:
        return []
    usual = float(np.median([*cosines.values()])) if cosines else _USUAL_COSINE
    nearest = max(cosines.values(), default=usual)
    scores = [faults.order.score(candidate.features) for candidate in candidates]
    best = {name: max(candidate.features[name] for candidate in candidates) for name in _COMPARED}
    opinion, top_score = _fault_opinion(of_question, candidates, faults), max(scores)
    # The fault ranker's word that nothing fits counts as far as the documents are made of faults.
    of_faults = sum(bool(candidate.profile.fault) for candidate in candidates) / len(candidates)
    faults_cover = (
        of_faults**2 * sum(math.log((covered + 0.02) / (1.02 - covered)) for _, covered in opinion.values()) / 2
    )
    asked = _Asked(question)
    enriched = []
    for (profile, features), score in zip(candidates, scores, strict=True):
        cosine = cosines.get(profile.key, usual)
        right, covered = opinion.get(profile.fault, (0.0, 0.0))
        signals = {
            "cosine": (cosine - _USUAL_COSINE) * _COSINE_SCALE,
            "cosine_behind": (cosine - nearest) * _COSINE_SCALE,
            "fault_score": score / 5,
            "fault_score_behind": max(score - top_score, -15) / 5,
            "fault_right": right,
            "fault_covered": covered,
            "faults_cover": faults_cover,
            **{f"{name}_behind": features[name] - value for name, value in best.items()},
        }
        signals |= asked.against(profile)
        crossed = {
            "fault_for_how_to": profile.is_fault * of_question["not_a_fault"],
            "fault_for_symptom": bool(profile.fault) * of_question["names_symptoms"],
            "own_fault_score_behind": profile.is_fault * signals["fault_score_behind"],
            "other_language_cosine": signals["other_language"] * signals["cosine_behind"],
            "other_language_related": signals["other_language"] * features["body_related"],
        }
        enriched.append(Candidate(profile, features | signals | crossed))
    return enriched


def _fault_opinion(
    of_question: Features, candidates: Sequence[Candidate], ranker: FaultRanker
) -> dict[str, tuple[float, float]]:
    """Of the fault that it puts first."""
    if not (ranked := rank([each for each in candidates if each.profile.is_fault], ranker.order)):
        return {}
    features = confidence_features(of_question, ranked)
    return {ranked[0].profile.id: (ranker.right.probability(features), ranker.covered.probability(features))}


class _Asked:
    def __init__(self, question: Question) -> None:
        self._identifiers = [each for each in question.identifiers if each.digits > 2 or not _is_bare(each.keys)]
        self._small = [each for each in question.identifiers if each not in self._identifiers]
        self._is_chinese = bool(HAN_CHARACTER.search(question.text))
        atoms = set(grams(question.words)[0])
        self._numbers = {atom for atom in atoms if atom.strip("_").isdigit()}
        self._negates = "_not_" in atoms or any(head.startswith(NEGATED) for head in question.concepts)

    def against(self, profile: Profile) -> Features:
        numbers = {atom for atom in profile.name.atoms if atom.strip("_").isdigit()}
        negates = "_not_" in profile.name.atoms or any(head.startswith(NEGATED) for head in profile.name.concepts)
        printed = (
            identifier_match(self._identifiers, profile.identifiers | profile.opening | profile.named)
            if self._identifiers
            else 0.0
        )
        return {
            "is_fault": float(profile.is_fault),
            "within_fault": float(bool(profile.fault) and not profile.is_fault),
            "is_row": float(profile.is_row),
            "has_advice": float(profile.has_advice),
            "has_codes": float(bool(profile.codes)),
            "text_length": math.log1p(len(profile.text.encode())) - 5.5,
            "other_language": float(self._is_chinese != bool(HAN_CHARACTER.search(profile.text))),
            "identifier_named": identifier_match(self._identifiers, profile.named),
            "identifier_opens": identifier_match(self._identifiers, profile.opening),
            "number_opens": identifier_match(self._small, profile.opening | profile.named),
            "identifier_printed": printed,
            "identifier_missing": (1 - printed) * bool(self._identifiers),
            "number_agrees": float(bool(numbers & self._numbers)),
            "number_differs": float(bool(numbers and self._numbers) and not numbers & self._numbers),
            "negation_unasked": float(negates and not self._negates),
            "negation_agrees": float(negates and self._negates),
        }


def _is_bare(keys: frozenset[str]) -> bool:
    return any(key.isdigit() for key in keys)
