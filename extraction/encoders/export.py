"""A pretrained network and its adapter, written as 8-bit ONNX. The graph is built directly, so torch is not needed."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
import onnx  # it also teaches numpy bfloat16
from numpy.typing import NDArray
from onnx import helper, numpy_helper
from safetensors.numpy import load_file

from extraction.encoders.catalogue import CONFIG, PIECES, WEIGHTS
from extraction.encoders.network import GRAPH, POSITIONS, WORD_SCALES, WORDS

Weights = dict[str, NDArray[Any]]
_FUSED = "com.microsoft"
# Without VNNI, a processor sums two products of 8-bit numbers in 16 bits, which full-range weights would overflow.
_LARGEST_WEIGHT = 63
_FIRST_POSITION = 2


def export(pretrained: Path, adapter: Path | None, folder: Path) -> None:
    stored = load_file(pretrained / WEIGHTS)
    weights = {name.removeprefix("roberta."): stored.pop(name).astype(np.float32, copy=False) for name in [*stored]}
    for name, down in (tuned := load_file(adapter) if adapter else {}).items():
        if (layer := name.removesuffix(".down")) != name:
            weights[f"{layer}.weight"] += tuned[f"{layer}.up"].astype(np.float32) @ down.astype(np.float32)
    words, scales = _quantised(weights["embeddings.word_embeddings.weight"], 127)
    positions = weights["embeddings.position_embeddings.weight"][_FIRST_POSITION:]
    np.save(folder / WORDS, words)
    np.save(folder / WORD_SCALES, scales)
    np.save(folder / POSITIONS, positions + weights["embeddings.token_type_embeddings.weight"][0])
    shutil.copyfile(pretrained / PIECES, folder / PIECES)
    onnx.save(_Graph(weights, json.loads((pretrained / CONFIG).read_bytes())).model(), folder / GRAPH)


def _quantised(rows: NDArray[Any], largest: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    scales = (np.maximum(rows.max(axis=1), -rows.min(axis=1)) / largest + 1e-12).astype(np.float32)
    scaled = rows / scales[:, None]
    return np.rint(scaled, out=scaled).astype(np.int8), scales


class _Graph:
    def __init__(self, weights: Weights, config: dict[str, Any]) -> None:
        self._weights, self._config = weights, config
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def model(self) -> onnx.ModelProto:
        epsilon, layers = self._config["layer_norm_eps"], self._config["num_hidden_layers"]
        states = self._node("LayerNormalization", "embedded", *self._norm("embeddings"), domain="", epsilon=epsilon)
        for number in range(layers):
            states = self._layer(f"encoder.layer.{number}", states, is_last=number == layers - 1)
        if "classifier.dense.weight" in self._weights:
            states = self._node("Tanh", self._linear("classifier.dense", states), domain="")
            states = self._linear("classifier.out_proj", states)
        shape: list[int | str] = [1, "tokens", self._config["hidden_size"]]
        graph = helper.make_graph(
            self._nodes,
            "network",
            [helper.make_tensor_value_info("embedded", onnx.TensorProto.FLOAT, shape)],
            [helper.make_tensor_value_info(states, onnx.TensorProto.FLOAT, None)],
            self._constants,
        )
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=9)

    def _layer(self, name: str, states: str, *, is_last: bool) -> str:
        key, value = (self._linear(f"{name}.attention.self.{part}", states) for part in ("key", "value"))
        if is_last:  # only the first token is read
            bounds = (self._constant(np.array([bound])) for bound in (0, 1, 1))
            states = self._node("Slice", states, *bounds, domain="")
        query, heads = self._linear(f"{name}.attention.self.query", states), self._config["num_attention_heads"]
        attended = self._node("MultiHeadAttention", query, key, value, num_heads=heads)
        states = self._added(f"{name}.attention.output", attended, states)
        return self._added(
            f"{name}.output", self._node("Gelu", self._linear(f"{name}.intermediate.dense", states)), states
        )

    def _added(self, name: str, change: str, states: str) -> str:
        inputs = self._node("Add", self._linear(f"{name}.dense", change), states, domain=""), *self._norm(name)
        return self._node("LayerNormalization", *inputs, domain="", epsilon=self._config["layer_norm_eps"])

    def _norm(self, name: str) -> list[str]:
        return [self._constant(self._weights[f"{name}.LayerNorm.{part}"]) for part in ("weight", "bias")]

    def _linear(self, name: str, states: str) -> str:
        rows, scales = _quantised(self._weights[f"{name}.weight"], _LARGEST_WEIGHT)
        constants: tuple[NDArray[Any], ...] = (
            rows.T,
            scales,
            np.zeros(len(rows), np.int8),
            self._weights[f"{name}.bias"],
        )
        return self._node("DynamicQuantizeMatMul", states, *map(self._constant, constants))

    def _constant(self, array: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(array, f"constant{len(self._constants)}"))
        return self._constants[-1].name

    def _node(self, operation: str, *inputs: str, domain: str = _FUSED, **attributes: Any) -> str:
        output = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(operation, inputs, [output], domain=domain, **attributes))
        return output
