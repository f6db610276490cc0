"""Splitting and weighting the recipes, fitting every model, averaging some, and choosing on validation."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from kg.errors import MirepoixError
from kg.progress import say
from recommender.rating.corpus import Corpus
from recommender.rating.features import Embedder, Features, Matrix, RecipeText, fit_features
from recommender.rating.intervals import Intervals
from recommender.rating.ridge import Problem, Regressor, fit_kernel, fit_linear, fit_nystroem
from recommender.rating.settings import RatingSettings, features_of

POSTER_SIZES = (5000, 1000, 1000)


class Split(NamedTuple):
    """Positions in the corpus."""

    training: np.ndarray
    validation: np.ndarray
    test: np.ndarray


def split_recipes(recipes: Sequence[RecipeText], protocol: str, seed: int) -> Split:
    """70/10/20 of the distinct recipes, or the poster's numbers of rows. The order of the rows does not matter."""
    copies = defaultdict(list)
    for position, recipe in enumerate(recipes):
        copies[recipe.names].append(position)
    groups = [copies[names] for names in sorted(copies)]
    groups = [groups[at] for at in np.random.default_rng(seed).permutation(len(groups))]
    if protocol == "full":
        first, second = round(0.7 * len(groups)), round(0.8 * len(groups))
        return Split(*map(np.concatenate, (groups[:first], groups[first:second], groups[second:])))
    parts: list[list[int]] = [[], [], []]
    for group in groups:
        for part, size in zip(parts, POSTER_SIZES, strict=True):
            if len(part) + len(group) <= size:
                part += group
                break
    if tuple(map(len, parts)) != POSTER_SIZES:
        raise MirepoixError(
            f"The poster's protocol takes {sum(POSTER_SIZES):,} rated recipes with duplicates on one side, and these "
            f"give {sum(map(len, parts)):,}. Bring more recipes, or leave out --protocol poster."
        )
    return Split(*map(np.array, parts))


_MOST_NOISE = 50.0


@dataclass(frozen=True)
class Weighting:
    """A mean of n ratings varies by tau^2 + sigma^2 / n, so its weight is n / (n + noise), noise = sigma^2 / tau^2."""

    noise: float = 0.0
    unknown: float = 1.0  # the weight of a recipe whose number of ratings is not given

    @classmethod
    def fit(cls, ratings: np.ndarray, counts: np.ndarray) -> "Weighting":
        """Regress the training recipes' squared distance from their mean on 1 / n."""
        squares, known = np.square(ratings - ratings.mean()), ~np.isnan(counts)
        if len(np.unique(counts[known])) < 2:
            return cls()
        sigma2, tau2 = np.polyfit(1 / counts[known], squares[known], 1)
        if sigma2 <= 0:
            return cls()
        tau2 = max(tau2, sigma2 / _MOST_NOISE)
        unknown = 1.0 if known.all() else tau2 / max(squares[~known].mean(), tau2)
        return cls(float(sigma2 / tau2), float(unknown))

    def __call__(self, counts: np.ndarray) -> np.ndarray:
        """Weights whose mean is 1."""
        weights = np.nan_to_num(counts / (counts + self.noise), nan=self.unknown)
        return weights / weights.mean()


# An average takes the best model on each of the first three of these features that the run has.
_AVERAGED = ("lines", "words", "sentence", "onehot", "bert", "irrm", "transe")
_CALIBRATING = 0.2  # of the training recipes


class Study:
    def __init__(self, corpus: Corpus, settings: RatingSettings, seed: int) -> None:
        self.corpus, self.settings, self.seed = corpus, settings, seed
        self.split = split_recipes(corpus.recipes, settings.protocol, seed)
        ratings = corpus.ratings[self.split.training]
        self.weighting = Weighting.fit(ratings, corpus.counts[self.split.training])
        self.mean, self.bounds = float(ratings.mean()), (float(ratings.min()), float(ratings.max()))
        self.features: dict[str, Features] = {}
        self.matrices: dict[str, Matrix] = {}  # by kind of features, for every recipe
        self._unseen: dict[str, np.ndarray] = {}  # a regressor -> its twin's predictions for the calibrating recipes
        self.regressors: dict[str, Regressor] = {}
        self.members: dict[str, list[str]] = {}  # a model -> the regressors that it is the average of
        self.predictions = {"mean": np.full(len(corpus.ratings), self.mean)}  # for every recipe
        if self.weighting.noise:  # The same baseline with the models' weights, which alone can move the error.
            weighted = np.average(ratings, weights=self.weighting(corpus.counts[self.split.training]))
            self.predictions["weighted-mean"] = np.full(len(corpus.ratings), weighted)
        self.baselines = list(self.predictions)

    @property
    def is_exact(self) -> bool:
        return len(self.split.training) <= self.settings.exact_up_to

    def fit(self, models: Sequence[str], embedders: Mapping[str, Embedder]) -> None:
        # Text models first: one that cannot be loaded stops the run before time is spent.
        for kind in sorted(dict.fromkeys(map(features_of, models)), key=lambda kind: kind not in embedders):
            self.features[kind], x = fit_features(kind, embedders.get(kind), self.corpus.recipes, self.split.training)
            self.matrices[kind], problem = x, self.problem(x, self.split.training)
            for model in models:
                if features_of(model) == kind:
                    say(f"Fitting {model}")
                    self.regressors[model] = self._fit(model.partition("-")[0], problem)
                    self.predictions[model] = self.regressors[model].predict(x).clip(*self.bounds)
        self.members = {model: [model] for model in models}
        leaders = [self._best([model for model in models if features_of(model) == kind]) for kind in _AVERAGED]
        self._average("average", [model for model in leaders if model][:3])
        if leaders[0]:
            self._average("average-names", [model for model in leaders[1:] if model][:3])

    def problem(self, x: Matrix, training: np.ndarray) -> Problem:
        corpus = self.corpus
        weights = self.weighting(corpus.counts[training])
        return Problem(x[training], corpus.ratings[training], weights, x[self.split.validation], self._error)

    @property
    def best(self) -> str:
        return self._best(list(self.members))

    @property
    def best_for_names(self) -> str:
        """The best model for a list of ingredients without amounts, or "" if all of them read amounts."""
        return self._best([model for model, parts in self.members.items() if "lines" not in map(features_of, parts)])

    def validation_error(self, model: str) -> float:
        return self._error(self.predictions[model][self.split.validation])

    @cached_property
    def calibration_split(self) -> tuple[np.ndarray, np.ndarray]:
        """The training recipes in two parts, with equal sets of foods on one side."""
        training = self.split.training
        names = [self.corpus.recipes[at].names for at in training]
        distinct = list(dict.fromkeys(names))  # in the split's shuffled order
        cut = names.index(distinct[int((1 - _CALIBRATING) * len(distinct))])
        return training[:cut], training[cut:]

    def intervals(self, model: str) -> Intervals:
        """From the errors of a twin on training recipes that it was not fitted to.

        The validation recipes chose the model, so their errors flatter it. The twin has less to learn from than the
        model, which errs on the wide side.
        """
        corpus, (fitting, held) = self.corpus, self.calibration_split
        members = self.members.get(model, [])
        for member in members:
            if member not in self._unseen:
                x = self.matrices[features_of(member)]
                twin = self._fit(member.partition("-")[0], self.problem(x, fitting))
                self._unseen[member] = twin.predict(x[held]).clip(*self.bounds)
        # A constant needs no twin. One a hair higher would leave every top rating outside the interval.
        predictions = np.mean([self._unseen[member] for member in members] or [self.predictions[model][held]], axis=0)
        residuals = corpus.ratings[held] - predictions
        return Intervals.calibrate(residuals, corpus.counts[held], self.settings.level, self.settings.scale)

    def _error(self, predictions: np.ndarray) -> float:
        """Weighted like the training loss, so that a few single ratings do not decide a choice."""
        rows = self.split.validation
        squares = np.square(predictions.clip(*self.bounds) - self.corpus.ratings[rows])
        return float(np.mean(self.weighting(self.corpus.counts[rows]) * squares))

    def _best(self, models: list[str]) -> str:
        return min(models, key=self.validation_error, default="")

    def _fit(self, kernel: str, problem: Problem) -> Regressor:
        if kernel == "linear":
            return fit_linear(problem)
        if self.is_exact:
            return fit_kernel(problem, kernel)
        return fit_nystroem(problem, kernel, self.settings.landmarks, self.seed)

    def _average(self, name: str, members: list[str]) -> None:
        if len(members) > 1:
            self.members[name] = members
            self.predictions[name] = np.mean([self.predictions[model] for model in members], axis=0)
