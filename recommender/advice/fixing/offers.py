"""The table's swaps for a food in its place, as far as the filters and the swaps' own limits allow them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations, takewhile
from typing import NamedTuple

from kg.foods.contents import facts_of_food
from kg.foods.diets import diet_named
from kg.foods.table import Food, food_table
from kg.reading.recipe import Ingredient
from recommender.advice.fixing.notation import holds
from recommender.advice.fixing.portions import is_within
from recommender.advice.fixing.ratios import SHARE, RatioAmount
from recommender.advice.fixing.slot import Slot
from recommender.advice.fixing.swaps import Job, KnownSwap, SwapPart, lineage, swap_table
from recommender.advice.judge import findings_in
from recommender.advice.kitchen import Kitchen
from recommender.advice.rules import MAY_CONTAIN
from recommender.advice.screen import Allowed
from recommender.advice.verdicts import Finding, request_for

# What the table adds to the score of a swap for this job, of a peer, and of a last resort.
_OWN, _PEER, _FALLBACK = 3.0, 0.5, 1.0
_NUTS = frozenset({"nut", "peanut"})


class Offer(NamedTuple):
    swap: KnownSwap
    bonus: float
    is_own: bool  # for this very job
    standing: tuple[int, ...]  # Where the food must go, the lowest comes first.


class Offers:
    """`must_go` says that the food breaks a rule. Only then may a swap ask for a particular product."""

    def __init__(self, kitchen: Kitchen, allowed: Allowed, slot: Slot, must_go: bool, in_recipe: bool) -> None:
        self._kitchen = kitchen
        self._allowed = allowed
        self._slot = slot
        self._must_go = must_go
        self._in_recipe = in_recipe
        table, foods = swap_table(), list(lineage(slot.food)) if slot.food else []
        self._own = next(filter(None, (table.job(food, slot.cues) for food in foods)), None)
        self._peers = next(filter(None, map(table.peers, foods)), [])
        fallback = next(filter(None, (table.fallback(food, slot.cues) for food in foods)), None)
        self._fallbacks = fallback.swaps if fallback else ()
        if self._own and self._peers and not table.job(foods[0], slot.cues):  # Its peers are closer than its parent.
            self._fallbacks = (*self._own.swaps, *self._fallbacks)
            self._own = None

    @property
    def hopeless(self) -> str:
        """Why nothing can do its job, if the table says so."""
        return self._own.hopeless if self._own else ""

    @property
    def is_covered(self) -> bool:
        """Whether the table has swaps for its job, allowed or not. Mere likeness is then no ground for another."""
        return bool(self._own or self._fallbacks)

    def all(self) -> list[Offer]:
        """One for each main food. One with a food that the run lacks is kept only where nothing else is as good."""
        ranked = [offer for offer in self._ranked() if self._fits(offer.swap)]
        offers = [each for offer in ranked if (each := self._allowed_form(offer))]
        if self._must_go:
            offers.sort(key=lambda offer: offer.standing)
        held = [offer for offer in offers if not self._is_lacking(offer.swap.parts[0])]
        better = takewhile(lambda offer: self._is_lacking(offer.swap.parts[0]), offers)
        first: dict[object, Offer] = {}
        for offer in [*better, *held] if self._must_go or not held else held:
            main = offer.swap.parts[0]
            first.setdefault(main.food if self.column(main) is None or main.labels else self.column(main), offer)
        return list(first.values())

    def column(self, part: SwapPart) -> int | None:
        return self._kitchen.column_of(part.food)

    def product(self, ingredient: Ingredient) -> SwapPart | None:
        """The same food, as it is to be bought so that it passes. The fewer words that takes, the better."""
        if ingredient.food is None:
            return None
        table, food = swap_table(), food_table().foods[ingredient.food]
        rules, ways = self._allowed.rules, []
        for more in (each for count in (0, 1, 2) for each in combinations(table.labels(food), count)):
            labels = tuple(dict.fromkeys([*ingredient.denials, *more]))
            bought = replace(ingredient, claims=(*ingredient.claims, *map(diet_named, labels)), denials=())
            own, *others = self._allowed.judge.items(bought, self._slot.line)
            if labels and (listed := food_table().named(" ".join([*labels, food.name]))):
                own = self._allowed.judge.item_of(listed)
            findings = findings_in([own], rules)
            doubts = [each for each in findings_in(others, rules) if each.status == MAY_CONTAIN]
            if (request := _request([*findings, *doubts])) is not None:
                ways.append(SwapPart(food, labels=labels, request=request))

        def clumsiness(part: SwapPart) -> tuple[int, ...]:
            unasked = set(map(diet_named, part.labels)) - {rule.label for rule in rules}
            return len(part.labels) + bool(part.request), len(part.labels), len(unasked), len(part.request)

        return min(ways, key=clumsiness, default=None)

    def warning(self, foods: Iterable[Food]) -> str:
        """Where one nut is ruled out, another is a risk."""
        nuts = [food.name for food in foods if _NUTS.intersection(_certain_contents(food))]
        if nuts and not all(map(self._allowed.admits, _plain_nuts())):
            return f"Warning: this has another nut ({nuts[0]}). People who react to one nut often react to others."
        return ""

    def _ranked(self) -> Iterator[Offer]:
        if self.hopeless:
            return
        for place, swap in enumerate(self._own.swaps if self._own else ()):
            yield Offer(swap, _OWN * (1 + 1 / (1 + place)), True, (0, swap.tier))
        for number, swaps in enumerate(self._peers):
            for place, swap in enumerate(swaps):
                is_near = self._slot.food and swap.parts[0].food.category == self._slot.food.category
                if is_near or not (self._must_go and self._fallbacks):
                    yield Offer(swap, _PEER * (1 + 1 / (1 + place)) / (1 + number), False, (1, 0))
        for place, swap in enumerate(self._fallbacks):
            yield Offer(swap, _FALLBACK * (1 + 6 / (2 + place)) - 3, False, (2, swap.tier))

    def _fits(self, swap: KnownSwap) -> bool:
        return holds(swap.when, self._slot.cues) and is_within(self._slot, swap.most)

    def _allowed_form(self, offer: Offer) -> Offer | None:
        swap, in_turn = offer.swap, False
        if swap.keeps_some and self._must_go:
            return None
        parts, takes = list[SwapPart](), list[RatioAmount]()
        for place, part in enumerate(swap.parts):
            amounts = swap.ratio.takes[place : place + 1]
            if allowed := self._allowed_part(part, is_main=not place):
                parts.append(allowed)
                takes += amounts
            elif len(swap.parts) > 1 and (inner := self._in_turn(part, is_main=not place)):
                parts += inner.parts
                shares = [each.number for each in inner.ratio.takes]
                takes += [each._replace(number=each.number * share) for each in amounts for share in shares]
                in_turn = True
            else:
                return None
        if self._is_the_food(parts[0], len(parts) == 1):
            return None
        ratio = replace(swap.ratio, takes=(*takes, *swap.ratio.takes[len(swap.parts) :]))
        asks, (group, tier) = any(part.request for part in parts), offer.standing
        group = 3 if group == 1 and asks else group
        standing = (
            bool(self.warning(part.food for part in parts)),
            in_turn,
            group,
            self._is_lacking(parts[0]),
            tier,
            asks,
        )
        return offer._replace(swap=swap._replace(parts=tuple(parts), ratio=ratio), standing=standing)

    def _is_lacking(self, part: SwapPart) -> bool:
        """A recipe is cooked from the shops, and not from the run."""
        return self.column(part) is None and not self._in_recipe and (part.food.larder or not self._must_go)

    def _is_the_food(self, part: SwapPart, is_alone: bool) -> bool:
        name, column = self._slot.ingredient.name, self.column(part)
        if part.food is self._slot.food:
            return True
        return is_alone and not self._must_go and column is not None and self._kitchen.names[column] == name

    def _allowed_part(self, part: SwapPart, is_main: bool) -> SwapPart | None:
        """The food, or the kind of it that the cook has, with what to ask for."""
        if part.food.name == "water" and not is_main:
            return part
        for food in dict.fromkeys([*self._allowed.at_hand(part.food), part.food]):
            request = self._allowed.request(food)
            if request is not None and (self._must_go or not request) and self._is_wanted(food, is_main):
                return part._replace(food=food, request=request)
        return None

    def _is_wanted(self, food: Food, is_main: bool) -> bool:
        kitchen, wanted = self._kitchen, self._allowed.wanted
        if (column := kitchen.column_of(food)) is None:
            return bool(wanted.all()) or food in (self._allowed.among or ())
        return bool(wanted[column] or (kitchen.staples[column] and not is_main))

    def _in_turn(self, part: SwapPart, is_main: bool) -> KnownSwap | None:
        """The first swap for a part that cannot be had, of those whose amounts are all shares of it."""
        job: Job | None = swap_table().job(part.food, self._slot.cues)
        for swap in job.swaps if job else ():
            if swap.keeps_some or not holds(swap.when, self._slot.cues) or not swap.ratio.takes:
                continue
            parts = [self._allowed_part(each, is_main and not place) for place, each in enumerate(swap.parts)]
            if all(parts) and all(each.unit == SHARE for each in swap.ratio.takes):
                return swap._replace(parts=tuple(filter(None, parts)))
        return None


def _request(findings: list[Finding]) -> str | None:
    """One request for all that a name holds: "chocolate cereal" is bought as one product."""
    if not findings or any(each.item.facts is None for each in findings):
        return request_for(findings)
    words = tuple({word for each in findings for word in each.contents})
    first = findings[0].item
    whole = first._replace(facts=first.facts and first.facts._replace(contains=words, possible=words))
    return request_for([each._replace(item=whole) for each in findings])


def _certain_contents(food: Food) -> set[str]:
    facts = facts_of_food(food.name)
    return set(facts.contains).difference(facts.possible)


@cache
def _plain_nuts() -> list[Food]:
    foods = food_table().foods.values()
    return [
        food
        for food in foods
        if food.category == "nut and seed" and not food.made_of and _NUTS.intersection(food.contains)
    ]
