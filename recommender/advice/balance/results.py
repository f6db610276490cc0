"""The answers about a dish's tastes."""

from dataclasses import dataclass

from recommender.advice.results import Reading


@dataclass(frozen=True)
class Need:
    """A taste that a dish lacks, or has in excess."""

    taste: str
    ingredients: tuple[str, ...]  # foods that mend it, best first
    reason: str
    basis: str  # "counted", "rule of thumb" or, where the recipes are too few, "model"


@dataclass(frozen=True)
class Balance:
    tastes: dict[str, int]  # 0 absent, 1 noticeable, 2 clear, 3 dominant
    needs: tuple[Need, ...]  # most needed first
    excess: tuple[Need, ...]
    given: tuple[Reading, ...]
    warnings: tuple[str, ...]
    notes: tuple[str, ...]
    skipped: tuple[str, ...]
