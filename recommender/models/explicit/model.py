"""The default model as it is stored and asked: in NumPy, over all ingredients, so that serving needs no torch.

attention_a = softmax over a of  k_a . (P p + Q q_c)
part_a      = slots * attention_a * (p . q_a,c + g_a * mean over given i of m_a(i) . m_a(c))
network     = sum of part_a  +  p . rest_c (co-occurrence)  +  b_c (popularity)
score       = scale * network  +  sum over given i of B_i,c (co-occurrence too: the linear term)
"""

from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array

from kg.tables import MOLECULE
from recommender.data.experiment import TrainingData
from recommender.models.base import CO_OCCURRENCE, POPULARITY, Breakdown, Model, Tensors
from recommender.models.explicit.settings import ExplicitSettings
from recommender.training.fitting import Fitting

# Training never scores an ingredient that is given, and its likeness to itself would make it the favourite.
ALREADY_GIVEN = 15


class Explicit(Model):
    name = "explicit"
    settings_type = ExplicitSettings

    @classmethod
    def fit(cls, settings: ExplicitSettings, data: TrainingData, fitting: Fitting) -> Self:
        from recommender.models.explicit.fitting import fit
        from recommender.models.explicit.linear import NO_TERM, choose_blend

        tensors, facts = fit(settings, data, fitting)
        network = cls._blended(settings, tensors, facts, data, NO_TERM)
        blend = choose_blend(network.score, data, settings.linear_penalties)
        return cls._blended(settings, tensors, facts, data, blend)

    def refit(self, data: TrainingData, fitting: Fitting) -> Self:
        from recommender.models.explicit.fitting import fit_on

        return self._blended(self.settings, *fit_on(self, data, fitting), data, self.facts["blend"])

    @classmethod
    def _blended(
        cls,
        settings: ExplicitSettings,
        tensors: Tensors,
        facts: dict[str, Any],
        data: TrainingData,
        blend: dict[str, float],
    ) -> Self:
        from recommender.models.explicit.linear import linear_tensors

        return cls(settings, tensors | linear_tensors(data, blend), facts | {"blend": blend})

    def with_memory(self, data: TrainingData) -> Self:
        """What was learned from the same recipes, read against another graph, without training again."""
        from recommender.models.explicit.tables import Frozen, with_rows

        return type(self)(self.settings, Frozen.of(data).complete(with_rows(self.tensors, data.warm)), self.facts)

    def set_vectors(self, sets: csr_array) -> np.ndarray:
        state = sets @ self.tensors["inputs"] + self.tensors["start"]
        for block in range(self.settings.blocks):
            inner = self._linear(f"blocks.{block}.up", self._norm(f"blocks.{block}.norm", state))
            gate, value = np.split(inner, 2, axis=1)
            state = state + self._linear(f"blocks.{block}.down", gate * (1 + np.tanh(gate / 2)) / 2 * value)
        return self._linear("head", self._norm("norm", state))

    def context_vectors(self, count: int) -> list[np.ndarray]:
        return [self.tensors["inputs"], self.tensors["outputs"]]

    def score(self, sets: csr_array) -> np.ndarray:
        return sum(self.breakdown(sets).parts.values())  # type: ignore[return-value]

    def linear_term(self, sets: csr_array) -> np.ndarray:
        columns, term = self.tensors["linear_columns"], np.zeros(sets.shape, np.float32)
        term[:, columns] = sets[:, columns] @ self.tensors["linear"]
        return term

    def breakdown(self, sets: csr_array) -> Breakdown:
        """No array here is larger than slots x sets x ingredients."""
        attributes, tensors, scale = self.facts["attributes"], self.tensors, self.facts["blend"]["scale"]
        p = self.set_vectors(sets)
        logits = (self._set_keys @ p.T)[:, :, None] + self._candidate_logits[:, None, :]  # slots x sets x ingredients
        attention = np.exp(logits - logits.max(axis=0))
        attention /= attention.sum(axis=0)
        fits = p @ tensors["explained"].transpose(0, 2, 1)
        priors = {}
        if MOLECULE in attributes:
            slot = attributes.index(MOLECULE)
            aroma = sets @ tensors["molecules"] / np.maximum(np.diff(sets.indptr), 1).astype(np.float32)[:, None]
            pull = self.settings.molecule_prior * aroma @ tensors["molecules"].T
            fits[slot] += pull
            priors[MOLECULE] = scale * len(attributes) * attention[slot] * pull
        parts = dict(zip(attributes, scale * len(attributes) * attention * fits, strict=True))
        parts[CO_OCCURRENCE] = scale * p @ tensors["rest"].T + self.linear_term(sets)
        parts[CO_OCCURRENCE][sets.nonzero()] -= ALREADY_GIVEN
        parts[POPULARITY] = np.broadcast_to(scale * tensors["popularity"], sets.shape)
        return Breakdown(parts, dict(zip(attributes, attention, strict=True)), priors)

    @cached_property
    def _set_keys(self) -> np.ndarray:
        return self.tensors["keys"] @ self.tensors["set_query.weight"]  # slots x d

    @cached_property
    def _candidate_logits(self) -> np.ndarray:
        return self.tensors["keys"] @ self.tensors["candidate_query.weight"] @ self.tensors["outputs"].T

    def _linear(self, layer: str, rows: np.ndarray) -> np.ndarray:
        return rows @ self.tensors[f"{layer}.weight"].T + self.tensors[f"{layer}.bias"]

    def _norm(self, layer: str, rows: np.ndarray) -> np.ndarray:
        standard = (rows - rows.mean(axis=1, keepdims=True)) / np.sqrt(rows.var(axis=1, keepdims=True) + 1e-5)
        return standard * self.tensors[f"{layer}.weight"] + self.tensors[f"{layer}.bias"]
