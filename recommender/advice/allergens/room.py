"""The question of what a dish contains."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kg.foods.diets import ALLERGEN_ORDER, DIETS, DISCLAIMER
from kg.reading.recipe import Dish, Line, Recipe
from recommender.advice.allergens.results import Allergens, Presence
from recommender.advice.allergens.steps import only_in_steps
from recommender.advice.dish import quoted
from recommender.advice.judge import Judge
from recommender.advice.room import Room
from recommender.advice.rules import CONTAINS, MAY_CONTAIN, NONE, STATUSES, UNKNOWN, Item, status_of

_NAMED = 5  # lines in a note


class AllergensRoom(Room):
    def allergens(self, ingredients: Dish) -> Allergens:
        """For each of the 15 allergens, its `.status` in a dish or a pack's declaration, and the `.lines` responsible.

        A status is "contains", "may contain", "unknown" or "none". `.diets` are those that the dish suits as it is.
        """
        recipe, judge = self.read(ingredients), self._screen.judge
        calls = list(_calls(judge, recipe))
        found = {allergen: [call.finding(allergen) for call in calls] for allergen in ALLERGEN_ORDER}
        presences = {allergen: _presence(own) for allergen, own in found.items()}
        unknown = list(dict.fromkeys(each.line for own in found.values() for each in own if each.status == UNKNOWN))

        rules = self._screen.rules({"diet": list(DIETS)})
        verdicts = judge.verdicts(recipe, rules)
        broken = {each.rule for verdict in verdicts for each in verdict.stated}
        broken |= {each.rule for verdict in verdicts for ruling in verdict.rulings for each in ruling.findings}
        diets = [rule.label for rule in rules if rule not in broken and recipe.items]

        absent = frozenset(allergen for allergen, each in presences.items() if each.status == NONE)
        in_steps = only_in_steps(recipe, lambda food: status_of(judge.item_of(food).facts, absent) == CONTAINS)
        claimed = [verdict.line.text for verdict in verdicts if verdict.notes]
        notes = [
            *_listing("Taken as its label claims", claimed),
            *_listing("Named only in a step, and not counted", in_steps),
            *(["Read as a pack's declaration, which must name its allergens."] if recipe.declaration else []),
            *([] if recipe.items else ["No line names a food."]),
            DISCLAIMER,
        ]
        return Allergens(presences, recipe.title, diets, unknown, notes)


class _Found(NamedTuple):
    status: str
    line: str
    foods: list[str]


class _Call(NamedTuple):
    """One food that a line calls for, or its statement."""

    line: Line
    options: Sequence[Sequence[Item]]  # what each of its alternatives brings

    def finding(self, allergen: str) -> _Found:
        """What only one of several alternatives has, the dish may have."""
        wanted = frozenset({allergen})
        statuses = [{item.name: status_of(item.facts, wanted) for item in option} for option in self.options]
        each = [min(own.values(), key=STATUSES.index) for own in statuses]
        worst = min(each, key=STATUSES.index)
        foods = [name for own in statuses for name, status in own.items() if status == worst]
        return _Found(MAY_CONTAIN if worst == CONTAINS and set(each) != {CONTAINS} else worst, self.line.text, foods)


def _calls(judge: Judge, recipe: Recipe) -> Iterator[_Call]:
    for line in recipe.lines:
        for item in line.items:
            yield _Call(line, [judge.items(each, line, recipe.declaration) for each in (item, *item.alternatives)])
        if stated := judge.stated(line, recipe.declaration):
            yield _Call(line, [[each._replace(name="its statement") for each in stated]])
    if not recipe.items:
        yield _Call(Line(str(recipe), "other"), [[Item("no food", None)]])


def _presence(found: Sequence[_Found]) -> Presence:
    status = min((each.status for each in found), key=STATUSES.index)
    own = [each for each in found if each.status == status != NONE]
    foods = dict.fromkeys(name for each in own for name in each.foods)
    return Presence(status, tuple(dict.fromkeys(each.line for each in own)), tuple(foods))


def _listing(what: str, lines: Sequence[str]) -> list[str]:
    more = f" and {len(lines) - _NAMED:,} more" if len(lines) > _NAMED else ""
    return [f"{what}: {', '.join(map(quoted, lines[:_NAMED]))}{more}."] if lines else []
