"""The default recommender: the wording and the meaning that a paper shares with the query, and the query's field."""

import itertools
import math
from collections import Counter
from functools import partial
from typing import NamedTuple

from msgspec.structs import asdict

from extraction.literature.records import Paper
from kb.library.index import Field, Hit, Snapshot, key_of
from kb.library.meaning import Meaning
from kb.library.words import Word, phrases
from kb.vocabulary.text import grams, normalise

_MOST_TERMS = 64
_MOST_SHARED = 6
_CATEGORY_BONUS = 0.5  # where having each term of the query once is worth about 1
_TELLS_ITS_FIELD = 40  # terms that the library has; a few say little of their field, and should simply be found
# A paper worth reading has half of a subject of a few terms, and less and less of a longer text.
_SHORT, _SHORT_COVERAGE, _LEAST_COVERAGE = 5, 0.5, 0.04
_CANDIDATES = 60  # each way; more than chat ever lists, so that its pages are of one order


class Recommendation(NamedTuple):
    id: str
    paper: Paper
    score: float
    shared: tuple[str, ...]  # the query's terms that the paper has, the most telling first
    coverage: float  # how much of the query's wording it has, from 0 to 1

    def as_json(self) -> dict[str, object]:
        return {"id": self.id, **asdict(self.paper), "score": round(self.score, 4), "shared": self.shared}


class Interest:
    """A query, weighed against the library."""

    def __init__(self, index: Snapshot, text: str) -> None:
        self.text = text
        self._phrases = [[(word, normalise(word.folded)) for word in phrase] for phrase in phrases(text)]
        counts = Counter(term for phrase in self._phrases for term in _terms("".join(form for _, form in phrase)))
        papers = {term: index.papers_with(term) for term in counts}
        boosts = {term: 1 + math.log(count) for term, count in counts.items()}
        self._worth = {term: boosts[term] * index.rarity(papers[term]) for term in counts}
        self._total = sum(self._worth.values()) or 1.0
        known = sorted((term for term in counts if papers[term]), key=self._worth.__getitem__, reverse=True)
        self.weights = {term: boosts[term] / self._total for term in known[:_MOST_TERMS]}
        self.length = len(counts)

    def explain(self, hit: Hit) -> Recommendation:
        wording = normalise(hit.paper.text)
        coverage = sum(worth for term, worth in self._worth.items() if term in wording) / self._total
        return Recommendation(*hit, self._shared(wording), coverage)

    def _shared(self, wording: str) -> tuple[str, ...]:
        """The longest runs of whole words that the paper has too."""
        runs: dict[str, tuple[Word, Word]] = {}
        for phrase in self._phrases:
            start = 0
            while start < len(phrase):
                end, run = start, ""
                while end < len(phrase) and run + phrase[end][1] in wording:
                    end, run = end + 1, run + phrase[end][1]
                if run.strip("_0123456789") and (len(run) > 1 or self.length == 1):  # no bare number or character
                    runs.setdefault(run, (phrase[start][0], phrase[end - 1][0]))
                start = max(end, start + 1)
        whole = [run for run in runs if not any(run in other for other in runs if other != run)]
        whole.sort(key=lambda run: -sum(self._worth.get(term, 0) for term in _terms(run)))
        return tuple(self.text[runs[run][0].start : runs[run][1].end] for run in whole[:_MOST_SHARED])


def _terms(normalised: str) -> list[str]:
    """Pairs, and words. A single character says too little, unless it stands alone."""
    atoms, pairs = grams(normalised)
    return pairs + [atom for atom in atoms if len(atom) > 1 or not pairs]


def recommend(index: Snapshot, text: str, meaning: Meaning | None, limit: int) -> list[Recommendation]:
    interest = Interest(index, text)
    return [interest.explain(hit) for hit in _search(index, interest, meaning, limit)[:limit]]


def worth_reading(index: Snapshot, text: str, meaning: Meaning | None, limit: int) -> list[Recommendation]:
    """Less those that only happen to share a word with the text."""
    interest = Interest(index, text)
    least = max(_LEAST_COVERAGE, _SHORT_COVERAGE * min(_SHORT / (interest.length or 1), 1))
    hits = _search(index, interest, meaning, limit)
    translations = meaning.translations(hits) if meaning else set()
    found = map(interest.explain, hits)
    worthy = (each for each in found if (each.shared and each.coverage >= least) or each.id in translations)
    return list(itertools.islice(worthy, limit))


def _search(index: Snapshot, interest: Interest, meaning: Meaning | None, limit: int) -> list[Hit]:
    """The best by words and the nearest by vectors, in one order."""
    if not interest.length:
        return []
    breadth, trust = min(len(interest.weights) / _TELLS_ITS_FIELD, 1), 0.0
    bonuses: list[float] = []
    if (classifier := index.classifier) and (trust := classifier.trust) and breadth:
        bonuses = (_CATEGORY_BONUS * trust * breadth * classifier.probabilities(interest.text)).tolist()
    limit = max(limit, _CANDIDATES)
    search = partial(index.search, Field.TEXT, interest.weights, limit, title=interest.text, bonuses=bonuses)
    hits = search()
    if not meaning:
        return hits
    found = {key_of(hit.paper) for hit in hits}
    if others := [key for key in meaning.neighbours(limit) if key not in found]:
        hits += search(among=others)
    return meaning.reordered(hits, breadth, trust)
