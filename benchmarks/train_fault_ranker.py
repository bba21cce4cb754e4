"""Fit kb.search.fault_fault_ranker.json on the practice questions: python -m benchmarks.train_fault_ranker

First prints, for each practice set, the figures of a ranker that was fitted on the other sets.
"""

import json
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import mean

import msgspec
import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from benchmarks.fitting import fit_order, rounded
from benchmarks.practice_sets import (
    Example,
    examples_of,
    knowledge_of,
    off_topic_rows,
    read_rows,
    small_plant_examples,
    worlds,
)
from kb.search.fault_ranker import MODEL_FILE, FaultRanker, Linear, Network, confidence_features, rank

_ORDER_PENALTY = 3e-4
_ALTERED_WEIGHT = 0.25  # of a question whose answer, or whose machine, was taken out of the documents
_NETWORKS, _UNITS, _EPOCHS, _NETWORK_PENALTY = 6, 12, 50, 0.1


def fit_confidence(examples: Sequence[Example], order: Linear, label: Callable[[list[bool]], bool]) -> Network:
    """`label` sees which of the first three are right. Several small networks are averaged into one."""
    withheld = [example.without_answer() for example in examples if example.row.sources and not example.question.codes]
    rows, labels, weights = [], [], []
    unlabelled = [example.without_machines() for example in examples if example.question.machines]
    for weight, group in ((1.0, examples), (_ALTERED_WEIGHT, withheld + unlabelled)):
        for example in group:
            if ranked := rank(example.candidates, order):
                rows.append(confidence_features(example.of_question, ranked))
                labels.append(label([example.row.accepts(candidate.profile) for candidate in ranked[:3]]))
                weights.append(weight)
    inputs = np.array([list(row.values()) for row in rows])
    options = {"alpha": _NETWORK_PENALTY, "max_iter": _EPOCHS, "learning_rate_init": 0.003}
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # they are stopped early on purpose
        networks = [
            MLPClassifier((_UNITS,), random_state=seed, **options).fit(inputs, labels, sample_weight=weights)
            for seed in range(_NETWORKS)
        ]
    return Network(
        dict(zip(rows[0], map(rounded, np.hstack([network.coefs_[0] for network in networks])), strict=True)),
        rounded(np.concatenate([network.intercepts_[0] for network in networks])),
        rounded(np.concatenate([network.coefs_[1][:, 0] for network in networks]) / _NETWORKS),
        round(mean(float(network.intercepts_[1][0]) for network in networks), 3),
    )


def fit(whole: Sequence[Example], small: Sequence[Example]) -> FaultRanker:
    lists = [([c.features for c in e.candidates], [e.row.accepts(c.profile) for c in e.candidates]) for e in whole]
    order, examples = fit_order(lists, _ORDER_PENALTY, least_spread=1), [*whole, *small]
    return FaultRanker(
        order, fit_confidence(examples, order, lambda hits: hits[0]), fit_confidence(examples, order, any)
    )


def figures(examples: Sequence[Example], ranker: FaultRanker) -> dict[str, float]:
    """Of its order alone, over the answerable questions."""
    answerable = [example for example in examples if example.row.sources]
    hits = [[e.row.accepts(each.profile) for each in rank(e.candidates, ranker.order)[:3]] for e in answerable]
    return {"top1": round(mean(any(own[:1]) for own in hits), 3), "top3": round(mean(map(any, hits)), 3)}


def main() -> None:
    sets: dict[str, list[Example]] = {}
    off_topic: list[Example] = []
    small = {world.name: list(small_plant_examples(world)) for world in worlds()}
    for number, world in enumerate(folders := worlds()):
        with knowledge_of(world) as knowledge:
            sets[world.name] = list(examples_of(knowledge.search(), read_rows(world)))
            off_topic += examples_of(knowledge.search(), off_topic_rows()[number :: len(folders)])

    def fit_on(names: Sequence[str]) -> FaultRanker:
        whole, few = ([example for name in names for example in group[name]] for group in (sets, small))
        return fit(whole + off_topic, few)

    for name in sets:
        ranker = fit_on([other for other in sets if other != name])
        for label, own in ((name, sets[name]), (f"{name}, in small parts", small[name])):
            print(json.dumps({"set": label, "questions": len(own), **figures(own, ranker)}), flush=True)
    ranker = fit_on(list(sets))
    Path(str(MODEL_FILE)).write_bytes(msgspec.json.encode(ranker) + b"\n")


if __name__ == "__main__":
    main()
