"""Running an exported network."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from extraction.encoders.catalogue import PIECES

GRAPH, WORDS, WORD_SCALES, POSITIONS = "network.onnx", "words.npy", "word-scales.npy", "positions.npy"
_START, _END, _UNKNOWN = 0, 2, 3
_MOST_THREADS = 8
QUESTION_TOKENS = 48
TEXT_TOKENS = 128


class Tokenizer:
    def __init__(self, folder: Path) -> None:
        self._pieces = SentencePieceProcessor(model_proto=(folder / PIECES).read_bytes())

    def single(self, text: str, limit: int = TEXT_TOKENS) -> list[int]:
        # XLM-R numbers its pieces one higher than SentencePiece does.
        pieces = self._pieces.encode(text[: limit * 12])[:limit]
        return [_START, *(piece + 1 if piece else _UNKNOWN for piece in pieces), _END]

    def pair(self, question: str, text: str) -> list[int]:
        return [*self.single(question, QUESTION_TOKENS), _END, *self.single(text)[1:]]


@cache
def _threads(purpose: str) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS), purpose)


class Network:
    """Each text runs alone, on one thread: nothing is padded, and no result depends on the rest of its batch."""

    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # it would be planned anew for each length
        # The graph comes fused, but for SkipLayerNormalization, which is slower than its parts.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(folder / GRAPH, options, providers=["CPUExecutionProvider"])
        self._name = folder.name
        # Most of the vocabulary is of other languages, and is never paged in.
        self._words = np.asarray(np.load(folder / WORDS, mmap_mode="r"))
        self._scales, self._positions = np.load(folder / WORD_SCALES), np.load(folder / POSITIONS)

    def run(self, texts: Sequence[list[int]]) -> NDArray[np.float32]:
        each = _threads(self._name).map if len(texts) > 1 else map
        return np.array(list(each(self._run_one, texts)), np.float32)

    def _run_one(self, tokens: list[int]) -> NDArray[np.float32]:
        embedded = self._words[tokens] * self._scales[tokens, None] + self._positions[: len(tokens)]
        return np.asarray(self._session.run(None, {"embedded": embedded[None]})[0][0, 0])
