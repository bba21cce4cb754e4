"""Which fact a column header or a section label announces, by its own words and by what is filed under it."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from extraction.folding import fold, squeeze
from extraction.lexicon import load_words
from extraction.roles import ADVICE, NO_LABEL, WRONG, kinds, mean_chance, shipped
from extraction.roles.classifier import Chances

LABEL_WORDS = load_words("labels.yml")
LAYOUT_CUES = {name: re.compile(pattern) for name, pattern in load_words("layout.yml").items()}
LONGEST_LABEL = 48
_SAMPLE = 80  # texts of one label
_MOST_VOTES = 3.5  # texts under one label are too much alike to count as more
_SURE = 0.998
_TEMPER = 0.55  # the classifier is too sure of wordings that it never saw
_TAKEN = 0.1  # how much less likely an unfamiliar label is to have a role that another has
_LEAST_CHANCE = 0.35
_SENTENCE = re.compile(r"[^\n。；]+?(?:[a-z)]\.(?= |$)|(?=[\n。；]|$))")


class Role(StrEnum):
    IGNORED = auto()
    EVENT = auto()
    CATALOGUE = auto()
    OUTCOME = auto()
    NOTE = auto()
    NARRATIVE = auto()
    EXPLANATION = auto()
    CAUSE = auto()
    REMEDY = auto()
    PROCEDURE = auto()
    EFFECT = auto()
    SYMPTOM = auto()
    CODE = auto()
    CHECK = auto()
    WARNING = auto()
    PART = auto()
    EQUIPMENT = auto()
    NAME = auto()
    DESCRIPTION = auto()
    SIMILAR = auto()


ROLES = list(Role)
NAMING = frozenset({Role.NAME, Role.SYMPTOM, Role.CODE, Role.DESCRIPTION})
ANSWERING = frozenset({Role.CAUSE, Role.REMEDY, Role.NARRATIVE, Role.EXPLANATION, Role.PROCEDURE})
ASIDES = frozenset({Role.IGNORED, Role.EVENT, Role.CATALOGUE, Role.OUTCOME, Role.NOTE})


class Filed(NamedTuple):
    """A label, and all that stands under it in one document."""

    label: str
    texts: Sequence[str]


def any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


def _roles_by_word() -> dict[str, list[Role]]:
    roles = defaultdict(list)
    for role, words in LABEL_WORDS["roles"].items():
        for word in words:
            roles[squeeze(word)].append(Role(role))
    return dict(roles)


_LISTED = _roles_by_word()
_QUALIFIED = re.compile(
    f"(?:{any_of(LABEL_WORDS['qualifiers'])}){{0,5}}?({any_of(word for word in _LISTED if len(word.encode()) > 3)})"
    f"(?:{any_of(map(squeeze, LABEL_WORDS['endings']))}){{0,3}}"
)


def label_key(label: str) -> str:
    """The same for "Cause 1" and "CAUSE 2"."""
    return re.sub(r"(?:(?<=\D\D)|(?<=[^!-~]))[\d一二三四五六七八九十]{1,2}$", "", squeeze(label))


@lru_cache(maxsize=4096)
def listed_roles(label: str) -> list[Role]:
    key = label_key(label) if len(label) <= LONGEST_LABEL else ""
    qualified = _QUALIFIED.fullmatch(key)
    return _LISTED.get(key) or (_LISTED[qualified[1]] if qualified else [])


@lru_cache(maxsize=4096)
def _wording(label: str) -> dict[str, float]:
    model = shipped("wording")
    return dict(zip(model.classes, model.chances(label).tolist(), strict=True))


def label_chance(text: str) -> float:
    """That the text announces something, and is not itself what is announced."""
    if len(text) > LONGEST_LABEL or not squeeze(text):
        return 0.0
    return 1.0 if listed_roles(text) else 1 - _wording(text)[NO_LABEL]


def expected_role(label: str) -> Role:
    """By the words alone."""
    return ROLES[int(_prior(label).argmax())]


def assign_roles(labels: Sequence[Filed], without: Collection[Role] = ()) -> list[Role | None]:
    """The roles of one template's labels, the surest first. None where no role is likely enough."""
    allowed = np.array([role not in without for role in ROLES])
    odds = [_prior(label) * _likelihood(texts) * allowed for label, texts in labels]
    roles: list[Role | None] = [None] * len(labels)
    free = np.ones(len(ROLES))
    for at in sorted(range(len(labels)), key=lambda at: -odds[at].max() / odds[at].sum()):
        is_plain = len(listed_roles(labels[at].label)) == 1
        chances = odds[at] * (1 if is_plain else free)
        while not _is_borne_out(ROLES[best := int(chances.argmax())], labels[at]):
            chances[best] = 0
        kin = next((family for family in (NAMING, ANSWERING) if ROLES[best] in family), {ROLES[best]})
        if chances @ [role in kin for role in ROLES] >= _LEAST_CHANCE * chances.sum():
            roles[at] = ROLES[best]
            free[best] = 1 if ROLES[best] in (*ASIDES, Role.PART, Role.PROCEDURE) else _TAKEN
    return roles


def sample(texts: Sequence[str]) -> Sequence[str]:
    return texts[:: len(texts) // _SAMPLE + 1]


def _prior(label: str) -> Chances:
    wording = _wording(label) if squeeze(label) else {NO_LABEL: 1.0}
    judged = np.array([wording.get(role, 0) + (wording[NO_LABEL] + 0.05) * _unknown(role) for role in ROLES])
    judged = judged**_TEMPER / np.sum(judged**_TEMPER)
    listed = listed_roles(label)
    if not listed:
        return np.asarray(judged)
    expected = np.array([role in listed for role in ROLES]) * (judged + 0.5)
    return np.asarray(_SURE * expected / expected.sum() + (1 - _SURE) * judged)


def _unknown(role: Role) -> float:
    """How often words that say nothing to the classifier turn out to have this role."""
    common = (*NAMING, Role.CAUSE, Role.REMEDY, Role.EXPLANATION, Role.PROCEDURE)
    return 0.3 if role == Role.IGNORED else 0.09 if role in common else 0.0 if role == Role.SIMILAR else 0.006


def _sentences(texts: Sequence[str]) -> list[str]:
    found = (match[0] for text in sample(texts) for match in [*_SENTENCE.finditer(text[:600])][:4])
    unmarked = (
        text[number.end() if (number := LAYOUT_CUES["item_number"].match(fold(text))) else 0 :] for text in found
    )
    return [sentence for sentence in unmarked if squeeze(sentence)]


def _likelihood(texts: Sequence[str]) -> Chances:
    if not (sentences := _sentences(texts)):
        return np.ones(len(ROLES))
    votes = np.mean([*map(kinds, sentences)], axis=0)
    profiles = np.array([shipped("content").profiles[role] for role in ROLES])
    return np.asarray(np.exp(min(len(texts) ** 0.5 + 0.5, _MOST_VOTES) * np.log(profiles) @ votes))


def _is_borne_out(role: Role, filed: Filed) -> bool:
    """Where the label does not say that answers stand under it, they must say so themselves."""
    if role not in ANSWERING or (expected_role(filed.label) in ANSWERING and label_chance(filed.label) > 0.6):
        return True
    wanted = WRONG if role == Role.CAUSE else ADVICE
    return role != Role.NARRATIVE and mean_chance(_sentences(filed.texts), *wanted) >= (
        0.3 if role == Role.EXPLANATION else 0.45
    )
