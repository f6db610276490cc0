"""Ingredient sets as tensors, and batches for models that learn by filling in hidden ingredients."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from scipy.sparse import csr_array
from torch.nn import functional

MIN_STEPS_PER_EPOCH = 24
MIN_BATCH = 32
MOST_PER_EPOCH = 200_000  # recipes, so that training time has a bound whatever their number


def epoch_rows(recipes: csr_array, weights: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The recipes of two ingredients or more, shuffled, each as many times on average as its weight.

    Where that would be more than `MOST_PER_EPOCH`, every recipe's chance is lowered alike, and each epoch draws anew.
    """
    weights = weights * min(1.0, MOST_PER_EPOCH / weights.sum(dtype=np.float64))
    times = np.floor(weights + rng.random(len(weights))).astype(np.int64) * (np.diff(recipes.indptr) >= 2)
    return rng.permutation(np.repeat(np.arange(len(weights)), times))


def masked_batches(
    recipes: csr_array, weights: np.ndarray, batch_size: int, hide: float, rng: np.random.Generator
) -> list[csr_array]:
    """One epoch. In each batch, 1 marks a given ingredient and -1 a hidden one; a recipe has at least one of each.

    An ingredient is hidden with probability `hide`. A tenth of the recipes draw their own rate, which teaches the
    small sets that a chef starts from. Small data sets get smaller batches, so that an epoch has enough steps.
    """
    epoch = recipes[epoch_rows(recipes, weights, rng)]
    count, sizes, starts = epoch.shape[0], np.diff(epoch.indptr), epoch.indptr[:-1]
    rates = np.where(rng.random(count) < 0.1, rng.random(count), hide)
    hidden = np.clip(rng.binomial(sizes, rates), 1, sizes - 1)
    row = np.repeat(np.arange(count), sizes)
    shuffled = np.argsort(row + rng.random(len(row)))  # each recipe's entries, in a random order
    epoch.data[shuffled] = np.where(np.arange(len(row)) - starts[row] < hidden[row], -1, 1)
    size = min(batch_size, max(MIN_BATCH, count // MIN_STEPS_PER_EPOCH))
    edges = np.linspace(0, count, -(-count // size) + 1).astype(int)
    return [epoch[start:stop] for start, stop in pairwise(edges)]


class Bags(NamedTuple):
    members: torch.Tensor  # the columns of every set, one set after another
    offsets: torch.Tensor  # where each set starts
    sizes: torch.Tensor  # sets x 1, as floats

    @classmethod
    def of(cls, sets: csr_array, device: str | torch.device = "cpu") -> "Bags":
        members, offsets = (
            torch.tensor(part, dtype=torch.int64, device=device) for part in (sets.indices, sets.indptr[:-1])
        )
        return cls(members, offsets, torch.tensor(np.diff(sets.indptr)[:, None], dtype=torch.float32, device=device))

    def sum(self, table: torch.Tensor, rows: torch.Tensor | None = None) -> torch.Tensor:
        """Add up each set's rows of `table`: sets x d. `rows` gives each column's row, if they differ."""
        return functional.embedding_bag(
            self.members if rows is None else rows[self.members], table, self.offsets, mode="sum"
        )


class Masked(NamedTuple):
    """A batch of `masked_batches` as tensors. Places count through a table of recipes x ingredients, row by row."""

    sets: Bags  # what is given
    given: torch.Tensor  # its places
    hidden: torch.Tensor  # the places of what is to be found
    shares: torch.Tensor  # for each of those, its share of the batch's loss; every recipe counts alike

    @classmethod
    def of(cls, batch: csr_array, device: str) -> "Masked":
        count, width = batch.shape
        rows, given = np.repeat(np.arange(count), np.diff(batch.indptr)), batch.data > 0
        sizes = np.bincount(rows[given], minlength=count)
        shares = 1 / (count * (np.diff(batch.indptr) - sizes)[rows[~given]])
        places = rows * width + batch.indices
        bags = batch.indices[given].astype(np.int64), np.cumsum(sizes) - sizes, sizes[:, None].astype(np.float32)
        arrays = *bags, places[given], places[~given], shares.astype(np.float32)
        tensors = [torch.from_numpy(array).to(device) for array in arrays]
        return cls(Bags(*tensors[:3]), *tensors[3:])
