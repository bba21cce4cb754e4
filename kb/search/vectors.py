"""The vectors of what the index holds. They are kept by their text's key, so that no text is encoded twice."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from filelock import FileLock, Timeout
from numpy.typing import NDArray

from extraction.encoders import DIMENSIONS, Encoders
from kb.database import Database
from kb.search.index import Progress, Snapshot

Vector = NDArray[np.float32]
_MIGRATIONS = [
    [
        "CREATE TABLE prunings (count INTEGER NOT NULL)",
        "INSERT INTO prunings VALUES (0)",
        "CREATE TABLE portions (version TEXT PRIMARY KEY, document TEXT NOT NULL, keys TEXT NOT NULL)",
        """CREATE TABLE waiting (document TEXT NOT NULL, key INTEGER NOT NULL, text TEXT NOT NULL,
            UNIQUE (key, document))""",
        """CREATE TABLE vectors (id INTEGER PRIMARY KEY AUTOINCREMENT, document TEXT NOT NULL, key INTEGER NOT NULL,
            vector BLOB NOT NULL, UNIQUE (key, document))""",
    ]
]
_IN_LIST = "IN (SELECT value FROM json_each(?))"
_BATCH = 64
_LOADED_AT_ONCE = 20_000
_COMPARED_IN_FULL = 400


class _Signs(NamedTuple):
    """One bit a dimension, which is all that stays in memory."""

    prunings: int
    ids: NDArray[np.int64]
    documents: NDArray[np.int32]
    bits: NDArray[np.uint64]  # a column for each vector
    centre: Vector | None


def _no_signs(prunings: int) -> _Signs:
    return _Signs(
        prunings, np.zeros(0, np.int64), np.zeros(0, np.int32), np.zeros((DIMENSIONS // 64, 0), np.uint64), None
    )


class Vectors:
    def __init__(self, folder: Path, encoders: Encoders) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._database = Database(folder / "vectors.sqlite", _MIGRATIONS, durable=False)
        self._encoders, self._encoding = encoders, FileLock(folder / "lock")
        self._signs = _no_signs(0)
        self._numbers: dict[str, int] = {}

    def follow(self, index: Snapshot) -> None:
        """Note which texts are new, and drop the vectors of those that are gone."""
        wanted = set(index.terms("version"))
        held = dict(self._database.rows("SELECT version, document FROM portions"))
        if wanted == held.keys():
            return
        with self._database.transaction() as connection:
            for version in sorted(wanted - held.keys()):
                profiles = index.of_version(version)
                texts, document = {profile.key: profile.text for profile in profiles}, profiles[0].document
                connection.execute("REPLACE INTO portions VALUES (?, ?, ?)", (version, document, json.dumps([*texts])))
                connection.executemany(
                    """INSERT OR IGNORE INTO waiting SELECT ?1, ?2, ?3
                       WHERE NOT EXISTS (SELECT 1 FROM vectors WHERE document = ?1 AND key = ?2)""",
                    ((document, key, text) for key, text in texts.items()),
                )
            gone = held.keys() - wanted
            connection.executemany("DELETE FROM portions WHERE version = ?", ((version,) for version in gone))
            for document in {held[version] for version in gone}:
                for table in ("waiting", "vectors"):
                    connection.execute(
                        f"""DELETE FROM {table} WHERE document = ?1 AND key NOT IN
                            (SELECT value FROM portions, json_each(keys) WHERE portions.document = ?1)""",
                        (document,),
                    )
                connection.execute("UPDATE prunings SET count = count + 1")

    def waiting(self) -> int:
        return int(self._database.rows("SELECT count(*) FROM waiting")[0][0])

    def encode_waiting(self, progress: Progress | None = None) -> None:
        """One process does so at a time. Each batch is kept as it is done."""
        with self._encoding:
            total, done = self.waiting(), 0
            while count := self.encode_batch():
                done += count
                if progress:
                    progress(min(done, total), total)

    def encode_batch(self, size: int = _BATCH, *, wait: bool = True) -> int:
        with suppress(Timeout), self._encoding.acquire(blocking=wait):
            if not (rows := self._database.rows("SELECT key, document, text FROM waiting LIMIT ?", size)):
                return 0
            vectors = self._encoders.encode([text for _, _, text in rows])
            packed = np.rint(vectors * 127 / abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)
            with self._database.transaction() as connection:
                for (key, document, _), vector in zip(rows, packed, strict=True):
                    if connection.execute(
                        "DELETE FROM waiting WHERE key = ? AND document = ?", (key, document)
                    ).rowcount:
                        connection.execute(
                            "REPLACE INTO vectors VALUES (NULL, ?, ?, ?)", (document, key, vector.tobytes())
                        )
            return len(rows)
        return 0

    def nearest(self, vector: Vector, documents: frozenset[str], limit: int) -> list[int]:
        """Keys, nearest first. With no `documents`, of all."""
        signs = self.load()
        if signs.centre is None:
            return []
        ids, bits = signs.ids, signs.bits
        if documents:
            inside = np.isin(signs.documents, [self._numbers.get(document, -1) for document in documents])
            ids, bits = ids[inside], bits[:, inside]
        if len(ids) > _COMPARED_IN_FULL:
            distances = np.zeros(len(ids), np.uint16)
            for row, asked in zip(bits, _bits(vector[None] - signs.centre), strict=True):
                distances += np.bitwise_count(row ^ asked)
            ids = ids[np.argpartition(distances, _COMPARED_IN_FULL)[:_COMPARED_IN_FULL]]
        cosines = self._cosines(vector, "id", ids.tolist())
        return sorted(cosines, key=lambda key: (-cosines[key], key))[:limit]

    def cosines(self, vector: Vector, keys: list[int]) -> dict[int, float]:
        """Less the texts that are still waiting."""
        return self._cosines(vector, "key", keys)

    def load(self) -> _Signs:
        [(prunings, last)] = self._database.rows("SELECT count, (SELECT max(id) FROM vectors) FROM prunings")
        signs = self._signs if self._signs.prunings == prunings else _no_signs(prunings)
        if len(signs.ids) < _COMPARED_IN_FULL < (last or 0) and signs.ids.max(initial=0) < last:
            signs = _no_signs(prunings)  # its centre was of too few
        query = "SELECT id, document, vector FROM vectors WHERE id > ? ORDER BY id LIMIT ?"
        while (seen := int(signs.ids[-1:].sum())) < (last or 0) and (
            rows := self._database.rows(query, seen, _LOADED_AT_ONCE)
        ):
            ids, documents, blobs = zip(*rows, strict=True)
            vectors = _unpacked(blobs)
            centre = vectors.mean(axis=0) if signs.centre is None else signs.centre
            numbers = [self._numbers.setdefault(document, len(self._numbers)) for document in documents]
            signs = _Signs(
                prunings,
                np.append(signs.ids, ids),
                np.append(signs.documents, np.array(numbers, np.int32)),
                np.hstack([signs.bits, _bits(vectors - centre)]),
                centre,
            )
        self._signs = signs
        return signs

    def close(self) -> None:
        self._database.close()

    def _cosines(self, vector: Vector, column: str, values: list[int]) -> dict[int, float]:
        rows = dict(
            self._database.rows(f"SELECT key, vector FROM vectors WHERE {column} {_IN_LIST}", json.dumps(values))
        )
        return dict(zip(rows, np.einsum("ij,j", _unpacked(tuple(rows.values())), vector).tolist(), strict=True))


def _unpacked(blobs: tuple[bytes, ...]) -> Vector:
    vectors = np.frombuffer(b"".join(blobs), np.int8).reshape(-1, DIMENSIONS).astype(np.float32)
    return np.asarray(vectors / np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None])


def _bits(vectors: Vector) -> NDArray[np.uint64]:
    return np.ascontiguousarray(np.packbits(vectors > 0, axis=1).view(np.uint64).T)
