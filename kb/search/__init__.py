"""A question in; ranked faults and passages out, and how sure that ranking is. Scope, retrieve, rerank, calibrate."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from extraction.encoders import Encoders
from kb.graph.model import Document
from kb.search.candidates import BY_VECTOR, Candidate, find_candidates
from kb.search.fault_ranker import Ranked, shipped_fault_ranker
from kb.search.features import Evidence
from kb.search.index import Snapshot
from kb.search.names import Features
from kb.search.question import Message, Question
from kb.search.ranking import Ranking, Stage, confidence_features, ordered, reranked, results, shipped_ranking
from kb.search.reading import QuestionReader
from kb.search.scope import Subjects
from kb.search.signals import with_signals
from kb.search.vectors import Vectors
from kb.search.verdict import Verdict, verdict_on
from kb.vocabulary import Vocabulary
from kb.vocabulary.spelling import Speller

__all__ = ["Finding", "Search", "Verdict"]

MOST_RESULTS = 16
MOST_RERANKED = 10
_LIKELY = 0.85
_WORTH_RERANKING = 0.01  # of belief


class Retrieved(NamedTuple):
    question: Question
    of_question: Features
    candidates: Sequence[Candidate]


class Finding(NamedTuple):
    question: Question
    verdict: Verdict
    ranked: Sequence[Ranked] = ()
    right: float = 0.0  # the probability that the first is a right answer
    covered: float = 0.0  # the probability that the documents hold one
    of_question: Features = {}
    doubtful: Sequence[Ranked] = ()  # the entries that the reranker has yet to decide between

    @property
    def is_offered(self) -> bool:
        return self.verdict in (Verdict.SURE, Verdict.UNSURE)

    @property
    def is_likely(self) -> bool:
        """Enough to outvote the intent that the message was taken for."""
        return self.verdict == Verdict.SURE or (self.is_offered and self.covered >= _LIKELY)


class Sources(NamedTuple):
    """The knowledge base as it stood at one moment."""

    words: Snapshot
    vectors: Vectors
    documents: Sequence[Document]
    corrected: Mapping[str, str]  # the ids of faults, and of their documents


class Search:
    def __init__(self, vocabulary: Vocabulary, speller: Speller, encoders: Encoders, sources: Sources) -> None:
        self.vocabulary, self.encoders = vocabulary, encoders
        self.index, self.vectors, documents, self.corrected = sources
        self.documents = {document.id: document for document in documents}
        self.reader = QuestionReader(vocabulary, speller, self.index, Subjects(documents, self.index))

    def find(self, messages: Sequence[Message], held: str = "", *, from_cause: bool = False) -> Finding:
        return self.settle(self.shortlist(self.reader.read(messages, held, from_cause=from_cause)))

    def shortlist(self, question: Question) -> Finding:
        """Quick, and provisional until it is settled."""
        return first_stage(self.retrieve(question), shipped_ranking())

    def settle(self, finding: Finding) -> Finding:
        if not finding.doubtful:
            return finding
        texts = [entry.profile.text for entry in worth_reranking(finding.doubtful)]
        return second_stage(finding, self.encoders.rerank(finding.question.text, texts).tolist(), shipped_ranking())

    def retrieve(self, question: Question) -> Retrieved:
        if not (question.is_searchable and self.index.size):
            return Retrieved(question, {}, [])
        evidence = Evidence(question, self.vocabulary, self.index)
        vector = self.encoders.encode([question.text])[0] if question.describes else None
        nearest = (
            []
            if vector is None or question.codes
            else self.vectors.nearest(vector, question.scope.documents, BY_VECTOR)
        )
        candidates = find_candidates(evidence, self.index, nearest, self.corrected.keys())
        cosines = {} if vector is None else self.vectors.cosines(vector, [each.profile.key for each in candidates])
        of_question = evidence.of_question() | evidence.unmet_by([each.profile for each in candidates])
        return Retrieved(
            question, of_question, with_signals(question, of_question, candidates, cosines, shipped_fault_ranker())
        )


def first_stage(retrieved: Retrieved, ranking: Ranking) -> Finding:
    question, of_question, candidates = retrieved
    if not question.is_searchable:
        return Finding(question, Verdict.NOT_UNDERSTOOD)
    if not candidates:
        return Finding(question, Verdict.UNKNOWN_CODE if question.codes else Verdict.NOT_COVERED)
    entries = ordered(candidates, ranking.first.order)[:MOST_RESULTS]
    finding = _judged(question, of_question, results(entries), ranking.first, ranking)
    by = ranking.thresholds
    is_looked_up = question.codes and (not question.describes or len(entries) == 1)
    is_clear = is_looked_up or finding.covered < by.hopeless_below
    return finding if is_clear else finding._replace(doubtful=entries)


def worth_reranking(entries: Sequence[Ranked]) -> list[Ranked]:
    return [entry for at, entry in enumerate(entries[:MOST_RERANKED]) if at < 2 or entry.share >= _WORTH_RERANKING]


def second_stage(finding: Finding, scores: Sequence[float], ranking: Ranking) -> Finding:
    entries = ordered(reranked(finding.doubtful, scores), ranking.second.order)
    return _judged(finding.question, finding.of_question, results(entries), ranking.second, ranking)


def _judged(question: Question, of_question: Features, ranked: list[Ranked], stage: Stage, ranking: Ranking) -> Finding:
    if question.codes and (question.scope.documents or not question.describes):
        # What a code names comes before what mentions it.
        ranked.sort(key=lambda result: -result.features["code"] * (1 + bool(result.profile.codes) * 2))
    features = confidence_features(of_question, ranked)
    right = stage.right.probability(features)
    if question.from_cause:  # only the fault ranker has learnt such questions
        right = ranked[0].features["fault_right"]
    covered = max(stage.covered.probability(features), right)
    verdict = verdict_on(question, ranked, right, covered, ranking.thresholds)
    return Finding(question, verdict, ranked, right, covered, of_question)
