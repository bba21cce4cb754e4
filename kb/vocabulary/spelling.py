"""Mending a question's typing: Chinese homophones, and misspelt English."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA

from extraction.folding import HAN
from extraction.lexicon import Lexicon
from kb.vocabulary import Vocabulary
from kb.vocabulary.text import PATTERNS, normalise, sounds

_CHINESE_TERM = re.compile(f"[{HAN}]{{2,}}")
_ENGLISH_WORD = re.compile(r"(?<![a-z0-9])[a-z]{4,}(?![a-z0-9])")
_SPELLED_OUT = re.compile(r"(?<![a-z0-9])(?:[a-z] ){2,}(?:\d )*\d(?![a-z0-9])")  # dictation: e r r 1 8
_SILENT = re.compile(r"(?<=.)[aeiouy]|(.)(?=\1)")
_LONG_WORD = 7
_VERY_LONG_WORD = 9
_DICTIONARY_ENTRY = re.compile(r"^(\S{2,4}) (\d{3,}) ", re.MULTILINE)
_EVERYDAY = 1000  # occurrences in jieba's corpus


@cache
def common_words() -> dict[str, int]:
    """With their frequencies, from jieba's dictionary, which is slow to load whole."""
    dictionary = Path(str(distribution("jieba").locate_file("jieba/dict.txt")))
    return {word: int(times) for word, times in _DICTIONARY_ENTRY.findall(dictionary.read_text("utf-8"))}


class Speller:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._terms: defaultdict[str, list[str]] = defaultdict(list)
        for term in sorted(filter(_CHINESE_TERM.fullmatch, vocabulary.terms)):
            self._terms[sounds(term)].append(term)
        self._by_sound = Lexicon([sound] for sound in self._terms)
        self._common = common_words()
        self._as_typed = Lexicon([term] for term in vocabulary.terms | vocabulary.fillers if len(term) > 1)
        self._particles = {term for term in vocabulary.fillers if len(term) == 1} | set(PATTERNS["negative_particles"])
        words = {word for term in vocabulary.terms | vocabulary.fillers for word in _ENGLISH_WORD.findall(term)}
        self._stems = set(map(normalise, words))
        self._words: defaultdict[str, list[str]] = defaultdict(list)
        for word in sorted(words):
            self._words[word[0]] += [word, *(word + ending for ending in ("s", "ing", "ed"))]

    def mend(self, folded: str, in_documents: Callable[[str], bool]) -> str:
        """Whatever the documents themselves contain is taken to be spelled as meant."""
        text = self._mend_homophones(_SPELLED_OUT.sub(lambda run: run[0].replace(" ", ""), folded), in_documents)
        return _ENGLISH_WORD.sub(lambda word: self._mend_word(word[0], in_documents), text)

    def _mend_homophones(self, text: str, in_documents: Callable[[str], bool]) -> str:
        exact = self._as_typed.find(text)
        characters = list(text)
        for start, end, sound in self._by_sound.find(sounds(text)):
            typed = text[start:end]
            cuts_a_term = any(a < start < b or a < end < b or (a, b) == (start, end) for a, b, _ in exact)
            shared, term = max((sum(map(str.__eq__, typed, term)), term) for term in self._terms[sound])
            # Two characters with a particle among them sound like a term too often: 少了 is not 烧了.
            alike = shared * 2 >= len(term) and (len(term) > 2 or self._particles.isdisjoint(typed))
            if alike and not cuts_a_term and not self._reads_well(text, start, end) and not in_documents(typed):
                characters[start:end] = term
        return "".join(characters)

    def _reads_well(self, text: str, start: int, end: int) -> bool:
        """Whether the span is an everyday word (之后 is not 滞后), or one of its ends lies inside a common word."""
        across = (
            text[max(0, edge - back) : edge + on] for edge in (start, end) for back, on in ((1, 1), (2, 1), (1, 2))
        )
        inside = text[start:end]
        return self._common.get(inside, 0) >= _EVERYDAY or any(w in self._common and w not in inside for w in across)

    def _mend_word(self, word: str, in_documents: Callable[[str], bool]) -> str:
        if normalise(word) in self._stems or in_documents(word):
            return word
        reach = 2 if len(word) >= _VERY_LONG_WORD else 1
        near = process.extract(word, self._words.get(word[0], ()), scorer=OSA.distance, score_cutoff=reach)
        # A short word one consonant away is usually another word: "feels" is not "feeds".
        plausible = (
            other
            for other, _, _ in near
            if len(word) >= _LONG_WORD
            or sorted(other) == sorted(word)
            or _SILENT.sub("", other) == _SILENT.sub("", word)
        )
        return next(plausible, word)
