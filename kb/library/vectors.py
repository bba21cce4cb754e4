"""The papers' vectors on disk. Each is kept under its text's key, so that no text is encoded twice."""

import json
import logging
import shutil
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
from filelock import FileLock

from extraction.encoders import DIMENSIONS, Encoders, signature
from extraction.encoders.catalogue import UNTUNED_ENCODER
from extraction.errors import PaiguError
from kb.database import Database, DatabaseError
from kb.library.index import Snapshot
from kb.library.space import Space, pack
from kb.search.index import Progress

logger = logging.getLogger(__name__)

_MIGRATIONS = [["CREATE TABLE vectors (key TEXT PRIMARY KEY, vector BLOB NOT NULL)"]]
_IN_LIST = "IN (SELECT value FROM json_each(?))"
_BATCH = 32  # also the most that a query waits for


class Vectors:
    def __init__(self, folder: Path, encoders: Encoders) -> None:
        self._folder, self._encoders = folder / signature(UNTUNED_ENCODER), encoders
        self._turn = FileLock(folder.with_suffix(".lock"))  # between processes, a batch at a time
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._worker: threading.Thread | None = None
        self._loaded: tuple[Snapshot | None, Space | None] = None, None

    def complete(self, index: Snapshot | None, progress: Progress | None = None) -> None:
        """Encode every new paper, and drop the vectors of papers that are gone and of other encoders."""
        for outdated in set(self._folder.parent.glob("*")) - {self._folder}:
            shutil.rmtree(outdated, ignore_errors=True)
        wanted, held = index.keys() if index else set(), self._held()
        with self._database() as database, database.transaction() as connection:
            connection.execute(f"DELETE FROM vectors WHERE key {_IN_LIST}", (json.dumps([*held - wanted]),))
        if index and wanted - held:
            self._encode(index, wanted - held, progress)

    def space(self, index: Snapshot) -> Space | None:
        """The vectors that there are. Where many are missing, they are encoded in the background."""
        with self._lock:
            if self._loaded[0] is not index:
                wanted = index.keys()
                if len(missing := wanted - self._held()) <= _BATCH:
                    self._encode(index, missing)
                elif not self._worker:
                    self._worker = threading.Thread(target=self._catch_up, args=(index, missing))
                    self._worker.start()
                self._loaded = index, self._load(wanted)
            return self._loaded[1]

    def close(self) -> None:
        self._closed.set()
        if worker := self._worker:
            worker.join()

    def _catch_up(self, index: Snapshot, keys: set[str]) -> None:
        def report(done: int, total: int) -> None:
            if done % (_BATCH * 32) == 0 or done == total:
                logger.info("Encoding papers: %d/%d", done, total)

        try:
            self._encode(index, keys, report)
        except PaiguError as error:
            logger.error("%s", error)
        else:
            with self._lock:
                self._loaded = None, None
        finally:
            self._worker = None

    def _encode(self, index: Snapshot, keys: set[str], progress: Progress | None = None) -> None:
        ordered = sorted(keys)
        with self._database() as database:
            for start in range(0, len(ordered), _BATCH):
                if self._closed.is_set():
                    return
                batch = ordered[start : start + _BATCH]
                with self._turn:  # another process may have done these meanwhile
                    done = database.rows(f"SELECT key FROM vectors WHERE key {_IN_LIST}", json.dumps(batch))
                    if left := [key for key in batch if (key,) not in done]:
                        packed = pack(self._encoders.encode([*map(index.text, left)]))
                        with database.transaction() as connection:
                            rows = zip(left, map(np.ndarray.tobytes, packed), strict=True)
                            connection.executemany("INSERT INTO vectors VALUES (?, ?)", rows)
                if progress:
                    progress(start + len(batch), len(ordered))

    def _held(self) -> set[str]:
        with self._database() as database:
            return {key for (key,) in database.rows("SELECT key FROM vectors")}

    def _load(self, wanted: set[str]) -> Space | None:
        with self._database() as database:
            held = {key: vector for key, vector in database.rows("SELECT key, vector FROM vectors") if key in wanted}
        packed = np.frombuffer(b"".join(held.values()), np.int8).reshape(-1, DIMENSIONS)
        return Space([*held], packed) if held else None

    @contextmanager
    def _database(self) -> Iterator[Database]:
        def opened() -> Database:
            self._folder.mkdir(parents=True, exist_ok=True)
            return Database(self._folder / "vectors.sqlite", _MIGRATIONS, durable=False)

        try:
            database = opened()
        except DatabaseError:  # it is derived, so a damaged one is begun again
            shutil.rmtree(self._folder)
            database = opened()
        with closing(database):
            yield database
