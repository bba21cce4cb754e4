"""Fitting the linear models that order candidates and judge a result."""

from collections.abc import Sequence
from operator import itemgetter

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from kb.search.fault_ranker import Linear
from kb.search.features import Numbers
from kb.search.names import Features


def fit_order(
    lists: Sequence[tuple[Sequence[Features], Sequence[bool]]], penalty: float, least_spread: float = 0.2
) -> Linear:
    """Maximise the softmax probability that falls on each list's right entries."""
    usable = [(rows, right) for rows, right in lists if any(right)]
    names = list(usable[0][0][0])
    features, spread = _scaled([row for rows, _ in usable for row in rows], names, least_spread)
    right = np.array([label for _, labels in usable for label in labels])
    sizes = [len(rows) for rows, _ in usable]
    starts, group = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(sizes)), sizes)

    def loss(weights: Numbers) -> tuple[float, Numbers]:
        scores = features @ weights
        mass = np.exp(scores - np.maximum.reduceat(scores, starts)[group])
        total, good = np.add.reduceat(mass, starts), np.add.reduceat(mass * right, starts)
        gradient = (mass / total[group] - mass * right / good[group]) @ features / len(sizes)
        return np.log(total / good).mean() + penalty * weights @ weights, gradient + 2 * penalty * weights

    weights = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return Linear(dict(zip(names, rounded(weights / spread), strict=True)))


def fit_probability(rows: Sequence[Features], labels: Sequence[bool], penalty: float) -> Linear:
    names = list(rows[0])
    features, spread = _scaled(rows, names, 0.2)
    model = LogisticRegression(C=1 / (2 * penalty * len(rows)), max_iter=1000).fit(features, labels)
    return Linear(dict(zip(names, rounded(model.coef_[0] / spread), strict=True)), rounded(model.intercept_)[0])


def rounded(numbers: Numbers) -> list[float]:
    return [round(float(number), 3) + 0.0 for number in numbers]


def _scaled(rows: Sequence[Features], names: Sequence[str], least_spread: float) -> tuple[Numbers, Numbers]:
    """A feature that is seldom set is not blown up to the size of the others."""
    features = np.array([*map(itemgetter(*names), rows)], float)
    spread = np.maximum(features.std(axis=0), least_spread)
    return features / spread, spread
