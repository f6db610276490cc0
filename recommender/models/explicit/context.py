"""Training what a course and a cuisine change, on top of the finished model, which stays as it is.

lean(c) = q_c . D gelu(U p + e_course + e_cuisine)  +  b_course,c  +  b_cuisine,c

It learns from the labelled recipes and the named dishes, with few foods given, as when a cook names a cuisine.
"""

import math

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import nn
from torch.nn import functional

from recommender.data.examples import Examples
from recommender.models.base import Tensors
from recommender.models.explicit.model import Explicit
from recommender.training.batches import Masked, with_hidden
from recommender.training.objectives import hidden_cross_entropy
from recommender.training.trainer import seeded, warm_up_and_decay

CONTEXT = "context."

_WIDTH, _BATCH = 96, 256
_PASSES = 0.3  # over the examples, for each epoch of the network
_RATE, _BIAS_RATE, _DECAY, _DROPOUT = 0.01, 0.02, 0.1, 0.2
_DISH_WEIGHT = 4.0  # Within its cuisine, a named dish is drawn as often as so many recipes.
_EVENING = 0.5  # A cuisine is drawn by this power of its size, so that a small one is learned too.
_WITH_CUISINE, _ALSO_COURSE = 0.75, 0.7  # the share of draws that name a cuisine, and of those that name a course too
_AS_DISH = 0.0  # how far an answer is toward the style of a named dish, which lists only what defines it


class ContextNetwork(nn.Module):
    """Row 0 of a table of labels stands for none, and stays zero."""

    def __init__(self, outputs: np.ndarray, spread: float, cuisines: int, courses: int) -> None:
        super().__init__()
        foods, dimension = outputs.shape
        self.outputs, self.spread = torch.tensor(outputs), spread
        self.up = nn.Parameter(torch.randn(dimension, _WIDTH))
        self.down = nn.Parameter(torch.zeros(_WIDTH, dimension))
        sizes = {"cuisines": cuisines, "courses": courses, "dish": 1}
        self.states = nn.ModuleDict({kind: nn.Embedding(size + 1, _WIDTH, 0) for kind, size in sizes.items()})
        self.biases = nn.ModuleDict({kind: nn.Embedding(size + 1, foods, 0) for kind, size in sizes.items()})
        for table in self.biases.parameters():
            nn.init.zeros_(table)

    def forward(self, p: torch.Tensor, labels: dict[str, torch.Tensor]) -> torch.Tensor:
        """The lean, sets x foods."""
        state = p @ self.up / self.spread + sum(self.states[kind](rows) for kind, rows in labels.items())
        inner = functional.dropout(functional.gelu(state), _DROPOUT)
        chosen = torch.cat(
            [functional.one_hot(labels[kind], table.num_embeddings) for kind, table in self.biases.items()], 1
        )
        bias = chosen.float() @ torch.cat([table.weight for table in self.biases.values()])
        return inner @ (self.down @ self.outputs.T) + bias


def train_context(
    model: Explicit, examples: Examples | None, most_steps: int, seed: int
) -> tuple[Tensors, dict[str, list[str]]]:
    """The lean's weights, and the cuisines and courses that it knows."""
    if examples is None or not most_steps:
        return {}, {"cuisines": [], "courses": []}
    examples = examples.with_courses_guessed()
    cuisines, cuisine_rows = _numbered(examples.cuisines)
    courses, course_rows = _numbered(examples.courses)
    if not cuisines and not courses:
        return {}, {"cuisines": [], "courses": []}
    draws_wanted = _PASSES * model.settings.epochs * np.count_nonzero(cuisine_rows + course_rows)
    steps = min(most_steps, math.ceil(draws_wanted / _BATCH))
    by_cuisine, by_course = _chances(examples, cuisine_rows), examples.weights * (course_rows > 0)
    spread = float(np.linalg.norm(model.set_vectors(examples.sets[:_BATCH]), axis=1).mean()) + 1e-6
    with seeded(seed, 10) as rng:
        network = ContextNetwork(model.outputs, spread, len(cuisines), len(courses))
        biases = list(network.biases.parameters())
        rest = [network.up, network.down, *network.states.parameters()]
        optimizer = torch.optim.AdamW([{"params": rest}, {"params": biases, "eps": _BIAS_EPS}], weight_decay=_DECAY)
        named = _BATCH if not courses else round(_WITH_CUISINE * _BATCH) if cuisines else 0
        draws = np.hstack([_drawn(by_cuisine, (steps, named), rng), _drawn(by_course, (steps, _BATCH - named), rng)])
        for step, rows in enumerate(draws):
            has_cuisine = np.arange(_BATCH) < named
            has_course = ~has_cuisine | (rng.random(_BATCH) < _ALSO_COURSE)
            labels = {
                "cuisines": cuisine_rows[rows] * has_cuisine,
                "courses": course_rows[rows] * has_course,
                "dish": examples.is_dish[rows].astype(np.int64),
            }
            batch = _few_given(examples.sets[rows], rng)
            given = csr_array(batch.maximum(0))
            p = model.set_vectors(given)
            lean = network(torch.from_numpy(p), {kind: torch.from_numpy(each) for kind, each in labels.items()})
            optimizer.zero_grad()
            hidden_cross_entropy(lean + torch.from_numpy(model.score_of(given, p)), Masked.of(batch, "cpu")).backward()
            for group, rate in zip(optimizer.param_groups, (_RATE, _BIAS_RATE), strict=True):
                group["lr"] = rate * warm_up_and_decay((step + 0.5) / steps)
            optimizer.step()
    return _tensors(network), {"cuisines": cuisines, "courses": courses}


_BIAS_EPS = 1e-4


def _tensors(network: ContextNetwork) -> Tensors:
    weights = {name: table.numpy() for name, table in network.state_dict().items()}
    tensors = {"up": weights["up"] / network.spread, "down": weights["down"]}
    for kind in ("cuisines", "courses"):
        share = _AS_DISH * (kind == "cuisines")
        tensors[kind] = weights[f"states.{kind}.weight"][1:] + share * weights["states.dish.weight"][1]
        tensors[f"{kind}.bias"] = weights[f"biases.{kind}.weight"][1:] + share * weights["biases.dish.weight"][1]
    return tensors


def _numbered(labels: np.ndarray) -> tuple[list[str], np.ndarray]:
    """The labels, and each example's number among them from 1, or 0 if it has none. One label alone says nothing."""
    names, rows = np.unique(np.append(labels, ""), return_inverse=True)
    return (names[1:].tolist(), rows[:-1]) if len(names) > 2 else ([], 0 * rows[:-1])


def _chances(examples: Examples, cuisine_rows: np.ndarray) -> np.ndarray:
    weights = examples.weights * np.where(examples.is_dish, _DISH_WEIGHT, 1) * (cuisine_rows > 0)
    return weights / np.maximum(np.bincount(cuisine_rows, weights), 1e-9)[cuisine_rows] ** (1 - _EVENING)


def _drawn(chances: np.ndarray, shape: tuple[int, int], rng: np.random.Generator) -> np.ndarray:
    if not shape[1]:
        return np.zeros(shape, np.int64)
    return rng.choice(len(chances), shape, p=chances / chances.sum(dtype=np.float64))


def _few_given(recipes: csr_array, rng: np.random.Generator) -> csr_array:
    """Half of the recipes keep one to three foods, and the others any number."""
    sizes = np.diff(recipes.indptr)
    given = np.where(rng.random(len(sizes)) < 0.5, rng.integers(1, 4, len(sizes)), rng.integers(1, sizes))
    return with_hidden(recipes, np.maximum(sizes - given, 1), rng)
