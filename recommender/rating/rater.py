"""Rating a recipe with a finished rating run."""

from collections.abc import Iterable
from os import PathLike
from threading import Lock
from typing import Self

import numpy as np

from kg.errors import MirepoixError, did_you_mean
from kg.inputs.cells import ingredient_lines
from kg.runs.reader import Run
from kg.text import canonical
from recommender.rating.features import RecipeText, checked_lines, words
from recommender.rating.results import Effect, Rating
from recommender.rating.settings import features_of
from recommender.rating.storage import ChosenModel, SavedRater

_LITTLE = 0.75  # An error above this share of the average's is called "says little".


class Rater:
    """Predicts the mean rating that a recipe would get from the people who rated the training recipes."""

    def __init__(self, saved: SavedRater) -> None:
        self._saved = saved
        self._foods = frozenset(saved.facts.foods)
        self._words = frozenset(word for food in self._foods for word in words(food))
        self._lock = Lock()  # A tokenizer serves one thread at a time.

    @classmethod
    def load(cls, run: str | PathLike[str] | Run) -> Self:
        return cls(SavedRater.load(Run.open(run, "rating")))

    def rate(self, ingredients: str | Iterable[str]) -> Rating:
        """Rate a list of ingredient names, or of lines with amounts. A string may hold the whole list."""
        lines = _lines(ingredients)
        recipe, facts = RecipeText.of(lines), self._saved.facts
        if self._words.isdisjoint(word for name in recipe.names for word in words(name)):
            raise MirepoixError(
                "No training recipe has any of these ingredients, so there is nothing to rate."
                f"{did_you_mean(canonical(lines[0]), facts.foods)} Write them as the run's recipes do."
            )
        choice = self._saved.choices.get("lines" if recipe.has_amounts else "names")
        if choice is None:
            raise MirepoixError(
                'This run\'s models all read amounts. Give whole lines, such as "2 cups flour", or make a run '
                "whose --models include onehot or words."
            )
        rests = [RecipeText.of(lines[:at] + lines[at + 1 :]) for at in range(len(lines))]
        predictions = self._predict([recipe, *rests], choice)
        effects = [
            Effect(line, float(predictions[0] - rest), self._is_known(line))
            for line, rest in zip(lines, predictions[1:], strict=True)
        ]
        low, high = choice.interval(predictions[0])
        narrow = choice.well_rated and choice.well_rated(predictions[0])
        return Rating(
            rating=float(predictions[0]),
            low=float(low),
            high=float(high),
            level=facts.level,
            coverage=choice.coverage,
            average=facts.average,
            scale=choice.interval.scale,
            effects=tuple(sorted(effects, key=lambda each: -abs(each.effect))),
            model=choice.model,
            error_ratio=choice.ratio,
            caveat=caveat(choice.ratio, choice.ratio_margin, facts.test_recipes),
            well_rated=(float(narrow[0]), float(narrow[1])) if narrow else None,
        )

    def _predict(self, recipes: list[RecipeText], choice: ChosenModel) -> np.ndarray:
        """A recipe without foods gets the average."""
        saved = self._saved
        with self._lock:
            parts = [
                saved.regressors[model].predict(saved.features[features_of(model)](recipes)).clip(*saved.facts.bounds)
                for model in choice.members
            ]
        return np.where([bool(recipe.names) for recipe in recipes], np.mean(parts, axis=0), saved.facts.average)

    def _is_known(self, line: str) -> bool:
        names = RecipeText.of([line]).names
        return bool(names) and self._foods.issuperset(names)


def caveat(ratio: float, margin: float, recipes: int) -> str:
    """What a model's test error, as a share of the average's, means for its predictions."""
    record = f"on {recipes:,} test recipes, the squared error was {ratio:.0%} of that of always guessing the average."
    if ratio + margin >= 1:
        return f"Ingredients say little about ratings, and this model is not shown to beat the average: {record}"
    if ratio > _LITTLE:
        return f"Ingredients say little about ratings: {record}"
    return f"Ingredients explain only a part of a rating: {record}"


def _lines(ingredients: str | Iterable[str]) -> list[str]:
    """One entry for each distinct line, as it was written."""
    given = [ingredients] if isinstance(ingredients, str) else ingredients
    items = list(given) if isinstance(given, Iterable) else [given]
    if not all(isinstance(item, str) for item in items):
        raise MirepoixError('Give the ingredients as text, such as ["2 eggs", "butter"].')
    try:
        lines = checked_lines([line for item in checked_lines(items, whole=True) for line in ingredient_lines(item)])
    except MirepoixError as error:
        raise MirepoixError(f"These ingredients cannot be read: {error}. Give one recipe, a line for each.") from None
    if not lines:
        raise MirepoixError('There is no ingredient to rate. Give some, such as "canned chicken" and "cream cheese".')
    return list({canonical(line): line for line in lines}.values())
