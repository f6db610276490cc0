"""Amounts that look like mistakes: those that would be far likelier with another unit or decimal point."""

from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

import numpy as np

from recommender.advice.balance.encoding import log_grams
from recommender.advice.balance.portions import Portion
from recommender.advice.balance.proportions import Proportions

_MOST = 3  # slips in one recipe
_BLUR = 0.1  # in log grams: no table knows a spoonful's weight better


class Mistake(NamedTuple):
    written: str | None  # the unit that it needs; None for any
    meant: str | None  # None keeps the unit, and changes the number
    factor: float  # from what is written to what was meant
    readiness: float  # how often it is made, beside the others


MISTAKES = (
    Mistake(None, None, 1 / 10, 1.0),
    Mistake(None, None, 10, 0.3),
    Mistake(None, None, 1 / 100, 0.01),
    Mistake("tbsp", "tsp", 1 / 3, 3.0),
    Mistake("tsp", "tbsp", 3, 0.1),
    Mistake("cup", "tbsp", 1 / 16, 0.3),
    Mistake("cup", "tsp", 1 / 48, 0.3),
    Mistake("tsp", "cup", 48, 0.03),
    Mistake("lb", "oz", 1 / 16, 0.3),
    Mistake("kg", "g", 1 / 1000, 0.3),
    Mistake("g", "kg", 1000, 0.03),
    Mistake("l", "ml", 1 / 1000, 0.3),
)


class Suspect(NamedTuple):
    place: int  # among the portions
    mistake: Mistake
    evidence: float  # the log of the odds, but for a constant
    usual: tuple[float, ...] = ()  # grams: the low end of its range, the middle and the high end


def slips_in(portions: Sequence[Portion], title: str, proportions: Proportions) -> Iterator[Suspect]:
    """Each is mended before the next is looked for, as one wrong amount makes the right ones look odd."""
    mended, found = list(portions), set[int]()
    while len(found) < _MOST:
        suspect = likeliest(mended, title, proportions)
        if not suspect or suspect.evidence < proportions.customs.suspicion or suspect.place in found:
            return
        usual = proportions.for_each(mended, title).grams(proportions.chances)[suspect.place]
        yield suspect._replace(usual=tuple(usual.tolist()))
        found.add(suspect.place)
        mended[suspect.place] = mended[suspect.place].times(suspect.mistake.factor)


def likeliest(portions: Sequence[Portion], title: str, proportions: Proportions) -> Suspect | None:
    if sum(bool(each.grams) for each in portions) < 2:
        return None
    mixtures, written = proportions.for_each(portions, title), np.nan_to_num(log_grams(portions))
    shifts = np.log([1, *(mistake.factor for mistake in MISTAKES)])
    as_written, *as_meant = mixtures.log_density(written + shifts[:, None], _BLUR)
    suspects = [
        Suspect(place, mistake, meant[place] - as_written[place] + _prior(portion, mistake, proportions))
        for mistake, meant in zip(MISTAKES, as_meant, strict=True)
        for place, portion in enumerate(portions)
        if portion.grams and not portion.is_poured_away and mistake.written in (None, portion.unit)
    ]
    return max(suspects, key=lambda suspect: suspect.evidence, default=None)


def spoon_key(quantity: float | None) -> str:
    return f"{quantity:.2f}"


def _prior(portion: Portion, mistake: Mistake, proportions: Proportions) -> float:
    return log(mistake.readiness)
