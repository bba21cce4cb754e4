"""Retrieval: the faults and passages that could be meant, by identifiers, by words and by vectors."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from kb.search.features import Evidence
from kb.search.index import Field, Snapshot, Weighted
from kb.search.names import Features
from kb.search.profile import Profile
from kb.search.question import Question

_BY_WORDS = 32
_BY_CODE = 20
BY_VECTOR = 24


class Candidate(NamedTuple):
    profile: Profile
    features: Features


def find_candidates(
    evidence: Evidence, index: Snapshot, nearest: Sequence[int] = (), corrected: Set[str] = frozenset()
) -> list[Candidate]:
    """Another make's text is never a candidate, nor, when a code was given, one without that code."""
    question, terms, scope = evidence.question, evidence.search_terms(), evidence.question.scope.terms
    identifiers = evidence.identifier_terms()
    found = index.search([*identifiers, *terms], _BY_CODE, identifiers, scope) if identifiers else []
    by_words = [] if question.codes else _varied(index, terms, scope)
    keys = [(Field.KEY, str(key), 1 / place) for place, key in enumerate(nearest, 1)]
    found += by_words + (index.search(keys, 2 * BY_VECTOR, scope) if keys and not question.codes else [])
    # What the owner has corrected or rejected must not come back as a passage.
    kept = {profile.id: profile for profile in found if profile.is_fault or profile.fault not in corrected}
    profiles = sorted(kept.values(), key=lambda profile: (profile.order, profile.id))
    candidates = list(map(Candidate, profiles, evidence.of_faults(profiles)))
    candidates = [candidate for candidate in candidates if not _is_foreign(candidate, question)]
    if any(candidate.features["model_exact"] for candidate in candidates):
        candidates = [c for c in candidates if c.features["model_exact"] or not _is_variant(c.profile, question)]
    if question.codes:
        candidates = [candidate for candidate in candidates if _has_code(candidate)]
        if any(candidate.features["code"] == 1 for candidate in candidates):  # then ERR12 is not "12" in some story
            candidates = [c for c in candidates if c.features["code"] or c.features["code_mentioned"] == 1]
    return candidates


def _varied(index: Snapshot, terms: Sequence[Weighted], scope: Sequence[Weighted]) -> list[Profile]:
    """A log's thousand like rows must not crowd out all else."""
    found = index.search(terms, _BY_WORDS, scope)
    gists = {profile.gist for profile in found}
    if len(found) == _BY_WORDS and len(gists) < _BY_WORDS / 2:
        found += index.search(terms, _BY_WORDS - len(gists), scope, without=[(Field.GIST, gist, 0.0) for gist in gists])
    return found


def _is_foreign(candidate: Candidate, question: Question) -> bool:
    """A sister model's manual mentions the name that was asked for, or has it inside its own."""
    profile, features = candidate
    is_outside = question.scope.documents and not features["in_scope"]
    is_sister = is_outside and question.models and profile.models and not features["model_exact"]
    return bool(features["make_differs"] or is_sister)


def _is_variant(profile: Profile, question: Question) -> bool:
    """Whether its model is the one that was named but for a last letter."""
    pairs = (sorted((asked, own), key=len) for asked in question.models for own in profile.models)
    return any(long[:-1] == short and long[-1].isalpha() and short[-1].isdigit() for short, long in pairs)


def _has_code(candidate: Candidate) -> bool:
    features = candidate.features
    vouched_for = features["make_agrees"] or features["model_agrees"] or features["in_scope"]
    foreign = features["machine_differs"] or (features["model_differs"] and features["code_mentioned"] < 1)
    return bool(features["code_mentioned"] and (vouched_for or not foreign))
