"""The vocabulary as it grows with a user's names, and how each of those was read."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain

from kg.errors import MirepoixError
from kg.inputs import limits
from kg.inputs.corrections import Corrections
from kg.inputs.log import CORRECTED, IGNORED, MATCHED, NEW, STATUSES, NameReading
from kg.inputs.recipes.naming import Name, NameFinder, Passage
from kg.reading.grammar import parse
from kg.reading.lexicon import Naming, lexicon
from kg.reading.matcher import Match, Matcher
from kg.reading.parallel import read_distinct
from kg.reading.phrases import find
from kg.reading.recipe import Draft
from kg.reading.synonyms import known_synonyms
from kg.reading.words import name_key
from kg.text import canonical

NEW_FROM = 5  # A name that matches nothing becomes an ingredient once this many recipes have it.
_EXAMPLE = 300  # characters
_AS_IT_COMES = re.compile(
    r"\b(fresh|raw|ripe|organic|chopped|diced|minced|sliced|cubed|grated|shredded|peeled|finely|roughly|thinly)\b|[(),]"
)


@dataclass
class _Reading:
    name: str
    ingredients: tuple[str, ...]
    status: str
    candidates: tuple[str, ...]
    example: str
    recipes: int = 0
    attribute_rows: int = 0


class NameReader:
    """Read the names of attribute files first, so that the ingredients they add are known to the recipes."""

    def __init__(
        self,
        ingredients: Iterable[str],
        synonyms: Mapping[str, tuple[str, ...]],
        corrections: Corrections,
        new_from: int = NEW_FROM,
    ) -> None:
        self.new_from = new_from
        self.ingredients = set(ingredients)
        self._original = frozenset(self.ingredients)
        self._corrections = corrections
        self._readings: dict[str, _Reading] = {}
        self._matcher = Matcher(self.ingredients, synonyms)
        # Our own synonyms depend on the vocabulary, so only the others are kept, and ours are worked out afresh.
        ours = known_synonyms(self.ingredients, {})
        self._given: dict[str, set[str]] = defaultdict(set)
        for name, others in synonyms.items():
            for other in set(others).difference(ours.get(name, ())):
                self._given[other].add(name)

    def synonyms(self) -> dict[str, tuple[str, ...]]:
        given = defaultdict(list)
        for other, names in self._given.items():
            for name in names:
                given[name].append(other)
        return known_synonyms(self.ingredients, {name: tuple(others) for name, others in given.items()})

    def add_synonym(self, other: str, ingredients: Iterable[str]) -> None:
        self._given[other] = set(ingredients)

    def same_food(self, name: str) -> str | None:
        """The ingredient of which `name` is another spelling or a synonym: never a variety, a near miss or a typo."""
        for text in (name, " ".join(_AS_IT_COMES.sub(" ", name).split())):
            match = self._matcher.match(text)
            if match.ingredient and match.how in ("exact", "synonym") and name_key(match.name) == name_key(text):
                return match.ingredient
        return None

    def read_names(self, names: Sequence[str]) -> dict[str, tuple[str, ...]]:
        """The ingredients for each name in an attribute file. A name that is no known food is a new ingredient."""
        counts = Counter(map(canonical, names))
        _check_size(len(counts))
        firsts: dict[object, str] = {}
        for name, count in counts.items():
            known = self.same_food(name)
            ingredient = known or firsts.setdefault(_food(name), name)
            near = Match(None) if known else self._matcher.match(name)
            candidates = (near.ingredient,) if near.ingredient else near.candidates
            status = NEW if ingredient == name and not known else MATCHED
            self._readings[name] = _Reading(name, (ingredient,), status, candidates, name, attribute_rows=count)
        self._settle(list(self._readings.values()))
        return {name: self._readings[canonical(name)].ingredients for name in set(names)}

    def read_lines(self, recipes: Sequence[Sequence[Passage]]) -> dict[Passage, tuple[tuple[str, ...], ...]]:
        """For each passage of the recipes, the ingredients on each of its lines that calls for a food."""
        synonyms = self.synonyms()
        self._matcher = Matcher(self.ingredients, synonyms)
        finder = partial(NameFinder, sorted(self.ingredients), synonyms, self._corrections)
        found = read_distinct(chain.from_iterable(recipes), finder)

        readings: dict[str, _Reading] = {}
        unknown: dict[str, object] = {}  # each name that may become an ingredient -> its species
        for passage, lines in found.items():
            for name in chain.from_iterable(lines):
                if name.name not in readings:
                    example = passage if isinstance(passage, str) else _example(passage, name.name)
                    readings[name.name] = _Reading(name.name, name.ingredients, name.status, name.candidates, example)
                    if name.may_be_new:
                        unknown[name.name] = _species(name.name)

        foods: Counter[object] = Counter()
        for passages in recipes:
            names = {name.name for passage in passages for line in found[passage] for name in line}
            for each in names:
                readings[each].recipes += 1
            foods.update({unknown[each] for each in names if each in unknown})
        self._admit([readings[each] for each in unknown], foods)
        for each in readings.keys() & self._readings.keys():  # An attribute file has the name too.
            self._readings[each].recipes = readings.pop(each).recipes
        self._readings |= readings
        self._settle(list(readings.values()))
        meanings = cache(self._meanings)
        return {passage: meanings(lines) for passage, lines in found.items()}

    def _meanings(self, lines: tuple[tuple[Name, ...], ...]) -> tuple[tuple[str, ...], ...]:
        """A line whose names are all left out on purpose is no loss."""
        read = ([self._readings[name.name] for name in line] for line in lines)
        return tuple(
            tuple(ingredient for reading in line for ingredient in reading.ingredients)
            for line in read
            if any(reading.status != IGNORED for reading in line)
        )

    def readings(self) -> tuple[NameReading, ...]:
        """Every name, with those first that most need a look."""
        ordered = sorted(self._readings.values(), key=lambda r: (STATUSES.index(r.status), -r.recipes, r.name))
        return tuple(
            NameReading(r.name, r.ingredients, r.status, r.recipes, r.attribute_rows, r.candidates, r.example)
            for r in ordered
        )

    def _admit(self, unknown: list[_Reading], recipe_counts: Mapping[object, int]) -> None:
        """Make an ingredient of each frequent unknown food, under its commonest name. Try the rest against those."""
        groups: dict[object, list[_Reading]] = defaultdict(list)
        for reading in sorted(unknown, key=lambda reading: (-reading.recipes, reading.name)):
            if recipe_counts[species := _species(reading.name)] >= self.new_from:
                groups[species].append(reading)
        names = set()
        for species, group in groups.items():
            names.add(name := _common_name(species, [reading.name for reading in group]))
            first = next((reading for reading in group if reading.name == name), group[0])
            for reading in group:
                reading.ingredients, reading.status = (name,), NEW if reading is first else MATCHED
        _check_size(len(self.ingredients) + len(names))
        matcher = Matcher(self.ingredients | names, self.synonyms())
        for reading in unknown:
            if not reading.ingredients and (ingredient := matcher.match(reading.name).ingredient) in names:
                reading.ingredients, reading.status = (ingredient,), MATCHED

    def _settle(self, readings: list[_Reading]) -> None:
        """Apply the user's corrections, and take in the ingredients that the readings then need."""
        proposed = {reading.ingredients[0] for reading in readings if reading.status == NEW}

        def resolve(cell: str) -> tuple[str, ...]:
            parts = [cell] if cell in self.ingredients or cell in proposed else map(str.strip, cell.split(";"))
            return tuple(
                part if part in self.ingredients or part in proposed else self.same_food(part) or part
                for part in parts
                if part
            )

        for reading in readings:
            cell = self._corrections.take(reading.name)
            wanted = reading.ingredients if cell is None else resolve(cell)
            # What was matched to a new ingredient follows it, if the user reads that as something else.
            if wanted == reading.ingredients and proposed.intersection(wanted):
                cell = self._corrections.take(wanted[0])
                wanted = wanted if cell is None else resolve(cell)
            if wanted != reading.ingredients or cell == "":
                reading.ingredients, reading.status = wanted, CORRECTED if wanted else IGNORED
                if len(wanted) == 1:
                    self.add_synonym(reading.name, wanted)
        self.ingredients.update(ingredient for reading in readings for ingredient in reading.ingredients)
        _check_size(len(self.ingredients))

    def added_by_corrections(self) -> list[str]:
        """New ingredients that only a correction names. A slip of the keyboard would be among them."""
        named = {name for r in self._readings.values() if r.status == CORRECTED for name in r.ingredients}
        return sorted(named - self._original - {r.ingredients[0] for r in self._readings.values() if r.status == NEW})


def _example(draft: Draft, name: str) -> str:
    """The line that has the name, as far as that can be told, or else the first."""
    word = name.partition(" ")[0]
    return next((line for line in draft.lines if word in line.text.lower()), draft.lines[0]).text[:_EXAMPLE]


def _food(name: str) -> object:
    """Equal for the spellings and the synonyms of one food."""
    key = name_key(name)
    return lexicon().foods.get(key, key)


def _species(name: str) -> object:
    """Equal for its varieties too: "light olive oil" is olive oil."""
    foods = lexicon().foods
    phrases = [phrase for choice in parse(name, foods, lexicon().runs)[0] for phrase in choice.options]
    found = find(phrases[0], foods) if len(phrases) == 1 else None
    return foods[found.key] if found else _food(name)


def _common_name(species: object, names: Sequence[str]) -> str:
    """The first of `names` that covers them all: acorn squash and summer squash make squash."""
    if isinstance(species, Naming) and len(set(map(name_key, names))) > 1:
        return next((name for name in names if _food(name) is species), next(iter(species.names.values())))
    return names[0]


def _check_size(count: int) -> None:
    if count > limits.INGREDIENTS:
        raise MirepoixError(
            f"Your files would make {count:,} ingredients, more than the limit of {limits.INGREDIENTS:,}. "
            "Check that the right column holds the ingredients (--column), or use fewer rows."
        )
