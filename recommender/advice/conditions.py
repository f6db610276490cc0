"""Which ingredients meet a condition on their attributes, such as category=cheese or price<5."""

import operator
import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from kg.errors import MirepoixError
from kg.foods.table import Food, food_table
from kg.tables import CATEGORY
from kg.text import canonical
from recommender.advice.choices import choose, choose_part
from recommender.advice.kitchen import Kitchen
from recommender.advice.options import Conditions, listed

CONDITION = re.compile(r"([^<>=]+)(<=|>=|<|>|=)(.*)", re.DOTALL)
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}


class Attributes:
    """Each answer is an array with a mark for each of the run's ingredients."""

    def __init__(self, kitchen: Kitchen) -> None:
        self._kitchen = kitchen
        self.index = lru_cache(maxsize=None)(self._by_value)

    def named(self, text: str) -> str:
        """Every run has categories to ask for, since the table's families serve as such."""
        if text == CATEGORY or (CATEGORY not in self._kitchen.attributes and canonical(text) == "category"):
            return CATEGORY
        return choose_part(text.strip(), self._kitchen.attributes, "attribute type")

    def conditions(self, categories: Conditions, only: Conditions) -> list[np.ndarray]:
        """One of an attribute's values is enough. Every comparison must hold."""
        asked = [(CATEGORY, "=", value) for value in listed(categories)]
        pairs = only.items() if isinstance(only, Mapping) else [(None, only)]
        for attribute, value in ((attribute, value) for attribute, values in pairs for value in _several(values)):
            if not isinstance(value, str):
                raise MirepoixError(f"Give a value of {attribute or 'only'} as text, not as {value!r}.")
            compared = attribute is not None and value.lstrip().startswith(("<", ">"))
            found = CONDITION.fullmatch(value if attribute is None else f"{attribute}{'' if compared else '='}{value}")
            if not found:
                raise MirepoixError(
                    f"The filter only takes ATTRIBUTE=VALUE, such as category=fruit or price<5, not {value!r}."
                )
            asked.append((found[1], found[2], found[3]))
        groups = defaultdict(list)
        for number, (text, sign, value) in enumerate(asked):
            attribute = self.named(text)
            groups[attribute if sign == "=" else number].append(self.meeting(attribute, sign, value)[1])
        return [np.any(marks, axis=0) for marks in groups.values()]

    def meeting(self, attribute: str, sign: str, value: str) -> tuple[str, np.ndarray]:
        """The condition as it was read, and what meets it."""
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
        try:
            value = choose(value, self.index(attribute), attribute)
        except MirepoixError as error:
            if attribute != CATEGORY:
                raise
            family = food_table().named(value)
            if family is None or not (members := self.kinds_of(family)).any():
                raise MirepoixError(f"{error} A family of foods works too, such as cheese or citrus.") from None
            return f"{attribute}={family.name}", members
        has[self.index(attribute)[value]] = True
        return f"{attribute}={value}", has

    def kinds_of(self, family: Food) -> np.ndarray:
        """The food itself, and all that is a variety or a kind of it."""
        table = food_table()
        return np.array([bool(food and family in (food, *table.ancestors(food))) for food in self._kitchen.foods])

    def _by_value(self, attribute: str) -> dict[str, list[int]]:
        columns = defaultdict(list)
        for name, values in self._kitchen.dataset.attributes.get(attribute, {}).items():
            for value in values:
                columns[value].append(self._kitchen.vocabulary[name])
        return dict(columns)


def _several(values: object) -> list[object]:
    return [values] if isinstance(values, int | float) else listed(values)  # type: ignore[arg-type,return-value]


def _number(text: str) -> float | None:
    return float(text) if re.fullmatch(r"\s*[-+]?(\d{1,30}\.?\d{0,30}|\.\d{1,30})\s*", text) else None
