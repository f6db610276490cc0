"""NeuMF (He et al. 2017) with the paper's set encoder in place of a user embedding, as in its appendix A.5."""

import torch
from pydantic import Field
from torch import nn

from recommender.models.base import Tensors
from recommender.models.neural import Network
from recommender.models.paper.encoders import SetEncoder
from recommender.models.paper.sampled import SampledModel
from recommender.models.paper.settings import SampledSettings
from recommender.training.batches import Bags
from recommender.training.objectives import log_loss


class NeuMfSettings(SampledSettings):
    factors: int = Field(8, ge=2, le=256)  # 8 gives embeddings of 16 and the layers 32, 16 and 8


class NeuMfNetwork(Network):
    def __init__(self, settings: NeuMfSettings, fixed: Tensors) -> None:
        super().__init__(settings, fixed)
        factors = settings.factors
        self.product_encoder = SetEncoder(self.row_count, factors, factors)
        self.tower_encoder = SetEncoder(self.row_count, 2 * factors, 2 * factors)
        self.tower = nn.Sequential(
            nn.Linear(4 * factors, 2 * factors), nn.ReLU(), nn.Linear(2 * factors, factors), nn.ReLU()
        )
        self.output = nn.Linear(2 * factors, 1)

    def forward(self, sets: Bags, candidates: torch.Tensor) -> torch.Tensor:
        return self.all_scores(sets, candidates.flatten(1)).view(candidates.shape)

    def all_scores(self, sets: Bags, candidates: torch.Tensor) -> torch.Tensor:
        """Each set may also have its own row of candidates."""
        p, q = self.product_encoder(sets, candidates, self.rows)
        product = p[:, None] * q  # sets x candidates x factors
        p, q = self.tower_encoder(sets, candidates, self.rows)
        tower = self.tower(torch.cat(torch.broadcast_tensors(p[:, None], q), dim=2))
        return self.output(torch.cat([product, tower], dim=2)).squeeze(2)


class NeuMf(SampledModel):
    name = "neumf"
    settings_type = NeuMfSettings
    network_type = NeuMfNetwork

    @staticmethod
    def loss(scores: torch.Tensor, settings: NeuMfSettings) -> torch.Tensor:
        return log_loss(scores)
