"""Two small trained classifiers: what a label announces, and what kind of thing a piece of text says."""

from collections.abc import Iterable
from enum import StrEnum, auto
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from extraction.roles.classifier import Chances, Classifier

SHIPPED = Path(__file__).with_name("shipped")
NO_LABEL = "none"  # the wording classifier's class for text that announces nothing


class Kind(StrEnum):
    TROUBLE = auto()  # a symptom, or an alarm's name
    CAUSE = auto()
    ACTION = auto()
    CHECK = auto()
    EFFECT = auto()
    WARNING = auto()
    STORY = auto()
    THING = auto()  # a part, a setting or a topic
    PROSE = auto()  # how things are when nothing is wrong
    VALUE = auto()
    CODE = auto()
    FAILED = auto()  # how a repair turned out
    WORKED = auto()


WRONG = (Kind.TROUBLE, Kind.CAUSE, Kind.EFFECT)
ADVICE = (Kind.ACTION, Kind.CHECK, Kind.WARNING)
_PLACE = {kind: place for place, kind in enumerate(Kind)}


@cache
def shipped(name: str) -> Classifier:
    return Classifier.load(SHIPPED / f"{name}.safetensors")


@lru_cache(maxsize=2**15)
def kinds(text: str) -> Chances:
    """In the order of `Kind`."""
    return shipped("content").chances(text)


def chance(text: str, *wanted: Kind) -> float:
    found = kinds(text)
    return float(sum(found[_PLACE[kind]] for kind in wanted))


def mean_chance(texts: Iterable[str], *wanted: Kind) -> float:
    chances = [chance(text, *wanted) for text in texts]
    return float(np.mean(chances)) if chances else 0.0
