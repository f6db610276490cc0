"""Amounts that look like mistakes: those that would be far likelier with another unit or decimal point."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import log
from typing import NamedTuple

import numpy as np

from recommender.advice.balance.encoding import log_grams
from recommender.advice.balance.portions import MEASURED_UNITS, VAGUE_UNITS, WeighedFood
from recommender.advice.balance.proportions import Proportions

_MOST = 3  # slips in one recipe
_ORDINARY, _MOST_TELLING = 1.5, 4.0  # the log odds that the number before a tablespoon may add


class Mistake(NamedTuple):
    written: str | None  # the unit that it needs; None for any
    meant: str | None  # None keeps the unit, and changes the number
    factor: float  # from what is written to what was meant
    readiness: float  # how readily it is suspected, as chosen on validation recipes


_SPOONS = Mistake("tbsp", "tsp", 1 / 3, 1.0)
MISTAKES = (
    Mistake(None, None, 1 / 10, 1.0),
    Mistake(None, None, 10, 0.1),
    Mistake(None, None, 1 / 100, 0.005),
    _SPOONS,
    Mistake("tsp", "tbsp", 3, 0.03),
    Mistake("cup", "tbsp", 1 / 16, 0.1),
    Mistake("cup", "tsp", 1 / 48, 0.05),
    Mistake("tsp", "cup", 48, 0.01),
    Mistake("lb", "oz", 1 / 16, 0.1),
    Mistake("kg", "g", 1 / 1000, 0.3),
    Mistake("g", "kg", 1000, 0.03),
    Mistake("l", "ml", 1 / 1000, 0.3),
)


class Suspect(NamedTuple):
    place: int  # among the portions
    mistake: Mistake
    evidence: float  # the log of the odds, but for a constant


def slips_in(portions: Sequence[WeighedFood], title: str, proportions: Proportions) -> Iterator[Suspect]:
    """Each is mended before the next is looked for, as one wrong amount makes the right ones look odd."""
    mended, found = list(portions), set[int]()
    while len(found) < _MOST:
        suspect = next(iter(suspects_in(mended, title, proportions)), None)
        if not suspect or suspect.evidence < proportions.customs.suspicion or suspect.place in found:
            return
        yield suspect
        found.add(suspect.place)
        mended[suspect.place] = mended[suspect.place].times(suspect.mistake.factor)


def suspects_in(portions: Sequence[WeighedFood], title: str, proportions: Proportions) -> list[Suspect]:
    """Every mistake that each amount could be, the likeliest first."""
    if sum(bool(each.grams) for each in portions) < 2:
        return []
    mixtures, written = proportions.for_each(portions, title), np.nan_to_num(log_grams(portions))
    shifts = np.log([1, *(mistake.factor for mistake in MISTAKES)])
    as_written, *as_meant = mixtures.log_density(written + shifts[:, None])
    evidence = np.array(as_meant) - as_written + np.log([[mistake.readiness] for mistake in MISTAKES])
    evidence[MISTAKES.index(_SPOONS)] += _tells(portions, proportions.customs.spoons)
    suspects = [
        Suspect(place, mistake, row[place])
        for mistake, row in zip(MISTAKES, evidence.tolist(), strict=True)
        for place, portion in enumerate(portions)
        if portion.food in proportions.customs.lines and _may_be(mistake, portion)
    ]
    return sorted(suspects, key=lambda suspect: -suspect.evidence)


def spoon_habits(portions: Iterable[WeighedFood]) -> dict[str, float]:
    """For each number, the log of how much more often it stands before a teaspoon than before a tablespoon."""
    counts = Counter((each.unit, _key(each)) for each in portions if each.unit in ("tsp", "tbsp"))
    odds = {key: (counts["tsp", key] + 1) / (counts["tbsp", key] + 1) for _, key in counts}
    return {key: round(log(each), 2) for key, each in odds.items()}


def _may_be(mistake: Mistake, portion: WeighedFood) -> bool:
    """Nobody mistypes a pinch, and a small count is a matter of taste: two cardamom pods are no slip for twenty."""
    if not portion.grams or portion.is_poured_away or portion.unit in VAGUE_UNITS:
        return False
    return mistake.written in (None, portion.unit) and (mistake.factor < 1 or portion.unit in MEASURED_UNITS)


def _tells(portions: Sequence[WeighedFood], habits: Mapping[str, float]) -> np.ndarray:
    """Americans hardly write "¼ tbsp". It tells little in a metric recipe, or in one whose writer does so twice."""
    tells = np.array([habits.get(_key(each), 0.0) if each.unit == "tbsp" else 0.0 for each in portions])
    is_a_habit = (tells > _ORDINARY).sum() > 1 or any(each.unit in ("g", "kg", "ml", "l") for each in portions)
    return np.minimum(tells, _ORDINARY if is_a_habit else _MOST_TELLING)


def _key(portion: WeighedFood) -> str:
    return f"{portion.quantity:.2f}"
