"""The questions about what goes with a dish."""

from functools import cached_property
from typing import Unpack

import numpy as np

from kg.errors import MirepoixError
from kg.reading.recipe import MAX_LINES, Dish
from recommender.advice import leave_one_out
from recommender.advice.balance.tastes import balancing
from recommender.advice.dish import given_in, read_one, readings_of
from recommender.advice.options import Names, Steering, Wishes, check_keywords
from recommender.advice.pairing import evidence
from recommender.advice.pairing.results import Belonging, Explanation, Suggestion
from recommender.advice.pairing.suggestions import Suggester
from recommender.advice.results import Advice
from recommender.advice.room import Room, positive


class PairingRoom(Room):
    def suggest(
        self,
        ingredients: Dish,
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
        top, allowed = positive(top), self._allowed(wishes, diet, without, untried, skip_unknown)
        dish, warnings = self._given(self.read(ingredients), allowed, skip_unknown)
        items = self._suggester.best(dish.columns, allowed.mask, 1 if together else top, wishes)
        while together and items and len(items) < min(top, MAX_LINES):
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
        self, ingredients: Dish, candidate: str, *, skip_unknown: bool = False, **steering: Unpack[Steering]
    ) -> Explanation:
        """The model's view of adding `candidate`, and beside it the evidence. The controls are those of `suggest`."""
        check_keywords(steering, Steering)
        kitchen = self.kitchen
        dish, added = (
            given_in(kitchen, self.read(ingredients), skip_unknown),
            readings_of(kitchen, read_one(kitchen, candidate))[0],
        )
        given, column = dish.columns, kitchen.vocabulary[added.ingredient]
        if column in given:
            raise MirepoixError(f"The dish already has {kitchen.names[column]}. Ask about an ingredient to add to it.")
        breakdown = self._suggester.breakdown(given, steering)[0]
        ((item, reason),) = self._suggester.described(given, breakdown, [column])
        falls = leave_one_out.influence(kitchen.model, given, column, kitchen.counts)
        return Explanation(
            ingredient=item.ingredient,
            given=dish.readings,
            candidate=added,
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

    def odd_one_out(self, ingredients: Dish, *, skip_unknown: bool = False) -> Advice[Belonging]:
        """How well each ingredient goes with the rest of a dish. The one that fits least comes first.

        A food that balances the rest, as lemon does a rich dish, is never that one.
        """
        kitchen, dish = self.kitchen, given_in(self.kitchen, self.read(ingredients), skip_unknown)
        if len(dish.columns) < 3:
            raise MirepoixError("To tell which ingredient fits least, give three different ones or more.")
        scores, ranks = leave_one_out.fits(kitchen.model, dish.columns, kitchen.counts)
        items, foods = [], dish.foods
        for column, score, rank in zip(dish.columns, scores.tolist(), ranks.tolist(), strict=True):
            food = kitchen.foods[column]
            rule = balancing(food, [other for other in foods if other is not food]) if food else ""
            score = max(score, float(np.median(scores)) + 1e-6) if rule else score
            items.append(Belonging(kitchen.names[column], score, rank, not kitchen.tried[column], rule))
        return Advice(sorted(items, key=lambda item: item.score), dish.readings, (), dish.notes, dish.skipped)

    @cached_property
    def _suggester(self) -> Suggester:
        return Suggester(self.kitchen, self._kin)
