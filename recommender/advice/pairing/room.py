"""The questions about what goes with a dish."""

from dataclasses import replace
from functools import cached_property
from typing import Unpack

import numpy as np

from kg.errors import MirepoixError
from kg.foods.schema import CUISINES
from kg.reading.recipe import MAX_LINES, Dish, Recipe
from recommender.advice import leave_one_out
from recommender.advice.balance.tastes import balancing
from recommender.advice.dish import given_in, read_one, readings_of
from recommender.advice.flavours import proper
from recommender.advice.options import CLASSIC, LIKELY, SURPRISING, Names, Steering, Wishes, check_keywords
from recommender.advice.pairing.affinity import COOKS
from recommender.advice.pairing.ideas import ideas_for
from recommender.advice.pairing.plate import course_named, cuisine_named
from recommender.advice.pairing.reasons import Reasons
from recommender.advice.pairing.results import Belonging, Explanation, Idea, Portrait, Suggestion
from recommender.advice.pairing.standing import judged
from recommender.advice.pairing.suggestions import Ranked, Suggester
from recommender.advice.results import Advice
from recommender.advice.room import Room, positive
from recommender.advice.screen import Allowed

_DEFINING_FOODS = "The dishes are model-written, and list only the foods that define them."
_STAPLE = 0.05  # what salt or flour counts for in choosing a dish
_AMPLE_CUISINE = 200  # recipes
_MENTIONED, _MENTIONED_ABOVE = 5, 10  # untried foods in a note, and the place in the list that they must beat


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
        ranked = self._suggester.ranked(dish.columns, wishes)
        items = self._suggester.best(ranked, allowed.mask, 1 if together else top)
        while together and items and len(items) < min(top, MAX_LINES):
            added = [self.kitchen.vocabulary[item.ingredient] for item in items]
            longer = self._suggester.ranked(dish.columns + added, wishes)
            if not (more := self._suggester.best(longer, allowed.mask, 1)):
                break
            items += more
        notes = [*dish.notes, *self._about_cuisine(ranked.plate.cuisine)]
        if not items:
            notes.append(_why_none(ranked, allowed, is_filtered=bool(allowed.rules) or not allowed.wanted.all()))
        elif untried and (allowed.mask & ~self.kitchen.tried).any() and not any(item.untried for item in items):
            notes.append("No untried ingredient ranks this high. Ask for only untried ones to see the best of them.")
        elif ranked.mode == CLASSIC and allowed.wanted.all():
            notes += self._about_untried(ranked, allowed, items)
        if items and any(item.grams for item in dish.recipe.items):
            items, notes = self._with_amounts(dish.recipe, items, notes)
        return Advice(items, dish.readings, warnings, [*notes, *allowed.notes], dish.skipped)

    def explain(
        self, ingredients: Dish, candidate: str, *, skip_unknown: bool = False, **steering: Unpack[Steering]
    ) -> Explanation:
        """A verdict on adding `candidate`, the evidence, and the parts of its score. The controls are `suggest`'s."""
        from recommender.advice.pairing import evidence  # A first suggestion does not wait for it.

        check_keywords(steering, Steering)
        kitchen = self.kitchen
        dish, added = (
            given_in(kitchen, self.read(ingredients), skip_unknown),
            readings_of(kitchen, read_one(kitchen, candidate))[0],
        )
        given, column = dish.columns, kitchen.vocabulary[added.ingredient]
        if column in given:
            raise MirepoixError(f"The dish already has {kitchen.names[column]}. Ask about an ingredient to add to it.")
        ranked, tally = self._suggester.ranked(given, steering), self._suggester.tally
        reasons = Reasons(kitchen, tally, ranked.plate, [column])
        ((item, reason),) = self._suggester.described(ranked, reasons, [column])
        verdict, against = judged(kitchen, tally, ranked.plate, reasons, column)
        is_surprise = verdict == "untested" and ranked.mode == SURPRISING and ranked.fit[column]
        reason = reason if is_surprise else against or reason  # A surprise's reason already says how untested it is.
        falls = leave_one_out.influence(kitchen.model, given, column, kitchen.counts)
        return Explanation(
            verdict=verdict,
            ingredient=item.ingredient,
            given=dish.readings,
            candidate=added,
            score=item.score,
            reason=reason.text,
            contributions=item.parts,
            above_average=item.above_average,
            imposed={name: ranked.share * part for name, part in ranked.model.imposed(column).items()},
            attention=ranked.model.attention(column),
            influence={kitchen.names[given[at]]: float(falls[at]) for at in np.argsort(-falls, kind="stable")},
            evidence=evidence.gather(kitchen, tally, given, column, reason),
            few_recipes=item.few_recipes,
            untried=item.untried,
            grounds=reason.grounds,
            notes=(*dish.notes, *self._about_cuisine(ranked.plate.cuisine)),
        )

    def describe(self, ingredient: str) -> Portrait:
        """All that is known of one food: kinds, tastes, diets, allergens, partners, dishes, counts and nutrients."""
        from recommender.advice.pairing.portrait import portrait_of

        line = self.kitchen.reader.line(ingredient)
        if len(line.items) != 1 or not line.items[0].food or line.items[0].alternatives:
            line = read_one(self.kitchen, ingredient)  # A food of the table is described even if the run lacks it.
        return portrait_of(self.kitchen, self._screen, self._suggester.tally, line)

    def ideas(
        self,
        ingredients: Dish,
        cuisine: str | None = None,
        top: int = 10,
        *,
        course: str | None = None,
        diet: Names = None,
        without: Names = None,
        among: Names = None,
        skip_unknown: bool = False,
    ) -> Advice[Idea]:
        """Named dishes that use these foods, each with the foods that are `.missing`.

        `among` is what else you have: then only the dishes that need no more are listed or, if none is, the nearest.
        """
        top, allowed = positive(top), self._allowed({"among": among}, diet, without, False, skip_unknown)
        dish, warnings = self._given(self.read(ingredients), allowed, skip_unknown)
        foods = {food: self._suggester.plates.weight_of(food) or _STAPLE for food in dish.foods}
        cuisine = cuisine_named(cuisine, CUISINES) if cuisine else None
        items = ideas_for(foods, cuisine, course_named(course) if course else None, allowed)
        notes = [note for note in dish.notes if dish.skipped]
        if not items:
            is_narrowed = cuisine or course or allowed.rules
            notes.append(f"No named dish {'that passes these filters ' if is_narrowed else ''}uses these foods.")
        elif allowed.among and items[0].missing:
            notes.append("No named dish can be made from what you have alone. These lack least.")
        elif allowed.among:
            items = [item for item in items if not item.missing]
        notes.append(_DEFINING_FOODS + (" Check the whole recipe that you cook." if allowed.rules else ""))
        return Advice(items[:top], dish.readings, warnings, [*notes, *allowed.notes], dish.skipped)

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

    def _with_amounts(
        self, recipe: Recipe, items: list[Suggestion], notes: list[str]
    ) -> tuple[list[Suggestion], list[str]]:
        from recommender.advice.balance.how_much import amounts_for, amounts_note  # A dish of names never needs it.

        amounts = amounts_for(self.kitchen, self._scales, recipe, [item.ingredient for item in items])
        items = [replace(item, amount=amount) for item, amount in zip(items, amounts, strict=True)]
        return items, [*notes, *filter(None, [amounts_note(self.kitchen, recipe)])]

    def _about_cuisine(self, cuisine: str | None) -> list[str]:
        if cuisine is None or (support := self._suggester.helm.support(cuisine)).recipes >= _AMPLE_CUISINE:
            return []
        dishes = f", so the answer also leans on {support.dishes:,} model-written dishes" if support.dishes else ""
        recipes = self.kitchen.totals.in_words(support.recipes)
        return [f"{proper(cuisine)} cooking has {'only ' if support.recipes else ''}{recipes} in this run{dishes}."]

    def _about_untried(self, ranked: Ranked, allowed: Allowed, items: list[Suggestion]) -> list[str]:
        """A cook's first thought for egusi is bitter leaf, which too few recipes have for it to be offered unasked."""
        hidden = ranked.fit & (ranked.added[COOKS] > 0) & allowed.on_request & ~allowed.mask & ~self.kitchen.tried
        columns = np.flatnonzero(hidden & (ranked.scores > items[min(len(items), _MENTIONED_ABOVE) - 1].score))
        names = [self.kitchen.names[column] for column in columns[np.argsort(-ranked.scores[columns])][:_MENTIONED]]
        return [f"Ask for untried foods to see these too: {', '.join(names)}."] if names else []

    @cached_property
    def _suggester(self) -> Suggester:
        return Suggester(self.kitchen, self._kin)


def _why_none(ranked: Ranked, allowed: Allowed, is_filtered: bool) -> str:
    if not is_filtered:
        if ranked.mode == LIKELY:
            return "This run has nothing more to add to this dish."
        return f"This run knows of no {ranked.mode} pairing for this dish. Try the mode likely."
    if ranked.mode == LIKELY or not np.delete(allowed.mask, ranked.plate.given).any():
        return "Nothing passes these filters. Drop one of them."
    return f"Nothing that passes these filters is a {ranked.mode} pairing. Try the mode likely."
