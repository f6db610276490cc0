"""What the answers of every room share."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar


@dataclass(frozen=True)
class Reading:
    """How a name that the user gave was understood."""

    text: str
    ingredient: str
    how: str  # exact, synonym, variety, broader or typo
    untried: bool  # in no recipe, and so known only from its attributes
    name: str = ""  # the food in the user's own words, without quantity and preparation


Item = TypeVar("Item")


class Advice(list[Item]):
    """A list, with how the question was understood and what the user should know about the answer."""

    def __init__(
        self,
        items: Iterable[Item],
        given: Iterable[Reading],
        warnings: Iterable[str] = (),
        notes: Iterable[str] = (),
        skipped: Iterable[str] = (),
    ) -> None:
        super().__init__(items)
        self.given, self.warnings, self.notes = tuple(given), tuple(warnings), tuple(notes)
        self.skipped = tuple(skipped)  # the lines that gave no ingredient


@dataclass(frozen=True)
class SharedAroma:
    """An aroma that the model-labelled table gives to two foods."""

    name: str
    molecules: tuple[str, ...]  # those that smell of it and shape the smell of both
