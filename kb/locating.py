"""Finding a quotation in another reading of the same file, where words may be added, lost or in another order."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

_PROBE = 6  # characters
_RAREST = 4
_TRIED = 12  # places of each rare probe


class Match(NamedTuple):
    start: int
    end: int
    share: float  # of the quotation that stands there


class Finder:
    """Each quotation is cut into short probes, and one pass over the text finds them all. Give it squeezed text."""

    def __init__(self, text: str, quotations: Iterable[str]) -> None:
        self._places: dict[str, list[int]] = {probe: [] for each in quotations for _, probe in _probes(each)}
        for length in set(map(len, self._places)):
            for at in range(len(text) - length + 1):
                if (places := self._places.get(text[at : at + length])) is not None:
                    places.append(at)

    def find(self, quotation: str, after: int = 0) -> Match:
        """Where most of it stands. Of equally good places, the first from `after` on, or else the last before."""
        probes = _probes(quotation)
        present = [(offset, probe) for offset, probe in probes if self._places[probe]]
        starts: set[int] = set()
        for offset, probe in sorted(present, key=lambda pair: len(self._places[pair[1]]))[:_RAREST]:
            places = self._places[probe]
            first = max(bisect_left(places, after + offset) - 1, 0)
            starts.update(place - offset for place in places[first : first + _TRIED])
        best, most = Match(after, after, 0), 0.0
        for start in sorted(starts, key=lambda start: (start < after - len(quotation) / 2, abs(start - after))):
            found = [(self._nearest(probe, start + offset), start + offset, len(probe)) for offset, probe in present]
            # A probe far from its expected place may be a neighbour's, so it counts for less.
            near = [(at, size, 1 - abs(at - expected) / len(quotation)) for at, expected, size in found]
            near = [each for each in near if each[2] >= 0.5]
            if (weight := sum(closeness for _, _, closeness in near)) > most:
                ends = [*chain.from_iterable((at, at + size) for at, size, _ in near)]
                best, most = Match(min(ends), max(ends), len(near) / len(probes)), weight
            if most == len(probes):
                break
        return best

    def _nearest(self, probe: str, expected: int) -> int:
        places = self._places[probe]
        at = bisect_left(places, expected)
        return min(places[max(at - 1, 0) : at + 1], key=lambda place: abs(place - expected))


def _probes(quotation: str) -> list[tuple[int, str]]:
    last = max(len(quotation) - _PROBE, 0)
    return [(at, quotation[at : at + _PROBE]) for at in (*range(0, last, _PROBE), last) if quotation]
