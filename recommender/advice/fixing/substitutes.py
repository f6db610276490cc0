"""What can take a food's place in a recipe: the table's swaps first, then foods that the model finds alike."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from kg.foods.table import Food, food_table
from kg.reading.recipe import Ingredient
from recommender.advice.fixing.likeness import Likeness, differences
from recommender.advice.fixing.offers import Offer, Offers
from recommender.advice.fixing.ratios import SAME, SAME_WEIGHT
from recommender.advice.fixing.results import ALTERNATIVE, INFERRED, KNOWN, PRODUCT, Substitute
from recommender.advice.fixing.rewriting import NewWording, Rewriter, name_of
from recommender.advice.fixing.slot import Slot
from recommender.advice.fixing.swaps import KnownSwap, SwapPart
from recommender.advice.judge import findings_in
from recommender.advice.kitchen import FEW_RECIPES, Kitchen
from recommender.advice.screen import Allowed

TABLE = "table"  # the part of a score that the table of swaps gives
_FIRST = 12.0  # The score of a swap that keeps its place in the table is a little over this.
_WEIGHED = frozenset({"meat", "seafood", "vegetable", "fruit"})  # Their pieces differ in size.

_PLAIN = _WEIGHED | {"herb", "legume", "nut and seed", "oil"}


class Replacement(NamedTuple):
    substitute: Substitute
    edit: NewWording


class SwapSearch:
    """For the substitutes of one food in its place.

    `in_recipe` says that the first goes into a recipe unseen. A food that is merely alike is then offered only
    where the table has nothing for the job, and a note does not repeat what the new line says.
    """

    def __init__(
        self, kitchen: Kitchen, likeness: Likeness, allowed: Allowed, slot: Slot, *, in_recipe: bool = False
    ) -> None:
        self._kitchen = kitchen
        self._likeness = likeness
        self._allowed = allowed
        self._slot = slot
        self._in_recipe = in_recipe
        own = allowed.judge.items(slot.ingredient, slot.line, slot.recipe.declaration)[:1]
        self.must_go = bool(findings_in(own, allowed.rules))
        self._offers = Offers(kitchen, allowed, slot, self.must_go, in_recipe)
        self._rewriter = Rewriter(slot, cache(self.passes))

    @property
    def hopeless(self) -> str:
        return self._offers.hopeless

    def best(self, top: int) -> list[Replacement]:
        if not self.must_go:
            return list(islice(self._by_score(self._offers.all()), top))
        found = list(islice(self._in_order(), top))
        if len(found) < top and not (self._in_recipe and (found or not self._goes_by_likeness)):
            taken = {each.substitute.ingredient for each in found}
            alike = (each for each in self._by_score([]) if each.substitute.ingredient not in taken)
            found += islice(alike, top - len(found))
        return found

    def alternative(self, choice: Ingredient) -> Replacement | None:
        """One of the line's own foods, or the food itself without what a remark adds."""
        food = food_table().foods.get(choice.food or "")
        if (edit := self._rewriter.chosen(choice, food)) is None:
            return None
        name = choice.name or choice.food or choice.written
        base = self._substitute((name,), self._column(food), {TABLE: _FIRST + 2}, edit)
        return Replacement(replace(base, reason="The line itself offers it.", kind=ALTERNATIVE), edit)

    def product(self) -> Replacement | None:
        """The same food, bought so that it passes."""
        part = self._offers.product(self._slot.ingredient)
        if part is None or not (part.labels or part.request) or (edit := self._rewriter.labelled(part)) is None:
            return None
        name = " ".join([*part.labels, part.food.name]) if part.labels else self._slot.name
        note = f"{part.request.capitalize()}." if part.request else "Check the label."
        base = self._substitute((name,), self._column(part.food), {TABLE: _FIRST + 1.5}, edit)
        reason = "It is sold in this form." if part.labels else "Products vary, and some pass."
        return Replacement(replace(base, reason=reason, ratio="1:1", note=note, kind=PRODUCT), edit)

    def _in_order(self) -> Iterator[Replacement]:
        """Where the food must go, the table's order counts for more than likeness."""
        product = self.product() if self._allowed.wanted.all() else None
        if product:
            yield product
        for place, offer in enumerate(self._offers.all()):
            found = self._known(offer.swap, {TABLE: _FIRST + 1 / (1 + place)})
            if found and not (product and product.substitute.ingredients == found.substitute.ingredients):
                yield found

    def _by_score(self, offers: list[Offer]) -> Iterator[Replacement]:
        parts, dish = self._parts, self._dish
        scores = np.array(list(parts.values()), np.float64).sum(axis=0)
        fit = self._likeness.alike(self._slot.food, parts) & self._allowed.mask & (not self.hopeless)
        fit[[*dish, *({self._own_column} - {None})]] = False
        table, held, lacking = np.zeros(len(scores)), {}, []
        for place, offer in enumerate(offers):
            if (column := self._offers.column(offer.swap.parts[0])) is None:
                lacking.append(self._known(offer.swap, {TABLE: _FIRST + 1 / (1 + place)}))
                continue
            keeps_place = offer.is_own and (bool(self._allowed.rules) or offer.swap.tier == place == 0)
            table[column] = _FIRST + 1 / (1 + place) - scores[column] if keeps_place else offer.bonus
            held[column] = offer
            fit[column] = True
        columns = np.flatnonzero(fit)
        ranked = columns[np.argsort(-(scores + table)[columns], kind="stable")].tolist()

        def found(column: int) -> Replacement | None:
            own = {name: float(part[column]) for name, part in (parts | {TABLE: table}).items()}
            return self._known(held[column].swap, own) if column in held else self._alike(column, own)

        return filter(None, chain(lacking, map(found, ranked)))

    def _known(self, swap: KnownSwap, parts: dict[str, float]) -> Replacement | None:
        if (edit := self._rewriter.swapped(swap)) is None:
            return None
        old, foods = self._slot.food, [part.food for part in swap.parts]
        names = tuple(dict.fromkeys(map(self._name, foods)))
        counts = [each.number if each.unit is None else None for each in swap.ratio.takes] or [None] * len(foods)
        words = [*map(name_of, swap.parts, counts), *[self._slot.name] * swap.keeps_some]
        changes = swap.note or (differences(old, foods[0]) if old and len(foods) == 1 else "")
        requests = [f"For the {part.food.name}, {part.request}." for part in swap.parts if part.request]
        substitute = replace(
            self._substitute(names, self._column(foods[0]), parts, edit),
            reason=f"A well-known swap where {self._slot.name} {swap.use}.",
            use=swap.use,
            ratio=swap.ratio.words(words, self._slot.name),
            note=" ".join(filter(None, [changes, *(() if self._in_recipe else requests), self._offers.warning(foods)])),
            kind=KNOWN,
        )
        return Replacement(substitute, edit)

    def _alike(self, column: int, parts: dict[str, float]) -> Replacement | None:
        old, name, new = self._slot.food, self._kitchen.names[column], self._kitchen.foods[column]
        ratio = SAME_WEIGHT if new and new.category in _WEIGHED else SAME
        edit = self._rewriter.swapped(KnownSwap((SwapPart(new),), "", ratio)) if new else self._rewriter.named(name)
        if edit is None:
            return None
        use, reason = self._likeness.grounds(old, column, parts)
        notes = [differences(old, new) if old and new else "", self._offers.warning([new] if new else [])]
        base = self._substitute((name,), column, parts, edit)
        return Replacement(
            replace(base, reason=reason, use=use, note=" ".join(filter(None, notes)), kind=INFERRED), edit
        )

    def _substitute(
        self, names: tuple[str, ...], column: int | None, parts: dict[str, float], edit: NewWording
    ) -> Substitute:
        count = 0 if column is None else self._kitchen.counts[column]
        few, untried, line = bool(count < FEW_RECIPES), not count, edit.applied(self._slot.line.text)
        return Substitute(names[0], sum(parts.values()), "", parts, few, untried, ingredients=names, line=line)

    def _name(self, food: Food) -> str:
        """The run's name, unless that would hide which of its kinds is meant, or the run lacks it."""
        column = self._column(food)
        if column is None or food in (self._allowed.among or ()) or not self._allowed.passes[column]:
            return food.name
        return food.name if column == self._own_column else self._kitchen.names[column]

    def _column(self, food: Food | None) -> int | None:
        return self._kitchen.column_of(food) if food else None

    def passes(self, text: str) -> bool:
        """Whether these words, read as a line, break no rule."""
        rules = self._allowed.rules
        return not rules or self._allowed.judge.verdict(self._kitchen.reader.line(text), rules).passes

    @property
    def _goes_by_likeness(self) -> bool:
        """One fruit does for another. A like sauce or seasoning may be ten times as strong."""
        food = self._slot.food
        return not self._offers.is_covered and (food is None or food.category in _PLAIN)

    @cached_property
    def _own_column(self) -> int | None:
        name = self._slot.ingredient.name
        return self._kitchen.vocabulary[name] if name else self._column(self._slot.food)

    @cached_property
    def _dish(self) -> list[int]:
        columns = (self._kitchen.vocabulary[item.name] for item in self._slot.recipe.items if item.name)
        return [column for column in dict.fromkeys(columns) if column != self._own_column]

    @cached_property
    def _parts(self) -> dict[str, np.ndarray]:
        return self._likeness.parts(self._slot.food, self._own_column, self._dish)
