"""The index of the papers. It is derived from the store, and can be deleted at any time."""

import math
import shutil
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple

import msgspec
import tantivy
from tantivy import Occur, Query

from extraction.folding import squeeze
from extraction.literature.records import Paper
from kb.graph.model import digest
from kb.graph.store import GraphStore
from kb.library.categories import Classifier, train_classifier
from kb.library.store import changes, is_demo, papers_by_id
from kb.library.words import heading
from kb.search.index import Progress
from kb.vocabulary.text import grams, normalise

_FORMAT = 2  # raise it whenever terms or the classifier are made differently
_WRITER_BYTES = 100_000_000
_RELEARN_AFTER = 0.1  # of the papers have changed; until then a new one is placed by the classifier as it stands
_STATE, _CLASSIFIER = "state", "classifier"  # kept among the papers, so that one commit changes all three


class Field(StrEnum):
    TEXT = auto()
    HEADING = auto()
    TITLE = auto()  # whole
    CATEGORY = auto()  # its place among the classifier's
    ID = auto()
    KEY = auto()


class Hit(NamedTuple):
    id: str
    paper: Paper
    score: float


def key_of(paper: Paper) -> str:
    """Names its vector."""
    return digest(paper.text)


class _State(msgspec.Struct):
    format: int = _FORMAT
    applied: set[str] = set()  # the store's changes
    may_change: int = 0  # papers, before the categories are learned again


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    for field in Field:
        tokenizer = "whitespace" if field in (Field.TEXT, Field.HEADING) else "raw"
        builder.add_text_field(field, tokenizer_name=tokenizer, index_option="freq")
    builder.add_bytes_field("stored", stored=True)
    return builder.build()


_SCHEMA = _schema()
_DECODER = msgspec.msgpack.Decoder(tuple[str, Paper])


class Snapshot:
    """The index as it stood at one moment."""

    def __init__(self, searcher: tantivy.Searcher) -> None:
        self._searcher = searcher
        state, classifier = self._stored(_STATE), self._stored(_CLASSIFIER)
        self.state = msgspec.msgpack.decode(state, type=_State) if state else _State()
        self.classifier = Classifier(classifier) if classifier else None
        self.size = searcher.num_docs - bool(state) - bool(classifier)

    def papers_with(self, term: str) -> int:
        return min(self._searcher.doc_freq(Field.TEXT, term), self.size)

    def rarity(self, papers: int) -> float:
        """What BM25 gives for one mention of a term that so many papers have."""
        return math.log(1 + (self._searcher.num_docs - papers + 0.5) / (papers + 0.5))

    def paper(self, paper_id: str) -> Paper | None:
        stored = None if paper_id in (_STATE, _CLASSIFIER) else self._stored(paper_id)
        return _DECODER.decode(stored)[1] if stored else None

    def keys(self) -> set[str]:
        return {key for key, papers in self._searcher.terms_with_prefix(Field.KEY, "", Query.all_query()) if papers}

    def text(self, key: str) -> str:
        return _DECODER.decode(self._stored(key, Field.KEY) or b"")[1].text

    def search(
        self,
        field: Field,
        terms: Mapping[str, float],
        limit: int,
        *,
        title: str = "",
        bonuses: Sequence[float] = (),
        among: Sequence[str] = (),
    ) -> list[Hit]:
        """By weighted BM25, plus the bonus of each paper's category. A paper with this very title comes first.

        Given keys to search `among`, it scores those papers alone, whether or not they have a term.
        """
        matches = [Query.boost_query(_term(field, term), weight) for term, weight in terms.items()]
        if title := squeeze(title):
            matches.append(Query.const_score_query(_term(Field.TITLE, title), 2.0))
        query = Query.boolean_query([(Occur.Should, match) for match in matches])
        if among:
            chosen = Query.const_score_query(Query.term_set_query(_SCHEMA, Field.KEY, list(among)), 0.0)
            query = Query.boolean_query([(Occur.Must, chosen), (Occur.Should, query)])
        if bonuses:
            extras = (
                Query.const_score_query(_term(Field.CATEGORY, str(at)), bonus) for at, bonus in enumerate(bonuses)
            )
            query = Query.boolean_query([(Occur.Must, query), *((Occur.Should, extra) for extra in extras)])
        hits = self._searcher.search(query, min(limit, self.size + 1), count=False).hits
        return [Hit(*_DECODER.decode(self._searcher.doc(address)["stored"][0]), score) for score, address in hits]

    def _stored(self, key: str, field: Field = Field.ID) -> bytes | None:
        hits = self._searcher.search(_term(field, key), 1).hits
        return self._searcher.doc(hits[0][1])["stored"][0] if hits else None


def _term(field: Field, term: str) -> Query:
    return Query.term_query(_SCHEMA, field, term, "freq")


def follow(
    store: GraphStore, folder: Path, progress: Progress | None = None, *, may_rebuild: bool = True
) -> Snapshot | None:
    """Bring the index up to date with the store, or give None for a forbidden rebuild. The caller holds a lock."""
    try:
        index, held = _open(folder)
    except ValueError:  # damaged, or of another format
        shutil.rmtree(folder)
        index, held = _open(folder)
    log = changes(store)
    if held.state.applied == log.keys():
        return held
    touched = {paper_id for change in log.keys() - held.state.applied for paper_id in log[change]}
    # Changes that the store does not know of mean that it is another store, or an older copy.
    is_small_step = held.state.applied <= log.keys() and len(touched) <= held.state.may_change
    if not (is_small_step or may_rebuild):
        return None
    writer = index.writer(_WRITER_BYTES, 1)
    if is_small_step:
        papers, classifier = papers_by_id(store, list(touched)), held.classifier
        state = _State(applied=set(log), may_change=held.state.may_change - len(touched))
        for key in (*touched, _STATE):
            writer.delete_documents_by_term(Field.ID, key)
    else:
        papers = papers_by_id(store)
        state = _State(applied=set(log), may_change=int(len(papers) * _RELEARN_AFTER))
        writer.delete_all_documents()
        saved = train_classifier([paper for key, paper in papers.items() if not is_demo(key)])
        classifier = Classifier(saved) if saved else None
        if saved:
            writer.add_document(_record(_CLASSIFIER, saved))
    for done, (paper_id, paper) in enumerate(papers.items(), 1):
        writer.add_document(_entry(paper_id, paper, classifier))
        if progress and done % 1000 == 0:
            progress(done, len(papers))
    writer.add_document(_record(_STATE, msgspec.msgpack.encode(state)))
    writer.commit()
    writer.wait_merging_threads()
    index.reload()
    return Snapshot(index.searcher())


def _open(folder: Path) -> tuple[tantivy.Index, Snapshot]:
    folder.mkdir(parents=True, exist_ok=True)
    index = tantivy.Index(_SCHEMA, str(folder))
    index.config_reader("Manual")
    snapshot = Snapshot(index.searcher())
    if snapshot.state.format != _FORMAT:
        raise ValueError(f"{folder} is of format {snapshot.state.format}")
    return index, snapshot


def _record(key: str, stored: bytes) -> tantivy.Document:
    record = tantivy.Document()
    record.add_text(Field.ID, key)
    record.add_bytes("stored", stored)
    return record


def _entry(paper_id: str, paper: Paper, classifier: Classifier | None) -> tantivy.Document:
    entry = _record(paper_id, msgspec.msgpack.encode((paper_id, paper)))
    entry.add_text(Field.KEY, key_of(paper))
    headed = " ".join(_terms(heading(paper)))
    entry.add_text(Field.HEADING, headed)
    entry.add_text(Field.TEXT, " ".join((headed, *_terms(paper.text))))  # so the heading counts twice
    if title := squeeze(paper.title):
        entry.add_text(Field.TITLE, title)
    if classifier:
        entry.add_text(Field.CATEGORY, str(classifier.place(paper)))
    return entry


def _terms(text: str) -> Iterable[str]:
    atoms, pairs = grams(normalise(text))
    return atoms + pairs
