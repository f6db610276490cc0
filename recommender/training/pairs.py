"""The mini-batches of the paper's section 4.5."""

from typing import NamedTuple

import numpy as np
import torch
from scipy.sparse import csr_array

from recommender.training.batches import Bags, epoch_rows

_REDRAWS = 20  # of an additional positive that is already in the set


class PairBatch(NamedTuple):
    sets: Bags
    candidates: torch.Tensor  # Batch x Pos x (1 + Neg) columns: a positive, then its negatives


def pair_batches(
    recipes: csr_array,
    weights: np.ndarray,
    batch_size: int,
    positives: int,
    negatives: int,
    rng: np.random.Generator,
    device: str = "cpu",
) -> list[PairBatch]:
    """One epoch. The column after the last ingredient's stands for UNK, which can only be a negative.

    Recipes and their ingredients are shuffled into one sequence. Each ingredient is the positive of those before it
    in its recipe. Batches are cut from the sequence in order, so a recipe's pairs mostly stay together.
    """
    epoch = recipes[epoch_rows(recipes, weights, rng)]
    epoch.sort_indices()
    edges = epoch.indptr.astype(np.int64)
    owner = np.repeat(np.arange(epoch.shape[0]), np.diff(edges))  # the recipe at each place of the sequence
    sequence = epoch.indices[np.argsort(owner + rng.random(len(owner)))].astype(np.int64)
    places = np.flatnonzero(np.arange(len(owner)) > edges[owner])  # one pair each
    recipe = owner[places]
    sizes = places - edges[recipe]
    offsets = np.concatenate([[0], np.cumsum(sizes)])
    members = sequence[np.arange(offsets[-1]) + np.repeat(edges[recipe] - offsets[:-1], sizes)]

    width = recipes.shape[1] + 1
    held = owner * width + epoch.indices  # sorted

    def in_recipe(pairs: np.ndarray, columns: np.ndarray) -> np.ndarray:
        keys = recipe[pairs] * width + columns
        return held[np.searchsorted(held, keys).clip(max=len(held) - 1)] == keys

    # Further positives are the next ingredients of the recipe and, when it runs out, those of other recipes.
    ahead = places[:, None] + np.arange(positives)
    good = sequence[np.where(ahead < edges[recipe + 1, None], ahead, places[:, None])]
    pairs, slots = np.nonzero(ahead >= edges[recipe + 1, None])
    for _ in range(_REDRAWS):
        drawn = rng.choice(sequence, len(pairs))
        again = in_recipe(pairs, drawn)
        good[pairs[~again], slots[~again]] = drawn[~again]
        pairs, slots = pairs[again], slots[again]

    pool = np.append(np.unique(recipes.indices), width - 1)
    bad = np.empty((len(places), positives, negatives), np.int64)
    waiting = np.arange(bad.size)
    while len(waiting):  # This ends, since no recipe holds UNK.
        bad.flat[waiting] = drawn = rng.choice(pool, len(waiting))
        waiting = waiting[
            in_recipe(waiting // (positives * negatives), drawn) | (drawn == good.flat[waiting // negatives])
        ]

    def cut(array: np.ndarray, lengths: int | list[int]) -> tuple[torch.Tensor, ...]:
        return torch.from_numpy(array).to(device).split(lengths)

    firsts = offsets[:-1:batch_size]
    within = offsets[:-1] - np.repeat(firsts, batch_size)[: len(places)]
    bags = map(
        Bags,
        cut(members, np.diff(firsts, append=offsets[-1]).tolist()),
        cut(within, batch_size),
        cut(sizes[:, None].astype(np.float32), batch_size),
    )
    return list(map(PairBatch, bags, cut(np.concatenate([good[:, :, None], bad], axis=2), batch_size)))
