"""What can do a food's job in a dish: the table's swaps first, then foods that the graph and the model find alike."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from kg.foods.table import Food, food_table
from kg.tables import CATEGORY
from recommender.advice.fixing.results import Substitute
from recommender.advice.fixing.swaps import KnownSwap, swap_table
from recommender.advice.flavours import JOBS, differences
from recommender.advice.kin import Kin
from recommender.advice.kitchen import FEW_RECIPES, Kitchen
from recommender.advice.screen import Allowed, Item
from recommender.models.base import POPULARITY

KNOWN, INFERRED = "known swap", "similar food"  # the kinds of substitute
TABLE, ROLE, CONTEXT, FACTS, SAME_CATEGORY, MOLECULES, RECIPE = (
    "table",
    "role",
    "context",
    "facts",
    "category",
    "molecules",
    "recipe",
)

# Chosen on one half of Recipe1MSubs' distinct pairs. Nothing else is taken from those swaps.
WEIGHTS = {ROLE: 1.0, CONTEXT: 3.0, FACTS: 1.5, SAME_CATEGORY: 0.3, POPULARITY: 0.45, MOLECULES: 0.3, RECIPE: 0.15}
_FIRST, _PEER, _FALLBACK = 12.0, 0.5, 1.0  # what the table adds to a swap for this job, to a peer, and to a last resort
_OWN = 3.0  # and to a swap for this job after the first, when no filter makes their order matter
# How alike a food must be, if the table does not offer it: with the same main job, a near one, or a particular one.
_ALIKE, _ALIKE_OTHERWISE, _ALIKE_PARTICULAR = 0.3, 0.4, 0.6
_NEAR_JOBS = (
    {"soft herb", "hardy herb"},
    {"fresh fruit", "dried fruit"},
    {"main vegetable", "root vegetable", "cooking green"},
    {"cooking green", "salad leaf"},
    {"melting cheese", "grating cheese", "crumbling cheese", "fresh curd"},
    {"cream", "milk", "soured dairy"},
    {"cooking fat", "solid fat"},
    {"stock", "cooking liquid"},
)
_IN_PART = "for up to"  # A swap with such a ratio leaves some of the food in the dish.
_ALIKE_IN_USE = 0.6  # Where the table lacks either food, the company that they keep must be this alike.
# Foods with one of these as their main job differ too much for likeness to make one stand in for another.
_PARTICULAR = frozenset(
    {"binder", "leavener", "gelling agent", "emulsifier", "colouring", "flavouring", "salty seasoning", "base"}
    | {"sauce", "spread", "confection", "garnish", "mixer", "brew", "savoury depth"}
)


class _Offer(NamedTuple):
    swap: KnownSwap
    columns: tuple[int, ...]
    bonus: float
    place: int | None  # among the swaps for this job, which keep their order


class Substitutes:
    def __init__(self, kitchen: Kitchen, kin: Kin) -> None:
        self._kitchen, self._kin = kitchen, kin
        self._jobs: dict[str, np.ndarray] = {}

    def of(self, item: Item, dish: list[int], foods: list[Food], allowed: Allowed, top: int) -> list[Substitute]:
        """The best stand-ins for `item`. `dish` and `foods` are the rest of the dish, in the run and in the table."""
        kitchen, cues = self._kitchen, swap_table().cues([*foods, *filter(None, [item.food])] if foods else ())
        offers: dict[int, _Offer] = {}
        for offer in self._offers(item, cues, allowed) if item.food else ():
            offers.setdefault(offer.columns[0], offer)
        parts = {name: WEIGHTS[name] * sign for name, sign in self.signs(item, dish).items()}
        scores = np.array(list(parts.values()), np.float64).sum(axis=0)
        parts[TABLE] = np.zeros(len(kitchen.names))
        for column, offer in offers.items():
            parts[TABLE][column] = (
                offer.bonus if offer.place is None else _FIRST + 1 / (1 + offer.place) - scores[column]
            )
        scores += parts[TABLE]
        fit = self._alike(item, parts) & allowed.mask
        fit[dish] = False
        fit[list(offers)] = True
        if item.column is not None:
            fit[item.column] = False
        columns = np.flatnonzero(fit)
        best = columns[np.argsort(-scores[columns], kind="stable")[:top]].tolist()
        return [self._item(item, column, offers.get(column), parts) for column in best]

    def signs(self, item: Item, dish: list[int]) -> dict[str, np.ndarray]:
        """What speaks for each ingredient as a stand-in, before weighting."""
        kitchen, nothing = self._kitchen, np.zeros(len(self._kitchen.names))
        column = item.column if item.column is not None or not item.food else kitchen.column_of(item.food)
        categories = set(kitchen.values(CATEGORY, column) if column is not None else ())
        signs = {
            ROLE: self._same_job(item.food.roles) if item.food and item.food.roles else nothing,
            CONTEXT: nothing if column is None else kitchen.vectors @ kitchen.vectors[column],
            FACTS: self._kin.shared_facts(item.food) if item.food else nothing,
            SAME_CATEGORY: np.isin(self._categories, list(categories)),
            POPULARITY: np.log1p(kitchen.counts),
            MOLECULES: nothing if column is None else kitchen.overlaps(column),
        }
        return signs | ({RECIPE: kitchen.lifts(dish)} if dish else {})

    def _offers(self, item: Item, cues: frozenset[str], allowed: Allowed) -> Iterator[_Offer]:
        """The table's swaps that the run has and the filters pass. A variety also has those of its parent."""
        assert item.food
        table, kitchen, line = swap_table(), self._kitchen, [item.food]
        while parent := table.parent(line[-1]):
            line.append(parent)
        own = next((swaps for food in line if (swaps := table.swaps(food, cues))), ())
        peers = next((sets for food in line if (sets := table.peers(food))), [])
        fallbacks = next((swaps for food in line if (swaps := table.fallbacks(food, cues))), ())
        if peers and not table.swaps(item.food, cues):  # Its own peers are closer than its parent's swaps.
            own, fallbacks = (), (*own, *fallbacks)
        ranked: list[tuple[KnownSwap, float, int | None]] = [
            (swap, _OWN * (1 + 1 / (1 + place)), place if allowed.rules or not place else None)
            for place, swap in enumerate(own)
        ]
        must_go = not allowed.admits(item.food) or (item.column is not None and not allowed.passes[item.column])
        for number, swaps in enumerate(peers):
            ranked += [(swap, _PEER * (1 + 1 / (1 + place)) / (1 + number), None) for place, swap in enumerate(swaps)]
        ranked += [(swap, _FALLBACK * (1 + 6 / (2 + place)) - 3, None) for place, swap in enumerate(fallbacks)]
        for swap, bonus, place in ranked:
            found = [kitchen.column_of(food) for food in swap.foods if food is swap.foods[0] or food.name != "water"]
            columns = tuple(column for column in found if column is not None)
            if len(columns) < len(found) or item.column in columns[:1] or not allowed.on_request[columns[0]]:
                continue
            if must_go and swap.ratio.startswith(_IN_PART):
                continue
            if all(allowed.beside[column] for column in columns[1:]) and all(map(allowed.admits, swap.foods)):
                yield _Offer(swap, columns, bonus, place)

    def _alike(self, item: Item, parts: dict[str, np.ndarray]) -> np.ndarray:
        context, facts = parts[CONTEXT] / WEIGHTS[CONTEXT], parts[FACTS] / WEIGHTS[FACTS]
        in_use = (parts[SAME_CATEGORY] > 0) & (context >= _ALIKE_IN_USE)
        if not item.food or not item.food.roles:
            return in_use
        same = self._main_roles == item.food.roles[0]
        least = np.where(same, _ALIKE, _ALIKE_OTHERWISE)
        least = np.where(same, _ALIKE_PARTICULAR, 1) if item.food.roles[0] in _PARTICULAR else least
        likeness = (context + facts) / 2 if context.any() else facts
        return np.where(self._main_roles == "", in_use, (parts[ROLE] > 0) & (likeness >= least) & (facts >= least / 2))

    def _item(self, item: Item, column: int, offer: _Offer | None, parts: dict[str, np.ndarray]) -> Substitute:
        kitchen, own = self._kitchen, {name: float(part[column]) for name, part in parts.items()}
        names, food = (
            tuple(kitchen.names[each] for each in (offer.columns if offer else [column])),
            kitchen.foods[column],
        )
        changes = differences(item.food, food) if item.food and food and len(names) == 1 else ""
        if offer:
            use, ratio, note = offer.swap.use, offer.swap.ratio, offer.swap.note or changes
            water = [
                each.name for each in offer.swap.foods[1:] if each.name == "water" and "water" in kitchen.vocabulary
            ]
            names, reason = (*names, *water), f"A well-known swap where {item.name} {use}."
        else:
            role = item.food.roles[0] if item.food and own[ROLE] else ""
            use, ratio, note = JOBS.get(role) or (f"is the {role}" if role else "is used in the same way"), "", changes
            kinds = [each.name for each in food_table().ancestors(food)[:2]] if food and item.food else []
            family = (
                next((each.name for each in food_table().ancestors(item.food)[:2] if each.name in kinds), "")
                if item.food
                else ""
            )
            job = "the same job" if self._main_roles[column] == role else "a near job"
            clauses = [f"{job} ({self._main_roles[column]})"] * bool(role) + [f"the same family ({family})"] * bool(
                family
            )
            clauses += ["used in similar dishes"] * bool(
                kitchen.tried[column] and own[CONTEXT] > 0.3 * WEIGHTS[CONTEXT]
            )
            reason = f"{'; '.join(clauses) or 'the same category'}.".capitalize()
        few, kind = bool(kitchen.counts[column] < FEW_RECIPES), KNOWN if offer else INFERRED
        untried = not kitchen.tried[column]
        return Substitute(names[0], sum(own.values()), reason, own, few, untried, use, ratio, note, names, kind)

    def _same_job(self, roles: tuple[str, ...]) -> np.ndarray:
        """1 for the same main job, and a half for a food that can do it or does a near one."""
        if roles[0] not in self._jobs:
            near = {roles[0]}.union(*(group for group in _NEAR_JOBS if roles[0] in group))
            can = [bool(food and (roles[0] in food.roles or near & {*food.roles[:1]})) for food in self._kitchen.foods]
            self._jobs[roles[0]] = np.where(self._main_roles == roles[0], 1, 0.5 * np.array(can))
        return self._jobs[roles[0]]

    @cached_property
    def _main_roles(self) -> np.ndarray:
        return np.array([food.roles[0] if food and food.roles else "" for food in self._kitchen.foods])

    @cached_property
    def _categories(self) -> np.ndarray:
        kitchen = self._kitchen
        return np.array([next(iter(kitchen.values(CATEGORY, column)), "") for column in range(len(kitchen.names))])
