"""Fitting the network of proportions. Only this module of the room needs torch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from kg.progress import track
from recommender.advice.balance.encoding import Foods, Scene, Traits, figures, is_titled, log_grams, makeups, words_of
from recommender.advice.balance.network import LAYERS, NARROWEST, PEAKS, Inputs, Operations, forward
from recommender.advice.balance.portions import WeighedFood

_AS_IF_RARE = 23  # One of so many loosely named foods is known by its kinds alone, as a rare one is.
_TORCH = Operations(
    lambda table, ids: functional.embedding_bag(ids.flatten(0, -2), table, mode="sum", padding_idx=0).unflatten(
        0, ids.shape[:-1]
    ),
    functional.relu,
    lambda x: functional.layer_norm(x, x.shape[-1:]),
    lambda x: x.softmax(dim=-1),
)


class Lesson(NamedTuple):
    portions: Sequence[WeighedFood]
    title: str
    kind: int


@dataclass(frozen=True)
class Schedule:
    """The shares are of recipes or foods that are shown with less than is known, as users often give them."""

    width: int = 64
    epochs: int = 4
    foods_in_batch: int = 2000
    rate: float = 0.01
    decay: float = 0.05
    kind_weight: float = 0.1
    untitled: float = 0.5
    unweighed: float = 0.04
    loosely_named: float = 0.5


def fit(examples: Sequence[Lesson], lexicon: Traits, kinds: int, schedule: Schedule) -> dict[str, np.ndarray]:
    random = np.random.default_rng(0)
    shelves = _shelves(examples, lexicon)
    batches = [batch for _ in range(schedule.epochs) for batch in _batches(shelves, schedule, random)]
    weights = _initial(_inputs(batches[0][0].scene(batches[0][1], schedule, random))[0], len(lexicon), kinds, schedule)
    inner = [name for name in weights if name.rpartition(".")[2] in ("up", "down", "query", "key", "value", "out")]
    rest = [name for name in weights if name not in inner]
    optimisers = (
        _Muon([weights[name] for name in inner], schedule),
        torch.optim.AdamW([weights[name] for name in rest], schedule.rate, weight_decay=schedule.decay, fused=True),
    )
    for step, (shelf, rows) in enumerate(track(batches, "Learning amounts", total=len(batches))):
        inputs, origins = _inputs(shelf.scene(rows, schedule, random))
        mixtures, scores = forward(weights, inputs, _TORCH)
        loss = _surprise(mixtures, torch.from_numpy(shelf.grams[rows] - origins))
        loss += schedule.kind_weight * functional.cross_entropy(scores, torch.from_numpy(shelf.kinds[rows]))
        loss.backward()
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = schedule.rate * min((step + 1) / 30, 1 - step / len(batches))
            optimiser.step()
            optimiser.zero_grad()
    return {name: weight.detach().numpy().astype(np.float16) for name, weight in weights.items()}


class _Muon(torch.optim.Optimizer):
    """Muon (Jordan et al. 2024). torch's own works in bfloat16, which is slow on a CPU that lacks it."""

    def __init__(self, matrices: list[torch.Tensor], schedule: Schedule) -> None:
        super().__init__(matrices, {"lr": schedule.rate})
        self._momenta = [torch.zeros_like(matrix) for matrix in matrices]
        self._decay = schedule.decay

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        rate = self.param_groups[0]["lr"]
        for matrix, momentum in zip(self.param_groups[0]["params"], self._momenta, strict=True):
            update = matrix.grad.lerp(momentum.lerp_(matrix.grad, 0.1), 0.9)
            is_tall = update.shape[0] > update.shape[1]
            wide = (update.T if is_tall else update) / (update.norm() + 1e-7)
            for _ in range(5):  # Newton-Schulz steps toward the nearest orthogonal matrix
                gram = wide @ wide.T
                wide = torch.addmm(wide, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), wide, beta=3.4445)
            matrix.mul_(1 - rate * self._decay).add_(wide.T if is_tall else wide, alpha=-2 * rate)


class _Shelf(NamedTuple):
    """The recipes with one number of foods."""

    exact: Foods
    loose: Foods  # as a user may ask for each: "lemon" for lemon juice, or "thyme" for dried thyme
    grams: np.ndarray
    makeup: np.ndarray
    titles: np.ndarray
    kinds: np.ndarray

    def scene(self, rows: np.ndarray, schedule: Schedule, random: np.random.Generator) -> Scene:
        """Each food is asked for, and sees all the others."""
        count = self.grams.shape[1]
        titled = random.random((len(rows), 1)) >= schedule.untitled
        weighed = random.random((len(rows), 1)) >= schedule.unweighed
        loose = random.random((len(rows), count)) < schedule.loosely_named
        given = Foods(self.exact.traits[rows], self.exact.usual[rows], self.exact.titled[rows] * titled)
        traits = np.where(loose[..., None], self.loose.traits[rows], given.traits)
        asked = Foods(traits, np.where(loose, self.loose.usual[rows], given.usual), given.titled)
        sees = np.tile(~np.eye(count, dtype=bool), (len(rows), 1, 1))
        grams = np.where(weighed, self.grams[rows], np.float32("nan"))
        return Scene(asked, given, grams, self.makeup[rows], sees, self.titles[rows] * titled)


def _shelves(examples: Sequence[Lesson], lexicon: Traits) -> list[_Shelf]:
    by_length: dict[int, list[Lesson]] = {}
    for example in examples:
        by_length.setdefault(len(example.portions), []).append(example)
    return [_shelf(alike, lexicon) for alike in by_length.values()]


def _shelf(examples: list[Lesson], lexicon: Traits) -> _Shelf:
    portions = list(chain.from_iterable(example.portions for example in examples))
    shape = len(examples), len(examples[0].portions)
    titles = [set(words_of(example.title)) for example in examples]
    titled = np.array([is_titled(each.food, titles[at // shape[1]]) for at, each in enumerate(portions)], np.float32)

    def foods(keys: Sequence[tuple[str, str, bool]]) -> Foods:
        numbers = {key: number for number, key in enumerate(dict.fromkeys(keys))}
        traits, usual = zip(*(lexicon.food(*key) for key in numbers), strict=True)
        places = np.reshape([numbers[key] for key in keys], shape)
        return Foods(np.array(traits)[places], np.array(usual, np.float32)[places], titled.reshape(shape))

    return _Shelf(
        foods([(each.food, each.form, False) for each in portions]),
        foods([(*loosely(each), at % _AS_IF_RARE == 0) for at, each in enumerate(portions, start=1)]),
        log_grams(portions).reshape(shape),
        makeups(portions).reshape(*shape, -1),
        np.array([lexicon.title(example.title) for example in examples]),
        np.array([example.kind for example in examples]),
    )


def loosely(portion: WeighedFood) -> tuple[str, str]:
    """Nobody who asks for lemon means its zest, or for rice means cooked rice."""
    food = portion.food if portion.food.endswith((" zest", " peel")) else portion.name or portion.food
    return food, portion.form if portion.form == "cooked" else ""


def _batches(
    shelves: list[_Shelf], schedule: Schedule, random: np.random.Generator
) -> Iterator[tuple[_Shelf, np.ndarray]]:
    batches = [
        (shelf, rows)
        for shelf in shelves
        for rows in np.array_split(
            random.permutation(len(shelf.grams)), -(-shelf.grams.size // schedule.foods_in_batch)
        )
        if len(rows)
    ]
    return (batches[at] for at in random.permutation(len(batches)))


def _inputs(scene: Scene) -> tuple[Inputs, np.ndarray]:
    given, asked, origins = figures(scene)
    arrays = scene.given.traits, given, scene.asked.traits, asked, scene.sees.astype(np.float32), scene.title
    return Inputs(*map(torch.from_numpy, arrays)), origins


def _initial(inputs: Inputs, ids: int, kinds: int, schedule: Schedule) -> dict[str, torch.Tensor]:
    width, seeded = schedule.width, torch.Generator().manual_seed(0)
    shapes = {
        "given.figures": (inputs.given_figures.shape[-1], width),
        "asked.figures": (inputs.asked_figures.shape[-1], width),
        "mixture": (width, 3 * PEAKS),
        "dish": (width, 2 * width),
        "kind": (2 * width, kinds),
    }
    for block in ("given", *range(LAYERS)):
        shapes |= {f"{block}.up": (width, 2 * width), f"{block}.down": (2 * width, width)}
    for layer in range(LAYERS):
        shapes |= {f"{layer}.{part}": (width, width) for part in ("query", "key", "value", "out")}
    weights = {name: torch.randn(shape, generator=seeded) / (3 * shape[0]) ** 0.5 for name, shape in shapes.items()}
    weights |= {f"{name}.bias": torch.zeros(shape[1]) for name, shape in shapes.items()}
    weights["traits"] = 0.05 * torch.randn((ids, width), generator=seeded)
    weights["traits"][0] = 0
    return {name: weight.requires_grad_() for name, weight in weights.items()}


def _surprise(mixtures: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    """The mean of `-Mixtures.log_density` over the foods that have an amount."""
    weighed = ~targets.isnan()
    shares, centres, scales = mixtures[weighed].T.contiguous().chunk(3)
    scales = NARROWEST + (scales - 1).exp()
    distance = (targets[weighed] - centres).abs() / scales
    densities = shares.log_softmax(dim=0) - distance - 2 * functional.softplus(-distance) - scales.log()
    return -densities.logsumexp(dim=0).sum() / max(int(weighed.sum()), 1)
