"""Page numbers, and the running heads that keep standing next to them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from extraction.readers.plain.lines import CUES, Line

_BARE = re.compile(r"[-–—·\[( ]*(?:[\da-z]{1,2} ?- ?)?(\d{1,4})(?: ?(?:/|of) ?\d{1,4})?[-–—·\]) ]*")
_AT_EDGE = re.compile(r"[- ]*(?:\w{1,2}-)?(\d{1,4})[- ]*(?:  |\|)|.*(?:  |\|)[- ]*(?:\w{1,2}-)?(\d{1,4})[- ]*$")
_BESIDE_NAME = re.compile(r"\S.{10,} (\d{1,4})|(\d{1,4}) .{10,}\S")
_LOOSE = "~"  # marks a kind whose number only a space sets apart
_ROMAN = re.compile(r"[-– ]*[ivx]{1,5}[-– ]*")
_NUMBER = re.compile(r"\d+")
_LONGEST = 160  # characters of a running head
_MANY_PAGES = 6
_DEEPEST = 4  # lines of them on one side of a page number
_SHORT_PAGE, _LONG_PAGE = 12, 300  # lines


def without_furniture(lines: Sequence[Line]) -> tuple[list[Line], list[str]]:
    """The body, and each running head once."""
    numbers = set(_page_numbers(lines))
    fed = [at for at, line in enumerate(lines) if line.opens_page]
    breaks = [(at - 1, at + 1) for at in numbers] + [(at - 1, at) for at in fed]
    heads = _running_heads(lines, breaks, numbers, pages=max(len(numbers), len(fed)))
    numbers |= {at for head in heads for at in (head - 1, head + 1) if at in range(len(lines)) and _is_bare(lines[at])}
    body, dropped = [], numbers | heads
    for at, line in enumerate(lines):
        if at not in dropped:
            line.opens_page = line.opens_page or at - 1 in dropped
            body.append(line)
    named = {_shape(lines[at]): lines[at].text for at in sorted(dropped) if not _is_bare(lines[at])}
    return body, list(named.values())


def _is_bare(line: Line) -> bool:
    return bool(_BARE.fullmatch(line.folded) or _ROMAN.fullmatch(line.folded))


def _shape(line: Line) -> str:
    """The same on left and right pages, which mirror each other."""
    return " ".join(sorted(_NUMBER.sub("0", line.folded).split()))


def _page_numbers(lines: Sequence[Line]) -> Iterator[int]:
    """Lines of one kind whose number counts up, a page apart."""
    open_runs: dict[tuple[str, int], list[int]] = {}
    runs: list[tuple[str, list[int]]] = []
    for at, line in enumerate(lines):
        if not (found := _page_number(line)):
            continue
        kind, number = found
        earlier = (open_runs.get((kind, number - step), []) for step in (1, 2))
        run = next((run for run in earlier if run and 3 < at - run[-1] < _LONG_PAGE), None)
        if run is None:
            runs.append((kind, run := []))
        run.append(at)
        open_runs[kind, number] = run
    proven = [(kind, run) for kind, run in runs if _is_paged(lines, run, kind)]
    shapes = {_shape(lines[at]) for _, run in proven for at in run} - {"0", "0-0", "0/0"}
    counts = Counter(_shape(lines[at]) for _, run in runs for at in run)
    yield from (at for _, run in proven for at in run if counts[_shape(lines[at])] > 1)
    yield from (at for _, run in runs for at in run if (shape := _shape(lines[at])) in shapes and counts[shape] > 1)


def _page_number(line: Line) -> tuple[str, int] | None:
    if len(line.text) > _LONGEST or line.stops:
        return None
    if bare := _BARE.fullmatch(line.folded):
        return _shape(line), int(bare[1])
    if worded := CUES["page_word"].search(line.folded):
        is_apart = worded.start() < 3 or re.search(r"\S(?:\s\s|\s[|·—–-]\s)", line.raw)
        return "page" if is_apart else _shape(line), int(worded[1])
    edge = _AT_EDGE.match(line.raw.strip())
    if not edge and not line.label and (edge := _BESIDE_NAME.fullmatch(line.text)):
        return _LOOSE + _shape(line), int(edge[1] or edge[2])
    return edge and (_shape(line), int(edge[1] or edge[2]))


def _is_paged(lines: Sequence[Line], run: Sequence[int], kind: str) -> bool:
    says_so = kind == "page"
    if kind.startswith(_LOOSE) and (len(run) < _MANY_PAGES or 2 * (run[-1] - run[0]) < len(lines)):
        return False
    if len(run) < 3 or says_so:
        return says_so and len(run) > 1
    if median(lines[end].number - lines[start].number for start, end in pairwise(run)) < _SHORT_PAGE:
        return False
    # Numbered entries count up too, but hold the same labels once each, with other words after them.
    once: defaultdict[str, set[str]] = defaultdict(set)
    for start, end in pairwise(run):
        labels = Counter(line.label for line in lines[start:end])
        for line in lines[start:end]:
            if line.label and labels[line.label] == 1:
                once[line.label].add(line.text)
    return all(len(texts) < 0.8 * (len(run) - 1) for texts in once.values())


def _running_heads(lines: Sequence[Line], breaks: Sequence[tuple[int, int]], numbers: set[int], pages: int) -> set[int]:
    sides = [range(above, max(above - _DEEPEST, -1), -1) for above, _ in breaks]
    sides += [range(below, min(below + _DEEPEST, len(lines))) for _, below in breaks]
    wording = {at: _wording(lines[at]) for side in sides for at in side if at not in numbers}
    near, everywhere = Counter(wording.values()), Counter(map(_wording, lines if breaks else ()))

    def runs(at: int) -> bool:
        line, count = lines[at], near[wording[at]]
        if len(line.text) > _LONGEST or count < 2 or count < 0.6 * everywhere[wording[at]]:
            return False
        is_like_body = line.stops or line.label or line.is_item or line.underline or CUES["notice"].match(line.folded)
        return not is_like_body or (count >= max(3, 0.8 * pages) and not line.folded.endswith(":"))

    heads: set[int] = set()
    for side in sides:
        for at in (at for at in side if at not in numbers):
            if not runs(at):
                break
            heads.add(at)
    # A chapter's title, or a table's header, belongs to the body where it first stands.
    firsts = {wording[at]: at for at in sorted(heads, reverse=True) if not _NUMBER.search(wording[at])}
    heads -= {at for words, at in firsts.items() if 2 * near[words] < pages}
    # The first pages are numbered otherwise, or not at all.
    usual = {wording[at] for at in heads if near[wording[at]] >= max(5, 0.8 * pages) and len(lines[at].text) > 20}
    return heads | {at for at, line in enumerate(lines if usual else ()) if at > _DEEPEST and _wording(line) in usual}


def _wording(line: Line) -> str:
    return " ".join(sorted(line.folded.split()))
