"""Training the fusion model on a library's categories."""

import random
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from extraction.errors import PaiguError
from extraction.literature.records import Paper
from kb.library.fusion.features import Features, learn_features
from kb.library.fusion.model import FusionModel, VectorsOf
from kb.library.fusion.network import FUSED_SIZE, Fusion, laplacian_term
from kb.library.space import Floats
from kb.library.words import content_words
from kb.search.index import Progress

LAPLACIAN_WEIGHT = 0.005
EPOCHS = 12
_LEARNING_RATE = 0.001
_BATCH = 32
_MOST_EXAMPLES = 10_000


def train_fusion(
    papers: Sequence[Paper], vectors_of: VectorsOf, progress: Progress | None = None, seed: int = 0
) -> FusionModel:
    labelled = [paper for paper in papers if paper.category]
    examples = random.Random(seed).sample(labelled, min(len(labelled), _MOST_EXAMPLES))
    texts, categories = [content_words(paper.text) for paper in examples], [paper.category for paper in examples]
    if len(set(categories)) < 2 or not any(texts):
        raise PaiguError("this model learns from categories; add papers of two or more, with --category if need be")
    encoded = vectors_of(examples)
    features = learn_features(texts, encoded, seed)
    torch.manual_seed(seed)
    network = Fusion()
    fit(network, FUSED_SIZE, features, texts, encoded, categories, LAPLACIAN_WEIGHT, progress)
    return FusionModel(features, {name: weight.numpy() for name, weight in network.state_dict().items()})


def inputs(features: Features, texts: Sequence[Sequence[str]], encoded: Floats) -> tuple[Tensor, Tensor, Tensor]:
    """Word vectors, which of them are not padding, and the other views."""
    rows, whole = features.sequences(texts), features.whole(texts, encoded)
    return torch.from_numpy(features.vectors[rows]), torch.from_numpy(rows > 0), torch.from_numpy(whole)


def fit(
    network: nn.Module,
    size: int,
    features: Features,
    texts: Sequence[Sequence[str]],
    encoded: Floats,
    categories: Sequence[str],
    laplacian_weight: float,
    progress: Progress | None = None,
) -> None:
    """Train a network that turns `inputs` into `size` features, through a softmax layer that is then dropped."""
    names = sorted(set(categories))
    targets = torch.tensor([names.index(category) for category in categories])
    softmax_layer = nn.Linear(size, len(names))
    optimiser = torch.optim.Adam([*network.parameters(), *softmax_layer.parameters()], _LEARNING_RATE, fused=True)
    for epoch in range(1, EPOCHS + 1):
        for batch in torch.randperm(len(texts)).split(_BATCH):  # type: ignore[no-untyped-call]
            learned = network(*inputs(features, [texts[at] for at in batch], encoded[batch.numpy()]))
            loss = nn.functional.cross_entropy(softmax_layer(learned), targets[batch])
            optimiser.zero_grad()
            (loss + laplacian_weight * laplacian_term(learned, targets[batch])).backward()  # type: ignore[no-untyped-call]
            optimiser.step()
        if progress:
            progress(epoch, EPOCHS)
    network.eval()
