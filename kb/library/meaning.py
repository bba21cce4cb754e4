"""What the encoder adds to a search by words: papers that say it otherwise, or in the other language."""

from collections.abc import Sequence

import numpy as np

from extraction.folding import HAN_CHARACTER
from kb.library.index import Hit, key_of
from kb.library.space import Floats, Space, unit

_LEAST_COSINE = 0.64  # below it, two texts are on different subjects; it goes with the encoder
_FROM_THE_NEAREST = 0.08  # how much lower a cosine may be than the best, for a paper that is listed on that alone
# Weights, where having each term of the query once is worth about 1.
_CLOSENESS, _AGREEMENT = 0.2, 0.3
_CLOSENESS_ACROSS = 1.0, 0.35  # stands in for words too, of which a paper has more of a short query's than a long one's
_LEADERS = 15
_SAMPLE = 200  # characters that tell a text's language


class Meaning:
    """A query's vector, among the papers'."""

    def __init__(self, text: str, vector: Floats, space: Space) -> None:
        self._vector, self._space, self._is_chinese = vector, space, _is_chinese(text)

    def neighbours(self, limit: int) -> list[str]:
        """The keys of the nearest papers."""
        return self._space.nearest(self._vector, limit, _LEAST_COSINE)

    def translations(self, hits: Sequence[Hit]) -> set[str]:
        """The ids of those on the subject, but in the other language, where they cannot share the query's words."""
        across = [*filter(self._is_across, hits)]
        cosines = self._vectors(across) @ self._vector
        least = max(_LEAST_COSINE, cosines.max(initial=0) - _FROM_THE_NEAREST)
        return {hit.id for hit, cosine in zip(across, cosines, strict=True) if cosine >= least}

    def reordered(self, hits: Sequence[Hit], breadth: float, trust: float) -> list[Hit]:
        """A paper gains by being close to the query, and close to the best papers, which stand for the query's field.

        `breadth` runs from 0, for a word or two, to 1. `trust` is in the categories, which tell a field better.
        """
        vectors = unit(self._vectors(hits) - self._space.centre)
        weights = np.where([*map(self._is_across, hits)], np.interp(breadth, (0, 1), _CLOSENESS_ACROSS), _CLOSENESS)
        scores = np.array([hit.score for hit in hits]) + weights * (vectors @ unit(self._vector - self._space.centre))
        leaders = unit(vectors[np.argsort(-scores)[:_LEADERS]].sum(axis=0))
        scores += _AGREEMENT * breadth * (1 - trust) * (vectors @ leaders)
        return [hits[at]._replace(score=float(scores[at])) for at in np.argsort(-scores, kind="stable").tolist()]

    def _vectors(self, hits: Sequence[Hit]) -> Floats:
        return self._space.vectors([key_of(hit.paper) for hit in hits])

    def _is_across(self, hit: Hit) -> bool:
        return _is_chinese(hit.paper.text) != self._is_chinese


def _is_chinese(text: str) -> bool:
    return len(HAN_CHARACTER.findall(text, 0, _SAMPLE)) * 8 > min(len(text), _SAMPLE)
