"""The knowledge base as one object: the graph, and an index that follows it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from extraction.atc.reader import InstructionReader
from extraction.encoders import Encoders, signature
from extraction.encoders.catalogue import ENCODER
from extraction.errors import PaiguError
from extraction.readers.decoding import decode
from kb.corrections.store import CorrectedStore
from kb.database import DatabaseError
from kb.graph.store import GraphStore
from kb.late_notes import LateNotes
from kb.library import Library
from kb.search import Search, Sources
from kb.search.index import Progress, Snapshot
from kb.search.indexing import FORMAT, update_index
from kb.search.vectors import Vectors
from kb.vocabulary import Vocabulary
from kb.vocabulary.spelling import Speller


class Knowledge:
    def __init__(
        self,
        store: GraphStore,
        index_folder: Path,
        plant_vocabulary: Path,
        encoders: Encoders,
        *,
        extractor: Path | None = None,
        atc_model: Path | None = None,
    ) -> None:
        self.extractor = extractor  # the folder of the plant's own model for prose, if it has one
        self.extracted = store  # as the documents have it: what ingestion compares with, and what a backup holds
        self.instructions = InstructionReader(atc_model)
        self.store = CorrectedStore(store)
        self.library = Library(store, index_folder / "library", encoders.untuned())
        self._index_folder = index_folder
        self._plant_vocabulary = plant_vocabulary
        self.encoders = encoders
        self._vectors: Vectors | None = None
        index_folder.mkdir(parents=True, exist_ok=True)
        self._lock = FileLock(index_folder / "lock")  # between threads as well as processes
        self.later = LateNotes(store)
        self._opened: tuple[bytes, Vocabulary, Speller] | None = None
        self._current: tuple[tuple[str, bytes], Search] | None = None

    def search(self, progress: Progress | None = None) -> Search:
        """A search of the documents as they stand. While another is updating the index, of them as they stood."""
        if self._current is None:
            with self._lock:
                return self._refresh(progress)
        if self._current[0] != (self.store.revision(), self._plant_words()) or self._current[1].index.is_damaged:
            with suppress(Timeout), self._lock.acquire(blocking=False):
                self._refresh(progress)
        return self._current[1]

    @contextmanager
    def changing(self, progress: Progress | None = None) -> Iterator[GraphStore]:
        """Change documents inside this: the index is then updated here, and not in some user's next turn."""
        with self._lock:
            yield self.extracted
            self._refresh(progress)

    @property
    def vectors(self) -> Vectors:
        """Those of a new document wait until someone encodes them. Meanwhile it is found by its words."""
        return self.search().vectors

    def close(self) -> None:
        self.library.close()
        if self._vectors:
            self._vectors.close()
        self.later.close()
        self.store.close()

    def _refresh(self, progress: Progress | None) -> Search:
        revision, words = self.store.revision(), self._plant_words()
        if self._opened is None or self._opened[0] != words:
            try:
                vocabulary = Vocabulary(decode(words))
            except PaiguError as error:
                raise PaiguError(f"{self._plant_vocabulary}: {error}") from error
            self._opened = words, vocabulary, Speller(vocabulary)
        _, vocabulary, speller = self._opened
        folder = self._index_folder / f"{FORMAT}-{vocabulary.signature}"
        for outdated in set(self._index_folder.glob("*-*")) - {folder}:
            shutil.rmtree(outdated, ignore_errors=True)
        damaged = bool(self._current and self._current[1].index.is_damaged)
        index = update_index(folder, self.store, vocabulary, progress, afresh=damaged)
        corrected = {fault.id: fault.document.id for fault in self.store.overlay()[0].values()}
        sources = Sources(index, self._vectors_of(index), self.extracted.documents(), corrected)
        self._current = (revision, words), Search(vocabulary, speller, self.encoders, sources)
        return self._current[1]

    def _vectors_of(self, index: Snapshot) -> Vectors:
        folder = self._index_folder / "vectors" / signature(ENCODER)
        for outdated in set(folder.parent.glob("*")) - {folder}:
            shutil.rmtree(outdated, ignore_errors=True)
        try:
            self._vectors = self._vectors if self._vectors and folder.is_dir() else Vectors(folder, self.encoders)
            self._vectors.follow(index)
        except DatabaseError:
            shutil.rmtree(folder, ignore_errors=True)
            self._vectors = Vectors(folder, self.encoders)
            self._vectors.follow(index)
        return self._vectors

    def _plant_words(self) -> bytes:
        return self._plant_vocabulary.read_bytes() if self._plant_vocabulary.is_file() else b""
