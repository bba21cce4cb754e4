"""Alarm codes: finding them in text, and telling when two spellings are one code."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from extraction.folding import fold, squeeze
from extraction.lexicon import load_words

_WORDS = load_words("codes.yml")
_SURE = "|".join(sorted(_WORDS["sure_prefixes"], key=len, reverse=True))
_SHAPE = re.compile(
    rf"(?<![a-z0-9])(?<!\d\.)(?:(?P<sure>0x|{_SURE}) ?[-._:]? ?(?:o(?=\d))*"
    r"|(?P<prefix>[a-z]{1,3})(?: ?- ?|[._]| (?=0))?)?"
    r"(?:(?<=0x)[0-9a-f]{2,8}|\d[0-9a-f]{1,5}\d|\d{1,7})"
    r"(?:\.\d(?!\d)|(?(prefix)\.\d\d(?!\d)|(?!)))?(?![0-9a-z])"
)
_QUOTE = "[ :\"'“”‘’(]*"
_BEFORE = re.compile(rf"(?:{_WORDS['before']}){_QUOTE}\Z")
_WEAKLY_BEFORE = re.compile(rf"(?:{_WORDS['weakly_before']}){_QUOTE}\Z")
_AFTER = re.compile(f'[ "\'“”’)]*(?:["“][^"”]{{2,20}}["”])?(?:{_WORDS["after"]})')
_UNIT = re.compile(f" ?(?:{_WORDS['units']})")
_NOT_AFTER = re.compile(f"(?:{_WORDS['not_after']}) ?$")
_JOINER = re.compile("号? ?(?:[、,./]|和|及|与|或|and|or) ?")
_PARTS = re.compile(r"([a-z]*?)[o0]*(\d[0-9a-z]*)")
_DISPLAY_MARK = re.compile(_WORDS["display_mark"])
_CONTEXT = 12


class CodeKey(NamedTuple):
    """SV023 is ("sv", "23"); ALM401 and 0x0401 are ("", "401"); a code of letters alone, OC, is ("", "oc")."""

    prefix: str
    number: str


class Span(NamedTuple):
    start: int
    end: int


def code_key(code: str) -> CodeKey:
    plain = squeeze(_DISPLAY_MARK.sub("", fold(code))).removesuffix("号")
    if plain.startswith("0x"):  # people leave out the 0x, and the zeros after it
        plain = plain[2:].lstrip("0") or "0"
    parts = _PARTS.fullmatch(plain)
    if not parts:
        return CodeKey("", plain)
    prefix = _WORDS["same_prefix"].get(parts[1], parts[1])
    return CodeKey("" if prefix in _WORDS["neutral_prefixes"] else prefix, parts[2])


def code_shapes(text: str) -> Iterator[re.Match[str]]:
    """Everything that is spelled like a code and is not plainly a quantity, a parameter or a case number."""
    folded = fold(text)
    for shape in _SHAPE.finditer(folded):
        before = folded[max(0, shape.start() - _CONTEXT) : shape.start()]
        labelled = _NOT_AFTER.search(before) and not _AFTER.match(folded, shape.end())
        if shape["sure"] or not (_UNIT.match(folded, shape.end()) or labelled):
            yield shape


def find_codes(text: str) -> list[Span]:
    """The shapes that their own prefix, or the words around them, mark as alarm codes."""
    runs: list[list[re.Match[str]]] = []
    for shape in code_shapes(text):
        if runs and _JOINER.fullmatch(shape.string, runs[-1][-1].end(), shape.start()):
            runs[-1].append(shape)
        else:
            runs.append([shape])
    return [Span(*shape.span()) for run in runs if _is_announced(run) for shape in run]


def _is_announced(run: list[re.Match[str]]) -> bool:
    first, folded = run[0], run[0].string
    before = folded[max(0, first.start() - _CONTEXT) : first.start()]
    distinctive = first["prefix"] or len(first[0]) >= 3
    return bool(
        first["sure"]
        or _BEFORE.search(before)
        or _AFTER.match(folded, run[-1].end())
        or (distinctive and _WEAKLY_BEFORE.search(before))
    )
