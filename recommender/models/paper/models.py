"""The four models that have the paper's network."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any, Self

import numpy as np
import torch
from scipy.sparse import csr_array

from recommender.data.experiment import TrainingData
from recommender.models.base import CO_OCCURRENCE, Breakdown, Tensors
from recommender.models.neural import NeuralModel, in_pieces, masked_plan
from recommender.models.paper.network import ExplicitIrrm, ImplicitIrrm, Irrm
from recommender.models.paper.sampled import SampledModel
from recommender.models.paper.settings import ImplicitSettings, PaperSettings
from recommender.training.fitting import Fitting
from recommender.training.objectives import margin_softmax
from recommender.training.trainer import Plan

_PLAIN_PAIRS_PER_PIECE = 4_000  # few enough for the plain form's tensors to stay in the processor's cache


class IrrmModel(NeuralModel):
    def plain_score(self, sets: csr_array) -> np.ndarray:
        """What `score` gives, computed as the paper writes it. It is here to check and to time the fast form."""
        return in_pieces(self.network.plain_scores, sets, torch.arange(sets.shape[1]), _PLAIN_PAIRS_PER_PIECE)

    def set_vectors(self, sets: csr_array) -> np.ndarray:
        network = self.network
        return in_pieces(lambda bags, one: network.encoder(bags, one, network.rows)[0], sets, torch.arange(1))


class PaperModel(IrrmModel, SampledModel):
    settings_type = PaperSettings

    @staticmethod
    def loss(scores: torch.Tensor, settings: PaperSettings) -> torch.Tensor:
        return margin_softmax(scores, settings.margin, settings.temperature)


class NoRelation(PaperModel):
    """The paper's W/O-RELENC."""

    name = "no-relation"
    network_type = Irrm


class ImplicitPaper(PaperModel):
    name = "implicit-paper"
    network_type = ImplicitIrrm

    @classmethod
    def fixed(cls, data: TrainingData) -> Tensors:
        return super().fixed(data) | {"slot_count": np.array(len(data.memory.attributes))}


class ExplicitPaper(PaperModel):
    name = "explicit-paper"
    network_type = ExplicitIrrm

    @classmethod
    def fixed(cls, data: TrainingData) -> Tensors:
        memory = {"relations": data.memory.relations, "entities": data.memory.entities}
        return super().fixed(data) | {name: array.astype(np.float32) for name, array in memory.items()}

    @classmethod
    def _train(cls, settings: Any, data: TrainingData, fitting: Fitting, epochs: int) -> Self:
        model = super()._train(settings, data, fitting, epochs)
        model.facts["attributes"] = list(data.memory.attributes)
        return model

    def for_pack(self, without: Collection[str] = ()) -> Self:
        slots = {name: slot for slot, name in enumerate(self.facts["attributes"]) if name not in without}
        tensors = self.tensors | {"relations": self.tensors["relations"][list(slots.values())]}
        return type(self)(self.settings, tensors, self.facts | {"attributes": list(slots)})

    def breakdown(self, sets: csr_array) -> Breakdown:
        """An attribute type's part is what its relation vector adds to equation 4. A distance has no such parts."""
        reasons = in_pieces(self.network.reasons, sets, torch.arange(sets.shape[1])).swapaxes(0, 1)
        attention, parts = (dict(zip(self.facts["attributes"], half, strict=True)) for half in np.split(reasons, 2))
        if self.settings.score != "cosine":
            return replace(super().breakdown(sets), attention=attention if self.settings.score == "translation" else {})
        return Breakdown(parts | {CO_OCCURRENCE: self.score(sets) - sum(parts.values())}, attention)


class Implicit(IrrmModel):
    """The implicit network, trained to pick a hidden ingredient out of all the candidates."""

    name = "implicit"
    settings_type = ImplicitSettings
    network_type = ImplicitIrrm

    @classmethod
    def fixed(cls, data: TrainingData) -> Tensors:
        return ImplicitPaper.fixed(data)

    @classmethod
    def plan(cls, network: Irrm, data: TrainingData, device: str) -> Plan:
        return masked_plan(network, data, device, network.settings.temperature)
