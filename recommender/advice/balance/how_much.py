"""How much of a food a dish takes, in the measures that its recipe uses."""

from collections.abc import Sequence

from kg.errors import MirepoixError
from kg.reading.grams import Scales
from kg.reading.recipe import Line, Recipe
from recommender.advice.balance.measuring import Measure, significant
from recommender.advice.balance.portions import WeighedFood, lined_portions, portions_in, portions_of
from recommender.advice.balance.proportions import Proportions, proportions_of, why_none
from recommender.advice.balance.results import Dose, HowMuch
from recommender.advice.dish import Given
from recommender.advice.kitchen import Kitchen


def how_much_of(line: Line, dish: Given, kitchen: Kitchen, scales: Scales) -> HowMuch:
    if not (proportions := proportions_of(kitchen)):
        raise MirepoixError(f"How much cannot be told. {why_none(kitchen)}")
    food = next(portions_in(line, scales, dish.recipe.measures))
    if not proportions.lexicon.known(food.food, food.form):
        raise MirepoixError(f"No amounts were learned for {food.food}, or for any food like it. Ask for a similar one.")
    lined = lined_portions(dish.recipe, scales)
    rest = [portion for _, portion in lined if portion.food != food.food]
    if not rest:
        raise MirepoixError(f"To tell how much {food.food} a dish takes, give its other ingredients.")
    is_sized = any(portion.grams for portion in rest)
    lines = proportions.customs.lines.get(food.food, 0)
    own = [repr(line.text) for line, portion in lined if portion.food == food.food and portion.grams]
    remarks = {
        "The dish has no amounts, so this is for a home recipe of usual size. Give amounts for a closer answer.": (
            not is_sized
        ),
        f"The recipe's own {' and '.join(own)} had no part in this.": own,
        f"Few recipes or none weigh {food.food}, so this rests on foods like it.": not lines,
    }
    return HowMuch(
        **vars(doses(proportions, [food], rest, dish.recipe)[0]),
        ingredient=food.food,
        basis="this recipe" if is_sized else "a usual recipe",
        recipes=lines,
        given=dish.readings,
        notes=(*dish.notes, *(remark for remark, holds in remarks.items() if holds)),
        skipped=dish.skipped,
    )


def amounts_for(kitchen: Kitchen, scales: Scales, recipe: Recipe, names: Sequence[str]) -> list[Dose | None]:
    """For each of the run's foods, were it added. All are None if the recipe or the run has no amounts."""
    if not (names and has_amounts(recipe) and (proportions := proportions_of(kitchen))):
        return [None] * len(names)
    foods = [kitchen.foods[kitchen.vocabulary[name]] for name in names]
    foods = [food if food and proportions.lexicon.known(food.name, "") else None for food in foods]
    asked = [WeighedFood(food.name, name) for name, food in zip(names, foods, strict=True) if food]
    found = iter(doses(proportions, asked, portions_of(recipe, scales), recipe) if asked else ())
    return [next(found) if food else None for food in foods]


def amounts_note(kitchen: Kitchen, recipe: Recipe) -> str:
    """Why the suggestions for a recipe with amounts have none, or ""."""
    is_left_out = has_amounts(recipe) and not proportions_of(kitchen)
    return f"No amounts are suggested. {why_none(kitchen)}" if is_left_out else ""


def has_amounts(recipe: Recipe) -> bool:
    return any(item.grams for item in recipe.items)


def doses(
    proportions: Proportions, asked: Sequence[WeighedFood], given: Sequence[WeighedFood], recipe: Recipe
) -> list[Dose]:
    ranges = proportions.for_more(asked, given, recipe.title).ranges(proportions.customs.tail)
    found = []
    for food, (low, grams, high) in zip(asked, ranges.tolist(), strict=True):
        measure = Measure(food, recipe, proportions)
        text, between = measure.words(grams) + measure.remark, measure.between(low, high, grams)
        found.append(Dose(significant(grams, 3), significant(low, 3), significant(high, 3), text, between))
    return found
