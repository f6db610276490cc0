"""Each ingredient's diet facts, followed through its parts to the end."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from kg.foods.diets import ALLERGENS, content_named
from kg.foods.facts import foods_meant
from kg.foods.table import CONTENTS, Food, food_table
from kg.tables import Dataset, DietFacts

MODEL_LABELLED = "model-labelled"
USER = "user"

# So that leaving out "milk" or "nut" reaches everything that is only said to contain dairy or peanut.
_IMPLIED = {"dairy": "milk", "peanut": "nut", "fish": "seafood", "shellfish": "seafood", "soy": "soybean"}
_BROADER = {"crustacean": "shellfish", "mollusc": "shellfish", "pork": "meat"}
# A correction that is about gluten says nothing of the soy in soy sauce, so these follow what a food is made of.
_FROM_PARTS = frozenset({"soy", "sesame", "celery", "mustard", "lupin", "sulphite", "alcohol"})
_ALLERGEN_COLUMNS = ("allerg", "contains")  # how the name of such an attribute type begins
_NO_ALLERGEN = ("none", "nothing", "no allergens")


class Correction(NamedTuple):
    """A row of the user's `--diets` file."""

    contains: tuple[str, ...]
    made_of: tuple[str, ...] = ()


def diet_facts(dataset: Dataset, corrections: Mapping[str, Correction] | None = None) -> dict[str, DietFacts]:
    """Facts for the ingredients that the table of foods or the user describes. The others suit no diet.

    `made_of` holds every word that should rule the ingredient out when a cook goes without it: its parts, what it is a
    kind of, and what it contains. It never holds the ingredient's own name.

    Args:
        corrections: the user's rows, which take the place of the shipped ones.
    """
    pantry = _Pantry.of(dataset)
    if corrections:
        pantry = pantry.corrected(corrections)
    pantry = pantry.with_allergens(dataset)
    return {name: pantry.facts(name) for name in dataset.ingredients if pantry.key(name) in pantry.foods}


def names_in_use(dataset: Dataset) -> dict[str, str]:
    """The name that the table has for each of the run's ingredients, and for each of their parts."""
    pantry = _Pantry.of(dataset)
    in_use = {name: pantry.key(name) for name in dataset.ingredients}
    return in_use | {part: part for key in in_use.values() for part, _ in pantry.reach(key) if part not in in_use}


def allergen_columns(dataset: Dataset) -> list[str]:
    return [attribute for attribute in dataset.attributes if attribute.lower().startswith(_ALLERGEN_COLUMNS)]


@cache
def facts_of_food(name: str) -> DietFacts:
    """The facts of a food of the table, by its usual name, whether or not a run has it."""
    return _Pantry(food_table().foods).facts(name)


def upgraded_facts(dataset: Dataset) -> dict[str, DietFacts]:
    """The facts of a run of format version 1, which knew eight diets, with what the table of foods adds."""
    facts, table = diet_facts(dataset), food_table()
    for name, old in dataset.diets.items():
        known = [facts[name]] if name in facts else []
        if old.origin == USER or not known:
            known += [facts_of_food(food.name) for part in old.made_of if (food := table.named(part))]
            added = {word for each in known for word in each.contains} & _FROM_PARTS
            added |= _narrower(old.contains, has_parts=False)
            unstated = () if name in facts else tuple(sorted(_FROM_PARTS - added))
        else:
            added, unstated = set(known[0].contains), ()
        made_of = {*old.made_of, *added, *(facts[name].made_of if name in facts and old.origin != USER else ())}
        facts[name] = DietFacts(tuple(sorted({*old.contains, *added})), tuple(sorted(made_of)), old.origin, unstated)
    return facts


def _narrower(contains: tuple[str, ...], has_parts: bool) -> set[str]:
    """What a broad word may stand for, unless the row says more."""
    words = {"crustacean", "mollusc"} if "shellfish" in contains else set()
    words = set() if words.intersection(contains) else words
    return words | ({"pork"} if not has_parts and {"meat", "gelatin"}.intersection(contains) else set())


@dataclass(frozen=True)
class _Pantry:
    foods: Mapping[str, Food]  # by key: the usual name, or the run's name for what the table lacks
    keys: Mapping[str, str] = field(default_factory=dict)  # of the run's ingredients
    listed_parts: Mapping[str, set[str]] = field(default_factory=dict)  # A source's are incomplete, so they only add.
    own: frozenset[str] = frozenset()  # described by the user
    unstated: Mapping[str, frozenset[str]] = field(default_factory=dict)

    @classmethod
    def of(cls, dataset: Dataset) -> "_Pantry":
        table = food_table()
        meant = {name: foods_meant(name, dataset.name) for name in dataset.ingredients}
        pantry = cls(table.foods, {name: foods[0].name for name, foods in meant.items() if foods})
        listed: dict[str, set[str]] = {}
        for name, parts in dataset.parts.items():
            if food := table.foods.get(pantry.key(name)):
                # A source lists "meat" as a part of rabbit, and meat may be pork: a rabbit is only a kind of it.
                said = [*table.ancestors(food), *(table.folded(table.foods[part]) for part in food.made_of)]
                parts = tuple({*map(pantry.key, parts)} - {each.name for each in said})
            listed.setdefault(pantry.key(name), set()).update(map(pantry.key, parts))
        for foods in filter(None, meant.values()):
            listed.setdefault(foods[0].name, set()).update(food.name for food in foods[1:])
        return replace(pantry, listed_parts=listed)

    def key(self, name: str) -> str:
        return self.keys.get(name) or (food.name if (food := food_table().named(name)) else name)

    def corrected(self, rows: Mapping[str, Correction]) -> "_Pantry":
        """With the user's rows. One that names no parts keeps the shipped ones, though only for `_FROM_PARTS`."""
        foods = dict(self.foods)
        for key, row in rows.items():
            contains = (*row.contains, *_narrower(row.contains, bool(row.made_of)))
            if row.made_of or key not in foods:
                foods[key] = Food(key, contains=contains, made_of=row.made_of)
            else:
                kept = _FROM_PARTS.intersection(foods[key].contains)
                cleared = (*foods[key].free_of, *(set(CONTENTS) - _FROM_PARTS))
                foods[key] = replace(foods[key], contains=(*contains, *kept), free_of=cleared)
        listed = {key: parts for key, parts in self.listed_parts.items() if not (key in rows and rows[key].made_of)}
        return replace(self, foods=foods, listed_parts=listed, own=frozenset(rows))

    def with_allergens(self, dataset: Dataset) -> "_Pantry":
        """With what an allergens column among the user's attributes adds. It never clears anything."""
        foods, unstated, own = dict(self.foods), {}, set(self.own)
        for attribute in allergen_columns(dataset):
            for name, values in dataset.attributes[attribute].items():
                key, words = self.key(name), [value for value in values if value not in _NO_ALLERGEN]
                contains = tuple(filter(None, map(content_named, words)))
                others = [self.key(word) for word in words if not content_named(word)]
                if key not in foods and values:
                    understood = self.foods.keys() >= set(others)
                    unstated[key] = frozenset(CONTENTS) - (ALLERGENS | {"shellfish"} if understood else set())
                    foods[key] = Food(key)
                if key in foods:
                    added = {*contains, *_narrower(contains, has_parts=False)}
                    added.update(word for part in others if part in self.foods for word in self.facts(part).contains)
                    food = foods[key]
                    foods[key] = replace(food, contains=(*food.contains, *added), made_of=(*food.made_of, *others))
                    own |= {key} if key in unstated else set()
        return replace(self, foods=foods, own=frozenset(own), unstated=unstated)

    def facts(self, name: str) -> DietFacts:
        key, made_of, contains = self.key(name), set(), set()
        for reached, contents in self.reach(key):
            made_of.add(reached)
            contains |= contents
        contains |= {_BROADER[word] for word in contains & _BROADER.keys()}
        unstated = {word for reached in made_of for word in self.unstated.get(reached, ())} - contains
        made_of |= contains | {_IMPLIED[word] for word in contains & _IMPLIED.keys()}
        origin = USER if key in self.own else MODEL_LABELLED
        certain = {word for _, contents in self.reach(key, versions=False) for word in contents}
        possible = contains - certain - {_BROADER[word] for word in certain & _BROADER.keys()}
        return DietFacts(_sorted(contains), _sorted(made_of - {name}), origin, _sorted(unstated), _sorted(possible))

    def reach(self, key: str, versions: bool = True) -> Iterator[tuple[str, set[str]]]:
        """A food and all that it leads to, each with the contents that it passes on. One may come more than once.

        What some versions of a food may have counts for that food and where it is a part, and not for its kinds.
        Without `versions`, it does not count at all.
        """
        seen, steps = set(), [(key, versions, frozenset[str]())]
        while steps:
            step = key, as_part, lost = steps.pop()
            if step in seen or (food := self.foods.get(key)) is None:
                continue
            seen.add(step)
            possible = food.may_have if as_part else ()
            beyond = lost.union(food.free_of)
            yield key, (set(food.contains) - lost) | (set(possible).intersection(CONTENTS) - beyond)
            parts = [*food.made_of, *(part for part in possible if part not in CONTENTS or _is_food(part))]
            parts += self.listed_parts.get(key, ()) if as_part else ()
            steps += [(part, versions, beyond) for part in parts]
            steps += [(kind, False, beyond) for kind in (food.variety_of, *food.kind_of) if kind]


def _sorted(words: set[str]) -> tuple[str, ...]:
    return tuple(sorted(words))


def _is_food(content: str) -> bool:
    """Whether "may have" with this word leads on to a record. "nut" would lead to peanut, and "meat" to pork."""
    return content in ("pork", "fish", "crustacean", "mollusc", "gelatin", "meat", "shellfish")
