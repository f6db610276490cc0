"""The table of foods, indexed by the keys that names are compared by."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache, cached_property

import kg.foods.table as table
from kg.reading.words import Runs, Word, key, name_key, name_words, runs_of, stem


@dataclass(eq=False)
class Naming:
    """All the ways to write one food of the table, whether or not a vocabulary has it."""

    food: table.Food
    names: dict[str, str] = field(default_factory=dict)  # by key, the usual one first

    @cached_property
    def before(self) -> frozenset[str]:
        """Words that leave it the same food: "gala" apple."""
        return frozenset(map(stem, self.food.before))

    @cached_property
    def after(self) -> frozenset[str]:
        """Likewise, basil "leaf"."""
        return frozenset(map(stem, self.food.after))

    @cached_property
    def ancestors(self) -> tuple["Naming", ...]:
        """All that it is a variety or a kind of, nearest first."""
        return _namings(*(food.name for food in table.food_table().ancestors(self.food)))

    @cached_property
    def family(self) -> frozenset[str]:
        """Words that only say what kind of food it is: havarti "cheese", penne "pasta"."""
        names = [name for ancestor in self.ancestors for name in ancestor.names.values()]
        return frozenset(name_words(name)[-1].stem for name in names)

    @cached_property
    def parts(self) -> frozenset[str]:
        """The keys of what it is or may be made of: "pork" chorizo."""
        return frozenset(form for part in _namings(*self.food.made_of, *self.food.may_have) for form in part.names)

    @cached_property
    def varieties_up(self) -> tuple["Naming", ...]:
        """This food and those that it is a variety of, nearest first."""
        parents = _namings(self.food.variety_of) if self.food.variety_of else ()
        return (self, *(each for parent in parents for each in parent.varieties_up))

    @cached_property
    def lineage(self) -> tuple["Naming", ...]:
        """Those, and then their stand-ins. Links may run in a circle: pasta and macaroni."""
        line = list(self.varieties_up)
        for each in line:
            line += [other for other in _namings(*each.food.counts_as) if other not in line]
        return tuple(line)

    @property
    def near(self) -> tuple["Naming", ...]:
        return _namings(*self.food.near)


class Lexicon:
    """What a bare name does not need is worked out when it is first asked for."""

    def __init__(self, records: Collection[table.Food]) -> None:
        self._records = records
        self.usual = {food.name: Naming(food) for food in records if food.larder}  # by the usual name
        self.foods: dict[str, Naming] = {}  # by the key of each name
        self._names: list[list[Word]] = []
        # A usual name goes first, so that no other food's second name can take its key.
        second = ((name, naming) for naming in self.usual.values() for name in naming.food.also)
        for name, naming in (*self.usual.items(), *second):
            self._names.append(words := name_words(name))
            if self.foods.setdefault(form := key(words), naming) is naming:
                naming.names.setdefault(form, name)

    @cached_property
    def others(self) -> dict[str, table.Food]:
        """By key, the records that are kept only for their facts."""
        return {name_key(name): food for food in self._records if not food.larder for name in (food.name, *food.also)}

    @cached_property
    def runs(self) -> Runs:
        others = (name for food in self._records if not food.larder for name in (food.name, *food.also))
        return runs_of([*self._names, *(name_words(name) for name in others if " and " in name)])

    @cached_property
    def stems(self) -> frozenset[str]:
        """Every word of a food's name."""
        return frozenset(word.stem for words in self._names for word in words)

    @cached_property
    def refused(self) -> frozenset[tuple[str, str]]:
        """The keys of each (name, ingredient) that a source wrongly calls synonyms."""
        return frozenset(
            (name_key(name), name_key(wrong))
            for food in self._records
            for wrong in food.is_not
            for name in (food.name, *food.also)
        )


def _namings(*names: str) -> tuple[Naming, ...]:
    usual = lexicon().usual
    return tuple(usual[name] for name in names if name in usual)


@cache
def lexicon() -> Lexicon:
    return Lexicon(table.food_table().foods.values())
