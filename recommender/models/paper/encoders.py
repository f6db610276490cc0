"""The ingredient set encoder (section 4.1) and the relation encoder (section 4.2), in their plain form."""

from typing import NamedTuple

import torch
from torch import nn
from torch.nn import functional

from recommender.training.batches import Bags

EMBEDDING_STD = 0.1


class SetEncoder(nn.Module):
    """The embedding layer Q, which sets and candidates share, and the network that turns a set into p."""

    def __init__(self, rows: int, dimension: int, hidden: int) -> None:
        super().__init__()
        self.table = nn.Parameter(EMBEDDING_STD * torch.randn(rows, dimension))
        self.layers = nn.Sequential(
            nn.Linear(dimension, hidden), nn.ReLU(), nn.Linear(hidden, dimension), nn.LayerNorm(dimension)
        )

    def forward(self, sets: Bags, candidates: torch.Tensor, rows: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """p, sets x d, and q, which has the shape of `candidates` x d."""
        return self.layers(sets.sum(self.table, rows)), functional.embedding(rows[candidates], self.table)


class Slots(NamedTuple):
    """The key/value memory for some pairs. The value of slot j is `of_set + of_candidate + repeats * values[j]`."""

    keys: torch.Tensor  # N x k
    values: torch.Tensor  # N x k
    of_set: torch.Tensor  # sets x k
    of_candidate: torch.Tensor  # the shape of the candidates x k
    repeats: torch.Tensor  # sets x 1


class RelationEncoder(nn.Module):
    """Works in the memory's dimension k, with linear projections if that is not d (section 4.2.1)."""

    def __init__(self, dimension: int, memory_dimension: int) -> None:
        super().__init__()
        same = dimension == memory_dimension
        self.inward = nn.Identity() if same else nn.Linear(dimension, memory_dimension, bias=False)
        self.norm = nn.LayerNorm(memory_dimension)
        self.outward = nn.Identity() if same else nn.Linear(memory_dimension, dimension, bias=False)

    def forward(self, p: torch.Tensor, q: torch.Tensor, slots: Slots) -> torch.Tensor:
        """r, sets x candidates x d. p is sets x d; q is candidates x d, or sets x candidates x d."""
        joint = self.inward(p[:, None] + q)
        attention = torch.softmax(joint @ slots.keys.T, dim=-1)  # sets x candidates x N
        # The weights sum to 1, so what all values have in common passes through whole.
        recalled = slots.of_set[:, None] + slots.of_candidate + (slots.repeats[:, None] * attention) @ slots.values
        return self.outward(self.norm(joint + recalled))
