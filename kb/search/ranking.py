"""The two learned stages: one orders all the candidates, and one the first few, once the reranker has read them."""

import math
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import msgspec
import numpy as np
from msgspec import Struct

from kb.search.candidates import Candidate
from kb.search.fault_ranker import Linear, Ranked, best_first
from kb.search.names import Features
from kb.search.profile import Profile

MODEL_FILE = files("kb.search") / "ranking.json"
_SHOWN_TOGETHER = 3  # passages apart


class Stage(Struct, frozen=True):
    order: Linear
    right: Linear  # that the first result answers the question
    covered: Linear  # that the documents hold an answer


class Thresholds(Struct, frozen=True):
    """docs/search.md says how they are chosen."""

    answer_from: float
    offer_from: float
    hopeless_below: float  # a first stage that gives the documents less chance than this needs no reranker


class Ranking(Struct, frozen=True):
    first: Stage
    second: Stage
    thresholds: Thresholds


@cache
def shipped_ranking() -> Ranking:
    return msgspec.json.decode(MODEL_FILE.read_bytes(), type=Ranking)


def ordered(candidates: Sequence[Candidate], order: Linear) -> list[Ranked]:
    """Best first. Of entries that say the same, only the first is kept."""
    scored = ((round(order.score(each.features), 5), each) for each in candidates)
    return best_first(scored, lambda profile: profile.gist)


def reranked(entries: Sequence[Ranked], scores: Sequence[float]) -> list[Candidate]:
    """The first few entries, with the reranker's scores and what the first stage made of them."""
    return [
        Candidate(entry.profile, entry.features | {"reranker": score / 3, "first_belief": math.log(entry.share + 1e-6)})
        for entry, score in zip(entries, scores, strict=False)
    ]


def results(entries: Sequence[Ranked]) -> list[Ranked]:
    """Entries that would be shown together are one result, with the belief of them all."""
    found: list[Ranked] = []
    for entry in entries:
        same = next((at for at, result in enumerate(found) if is_one_result(result.profile, entry.profile)), None)
        if same is None:
            found.append(entry)
        else:
            found[same] = found[same]._replace(share=found[same].share + entry.share)
    return sorted(found, key=lambda result: -result.share)


def is_one_result(one: Profile, other: Profile) -> bool:
    if one.fault or other.fault:
        return one.fault == other.fault
    is_same_section = (one.document, one.section) == (other.document, other.section)
    return is_same_section and abs((one.position or 0) - (other.position or 0)) <= _SHOWN_TOGETHER


def confidence_features(of_question: Features, found: Sequence[Ranked]) -> Features:
    first, shares = found[0], np.array([result.share for result in found])
    return {
        **{f"question_{name}": value for name, value in of_question.items()},
        **first.features,
        "best_reranker": max(result.features.get("reranker", 0.0) for result in found),
        # A document that does not say which machine it is about may be about the one that no document names.
        "foreign_machine": of_question["absent_machine"] * (1 - first.features["machine_unstated"]),
        "belief": math.log((first.share + 0.01) / (1.01 - first.share)),
        "lead": min(math.log(first.share / (shares[1:2].sum() + 1e-6)), 6) / 3,
        "entropy": float(-(shares * np.log(shares + 1e-9)).sum()),
    }
