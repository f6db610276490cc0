"""How much of each of a swap's foods it takes, as data. `docs/fixing.md` explains the notation."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from recommender.advice.amounts.wording import figure, unit_word

SHARE = "x"  # the unit of a multiple of the line's own amount
WEIGHT, VOLUME = "weight", "volume"
UNITS = ("g", "tsp", "tbsp", "cup", "clove")  # A piece has none.

_MEASURE = re.compile(rf"(?:(\d+) )?(\d+(?:/[1-9]\d*)?)(?:({SHARE})| ({'|'.join(UNITS)}))?")
_RATIO = re.compile(rf"(.+?)(?: for (.+?))?(?: by ({WEIGHT}|{VOLUME}))?")


class RatioAmount(NamedTuple):
    number: float
    unit: str | None

    @classmethod
    def parse(cls, text: str) -> "RatioAmount":
        """
        >>> RatioAmount.parse("1 1/2 tsp"), RatioAmount.parse("3/4x"), RatioAmount.parse("2")
        (RatioAmount(number=1.5, unit='tsp'), RatioAmount(number=0.75, unit='x'), RatioAmount(number=2.0, unit=None))
        """
        found = _MEASURE.fullmatch(text)
        if not found or not (number := float(int(found[1] or 0) + Fraction(found[2]))):
            raise ValueError(f"{text!r} is no amount. Write it as 3/4x, as 2, or with one of {', '.join(UNITS)}")
        return cls(number, found[3] or found[4])

    def words(self, food: str) -> str:
        unit = f" {unit_word(self.unit, self.number)}" if self.unit else ""
        return f"{figure(self.number, self.unit)}{unit} {food}"


@dataclass(frozen=True)
class Ratio:
    takes: tuple[RatioAmount, ...] = ()  # one for each food of the swap, or none if it is a matter of taste
    per: RatioAmount | None = None  # so much of the old food. A share does not depend on it.
    by: str = ""  # What a share is of: WEIGHT, VOLUME, or else whatever the line measures.

    @classmethod
    def parse(cls, text: str, foods: int) -> "Ratio":
        if text == "some":
            return cls()
        if not (found := _RATIO.fullmatch(text)):
            raise ValueError("it needs a ratio, such as 1x")
        takes = tuple(map(RatioAmount.parse, found[1].split(" + ")))
        per = RatioAmount.parse(found[2]) if found[2] else None
        if len(takes) != foods:
            raise ValueError(f"it has {foods} foods and {len(takes)} amounts")
        if (per is None) != all(each.unit == SHARE for each in takes) or (per and per.unit == SHARE):
            raise ValueError("an amount with a unit, and no other, needs a 'for', as in 3 tbsp for 1")
        return cls(takes, per, found[3] or "")

    def words(self, foods: list[str], old: str) -> str:
        """
        >>> Ratio.parse("1 tbsp + 3 tbsp for 1", 2).words(["flaxseed", "water"], "egg")
        '1 tbsp flaxseed and 3 tbsp water for each egg'
        >>> Ratio.parse("3/4x by volume", 1).words(["olive oil"], "butter")
        '¾ of the volume'
        """
        if not self.takes:
            return "to taste"
        if self == SAME:
            return "1:1"
        alone = len(foods) == 1
        parts = [
            self._share(each.number) + ("" if alone else f" {'of' if each.number == 1 else 'in'} {food}")
            if each.unit == SHARE
            else each.words(food)
            for each, food in zip(self.takes, foods, strict=True)
        ]
        listed = parts[0] if alone else f"{', '.join(parts[:-1])} and {parts[-1]}"
        if self.per is None:
            return listed
        per = self.per.words("" if self.per.unit else old).strip()
        return f"{listed} for each {per.removeprefix('1 ')}"

    def _share(self, number: float) -> str:
        of = self.by or "amount"
        if number == 1:
            return f"the same {of}"
        if number > 1:
            return f"twice the {of}" if number == 2 else f"{figure(number)} times the {of}"
        return f"{figure(number) if len(figure(number)) == 1 else Fraction(number).limit_denominator(20)} of the {of}"


SAME = Ratio((RatioAmount(1, SHARE),))
SAME_WEIGHT = Ratio(SAME.takes, by=WEIGHT)
