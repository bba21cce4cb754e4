"""Makes, models and kinds of machine named in text."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from extraction.codes import find_codes
from extraction.folding import fold
from extraction.lexicon import WORDS, Lexicon, load_words, parse_groups

_CUES = load_words("equipment.yml")
# After a make, OCR's "OT" and "Oi" are models too.
_MODEL_AFTER_MAKE = re.compile(
    r"[ \-=的]{0,3}((?:[a-z]{0,5}-?\d|o[a-z]{1,2}(?![a-z]))[a-z0-9]{0,9}(?:-[a-z0-9]{1,5}\b)?)"
)
_MODEL = re.compile(r"(?<![a-z0-9])(?:[a-z]{1,5}(?: ?- ?)?\d{1,5}|\d{1,4}[a-z])[a-z0-9]{0,6}(?![a-z0-9])")
_BEFORE_MODEL = re.compile(f"(?:{_CUES['before_model']}) ?$")
_AFTER_MODEL = re.compile(f" ?(?:{_CUES['after_model']})")
_NOT_MAKES = re.compile("|".join(_CUES["not_makes"]))
_QUANTITY = re.compile(_CUES["quantity"])
_UNIT_NUMBER, _UNIT_NOUN, _BARE_UNIT = (re.compile(_CUES[name]) for name in ("unit_number", "unit_nouns", "bare_unit"))
DIGITS = str.maketrans(_CUES["numerals"], "123456789")
_ZERO_AS_LETTER = re.compile(r"^o|(?<=\d)o")


class Named(NamedTuple):
    kind: Literal["make", "model", "machine"]
    key: str  # the same for every spelling
    start: int
    end: int


@cache
def lexicon(name: str) -> Lexicon:
    return Lexicon(parse_groups((WORDS / f"{name}.txt").read_text("utf-8")))


def model_key(model: str) -> str:
    return _ZERO_AS_LETTER.sub("0", re.sub("[ -]", "", fold(model)))


def find_equipment(text: str, *, any_model: bool = False) -> list[Named]:
    """With `any_model`, as in a title, whatever is spelled like a model is one."""
    folded = fold(text)
    machines = [Named("machine", head, start, end) for start, end, head in lexicon("machines").find(folded)]
    masked = _NOT_MAKES.sub(lambda words: " " * len(words[0]), folded)
    makes = [Named("make", head, start, end) for start, end, head in lexicon("makers").find(masked)]
    code_starts = {code.start for code in find_codes(text)}
    models = {
        end: Named("model", model_key(folded[start:end]), start, end)
        for start, end in _model_spans(folded, makes, machines, any_model)
        if start not in code_starts
    }
    return sorted([*makes, *models.values(), *machines], key=lambda named: named.start)


def is_quantity(folded: str) -> bool:
    return bool(_QUANTITY.fullmatch(folded))


def find_units(folded: str) -> list[tuple[str, int, int]]:
    """Each number that tells a plant's like machines apart, as "#2", with its span."""
    if not (numbers := list(_UNIT_NUMBER.finditer(folded))):
        return []
    machine_starts = {machine.start for machine in lexicon("machines").find(folded)}
    return [
        ("#" + "".join(number.groups("")).translate(DIGITS).lstrip("0"), *number.span())
        for number in numbers
        if number.end() in machine_starts or _UNIT_NOUN.match(folded, number.end()) or _BARE_UNIT.fullmatch(folded)
    ]


def _model_spans(folded: str, makes: list[Named], machines: list[Named], any_model: bool) -> Iterator[tuple[int, int]]:
    taken: set[int] = set()
    for make in makes:
        taken.update(range(make.start, make.end))
        if model := _MODEL_AFTER_MAKE.match(folded, make.end):
            taken.update(range(*model.span(1)))
            yield model.span(1)
    machine_starts = {machine.start - gap for machine in machines for gap in (0, 1)}
    for model in _MODEL.finditer(folded):
        start, end = model.span()
        cued = _BEFORE_MODEL.search(folded[max(0, start - 8) : start]) or _AFTER_MODEL.match(folded, end)
        if start not in taken and not is_quantity(model[0]) and (any_model or cued or end in machine_starts):
            yield start, end


def equipment_names(text: str, *, any_model: bool = False) -> list[str]:
    """The equipment as the text words it, each make together with its model."""
    spans: list[tuple[int, int]] = []
    previous = None
    for named in find_equipment(text, any_model=any_model):
        if previous and previous.kind == "make" and named.kind == "model" and named.start - previous.end <= 3:
            spans[-1] = (previous.start, named.end)
        else:
            spans.append((named.start, named.end))
        previous = named
    return list(dict.fromkeys(text[start:end] for start, end in spans))
