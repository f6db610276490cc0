"""What a food does for a dish, in a cook's words. All of it is read from the model-labelled table of foods."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from kg.foods.table import Food, food_table
from recommender.advice.results import SharedAroma


class Fact(NamedTuple):
    """A statement of the graph: `ingredient fact:predicate value`."""

    ingredient: str
    predicate: str
    value: str


class FlavourClaim(NamedTuple):
    text: str
    facts: tuple[Fact, ...]


class _Side(NamedTuple):
    """A taste, from some strength up, in a food whose main job is one of `roles`."""

    taste: str
    strength: int
    roles: str

    def fits(self, food: Food) -> bool:
        rich_too = self.taste == "sour" and food.tastes.get("fat", 0) > 1
        strong = food.tastes.get(self.taste, 0) >= self.strength and not rich_too
        return strong and bool(food.roles) and food.roles[0] in self.roles.split(", ")


_CHEESES = "melting cheese, grating cheese, crumbling cheese"
_VEGETABLES = "main vegetable, cooking green, salad leaf, root vegetable"
_SHARP = _Side("sour", 2, "acid, pickle, fresh fruit")
_SWEET = _Side("sweet", 2, "sweetener, fresh fruit, dried fruit")
_BITTER = _Side("bitter", 2, f"{_VEGETABLES}, flavouring, brew")

# One food acts on another: the first side, the second, the words for adding the first, and those for adding the second.
_CONTRASTS = (
    (
        _SHARP,
        _Side("fat", 2, f"protein, cream, fresh curd, {_CHEESES}"),
        "its sourness cuts the richness of {}",
        "its richness balances the sourness of {}",
    ),
    (
        _Side("fat", 1, "soured dairy, cream, fresh curd"),
        _Side("hot", 3, "heat, sauce, spice blend"),
        "cools the heat of {}",
        "brings heat, which {} cools",
    ),
    (_SWEET, _BITTER, "its sweetness softens the bitterness of {}", "its bitterness offsets the sweetness of {}"),
    (
        _SWEET,
        _Side("salty", 2, f"protein, salty seasoning, {_CHEESES}"),
        "its sweetness offsets the salt of {}",
        "its salt sets off the sweetness of {}",
    ),
    (
        _Side("sweet", 3, "sweetener"),
        _Side("sour", 2, "acid, fresh fruit"),
        "its sweetness tempers the sourness of {}",
        "its sourness lifts the sweetness of {}",
    ),
    (
        _Side("sour", 3, "acid"),
        _Side("sweet", 2, f"fresh fruit, dried fruit, {_VEGETABLES}"),
        "its sourness lifts the sweetness of {}",
        "its sweetness tempers the sourness of {}",
    ),
    (
        _Side("salty", 2, f"protein, salty seasoning, {_CHEESES}"),
        _Side("bitter", 2, _VEGETABLES),
        "its salt tames the bitterness of {}",
        "its bitterness offsets the salt of {}",
    ),
)

# A food with one of these as its main job is there for what it does, and not for how it tastes.
_STRUCTURE = {
    "flour": "gives body to a dough, batter or sauce",
    "leavener": "makes a dough or batter rise",
    "binder": "binds the mixture",
    "thickener": "thickens it",
    "gelling agent": "sets it",
    "emulsifier": "holds fat and water together",
    "colouring": "adds colour",
    "wrapper": "wraps it",
    "base": "makes a base for it",
    "coating": "makes a crisp crust",
}
# Too many foods have these for sharing one to mean much, or nobody pairs foods by them.
_DULL_AROMAS = frozenset({"green", "meaty", "creamy", "cheesy", "fishy", "cabbage", "beany", "onion", "buttery"})
_PLAIN_MOLECULE = re.compile(r"[a-z]{4,16}")


def is_structural(food: Food | None) -> bool:
    """Whether it is in a dish for what it does, and not for its flavour: flour, baking powder, a neutral oil."""
    if food is None or not food.roles:
        return False
    return food.roles[0] in _STRUCTURE or (food.roles[0] in ("cooking fat", "solid fat") and not food.aromas)


def is_ready_made(food: Food | None) -> bool:
    """Whether it is a dish or a packet, such as a canned soup or a cake mix, and so no partner of another food."""
    return food is not None and (food.category == "prepared" or food.name.endswith((" mix", " topping", " filling")))


def shared_aromas(first: Food, second: Food) -> tuple[SharedAroma, ...]:
    """The aromas of both, those most typical of the two first."""
    odorants = food_table().molecules
    molecules = [name for name in first.molecules if name in second.molecules]
    aromas = [aroma for aroma in first.aromas if aroma in second.aromas]
    aromas.sort(key=lambda aroma: first.aromas.index(aroma) + second.aromas.index(aroma))
    return tuple(
        SharedAroma(aroma, tuple(name for name in molecules if aroma in odorants[name].aromas[:1])) for aroma in aromas
    )


def what_it_does(name: str, food: Food, dish: Mapping[str, Food]) -> FlavourClaim | None:
    """Its job in the dish, or how it acts on one of its foods. The partner that matters most comes first."""
    return next(_claims(name, food, dish), None)


def _claims(name: str, food: Food, dish: Mapping[str, Food]) -> Iterator[FlavourClaim]:
    role = food.roles[0] if food.roles else ""
    job = (Fact(name, "role", role),)
    if role in _STRUCTURE:
        yield FlavourClaim(_STRUCTURE[role], job)
    if role == "protein" and "binder" in food.roles:
        yield FlavourClaim("binds and enriches", (Fact(name, "role", "binder"),))
    yield from _contrasts(name, food, dish)
    yield from _echoes(name, food, dish)


def _contrasts(name: str, food: Food, dish: Mapping[str, Food]) -> Iterator[FlavourClaim]:
    for other, partner in dish.items():
        for own, theirs, words in _sides_of(food):
            alike = partner.tastes.get(own.taste, 0) >= max(2, food.tastes.get(own.taste, 0))
            if theirs.fits(partner) and not alike:
                facts = Fact(name, "taste", own.taste), Fact(other, "taste", theirs.taste)
                yield FlavourClaim(words.format(other), facts)


@cache
def _sides_of(food: Food) -> list[tuple[_Side, _Side, str]]:
    """The contrasts in which it can take part: its side, the other side, and the words."""
    sides = [(first, second, forward) for first, second, forward, _ in _CONTRASTS]
    sides += [(second, first, backward) for first, second, _, backward in _CONTRASTS]
    return [(own, theirs, words) for own, theirs, words in sides if own.fits(food)]


def _echoes(name: str, food: Food, dish: Mapping[str, Food]) -> Iterator[FlavourClaim]:
    for other, partner in dish.items():
        for aroma in shared_aromas(food, partner) if set(food.molecules).intersection(partner.molecules) else ():
            molecule = next(filter(_PLAIN_MOLECULE.fullmatch, aroma.molecules), None)
            if aroma.name in _DULL_AROMAS or aroma.name in f"{name} {other}" or not molecule:
                continue
            facts = [Fact(each, "aroma", aroma.name) for each in (name, other)]
            facts += [Fact(each, "keyMolecule", molecule) for each in (name, other)]
            yield FlavourClaim(f"echoes the {aroma.name} note of {other}, since both have {molecule}", tuple(facts))


def proper(cuisine: str) -> str:
    """A cuisine's name as it is written in a sentence.

    >>> proper("british and irish")
    'British and Irish'
    """
    return " ".join(word if word == "and" else word.capitalize() for word in cuisine.split())
