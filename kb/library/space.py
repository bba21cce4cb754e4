"""The papers' vectors in memory, and the way to those nearest a query."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

_COMPARED_IN_FULL = 1000
_AT_ONCE = 10_000  # vectors unpacked


def unit(rows: Floats) -> Floats:
    scaled: Floats = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-9)
    return scaled


def pack(vectors: Floats) -> NDArray[np.int8]:
    packed: NDArray[np.int8] = np.rint(vectors * 127 / abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)
    return packed


class Space:
    """Holds at least one vector. `centre` is what the papers have in common, and so tells none from another."""

    def __init__(self, keys: Sequence[str], packed: NDArray[np.int8]) -> None:
        self._keys, self._packed = keys, packed
        self._rows = {key: row for row, key in enumerate(keys)}
        self.centre: Floats = self._unpacked(slice(None, None, len(keys) // _AT_ONCE + 1)).mean(axis=0)
        parts = (self._unpacked(slice(start, start + _AT_ONCE)) for start in range(0, len(keys), _AT_ONCE))
        self._signs = np.hstack([*map(self._signs_of, parts)])

    def nearest(self, vector: Floats, limit: int, least: float) -> list[str]:
        """The keys of those with a cosine of `least` or more. A large library is sifted by one bit a dimension."""
        rows = np.arange(len(self._keys))
        if len(rows) > _COMPARED_IN_FULL:
            distances = np.zeros(len(rows), np.uint16)
            for signs, asked in zip(self._signs, self._signs_of(vector[None]), strict=True):
                distances += np.bitwise_count(signs ^ asked)
            rows = np.argpartition(distances, _COMPARED_IN_FULL)[:_COMPARED_IN_FULL]
        cosines = self._unpacked(rows) @ vector
        return [self._keys[rows[at]] for at in np.argsort(-cosines)[:limit] if cosines[at] >= least]

    def vectors(self, keys: Sequence[str]) -> Floats:
        """One that is not yet encoded stands at the centre."""
        rows = np.array([self._rows.get(key, -1) for key in keys], np.int64)
        return np.where(rows[:, None] < 0, self.centre, self._unpacked(rows))

    def _unpacked(self, rows: slice | NDArray[np.int64]) -> Floats:
        return unit(self._packed[rows].astype(np.float32))

    def _signs_of(self, vectors: Floats) -> NDArray[np.uint64]:
        """A column for each."""
        return np.ascontiguousarray(np.packbits(vectors > self.centre, axis=1).view(np.uint64).T)
