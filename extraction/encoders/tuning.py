"""Tuning a pretrained network through low-rank adapters (Hu et al. 2021), which are small enough to ship."""

import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel, AutoModelForSequenceClassification

from extraction.encoders import download
from extraction.encoders.catalogue import ENCODER, RERANKER, Pretrained
from extraction.encoders.network import Tokenizer

_RANK = 16
_PADDING = 1
_COSINE_SCALE = 30
_NONE_SCORE = -2.0  # the reranker's score for "none of these", about where the pretrained one has it
_PADDED_TOGETHER = 4

Report = Callable[[int, int, float], None]  # steps done, of how many, and the loss


class Example(NamedTuple):
    question: str
    answer: str | None
    others: Sequence[str]  # that do not answer it, the likeliest first
    harmless: frozenset[str]  # that may answer it too
    source: str  # questions about one source are each other's hard negatives


class _Adapted(nn.Module):
    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.layer = layer
        self.down = nn.Parameter(torch.randn(_RANK, layer.in_features) / layer.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(layer.out_features, _RANK))

    def forward(self, states: Tensor) -> Tensor:
        return torch.add(self.layer(states), states @ self.down.T @ self.up.T)


class Tunable:
    def __init__(self, model: Pretrained) -> None:
        torch.manual_seed(0)
        folder = download(model)
        kind = AutoModel if model == ENCODER else AutoModelForSequenceClassification
        self.tokenizer = Tokenizer(folder)
        self._network = kind.from_pretrained(folder, dtype=torch.float32).eval().requires_grad_(False)
        self._adapted: dict[str, _Adapted] = {}
        for name, layer in list(self._network.named_modules()):
            if isinstance(layer, nn.Linear) and ".layer." in name:
                self._network.set_submodule(name, adapted := _Adapted(layer))
                self._adapted[name.removeprefix("roberta.")] = adapted

    def __call__(self, texts: Sequence[list[int]]) -> Tensor:
        order = sorted(range(len(texts)), key=lambda at: len(texts[at]))
        outputs = []
        for start in range(0, len(order), _PADDED_TOGETHER):
            rows = [torch.tensor(texts[at]) for at in order[start : start + _PADDED_TOGETHER]]
            tokens = nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=_PADDING)
            outputs.append(self._network(tokens, attention_mask=tokens != _PADDING)[0][:, 0])
        return torch.cat(outputs)[torch.tensor(order).argsort()]

    def fit(
        self,
        batches: Sequence[Sequence[Example]],
        losses: Callable[[Sequence[Example]], Iterator[Tensor]],
        rate: float,
        report: Report,
    ) -> None:
        parameters = [weights for weights in self._network.parameters() if weights.requires_grad]
        optimiser = torch.optim.AdamW(parameters, rate)
        for step, batch in enumerate(batches, 1):
            optimiser.param_groups[0]["lr"] = rate * min(step / 10, 1 - (step - 1) / len(batches))
            total = 0.0
            for loss in losses(batch):
                torch.autograd.backward(loss)
                total += loss.item()
            nn.utils.clip_grad_norm_(parameters, 1.0)
            optimiser.step()
            optimiser.zero_grad()
            report(step, len(batches), total)

    def load(self, path: Path) -> None:
        for name, weights in load_file(path).items():
            layer, _, part = name.rpartition(".")
            getattr(self._adapted[layer], part).data = weights.float()

    def save(self, path: Path) -> None:
        parts = (
            (f"{name}.{part}", getattr(layer, part)) for name, layer in self._adapted.items() for part in ("down", "up")
        )
        save_file({name: weights.detach().half() for name, weights in parts}, path)


def tune_encoder(examples: Sequence[Example], path: Path, report: Report, *, epochs: int = 2, size: int = 16) -> None:
    """Each question against its answer, and against the answers and hard negatives of its whole batch."""
    network, chooser = Tunable(ENCODER), random.Random(0)
    batches = []
    for _ in range(epochs):
        answered = sorted((each for each in examples if each.answer), key=lambda each: (each.source, chooser.random()))
        epoch = [answered[start : start + size] for start in range(0, len(answered), size)]
        batches += chooser.sample(epoch, len(epoch))

    def losses(batch: Sequence[Example]) -> Iterator[Tensor]:
        hard = (chooser.choice(each.others[:4]) for each in batch if each.others)
        texts = [*dict.fromkeys([*(each.answer or "" for each in batch), *hard])]
        asked, told = (
            functional.normalize(network([*map(network.tokenizer.single, group)]))
            for group in ([each.question for each in batch], texts)
        )
        ignored = torch.tensor([[text in each.harmless and text != each.answer for text in texts] for each in batch])
        scores = (asked @ told.T * _COSINE_SCALE).masked_fill(ignored, -torch.inf)
        yield functional.cross_entropy(scores, torch.tensor([texts.index(each.answer or "") for each in batch]))

    network.fit(batches, losses, 4e-4, report)
    network.save(path)


def tune_reranker(examples: Sequence[Example], path: Path, report: Report, *, epochs: int = 1, size: int = 8) -> None:
    """The answer must beat the others and "none of these", and "none of these" must beat the others."""
    network, chooser = Tunable(RERANKER), random.Random(0)
    usable = [each for each in examples if each.others]
    shuffled = [each for _ in range(epochs) for each in chooser.sample(usable, len(usable))]

    def losses(batch: Sequence[Example]) -> Iterator[Tensor]:
        for question, answer, others, _, _ in batch:
            texts = [*filter(None, [answer]), others[0], *chooser.sample(others[1:6], min(2, len(others) - 1))]
            scores = network([network.tokenizer.pair(question, text) for text in texts])
            scores = torch.cat([scores, torch.tensor([_NONE_SCORE])])
            without_answer = -scores[bool(answer) :].log_softmax(0)[-1]
            yield (without_answer / 2 - scores.log_softmax(0)[0] if answer else without_answer) / len(batch)

    network.fit([shuffled[start : start + size] for start in range(0, len(shuffled), size)], losses, 5e-4, report)
    network.save(path)
