"""Cross-entropy of each triple's tail against other entities, in two forms. Each yields one loss per batch."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import torch

from kg.embedding.numbering import EdgeGroups
from kg.embedding.settings import EmbeddingSettings

_NEGATIVES_PER_TRIPLE = 16


class SharedTails:
    """1-N scoring: a (head, relation) pair is scored once against the candidates, and counts once per true tail."""

    def __init__(self, edges: np.ndarray, settings: EmbeddingSettings) -> None:
        self._queries, self._negatives = EdgeGroups(edges), settings.negatives
        self.batches = math.ceil(len(self._queries.pairs) / settings.batch_size)

    def losses(self, model: Any, random: np.random.Generator) -> Iterator[torch.Tensor]:
        for chosen in np.array_split(random.permutation(len(self._queries.pairs)), self.batches):
            yield self.loss(model, chosen, random)

    def loss(self, model: Any, chosen: np.ndarray, random: np.random.Generator) -> torch.Tensor:
        def tensor(array: np.ndarray) -> torch.Tensor:
            return torch.from_numpy(array).to(model.device)

        places, tails = self._queries.tails(chosen)
        true, columns = np.unique(tails, return_inverse=True)
        # The batch's tails are all candidates, and a weighted sample stands in for the other entities.
        others = model.num_entities - len(true)
        sample = random.choice(others, min(others, self._negatives), replace=False)
        sample += np.searchsorted(true - np.arange(len(true)), sample, side="right")  # the n-th entity not in `true`
        candidates = np.concatenate([true, sample])
        scores = model.score_t(tensor(self._queries.pairs[chosen]), tails=tensor(candidates))  # pairs x candidates
        if len(sample) < others:
            log_weights = scores.new_zeros(len(candidates))
            log_weights[len(true) :] = math.log(others / len(sample))
            scores = scores + log_weights
        return -scores.log_softmax(1)[tensor(places), tensor(columns)].mean()


class SampledTails:
    """Each triple against a few random tails, for models whose scores are not a matrix product."""

    def __init__(self, edges: np.ndarray, settings: EmbeddingSettings) -> None:
        self._edges = edges
        self.batches = math.ceil(len(edges) / settings.batch_size)

    def losses(self, model: Any, random: np.random.Generator) -> Iterator[torch.Tensor]:
        for edges in np.array_split(random.permutation(self._edges), self.batches):
            if len(edges) == 1:
                edges = edges.repeat(2, axis=0)  # Batch normalisation needs two rows.
            wrong = random.integers(model.num_entities, size=(len(edges), _NEGATIVES_PER_TRIPLE))
            batch = torch.from_numpy(np.hstack([edges, wrong])).to(model.device)
            scores = model.score_t(batch[:, :2], tails=batch[:, 2:])  # the true tail comes first
            # Cleared, not used: a model's default penalty is scaled for another loss, and weight decay takes its place.
            model.collect_regularization_term()
            yield -scores.log_softmax(1)[:, 0].mean()
