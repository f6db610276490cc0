"""Rules of thumb about a dish's tastes, from its foods alone. They are model-written."""

from collections.abc import Iterator, Sequence

from kg.foods.schema import CLEAR_TASTE, TASTES
from kg.foods.table import Food
from recommender.advice.balance.remedies import COOLING

BREAD_RULE = "Bread is flat without salt."
CARAMEL_RULE = "Caramel cloys without salt."
HEAT_RULE = "It is hot, and something creamy softens heat."
WORDS = {taste: taste for taste in TASTES} | {"umami": "savoury", "fat": "rich"}

_OFFSET_BY = {"sweet": "sour", "sour": "sweet", "bitter": "sweet", "fat": "sour"}  # Nothing undoes salt.
_MANY = 3  # foods that press one taste


def tastes_of(foods: Sequence[Food]) -> dict[str, int]:
    """Each taste's strength in the food that has most of it, from 0 to 3."""
    return {taste: max((food.tastes.get(taste, 0) for food in foods), default=0) for taste in TASTES}


def balancing(food: Food, rest: list[Food]) -> str:
    """The rule of thumb by which the rest of a dish needs this food, or ""."""
    lacking = tastes_of(rest)
    for taste, rule in wanted(rest):
        gives_it = lacking[taste] < CLEAR_TASTE <= food.tastes.get(taste, 0)
        mends = _cools(food) if rule == HEAT_RULE else gives_it
        if mends and (taste != "salty" or food.roles[:1] == ("salty seasoning",)):
            return rule
    return ""


def wanted(foods: Sequence[Food]) -> Iterator[tuple[str, str]]:
    """The tastes that such foods call for, each with its rule."""
    savoury = _is_savoury(foods)
    sweetened = _has_job(foods, "sweetener", "leavener")
    if savoury and not sweetened and len(_having(foods, "fat")) >= max(2, len(foods) / 2):
        yield "sour", "It is rich, and sour cuts fat."
    if len(_having(foods, "sour", 3)) >= 2 and not savoury:
        yield "sweet", "It is sharp, and sweet tempers sour."
    if len(_having(foods, "hot", 3)) >= max(2, len(foods) / 4) and not any(map(_cools, foods)):
        yield "fat", HEAT_RULE
    if savoury and not sweetened:
        yield "salty", "Nothing in it is salty, and salt brings out the other tastes."
    elif _is_bread(foods):
        yield "salty", BREAD_RULE
    elif not savoury and _is_caramel(foods):
        yield "salty", CARAMEL_RULE


def pressed(foods: Sequence[Food]) -> Iterator[tuple[str, list[Food]]]:
    """The tastes that most of its foods press, with nothing to offset them."""
    tasty = [food for food in foods if food.tastes or food.aromas]
    is_cake = _has_job(foods, "flour", "leavener") and _has_job(foods, "sweetener")
    for taste in ("salty", "hot", "sour", "bitter") if is_cake else ("salty", "hot", *_OFFSET_BY):
        strong = _having(foods, taste)
        if taste == "hot":
            is_offset = any(map(_cools, foods))
        else:
            is_offset = taste in _OFFSET_BY and bool(_having(foods, _OFFSET_BY[taste]))
        is_most = len(strong) >= max(_MANY, len(tasty) / 2)
        is_piled_up = taste in ("salty", "hot") and len(strong) > _MANY and len(_having(foods, taste, 3)) >= _MANY
        if (is_most or is_piled_up) and not is_offset:
            yield taste, strong


def is_baked(foods: Sequence[Food]) -> bool:
    """Whether it is a dough or a batter, which nothing mends afterwards."""
    return bool(_leaveners(foods)) or (
        _has_job(foods, "flour") and _has_job(foods, "sweetener") and not _is_savoury(foods)
    )


def needless(foods: Sequence[Food]) -> Iterator[str]:
    """The tastes that many recipes like it have, although no cook would miss them."""
    if _is_mild_main(foods):
        yield "sweet"
    if _is_bread(foods):
        yield from ("sweet", "fat")
    takes_acid = _has_job(foods, "fresh fruit") or any(food.name == "baking soda" for food in foods)
    if is_baked(foods) and not takes_acid and not _is_savoury(foods):
        yield "sour"


def listed_names(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]


def _having(foods: Sequence[Food], taste: str, strength: int = CLEAR_TASTE) -> list[Food]:
    return [food for food in foods if food.tastes.get(taste, 0) >= strength]


def _has_job(foods: Sequence[Food], *roles: str) -> bool:
    return any(food.roles[0] in roles for food in foods if food.roles)


def _is_savoury(foods: Sequence[Food]) -> bool:
    is_main = any(food.category in ("meat", "seafood", "vegetable", "legume") for food in foods)
    return is_main or bool(_having(foods, "umami"))


def _leaveners(foods: Sequence[Food]) -> list[Food]:
    return [food for food in foods if _has_job([food], "leavener")]


def _cools(food: Food) -> bool:
    return any(shelf(food) for shelf in COOLING)


def _is_caramel(foods: Sequence[Food]) -> bool:
    """It has some, or is sugar, butter and cream with nothing to set it."""
    if any(
        food.aromas[:1] == ("caramel",) and not _has_job([food], "sweetener") for food in _having(foods, "sweet", 3)
    ):
        return True
    is_boiled = _has_job([food for food in foods if food.name != "powdered sugar"], "sweetener")
    is_rich = _has_job(foods, "solid fat") and _has_job(foods, "cream")
    return is_boiled and is_rich and not _has_job(foods, "flour", "protein", "binder", "confection", "fresh curd")


def _is_bread(foods: Sequence[Food]) -> bool:
    return _has_job(foods, "flour") and any(food.name.endswith(("yeast", "starter")) for food in _leaveners(foods))


def _is_mild_main(foods: Sequence[Food]) -> bool:
    """Whether it is meat or fish with nothing sharp, bitter, hot or strongly savoury for sugar to temper."""
    is_flesh = any(food.category in ("meat", "seafood") and _has_job([food], "protein") for food in foods)
    strengths = tastes_of(foods)
    is_mild = not strengths["sour"] and max(strengths["bitter"], strengths["hot"]) < CLEAR_TASTE
    return is_flesh and is_mild and strengths["umami"] < 3
