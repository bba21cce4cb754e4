"""The literature library: the papers in the store, and an index that follows them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from enum import StrEnum, auto
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from extraction.errors import PaiguError
from extraction.literature.records import Paper
from kb.graph.store import GraphStore
from kb.library.store import has_papers, papers_by_id, revision

if TYPE_CHECKING:  # a server with no library does not load these
    from extraction.encoders import Encoders
    from kb.library.fusion.model import FusionSearch
    from kb.library.index import Snapshot
    from kb.library.meaning import Meaning
    from kb.library.recommender import Recommendation
    from kb.library.space import Floats
    from kb.library.vectors import Vectors
    from kb.search.index import Progress

LONGEST_QUERY = 10_000  # characters
MOST_RESULTS = 200


class Model(StrEnum):
    DEFAULT = auto()
    FUSION = auto()


class Library:
    def __init__(self, store: GraphStore, folder: Path, encoders: "Encoders") -> None:
        self.store, self.encoders, self._folder = store, encoders, folder
        self.fusion_file = folder / "fusion.npz"
        self._fusion: tuple[object, FusionSearch] | None = None
        self._lock = FileLock(folder / "lock")  # between threads as well as processes
        self._current: tuple[str, Snapshot | None] = "", None
        self._put_off = ""  # the revision that there was no time to rebuild the index for

    def index(self, *, in_a_hurry: bool = False) -> "Snapshot | None":
        """The papers as they stand, or None if there are none. While another is updating them, as they stood.

        In a hurry it neither waits for that other nor rebuilds the index itself.
        """
        current = revision(self.store)
        if current == self._current[0] or (in_a_hurry and current == self._put_off):
            return self._current[1]
        if has_papers(self.store):
            with suppress(Timeout), self._lock.acquire(blocking=not in_a_hurry and self._current[1] is None):
                self._refresh(may_rebuild=not in_a_hurry)
        else:
            self._current = current, None
        return self._current[1]

    def recommend(self, text: str, limit: int, model: Model = Model.DEFAULT) -> list["Recommendation"]:
        if not (index := self.index()):
            return []
        from kb.library.recommender import Interest, recommend

        if model == Model.DEFAULT:
            return recommend(index, text, self._meaning(index, text), limit)
        hits = self._fusion_search(index).search(text, self.encoders.encode([text]), limit)
        return list(map(Interest(index, text).explain, hits))

    def worth_reading(self, text: str, limit: int, *, like: str = "") -> list["Recommendation"]:
        """For the text, or for the paper whose id is `like`."""
        if not (index := self.index()):
            return []
        from kb.library.recommender import worth_reading

        if paper := index.paper(like):
            text = paper.text
        found = worth_reading(index, text, self._meaning(index, text), limit + 1)
        return [each for each in found if each.id != like][:limit]

    @contextmanager
    def changing(self, progress: "Progress | None" = None) -> Iterator[GraphStore]:
        """Change papers inside this: the index is then updated here, and not in some user's next query."""
        with self._lock:
            yield self.store
            self._refresh(progress)

    def encode(self, progress: "Progress | None" = None) -> None:
        """Give every paper its vector now. Until it has one, a paper is found by its words."""
        self._vectors.complete(self.index(), progress)

    def vectors_of(self, papers: Sequence[Paper]) -> "Floats":
        from kb.library.index import key_of

        if (index := self.index()) and (space := self._vectors.space(index)):
            return space.vectors([*map(key_of, papers)])
        raise PaiguError("the papers are still being encoded; try again in a minute")

    def warm_up(self) -> None:
        """Spare the first query a wait."""
        self.recommend("文献", 1)

    def close(self) -> None:
        if "_vectors" in vars(self):
            self._vectors.close()

    @cached_property
    def _vectors(self) -> "Vectors":
        from kb.library.vectors import Vectors

        return Vectors(self._folder / "vectors", self.encoders)

    def _meaning(self, index: "Snapshot", text: str) -> "Meaning | None":
        from kb.library.meaning import Meaning

        space = self._vectors.space(index)
        return Meaning(text, self.encoders.encode([text])[0], space) if space else None

    def _fusion_search(self, index: "Snapshot") -> "FusionSearch":
        from kb.library.fusion.model import FusionModel, FusionSearch

        saved = self.fusion_file.is_file() and self.fusion_file.stat().st_mtime_ns
        version = index, self._vectors.space(index), saved
        if not self._fusion or self._fusion[0] != version:
            model = FusionModel.load(self.fusion_file)
            self._fusion = version, FusionSearch(model, papers_by_id(self.store), self.vectors_of)
        return self._fusion[1]

    def _refresh(self, progress: "Progress | None" = None, *, may_rebuild: bool = True) -> None:
        from kb.library.index import follow

        current = revision(self.store)
        if snapshot := follow(self.store, self._folder / "index", progress, may_rebuild=may_rebuild):
            self._current = current, snapshot if snapshot.size else None
        else:
            self._put_off = current
