"""One sentence for a suggestion, about the pair: the user's word or a cook's why, a dish that shows it, the count."""

from collections.abc import Sequence
from typing import NamedTuple

from recommender.advice.flavours import Fact, what_it_does
from recommender.advice.kitchen import FEW_RECIPES, Kitchen
from recommender.advice.pairing.counts import ABOVE_CHANCE, Count, Pair, Tally
from recommender.advice.pairing.plate import Plate
from recommender.advice.pairing.results import Ground
from recommender.advice.pairing.sayings import Sayings

_JOINING = "but ", "so "


class Reason(NamedTuple):
    grounds: tuple[Ground, ...]
    facts: tuple[Fact, ...] = ()  # what it takes from the table of foods
    pairs: tuple[Pair, ...] = ()  # the pairs whose counts it quotes, the given side first

    @property
    def text(self) -> str:
        """The last of its model-labelled clauses is marked as such."""
        line, mark = "", " (model-labelled)"
        for ground in reversed(self.grounds):
            text = ground.text
            if ground.source == "model-labelled":
                text, mark = text + mark, ""
            line = f"{text}{', ' if line.startswith(_JOINING) else '; '}{line}" if line else text
        return f"{line[0].upper()}{line[1:]}."

    def then(self, other: "Reason") -> "Reason":
        if not self.grounds:
            return other
        return Reason(self.grounds + other.grounds, self.facts + other.facts, self.pairs + other.pairs)


_NOTHING = Reason(())


class Reasons:
    """The reasons for some candidates, given one dish."""

    def __init__(self, kitchen: Kitchen, tally: Tally, plate: Plate, candidates: Sequence[int]) -> None:
        self._kitchen, self._tally, self._plate = kitchen, tally, plate
        self.sayings = Sayings(kitchen, plate)
        self._given = [column for column in plate.given if column in plate.telling or not kitchen.staples[column]]
        self._places = {column: place for place, column in enumerate(self._given)}
        self._scope = ", counting all courses" if plate.is_unusual else ""  # Most are then of another.
        self._has_own = bool(plate.own or kitchen.own)
        self._counts = dict(zip(candidates, tally.totals.table(candidates, self._given).tolist(), strict=True))
        own = kitchen.own.by_kind.table(candidates, self._given).tolist() if kitchen.own else []
        self._own = dict(zip(candidates, own, strict=False))

    def support(self, candidate: int) -> int:
        """The most recipes that have it with any one given ingredient."""
        counts = self._counts[candidate]
        return max(map(sum, zip(counts, self._own[candidate], strict=True)) if self._own else counts)

    def of(self, candidate: int, is_new: bool = False) -> Reason:
        """`is_new`: it is offered as a surprise, so the reason ends with how seldom the main food has it."""
        yours = self.ruling(candidate).then(self._in_own_recipes(candidate)) if self._has_own else _NOTHING
        if is_new and not yours.grounds:
            return self._as_surprise(candidate)
        if said := self.sayings.about(candidate):
            told = Reason(tuple(Ground(saying.text, "model-labelled") for saying in said))
            count = self._weightiest(candidate, [saying.given for saying in said])
            return yours.then(told).then(self._backing(count, named=len(self._plate.given) > 1))
        best = self._weightiest(candidate, self._plate.telling)
        best = best if best.recipes >= FEW_RECIPES else self._weightiest(candidate, self._given)
        if best.recipes >= FEW_RECIPES:
            claim = self._claim(candidate, alone=not (best.is_habit or best.at_least))
            return yours.then(claim).then(self._beside_chance(best))
        return yours if yours.grounds else self._as_hunch(candidate, best)

    def _weightiest(self, candidate: int, given: Sequence[int]) -> Count:
        """Its count with that one of `given` whose count says most."""
        recipes = self._counts[candidate]
        counts = [self._tally.of(column, candidate, recipes[self._places[column]]) for column in given]
        return max(counts, key=lambda count: count.weight) if len(counts) > 1 else counts[0]

    def ruling(self, candidate: int) -> Reason:
        if (ruling := self._plate.own.get(candidate)) is None:
            return _NOTHING
        food, partner, liked, why = ruling.pairing
        text = f"you {'pair' if liked else 'ruled out'} {partner} with {food}"
        return Reason((Ground(f"{text}: {why.rstrip('.')}" if why else text, "yours"),))

    def _in_own_recipes(self, candidate: int) -> Reason:
        if not any(counts := self._own.get(candidate, ())):
            return _NOTHING
        given = self._given[counts.index(max(counts))]
        return _counted(f"with {self._kitchen.names[given]} in {max(counts):,} of your own recipes", (given, candidate))

    def _backing(self, count: Count, named: bool) -> Reason:
        """The count that follows a cook's word. A handful of recipes adds nothing to it, but its kind's habit may."""
        if count.recipes < FEW_RECIPES:
            return self._of_kinds(count)
        partner = f"with {self._kitchen.names[count.given]} " if named else "together "
        return _counted(f"{partner}{self._tally.in_words(count)}{self._scope}", count[:2])

    def _of_kinds(self, count: Count) -> Reason:
        if (found := self._tally.of_kinds(count.given, count.other)) is None:
            return _NOTHING
        names = self._kitchen.names
        kind, other = (found.other, found.given) if found.given == count.given else (found.given, found.other)
        return _counted(f"{names[kind]} of any kind is with {names[other]} {self._tally.in_words(found)}", found[:2])

    def _beside_chance(self, count: Count) -> Reason:
        where = self._plate.is_judged and not self._plate.cuisine  # Else it might name another than was asked for.
        text = f"with {self._kitchen.names[count.given]} {self._tally.in_words(count, where)}"
        if count.ratio is not None and not count.is_habit:
            text += f", {'about as often as' if count.ratio * ABOVE_CHANCE > 1 else 'less than'} by chance"
        return _NOTHING if count.at_least and not count.recipes else _counted(text + self._scope, count[:2])

    def _as_hunch(self, candidate: int, count: Count) -> Reason:
        """Too few recipes have the pair, and no cook names it."""
        if count.recipes:
            seldom = self._beside_chance(count)
        else:
            seldom = self._beside_chance(count._replace(given=self._plate.mains[0]))
        support = self._of_kinds(count)
        support = support if support.grounds else self._by_likeness(candidate)
        if not support.grounds:
            return seldom.then(Reason((Ground(f"{'so ' if seldom.grounds else ''}only the model's guess", "model"),)))
        return _despite(seldom, support)

    def _as_surprise(self, candidate: int) -> Reason:
        said, mains = self.sayings.about(candidate), self._plate.mains
        if not any(each.given in mains for each in said) and (like := self.sayings.by_likeness(candidate, not said)):
            said = [like, *said[:1]]
        support = Reason(tuple(Ground(each.text, "model-labelled") for each in said))
        if not said and (habit := self._weightiest(candidate, self._plate.telling)).is_habit:
            support = self._beside_chance(habit)
        if not support.grounds:
            support = Reason((Ground("the pattern of other pairs suggests it", "model"),))
        count = self._tally.of(next((each.given for each in said if each.given in mains), mains[0]), candidate)
        seldom = f"yet with {self._kitchen.names[count.given]} in {'only ' * bool(count.recipes)}"
        return support if count.at_least else support.then(_counted(seldom + self._tally.recipes(count), count[:2]))

    def _by_likeness(self, candidate: int) -> Reason:
        saying = self.sayings.by_likeness(candidate)
        return Reason((Ground(saying.text, "model-labelled"),)) if saying else _NOTHING

    def _claim(self, candidate: int, alone: bool = False) -> Reason:
        """What the table of foods says. A rule of thumb about two foods is only given where recipes bear it out."""
        names, foods = self._kitchen.names, self._kitchen.foods
        dish = {} if alone else {names[column]: food for column in self._plate.mains if (food := foods[column])}
        claim = what_it_does(names[candidate], food, dish) if (food := foods[candidate]) else None
        return Reason((Ground(claim.text, "model-labelled"),), claim.facts) if claim else _NOTHING


def _counted(text: str, pair: Pair) -> Reason:
    return Reason((Ground(text, "counted"),), (), (pair,))


def _despite(doubt: Reason, support: Reason) -> Reason:
    first, *rest = support.grounds
    turned = Ground(f"but {first.text}", first.source) if doubt.grounds else first
    return doubt.then(support._replace(grounds=(turned, *rest)))
