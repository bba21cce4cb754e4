"""The trained model. It runs the network in NumPy, so that a server need not load torch."""

import itertools
import zipfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from extraction.encoders import DIMENSIONS, signature
from extraction.encoders.catalogue import UNTUNED_ENCODER
from extraction.errors import PaiguError
from extraction.literature.records import Paper
from kb.library.fusion.features import Features
from kb.library.index import Hit, key_of
from kb.library.space import Floats, unit
from kb.library.words import content_words

VectorsOf = Callable[[Sequence[Paper]], Floats]  # the encoder's

_BATCH = 256


class FusionModel:
    def __init__(self, features: Features, weights: Mapping[str, Floats]) -> None:
        self.features, self._weights = features, weights
        self._embedded: dict[str, Floats] = {}  # by a paper's key

    @classmethod
    def load(cls, path: Path) -> "FusionModel":
        try:
            with np.load(path) as saved:
                weights = {name: saved[name] for name in saved.files if "." in name}
                if "encoder" not in saved:  # trained by Paigu 0.1, without that input
                    weights["first.weight"] = np.pad(weights["first.weight"], ((0, 0), (0, DIMENSIONS)))
                elif saved["encoder"].item() != signature(UNTUNED_ENCODER):
                    raise PaiguError("the fusion model was trained with another encoder; run `paigu library train`")
                words, centre = saved["words"].tobytes().decode().split(), saved.get("centre", np.zeros(1, np.float32))
                model = cls(Features(words, saved["vectors"], saved["rarity"], centre), weights)
                model._embedded = dict(zip(saved["digests"].tolist(), saved["embedded"], strict=True))
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
            raise PaiguError("there is no trained fusion model; run `paigu library train`") from error
        return model

    def save(self, path: Path, papers: Sequence[Paper], vectors_of: VectorsOf) -> None:
        """With the features of these papers, which are slow to work out."""
        arrays: dict[str, ArrayLike] = {
            "words": np.frombuffer(" ".join(self.features.words).encode(), np.uint8),
            "vectors": self.features.vectors,
            "rarity": self.features.rarity,
            "centre": self.features.centre,
            "encoder": signature(UNTUNED_ENCODER),
            "digests": np.array([key_of(paper) for paper in papers]),
            "embedded": self.embed_papers(papers, vectors_of),
        }
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(".part.npz")
        np.savez(unfinished, allow_pickle=False, **arrays, **self._weights)
        unfinished.replace(path)

    def embed_papers(self, papers: Sequence[Paper], vectors_of: VectorsOf) -> Floats:
        digests = [*map(key_of, papers)]
        new = iter(
            {key: paper for key, paper in zip(digests, papers, strict=True) if key not in self._embedded}.items()
        )
        while batch := dict(itertools.islice(new, _BATCH)):
            embedded = self.embed([paper.text for paper in batch.values()], vectors_of([*batch.values()]))
            self._embedded.update(zip(batch, embedded, strict=True))
        return np.array([self._embedded[key] for key in digests])

    def embed(self, texts: Sequence[str], encoded: Floats) -> Floats:
        """Of unit length, so that a product is a cosine."""
        words = [content_words(text) for text in texts]
        rows = self.features.sequences(words)
        states = self._lstm(self.features.vectors[rows])
        scores = self._linear("attention.query", np.tanh(self._linear("attention.key", states)))
        scores[rows == 0] = -1e9
        weights = np.exp(scores - scores.max(axis=1, keepdims=True))
        attended = (weights * states).sum(axis=1) / weights.sum(axis=1)
        hidden = np.hstack([attended, self.features.whole(words, encoded)])
        for layer in ("first", "second"):
            hidden = np.maximum(self._linear(layer, hidden), 0)
        return unit(self._linear("fused", hidden))

    def _linear(self, layer: str, values: Floats) -> Floats:
        return values @ self._weights[f"{layer}.weight"].T + self._weights[f"{layer}.bias"]

    def _lstm(self, vectors: Floats) -> Floats:
        from_word, from_state, *biases = (
            self._weights[f"attention.lstm.{name}_l0"] for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        state = cell = np.zeros((len(vectors), from_state.shape[1]), np.float32)
        states = []
        for word in (vectors @ from_word.T + sum(biases)).swapaxes(0, 1):
            admit, forget, content, emit = np.split(word + state @ from_state.T, 4, axis=1)
            cell = _sigmoid(forget) * cell + _sigmoid(admit) * np.tanh(content)
            state = _sigmoid(emit) * np.tanh(cell)
            states.append(state)
        return np.stack(states, axis=1)


class FusionSearch:
    """The model over the papers as they stand, those added since it was trained among them."""

    def __init__(self, model: FusionModel, papers: Mapping[str, Paper], vectors_of: VectorsOf) -> None:
        self._model, self._papers = model, list(papers.items())
        self._embedded = model.embed_papers(list(papers.values()), vectors_of)

    def search(self, text: str, encoded: Floats, limit: int) -> list[Hit]:
        cosines = self._embedded @ self._model.embed([text], encoded)[0]
        best: list[int] = np.argsort(-cosines)[:limit].tolist()
        return [Hit(*self._papers[at], float(cosines[at])) for at in best]


def _sigmoid(values: Floats) -> Floats:
    squashed: Floats = (np.tanh(values / 2) + 1) / 2
    return squashed
