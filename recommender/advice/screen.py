"""Hard filters: which ingredients may be offered at all."""

from dataclasses import dataclass

import numpy as np

from kg.errors import MirepoixError, OptionError
from kg.foods.diets import DISCLAIMER
from kg.foods.table import Food, food_table
from kg.reading.recipe import Line
from recommender.advice.conditions import Attributes
from recommender.advice.dish import is_usable, problem
from recommender.advice.judge import Judge, findings_in
from recommender.advice.kitchen import Kitchen
from recommender.advice.options import MAX_AMONG, Filters, listed
from recommender.advice.rules import CONTAINS, Rule, Rules
from recommender.advice.verdicts import request_for

# Whoever has "oil" has some kind of it. Whoever has "rice" or "milk" has the plain food, and no other kind.
_FAMILIES = frozenset(
    {"oil", "cheese", "nut", "seed", "herb", "spice", "fruit", "berry", "vegetable", "meat", "fish", "seafood"}
)


@dataclass(frozen=True)
class Allowed:
    mask: np.ndarray  # what may be offered
    on_request: np.ndarray  # likewise, with staples and what no recipe has
    beside: np.ndarray  # what may be the second food of a substitute
    passes: np.ndarray  # what breaks no diet or exclusion
    wanted: np.ndarray  # what meets every filter but the diets and exclusions
    rules: tuple[Rule, ...]
    notes: tuple[str, ...]
    judge: Judge
    among: frozenset[Food] | None = None  # the very foods that the cook has: sunflower oil, where the run says oil

    def admits(self, food: Food) -> bool:
        """Whether a food of the table breaks no diet or exclusion."""
        return self.request(food) == ""

    def forbids(self, food: Food) -> bool:
        """Whether it breaks one for certain."""
        return any(rule.status(self.judge.item_of(food)) == CONTAINS for rule in self.rules)

    def request(self, food: Food) -> str | None:
        """What to ask for where only some products pass: "choose one without egg". "" if all do, None if none does."""
        return request_for(findings_in([self.judge.item_of(food)], self.rules))

    def at_hand(self, food: Food) -> list[Food]:
        """Those of `among` that are this food, or a variety or a kind of it. Without that filter, the food itself."""
        if self.among is None:
            return [food]
        kinds = (each for each in self.among if food in (each, *food_table().ancestors(each)))
        return sorted(kinds, key=lambda each: (each is not food, each.name))


class Screen:
    def __init__(self, kitchen: Kitchen) -> None:
        self._kitchen = kitchen
        self._attributes = Attributes(kitchen)
        self._rules = Rules(kitchen, self._attributes)
        self.judge = Judge(kitchen, self._rules)

    def rules(self, filters: Filters) -> tuple[Rule, ...]:
        return self._rules.of(filters)

    def allowed(self, filters: Filters, skip_unknown: bool = False) -> Allowed:
        kitchen, rules = self._kitchen, self.rules(filters)
        notes: list[str] = []
        passes = np.all([np.ones(len(kitchen.names), bool), *(rule.passes for rule in rules)], axis=0)
        wanted = ~kitchen.tried if filters.get("only_untried") else np.ones(len(kitchen.names), bool)
        conditions = self._attributes.conditions(filters.get("only_category"), filters.get("only"))
        for marks in conditions:
            wanted &= marks
        among = None
        if texts := listed(filters.get("among")):
            marks, among = self._among(texts, skip_unknown, notes)
            wanted &= marks
            usual = wanted
        else:
            untried = bool(filters.get("untried") or filters.get("only_untried"))
            usual = (kitchen.tried | (untried & kitchen.edible)) & (bool(conditions) | ~kitchen.staples)
        for rule in rules:
            notes += [rule.note] if rule.note else []
            if count := int((rule.unknown & wanted & usual).sum()):
                notes.append(f"Left out, since it is not known whether they are {rule.label}: {count:,} of the foods.")
        notes += [DISCLAIMER] if rules else []
        mask = wanted & passes
        beside = mask | (passes & kitchen.staples)
        return Allowed(mask & usual, mask, beside, passes, wanted, rules, tuple(notes), self.judge, among)

    def _among(self, texts: list[str], skip_unknown: bool, notes: list[str]) -> tuple[np.ndarray, frozenset[Food]]:
        kitchen, marks, foods = self._kitchen, np.zeros(len(self._kitchen.names), bool), set()
        if len(texts) > MAX_AMONG:
            raise MirepoixError(f"Give {MAX_AMONG:,} foods at most under among, not {len(texts):,}.")
        for line in (kitchen.reader.line(each) for text in texts for each in str(text).splitlines() if each):
            if families := _families(line):
                marks |= np.any([self._attributes.kinds_of(family) for family in families], axis=0)
                if len(families) == len(line.items):
                    foods.update(families)
                    continue
            why = problem(kitchen, line)
            if not is_usable(line) and not skip_unknown:
                raise OptionError(f"Under among: {why}", "use the rest of the list", "skip_unknown")
            notes += [f"Left out of among: {why}"] if why else []
            marks[[kitchen.vocabulary[name] for name in line.ingredients]] = True
            foods |= {food_table().foods[item.food] for item in line.items if item.food}
        return marks, frozenset(foods)


def _families(line: Line) -> list[Food]:
    foods = ((item.written, food_table().foods[item.food]) for item in line.items if item.food)
    families = [food for written, food in foods if food.group or written in _FAMILIES]
    is_oil = any(item.written == "oil" for item in line.items)
    return families + [food_table().foods["olive oil"]] * is_oil  # "Oil" is read as vegetable oil, which it is not.
