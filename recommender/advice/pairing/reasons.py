"""One short sentence for a suggestion: what the food does for the dish, and how cooks use the pair."""

import math
import re
from typing import NamedTuple

import numpy as np

from kg.totals import Grouping, Totals
from recommender.advice.flavours import Claim, Fact, is_structural, proper, what_it_does
from recommender.advice.kin import Kin
from recommender.advice.kitchen import FEW_RECIPES, Kitchen
from recommender.advice.pairing.results import Ground

_ABOVE_CHANCE = 1.25
_TYPICAL_SHARE, _TYPICAL_LIFT = 0.25, 2  # A dish or a cuisine is named if it has so much of a pair, and so much more.
_BRIDGES, _ALIKE = 8, 0.5  # A hunch may rest on one of so many foods, if it is at least so alike,
_FIRM, _FIRM_RATIO = 8, 1.5  # and on a habit of so many recipes, and so many times chance.
_ALIKE_IF_RARE = 0.3  # The model knows a rare food less well, so all its likenesses are lower.
_GO_BETWEEN_RATIO = 3

Pair = tuple[int, int]


class Reason(NamedTuple):
    grounds: tuple[Ground, ...]
    facts: tuple[Fact, ...]  # what it takes from the table
    pairs: tuple[Pair, ...]  # the pairs whose counts it quotes, the given side first

    @property
    def text(self) -> str:
        line = re.sub("; (?=but |which |so )", ", ", "; ".join(ground.text for ground in self.grounds))
        return f"{line[0].upper()}{line[1:]}."


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def times_chance(totals: Totals, first: int, second: int, count: int) -> float | None:
    """Rounded half up, as SPARQL rounds: to a tenth below 3. None where the recipes are too few to tell."""
    if count < FEW_RECIPES:
        return None
    seen, by_chance = int(count) * totals.recipes, int(totals.foods[first]) * int(totals.foods[second])
    steps = 10 if seen < 3 * by_chance else 1
    return (2 * seen * steps + by_chance) // (2 * by_chance) / steps


class Reasons:
    """The reasons for any candidate, given one dish."""

    def __init__(self, kitchen: Kitchen, kin: Kin, given: list[int]) -> None:
        self._kitchen, self._kin, self._totals = kitchen, kin, kitchen.totals.by_kind
        self._given = [column for column in given if not kitchen.staples[column]] or given
        self._counts = np.array([self._totals.partners(column) for column in self._given])
        self._own = np.array([kitchen.own.by_kind.partners(column) for column in self._given]) if kitchen.own else None

    def support(self, candidate: int) -> int:
        """The most recipes that have it with any one given ingredient."""
        return int((self._counts[:, candidate] + (0 if self._own is None else self._own[:, candidate])).max())

    def of(self, candidate: int, is_hunch: bool = False) -> Reason:
        partners = self._partners(candidate)
        claim = self._claim(candidate, [partner for partner, _ in partners])
        grounds = [Ground(claim.text, "model-labelled")] if claim else []
        (partner, count), pairs = partners[0], []
        if self._own is not None and self._own[:, candidate].any():
            place = int(self._own[:, candidate].argmax())
            name, own = self._kitchen.names[self._given[place]], self._own[place, candidate]
            grounds.append(Ground(f"with {name} in {own:,} of your own recipes", "counted"))
            pairs.append((self._given[place], candidate))
        if self._is_habit(partner, candidate, count):
            cited = [each for each in partners[:2] if self._is_habit(each[0], candidate, each[1])]
            cited = cited if len(self._given) == 2 else cited[:1]
            grounds.append(Ground(self._habit(candidate, cited), "counted"))
            pairs += [(other, candidate) for other, _ in cited]
        elif not pairs:
            grounds.append(Ground(self._no_habit(partner, candidate, count), "counted"))
            pairs.append((partner, candidate))
            if is_hunch or count < FEW_RECIPES:
                found = self._bridge(candidate) or self._go_between(partner, candidate)
                more, quoted = found or ([Ground("so only the model's guess", "model")], [])
                grounds, pairs = grounds + more, pairs + quoted
        return Reason(tuple(grounds), claim.facts if claim else (), tuple(dict.fromkeys(pairs)))

    def _partners(self, candidate: int) -> list[tuple[int, int]]:
        """The given ingredients, each with its count, the one whose count says most first."""

        def weight(pair: tuple[int, int]) -> tuple[bool, float]:
            ratio = times_chance(self._totals, pair[0], candidate, pair[1]) or 0
            if ratio < _ABOVE_CHANCE:
                return False, pair[1]
            return True, math.sqrt(pair[1]) * math.log(ratio)

        return sorted(zip(self._given, self._counts[:, candidate].tolist(), strict=True), key=weight, reverse=True)

    def _claim(self, candidate: int, partners: list[int]) -> Claim | None:
        names, foods = self._kitchen.names, self._kitchen.foods
        dish = {names[column]: food for column in partners if (food := foods[column])}
        return what_it_does(names[candidate], food, dish) if (food := foods[candidate]) else None

    def _is_habit(self, first: int, second: int, count: int) -> bool:
        return (times_chance(self._totals, first, second, count) or 0) >= _ABOVE_CHANCE

    def _habit(self, candidate: int, cited: list[tuple[int, int]]) -> str:
        (partner, count), names = cited[0], self._kitchen.names
        if len(cited) > 1:
            return f"with {names[partner]} in {self._recipes(count)} and with {names[cited[1][0]]} in {cited[1][1]:,}"
        text = f"with {names[partner]} in {self._recipes(count)}"
        text += f", {times_chance(self._totals, partner, candidate, count):,g} times chance"
        dish = self._typical(self._totals.dishes, partner, candidate, count)
        if dish and dish not in f"{names[partner]} {names[candidate]}":
            return f"{text}, often in {_dishes(dish)}"
        cuisine = self._typical(self._totals.cuisines, partner, candidate, count)
        return f"{text}, often {proper(cuisine)}" if cuisine else text

    def _no_habit(self, partner: int, candidate: int, count: int) -> str:
        name = self._kitchen.names[partner]
        if count >= FEW_RECIPES:
            usual = count * _ABOVE_CHANCE > self._totals.expected(partner)[candidate]
            return f"with {name} in {self._recipes(count)}, {'about as often as' if usual else 'less than'} by chance"
        if count:
            return f"with {name} in only {self._recipes(count)}"
        return f"with {name if len(self._given) == 1 else 'each of these'} in {self._recipes(0)}"

    def _bridge(self, candidate: int) -> tuple[list[Ground], list[Pair]] | None:
        """A habit that one of the two has with a food like the other."""
        best, found, names = 0.0, None, self._kitchen.names
        for given in self._given[:_BRIDGES]:
            for thin, other in (given, candidate), (candidate, given):
                counts, least = self._totals.partners(other), _ALIKE if self._kin.attested[thin] else _ALIKE_IF_RARE
                for kin, likeness in zip(*map(np.ndarray.tolist, self._kin.nearest(thin, _BRIDGES)), strict=True):
                    count = int(counts[kin])
                    ratio = times_chance(self._totals, kin, other, count) or 0
                    if likeness < least or ratio < _FIRM_RATIO or count < _FIRM or kin in (*self._given, candidate):
                        continue
                    if (strength := likeness**3 * math.log(count) * math.log(ratio)) > best:
                        best, found = strength, (thin, kin, other, count)
        if found is None:
            return None
        thin, kin, other, count = found
        like = f"{'it' if thin == candidate else names[thin]} is like {names[kin]}"
        habit = f"which is with {'it' if other == candidate else names[other]} in {self._recipes(count)}"
        pair = (other, kin) if thin == candidate else (kin, other)
        return [Ground(f"but {like}", "model"), Ground(habit, "counted")], [pair]

    def _go_between(self, partner: int, candidate: int) -> tuple[list[Ground], list[Pair]] | None:
        """A third food with which each of the two is a habit."""
        totals, both = self._totals, (partner, candidate)
        counts = np.array([totals.partners(column) for column in both])
        ratios = counts / np.maximum([totals.expected(column) for column in both], 1e-9)
        firm = (counts >= _FIRM).all(axis=0) & (ratios >= _GO_BETWEEN_RATIO).all(axis=0) & ~self._kitchen.staples
        strengths = np.where(firm, np.log(counts.min(axis=0) + 1) * np.log(ratios.min(axis=0) + 1), 0)
        for third in np.argsort(-strengths, kind="stable")[:_BRIDGES].tolist():
            if firm[third] and third not in self._given and not is_structural(self._kitchen.foods[third]):
                figures = f"{counts[0, third]:,} and {self._recipes(int(counts[1, third]))}"
                text = f"but both go with {self._kitchen.names[third]} ({figures})"
                return [Ground(text, "counted")], [(column, third) for column in both]
        return None

    def _typical(self, grouping: Grouping, first: int, second: int, count: int) -> str | None:
        label, share = self._totals.leader(grouping, first, second) or ("", 0)
        if share < max(FEW_RECIPES, _TYPICAL_SHARE * count):
            return None
        usual = grouping.sizes[np.searchsorted(grouping.names, label)] / self._totals.recipes
        return label if share / count >= _TYPICAL_LIFT * usual else None

    def _recipes(self, count: int) -> str:
        words = self._totals.in_words(count)
        return words.replace("recipe", "public recipe") if self._kitchen.own else words


def _dishes(kind: str) -> str:
    """The plural, where a cook would use one.

    >>> [_dishes(kind) for kind in ("pie", "curry", "sandwich", "pasta")]
    ['pies', 'curries', 'sandwiches', 'pasta']
    """
    if kind in ("pasta", "bread", "ice cream", "candy"):
        return kind
    return f"{kind[:-1]}ies" if kind.endswith("y") else f"{kind}es" if kind.endswith("h") else f"{kind}s"
