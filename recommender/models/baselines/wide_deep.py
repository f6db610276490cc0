"""Wide & Deep (Cheng et al. 2016), as in the paper's appendix A.5."""

import numpy as np
import torch
from pydantic import Field
from torch import nn
from torch.nn import functional

from recommender.data.experiment import TrainingData
from recommender.models.base import Tensors
from recommender.models.neural import Network
from recommender.models.paper.encoders import EMBEDDING_STD
from recommender.models.paper.sampled import SampledModel
from recommender.models.paper.settings import SampledSettings
from recommender.training.batches import Bags
from recommender.training.objectives import log_loss


class WideDeepSettings(SampledSettings):
    dimension: int = Field(16, ge=1, le=1024)  # of each categorical feature
    hidden: int = Field(64, ge=2, le=1024)  # the first of two layers; the second is half as wide


class WideDeepNetwork(Network):
    """The features: the set, the candidate, and the mean of the candidate's values of each attribute type."""

    links: torch.Tensor  # (ingredients + UNK) x the values of all types, as booleans
    value_counts: torch.Tensor  # how many columns of `links` each type has

    def __init__(self, settings: WideDeepSettings, fixed: Tensors) -> None:
        super().__init__(settings, fixed)
        dimension, hidden, counts = settings.dimension, settings.hidden, fixed["value_counts"].tolist()
        for number, links in enumerate(self.links.split(counts, dim=1)):
            self.register_buffer(f"shares_{number}", functional.normalize(links.float(), p=1), persistent=False)
        self.crosses = nn.Parameter(torch.zeros(self.row_count, self.row_count))  # given x candidate
        self.given, self.candidate, *values = (
            nn.Parameter(EMBEDDING_STD * torch.randn(rows, dimension)) for rows in (self.row_count,) * 2 + (*counts,)
        )
        self.values = nn.ParameterList(values)
        # One layer over the concatenated features, in two halves, so that neither is repeated for every pair.
        self.from_set = nn.Linear(dimension, hidden)
        self.from_candidate = nn.Linear((1 + len(counts)) * dimension, hidden, bias=False)
        self.deep = nn.Sequential(nn.ReLU(), nn.Linear(hidden, hidden // 2), nn.ReLU(), nn.Linear(hidden // 2, 1))

    def forward(self, sets: Bags, candidates: torch.Tensor) -> torch.Tensor:
        return self.all_scores(sets, candidates.flatten(1)).view(candidates.shape)

    def all_scores(self, sets: Bags, candidates: torch.Tensor) -> torch.Tensor:
        """Each set may also have its own row of candidates."""
        wide = sets.sum(self.crosses, self.rows).gather(1, self.rows[candidates].expand(len(sets.offsets), -1))
        distinct, places = torch.unique(candidates, return_inverse=True)  # A batch repeats its candidates.
        features = [functional.embedding(self.rows[distinct], self.candidate)]
        for number, table in enumerate(self.values):
            features.append(functional.embedding(distinct, getattr(self, f"shares_{number}")) @ table)
        of_candidate = functional.embedding(places, self.from_candidate(torch.cat(features, -1)))
        return wide + self.deep(self.from_set(sets.sum(self.given, self.rows))[:, None] + of_candidate).squeeze(2)


class WideDeep(SampledModel):
    name = "wide-deep"
    settings_type = WideDeepSettings
    network_type = WideDeepNetwork

    @classmethod
    def fixed(cls, data: TrainingData) -> Tensors:
        tables = [links[:, links[data.warm].sum(axis=0) > 0].astype(bool).toarray() for links in data.memory.links]
        return super().fixed(data) | {
            "links": np.pad(np.hstack(tables), ((0, 1), (0, 0))),
            "value_counts": np.array([table.shape[1] for table in tables]),
        }

    @staticmethod
    def loss(scores: torch.Tensor, settings: WideDeepSettings) -> torch.Tensor:
        return log_loss(scores)
