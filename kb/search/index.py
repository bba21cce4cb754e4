"""The index that finds candidate faults and passages. It is derived from the graph, and can be deleted at any time."""

import math
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum, auto
from functools import lru_cache, wraps
from typing import Concatenate, ParamSpec, TypeVar

import msgspec
import tantivy
from tantivy import Occur, Query

from extraction.errors import PaiguError
from kb.search.profile import Profile
from kb.vocabulary.text import grams, normalise

P = ParamSpec("P")
T = TypeVar("T")
_PROFILES_KEPT = 4000
_FREQUENCIES_KEPT = 30_000
_DECODER = msgspec.msgpack.Decoder(Profile)

Progress = Callable[[int, int], None]


class Field(StrEnum):
    SEEN = auto()
    CAUSES = auto()
    BODY = auto()
    SOUND = auto()
    MAKE = auto()
    MODEL = auto()
    MACHINE = auto()
    CODE = auto()
    WORDING = auto()  # of a fact, after its meaning and a colon
    DOCUMENT = auto()
    KIND = auto()
    KEY = auto()  # of its vector
    GIST = auto()
    IDENTIFIER = auto()
    FAULT_CODE = auto()  # as an identifier
    OPENS = auto()  # an identifier that it is about


Weighted = tuple[Field, str, float]
FAULTS: list[Weighted] = [(Field.KIND, "fault", 0.0)]


def concept_term(head: str) -> str:
    return "#" + head.replace(" ", "_")


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    for field in Field:
        tokenizer = "whitespace" if field in (Field.SEEN, Field.CAUSES, Field.BODY, Field.SOUND) else "raw"
        builder.add_text_field(field, tokenizer_name=tokenizer, index_option="freq")
    builder.add_text_field("version", tokenizer_name="raw", index_option="basic")
    builder.add_bytes_field("profile", stored=True)
    return builder.build()


SCHEMA = _schema()


class DamagedIndexError(PaiguError):
    def __init__(self) -> None:
        super().__init__("the search index was damaged, and is being rebuilt")


def _noting_damage(read: Callable[Concatenate["Snapshot", P], T]) -> Callable[Concatenate["Snapshot", P], T]:
    @wraps(read)
    def checked(snapshot: "Snapshot", /, *arguments: P.args, **options: P.kwargs) -> T:
        try:
            return read(snapshot, *arguments, **options)
        except BaseException as error:
            if not is_damage(error):
                raise
            snapshot.is_damaged = True
            raise DamagedIndexError from error

    return checked


def is_damage(error: BaseException) -> bool:
    """Tantivy reports a bad file as a ValueError, or panics, and the class of a panic cannot be imported."""
    return isinstance(error, ValueError | msgspec.DecodeError) or type(error).__name__ == "PanicException"


class Snapshot:
    """The index as it stood at one moment."""

    def __init__(self, searcher: tantivy.Searcher) -> None:
        self._searcher = searcher
        self.size = searcher.num_docs
        self.is_damaged = False

        @lru_cache(_PROFILES_KEPT)
        def profile(segment: int, number: int) -> Profile:
            return _DECODER.decode(searcher.doc(tantivy.DocAddress(segment, number))["profile"][0])

        self._profile, self._frequency = profile, lru_cache(_FREQUENCIES_KEPT)(searcher.doc_freq)

    @_noting_damage
    def _holders(self, field: Field, term: str) -> int:
        return min(self._frequency(field, term), self.size)

    def has(self, field: Field, term: str) -> bool:
        return self._holders(field, term) > 0

    @_noting_damage
    def count(self, field: Field, term: str) -> int:
        """Exact, where a term's frequency also counts deleted entries."""
        return self.with_all([[(field, term, 1.0)]], 1)[1]

    def has_text(self, text: str) -> bool:
        atoms, pairs = grams(normalise(text))
        return all(self.has(Field.BODY, term) for term in pairs or atoms)

    def share_held(self, normalised: str) -> float:
        """Of its words and its pairs of Chinese characters, the share that some document has."""
        atoms, pairs = grams(normalised)
        terms = [*(atom for atom in atoms if atom.isascii()), *(pair for pair in pairs if "_" not in pair)]
        return sum(self.has(Field.BODY, term) for term in terms) / (len(terms) or 1)

    @_noting_damage
    def starting_with(self, field: Field, prefix: str) -> list[str]:
        return [term for term, _ in self._searcher.terms_with_prefix(field, prefix, limit=50)]

    def rarity(self, field: Field, term: str) -> float:
        """Inverse document frequency, scaled to lie between 0 and 1 whatever the size of the index."""
        return math.log((self.size + 2) / (self._holders(field, term) + 1)) / math.log(self.size + 2)

    @_noting_damage
    def search(
        self, terms: Iterable[Weighted], limit: int, *within: Sequence[Weighted], without: Sequence[Weighted] = ()
    ) -> list[Profile]:
        """The best matches for `terms`, among the entries that have some term of each list in `within`."""
        clauses = [(Occur.Must, _any_of(terms)), *((Occur.Must, _any_of(choice)) for choice in within if choice)]
        clauses += [(Occur.MustNot, _any_of(without))] if without else []
        query = Query.boolean_query(clauses) if len(clauses) > 1 else clauses[0][1]
        return self._profiles(self._searcher.search(query, limit, count=False))

    @_noting_damage
    def of_version(self, version: str) -> list[Profile]:
        query = Query.term_query(SCHEMA, "version", version, "basic")
        hits = self._searcher.search(query, self._frequency("version", version), count=False).hits
        return [self._profile.__wrapped__(address.segment_ord, address.doc) for _, address in hits]  # past the cache

    @_noting_damage
    def with_all(self, choices: Iterable[Iterable[Weighted]], limit: int) -> tuple[list[Profile], int]:
        """Entries that have a term of each choice, and how many there are in all."""
        found = self._searcher.search(Query.boolean_query([(Occur.Must, _any_of(terms)) for terms in choices]), limit)
        return self._profiles(found), found.count or 0  # type: ignore[attr-defined]

    def _profiles(self, found: tantivy.SearchResult) -> list[Profile]:
        return [self._profile(address.segment_ord, address.doc) for _, address in found.hits]

    @_noting_damage
    def terms(self, field: str, prefix: str = "") -> list[str]:
        """In order, and only those of faults that are still there."""
        holders = Query.regex_query(SCHEMA, field, f"{prefix}.*") if prefix else Query.all_query()
        return sorted(term for term, faults in self._searcher.terms_with_prefix(field, prefix, holders) if faults)


def _any_of(terms: Iterable[Weighted]) -> Query:
    return Query.boolean_query(
        [
            (Occur.Should, Query.boost_query(Query.term_query(SCHEMA, field, term, "freq"), weight))
            for field, term, weight in terms
        ]
    )
