"""The ranker that is fitted on faults alone. Its order and its confidence are evidence for the later stages."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from importlib.resources import files
from operator import mul
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec import Struct
from rapidfuzz.distance import Indel

from kb.search.candidates import Candidate
from kb.search.features import Numbers
from kb.search.names import Features
from kb.search.profile import Profile

MODEL_FILE = files("kb.search") / "fault_ranker.json"
_TITLED = 0.6  # of the question's words


class Ranked(NamedTuple):
    profile: Profile
    features: Features
    score: float
    share: float  # of belief, among the candidates

    @property
    def id(self) -> str:
        """Of its fault, where it has one."""
        return self.profile.fault or self.profile.id

    @property
    def is_inside_fault(self) -> bool:
        """Whether it is a fault's passage that was found for more than the title, which all of them carry."""
        own, titled = (
            [self.features[f"{field}_{what}"] for what in ("atoms", "related")] for field in ("body", "name")
        )
        return self.id != self.profile.id and (own != titled or titled[0] < _TITLED)

    @property
    def is_matched_by_cause(self) -> bool:
        """Whether the question's words are in its causes, or else in its story, rather than in what is seen."""
        told, seen = (
            self.features[f"{field}_related"] + self.features[f"{field}_atoms"] for field in ("causes", "seen")
        )
        return told >= max(seen, 0.6) or self.features["body_related"] + self.features["body_atoms"] > seen + 0.5


def origin(ranked: Ranked) -> object:
    """Whose numbering a fault's codes belong to."""
    profile = ranked.profile
    return profile.makes or profile.models or profile.document


class Linear(Struct, frozen=True):
    weights: dict[str, float]
    bias: float = 0.0

    def score(self, features: Features) -> float:
        return float(sum(map(mul, self.weights.values(), map(features.__getitem__, self.weights)))) + self.bias

    def probability(self, features: Features) -> float:
        return _logistic(self.score(features))


def _logistic(score: float) -> float:
    return (1 + math.tanh(score / 2)) / 2


class Network(Struct, frozen=True, dict=True):
    """One hidden layer of rectified units."""

    inputs: dict[str, list[float]]  # each feature's weight on each unit
    biases: list[float]
    outputs: list[float]
    bias: float

    @cached_property
    def _matrix(self) -> Numbers:
        return np.array(list(self.inputs.values()))

    def probability(self, features: Features) -> float:
        units = np.maximum([features[name] for name in self.inputs] @ self._matrix + self.biases, 0)
        return _logistic(float(units @ self.outputs) + self.bias)


class FaultRanker(Struct, frozen=True):
    order: Linear
    right: Network  # that the first candidate is a right answer
    covered: Network  # that the documents hold one


@cache
def shipped_fault_ranker() -> FaultRanker:
    return msgspec.json.decode(MODEL_FILE.read_bytes(), type=FaultRanker)


def rank(candidates: Sequence[Candidate], order: Linear) -> list[Ranked]:
    """Best first. Of faults that read the same, as in two copies of a manual, only the first is kept."""
    scored = ((round(order.score(each.features), 6), each) for each in candidates)
    return best_first(scored, lambda profile: profile.body.normalised)


def best_first(scored: Iterable[tuple[float, Candidate]], sameness: Callable[[Profile], str]) -> list[Ranked]:
    """With their shares of belief. Of candidates that are the same, only the first is kept."""
    distinct: dict[str, tuple[float, Candidate]] = {}
    for score, candidate in sorted(scored, key=lambda pair: -pair[0]):
        distinct.setdefault(sameness(candidate.profile), (score, candidate))
    best = max((score for score, _ in distinct.values()), default=0.0)
    total = sum(math.exp(score - best) for score, _ in distinct.values())
    return [Ranked(*candidate, score, math.exp(score - best) / total) for score, candidate in distinct.values()]


def confidence_features(of_question: Features, ranked: Sequence[Ranked]) -> Features:
    first = ranked[0]
    alike = (
        Indel.normalized_similarity(first.profile.seen.normalised, other.profile.seen.normalised)
        for other in ranked[:5]
    )
    return {
        **{f"question_{name}": value for name, value in of_question.items()},
        **first.features,
        "score": first.score / 5,
        "share": first.share,
        "lead": min(first.score - ranked[1].score, 5.0) / 2 if len(ranked) > 1 else 2.5,
        "share_of_three": sum(other.share for other in ranked[:3]),
        "share_of_alike": sum(other.share * likeness for other, likeness in zip(ranked, alike, strict=False)),
    }
