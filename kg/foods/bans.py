"""What a cook rules out when she goes without a word."""

from functools import cache
from typing import NamedTuple

from kg.foods.contents import facts_of_food
from kg.foods.diets import content_named
from kg.foods.table import food_table
from kg.tables import DietFacts
from kg.text import canonical

# Words that a cook means more widely than the table does. Where a word may mean two foods, both are left out.
_WIDER = {
    "pepper": ("black pepper", "bell pepper"),
    "peppers": ("bell pepper", "chili"),
    "chocolate": ("chocolate", "cocoa"),
    "cayenne": ("cayenne", "chili"),
    "coriander": ("coriander seed", "cilantro"),
    "flour": ("flour", "wheat"),
    "onion": ("onion", "scallion", "negi", "shallot"),
}
_ADDED = {"sulphite", "alcohol"}  # A warning of these points to no one food.
_NOTES = {"onion": "Onion takes in spring onions and shallots. For garlic, leeks and chives too, go without alliums."}


class Ban(NamedTuple):
    label: str  # how the word was read
    foods: frozenset[str]  # with their kinds, and all that is made of them
    contents: frozenset[str] = frozenset()

    @property
    def note(self) -> str:
        return _NOTES.get(self.label, "")

    @property
    def declared_as(self) -> frozenset[str]:
        """The contents by which a label may warn of these foods: nut for a walnut."""
        table = food_table().foods
        plain = [facts_of_food(name) for name in self.foods if name in table and len(table[name].made_of) < 2]
        return frozenset(word for facts in plain for word in facts.contains if word not in facts.possible) - _ADDED

    def covers(self, name: str, facts: DietFacts | None) -> bool:
        if facts is None or name in self.foods:
            return name in self.foods
        return not (self.foods.isdisjoint(facts.made_of) and self.contents.isdisjoint(facts.contains))


def ban_named(text: str) -> Ban | None:
    """The ban for a food, a group or an allergen of the table, by any of its names. None if it is none of these.

    >>> ban_named("Tree nuts"), ban_named("aubergines").label
    (Ban(label='tree nut', foods=frozenset(), contents=frozenset({'nut'})), 'eggplant')
    """
    word, content = canonical(text), content_named(text)
    if content == "nut" and "tree" in word:
        return Ban("tree nut", frozenset(), frozenset({content}))
    if content:
        return Ban(word if word == "milk" else content, frozenset({content}), frozenset({content}))
    food = food_table().named(word)
    if foods := _WIDER.get(word) or (food and _WIDER.get(food.name)):
        name = food.name if food and food.name in _NOTES else word
        return Ban(name if name in foods else " or ".join(foods), frozenset(foods))
    return Ban(food.name, frozenset({food.name})) if food else None


@cache
def certain_parts(name: str) -> frozenset[str]:
    """A food of the table, and all that every version of it is a kind of or is made of."""
    foods, reached = food_table().foods, [name]
    for food in (foods[each] for each in reached if each in foods):
        reached += [part for part in (food.variety_of, *food.kind_of, *food.made_of) if part and part not in reached]
    return frozenset(reached)
