"""What `nutrition` and `cost` answer."""

from dataclasses import dataclass

Nutrients = dict[str, float | None]  # kcal, sodium in mg and the rest in g. None is unknown, and never 0.


@dataclass(frozen=True)
class NutritionLine:
    """One food of a line. If it was not counted, `left_out` says why."""

    line: str
    food: str  # with its form, as it was counted: "rice, cooked"
    grams: float | None = None  # that are eaten
    nutrients: Nutrients | None = None
    share: float | None = None  # of the energy that was counted
    source: str = ""  # the record, such as "sr28:01077", or "own"
    assumed: tuple[str, ...] = ()
    left_out: str = ""


@dataclass(frozen=True)
class Nutrition:
    """An estimate of what a recipe holds."""

    total: Nutrients
    per_serving: Nutrients | None  # None if the servings are not known
    servings: float | None
    missing: tuple[str, ...]  # the lines that were not counted, or not in full
    incomplete: tuple[str, ...]  # the nutrients whose total is only a lower bound
    lines: tuple[NutritionLine, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class CostLine:
    """One food of a line. If it has no cost, `left_out` says why."""

    line: str
    cost: float | None = None
    share: float | None = None  # of the cost that was counted
    price: str = ""  # the row of the price list: "milk: 1.6 for 2 l"
    assumed: tuple[str, ...] = ()
    left_out: str = ""


@dataclass(frozen=True)
class Cost:
    """What a recipe's amounts cost. Nothing in it is rounded."""

    total: float | None  # None if no line has a cost
    per_serving: float | None  # None too if the servings are not known
    servings: float | None
    currency: str  # as the price list writes it, if it does
    missing: tuple[str, ...]  # the lines that were not counted, or not in full
    lines: tuple[CostLine, ...]
    notes: tuple[str, ...]
