"""The public face of a trained run."""

from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array

from kg.errors import MirepoixError
from kg.names.matcher import Match
from kg.runs.reader import Run, RunLike
from kg.tables import Dataset
from recommender.advice import evidence, leave_one_out
from recommender.advice.choices import listed
from recommender.advice.cookbook import FEW_RECIPES, Cookbook
from recommender.advice.filters import Allowed, Filters, Names
from recommender.advice.reasons import Reasons
from recommender.advice.results import Advice, Explanation, Fit, Reading, Substitute, Suggestion
from recommender.advice.steering import Steering
from recommender.advice.substitutes import Substitutes
from recommender.data.vocabulary import multi_hot
from recommender.models.base import Breakdown, Model
from recommender.models.registry import load_model

MAX_GIVEN = 500
_CELLS_PER_BATCH = 500_000


class Recommender:
    """Suggests, explains and substitutes. Wherever an ingredient is named, a recipe's line will do."""

    def __init__(self, dataset: Dataset, model: Model) -> None:
        self._book, self._model = Cookbook(dataset), model
        self._filters = Filters(self._book)
        self._steering = Steering(self._book.recipes, [recipe.cuisine for recipe in dataset.recipes])
        self._substitutes = Substitutes(self._book, model)

    @classmethod
    def load(cls, run: RunLike) -> Self:
        """Open the model of a run that was fitted on all of its recipes."""
        run = Run.open(run, "pipeline")
        return cls(Dataset.load(run), load_model(run, "model/served"))

    @property
    def ingredients(self) -> list[str]:
        """Every name that can be scored, in the order of the columns of `score`."""
        return list(self._book.names)

    def match(self, line: str) -> Match:
        """The ingredient that a recipe's line stands for, or candidates."""
        return self._book.matcher.match(line)

    def score(self, sets: Iterable[Iterable[str]]) -> np.ndarray:
        """Logits, sets x `ingredients`. Nothing is masked."""
        matrix = self._encode(sets)
        scores, size = np.empty(matrix.shape, np.float32), max(1, _CELLS_PER_BATCH // matrix.shape[1])
        for start in range(0, len(scores), size):
            scores[start : start + size] = self._model.score(matrix[start : start + size])
        return scores

    def dish_vectors(self, sets: Iterable[Iterable[str]]) -> np.ndarray:
        """The model's vector for each set."""
        return self._model.set_vectors(self._encode(sets))

    def suggest(
        self,
        ingredients: Names,
        top: int = 10,
        diet: Names = None,
        without: Names = None,
        untried: bool = False,
        *,
        only_untried: bool = False,
        only_category: Names = None,
        only: Mapping[str, Names] | None = None,
        cuisine: str | None = None,
        weights: Mapping[str, float] | None = None,
        adventurous: float = 0.0,
        together: bool = False,
    ) -> Advice[Suggestion]:
        """The best `top` ingredients to add, among those that pass the filters.

        Args:
            without: foods to leave out, with all that is made of them; or "attribute=value".
            untried: also offer ingredients that no recipe has. `only_untried` offers no others.
            only: for each attribute type, the values of which a suggestion must have one.
            weights: a factor from 0 to 10 for any part of the score, such as {"molecules": 2, "habit": 0.5}.
            adventurous: from 0 to 1, how far popularity is discounted.
            together: complete the dish: each suggestion is chosen given those before it.
        """
        readings, given = self._read(ingredients)
        allowed = self._filters.allowed(
            given,
            diet=diet,
            without=without,
            untried=untried,
            only_untried=only_untried,
            only_category=only_category,
            only=only,
        )
        controls = {"cuisine": cuisine, "weights": weights, "adventurous": adventurous}
        items = self._best(given, allowed.mask, 1 if together else _positive(top), controls)
        while together and items and len(items) < min(_positive(top), allowed.mask.sum(), MAX_GIVEN):
            added = [self._book.vocabulary[item.ingredient] for item in items]
            mask = allowed.mask.copy()
            mask[added] = False
            items += self._best(given + added, mask, 1, controls)
        return Advice(items, readings, allowed.warnings, _notes(items, readings, allowed, untried, self._book.tried))

    def explain(
        self,
        ingredients: Names,
        candidate: str,
        *,
        cuisine: str | None = None,
        weights: Mapping[str, float] | None = None,
        adventurous: float = 0.0,
    ) -> Explanation:
        """The model's view of adding `candidate`, and beside it the evidence. The controls are those of `suggest`."""
        book = self._book
        (readings, given), reading = self._read(ingredients), book.read(candidate)
        column = book.vocabulary[reading.ingredient]
        if column in given:
            raise MirepoixError(f"The dish already has {reading.ingredient}. Ask about an ingredient to add to it.")
        breakdown = self._breakdown(given, {"cuisine": cuisine, "weights": weights, "adventurous": adventurous})
        item = self._suggestions(given, breakdown.parts, np.array([column]))[0]
        falls = leave_one_out.influence(self._model, given, column, book.counts)
        return Explanation(
            ingredient=item.ingredient,
            given=readings,
            candidate=reading,
            score=item.score,
            reason=item.reason,
            contributions=item.parts,
            above_average=item.above_average,
            imposed={name: float(part[0, column]) for name, part in breakdown.priors.items()},
            attention={name: float(weight[0, column]) for name, weight in breakdown.attention.items()},
            influence={book.names[given[place]]: float(falls[place]) for place in np.argsort(-falls, kind="stable")},
            evidence=evidence.gather(book, given, column),
            few_recipes=item.few_recipes,
            untried=item.untried,
        )

    def substitute(
        self,
        ingredient: str,
        recipe: Names = None,
        top: int = 10,
        diet: Names = None,
        without: Names = None,
        untried: bool = False,
        *,
        only_untried: bool = False,
        only_category: Names = None,
        only: Mapping[str, Names] | None = None,
    ) -> Advice[Substitute]:
        """What can stand in for `ingredient`, in `recipe` if one is given. The filters are those of `suggest`."""
        book = self._book
        readings, (column, *rest) = self._read([ingredient, *listed(recipe)])
        allowed = self._filters.allowed(
            rest,
            diet=diet,
            without=without,
            untried=untried,
            only_untried=only_untried,
            only_category=only_category,
            only=only,
        )
        allowed.mask[column] = False
        parts, items = self._substitutes.parts(column, rest), []
        scores = np.array(list(parts.values()), np.float64).sum(axis=0)
        for other in _highest(scores, allowed.mask, _positive(top)):
            own = {name: float(part[other]) for name, part in parts.items()}
            reason, few = self._substitutes.line(column, other, own), bool(book.counts[other] < FEW_RECIPES)
            items.append(Substitute(book.names[other], float(scores[other]), reason, own, few, not book.tried[other]))
        return Advice(items, readings, allowed.warnings, _notes(items, readings, allowed, untried, book.tried))

    def fit(self, ingredients: Names) -> Advice[Fit]:
        """How well each ingredient goes with the rest of a dish. The one that fits least comes first."""
        book, (readings, given) = self._book, self._read(ingredients)
        if len(given) < 3:
            raise MirepoixError("To tell which ingredient fits least, give three different ones or more.")
        scores, ranks = leave_one_out.fits(self._model, given, book.counts)
        items = [
            Fit(book.names[column], score, rank, not book.tried[column])
            for column, score, rank in zip(given, scores.tolist(), ranks.tolist(), strict=True)
        ]
        return Advice(sorted(items, key=lambda item: item.score), readings, notes=_untried_notes(readings))

    def _read(self, ingredients: Names) -> tuple[tuple[Reading, ...], list[int]]:
        texts = listed(ingredients)
        if not 0 < len(texts) <= MAX_GIVEN:
            raise MirepoixError(f"Give from 1 to {MAX_GIVEN} ingredients, not {len(texts):,}.")
        readings = tuple(map(self._book.read, texts))
        return readings, self._book.columns(readings)

    def _encode(self, sets: Iterable[Iterable[str]]) -> csr_array:
        book, rows = self._book, []
        for names in sets:
            if isinstance(names, str):
                raise MirepoixError(f"Give a list of sets, each a list of names: [[{names!r}, ...], ...].")
            rows.append(book.columns(map(book.read, names)))
        return multi_hot(rows, len(book.names))

    def _breakdown(self, given: list[int], controls: dict[str, Any]) -> Breakdown:
        return self._steering.steer(self._model.breakdown(multi_hot([given], len(self._book.names))), **controls)

    def _best(self, given: list[int], mask: np.ndarray, top: int, controls: dict[str, Any]) -> list[Suggestion]:
        parts = self._breakdown(given, controls).parts
        scores = np.array(list(parts.values()), np.float64).sum(axis=0)[0]
        return self._suggestions(given, parts, _highest(scores, mask, top))

    def _suggestions(self, given: list[int], parts: dict[str, np.ndarray], columns: np.ndarray) -> list[Suggestion]:
        book, reasons, items = self._book, Reasons(self._book, given), []
        table = np.concatenate(list(parts.values()), dtype=np.float64)  # parts x ingredients
        others = np.setdiff1d(np.flatnonzero(book.tried), given)
        means, scores = table[:, others].sum(axis=1) / max(len(others), 1), table.sum(axis=0)
        for column in columns.tolist():
            own = dict(zip(parts, table[:, column].tolist(), strict=True))
            above = dict(zip(parts, (table[:, column] - means).tolist(), strict=True))
            reason, support = reasons.line(column, above), reasons.support(column)
            marks = support < FEW_RECIPES, not book.tried[column]
            items.append(Suggestion(book.names[column], float(scores[column]), reason, own, above, support, *marks))
        return items


def _positive(top: int) -> int:
    if not isinstance(top, Integral) or top < 1:
        raise MirepoixError(f"top must be a whole number, 1 or more, not {top!r}.")
    return int(top)


def _highest(scores: np.ndarray, mask: np.ndarray, top: int) -> np.ndarray:
    columns = np.flatnonzero(mask)
    return columns[np.argsort(-scores[columns], kind="stable")[:top]]


def _untried_notes(readings: Iterable[Reading]) -> list[str]:
    names = dict.fromkeys(reading.ingredient for reading in readings if reading.untried)
    return [f"{name} is untried: no recipe has it, so only its attributes speak for it." for name in names]


def _notes(
    items: list[Any], readings: Iterable[Reading], allowed: Allowed, untried: bool, tried: np.ndarray
) -> list[str]:
    notes = _untried_notes(readings)
    if not items:
        notes.append("Nothing passes these filters. Drop one of them.")
    elif untried and (allowed.mask & ~tried).any() and not any(item.untried for item in items):
        notes.append("No untried ingredient ranks this high. Ask for only untried ones to see the best of them.")
    return [*notes, *allowed.notes]
