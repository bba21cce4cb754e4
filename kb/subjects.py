"""The names of a document's equipment, from its file name, title page and running heads.

No list holds every maker. So a name is whatever stands in a title and is no ordinary word: the vocabulary lacks it,
and the document itself does not write it in lower case.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby

from extraction.codes import find_codes
from extraction.equipment import find_equipment, is_quantity
from extraction.folding import HAN, fold, squeeze
from extraction.lexicon import WORDS, Lexicon, load_words
from extraction.outline.passages import Passage
from extraction.outline.titles import Titles
from kb.vocabulary import Vocabulary
from kb.vocabulary.spelling import common_words
from kb.vocabulary.text import stem

_WORDS = load_words("outline.yml")
_DOCUMENT_WORDS = frozenset(_WORDS["document_words"].split())
_PLACE = re.compile(_WORDS["place"])
_MODEL = re.compile(r"(?<![A-Za-z0-9\-])[A-Z]{1,5}-\d{2,5}[A-Z]{0,3}(?![A-Za-z0-9\-])")
_WORD = re.compile(r"[A-Za-z0-9]+(?:\.\d[A-Za-z0-9]*)?")
_COMPOUND = re.compile(rf"{_WORD.pattern}(?:-{_WORD.pattern})*")
_IN_PROSE = re.compile(r"(?<![\w/.@\-])[a-z]{2,}(?![\w/@\-]|\.\w)")
_CHINESE = re.compile(f"[{HAN}]{{2,}}")
_NOT_A_MODEL = re.compile(
    r"\d{1,2}|(?:19|20)\d\d|\d{5,}|\d+\.\d+|(?:v|rev|ver)\d[\d.]*"
)  # a chapter, a date, a version
_SAMPLE = 3000  # passages
_RECURS = 3
_LONG_WORD = 5
_EVERYDAY = 300  # occurrences in jieba's corpus
_MOST_NAMES = 16


def names_of(equipment: str, titles: Titles, passages: Sequence[Passage]) -> tuple[str, ...]:
    """`equipment` is what the user gave, which replaces the guess."""
    return (equipment,) if equipment else _guessed_names(titles, passages)


def _guessed_names(titles: Titles, passages: Sequence[Passage]) -> tuple[str, ...]:
    text = "\n".join(passage.text for passage in passages[:_SAMPLE])
    lower, written = Counter(_IN_PROSE.findall(text)), Counter(word.lower() for word in _WORD.findall(text))

    def is_proper(word: str) -> bool:
        return lower[word.lower()] <= written[word.lower()] / 5

    def stands_out(word: str) -> bool:
        is_rare = written[word.lower()] >= _RECURS or len(word) >= _LONG_WORD
        return (
            is_proper(word)
            and not (not re.search("[A-Za-z]", word) or is_everyday(word) or find_codes(word))
            and (is_rare or not word.isalpha())
        )

    lines = [titles.file.replace("_", " "), *titles.title_page, *titles.running_heads]
    names = [*_listed(lines, "make"), *_latin(lines[0], _WORD, is_proper), *_chinese(lines[0])]
    names += (name for line in lines[1:] for name in _latin(line, _COMPOUND, stands_out))
    companies = (line for line in lines if _WORDS["company"] in line)
    names += (name for line in (*titles.title_page[:2], *companies) for name in _chinese(line))
    names += (model[0] for model in _MODEL.finditer(titles.opening) if stands_out(model[0]))
    # A running head names its chapter's part, so only the title says which kind of machine it is.
    names[_MOST_NAMES:] = []
    names += _listed(lines[:1], "machine") or _listed(titles.title_page, "machine")[:2]
    distinct: dict[str, str] = {}
    for name in names:
        distinct.setdefault(squeeze(name), name)
    return tuple(distinct.values())


def own_names(text: str) -> list[str]:
    """Those words of a name that no list knows."""
    return [*_latin(text, _WORD, lambda _: True), *_chinese(text)]


def is_document_word(folded: str) -> bool:
    """Or, in Chinese, ends in one."""
    return any(folded[start:] in _DOCUMENT_WORDS for start in range(1 if folded.isascii() else len(folded)))


def is_everyday(word: str) -> bool:
    return stem(fold(word)) in _everyday_words()


@cache
def _everyday_words() -> frozenset[str]:
    lines = (WORDS / "everyday.txt").read_text("utf-8").splitlines()
    return frozenset(stem(word) for line in lines if not line.startswith("#") for word in line.split())


@cache
def _ordinary() -> Lexicon:
    vocabulary = Vocabulary()
    terms = {term for term in vocabulary.terms | vocabulary.fillers if len(term) > 1 and not re.search(r"\d", term)}
    return Lexicon([term] for term in terms | _DOCUMENT_WORDS)


def _without_ordinary(line: str) -> str:
    characters, folded = list(line), fold(line)
    for start, end, _ in _ordinary().find(folded):
        if not (folded[start].isascii() and (folded[end : end + 1].isdigit() or folded[start - 1 : start].isdigit())):
            characters[start:end] = "|" * (end - start)
    return "".join(characters)


def _listed(lines: Sequence[str], kind: str) -> list[str]:
    found = ((line, named) for line in lines for named in find_equipment(line.replace("-", " ")) if named.kind == kind)
    return list({named.key: line[named.start : named.end] for line, named in found}.values())


def _latin(line: str, unit: re.Pattern[str], is_name: Callable[[str], bool]) -> Iterator[str]:
    """Neighbouring words make one name: Jet Ex 4D."""
    left = _without_ordinary(line)

    def counts(word: re.Match[str]) -> bool:
        return is_name(word[0]) and not _NOT_A_MODEL.fullmatch(fold(word[0])) and not is_quantity(fold(word[0]))

    runs: list[tuple[int, int]] = []
    for is_run, group in groupby(unit.finditer(left), key=counts):
        for word in group if is_run else ():
            if runs and left[runs[-1][1] : word.start()] in (" ", "-"):
                runs[-1] = runs[-1][0], word.end()
            else:
                runs.append(word.span())
    for start, end in runs:
        # A model's number may be short, and its letters may spell a word: QL-20, SUN-5.
        end += len(number[0]) if (number := re.match(r"-\d{1,4}\b", line[end:])) and line[end - 1].isalpha() else 0
        start -= (
            len(letters[0]) if line[start].isdigit() and (letters := re.search(r"\b[A-Z]{1,4}-$", line[:start])) else 0
        )
        is_plain = all(map(is_everyday, _WORD.findall(line[start:end]))) and "-" not in line[start:end]
        if len(squeeze(line[start:end])) > 2 and not is_plain:
            yield line[start:end]


def _chinese(line: str) -> Iterator[str]:
    """A Chinese title begins with its maker."""
    opening = _CHINESE.match(_without_ordinary(_PLACE.sub("", line)))
    if opening and max(common_words().get(word, 0) for word in (opening[0], opening[0][:2])) < _EVERYDAY:
        yield opening[0]
