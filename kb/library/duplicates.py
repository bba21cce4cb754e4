"""Which records are the same paper. In doubt they are two: a wrong merge would lose one."""

import re
from collections import defaultdict
from collections.abc import Mapping

import msgspec
from rapidfuzz import fuzz

from extraction.folding import fold, squeeze
from extraction.literature.records import Paper
from kb.graph.model import digest

_OPENING = 120  # characters of an abstract that are looked at, since some exports cut the rest off
_TELLING = 30  # a shorter abstract may be a placeholder that many papers share
_ALIKE = 85  # per cent
_MOST_COMPARED = 20  # of the papers that share a title such as "Editorial"
_FIGURE = re.compile(r"(?:(?<!\w)-)?\d+(?:[.:/]\d+)*|[+#%<>=≤≥±]")


class Catalogue:
    def __init__(self, papers: Mapping[str, Paper]) -> None:
        self.papers = dict(papers)
        self._ids: defaultdict[str, list[str]] = defaultdict(list)
        for paper_id, paper in papers.items():
            for key in _keys(paper):
                self._ids[key].append(paper_id)

    def add(self, paper: Paper) -> str:
        """The id of the paper, or of the one that it was merged into."""
        own_id, keys = digest(paper), _keys(paper)
        candidates = (other for key in keys for other in self._ids[key][:_MOST_COMPARED])
        twins = (other for other in candidates if _is_same(self.papers[other], paper))
        paper_id = own_id if own_id in self.papers else next(twins, own_id)
        self.papers[paper_id] = _merge(self.papers[paper_id], paper) if paper_id in self.papers else paper
        for key in keys:
            if paper_id not in self._ids[key][:_MOST_COMPARED]:
                self._ids[key].append(paper_id)
        return paper_id


def _keys(paper: Paper) -> list[str]:
    keys = [paper.doi.lower(), squeeze(paper.title), squeeze(paper.abstract[:_OPENING])[: _OPENING // 2]]
    return [key for key in keys if key]


def _is_same(one: Paper, other: Paper) -> bool:
    titles = squeeze(one.title), squeeze(other.title)
    if one.doi and other.doi:
        return one.doi.lower() == other.doi.lower()
    if all(titles) and (titles[0] != titles[1] or _figures(one) != _figures(other)):
        return False
    shorter, longer = sorted((squeeze(one.abstract), squeeze(other.abstract)), key=len)
    if not all(titles):
        return shorter == longer or (len(shorter) >= _TELLING and longer.startswith(shorter))
    if shorter and fuzz.ratio(shorter, longer[: len(shorter)]) < _ALIKE:
        return False
    if one.year and other.year and abs(one.year - other.year) > (1 if shorter else 0):  # online first, then in print
        return False
    return len(shorter) >= _TELLING or _may_share_an_author(one, other)


def _figures(paper: Paper) -> list[str]:
    """The punctuation that tells titles apart: 1.5 dB and 15 dB, C++ and C#."""
    return _FIGURE.findall(fold(paper.title).replace("−", "-"))


def _may_share_an_author(one: Paper, other: Paper) -> bool:
    """By any part of a name, since one export's "Wilson, L.N." is another's "Lauren Wilson"."""
    parts = [
        {part for name in paper.authors for part in map(squeeze, name.replace(",", " ").split()) if len(part) > 1}
        for paper in (one, other)
    ]
    return not all(parts) or bool(parts[0] & parts[1])


def _merge(earlier: Paper, later: Paper) -> Paper:
    """The later category stands, so that adding a file again can correct it."""
    filled = {name: getattr(earlier, name) or getattr(later, name) for name in Paper.__struct_fields__}
    return msgspec.structs.replace(
        Paper(**filled),
        abstract=max(earlier.abstract, later.abstract, key=len),
        category=later.category or earlier.category,
        keywords=tuple(dict.fromkeys(earlier.keywords + later.keywords)),
    )
