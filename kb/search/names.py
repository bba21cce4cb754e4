"""Whether a fault or passage has the make, model, axis and code that a question names."""

import math
from collections.abc import Collection
from functools import cache

from extraction.codes import CodeKey
from extraction.identifiers import Identifier
from kb.search.profile import Profile
from kb.search.question import Question, same_model

Features = dict[str, float]


def name_features(question: Question, machines: set[str], fault: Profile) -> Features:
    """`machines` are the kinds that were named, and their close kin."""
    model = any(same_model(asked, known) for asked in question.models for known in fault.models)
    machine = not (machines.isdisjoint(fault.machines) and machines.isdisjoint(fault.body.concepts))
    distinctive = [key for key in question.numbers if key.prefix or len(key.number) > 2]
    position = _agreement("position", question.positions, fault.positions, bool(question.positions & fault.positions))
    if question.units and fault.units and question.units.isdisjoint(fault.units):  # it counts as another axis does
        position = position | {"position_differs": 1.0}
    about = fault.named if fault.codes else fault.named | fault.opening
    code = max(_code_match(question.codes, fault.codes), identifier_match(question.typed_codes, about))
    return {
        **_agreement("make", question.makes, fault.makes, bool(question.makes & fault.makes)),
        **_agreement("model", question.models, fault.models, model),
        **_agreement("machine", question.machines, fault.machines, machine),
        **position,
        "model_exact": float(bool(question.models & fault.models)),
        "machine_exact": float(bool(question.machines & fault.machines)),
        "in_scope": float(fault.document in question.scope.documents),
        "code": code,
        "code_mentioned": max(
            code,
            _code_match(question.codes, fault.mentioned_codes),
            identifier_match(question.typed_codes, fault.identifiers | about),
        ),
        "other_codes": math.log1p(max(0, len(fault.codes) - len(question.codes))) * bool(question.codes),
        "number": _code_match(question.numbers, fault.codes),
        "long_number": _code_match(distinctive, fault.codes),
    }


def identifier_match(typed: Collection[Identifier], printed: frozenset[str]) -> float:
    matches = (1.0 if each.keys & printed else 0.5 * bool(each.loose & printed) for each in typed)
    return sum(matches) / len(typed) if typed else 0.0


def _agreement(name: str, asked: set[str], known: frozenset[str], agrees: bool) -> Features:
    return _stated(name, bool(asked), bool(known), agrees)


@cache
def _stated(name: str, asked: bool, known: bool, agrees: bool) -> Features:
    return {
        f"{name}_agrees": float(agrees),
        f"{name}_differs": float(asked and known and not agrees),
        f"{name}_unstated": float(asked and not known and not agrees),
    }


def _code_match(asked: Collection[CodeKey], known: frozenset[CodeKey]) -> float:
    return sum(_one_code_match(code, known) for code in asked) / len(asked) if asked else 0.0


def _one_code_match(code: CodeKey, known: frozenset[CodeKey]) -> float:
    """1 for the same code; a half where only one side has a prefix. Two different prefixes are two codes."""
    if code in known:
        return 1.0
    return 0.5 * any(code.number == other.number and not (code.prefix and other.prefix) for other in known)
