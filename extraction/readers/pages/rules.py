"""A page's rules: their pieces joined, and sorted into the nets that touch each other."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from extraction.readers.pages.shapes import Box

TOLERANCE = 3  # points
_SHORTEST = 6
_MOST_RULES = 1500  # in each direction; more are a drawing


class Rule(NamedTuple):
    at: float
    start: float
    end: float


class Net(NamedTuple):
    level: list[Rule]
    upright: list[Rule]


def joined_rules(boxes: Sequence[Box]) -> Net:
    level = (Rule(box.y, box.left, box.right) for box in boxes if box.width > box.height)
    upright = (Rule(box.x, box.top, box.bottom) for box in boxes if box.width <= box.height)
    return Net(_joined(level), _joined(upright))


def _joined(pieces: Iterable[Rule]) -> list[Rule]:
    in_line: list[list[Rule]] = []
    for piece in sorted(pieces):
        if in_line and piece.at - in_line[-1][0].at <= TOLERANCE / 2:
            in_line[-1].append(piece)
        else:
            in_line.append([piece])
    rules = []
    for group in in_line:
        whole, *rest = sorted(group, key=lambda piece: piece.start)
        for piece in rest:
            if piece.start > whole.end + TOLERANCE:
                rules.append(whole)
                whole = piece
            elif piece.end > whole.end:
                whole = Rule(whole.at, whole.start, piece.end)
        rules.append(whole)
    return [rule for rule in rules if rule.end - rule.start >= _SHORTEST]


def nets(rules: Net) -> Iterator[Net]:
    if not all(0 < len(each) <= _MOST_RULES for each in rules):
        return
    (y, left, right), (x, top, bottom) = np.array(rules.level).T[:, :, None], np.array(rules.upright).T
    touching = (left - TOLERANCE <= x) & (x <= right + TOLERANCE) & (top - TOLERANCE <= y) & (y <= bottom + TOLERANCE)
    unseen = touching.any(axis=1)
    while unseen.any():
        level, count = np.arange(len(unseen)) == unseen.argmax(), 0
        while level.sum() > count:
            count, upright = level.sum(), touching[level].any(axis=0)
            level = touching[:, upright].any(axis=1)
        unseen &= ~level
        yield Net([rules.level[i] for i in np.flatnonzero(level)], [rules.upright[i] for i in np.flatnonzero(upright)])
