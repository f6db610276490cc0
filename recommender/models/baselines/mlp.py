"""A residual MLP over the multi-hot set: the strongest baseline that knows nothing of the graph."""

import numpy as np
import torch
from pydantic import Field, PositiveInt
from torch import nn
from torch.nn import functional

from kg.settings import Settings
from recommender.data.experiment import TrainingData
from recommender.models.base import Tensors
from recommender.models.neural import Network, NeuralModel, masked_plan
from recommender.training.batches import Bags
from recommender.training.trainer import Plan


class MlpSettings(Settings):
    width: int = Field(256, ge=2, le=4096)
    hidden: int = Field(512, ge=1, le=8192)  # inside a block
    blocks: int = Field(2, ge=0, le=16)
    dropout: float = Field(0.3, ge=0, lt=1)
    epochs: PositiveInt = 30
    batch_size: PositiveInt = 512
    learning_rate: float = Field(0.005, gt=0, le=1)
    block_learning_rate: float = Field(0.003, gt=0, le=1)  # `Whitened`, as for the default model
    weight_decay: float = Field(0.1, ge=0, le=1)
    hide: float = Field(0.25, ge=0, lt=1)  # the chance of hiding each ingredient; one is always hidden


class MlpNetwork(Network):
    def __init__(self, settings: MlpSettings, fixed: Tensors) -> None:
        super().__init__(settings, fixed)
        width, hidden = settings.width, settings.hidden
        self.inputs = nn.Parameter(0.1 * torch.randn(self.row_count, width))
        self.blocks = nn.ModuleList(
            nn.Sequential(
                nn.LayerNorm(width),
                nn.Linear(width, hidden),
                nn.GELU(),
                nn.Dropout(settings.dropout),
                nn.Linear(hidden, width),
            )
            for _ in range(settings.blocks)
        )
        self.norm = nn.LayerNorm(width)
        self.outputs = nn.Parameter(0.02 * torch.randn(self.row_count, width))
        self.bias = nn.Parameter(torch.tensor(fixed["log_counts"]))
        with torch.no_grad():
            self.inputs[-1] = 0  # UNK is never given in training, so it must not disturb a set.

    def all_scores(self, sets: Bags, candidates: torch.Tensor) -> torch.Tensor:
        state = sets.sum(self.inputs, self.rows)
        for block in self.blocks:
            state = state + block(state)
        rows = self.rows[candidates]
        return functional.linear(self.norm(state), functional.embedding(rows, self.outputs), self.bias[rows])


class Mlp(NeuralModel):
    name = "mlp"
    settings_type = MlpSettings
    network_type = MlpNetwork

    @classmethod
    def fixed(cls, data: TrainingData) -> Tensors:
        counts = np.append(data.counts[data.warm], 0.1)
        return super().fixed(data) | {"log_counts": np.log(counts / counts.sum()).astype(np.float32)}

    @classmethod
    def plan(cls, network: MlpNetwork, data: TrainingData, device: str) -> Plan:
        return masked_plan(network, data, device)
