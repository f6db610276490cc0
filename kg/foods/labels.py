"""What a product's own label changes in the facts of its food: claims, denials and declared allergens."""

from collections.abc import Collection

from kg.foods.contents import ANY_ALLERGEN, facts_of_food, with_narrower
from kg.foods.diets import BROADER, DIETS
from kg.foods.table import CONTENTS, Food, food_table
from kg.tables import DietFacts

NOTHING = DietFacts((), (), "")
NOT_KNOWN = DietFacts((), (), "", unstated=tuple(sorted(CONTENTS)))
NO_ALLERGEN = DietFacts((), (), "", unstated=tuple(sorted(set(CONTENTS) - ANY_ALLERGEN)))

# What makers put in the place of something that the food is otherwise made of.
_IN_PLACE_OF = {
    "dairy": {"nut", "soy", "gluten"},
    "egg": {"soy"},
    "meat": {"soy", "gluten", "wheat"},
    "fish": {"soy", "gluten", "wheat"},
    "shellfish": {"soy", "gluten", "wheat"},
    "nut": {"soy", "sesame"},
    "peanut": {"soy", "sesame", "nut"},
}
_IN_PLACE_OF_FLOUR = {"egg", "dairy", "soy", "lupin"}
_STILL_IN_GLUTEN_FREE = ("oat", "barley")  # Oats can be kept apart from wheat, and a barley beer rid of its gluten.
_BAKED = ("grain", "sweet and baking", "prepared")


def with_claims(facts: DietFacts, claims: Collection[str], food: Food | None, guessing: bool = True) -> DietFacts:
    """The facts of a product that is sold as suiting these diets. Vegan cheese loses its milk.

    With `guessing`, it may have what makers use in its place, such as nuts.
    """
    named = {content for claim in claims for content in DIETS[claim]}
    cleared, category = with_narrower(named), food.category if food else ""
    replaced = cleared & _certain(facts) if guessing else set()
    instead = {other for content in replaced for other in _IN_PLACE_OF.get(content, ())} - cleared
    if "wheat" in replaced and category in _BAKED:
        instead |= (_IN_PLACE_OF_FLOUR - cleared) | ({"wheat"} - named)  # Gluten-free baking may use wheat starch.
    if category == "nut and seed":
        instead |= replaced & {"nut", "peanut"}  # "Nut-free" on peanuts speaks of other nuts.
    is_wheat = food is not None and "wheat" in food.name.split() and "wheat" not in named  # "gluten-free wheat starch"
    return _added(_without(facts, cleared), cleared & {"wheat"} if is_wheat else (), instead)


def with_declared(facts: DietFacts, contains: Collection[str], may_contain: Collection[str]) -> DietFacts:
    """A bare "gluten" may be wheat, unless the food accounts for it, as oats do."""
    said = {*contains, *may_contain}
    explained = {*facts.contains, *(BROADER[word] for word in said & BROADER.keys())}
    possible = {*may_contain, *(narrow for narrow, broad in BROADER.items() if broad in said - explained)}
    return _added(facts, _with_broader(contains), _with_broader(possible))


def with_denials(facts: DietFacts, denials: Collection[str], food: Food | None = None) -> DietFacts:
    """What is "not nut-free" may have nuts. "Not vegan" says that something is there, and not what."""
    for forbidden in map(DIETS.__getitem__, denials):
        if forbidden <= ANY_ALLERGEN or len(forbidden) == 1:
            facts = with_declared(facts, (), forbidden)
        elif food and "dairy" in facts.contains and food.category == "dairy and egg":
            facts = _added(facts, (), {"rennet", "gelatin"})
        elif forbidden.isdisjoint(facts.contains):
            facts = facts._replace(unstated=tuple(sorted(with_narrower(forbidden).union(facts.unstated))))
    return facts


def in_declaration(facts: DietFacts, food: Food, parts_follow: bool = False) -> DietFacts:
    """A pack must name its allergens, so those of other makers' products do not count, nor more if it lists parts."""
    usual = facts_of_food(food.name)
    varying = {*usual.possible, *usual.unstated} - _certain(facts)
    return _without(facts, varying if parts_follow else varying & ANY_ALLERGEN)


def of_unknown_make(facts: DietFacts) -> DietFacts:
    return facts._replace(unstated=tuple(sorted(ANY_ALLERGEN.union(facts.unstated).difference(facts.contains))))


def _certain(facts: DietFacts) -> set[str]:
    return set(facts.contains).difference(facts.possible)


def _with_broader(contents: Collection[str]) -> set[str]:
    return {*contents, *(BROADER[word] for word in contents if word in BROADER)}


def _added(facts: DietFacts, certain: Collection[str], possible: Collection[str]) -> DietFacts:
    contains = {*facts.contains, *certain, *possible}
    return facts._replace(
        contains=tuple(sorted(contains)),
        unstated=tuple(word for word in facts.unstated if word not in contains),
        possible=tuple(sorted(contains - _certain(facts) - set(certain))),
    )


def _without(facts: DietFacts, cleared: Collection[str]) -> DietFacts:
    """The parts that would bring these contents go too."""

    def kept(words: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(word for word in words if word not in cleared)

    def stays(part: str) -> bool:
        if part in _STILL_IN_GLUTEN_FREE:
            return True
        return part not in food_table().foods or _certain(facts_of_food(part)).isdisjoint(cleared)

    if not cleared:
        return facts
    made_of = tuple(filter(stays, kept(facts.made_of)))
    return DietFacts(kept(facts.contains), made_of, facts.origin, kept(facts.unstated), kept(facts.possible))
