"""Which words of a quotation answer the question."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from extraction.identifiers import opening_keys, printed_keys
from extraction.outline.passages import CELL_BREAK
from kb.search import Search
from kb.search.index import Field, concept_term
from kb.search.names import identifier_match
from kb.search.question import Question
from kb.vocabulary.text import grams, normalise

_SENTENCE = re.compile(r"\S.{10,}?(?:[。！？]|[.!?](?= [A-Z])|$)|\S.*")
_LONGEST_ROW = 200
_IDENTIFIER_WEIGHT = 3


class Marked(NamedTuple):
    line: int
    start: int
    end: int


def answering_words(lines: Sequence[str], question: Question, search: Search) -> Marked | None:
    """The sentence or row that has most of the question's rarer words, in either language."""
    rarity = search.index.rarity
    words = {term: rarity(Field.BODY, term) for terms in grams(question.words) for term in terms}
    concepts = {head: rarity(Field.BODY, concept_term(head)) for head in question.concepts}

    def weight(place: Marked) -> float:
        text = lines[place.line][place.start : place.end]
        normalised = normalise(search.vocabulary.rewrite(text))
        heads = {concept.head for concept in search.vocabulary.concepts(normalised)}
        shared = sum(value for term, value in words.items() if term in normalised)
        shared += sum(value for head, value in concepts.items() if head in heads)
        keys = frozenset(printed_keys(text) | opening_keys(text) if question.identifiers else ())
        return shared + _IDENTIFIER_WEIGHT * identifier_match(question.identifiers, keys)

    places = [Marked(number, *span) for number, line in enumerate(lines) for span in _units(line)]
    best = max(places, key=weight, default=None)
    return best if best and weight(best) else None


def _units(line: str) -> list[tuple[int, int]]:
    if CELL_BREAK in line and len(line) <= _LONGEST_ROW:
        return [(0, len(line))]
    return [sentence.span() for sentence in _SENTENCE.finditer(line)]
