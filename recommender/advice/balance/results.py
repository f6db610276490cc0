"""The answers about a dish's tastes and proportions."""

from dataclasses import dataclass

from recommender.advice.results import Reading


@dataclass(frozen=True)
class Need:
    """A taste that a dish lacks, or has in excess."""

    taste: str
    ingredients: tuple[str, ...]  # foods that mend it, best first
    reason: str
    basis: str  # "weighed", "counted", "rule of thumb", "asked" or, where the recipes are too few, "model"


@dataclass(frozen=True)
class Level:
    """A dish's salt, sugar, fat or acid, as a share of the weight of its ingredients."""

    what: str
    percent: float
    low: float  # Eight in ten dishes of its kind are between `low` and `high`.
    high: float
    verdict: str  # "low", "usual" or "high"
    text: str
    at_least: bool  # A line without an amount adds more.


@dataclass(frozen=True)
class Slip:
    """An amount that looks like a mistake."""

    line: str
    ingredient: str
    meant: str  # the amount that was probably meant
    reason: str


@dataclass(frozen=True)
class Balance:
    tastes: dict[str, int]  # 0 absent, 1 noticeable, 2 clear, 3 dominant
    needs: tuple[Need, ...]  # most needed first
    excess: tuple[Need, ...]
    given: tuple[Reading, ...]
    warnings: tuple[str, ...]
    notes: tuple[str, ...]
    skipped: tuple[str, ...]
    kind: str | None = None  # of dish, that `levels` compares it with. These three need amounts.
    levels: tuple[Level, ...] = ()
    slips: tuple[Slip, ...] = ()


@dataclass(frozen=True)
class Dose:
    """How much of a food such a dish usually takes."""

    grams: float
    low: float  # Eight in ten such dishes are between `low` and `high` grams.
    high: float
    text: str  # `grams` in the recipe's own measures
    range: str


@dataclass(frozen=True)
class HowMuch(Dose):
    ingredient: str
    basis: str  # "this recipe" or, for a dish without amounts, "a usual recipe"
    recipes: int  # the lines with this food that were learned from. With 0, it rests on foods like it.
    given: tuple[Reading, ...]
    notes: tuple[str, ...]
    skipped: tuple[str, ...]
