"""Each ingredient's diet facts: the table of foods, with the user's rows laid over it, followed through its parts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import NamedTuple

from kg.foods.diets import ALLERGENS, BROADER, contents_in
from kg.foods.facts import foods_meant
from kg.foods.table import CONTENTS, Food, food_table
from kg.tables import Dataset, DietFacts, DietRow

MODEL_LABELLED = "model-labelled"
USER = "user"
ANY_ALLERGEN = ALLERGENS | {"shellfish"}

_CONTENTS = frozenset(CONTENTS)
_FROM_THE_TABLE = ("larder", "starter")  # The parts that these list are a copy of the table's, which may have changed.
# So that leaving out "milk" or "nut" reaches everything that is only said to contain dairy or peanut.
_IMPLIED = {"dairy": "milk", "peanut": "nut", "fish": "seafood", "shellfish": "seafood", "soy": "soybean"}
# "May have" one of these does not lead on to a record, as "nut" would lead to peanut.
_ONLY_CONTENTS = _CONTENTS - {"pork", "fish", "crustacean", "mollusc", "gelatin", "meat", "shellfish", "wheat"}


def with_diets(dataset: Dataset) -> Dataset:
    return replace(dataset, diets=Contents(dataset))


@cache
def facts_of_food(name: str) -> DietFacts:
    """The table's facts for one of its foods, by its usual name, whether or not a run has it."""
    return _no_run().of_food(name)


def stated_row(food: str, contains: Iterable[str], may_contain: Iterable[str], denied: Iterable[str] = ()) -> DietRow:
    """A row with all that its words imply. Wheat is gluten, and gluten may be wheat unless that is `denied`.

    >>> stated_row("house dip", ["gluten", "crustacean"], ["egg"])[:3]
    ('house dip', ('crustacean', 'gluten', 'shellfish'), ('egg', 'wheat'))
    """
    certain, possible = _broadened(set(contains)), _broadened(set(may_contain))
    said, record = certain | possible, food_table().named(food)
    explained = {BROADER[word] for word in said & BROADER.keys()}
    explained.update(facts_of_food(record.name).contains if record else ())
    guessed = {narrow for narrow, broad in BROADER.items() if broad in said - explained}
    if "gelatin" in said - explained:
        guessed |= {"pork", "meat"}
    return DietRow(food, _sorted(certain), _sorted((possible | guessed.difference(denied)) - certain))


def without_wording(row: DietRow) -> DietRow:
    """The row, with its `wording` read into its other fields."""
    if not row.wording:
        return row
    stated = contents_in("\n".join(row.wording))
    foods = [food_table().named(phrase) for phrase in stated.unread]
    read = stated_row(row.food, (*row.contains, *stated.contains), (*row.may_contain, *stated.may_contain))
    return row._replace(
        contains=read.contains,
        may_contain=read.may_contain,
        made_of=(*row.made_of, *(food.name for food in foods if food)),
        is_unclear=not all(foods),
        wording=(),
    )


def with_narrower(words: Iterable[str]) -> frozenset[str]:
    """What is free of gluten is free of wheat too."""
    broad = frozenset(words)
    return broad.union(narrow for narrow in BROADER if BROADER[narrow] in broad) if broad else broad


class _Step(NamedTuple):
    key: str
    as_part: bool  # Otherwise it is only what the food is a kind of, and what some versions of it have does not count.
    is_sure: bool
    lost: frozenset[str]  # what a food on the way is free of
    is_bought: bool = False  # It is inside a food of the table, which was not made with the user's gluten-free flour.


@dataclass
class _Reached:
    made_of: set[str] = field(default_factory=set)
    certain: set[str] = field(default_factory=set)
    possible: set[str] = field(default_factory=set)
    unstated: set[str] = field(default_factory=set)

    def add(self, step: _Step, contains: Iterable[str], may_contain: Iterable[str]) -> None:
        (self.certain if step.is_sure else self.possible).update(contains)
        self.possible.update(may_contain)


class Contents(Mapping[str, DietFacts]):
    """The facts of each ingredient that the table, the user or its own name describes, worked out when asked for.

    `made_of` holds every word that should rule the ingredient out when a cook goes without it: its parts, what it is a
    kind of, and what it contains. It never holds the ingredient's own name.
    """

    def __init__(self, dataset: Dataset) -> None:
        self._dataset = dataset
        self._facts: dict[str, DietFacts] = {}
        self._listed: dict[str, list[str]] = {}

    def __getitem__(self, name: str) -> DietFacts:
        if name not in self._facts:
            if not self._is_described(key := self._keys[name]):
                raise KeyError(name)
            self._facts[name] = self._resolve(key, name)
        return self._facts[name]

    def __iter__(self) -> Iterator[str]:
        return (name for name, key in self._keys.items() if self._is_described(key))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def of_food(self, name: str) -> DietFacts:
        """The facts of a food of the table, with the user's rows, whether or not the run has it."""
        return self._resolve(name, name)

    def key(self, name: str) -> str:
        """The table's usual name for one of the run's ingredients or any other food. If it has none, `name`."""
        if name in self._keys:
            return self._keys[name]
        return food.name if (food := food_table().named(name)) else name

    def reached(self) -> set[str]:
        """The keys of the run's ingredients, of their parts and of what they are kinds of."""
        return self._walk(self._keys.values()).made_of

    @cached_property
    def _meant(self) -> dict[str, tuple[Food, ...]]:
        return {name: foods_meant(name, self._dataset.name) for name in self._dataset.ingredients}

    @cached_property
    def _keys(self) -> dict[str, str]:
        return {name: foods[0].name if foods else name for name, foods in self._meant.items()}

    @cached_property
    def _names(self) -> dict[str, list[str]]:
        names = defaultdict(list)
        for name in dict.fromkeys((*self._keys, *self._dataset.parts)):
            names[self.key(name)].append(name)
        return names

    @cached_property
    def _rows(self) -> dict[str, list[DietRow]]:
        rows = defaultdict(list)
        for row in self._dataset.diet_rows:
            rows[self.key(row.food)].append(without_wording(row))
        return dict(rows)

    def _is_described(self, key: str) -> bool:
        return key in food_table().foods or key in self._rows or bool(self._listed_parts(key))

    def _listed_parts(self, key: str) -> list[str]:
        """What the data set lists in a food or files under it, as far as anything is known of those."""
        if key not in self._listed:
            table, names = food_table(), self._names.get(key, ())
            parts = {self.key(part) for name in names for part in self._dataset.parts.get(name, ())}
            if key in table.foods and self._dataset.name in _FROM_THE_TABLE:
                parts = set()
            elif parts and (food := table.foods.get(key)):
                # A source lists "meat" as a part of rabbit, and meat may be pork: a rabbit is only a kind of it.
                said = [*table.ancestors(food), *(table.folded(table.foods[part]) for part in food.made_of)]
                parts -= {each.name for each in said}
            parts.update(food.name for name in names for food in self._meant.get(name, ())[1:])
            self._listed[key] = [part for part in parts if part in table.foods or part in self._rows]
        return self._listed[key]

    def _resolve(self, key: str, name: str) -> DietFacts:
        found, rows = self._walk([key]), self._rows.get(key, ())
        contains = found.certain | found.possible
        made_of = found.made_of.difference(*(row.free_of for row in rows)) | contains
        made_of.update(_IMPLIED[word] for word in contains & _IMPLIED.keys())
        origin = USER if any(row.origin == USER for row in rows) else MODEL_LABELLED
        unstated, possible = found.unstated - contains, found.possible - found.certain
        return DietFacts(_sorted(contains), _sorted(made_of - {name}), origin, _sorted(unstated), _sorted(possible))

    def _walk(self, keys: Iterable[str]) -> _Reached:
        found, seen = _Reached(), set()
        steps = [_Step(key, True, True, frozenset()) for key in keys]
        while steps:
            if (step := steps.pop()) not in seen:
                seen.add(step)
                steps += self._visit(step, found)
        return found

    def _visit(self, step: _Step, found: _Reached) -> Iterator[_Step]:
        """Note what one food brings, and lead on to its parts and kinds."""
        found.made_of.add(step.key)
        food = food_table().foods.get(step.key)
        rows = [row for row in self._rows.get(step.key, ()) if step.as_part or row.reaches_kinds]
        for row in rows:
            yield from self._visit_row(row, step, found)
        clearing = [] if step.is_bought and food else rows
        if clearing:
            step = step._replace(lost=step.lost | with_narrower(word for row in clearing for word in row.free_of))
        has_parts = not any(row.all_parts for row in clearing)
        if food is None:
            yield from self._visit_name(step, rows, has_parts, found)
            return
        yield from _visit_record(food, step, has_parts, found)
        if has_parts and step.as_part and (listed := self._listed_parts(step.key)):
            # A source's list of parts tells of some versions.
            yield from (_Step(part, True, False, step.lost | with_narrower(food.free_of), True) for part in listed)

    def _visit_name(self, step: _Step, rows: list[DietRow], has_parts: bool, found: _Reached) -> Iterator[_Step]:
        """A food that the table lacks has what its name says. Once the user lists its allergens, no guess counts."""
        if not step.as_part:
            return
        own, named = ([row for row in rows if (row.origin == USER) is is_own] for is_own in (True, False))
        is_listed = set().union(*(row.covers for row in own)) >= ALLERGENS
        found.unstated |= _CONTENTS.difference(step.lost, *(row.covers for row in (own if is_listed else rows)))
        if has_parts:
            parts = [part for row in named for part in row.made_of] or self._listed_parts(step.key)
            yield from (_Step(self.key(part), not is_listed, step.is_sure, step.lost) for part in parts)

    def _visit_row(self, row: DietRow, step: _Step, found: _Reached) -> Iterator[_Step]:
        found.add(step, set(row.contains) - step.lost, set(row.may_contain) - step.lost)
        if row.is_unclear:
            found.unstated |= ANY_ALLERGEN
        lost = step.lost | with_narrower(row.free_of)
        if row.origin == USER:
            yield from (_Step(self.key(part), True, step.is_sure, lost) for part in row.made_of)
        yield from (_Step(kind, False, step.is_sure, lost) for kind in row.kind_of)


def _visit_record(food: Food, step: _Step, has_parts: bool, found: _Reached) -> Iterator[_Step]:
    beyond = step.lost | with_narrower(food.free_of) if food.free_of else step.lost
    may_have = food.may_have if step.as_part else ()
    if food.contains or may_have:
        found.add(step, _kept(food.contains, step.lost), _kept(_CONTENTS.intersection(may_have), beyond))
    if has_parts:
        if food.vague and step.as_part:
            found.unstated |= ANY_ALLERGEN - beyond
        yield from (_Step(part, True, step.is_sure, beyond, True) for part in food.made_of)
        yield from (_Step(part, True, False, beyond, True) for part in may_have if part not in _ONLY_CONTENTS)
        yield from (_Step(kind, False, step.is_sure, beyond, True) for kind in (food.variety_of, *food.kind_of) if kind)


def _kept(words: Iterable[str], lost: frozenset[str]) -> set[str]:
    """With the broader words. A food that is only freed of wheat keeps its gluten."""
    stated = set(words)
    return (_broadened(stated - lost) | ({"gluten"} if "wheat" in stated else set())) - lost


def _broadened(words: set[str]) -> set[str]:
    return words | {BROADER[word] for word in words & BROADER.keys()}


def _sorted(words: set[str]) -> tuple[str, ...]:
    return tuple(sorted(words))


@cache
def _no_run() -> Contents:
    return Contents(Dataset("", (), {}, ()))
