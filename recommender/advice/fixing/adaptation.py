"""Making a whole dish pass diets and exclusions."""

from kg.foods.table import Food
from kg.reading.recipe import Line, Recipe
from recommender.advice.fixing.results import Change
from recommender.advice.fixing.substitutes import Substitutes
from recommender.advice.kitchen import Kitchen
from recommender.advice.screen import Allowed, Item, Screen

_CLOSE = 0.3  # A replacement that the dish already gains for another food goes first, if it scores within this.


def adapt(
    kitchen: Kitchen, screen: Screen, substitutes: Substitutes, recipe: Recipe, allowed: Allowed, top: int
) -> tuple[list[Change], list[str]]:
    """A change for each food that must go, and the dish with the first replacement of each.

    A food's job is read from the dish as it was. Its replacement is ranked against the dish as it has become.
    """
    going: dict[str, tuple[Item, Line, list[str]]] = {}
    kept: list[str] = []
    columns: list[int] = []
    for line in recipe.lines:
        breaches = list(screen.line_breaches(line, allowed.rules))
        for breach in breaches:
            why = f"It {breach.why}." if breach.certain else f"{breach.why[0].upper()}{breach.why[1:]}."
            going.setdefault(breach.item.name, (breach.item, line, []))[2].append(why)
        if not breaches and line.items:
            kept.append(line.text)
            columns += [kitchen.vocabulary[name] for name in line.ingredients]
        elif len(line.ingredients) > 1:
            rest = [item for item in screen.items(line) if item.name not in going and item.column is not None]
            kept += [item.name for item in rest]
            columns += [item.column for item in rest if item.column is not None]
    foods: list[Food] = [item.food for line in recipe.lines for item in screen.items(line) if item.food]
    changes, gained = [], set[str]()
    for item, line, whys in going.values():
        dish, others = list(dict.fromkeys(columns)), [food for food in foods if food is not item.food]
        known = item.food is not None or item.column is not None
        found = substitutes.of(item, dish, others, allowed, top + 5) if known else []
        found.sort(key=lambda each: -each.score - _CLOSE * (each.ingredient in gained))
        note = "" if found else "Nothing that passes these filters does its job. Leave it out, or cook another dish."
        changes.append(Change(item.name, line.text, " ".join(dict.fromkeys(whys)), tuple(found[:top]), note))
        for name in found[0].ingredients if found else ():
            gained.add(name)
            kept.append(name)
            columns.append(kitchen.vocabulary[name])
    return changes, list(dict.fromkeys(kept))
