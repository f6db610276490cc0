"""The default model as it is trained: in torch, over the warm ingredients."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from recommender.models.explicit.settings import ExplicitSettings
from recommender.models.explicit.tables import Frozen
from recommender.training.precision import fast_matrix_products


class Block(nn.Module):
    """A residual SwiGLU layer."""

    def __init__(self, settings: ExplicitSettings) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(settings.width)
        self.up = nn.Linear(settings.width, 2 * settings.hidden)
        self.down = nn.Linear(settings.hidden, settings.width)
        self.dropout = settings.dropout

    def forward(self, state: torch.Tensor) -> torch.Tensor:
        gate, value = self.up(self.norm(state)).chunk(2, dim=1)
        inner = functional.silu(gate) * value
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
    # The frozen memory. Buffers are no parameters, so no optimizer sees them.
    keys: torch.Tensor  # slots x graph's d
    molecules: torch.Tensor  # warm x graph's d: the values of the molecule slot; zero if there is none
    priors: torch.Tensor  # slots: g

    def __init__(self, settings: ExplicitSettings, frozen: Frozen, priors: np.ndarray, counts: np.ndarray) -> None:
        super().__init__()
        warm, keys = frozen.warm, frozen.keys
        fixed = {"keys": keys, "molecules": frozen.molecules[warm], "priors": priors}
        for slot, smoother in enumerate(frozen.smoothers.slots):
            fixed |= {f"features{slot}": smoother.features[warm], f"coefficients{slot}": smoother.coefficients}
        for name, array in fixed.items():
            self.register_buffer(name, torch.tensor(array, dtype=torch.float32), persistent=False)
        self.inputs = nn.Parameter(0.1 * torch.randn(len(warm), settings.width))
        self.outputs = nn.Parameter(0.02 * torch.randn(len(warm), settings.dimension))
        self.popularity = nn.Parameter(torch.tensor(np.log(counts[warm] / counts.sum()), dtype=torch.float32))
        self.start = nn.Parameter(torch.zeros(settings.width))
        self.blocks = nn.Sequential(*(Block(settings) for _ in range(settings.blocks)))
        self.norm = nn.LayerNorm(settings.width)
        self.head = nn.Linear(settings.width, settings.dimension)
        self.set_query = nn.Linear(settings.dimension, keys.shape[1], bias=False)
        self.candidate_query = nn.Linear(settings.dimension, keys.shape[1], bias=False)

    def forward(self, given: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """sets x warm -> the scores, sets x warm, and the mean log of each slot's attention.

        An attention logit is a set's term plus a candidate's, so its exponential is a product of the two. The
        normaliser and the weighted sum of parts are then one matrix product each.
        """
        slots = len(self.keys)
        with fast_matrix_products(given.device):
            p = self.head(self.norm(self.blocks(given @ self.inputs + self.start))).float()  # sets x d
            explained = torch.stack(
                [
                    self.get_buffer(f"features{slot}") @ (self.get_buffer(f"coefficients{slot}") @ self.outputs)
                    for slot in range(slots)
                ],
                dim=1,
            ).float()  # warm x slots x d
            aroma = (given @ self.molecules).float() / given.sum(1, keepdim=True).clamp(min=1)  # sets x graph's d
        log_by_set = torch.log_softmax(p @ (self.keys @ self.set_query.weight).T, dim=1)
        log_by_candidate = torch.log_softmax(self.outputs @ (self.keys @ self.candidate_query.weight).T, dim=1)
        by_set, by_candidate = log_by_set.exp(), log_by_candidate.exp()  # sets x slots, warm x slots
        inverse = (by_set @ by_candidate.T).clamp(min=1e-20).reciprocal()  # sets x warm
        pulled = (self.priors > 0).float()
        left = torch.cat([(by_set[:, :, None] * p[:, None]).flatten(1), (by_set @ self.priors)[:, None] * aroma], dim=1)
        right = torch.cat(
            [(by_candidate[:, :, None] * explained).flatten(1), (by_candidate @ pulled)[:, None] * self.molecules],
            dim=1,
        )
        with fast_matrix_products(given.device):
            attended, habit = left @ (slots * right).T, p @ (self.outputs - explained.sum(1)).T
        log_attention = log_by_set.mean(0) + log_by_candidate.mean(0) + inverse.log().mean()
        return attended * inverse + habit + self.popularity, log_attention
