"""What Word works out as it draws a paragraph: its heading level, and its automatic number."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from lxml.etree import _Element

from extraction.readers.packages import name_of

_BODY_LEVEL = "9"
_HEADING_STYLE = re.compile(r"heading (\d)|title", re.IGNORECASE)
_ROMAN_DIGITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_HAN_DIGITS = " 一二三四五六七八九"


def setting(element: _Element, path: str) -> str | None:
    """The value of a property such as "pPr/pStyle": "" if it is there with no value."""
    found = element.find(_qualified(path))
    return None if found is None else found.get(qn("w:val"), "")


@cache
def _qualified(path: str) -> str:
    return "/".join(qn(f"w:{step}") for step in path.split("/"))


def _by_id(root: _Element | None, tag: str, attribute: str) -> dict[str | None, _Element]:
    return {} if root is None else {child.get(_qualified(attribute)): child for child in root.findall(_qualified(tag))}


class Styles:
    def __init__(self, document: Document) -> None:
        self._styles = _by_id(document.styles.element, "style", "styleId")
        related = (link for link in document.part.rels.values() if link.reltype == RELATIONSHIP_TYPE.NUMBERING)
        numbering = next((link.target_part.element for link in related), None)
        self._lists = _by_id(numbering, "num", "numId")
        self._definitions = _by_id(numbering, "abstractNum", "abstractNumId")
        self._counts: defaultdict[str | None, dict[int, int]] = defaultdict(dict)
        self._looks: dict[tuple[str | None, str | None], dict[str, str]] = {}
        self._begun: set[tuple[str | None, int]] = set()

    def heading_level(self, paragraph: _Element) -> int | None:
        for source in self._inheritance(paragraph):
            if named := _HEADING_STYLE.fullmatch(setting(source, "name") or ""):
                return int(named[1] or 0)
            if level := setting(source, "pPr/outlineLvl"):
                return None if level == _BODY_LEVEL else int(level) + 1
        return None

    def look(self, run: _Element, paragraph: _Element) -> dict[str, str]:
        """A run's properties, over those of its own style and of its paragraph's."""
        names = setting(paragraph, "pPr/pStyle"), setting(run, "rPr/rStyle")
        if names not in self._looks:
            sources = [*self._lineage(names[1]), *self._lineage(names[0])]
            self._looks[names] = {key: value for style in reversed(sources) for key, value in _look(style).items()}
        return self._looks[names] | _look(run)

    def next_marker(self, paragraph: _Element) -> str:
        """Call it once for each paragraph, in order."""
        list_id = self._inherited(paragraph, "pPr/numPr/numId")
        if list_id not in self._lists:
            return ""
        depth = int(self._inherited(paragraph, "pPr/numPr/ilvl") or 0)
        definition = setting(self._lists[list_id], "abstractNumId")
        levels = _by_id(self._definitions.get(definition), "lvl", "ilvl")
        if (level := levels.get(str(depth))) is None:
            return ""
        if setting(level, "numFmt") == "bullet":
            return "-"
        # Lists of one definition count on together, unless one is told to start again.
        counts = self._counts[definition]
        override = _by_id(self._lists[list_id], "lvlOverride", "ilvl").get(str(depth))
        restart = None if override is None or (list_id, depth) in self._begun else setting(override, "startOverride")
        self._begun.add((list_id, depth))
        counts[depth] = int(restart or counts.get(depth, int(setting(level, "start") or 1) - 1) + 1)
        for deeper in [other for other in counts if other > depth]:
            del counts[deeper]

        def number(slot: re.Match[str]) -> str:
            at = int(slot[1]) - 1
            return spelled(counts.get(at, 1), setting(levels.get(str(at), level), "numFmt") or "")

        return re.sub(r"%(\d)", number, setting(level, "lvlText") or "")

    def _inherited(self, paragraph: _Element, path: str) -> str | None:
        return next((value for source in self._inheritance(paragraph) if (value := setting(source, path))), None)

    def _inheritance(self, paragraph: _Element) -> Iterator[_Element]:
        yield paragraph
        yield from self._lineage(setting(paragraph, "pPr/pStyle"))

    def _lineage(self, name: str | None) -> Iterator[_Element]:
        seen = set()
        while name in self._styles and name not in seen:
            seen.add(name)
            yield self._styles[name]
            name = setting(self._styles[name], "basedOn")


def _look(source: _Element) -> dict[str, str]:
    """A font's value is its name for Latin letters."""
    properties = source.iterfind(_qualified("rPr") + "/*")
    return {name_of(each): each.get(_qualified("val")) or each.get(_qualified("ascii"), "") for each in properties}


def spelled(number: int, style: str) -> str:
    if style.startswith("decimalEnclosedCircle") and 0 < number <= 20:
        return chr(ord("①") + number - 1)
    if style.endswith("Letter") and 0 < number <= 26:
        return chr(ord("a" if style == "lowerLetter" else "A") + number - 1)
    if style.endswith("Roman") and 0 < number < 40:
        numeral = "x" * (number // 10) + _ROMAN_DIGITS[number % 10]
        return numeral if style == "lowerRoman" else numeral.upper()
    if style.startswith(("chinese", "taiwanese", "japaneseCounting")) and 0 < number < 100:
        tens, ones = divmod(number, 10)
        return f"{_HAN_DIGITS[tens] * (tens > 1)}{'十' * (tens > 0)}{_HAN_DIGITS[ones]}".strip()
    return str(number)
