"""What a food does for a dish, in a cook's words. All of it is read from the model-labelled table of foods."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from kg.foods.table import Food, food_table
from recommender.advice.results import SharedAroma


class Fact(NamedTuple):
    """A statement of the graph: `ingredient fact:predicate value`."""

    ingredient: str
    predicate: str
    value: str


class Claim(NamedTuple):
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
_MAINS = {
    "protein": "a protein to build the dish on",
    "starch": "a starch to carry the flavours",
    "main vegetable": "a vegetable to give it substance",
    "root vegetable": "a root to give it substance",
    "cooking green": "a green to cook into it",
    "salad leaf": "a fresh leaf to set it on",
}
_JOBS = {
    "cooking fat": "a fat to cook it in",
    "stock": "a savoury liquid to cook it in",
    "cooking liquid": "a liquid to cook it in",
    "milk": "a mild, creamy liquid",
    "aromatic": "an aromatic to start the dish with",
}
JOBS = {  # a food's use in a dish, by its main role. For any other role it "is the" role.
    "acid": "adds sourness",
    "sweetener": "sweetens",
    "heat": "adds heat",
    "thickener": "thickens",
    "leavener": "makes it rise",
    "binder": "binds",
    "crunch": "adds crunch",
    "savoury depth": "adds savoury depth",
}
_LESS_AND_MORE = {
    "sweet": ("less sweet", "sweeter"),
    "sour": ("less sour", "sourer"),
    "salty": ("less salty", "saltier"),
    "bitter": ("less bitter", "more bitter"),
    "umami": ("less savoury", "more savoury"),
    "fat": ("leaner", "richer"),
    "hot": ("milder", "hotter"),
}
_TEXTURES = {"crunch": "crunch", "melting cheese": "melting richness", "cream": "creaminess"}
_TASTES = {
    "hot": "heat",
    "sour": "sourness",
    "umami": "savoury depth",
    "salty": "salt",
    "bitter": "bitterness",
    "sweet": "sweetness",
    "fat": "richness",
}
# Too many foods have these for sharing one to mean much, or nobody pairs foods by them.
_DULL_AROMAS = frozenset({"green", "meaty", "creamy", "cheesy", "fishy", "cabbage", "beany", "onion", "buttery"})
_UNWELCOME_AROMAS = frozenset({"fishy", "cabbage", "beany", "meaty", "cheesy", "creamy", "onion"})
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


def differences(old: Food, new: Food) -> str:
    """What changes when `new` takes the place of `old`.

    >>> foods = food_table().foods
    >>> differences(foods["bell pepper"], foods["jalapeno"]).split(",")[0]
    'Hotter'
    """
    steps = {taste: new.tastes.get(taste, 0) - old.tastes.get(taste, 0) for taste in _LESS_AND_MORE}
    changed = sorted((taste for taste in steps if steps[taste]), key=lambda taste: -abs(steps[taste]))
    words = [_LESS_AND_MORE[taste][steps[taste] > 0] for taste in changed[:2]]
    gained = [aroma for aroma in new.aromas[:1] if aroma not in old.aromas and aroma not in new.name]
    words += [f"{'with ' if words else 'brings '}{'an' if each[0] in 'aeiou' else 'a'} {each} note" for each in gained]
    return f"{', '.join(words).capitalize() or 'Much the same in taste'}."


def what_it_does(name: str, food: Food, dish: Mapping[str, Food]) -> Claim | None:
    """The most useful thing that the table says about adding a food. The partner that matters most comes first."""
    return next(_claims(name, food, dish), None)


def _claims(name: str, food: Food, dish: Mapping[str, Food]) -> Iterator[Claim]:
    role = food.roles[0] if food.roles else ""
    job = (Fact(name, "role", role),)
    if role in _STRUCTURE:
        yield Claim(_STRUCTURE[role], job)
    if role == "protein" and "binder" in food.roles:
        yield Claim("binds and enriches", (Fact(name, "role", "binder"),))
    yield from _contrasts(name, food, dish)
    yield from _echoes(name, food, dish)
    if role in _JOBS and not (role == "aromatic" and food.tastes.get("hot", 0) > 1):
        yield Claim(_JOBS[role], job)
    if role in _MAINS:
        yield from _common_ground(name, food, dish)
    yield from _brings(name, food, role)
    yield from _common_ground(name, food, dish)
    if role in _MAINS and not any(role in other.roles[:1] for other in dish.values()):
        yield Claim(_MAINS[role], job)


def _contrasts(name: str, food: Food, dish: Mapping[str, Food]) -> Iterator[Claim]:
    for other, partner in dish.items():
        for first, second, forward, backward in _CONTRASTS:
            for own, theirs, words in (first, second, forward), (second, first, backward):
                alike = partner.tastes.get(own.taste, 0) >= max(2, food.tastes.get(own.taste, 0))
                if own.fits(food) and theirs.fits(partner) and not alike:
                    facts = Fact(name, "taste", own.taste), Fact(other, "taste", theirs.taste)
                    yield Claim(words.format(other), facts)


def _echoes(name: str, food: Food, dish: Mapping[str, Food]) -> Iterator[Claim]:
    for other, partner in dish.items():
        for aroma in shared_aromas(food, partner):
            molecule = next(filter(_PLAIN_MOLECULE.fullmatch, aroma.molecules), None)
            typical = food.aromas.index(aroma.name) + partner.aromas.index(aroma.name) <= 1
            if aroma.name in _DULL_AROMAS or aroma.name in f"{name} {other}" or not (typical or molecule):
                continue
            facts = [Fact(each, "aroma", aroma.name) for each in (name, other)]
            facts += [Fact(each, "keyMolecule", molecule) for each in (name, other) if molecule]
            through = f" (both have {molecule})" if molecule else ""
            yield Claim(f"echoes the {aroma.name} note of {other}{through}", tuple(facts))


def _brings(name: str, food: Food, role: str) -> Iterator[Claim]:
    """At most two things: a texture, its strongest tastes, its main aroma."""
    things = [(_TEXTURES[role], Fact(name, "role", role))] if role in _TEXTURES else []
    strongest = max(2, *food.tastes.values(), 0)
    tastes = [taste for taste in _TASTES if food.tastes.get(taste) == strongest and not (things and taste == "fat")]
    things += [(_TASTES[taste], Fact(name, "taste", taste)) for taste in tastes]
    aromas = [aroma for aroma in food.aromas[:2] if aroma not in _UNWELCOME_AROMAS and aroma not in name]
    aromas = [aroma for aroma in aromas if not aroma.startswith(name) and aroma != "buttery"]
    aromas = [] if aromas == ["herbal"] and food.category == "herb" else aromas
    aromas = aromas[: max(2 - len(things), 0)] if things or role not in _MAINS else []
    words = [text for text, _ in things[:2]]
    if aromas:
        words.append(f"{'an' if aromas[0][0] in 'aeiou' else 'a'} {', '.join(aromas)} note")
    if words:
        facts = (*(fact for _, fact in things[:2]), *(Fact(name, "aroma", aroma) for aroma in aromas))
        yield Claim(f"adds {' and '.join(words)}", facts)


def _common_ground(name: str, food: Food, dish: Mapping[str, Food]) -> Iterator[Claim]:
    """A cuisine or a season, where neither food belongs to many."""
    for other, partner in dish.items():
        for predicate, own, theirs, most in (
            ("homeCuisine", food.cuisines, partner.cuisines, 3),
            ("season", food.seasons, partner.seasons, 2),
        ):
            if max(len(own), len(theirs)) <= most and (value := next(filter(theirs.__contains__, own), None)):
                where = f"in season in {value}" if predicate == "season" else f"at home in {proper(value)} cooking"
                yield Claim(f"{where}, like {other}", tuple(Fact(each, predicate, value) for each in (name, other)))


def proper(cuisine: str) -> str:
    """A cuisine's name as it is written in a sentence.

    >>> proper("british and irish")
    'British and Irish'
    """
    return " ".join(word if word == "and" else word.capitalize() for word in cuisine.split())
