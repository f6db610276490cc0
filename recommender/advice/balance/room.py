"""The questions about a dish's tastes and proportions."""

from functools import cached_property
from typing import Unpack

from kg.errors import MirepoixError, did_you_mean
from kg.foods.schema import TASTES
from kg.reading.recipe import Dish
from recommender.advice.balance.results import Balance
from recommender.advice.balance.tastes import AMOUNTS, Palate, tastes_of
from recommender.advice.options import Filters, Names, check_keywords, listed
from recommender.advice.room import Room, positive


class BalanceRoom(Room):
    def balance(
        self,
        ingredients: Dish,
        *,
        top: int = 5,
        taste: Names = None,
        skip_unknown: bool = False,
        **filters: Unpack[Filters],
    ) -> Balance:
        """A dish's tastes, what it needs and what is in excess, with foods that mend it. `taste` asks for one."""
        check_keywords(filters, Filters)
        allowed, asked = self._screen.allowed(filters, skip_unknown), [_taste(text) for text in listed(taste)]
        dish, warnings = self._given(self.read(ingredients), allowed, skip_unknown)
        offered, foods = (
            allowed.mask | (allowed.on_request & self.kitchen.staples & self.kitchen.tried),
            dish.foods,
        )
        offered[dish.columns] = False
        unknown = [self.kitchen.names[column] for column in dish.columns if not self.kitchen.foods[column]]
        notes = [f"The table of foods has no tastes for {', '.join(unknown)}."] if unknown else []
        return Balance(
            tastes_of(foods),
            tuple(self._palate.needs(dish.columns, foods, offered, positive(top), asked)),
            tuple(self._palate.excess(dish.columns, foods, offered, top)),
            dish.readings,
            tuple(warnings),
            (*dish.notes, *notes, AMOUNTS, *allowed.notes),
            dish.skipped,
        )

    @cached_property
    def _palate(self) -> Palate:
        return Palate(self.kitchen)


def _taste(text: str) -> str:
    if (taste := str(text).strip().lower()) not in TASTES:
        raise MirepoixError(
            f"There is no taste {text!r}.{did_you_mean(taste, TASTES)} The tastes: {', '.join(TASTES)}."
        )
    return taste
