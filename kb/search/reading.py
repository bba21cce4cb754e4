"""Reading messages into a question."""

import re
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Levenshtein

from extraction.codes import CodeKey, code_key, code_shapes, find_codes
from extraction.equipment import Named, find_equipment, find_units
from extraction.folding import fold, unwrap
from extraction.identifiers import NUMBER_OF, Identifier, mnemonic_key, typed_identifiers, with_subcode
from kb.search.index import Field, Snapshot
from kb.search.profiling import for_models
from kb.search.question import Message, Question, same_model
from kb.search.scope import Scope, Subjects
from kb.subjects import is_everyday
from kb.vocabulary import FILLER, Vocabulary
from kb.vocabulary.spelling import Speller
from kb.vocabulary.text import BREAK, PATTERNS, find_positions, normalise

_LETTER_CODE = re.compile(r"(?<![a-z0-9])[a-z]{2,4}\d?(?![a-z0-9])")
_DENIED_NAME = re.compile(PATTERNS["denied_name"])
_PROGRAM_WORD = re.compile(PATTERNS["program_word"])
_SUBSTITUTES = re.compile(PATTERNS["substitutes"])
_MNEMONIC = re.compile(r"(?<![a-z0-9])[a-z]{2,5}(?![a-z0-9])")
_WORD = re.compile(r"[a-z]+|\w")
_BLANKS = re.compile(r"(?:; *)+的?")
_LONG_IDENTIFIER = 6  # digits
_SUBCODE_GAP = 10  # characters


class QuestionReader:
    def __init__(self, vocabulary: Vocabulary, speller: Speller, index: Snapshot, subjects: Subjects) -> None:
        self._vocabulary, self._speller, self._index, self._subjects = vocabulary, speller, index, subjects

    def read(self, messages: Sequence[Message], held: str = "", *, from_cause: bool = False) -> Question:
        """Several messages make one question; where they disagree, the later one holds.

        `held` is the equipment that the conversation has been about.
        """
        messages = [Message(held), *messages] if held and self._keeps(held, messages) else messages
        question = self._read(messages, from_cause, all_codes=False)
        if not question.codes and any(map(self._is_distinctive, question.identifiers)):
            bare = self._read(messages, from_cause, all_codes=True)
            question = question if bare.describes else bare  # with nothing else said, an identifier is looked up
        if not question.is_searchable:
            question.codes, question.numbers = question.numbers, {}
            question.typed_codes = question.identifiers if question.codes else []
        return question

    def _read(self, messages: Sequence[Message], from_cause: bool, *, all_codes: bool) -> Question:
        question = Question(from_cause=from_cause)
        texts = [self._vocabulary.rewrite(unwrap(message.text)) for message in messages]
        texts = [_DENIED_NAME.sub(self._without_names, text) for text in texts]
        names = [self._subjects.names_in(text) for text in texts]
        for text, own in zip(texts[::-1], names[::-1], strict=True):
            listed = [(named.start, named.end) for named in find_equipment(text) if named.kind != "machine"]
            if not question.named:
                question.scope = self._subjects.scope(text, own)
                question.named = _joined(text, [*listed, *((name.start, name.end) for name in own)])
        for message, text, own in reversed([*zip(messages, texts, names, strict=True)]):
            spans = [(name.start, name.end) for name in own if not name.is_make]
            typed = (named for start, end in spans for named in find_equipment(text[start:end], any_model=True))
            models = {n.key for n in typed if any(same_model(n.key, known) for known in question.scope.subject.models)}
            self._add_earlier(question, message, _blanked(text, spans, ";"), all_codes)
            question.models = question.models or models
        if question.scope.documents:
            question.makes |= question.scope.subject.makes
            question.machines, question.strange_equipment = set(), []
        return question

    def _keeps(self, held: str, messages: Sequence[Message]) -> bool:
        """A kind of machine changes the subject, unless the manuals in hand speak of it: it is then a part."""
        texts = (self._vocabulary.rewrite(message.text) for message in messages)
        machines = [named.key for text in texts for named in find_equipment(text) if named.kind == "machine"]
        scope = self._subjects.scope(fold(held), self._subjects.names_in(fold(held))) if machines else Scope()
        return all(scope.documents and self._subjects.mentions(scope, machine) for machine in machines)

    def _add_earlier(self, question: Question, message: Message, typed: str, all_codes: bool) -> None:
        text = self._speller.mend(typed, self._index.has_text)
        guesses = _mended_terms(typed, text)
        units = find_units(text)
        question.units = question.units or {unit for unit, _, _ in units}
        text = _blanked(text, [(start, end) for _, start, end in units], " ")
        codes, numbers, equipment = self._names_in(text, message)
        names = [(named.start, named.end) for named in equipment if named.kind != "machine"]
        identifiers = [each for each in self._identifiers(text) if not _overlaps(each, names) or _overlaps(each, codes)]
        typed_codes = [each for each in identifiers if self._is_code(each, codes, all_codes, question.scope)]
        if any(code_key(text[start:end]).prefix for start, end in codes):  # "err 42" is not F42
            typed_codes = [
                each._replace(loose=frozenset(k for k in each.loose if NUMBER_OF not in k)) for each in typed_codes
            ]
        whole = [(each.start, each.end) for each in typed_codes]
        # Of F2.04, the shapes of codes take only the beginning; of "alarm 401", more than the identifier.
        codes = [span for span in codes if not any(start <= span[0] and span[1] <= end for start, end in whole)]
        codes += [span for each, span in zip(typed_codes, whole, strict=True) if not _overlaps(each, codes)]
        numbers = [span for span in numbers if not any(start < span[1] and span[0] < end for start, end in whole)]
        spans = [*codes, *names]
        own_codes = {code_key(text[start:end]): text[start:end].upper() for start, end in codes}
        if own_codes and not question.is_searchable:  # "ERR05…", then "07呢"
            question.codes, question.numbers = question.numbers, {}
        replaced = bool(own_codes and question.codes and not own_codes.keys() & question.codes.keys())
        if replaced:
            question.typed_codes = [each for each in question.typed_codes if len(each.keys) > 1 or each.digits > 3]
            prefix = next(iter(own_codes)).prefix
            question.codes = {CodeKey(key.prefix or prefix, key.number): typed for key, typed in question.codes.items()}
        if not question.makes or question.makes & {named.key for named in equipment}:
            question.models = question.models or {named.key for named in equipment if named.kind == "model"}
        question.makes = question.makes or {named.key for named in equipment if named.kind == "make"}
        question.machine_words = question.machine_words or [
            text[n.start : n.end] for n in equipment if n.kind == "machine"
        ]
        question.machines = question.machines or {named.key for named in equipment if named.kind == "machine"}
        if not question.wording:
            question.strange_equipment = [name for name in message.equipment if self._is_strange(name)]
        if replaced:
            return  # the earlier description was of the earlier code
        question.codes |= own_codes
        question.identifiers += identifiers
        question.typed_codes += typed_codes
        question.text = for_models(f"{_unnamed(typed, question.scope)} {guesses} {question.text}")
        question.numbers |= {code_key(text[start:end]): text[start:end].upper() for start, end in numbers}
        positions = find_positions(text)
        if question.positions:
            spans += [(start, end) for _, start, end in positions]
        question.positions = question.positions or {position for position, _, _ in positions}
        known = set(question.concepts)
        question.wording = f"{text} {question.wording}".strip()
        self._add_words(question, normalise(_blanked(text, spans, ";")))
        if _SUBSTITUTES.search(text):
            question.substituted.update(map(self._vocabulary.kind, question.concepts - known))

    def _add_words(self, question: Question, normalised: str) -> None:
        concepts = self._vocabulary.concepts(normalised)
        overruled = question.denied | {
            other for head in question.concepts for other in self._vocabulary.contraries(head)
        }
        overruled |= {head for head, *_ in concepts if head and self._vocabulary.kind(head) in question.substituted}
        heads, listed, dropped = [], [], []
        for head, start, end, denied in concepts:
            # In one machine's manual, any other kind of machine is one of its parts.
            is_machine = self._vocabulary.kinds.get(head) == "machines"
            is_part = question.scope.documents and head not in question.scope.subject.machines
            if head == FILLER or denied or head in overruled or (is_machine and not is_part):
                dropped.append((start, end))
                question.denied |= {head} if denied and head else set()
            else:
                listed.append((start, end))
                heads.append(head)
        parts = (head for head in heads if self._vocabulary.kind(head) == "parts")
        question.subject = next(parts, question.subject)
        question.concepts.update(heads)
        kept = {offset for start, end in listed for offset in range(start, end)}
        loose = [(offset, offset + 1) for start, end in dropped for offset in range(start, end) if offset not in kept]
        question.words = _blanked(normalised, loose, BREAK) + BREAK + question.words
        question.unlisted_words += BREAK + _blanked(normalised, listed + dropped, BREAK)

    def _names_in(
        self, text: str, message: Message
    ) -> tuple[list[tuple[int, int]], list[tuple[int, int]], list[Named]]:
        """The spans of codes, the spans of numbers that may be codes, and the equipment."""
        equipment = find_equipment(text)
        slotted = {code_key(code) for code in message.codes}
        announced = set(find_codes(text))
        named_ends = {named.end for named in equipment}
        codes, numbers = [], []
        for shape in code_shapes(text):
            span, key = shape.span(), code_key(shape[0])
            is_code = self._index.has(Field.CODE, key.number)
            is_long = len(key.number) > (2 if is_code else 3)  # 485 and 380 are more often a bus and a voltage
            distinctive = (key.prefix or is_long) and not _PROGRAM_WORD.fullmatch(shape[0])
            could_be_code = distinctive and span[1] not in named_ends
            if not shape["sure"] and self._is_known_model(shape[0]) and (key.prefix or not is_code):
                equipment.append(Named("model", shape[0].replace("-", ""), *span))
            elif span in announced or (key in slotted and could_be_code):
                codes.append(span)
            elif span[1] not in named_ends or (is_code and not self._is_known_model(shape[0])):
                numbers.append(span)
        for word in _LETTER_CODE.finditer(text):
            if (
                self._index.has(Field.CODE, (key := code_key(word[0])).number)
                and not key.prefix
                and word[0] not in self._vocabulary.fillers
            ):
                (codes if key in slotted else numbers).append(word.span())
        uncued = [named for named in find_equipment(text, any_model=True) if named.kind == "model"]
        equipment += [named for named in uncued if self._is_known_model(named.key)]
        code_ends = {end for _, end in codes + numbers}
        return codes, numbers, [named for named in equipment if named.kind != "model" or named.end not in code_ends]

    def _identifiers(self, text: str) -> Iterator[Identifier]:
        typed = [*typed_identifiers(text)]
        while typed:
            first = typed.pop(0)
            is_near = typed and first.digits > 2 and typed[0].start - first.end <= _SUBCODE_GAP
            if is_near and self._is_printed(joined := with_subcode(first, typed[0], text)):
                first, typed = joined, typed[1:]
            yield first
        for word in _MNEMONIC.finditer(text):
            is_plain = word[0] in self._vocabulary.fillers or is_everyday(word[0])
            if not is_plain and self._index.has(Field.OPENS, key := mnemonic_key(word[0])):
                yield Identifier(*word.span(), frozenset([key]), frozenset(), 0)

    def _is_code(self, identifier: Identifier, codes: list[tuple[int, int]], all_codes: bool, scope: Scope) -> bool:
        is_long = identifier.digits >= _LONG_IDENTIFIER and self._is_printed(identifier)
        if is_long or _overlaps(identifier, codes) or (all_codes and self._is_distinctive(identifier)):
            return True
        # It is the code of a fault of the equipment that was named, and no plain number.
        is_shaped = scope.documents and 1 < identifier.digits < identifier.end - identifier.start
        own = [(Field.FAULT_CODE, key, 1.0) for key in identifier.keys if not key.isdigit()]
        return bool(is_shaped and own and self._index.with_all([own, scope.terms], 1)[1])

    def _is_distinctive(self, identifier: Identifier) -> bool:
        return identifier.digits > 2 or (
            identifier.end - identifier.start > identifier.digits and self._is_printed(identifier)
        )

    def _is_printed(self, identifier: Identifier) -> bool:
        return any(self._index.has(Field.IDENTIFIER, key) for key in identifier.keys)

    def _without_names(self, denial: re.Match[str]) -> str:
        """In "不是发那科，是西门子" only the second make is meant."""
        text = denial[0]
        spans = [(named.start, named.end) for named in find_equipment(text, any_model=True)]
        spans += [(name.start, name.end) for name in self._subjects.names_in(text)]
        spans += [shape.span() for shape in code_shapes(text)] + [
            (start, end) for _, start, end in find_positions(text)
        ]
        return _blanked(text, spans, " ")

    def _is_known_model(self, name: str) -> bool:
        key = name.replace("-", "").replace(" ", "")
        return any(same_model(key, known) for known in self._index.starting_with(Field.MODEL, key))

    def _is_strange(self, name: str) -> bool:
        mended = self._speller.mend(self._vocabulary.rewrite(name), self._index.has_text)
        plain = fold(name) in self._vocabulary.fillers
        recognised = find_equipment(mended) or find_units(mended)
        return not (plain or recognised or self._index.has_text(mended) or self._is_known_model(mended))


def _mended_terms(typed: str, mended: str) -> str:
    """The models read a question as typed, since they know more words than the speller, and then its guesses."""
    words = _WORD.findall(mended)
    guesses: list[str] = []
    for tag, _, _, start, end in Levenshtein.opcodes(_WORD.findall(typed), words).as_list():
        if tag == "replace":  # a Chinese character says little without its neighbours
            guesses += words[start:end] if words[start].isascii() else ["".join(words[max(start - 1, 0) : end + 1])]
    return " ".join(guesses)


def _unnamed(typed: str, scope: Scope) -> str:
    named = (each for each in find_equipment(typed) if each.kind != "machine" or each.key in scope.subject.machines)
    return _BLANKS.sub(" ", _blanked(typed, [(each.start, each.end) for each in named], ";"))


def _overlaps(identifier: Identifier, spans: list[tuple[int, int]]) -> bool:
    return any(start < identifier.end and identifier.start < end for start, end in spans)


def _joined(text: str, spans: list[tuple[int, int]]) -> list[str]:
    """Neighbours as one."""
    inside = {offset for start, end in spans for offset in range(start, end)}
    kept = (character if offset in inside or character in " -" else ";" for offset, character in enumerate(text))
    return [name for piece in "".join(kept).split(";") if (name := piece.strip(" -"))]


def _blanked(text: str, spans: list[tuple[int, int]], blank: str) -> str:
    characters = list(text)
    for start, end in spans:
        characters[start:end] = blank * (end - start)
    return "".join(characters)
