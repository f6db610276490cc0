"""The questions about a dish's tastes and proportions."""

from functools import cached_property
from typing import TYPE_CHECKING, Unpack

from kg.errors import MirepoixError, did_you_mean
from kg.foods.schema import TASTES
from kg.reading.recipe import Dish, Recipe
from recommender.advice.balance.results import Balance, HowMuch
from recommender.advice.balance.tastes import tastes_of
from recommender.advice.dish import given_in, read_one
from recommender.advice.options import Filters, Names, check_keywords, listed
from recommender.advice.room import Room, positive

if TYPE_CHECKING:
    from recommender.advice.balance.palate import Palate
    from recommender.advice.balance.weighing import Weighing

_LABELLED = "Tastes are model-labelled. Taste as you go."
_BY_PRESENCE = "Without amounts, a pinch counts as much as a cup."
_OTHER_WORDS = {
    "sweet": ("sugar", "sugary"),
    "sour": ("acid", "acidic", "tart", "sharp", "vinegary"),
    "salty": ("salt",),
    "umami": ("savoury", "savory"),
    "fat": ("fatty", "rich", "greasy", "oily"),
    "hot": ("heat", "spicy"),
}
_TASTE_OF = {word: taste for taste in TASTES for word in (taste, *_OTHER_WORDS.get(taste, ()))}


class BalanceRoom(Room):
    """Each method imports its own arithmetic, which other questions never need."""

    def balance(
        self,
        ingredients: Dish,
        *,
        top: int = 5,
        taste: Names = None,
        too: Names = None,
        skip_unknown: bool = False,
        **filters: Unpack[Filters],
    ) -> Balance:
        """A dish's tastes, what it needs and what is in excess, with foods that mend it.

        `taste` asks for foods with a taste, and `too="salty"` for those that offset one. With amounts, `levels` weighs
        its salt, sugar, fat and acid against dishes of its kind, and `slips` has amounts that look like mistakes.
        """
        from recommender.advice.balance.palate import Tasting

        check_keywords(filters, Filters)
        kitchen, allowed = self.kitchen, self._screen.allowed(filters, skip_unknown)
        asked, unwanted = _tastes(taste), _tastes(too)
        dish, warnings = self._given(self.read(ingredients), allowed, skip_unknown)
        weighing = self._weighing(dish.recipe)
        offered = allowed.mask | (allowed.on_request & kitchen.staples & kitchen.tried)
        tasting = Tasting(dish, weighing, offered, positive(top))
        unknown = [kitchen.names[column] for column in dish.columns if not kitchen.foods[column]]
        notes = [f"The table of foods has no tastes for {', '.join(unknown)}."] if unknown else []
        return Balance(
            weighing.tempered(tastes_of(dish.foods)),
            tuple(self._palate.needs(tasting, asked, unwanted)),
            tuple(self._palate.excess(tasting, unwanted)),
            dish.readings,
            tuple(warnings),
            (*dish.notes, *notes, *weighing.notes, _LABELLED, *allowed.notes),
            dish.skipped,
            weighing.kind,
            weighing.levels,
            weighing.slips,
        )

    def how_much(self, ingredient: str, ingredients: Dish, *, skip_unknown: bool = False) -> HowMuch:
        """How much of a food such a dish usually takes: `grams`, an 80% range, and `text` in the recipe's measures.

        What the dish already has of that food is left out, so the answer can be set beside it.
        """
        from recommender.advice.balance.how_much import how_much_of

        line = read_one(self.kitchen, ingredient)
        dish = given_in(self.kitchen, self.read(ingredients), skip_unknown)
        return how_much_of(line, dish, self.kitchen, self._scales)

    def _weighing(self, recipe: Recipe) -> "Weighing":
        from recommender.advice.balance.how_much import has_amounts
        from recommender.advice.balance.portions import lined_portions
        from recommender.advice.balance.proportions import proportions_of, why_none
        from recommender.advice.balance.weighing import Weighing, weigh

        if not has_amounts(recipe):
            return Weighing((_BY_PRESENCE,))
        if not (proportions := proportions_of(self.kitchen)):
            left_out = "Its amounts are not weighed or checked for slips, so a pinch counts as much as a cup."
            return Weighing((f"{left_out} {why_none(self.kitchen)}",))
        return weigh(recipe, lined_portions(recipe, self._scales), proportions)

    @cached_property
    def _palate(self) -> "Palate":
        from recommender.advice.balance.palate import Palate

        return Palate(self.kitchen)


def _tastes(names: Names) -> list[str]:
    words = [str(text).strip().lower().removeprefix("too ") for text in listed(names)]
    if (unknown := next((word for word in words if word not in _TASTE_OF), None)) is not None:
        raise MirepoixError(
            f"There is no taste {unknown!r}.{did_you_mean(unknown, TASTES)} The tastes: {', '.join(TASTES)}."
        )
    return list(dict.fromkeys(_TASTE_OF[word] for word in words))
