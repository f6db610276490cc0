"""The table of foods, indexed by the keys that names are compared by."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property

import kg.foods.table as table
from kg.reading.words import Runs, key, name_key, runs_of, split_words, stem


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
        return frozenset(split_words(name)[-1].stem for name in names)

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


@dataclass(frozen=True)
class Lexicon:
    foods: Mapping[str, Naming]  # by the key of each name
    usual: Mapping[str, Naming]  # by the usual name
    others: Mapping[str, table.Food]  # by key, the records that are kept only for their facts
    runs: Runs
    stems: frozenset[str]  # every word of a food's name
    refused: frozenset[tuple[str, str]]  # keys of (name, ingredient) that a source wrongly calls synonyms


def _namings(*names: str) -> tuple[Naming, ...]:
    usual = lexicon().usual
    return tuple(usual[name] for name in names if name in usual)


@cache
def lexicon() -> Lexicon:
    records = table.food_table().foods.values()
    usual = {food.name: Naming(food) for food in records if food.larder}
    foods: dict[str, Naming] = {}
    names = []
    # A usual name goes first, so that no other food's second name can take its key.
    for name, naming in (*usual.items(), *((name, each) for each in usual.values() for name in each.food.also)):
        names.append(words := split_words(name))
        if foods.setdefault(form := key(words), naming) is naming:
            naming.names.setdefault(form, name)
    others = {name_key(name): food for food in records if not food.larder for name in (food.name, *food.also)}
    refused = frozenset(
        (name_key(name), name_key(wrong))
        for food in records
        for wrong in food.is_not
        for name in (food.name, *food.also)
    )
    joined = (name for food in records if not food.larder for name in (food.name, *food.also) if " and " in name)
    runs = runs_of([*names, *map(split_words, joined)])
    stems = frozenset(word.stem for words in names for word in words)
    return Lexicon(foods, usual, others, runs, stems, refused)
