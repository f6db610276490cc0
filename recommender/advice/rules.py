"""A diet or an exclusion as a rule: what it finds in one food."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from kg.errors import MirepoixError
from kg.foods.bans import Ban, ban_named, certain_parts
from kg.foods.diets import DIETS, diet_named
from kg.foods.table import Food, food_table
from kg.reading.recipe import Line
from kg.tables import CATEGORY, DietFacts
from kg.text import canonical
from recommender.advice.conditions import CONDITION, Attributes
from recommender.advice.dish import problem, quoted
from recommender.advice.kitchen import Kitchen
from recommender.advice.options import Filters, listed

STATUSES = CONTAINS, MAY_CONTAIN, UNKNOWN, NONE = "contains", "may contain", "unknown", "none"  # the worst first


class Item(NamedTuple):
    """A food that is judged: an ingredient of the run, one that only the table knows, or words that nothing knows."""

    name: str
    facts: DietFacts | None
    column: int | None = None
    food: Food | None = None
    claims: tuple[str, ...] = ()  # those of its label, which `facts` has taken in
    denials: tuple[str, ...] = ()  # the diets that its label says it does not suit
    declared: frozenset[str] = frozenset()  # the contents that its label warns of, and the food does not account for


@dataclass(frozen=True, eq=False)
class Rule:
    label: str  # as in "is it vegan?" or "is it without onion?"
    status: Callable[[Item], str]  # of STATUSES: whether the food has what the rule forbids
    items: Callable[[], Sequence[Item]]  # the run's ingredients, which only a filter needs
    contents: frozenset[str] = frozenset()  # those of CONTENTS that it forbids
    is_diet: bool = False
    note: str = ""
    declared_as: frozenset[str] = frozenset()  # the contents by which a label may warn of a food that it forbids

    def verdict(self, item: Item) -> bool | None:
        """Whether a food passes. None if that is not known."""
        return None if (status := self.status(item)) == UNKNOWN else status == NONE

    @cached_property
    def passes(self) -> np.ndarray:
        return self._statuses == NONE

    @cached_property
    def unknown(self) -> np.ndarray:
        return self._statuses == UNKNOWN

    @cached_property
    def _statuses(self) -> np.ndarray:
        return np.array([self.status(item) for item in self.items()])


def status_of(facts: DietFacts | None, contents: frozenset[str]) -> str:
    """Whether a food has any of these contents."""
    if facts is None:
        return UNKNOWN
    if found := contents.intersection(facts.contains):
        return MAY_CONTAIN if found.issubset(facts.possible) else CONTAINS
    return NONE if contents.isdisjoint(facts.unstated) else UNKNOWN


class Rules:
    """Makes the rules of one run, and keeps them."""

    def __init__(self, kitchen: Kitchen, attributes: Attributes) -> None:
        self._kitchen = kitchen
        self._attributes = attributes
        self.item = lru_cache(maxsize=None)(self._item)
        self.diet = lru_cache(maxsize=None)(self._diet_rule)
        self._without = lru_cache(maxsize=256)(self._without_rule)

    def of(self, filters: Filters) -> tuple[Rule, ...]:
        for text in (withouts := listed(filters.get("without"))):
            if not isinstance(text, str):
                raise MirepoixError(f"Name what to go without as text, not as {text!r}.")
        diets = map(diet_named, listed(filters.get("diet")))
        return tuple(dict.fromkeys([*map(self.diet, diets), *map(self._without, withouts)]))

    def items(self) -> list[Item]:
        """The run's ingredients, by column."""
        return [self.item(column) for column in range(len(self._kitchen.names))]

    def _item(self, column: int) -> Item:
        name = self._kitchen.names[column]
        return Item(name, self._kitchen.dataset.diets.get(name), column, self._kitchen.foods[column])

    def _diet_rule(self, diet: str) -> Rule:
        forbidden = DIETS[diet]

        def status(item: Item) -> str:
            denied = any(DIETS[other] <= forbidden for other in item.denials)
            return CONTAINS if denied else status_of(item.facts, forbidden)

        return Rule(diet, status, self.items, forbidden, is_diet=True)

    def _without_rule(self, text: str) -> Rule:
        kitchen, word = self._kitchen, canonical(text)
        if word not in kitchen.vocabulary:
            if condition := CONDITION.fullmatch(word):
                return self._attribute_rule(*condition.groups())
            if ban_named(word) is None and word in self._attributes.index(CATEGORY):
                return self._attribute_rule(CATEGORY, "=", word)
        ban, named = self._ban(text)
        declared_as = frozenset() if ban.contents else ban.declared_as
        phrase = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, ban.foods | {word}))})(?:e?s)?(?!\w)")

        def status(item: Item) -> str:
            name, facts = item.food.name if item.food and not item.claims else item.name, item.facts
            if ban.contents and facts and ban.contents.intersection(facts.contains):
                return status_of(facts, ban.contents)
            if item.column is not None and not ban.contents and word in kitchen.values(CATEGORY, item.column):
                return CONTAINS
            if item.name in named or name in ban.foods:
                return CONTAINS
            if ban.covers(name, facts):
                return MAY_CONTAIN if item.food and ban.foods.isdisjoint(certain_parts(item.food.name)) else CONTAINS
            if item.declared & declared_as:
                return MAY_CONTAIN
            if facts is None or (facts.unstated and not ban.contents):
                return CONTAINS if phrase.search(item.name) else UNKNOWN
            return status_of(facts, ban.contents)

        notes = [f"Read 'without {text}' as without {ban.label}."] if ban.label != word else []
        note = " ".join([*notes, ban.note]).strip()
        return Rule(f"without {ban.label}", status, self.items, ban.contents, note=note, declared_as=declared_as)

    def _ban(self, text: str) -> tuple[Ban, set[str]]:
        """What going without a word rules out, and the run's ingredients that the word itself is read as."""
        kitchen, word = self._kitchen, canonical(text)
        ban, line = ban_named(word), kitchen.reader.line(text)
        written, named = _written(line), set(line.ingredients)
        if ban is None:
            if any(item.unread for item in line.items) or not (written or named):
                raise MirepoixError(
                    problem(kitchen, line) or f"Cannot go without {quoted(text)}: give one known food at a time."
                )
            names = sorted(written or named)
            bans = [ban_named(name) or Ban(name, frozenset({name})) for name in names]
            foods = frozenset().union(*(each.foods for each in bans), () if written else named)
            ban = Ban(" or ".join(names), foods, frozenset().union(*(each.contents for each in bans)))
        elif ban.contents or any(food_table().foods[name].group for name in written):
            named = set()  # A run may read "tree nut" as nut, or "red meat" as meat.
        if word in kitchen.vocabulary and not ban.contents:
            ban = ban._replace(foods=ban.foods | {word})
        return ban, named | {word}

    def _attribute_rule(self, attribute: str, sign: str, value: str) -> Rule:
        attribute = self._attributes.named(attribute)
        label, has = self._attributes.meeting(attribute, sign, value)
        ban = ban_named(value) if attribute.lower().startswith(("allerg", "contains")) else None

        def status(item: Item) -> str:
            if (item.column is not None and has[item.column]) or (ban and ban.covers(item.name, item.facts)):
                return CONTAINS
            return NONE if item.column is not None and self._kitchen.values(attribute, item.column) else UNKNOWN

        return Rule(f"without {label}", status, self.items)


def _written(line: Line) -> set[str]:
    items = [each for item in line.items for each in (item, *item.alternatives)]
    return {name for item in items for name in (item.food, *item.mentions) if name}
