"""The set encoder as it is trained: in torch, over the ingredients of the training recipes."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from recommender.models.explicit.settings import ExplicitSettings
from recommender.training.batches import Bags
from recommender.training.precision import fast_matrix_products


class Block(nn.Module):
    """A residual layer."""

    def __init__(self, settings: ExplicitSettings) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(settings.width)
        self.up = nn.Linear(settings.width, settings.hidden)
        self.down = nn.Linear(settings.hidden, settings.width)
        self.dropout = settings.dropout

    def forward(self, state: torch.Tensor) -> torch.Tensor:
        inner = functional.gelu(self.up(self.norm(state)))
        if self.training and self.dropout:
            inner = inner * _dropout_mask(inner, self.dropout)
        return state + self.down(inner)


def _dropout_mask(like: torch.Tensor, rate: float) -> torch.Tensor:
    """Eight decisions from each random number: on a CPU, drawing one each costs as much as the layer itself."""
    words = torch.empty(-(-like.numel() // 8), dtype=torch.int64, device=like.device).random_(-(2**63), None)
    dropped = min(round(256 * rate), 255)
    kept = words.view(torch.uint8)[: like.numel()].view(like.shape) >= dropped
    return kept.to(like.dtype).mul_(256 / (256 - dropped))


class ExplicitNetwork(nn.Module):
    """It never sees the graph, so whatever the graph later predicts of its vectors was not put there."""

    def __init__(self, settings: ExplicitSettings, counts: np.ndarray) -> None:
        super().__init__()
        self.inputs = nn.Parameter(0.1 * torch.randn(len(counts), settings.width))  # A smaller start learns worse.
        self.outputs = nn.Parameter(0.02 * torch.randn(len(counts), settings.dimension))
        self.popularity = nn.Parameter(torch.tensor(np.log(counts / counts.sum()), dtype=torch.float32))
        self.start = nn.Parameter(torch.zeros(settings.width))
        self.blocks = nn.Sequential(*(Block(settings) for _ in range(settings.blocks)))
        self.norm = nn.LayerNorm(settings.width)
        same = settings.width == settings.dimension
        self.head = nn.Identity() if same else nn.Linear(settings.width, settings.dimension)

    def forward(self, sets: Bags) -> torch.Tensor:
        """The scores, sets x warm."""
        state = sets.sum(self.inputs) + self.start
        with fast_matrix_products(state.device):
            p = self.head(self.norm(self.blocks(state)))  # sets x d
            fits = p @ self.outputs.T
        return fits + self.popularity
