"""Looking around the graph, as opposed to diagnosing: parts, entities and similar faults."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from kb.aliases import Aliases
from kb.graph.model import Fault, Kind, Node, edges_of
from kb.graph.store import GraphStore
from kb.search import Search
from kb.search.features import Evidence
from kb.search.index import FAULTS, Field, Weighted, concept_term
from kb.search.question import Question
from kb.vocabulary.text import grams, normalise

_COMMONPLACE = 40  # a remedy that this many faults share ("call support") says nothing about any
_FEWEST_SHARED = 0.2
_NEAR_ENOUGH = 0.6
_NEAR_IN_LETTERS = 0.75  # any two English phrases share many
_ENTITY_SAMPLE = 30
MOST_FAULTS = 200


class Listing(NamedTuple):
    ids: list[str]
    total: int


class Similar(NamedTuple):
    fault: Fault
    shared: list[str]


class Entity(NamedTuple):
    node: Node
    aliases: list[Node]
    faults: list[Fault]


def faults_of(search: Search, question: Question, limit: int) -> Listing:
    """The faults that have every part, word and kind of equipment that the question names."""
    atoms, pairs = grams(question.unlisted_words)
    required: list[list[Weighted]] = [[(Field.SEEN, concept_term(head), 1.0)] for head in sorted(question.concepts)]
    required += [[(Field.BODY, term, 1.0)] for term in pairs or (atoms if not question.concepts else ())]
    equipment = Evidence(question, search.vocabulary, search.index).equipment_terms()
    named = {
        Field.MAKE: question.makes,
        Field.MODEL: question.models | question.units,
        Field.MACHINE: question.machines,
    }
    required += [[term for term in equipment if term[0] == field] for field, keys in named.items() if keys]
    if not (required or question.scope.documents):
        return Listing([], 0)
    profiles, total = search.index.with_all([*required, FAULTS, *filter(None, [question.scope.terms])], MOST_FAULTS)
    profiles.sort(key=lambda profile: (not question.concepts <= profile.name.concepts, profile.order))
    return Listing([profile.id for profile in profiles[:limit]], total)


def similar_faults(store: GraphStore, aliases: Aliases, fault: Fault, limit: int) -> list[Similar]:
    """By the causes and remedies that they share; the rarer, the more it counts."""
    nodes = (edge.target for edge in edges_of(fault.record) if edge.target.kind in (Kind.CAUSE, Kind.REMEDY))
    wordings = {node: aliases.wordings(node) for node in nodes}
    holders = store.faults_with([wording for same in wordings.values() for wording in same], _COMMONPLACE)
    weights: defaultdict[str, float] = defaultdict(float)
    shared: dict[str, list[str]] = {}
    for node, same in wordings.items():
        ids = sorted({holder for wording in same for holder in holders[wording]})
        for other in ids if len(ids) < _COMMONPLACE else ():
            if other != fault.id:
                weights[other] += (2 if node.kind == Kind.CAUSE else 1) / len(ids)
                shared.setdefault(other, []).append(node.text)
    others = store.faults([other for other, weight in weights.items() if weight >= _FEWEST_SHARED])
    others.sort(key=lambda other: (-round(weights[other.id], 6), *other.place))
    return [Similar(other, shared[other.id]) for other in others[:limit]]


def find_entity(store: GraphStore, aliases: Aliases, search: Search, question: Question) -> Entity | None:
    """The node whose wording has the longest subsequence in common with the question, so typos do not hide it."""
    terms = Evidence(question, search.vocabulary, search.index).search_terms()
    terms += [(Field.CODE, key.number, 10.0) for key in question.codes]
    sample = sorted(
        store.faults([profile.id for profile in search.index.search(terms, _ENTITY_SAMPLE, FAULTS)]),
        key=lambda f: f.place,
    )
    nodes = {node: None for fault in sample for node in _nodes(fault)}
    name = search.vocabulary.without_filler(question.wording)
    likeness = {node: LCSseq.normalized_similarity(name, search.vocabulary.without_filler(node.text)) for node in nodes}
    best = max(nodes, key=likeness.__getitem__, default=None)
    if best is None or likeness[best] < (_NEAR_IN_LETTERS if name.isascii() else _NEAR_ENOUGH):
        return None
    if best.kind == Kind.FAULT:
        return Entity(best, [], [fault for fault in sample if fault.record.name == best.text])
    wordings = aliases.wordings(best)
    ids = sorted({holder for holders in store.faults_with(wordings, MOST_FAULTS).values() for holder in holders})
    return Entity(best, wordings[1:], sorted(store.faults(ids[:MOST_FAULTS]), key=lambda fault: fault.place))


def _nodes(fault: Fault) -> Iterator[Node]:
    yield Node(Kind.FAULT, fault.record.name)
    yield from (edge.target for edge in edges_of(fault.record))


def closest_cause(fault: Fault, question: Question) -> str | None:
    asked = set(grams(question.words)[0])
    causes = [cause.text for cause in fault.record.causes]
    return max(causes, key=lambda text: len(asked.intersection(grams(normalise(text))[0])), default=None)
