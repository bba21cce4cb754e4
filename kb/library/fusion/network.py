"""The network, as it is trained."""

import torch
from torch import Tensor, nn

from extraction.encoders import DIMENSIONS
from kb.library.fusion.features import TFIDF_SIZE, VECTOR_SIZE

ATTENDED_SIZE = 128
FUSED_SIZE = 256
_DROPOUT = 0.5


class Attention(nn.Module):
    """Word vectors, through an LSTM, to a weighted mean of its states."""

    def __init__(self) -> None:
        super().__init__()
        self.lstm = nn.LSTM(VECTOR_SIZE, ATTENDED_SIZE, batch_first=True)
        self.key = nn.Linear(ATTENDED_SIZE, ATTENDED_SIZE)
        self.query = nn.Linear(ATTENDED_SIZE, 1)

    def forward(self, vectors: Tensor, present: Tensor) -> Tensor:
        states, _ = self.lstm(vectors)
        weights = self.query(self.key(states).tanh()).masked_fill(~present[..., None], -1e9).softmax(1)
        attended: Tensor = (weights * states).sum(1)
        return attended


class Fusion(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.attention = Attention()
        self.first = nn.Linear(ATTENDED_SIZE + TFIDF_SIZE + DIMENSIONS, 1024)
        self.second = nn.Linear(1024, 512)
        self.fused = nn.Linear(512, FUSED_SIZE)
        self.dropout = nn.Dropout(_DROPOUT)

    def forward(self, vectors: Tensor, present: Tensor, whole: Tensor) -> Tensor:
        hidden = torch.cat([self.attention(vectors, present), whole], 1)
        for layer in (self.first, self.second):
            hidden = layer(self.dropout(hidden)).relu()
        fused: Tensor = self.fused(hidden)
        return fused


def laplacian_term(features: Tensor, categories: Tensor) -> Tensor:
    """tr(YᵀLY) for each paper of the batch, on the graph that joins the papers of one category."""
    joined = (categories[:, None] == categories[None, :]).float()
    laplacian = joined.sum(1).diag() - joined
    return (features.T @ laplacian @ features).trace() / len(features)
