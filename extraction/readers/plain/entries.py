"""The line that opens each entry of a list of alarms, tasks or parameters: a code of one shape, and a title."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import takewhile

from extraction.folding import HAN
from extraction.readers.plain.lines import CUES, Line, width

ENTRY_LEVEL = 7
_OPENING = re.compile(
    rf"[\[【]?(?P<word>[a-z]{{4,9}} (?:code |no\. ?)?|[{HAN}]{{2,4}} ?)?"
    r"(?P<code>0x[\da-f]+|[a-z]{1,4}[-._ ]?\d[\da-f]*|(?(word)\d{1,7}|\d{3,7})|\d\d(?=-\d\d-| \d{3} ))"
    r"(?:[-. ~]\d+|\[\d+\])*[a-z]?"
    r"(?:[\]】]|\.?(?![!-9;-~]))"
)
_FEWEST, _MANY = 3, 100
_SHORT_TITLE = 50  # columns
_DEEPEST_LABEL = 8  # lines
_LONGEST_TITLE = 3  # lines


def mark_entries(lines: Sequence[Line]) -> None:
    families = defaultdict(list)
    for at, line in enumerate(lines):
        if shape := _shape(line):
            families[shape].append(at)
    labels = Counter(line.label for line in lines)
    for family in families.values():
        for at in _entries(lines, family, labels):
            lines[at].level = ENTRY_LEVEL


def _shape(line: Line) -> str:
    found = _OPENING.match(line.folded)
    if not found or line.level is not None or CUES["logged"].match(line.folded) or CUES["counted"].match(line.folded):
        return ""
    if found["word"] and line.text[0].islower():
        return ""
    return f"{found['word'] or ''}|{'0' if found['code'][0].isdigit() else 'a'}"


def _entries(lines: Sequence[Line], family: Sequence[int], everywhere: Counter[str]) -> list[int]:
    """Those that the document's usual first label follows; where entries have no labels, those that stand apart."""
    members = set(family)
    labels = {at: _label_below(lines, at, members, everywhere) for at in family}
    counts = Counter(filter(None, labels.values()))
    usual = {label for label, count in counts.items() if count > 1 and 20 * count >= everywhere[label]}
    labelled = {at for at in family if labels[at] in usual and not _runs_on(lines, at)}
    if 2 * len(labelled) < len(family) and len(labelled) < _MANY:  # parts and pins that happen to begin lines
        labelled = set()
    if len(labelled) > 1:  # an entry may begin with a rarer label
        labelled |= {at for at in family if lines[at - 1].stops and usual & _labels_in(lines, at, members)}
    apart = {at for at in family if _stands_apart(lines, at, members, needs_gap=2 * len(labelled) > len(family))}
    if len(labelled) < _FEWEST and 2 * len(apart) <= len(family):
        return []
    return sorted(labelled | apart) if len(labelled | apart) >= _FEWEST else []


def _label_below(lines: Sequence[Line], at: int, members: set[int], everywhere: Counter[str]) -> str:
    for below in range(at + 1, min(at + 1 + _LONGEST_TITLE, len(lines))):
        above, line = lines[below - 1], lines[below]
        if line.label and everywhere[line.label] > 1:
            return line.label
        if (above.stops and not above.raw.endswith(" ")) or (below in members and not _runs_on(lines, below)):
            break
    return ""


def _labels_in(lines: Sequence[Line], at: int, members: set[int]) -> set[str]:
    following = range(at + 1, min(at + _DEEPEST_LABEL, len(lines)))
    return {lines[below].label for below in takewhile(lambda below: below not in members, following)}


def _runs_on(lines: Sequence[Line], at: int) -> bool:
    """A number that wrapping brought to the start of a line."""
    above = lines[at - 1]
    return not lines[at].spaced and not above.stops and above.raw.endswith(" ") and width(above.raw) > 60


def _stands_apart(lines: Sequence[Line], at: int, members: set[int], *, needs_gap: bool) -> bool:
    line, below = lines[at], lines[at + 1] if at + 1 < len(lines) else None
    is_set_off = line.spaced or (not needs_gap and lines[at - 1].stops and width(line.text) <= _SHORT_TITLE)
    if not below or at + 1 in members or not is_set_off or line.stops or width(line.text) > 80:
        return False
    return not below.text[0].islower() and not re.search(r"\S\s{2,}\S.*\s{2,}\S|[，。]", line.raw)
