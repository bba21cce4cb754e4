"""Which documents a question is about, by the names that it has in common with them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from extraction.codes import code_shapes, find_codes
from extraction.equipment import find_equipment
from extraction.folding import HAN, fold, squeeze
from extraction.lexicon import Lexicon
from kb.graph.model import Document
from kb.search.index import Field, Snapshot, Weighted, concept_term
from kb.subjects import is_document_word, is_everyday, own_names
from kb.vocabulary.text import PATTERNS, grams, normalise

_WORD = re.compile(r"[a-z0-9]+")
_ATOM = re.compile(r"[a-z]+|\d+")
_BETWEEN = re.compile(r"[ \-._/]?")
_CHINESE = re.compile(f"[{HAN}]")
_KIND = re.compile(rf" ?的?([a-z]{{4,}}|[{HAN}]{{2,8}})")
_BEFORE_MODEL = re.compile(PATTERNS["before_bare_model"])
_MOST_WORDS = 5  # in one name
_STRAY_MENTIONS = 3


class Subject(NamedTuple):
    """A document's equipment, as the lists of makers and machines know it."""

    makes: frozenset[str] = frozenset()
    models: frozenset[str] = frozenset()
    machines: frozenset[str] = frozenset()


class Name(NamedTuple):
    start: int
    end: int
    documents: frozenset[str]
    is_make: bool = False
    is_kind: bool = False  # it only says what kind of thing the name before it is
    is_variant: bool = False  # it differs from the documents' model by a last letter


class Scope(NamedTuple):
    documents: frozenset[str] = frozenset()
    subject: Subject = Subject()
    mentions: tuple[Weighted, ...] = ()  # by which a row of another document, such as a log, is in scope too
    is_variant: bool = False

    @property
    def terms(self) -> list[Weighted]:
        return [*((Field.DOCUMENT, document, 0.0) for document in sorted(self.documents)), *self.mentions]


@lru_cache(maxsize=4096)
def subject_of(names: tuple[str, ...]) -> Subject:
    named = [each for name in names for each in find_equipment(name, any_model=True)]
    return Subject(*(frozenset(n.key for n in named if n.kind == kind) for kind in ("make", "model", "machine")))


@lru_cache(maxsize=4096)
def _spellings(names: tuple[str, ...]) -> tuple[set[str], set[str]]:
    """How its names may be typed, without spaces and dashes: in whole words, and cut short."""
    whole: set[str] = set()
    short: set[str] = set()
    for name in (fold(own) for given in names for own in own_names(given)):
        if _CHINESE.match(name):
            whole |= {name, name[:2]}
        words = _WORD.findall(name)
        for first in range(len(words)):
            whole.update(accumulate(words[first : first + _MOST_WORDS]))
        atoms = _ATOM.findall(name)
        for first in range(len(atoms)):
            short.update(accumulate(atoms[first : first + 2 * _MOST_WORDS]))
    return {key for key in whole if _is_distinct(key)}, set(filter(_is_distinct, short))


def _is_distinct(key: str) -> bool:
    return not key.isascii() or (len(key) > 2 and not is_everyday(key))


class Subjects:
    def __init__(self, documents: Sequence[Document], index: Snapshot) -> None:
        self._index = index
        self._subjects = {document.id: subject_of(document.names) for document in documents}
        self._declared = {document.id: squeeze(document.name + document.equipment) for document in documents}
        self._by_make: defaultdict[str, set[str]] = defaultdict(set)
        self._whole: defaultdict[str, set[str]] = defaultdict(set)
        self._short: defaultdict[str, set[str]] = defaultdict(set)
        for document in documents:
            keyed = (self._subjects[document.id].makes, *_spellings(document.names))
            for holders, keys in zip((self._by_make, self._whole, self._short), keyed, strict=True):
                for key in keys:
                    holders[key].add(document.id)
        chinese = [[key] for key in self._whole if not key.isascii()]
        self._chinese = Lexicon(chinese) if chinese else None

    def names_in(self, folded: str) -> list[Name]:
        makes = [named for named in find_equipment(folded) if named.kind == "make" and named.key in self._by_make]
        names = [Name(make.start, make.end, frozenset(self._by_make[make.key]), is_make=True) for make in makes]
        found = self._chinese.find(folded) if self._chinese else ()
        own = [*(Name(start, end, frozenset(self._whole[key])) for start, end, key in found), *self._latin(folded)]
        for name in sorted(own):
            if self._is_meant(folded, name, names):
                names.append(name)
        return [*names, *filter(None, (self._kind_after(folded, name) for name in names))]

    def _kind_after(self, folded: str, name: Name) -> Name | None:
        """In "the ATV12 drive", the last word is part of the name if the manual's own name has it."""
        following = _KIND.match(folded, name.end)
        if not following:
            return None
        word = following[1]
        for end in [len(word)] if word.isascii() else range(len(word), 1, -1):
            if not is_document_word(word[:end]) and all(word[:end] in self._declared[each] for each in name.documents):
                return Name(name.end, following.start(1) + end, name.documents, is_kind=True)
        return None

    def scope(self, folded: str, names: Sequence[Name]) -> Scope:
        """The documents that have most of the names."""
        if not (names := [name for name in names if not name.is_kind]):
            return Scope()
        votes = {each: sum(each in name.documents for name in names) for name in names for each in name.documents}
        most = max(votes.values())
        documents = frozenset(each for each, count in votes.items() if count == most)
        subject = Subject(
            *(frozenset().union(*kind) for kind in zip(*map(self._subjects.__getitem__, documents), strict=True))
        )
        longest = max((folded[name.start : name.end] for name in names), key=len)
        mentions = [(Field.MAKE, make, 0.0) for make in subject.makes if all(name.is_make for name in names)]
        mentions += [] if longest.isdigit() else [(Field.BODY, _term(longest), 0.0)]
        return Scope(documents, subject, tuple(mentions), any(name.is_variant for name in names))

    def mentions(self, scope: Scope, machine: str) -> bool:
        return machine in scope.subject.machines or self._count(concept_term(machine), scope.documents) > 0

    def _latin(self, folded: str) -> Iterator[Name]:
        """The longest run of words at each place that spells a name."""
        words, first = list(_WORD.finditer(folded)), 0
        while first < len(words):
            run = [words[first]]
            for word in words[first + 1 : first + _MOST_WORDS]:
                if not _BETWEEN.fullmatch(folded, run[-1].end(), word.start()):
                    break
                run.append(word)
            while run and not (name := self._spelled(run)):
                run.pop()
            if run and name:
                yield name
            first += len(run) or 1

    def _spelled(self, words: Sequence[re.Match[str]]) -> Name | None:
        key, span = "".join(word[0] for word in words), (words[0].start(), words[-1].end())
        if key in self._whole:
            return Name(*span, frozenset(self._whole[key]))
        if key in self._short:
            longer = any(key + letter in self._whole for letter in "abcdefghijklmnopqrstuvwxyz")
            return Name(
                *span, frozenset(self._short[key]), is_variant=longer and not key.isalpha() and not key.isdigit()
            )
        if re.fullmatch(r"[a-z].*\d[a-z]", key) and key[:-1] in self._whole and len(words[-1][0]) > 1:
            return Name(*span, frozenset(self._whole[key[:-1]]), is_variant=True)
        return None

    def _is_meant(self, folded: str, name: Name, others: Sequence[Name]) -> bool:
        typed = folded[name.start : name.end]
        if any(
            other.start <= name.start and name.end <= other.end and other.documents == name.documents
            for other in others
        ):
            return False
        if typed.isdigit() and not any(shape.end() == name.end for shape in code_shapes(folded)):
            return False  # a quantity
        if any(name.start - other.end in (0, 1) and name.documents & other.documents for other in others):
            return True
        if name.start and typed.isdigit() and any(code.end == name.end for code in find_codes(folded)):
            return False
        is_model = not (typed.isalpha() or typed.isdigit())
        if is_model and (name.is_variant or any(squeeze(typed) in self._declared[each] for each in name.documents)):
            return True
        # A word or number that other documents are full of is nobody's name.
        inside = self._count(_term(typed), name.documents)
        outside = self._index.count(Field.BODY, _term(typed)) - inside
        return outside <= max(_STRAY_MENTIONS, inside * (1 + is_model)) or (
            typed.isdigit() and bool(_BEFORE_MODEL.search(folded, 0, name.start))
        )

    def _count(self, term: str, documents: frozenset[str]) -> int:
        return self._index.with_all([[(Field.BODY, term, 1.0)], Scope(documents).terms], 1)[1]


def _term(name: str) -> str:
    atoms, pairs = grams(normalise(name))
    return (pairs or atoms)[0]
