"""Rules that are typed: rows of dashes, and tables drawn with a font's corners and bars."""

import numpy as np

from extraction.readers.pages.fonts import UNKNOWN
from extraction.readers.pages.letters import Letters
from extraction.readers.pages.shapes import Box

_SHORTEST_RUN = 8  # letters
_DASHES = [ord(letter) for letter in "-=—+"]


def typed_rules(letters: Letters) -> tuple[Letters, list[Box]]:
    """The letters that are text, and the rules that the others draw."""
    codes = letters["code"]
    bars = (letters["text"] == UNKNOWN) | (codes >> 7 == 0x2500 >> 7) | (codes == ord("|"))
    places = np.flatnonzero(bars | np.isin(codes, _DASHES))
    if len(places) < _SHORTEST_RUN:
        return letters, []
    left, right, size = letters["left"], letters["right"], letters["size"]
    middle = letters["y"] - 0.3 * size
    apart = (np.diff(places) > 1) | (np.abs(left[places[1:]] - right[places[:-1]]) > 0.3 * size[places[1:]])
    ends = np.r_[0, np.flatnonzero(apart) + 1, len(places)]
    drawn, rules = np.zeros(len(letters), bool), []
    runs = [places[ends[index] : ends[index + 1]] for index in np.flatnonzero(np.diff(ends) >= _SHORTEST_RUN / 2)]
    runs = [run for run in runs if (np.diff(codes[run]) == 0).mean() >= 0.5 and 0 < codes[run[1]] != ord(UNKNOWN)]
    strokes = {codes[run[1]] for run in runs if len(run) >= _SHORTEST_RUN}
    for run in runs:
        if len(run) >= _SHORTEST_RUN or (codes[run[1]] in strokes and bars[run].all()):
            drawn[run] = True
            inset = (right[run[0]] - left[run[0]]) / 2
            y = float(middle[run[0]])
            rules.append(Box(float(left[run[0]] + inset), y, float(right[run[-1]] - inset), y))
    if rules:
        # A bar is part of a rule if another stands right above it.
        places = np.flatnonzero(
            (bars | (drawn & (codes == ord("+")))) & np.isin(letters["font"], letters["font"][drawn])
        )
        x = np.round((left + right) / 2)
        places = places[np.lexsort((middle[places], x[places]))]
        upper, lower = places[:-1], places[1:]
        drop = middle[lower] - middle[upper]
        stacked = (x[upper] == x[lower]) & (drop < 1.4 * size[upper])
        upper, lower = upper[stacked], lower[stacked]
        drawn[upper] = drawn[lower] = True
        rules += map(Box, x[upper].tolist(), middle[upper].tolist(), x[upper].tolist(), middle[lower].tolist())
        kinds = letters["font"] << 32 | codes
        drawn |= bars & (codes != ord("|")) & np.isin(kinds, kinds[drawn])
    return letters[~drawn], rules
