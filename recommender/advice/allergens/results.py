"""The answer about what a dish contains."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Presence:
    """One allergen in one dish."""

    status: str  # "contains", "may contain", "unknown" or "none"
    lines: tuple[str, ...] = ()  # those that give it this status, as they were written
    foods: tuple[str, ...] = ()  # what it is in those lines, or the words that were not understood


class Allergens(dict[str, Presence]):
    """Each of the 15 allergens, with the diets that the dish suits as it is."""

    def __init__(
        self,
        presences: Mapping[str, Presence],
        title: str = "",
        diets: Iterable[str] = (),
        unknown: Iterable[str] = (),
        notes: Iterable[str] = (),
    ) -> None:
        super().__init__(presences)
        self.title = title
        self.diets = tuple(diets)
        self.unknown = tuple(unknown)  # the lines that leave some allergen unknown
        self.notes = tuple(notes)
