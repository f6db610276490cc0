"""The public face of a trained run."""

from collections.abc import Iterable
from numbers import Integral
from typing import Any, Self, Unpack, cast

import numpy as np
from scipy.sparse import csr_array

from kg.errors import MirepoixError, did_you_mean
from kg.foods.schema import TASTES
from kg.foods.table import Food
from kg.names.matcher import Match
from kg.runs.reader import Run, RunLike
from kg.tables import Dataset
from recommender.advice import adaptation, balance, evidence, leave_one_out, reading
from recommender.advice.kin import Kin
from recommender.advice.kitchen import Kitchen
from recommender.advice.options import Filters, Names, Narrowing, Steering, Wishes, check_keywords, listed
from recommender.advice.reading import MAX_GIVEN, Dish, Line
from recommender.advice.results import Adaptation, Advice, Balance, Explanation, Fit, Substitute, Suggestion
from recommender.advice.screen import Allowed, Item, Screen
from recommender.advice.substitutes import Substitutes
from recommender.advice.suggestions import Suggester
from recommender.data.vocabulary import multi_hot
from recommender.models.base import Model

_CELLS_PER_BATCH = 500_000


class Recommender:
    """Suggests, explains, substitutes, adapts and balances. Wherever an ingredient is named, a recipe's line will do.

    >>> chef = Recommender.load()
    >>> chef.substitute("egg", ["flour", "sugar", "baking powder"], diet="vegan")[0].ingredients
    ('flaxseed', 'water')
    """

    def __init__(self, dataset: Dataset | Kitchen, model: Model | None = None) -> None:
        self.kitchen = dataset if isinstance(dataset, Kitchen) else Kitchen(dataset, cast(Model, model))
        self.screen, kin = Screen(self.kitchen), Kin(self.kitchen)
        self._suggester, self._substitutes = Suggester(self.kitchen, kin), Substitutes(self.kitchen, kin)
        self._palate = balance.Palate(self.kitchen)

    @classmethod
    def load(cls, run: RunLike = None) -> Self:
        """Open the served model of a run or a pack. With no argument, or "larder", that is the shipped larder."""
        return cls(Kitchen.load(Run.open(run, "pipeline")))

    @property
    def ingredients(self) -> list[str]:
        """Every name that can be scored, in the order of the columns of `score`."""
        return list(self.kitchen.names)

    def match(self, line: str) -> Match:
        """The ingredient that a recipe's line stands for, or candidates. `.ingredients` has every food in the line."""
        return self.kitchen.matcher.match(line)

    def score(self, sets: Iterable[Iterable[str]]) -> np.ndarray:
        """Logits, sets x `ingredients`. Nothing is masked."""
        matrix = self._encode(sets)
        scores, size = np.empty(matrix.shape, np.float32), max(1, _CELLS_PER_BATCH // matrix.shape[1])
        for start in range(0, len(scores), size):
            scores[start : start + size] = self.kitchen.model.score(matrix[start : start + size])
        return scores

    def dish_vectors(self, sets: Iterable[Iterable[str]]) -> np.ndarray:
        """The model's vector for each set."""
        return self.kitchen.model.set_vectors(self._encode(sets))

    def suggest(
        self,
        ingredients: Names,
        top: int = 10,
        diet: Names = None,
        without: Names = None,
        untried: bool = False,
        *,
        together: bool = False,
        skip_unknown: bool = False,
        **wishes: Unpack[Wishes],
    ) -> Advice[Suggestion]:
        """The best `top` ingredients to add, each with its reason, among those that pass the filters.

        `together` completes the dish: each suggestion is chosen given those before it. `skip_unknown` answers from the
        names that are known, and says what was left out.
        """
        check_keywords(wishes, Wishes)
        top, allowed = _positive(top), self._allowed(wishes, diet, without, untried, skip_unknown)
        dish, warnings = self._dish(reading.read_lines(self.kitchen, ingredients), allowed, skip_unknown)
        items = self._suggester.best(dish.columns, allowed.mask, 1 if together else top, wishes)
        while together and items and len(items) < min(top, MAX_GIVEN):
            added = [self.kitchen.vocabulary[item.ingredient] for item in items]
            if not (more := self._suggester.best(dish.columns + added, allowed.mask, 1, wishes)):
                break
            items += more
        notes, open_to_it = list(dish.notes), np.delete(allowed.mask, dish.columns)
        if not open_to_it.any():
            notes.append("Nothing passes these filters. Drop one of them.")
        elif not items:
            notes.append(f"Nothing that passes these filters is a {wishes.get('mode')} pairing. Try the mode likely.")
        elif untried and (allowed.mask & ~self.kitchen.tried).any() and not any(item.untried for item in items):
            notes.append("No untried ingredient ranks this high. Ask for only untried ones to see the best of them.")
        return Advice(items, dish.readings, warnings, [*notes, *allowed.notes], dish.skipped)

    def explain(
        self, ingredients: Names, candidate: str, *, skip_unknown: bool = False, **steering: Unpack[Steering]
    ) -> Explanation:
        """The model's view of adding `candidate`, and beside it the evidence. The controls are those of `suggest`."""
        check_keywords(steering, Steering)
        kitchen = self.kitchen
        dish, added = reading.read_dish(kitchen, ingredients, skip_unknown), reading.read_one(kitchen, candidate)
        given, column = dish.columns, kitchen.vocabulary[added.readings[0].ingredient]
        if column in given:
            raise MirepoixError(f"The dish already has {kitchen.names[column]}. Ask about an ingredient to add to it.")
        breakdown = self._suggester.breakdown(given, steering)[0]
        ((item, reason),) = self._suggester.described(given, breakdown, [column])
        falls = leave_one_out.influence(kitchen.model, given, column, kitchen.counts)
        return Explanation(
            ingredient=item.ingredient,
            given=dish.readings,
            candidate=added.readings[0],
            score=item.score,
            reason=item.reason,
            contributions=item.parts,
            above_average=item.above_average,
            imposed={name: float(part[0, column]) for name, part in breakdown.priors.items()},
            attention={name: float(weight[0, column]) for name, weight in breakdown.attention.items()},
            influence={kitchen.names[given[at]]: float(falls[at]) for at in np.argsort(-falls, kind="stable")},
            evidence=evidence.gather(kitchen, given, column, reason),
            few_recipes=item.few_recipes,
            untried=item.untried,
            grounds=item.grounds,
            notes=dish.notes,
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
        skip_unknown: bool = False,
        **narrowing: Unpack[Narrowing],
    ) -> Advice[Substitute]:
        """What can do the job of `ingredient`, in `recipe` if one is given. The list is empty if nothing can."""
        check_keywords(narrowing, Narrowing)
        kitchen, allowed = self.kitchen, self._allowed(narrowing, diet, without, untried, skip_unknown)
        line = reading.read_one(kitchen, ingredient)
        column = kitchen.vocabulary[line.readings[0].ingredient]
        is_broader = line.readings[0].how == "broader" and line.written
        food = line.written[0] if is_broader else kitchen.foods[column]
        item = Item(food.name if food and is_broader else kitchen.names[column], None, column, food)
        lines = reading.read_lines(kitchen, recipe) if listed(recipe) else []
        lines = [each for each in lines if [found.ingredient for found in each.readings] != [kitchen.names[column]]]
        dish, warnings = self._dish(lines, allowed, skip_unknown, may_be_empty=True)
        rest = [other for other in dish.columns if other != column]
        items = self._substitutes.of(item, rest, self._foods(dish), allowed, _positive(top))
        none = f"Nothing {'that passes these filters ' * _narrows(allowed)}is known to do the job of {item.name}."
        notes = [*reading.dish_of(kitchen, [line], True).notes, *dish.notes, *([] if items else [none]), *allowed.notes]
        return Advice(items, (line.readings[0], *dish.readings), warnings, notes, dish.skipped)

    def adapt(
        self,
        ingredients: Names,
        diet: Names = None,
        without: Names = None,
        *,
        top: int = 3,
        untried: bool = False,
        skip_unknown: bool = False,
        **narrowing: Unpack[Narrowing],
    ) -> Adaptation:
        """Each food of a dish or a pasted recipe that breaks the diets or exclusions, why, and its replacements.

        `.dish` is the dish with the first replacement of each. A food that nothing knows must go too.
        """
        check_keywords(narrowing, Narrowing)
        allowed = self._allowed(narrowing, diet, without, untried, skip_unknown)
        if not allowed.rules:
            raise MirepoixError("Say what to adapt the dish to: a diet, such as vegan, or a food to go without.")
        lines = reading.read_lines(self.kitchen, ingredients)
        reading.dish_of(self.kitchen, [line for line in lines if not line.written], skip_unknown)
        dish = reading.dish_of(self.kitchen, lines, True)
        changes, adapted = adaptation.adapt(
            self.kitchen, self.screen, self._substitutes, lines, allowed, _positive(top)
        )
        stuck = ", ".join(change.ingredient for change in changes if not change.substitutes)
        verdict = [f"Cannot be replaced: {stuck}."] if stuck else [] if changes else ["The dish passes as it is."]
        return Adaptation(
            changes, dish.readings, self._warnings(lines, allowed), [*verdict, *allowed.notes], dish=adapted
        )

    def balance(
        self,
        ingredients: Names,
        *,
        top: int = 5,
        taste: Names = None,
        skip_unknown: bool = False,
        **filters: Unpack[Filters],
    ) -> Balance:
        """A dish's tastes, what it needs and what is in excess, with foods that mend it. `taste` asks for one."""
        check_keywords(filters, Filters)
        allowed, asked = self.screen.allowed(filters, skip_unknown), [_taste(text) for text in listed(taste)]
        dish, warnings = self._dish(reading.read_lines(self.kitchen, ingredients), allowed, skip_unknown)
        offered, foods = (
            allowed.mask | (allowed.on_request & self.kitchen.staples & self.kitchen.tried),
            self._foods(dish),
        )
        offered[dish.columns] = False
        unknown = [self.kitchen.names[column] for column in dish.columns if not self.kitchen.foods[column]]
        notes = [f"The table of foods has no tastes for {', '.join(unknown)}."] if unknown else []
        return Balance(
            balance.tastes_of(foods),
            tuple(self._palate.needs(dish.columns, foods, offered, _positive(top), asked)),
            tuple(self._palate.excess(dish.columns, foods, offered, top)),
            dish.readings,
            tuple(warnings),
            (*dish.notes, *notes, balance.AMOUNTS, *allowed.notes),
            dish.skipped,
        )

    def odd_one_out(self, ingredients: Names, *, skip_unknown: bool = False) -> Advice[Fit]:
        """How well each ingredient goes with the rest of a dish. The one that fits least comes first.

        A food that balances the rest, as lemon does a rich dish, is never that one.
        """
        kitchen, dish = self.kitchen, reading.read_dish(self.kitchen, ingredients, skip_unknown)
        if len(dish.columns) < 3:
            raise MirepoixError("To tell which ingredient fits least, give three different ones or more.")
        scores, ranks = leave_one_out.fits(kitchen.model, dish.columns, kitchen.counts)
        items, foods = [], self._foods(dish)
        for column, score, rank in zip(dish.columns, scores.tolist(), ranks.tolist(), strict=True):
            food = kitchen.foods[column]
            rule = balance.balancing(food, [other for other in foods if other is not food]) if food else ""
            score = max(score, float(np.median(scores)) + 1e-6) if rule else score
            items.append(Fit(kitchen.names[column], score, rank, not kitchen.tried[column], rule))
        return Advice(sorted(items, key=lambda item: item.score), dish.readings, (), dish.notes, dish.skipped)

    fit = odd_one_out

    def _allowed(self, options: Any, diet: Names, without: Names, untried: bool, skip_unknown: bool) -> Allowed:
        return self.screen.allowed(options | {"diet": diet, "without": without, "untried": untried}, skip_unknown)

    def _dish(
        self, lines: list[Line], allowed: Allowed, skip_unknown: bool, may_be_empty: bool = False
    ) -> tuple[Dish, list[str]]:
        """The dish and its warnings. They are not lost when it cannot be read."""
        warnings = self._warnings(lines, allowed)
        try:
            dish = reading.dish_of(self.kitchen, lines, skip_unknown)
            if not dish.columns and not may_be_empty:
                raise MirepoixError(" ".join(line.problem for line in lines[:3]))
        except MirepoixError as error:
            certain = [warning for warning in warnings if ", which " in warning]
            raise MirepoixError(" ".join([str(error), *certain[:5]])) from None
        return dish, warnings

    def _warnings(self, lines: list[Line], allowed: Allowed) -> list[str]:
        breaches = (breach for line in lines if allowed.rules for breach in self.screen.breaches(line, allowed.rules))
        return list(dict.fromkeys(breach.warning for breach in breaches))

    def _foods(self, dish: Dish) -> list[Food]:
        """The table's records of what the dish calls for, as it was written."""
        foods = [food for line in dish.lines for food in line.lacking]
        for line in dish.lines:
            exact = len(line.readings) == 1 and line.readings[0].how == "broader" and line.written
            columns = [self.kitchen.vocabulary[each.ingredient] for each in line.readings]
            foods += line.written[:1] if exact else filter(None, map(self.kitchen.foods.__getitem__, columns))
        return list(dict.fromkeys(foods))

    def _encode(self, sets: Iterable[Iterable[str]]) -> csr_array:
        kitchen, rows = self.kitchen, []
        for names in sets:
            if isinstance(names, str):
                raise MirepoixError(f"Give a list of sets, each a list of names: [[{names!r}, ...], ...].")
            rows.append([column for name in names for column in reading.columns_of(kitchen, name)])
        return multi_hot(rows, len(kitchen.names))


def _positive(top: int) -> int:
    if not isinstance(top, Integral) or top < 1:
        raise MirepoixError(f"top must be a whole number, 1 or more, not {top!r}.")
    return int(top)


def _narrows(allowed: Allowed) -> bool:
    return not allowed.on_request.all()


def _taste(text: str) -> str:
    if (taste := str(text).strip().lower()) not in TASTES:
        raise MirepoixError(
            f"There is no taste {text!r}.{did_you_mean(taste, TASTES)} The tastes: {', '.join(TASTES)}."
        )
    return taste
