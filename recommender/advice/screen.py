"""Hard filters: which ingredients may be offered at all, and which of a dish's own foods break them."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from kg.errors import MirepoixError, OptionError
from kg.foods.bans import Ban, ban_named
from kg.foods.contents import facts_of_food
from kg.foods.diets import DISCLAIMER, conflicts, diet_named, suits
from kg.foods.table import Food, food_table
from kg.reading.recipe import Line, Recipe
from kg.tables import CATEGORY, DietFacts
from kg.text import canonical
from recommender.advice.choices import choose, choose_part
from recommender.advice.dish import is_usable, problem, quoted
from recommender.advice.kitchen import Kitchen
from recommender.advice.options import MAX_AMONG, Conditions, Filters, listed

_CONDITION = re.compile(r"([^<>=]+)(<=|>=|<|>|=)(.*)", re.DOTALL)
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}


class Item(NamedTuple):
    """A food that is judged: an ingredient of the run, or one that only the table knows."""

    name: str
    facts: DietFacts | None
    column: int | None = None
    food: Food | None = None


@dataclass(frozen=True, eq=False)
class Rule:
    label: str  # as in "is it vegan?" or "is it without onion?"
    verdict: Callable[[Item], bool | None]  # whether it passes; None if that is not known
    complaint: Callable[[Item], str]  # ends the sentence "You gave milk, which"
    passes: np.ndarray
    unknown: np.ndarray
    note: str = ""


class Breach(NamedTuple):
    line: Line
    item: Item
    why: str  # such as "is not vegan: it contains or may contain dairy"
    certain: bool

    @property
    def warning(self) -> str:
        return f"You gave {self.item.name}, {'which' if self.certain else 'and'} {self.why}."


@dataclass(frozen=True)
class Allowed:
    mask: np.ndarray  # what may be offered
    on_request: np.ndarray  # likewise, with staples and what no recipe has
    beside: np.ndarray  # what may be the second food of a substitute
    passes: np.ndarray  # what breaks no diet or exclusion
    rules: tuple[Rule, ...]
    notes: tuple[str, ...]

    def admits(self, food: Food) -> bool:
        """Whether a food of the table breaks no diet or exclusion, as far as the table can tell."""
        return all(rule.verdict(Item(food.name, facts_of_food(food.name), None, food)) for rule in self.rules)


class Screen:
    def __init__(self, kitchen: Kitchen) -> None:
        self._kitchen = kitchen
        self._diet = lru_cache(maxsize=None)(self._diet_rule)
        self._without = lru_cache(maxsize=256)(self._without_rule)
        self._index = lru_cache(maxsize=None)(self._by_value)

    def allowed(self, filters: Filters, skip_unknown: bool = False) -> Allowed:
        kitchen, rules = self._kitchen, self.rules(filters)
        notes: list[str] = []
        companions = np.all([np.ones(len(kitchen.names), bool), *(rule.passes for rule in rules)], axis=0)
        wanted = ~kitchen.tried if filters.get("only_untried") else np.ones(len(kitchen.names), bool)
        conditions = self._conditions(filters.get("only_category"), filters.get("only"))
        for marks in conditions:
            wanted &= marks
        if (among := filters.get("among")) is not None and (texts := listed(among)):
            wanted &= self._among(texts, skip_unknown, notes)
            usual = wanted
        else:
            untried = bool(filters.get("untried") or filters.get("only_untried"))
            usual = (kitchen.tried | (untried & kitchen.edible)) & (bool(conditions) | ~kitchen.staples)
        for rule in rules:
            notes += [rule.note] if rule.note else []
            if count := int((rule.unknown & wanted & usual).sum()):
                notes.append(f"Left out, since it is not known whether they are {rule.label}: {count:,} of the foods.")
        mask, notes = wanted & companions, [*notes, *([DISCLAIMER] if rules else [])]
        return Allowed(mask & usual, mask, mask | (companions & kitchen.staples), companions, rules, tuple(notes))

    def rules(self, filters: Filters) -> tuple[Rule, ...]:
        for text in (withouts := listed(filters.get("without"))):
            if not isinstance(text, str):
                raise MirepoixError(f"Name what to go without as text, not as {text!r}.")
        diets = map(diet_named, listed(filters.get("diet")))
        return tuple(dict.fromkeys([*map(self._diet, diets), *map(self._without, withouts)]))

    def breaches(self, recipe: Recipe, rules: tuple[Rule, ...]) -> list[Breach]:
        return [breach for line in recipe.lines if rules for breach in self.line_breaches(line, rules)]

    def line_breaches(self, line: Line, rules: tuple[Rule, ...]) -> Iterator[Breach]:
        """A line is judged by every food that it mentions, and any word that nothing knows may be a forbidden one."""
        items = self.items(line)
        unread = _unread(line)
        if unread or not (is_usable(line) or items):
            words = line.text if not items else " ".join(unread)
            items.append(Item(quoted(words), None))
        for item in items:
            for rule in rules:
                if (verdict := rule.verdict(item)) is None:
                    yield Breach(line, item, f"it is not known whether that is {rule.label}", False)
                elif not verdict:
                    yield Breach(line, item, rule.complaint(item), True)

    def items(self, line: Line) -> list[Item]:
        """The foods of a line. The broader name that one was read as counts only for what the user said about it."""
        kitchen, items = self._kitchen, {}
        written = _written(line)
        for name, how in ((each.name, each.how) for each in line.items if each.name):
            item = self._item(kitchen.vocabulary[name])
            known = facts_of_food(item.food.name).contains if item.food else ()
            users = item.facts is None or not set(item.facts.contains).issubset(known)
            if how != "broader" or not written or users:
                items[item.food.name if item.food else item.name] = item
        for food in written:
            column = kitchen.column_of(food)
            own = column is not None and kitchen.foods[column] is food
            item = self._item(column) if column is not None and own else Item(food.name, facts_of_food(food.name))
            items.setdefault(food.name, item._replace(food=food))
        return list(items.values())

    def _item(self, column: int) -> Item:
        name = self._kitchen.names[column]
        return Item(name, self._kitchen.dataset.diets.get(name), column, self._kitchen.foods[column])

    def _rule(
        self, label: str, verdict: Callable[[Item], bool | None], complaint: Callable[[Item], str], note: str = ""
    ) -> Rule:
        verdicts = [verdict(self._item(column)) for column in range(len(self._kitchen.names))]
        passes, unknown = (np.array([each is value for each in verdicts]) for value in (True, None))
        return Rule(label, verdict, complaint, passes, unknown, note)

    def _diet_rule(self, diet: str) -> Rule:
        def verdict(item: Item) -> bool | None:
            return suits(item.facts, diet) or (False if item.facts and conflicts(item.facts, diet) else None)

        def complaint(item: Item) -> str:
            assert item.facts
            return f"is not {diet}: it contains or may contain {', '.join(conflicts(item.facts, diet))}"

        return self._rule(diet, verdict, complaint)

    def _without_rule(self, text: str) -> Rule:
        kitchen, word = self._kitchen, canonical(text)
        condition = _CONDITION.fullmatch(word) if word not in kitchen.vocabulary else None
        if condition:
            return self._attribute_rule(*condition.groups())
        ban, line = ban_named(word), kitchen.reader.line(text)
        written = _written(line)
        if ban is None and word not in kitchen.vocabulary and word in self._index(CATEGORY):
            return self._attribute_rule(CATEGORY, "=", word)
        named = set(line.ingredients)
        if ban is None:
            if _unread(line) or not (written or named):
                raise MirepoixError(
                    problem(kitchen, line) or f"Cannot go without {quoted(text)}: give one known food at a time."
                )
            names = sorted({food.name for food in written} or named)
            bans = [ban_named(name) or Ban(name, frozenset({name})) for name in names]
            foods = frozenset().union(*(each.foods for each in bans), () if written else named)
            ban = Ban(" or ".join(names), foods, frozenset().union(*(each.contents for each in bans)))
        elif ban.contents or any(food.group for food in written):
            named = {word}  # A run may read "tree nut" as nut, or "red meat" as meat.
        if word in kitchen.vocabulary and not ban.contents:
            ban = ban._replace(foods=ban.foods | {word})
        named |= {word}
        phrase = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, ban.foods | {word}))})(?:e?s)?(?!\w)")

        def verdict(item: Item) -> bool | None:
            assert ban
            in_group = item.column is not None and word in kitchen.values(CATEGORY, item.column) and not ban.contents
            if item.name in named or in_group or ban.covers(item.food.name if item.food else item.name, item.facts):
                return False
            if item.facts is None or (item.facts.unstated and not ban.contents):
                return False if phrase.search(item.name) else None
            return None if ban.contents.intersection(item.facts.unstated) else True

        note = f"Read 'without {text}' as without {ban.label}." if ban.label != word else ""
        label = f"without {ban.label}"
        return self._rule(label, verdict, lambda _: f"goes against {label!r}", note)

    def _attribute_rule(self, attribute: str, sign: str, value: str) -> Rule:
        attribute = choose_part(attribute, self._kitchen.attributes, "attribute type")
        label, has = self._meeting(attribute, sign, value)
        ban = ban_named(value) if attribute.lower().startswith(("allerg", "contains")) else None

        def verdict(item: Item) -> bool | None:
            if (item.column is not None and has[item.column]) or (ban and ban.covers(item.name, item.facts)):
                return False
            return True if item.column is not None and self._kitchen.values(attribute, item.column) else None

        return self._rule(f"without {label}", verdict, lambda _: f"goes against 'without {label}'")

    def _conditions(self, categories: Conditions, only: Conditions) -> list[np.ndarray]:
        """One of an attribute's values is enough. Every comparison must hold."""
        asked = [(CATEGORY, "=", value) for value in listed(categories)]
        pairs = only.items() if isinstance(only, Mapping) else [(None, only)]
        for attribute, value in ((attribute, value) for attribute, values in pairs for value in _several(values)):
            if not isinstance(value, str):
                raise MirepoixError(f"Give a value of {attribute or 'only'} as text, not as {value!r}.")
            compared = attribute is not None and value.lstrip().startswith(("<", ">"))
            found = _CONDITION.fullmatch(value if attribute is None else f"{attribute}{'' if compared else '='}{value}")
            if not found:
                raise MirepoixError(
                    f"The filter only takes ATTRIBUTE=VALUE, such as category=fruit or price<5, not {value!r}."
                )
            asked.append((found[1], found[2], found[3]))
        groups = defaultdict(list)
        for number, (text, sign, value) in enumerate(asked):
            attribute = choose_part(text.strip(), self._kitchen.attributes, "attribute type")
            groups[attribute if sign == "=" else number].append(self._meeting(attribute, sign, value)[1])
        return [np.any(marks, axis=0) for marks in groups.values()]

    def _meeting(self, attribute: str, sign: str, value: str) -> tuple[str, np.ndarray]:
        kitchen, has = self._kitchen, np.zeros(len(self._kitchen.names), bool)
        numbers, number = kitchen.dataset.numbers.get(attribute), _number(value)
        if numbers is not None and number is not None:
            meeting = (name for name, own in numbers.items() if any(_COMPARISONS[sign](each, number) for each in own))
            has[[kitchen.vocabulary[name] for name in meeting]] = True
            return f"{attribute}{sign}{number:g}", has
        if sign != "=":
            cause = f"{value.strip()!r} is no number, such as 5 or 2.5" if numbers else f"{attribute} has no numbers"
            older = "" if numbers else " If it should have, build the run again."
            raise MirepoixError(f"Cannot compare with {sign}: {cause}.{older}")
        value = choose(value, self._index(attribute), attribute)
        has[self._index(attribute)[value]] = True
        return f"{attribute}={value}", has

    def _among(self, texts: list[str], skip_unknown: bool, notes: list[str]) -> np.ndarray:
        marks = np.zeros(len(self._kitchen.names), bool)
        if len(texts) > MAX_AMONG:
            raise MirepoixError(f"Give {MAX_AMONG:,} foods at most under among, not {len(texts):,}.")
        for line in (self._kitchen.reader.line(each) for text in texts for each in str(text).splitlines() if each):
            why = problem(self._kitchen, line)
            if not is_usable(line) and not skip_unknown:
                raise OptionError(f"Under among: {why}", "use the rest of the list", "skip_unknown")
            notes += [f"Left out of among: {why}"] if why else []
            marks[[self._kitchen.vocabulary[name] for name in line.ingredients]] = True
        return marks

    def _by_value(self, attribute: str) -> dict[str, list[int]]:
        columns = defaultdict(list)
        for name, values in self._kitchen.dataset.attributes.get(attribute, {}).items():
            for value in values:
                columns[value].append(self._kitchen.vocabulary[name])
        return dict(columns)


def _written(line: Line) -> list[Food]:
    items = [each for item in line.items for each in (item, *item.alternatives)]
    return [food_table().foods[name] for item in items for name in (item.food, *item.mentions) if name]


def _unread(line: Line) -> list[str]:
    return [word for item in line.items for word in item.unread]


def _several(values: object) -> list[object]:
    return [values] if isinstance(values, int | float) else listed(values)  # type: ignore[arg-type,return-value]


def _number(text: str) -> float | None:
    return float(text) if re.fullmatch(r"\s*[-+]?(\d{1,30}\.?\d{0,30}|\.\d{1,30})\s*", text) else None
