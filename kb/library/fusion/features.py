"""The model's three views of a text: its sequence of word vectors, its TF-IDF, and the encoder's vector."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from kb.library.space import Floats, unit

VECTOR_SIZE = 150
TFIDF_SIZE = 500
LONGEST = 120  # words that the LSTM reads


class Features:
    """`words` are the commonest first, and row 0 of `vectors` is padding. The first have a TF-IDF column each."""

    def __init__(self, words: Sequence[str], vectors: Floats, rarity: Floats, centre: Floats) -> None:
        self.words, self.vectors, self.rarity, self.centre = list(words), vectors, rarity, centre
        self._rows = {word: row for row, word in enumerate(words, 1)}

    def sequences(self, texts: Sequence[Sequence[str]]) -> NDArray[np.int64]:
        """[text, word] rows of `vectors`, padded at the end."""
        known = [[self._rows[word] for word in words if word in self._rows][:LONGEST] for words in texts]
        padded = np.zeros((len(texts), max(1, *map(len, known))), np.int64)
        for row, sequence in zip(padded, known, strict=True):
            row[: len(sequence)] = sequence
        return padded

    def tfidf(self, texts: Sequence[Sequence[str]]) -> Floats:
        rows = np.zeros((len(texts), TFIDF_SIZE), np.float32)
        for row, words in zip(rows, texts, strict=True):
            for word, count in Counter(words).items():
                if 0 <= (column := self._rows.get(word, 0) - 1) < len(self.rarity):
                    row[column] = count * self.rarity[column]
        return unit(rows)

    def whole(self, texts: Sequence[Sequence[str]], encoded: Floats) -> Floats:
        """The views that do not pass through the LSTM."""
        return np.hstack([self.tfidf(texts), unit(encoded - self.centre)])


def learn_features(texts: Sequence[Sequence[str]], encoded: Floats, seed: int) -> Features:
    from gensim.models import Word2Vec

    epochs = min(max(2_000_000 // sum(map(len, texts)), 5), 30)  # a small library is read more often
    model = Word2Vec(texts, vector_size=VECTOR_SIZE, sg=1, min_count=1, epochs=epochs, seed=seed, workers=1)
    words = model.wv.index_to_key
    papers = Counter(word for text in texts for word in set(text))
    rarity = np.log((len(texts) + 1) / np.array([papers[word] + 1 for word in words[:TFIDF_SIZE]])) + 1
    vectors = np.vstack([np.zeros(VECTOR_SIZE), model.wv.vectors - model.wv.vectors.mean(axis=0)])
    return Features(words, vectors.astype(np.float32), rarity.astype(np.float32), encoded.mean(axis=0))
