"""Multinomial logistic regression over a short text's words, word parts and shape."""

import json
import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import save_file

from extraction.folding import fold

Chances = NDArray[np.float64]

_LONGEST = 240  # characters that are looked at
_LONGEST_SHAPE = 20
_TOKEN = re.compile(r"[a-z]+(?:'[a-z]+)?|\d+|\S")
_CAMEL = re.compile(r"(?<=[a-z]{3})(?=[A-Z])|_")
_SHAPES = ((r"[a-z]", "a"), (r"[A-Z]", "A"), (r"\d", "0"), (r"[^\x00-\x7f]", "字"), (r"(.)\1{4,}", r"\1\1\1\1\1"))


def features(text: str) -> dict[int, float]:
    """Hashed, with their weights. How a text begins and ends counts the same however long it is."""
    text = text[:_LONGEST].strip().rstrip(".。;；:： ")
    folded = fold(_CAMEL.sub(" ", text)).replace("’", "'")
    tokens = ["0" if token.isdigit() else token for token in _TOKEN.findall(folded)]
    words = [token for token in tokens if len(token) > 3]
    bag = {*tokens, *map(" ".join, pairwise(tokens))}
    bag |= {part for word in words for part in (f"{word[:4]}-", f"{word[:6]}-", f"-{word[-3:]}", f"-{word[-4:]}")}
    edges = {f"size {len(tokens).bit_length()} {folded.isascii()}"}
    for count in (1, 2):
        edges |= {f"^{' '.join(tokens[:count])}", f"{' '.join(tokens[-count:])}$"}
    edges |= {f"^_ {token}" for token in tokens[1:2]}  # "… the" follows a verb, whichever it is
    edges |= {f"^-{token[-2:]}" for token in tokens[:1]} | {f"-{token[-2:]}$" for token in tokens[-1:]}
    if len(text) <= _LONGEST_SHAPE and len(words) < 2 and text.isascii():
        for pattern, mark in _SHAPES:
            text = re.sub(pattern, mark, text)
        edges |= {f"shape {text}", "outline " + re.sub(r"(.)\1+", r"\1", text)}
    weights = dict.fromkeys(bag, 2 / (len(bag) + 4) ** 0.5) | dict.fromkeys(edges, 0.6)
    return {crc32(name.encode(errors="replace")): weight for name, weight in weights.items()}


@dataclass(frozen=True)
class Classifier:
    classes: list[str]
    rows: dict[int, int]  # of each feature's weights; the last row is the bias
    weights: NDArray[np.float32]
    profiles: dict[str, list[float]]  # by role, the mean chances of what is filed under it

    def chances(self, text: str) -> Chances:
        known = {self.rows[key]: weight for key, weight in features(text).items() if key in self.rows} | {-1: 1.0}
        scores = np.array(list(known.values())) @ self.weights[list(known)]
        return np.asarray(np.exp(scores - np.logaddexp.reduce(scores)))

    def save(self, path: Path) -> None:
        keys, weights = np.array(list(self.rows), np.uint32), self.weights.astype(np.float16, order="C")
        save_file({"keys": keys, "weights": weights}, path, {"about": json.dumps([self.classes, self.profiles])})

    @classmethod
    def load(cls, path: Path) -> "Classifier":
        with safe_open(path, "np") as file:
            classes, profiles = json.loads(file.metadata()["about"])
            rows = {key: row for row, key in enumerate(file.get_tensor("keys").tolist())}
            return cls(classes, rows, file.get_tensor("weights").astype(np.float32), profiles)
