"""All that the tables and the counts know of one food."""

import numpy as np

from kg.foods.diets import ALLERGEN_ORDER, DIETS, DISCLAIMER
from kg.foods.nutrients import SOURCES, nutrient_table
from kg.foods.table import Food, food_table
from kg.reading.recipe import Line
from kg.sources.lore import LORE, has_lore
from kg.tables import BUILT_IN_ATTRIBUTES, LARDER_ATTRIBUTES
from recommender.advice.dish import readings_of
from recommender.advice.kitchen import Kitchen
from recommender.advice.pairing.cooks import cookbook
from recommender.advice.pairing.counts import Tally
from recommender.advice.pairing.results import Companion, Nutrients, Partner, Portrait, Signature
from recommender.advice.rules import NONE, STATUSES, status_of
from recommender.advice.screen import Screen

_DISHES, _COMPANIONS, _CUISINES, _VARIETIES = 12, 10, 5, 30
_LABELLED = "All but the counts and the nutrients is model-labelled."


def portrait_of(kitchen: Kitchen, screen: Screen, tally: Tally, line: Line) -> Portrait:
    """The line has one food, which the table or the run knows."""
    item, table = line.items[0], food_table()
    column = kitchen.vocabulary[item.name] if item.name else None
    own = None if column is None else kitchen.foods[column]
    food = (table.foods[item.food] if item.food else own) or Food(item.name or "")
    is_listed = food.name in table.foods and (item.food or own) is not None
    facts = [each.facts for each in screen.judge.items(item, line)]
    statuses = {word: _worst([status_of(each, frozenset({word})) for each in facts]) for word in ALLERGEN_ORDER}
    notes = [_LABELLED if is_listed else "The table of foods lacks it, so only this run's data speak.", DISCLAIMER]
    if column is None:
        notes.insert(0, f"This run lacks {food.name}, so it has no counts.")
    elif own is not None and own is not food:
        notes.insert(0, f"The counts are those of {item.name}, as which this run reads it.")
    elif tally.of(column, column).at_least:
        notes.insert(0, "This pack did not count its kinds, so the counts are least numbers.")
    return Portrait(
        name=food.name,
        given=tuple(readings_of(kitchen, line)),
        other_names=food.also or kitchen.dataset.synonyms.get(food.name, ()),
        category=food.category,
        kinds=tuple(kind.name for kind in table.ancestors(food)),
        varieties=cookbook().below(food.name)[1 : _VARIETIES + 1],
        made_of=food.made_of or kitchen.dataset.parts.get(food.name, ()),
        roles=food.roles,
        tastes=dict(food.tastes),
        aromas=food.aromas,
        molecules=food.molecules,
        seasons=food.seasons,
        cuisines=food.cuisines,
        diets=tuple(diet for diet, banned in DIETS.items() if all(status_of(each, banned) == NONE for each in facts)),
        allergens={word: status for word, status in statuses.items() if status != NONE},
        partners=_partners(kitchen, food, column) if is_listed else _own_partners(kitchen, column),
        dishes=_dishes(table.folded(food)),
        recipes=None if column is None else tally.totals.known(tally.totals.foods[column]),
        own_recipes=kitchen.own.known(kitchen.own.by_kind.foods[column])
        if kitchen.own and column is not None
        else None,
        recipes_by_cuisine={} if column is None else _by_cuisine(tally, column),
        cooked_with=() if column is None else _companions(kitchen, tally, column),
        nutrients=_nutrients(food),
        attributes={} if column is None else _own_attributes(kitchen, column),
        wikidata=food.wikidata,
        notes=tuple(notes),
    )


def _worst(statuses: list[str]) -> str:
    return min(statuses, key=STATUSES.index)


def _partners(kitchen: Kitchen, food: Food, column: int | None) -> tuple[Partner, ...]:
    """The user's first. For want of a list of its own, it has that of the nearest kind above it."""
    book, own = cookbook(), _own_partners(kitchen, column)
    ruled = {name for pairing in kitchen.dataset.pairings if food.name in pairing[:2] for name in pairing[:2]}
    lender = next((name for name in (food.name, *book.above(food.name)) if name in book.pairings), food.name)
    whys = book.pairings.get(lender) or {name: book.pairings[name][lender] for name in book.partners(lender)[:15]}
    return (*own, *(Partner(name, why, lender, "model-labelled") for name, why in whys.items() if name not in ruled))


def _own_partners(kitchen: Kitchen, column: int | None) -> tuple[Partner, ...]:
    name = None if column is None else kitchen.names[column]
    liked = (pairing for pairing in kitchen.dataset.pairings if pairing.liked and name in pairing[:2])
    return tuple(
        Partner(each.partner if each.food == name else each.food, each.why, name or "", "yours") for each in liked
    )


def _dishes(food: Food) -> tuple[Signature, ...]:
    """Those in which it stands first come first, from as many cuisines as there are."""
    book, places = cookbook(), cookbook().dishes_with(food.name)
    seen: dict[str, int] = {}
    ranked = []
    for number in sorted(places, key=lambda number: (places[number], number)):
        cuisine = book.dishes[number].cuisine
        seen[cuisine] = seen.get(cuisine, 0) + 1
        ranked.append((places[number] + seen[cuisine], number))
    return tuple(Signature(*book.dishes[number][:3]) for _, number in sorted(ranked)[:_DISHES])


def _by_cuisine(tally: Tally, column: int) -> dict[str, int]:
    counts, names = tally.totals.cuisines.foods[:, column], tally.totals.cuisines.names
    return {str(names[at]): int(counts[at]) for at in np.argsort(-counts, kind="stable")[:_CUISINES] if counts[at]}


def _companions(kitchen: Kitchen, tally: Tally, column: int) -> tuple[Companion, ...]:
    """Its strongest habits, but for words such as "nut" that recipes seldom use."""
    together, is_written = tally.totals.partners(column), 10 * kitchen.totals.foods > tally.totals.foods
    counts = (tally.of(column, other, int(together[other])) for other in np.flatnonzero(together * is_written).tolist())
    habits = sorted((count for count in counts if count.is_habit), key=lambda count: count.weight, reverse=True)
    return tuple(Companion(kitchen.names[count.other], count.recipes, count.ratio) for count in habits[:_COMPANIONS])


def _nutrients(food: Food) -> Nutrients | None:
    if (form := nutrient_table().usual(food.name)) is None or not form.record:
        return None
    source, number = form.record.split(":")
    return Nutrients(dict(form.nutrients), form.form, f"{SOURCES[source]}, record {number}", form.stand_in)


def _own_attributes(kitchen: Kitchen, column: int) -> dict[str, tuple[str, ...]]:
    """What the run's data say that the table does not."""
    is_larder = kitchen.dataset.attributes.keys() >= set(LARDER_ATTRIBUTES)
    told = {*BUILT_IN_ATTRIBUTES, *LARDER_ATTRIBUTES, *(LORE if has_lore(kitchen.dataset) else ())} if is_larder else ()
    values = {attribute: kitchen.values(attribute, column) for attribute in kitchen.attributes if attribute not in told}
    return {attribute: each for attribute, each in values.items() if each}
