"""Tying other names, the sources' and our own, to a vocabulary."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from kg.foods.table import food_table
from kg.reading.lexicon import Naming, lexicon
from kg.reading.words import name_key, split_words, word_list
from kg.text import canonical


class Meaning(NamedTuple):
    ingredients: tuple[str, ...]  # none for a food that the vocabulary lacks, several if the name is ambiguous
    how: str


NOTHING = Meaning((), "unknown")


class Meanings:
    """What each known name means in one vocabulary, by key. A real name beats a given synonym, which beats our table.

    A meaning is worked out when it is first asked for, since a question needs only a few of several thousand.
    """

    def __init__(
        self,
        ingredients: Iterable[str],
        synonyms: Mapping[str, tuple[str, ...]],
        in_use: Collection[str] | None = None,
        source: str = "",
    ) -> None:
        self._foods, refused = lexicon().foods, lexicon().refused
        self._in_use = in_use
        self._real: dict[str, tuple[str, ...]] = {}
        self._given: dict[str, tuple[str, ...]] = {}
        self._filed: dict[Naming, tuple[str, ...]] = {}  # the source's own word for a food: "olive" for olive oil
        self._misleading: set[str] = set()  # the source's names that a cook uses for another food: "hamburger"
        self._cache: dict[str, Meaning] = {}
        meant = food_table().meanings.get(source, {})
        for name in sorted(set(ingredients)):
            own = name_key(name)
            self._real[own] = (*self._real.get(own, ()), name)
            for form in {name_key(other) for other in synonyms.get(name, ())}:
                if (form, own) not in refused:
                    self._given[form] = (*self._given.get(form, ()), name)
            filed = [lexicon().usual.get(food) for food in meant.get(name, ())]
            if filed and own in self._foods and self._foods[own] not in filed:
                self._misleading.add(own)
            for naming in filter(None, filed or [self._spelt_out(name, own)]):
                self._filed[naming] = (*self._filed.get(naming, ()), name)
        self.keys = frozenset({*self._foods, *self._real, *self._given})

    def __getitem__(self, form: str) -> Meaning:
        if form not in self._cache:
            ingredients, how = self._meaning(form)
            twins = tuple(dict.fromkeys(map(self.twin, ingredients)))
            self._cache[form] = Meaning(twins, "synonym" if how == "exact" and twins != ingredients else how)
        return self._cache[form]

    def of(self, naming: Naming) -> tuple[str, ...]:
        return self[name_key(naming.food.name)].ingredients

    def twin(self, name: str) -> str:
        """`name`, unless it is in no recipe and the vocabulary has the same food under a name that is."""
        if self._in_use is None or name in self._in_use or not (naming := self._foods.get(name_key(name))):
            return name
        return next((other for other in self._own(naming) if other in self._in_use), name)

    def _spelt_out(self, name: str, own: str) -> Naming | None:
        """The food of a name that only adds its kind, as Flavornet's "champagne wine" does."""
        if own in self._foods or " " not in name:
            return None
        first, _, last = name.rpartition(" ")
        naming = self._foods.get(name_key(first))
        return naming if naming and any(word.stem in naming.family for word in split_words(last)) else None

    def _own(self, naming: Naming) -> list[str]:
        forms = [form for form in naming.names if form not in self._misleading]
        return [*(name for form in forms for name in self._real.get(form, ())), *self._filed.get(naming, ())]

    def _meaning(self, form: str) -> Meaning:
        naming = self._foods.get(form)
        if form in self._real:
            other = self._of_food(naming) if naming and form in self._misleading else NOTHING
            return other if other.ingredients else Meaning(self._real[form], "exact")
        if form in self._given:
            names = self._given[form]
            filed = self._foods.get(name_key(names[0]))
            return Meaning(names, _relation(naming, filed) if naming and filed in naming.lineage else "synonym")
        if naming is None or form in word_list("unclear"):
            return NOTHING
        meaning = self._of_food(naming)
        return NOTHING if any((form, name_key(name)) in lexicon().refused for name in meaning.ingredients) else meaning

    def _of_food(self, naming: Naming) -> Meaning:
        for each in naming.lineage:
            forms = [form for form in each.names if form not in self._misleading]
            real = (self._real.get(form) for form in forms)
            given = (self._given.get(form) for form in forms)
            for names in filter(None, (*real, self._filed.get(each), *given)):
                # A source may call its corn tortilla "tortilla". That does not make a flour tortilla one.
                if each is naming or not any(self._is_variety(name, each) for name in names):
                    return Meaning(names, _relation(naming, each))
            if not word_list("apart").isdisjoint(each.names):
                break
        return NOTHING

    def _is_variety(self, name: str, naming: Naming) -> bool:
        kind = self._foods.get(name_key(name))
        return kind is not None and kind is not naming and naming in kind.varieties_up


def _relation(written: Naming, read: Naming | None) -> str:
    """A variety is one that cooks hardly tell apart. For any other food, the reading is broader than the line."""
    if written is read:
        return "synonym"
    line = written.varieties_up
    return "variety" if read in line and all(each.food.folds for each in line[: line.index(read)]) else "broader"


def known_synonyms(ingredients: Iterable[str], synonyms: Mapping[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    """`synonyms` with ours added, less those that are wrong or are another ingredient's real name.

    Ours are other names of the same food. A variety that only counts as the ingredient is left to the matcher.

    >>> known_synonyms(["rutabaga"], {})
    {'rutabaga': ('neep', 'swede', 'yellow turnip')}
    """
    vocabulary = set(ingredients)
    meanings = Meanings(vocabulary, synonyms)
    given = {canonical(other) for name in vocabulary for other in synonyms.get(name, ())}
    foods = lexicon().foods
    present = {foods[form] for form in map(name_key, vocabulary | given) if form in foods}
    ours = {name for naming in present for name in naming.names.values()}
    result: dict[str, list[str]] = {}
    for name in sorted((given | ours) - vocabulary - {""}):
        for ingredient in meanings[name_key(name)].ingredients:
            result.setdefault(ingredient, []).append(name)
    return {ingredient: tuple(others) for ingredient, others in sorted(result.items())}
