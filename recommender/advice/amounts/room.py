"""The questions that are arithmetic on a recipe."""

from typing import TYPE_CHECKING

from kg.reading.recipe import Dish, Recipe
from recommender.advice.amounts.results import Cost, Nutrition
from recommender.advice.room import Room

if TYPE_CHECKING:
    from kg.inputs.prices import Prices
    from recommender.advice.amounts.scaling import Units


class AmountsRoom(Room):
    """No unknown line stops these. Each imports its own arithmetic, which other questions never need."""

    def nutrition(self, ingredients: Dish, servings: float | None = None) -> Nutrition:
        """An estimate of a recipe's energy and nutrients: in all, for a serving, and for each line.

        `missing` has the lines that were not counted, and each of `lines` says what was assumed. It is no legal label.
        """
        from recommender.advice.amounts.nutrition import nutrition_of

        return nutrition_of(self.read(ingredients, servings), self._scales)

    def cost(self, ingredients: Dish, prices: "Prices", servings: float | None = None) -> Cost:
        """What a recipe's amounts cost: in all, for a serving, and for each line.

        `prices` is a file, a DataFrame, a list of dicts or an open text. Each row has an ingredient, a price, what the
        price is for ("2 l", "dozen", "kg"), and perhaps a yield.
        """
        from kg.inputs.prices import read_prices
        from recommender.advice.amounts.cost import Costing

        recipe = self.read(ingredients, servings)
        return Costing(read_prices(prices), self.kitchen.reader, self._scales).of(recipe)

    def scale(
        self,
        ingredients: Dish,
        servings: float | None = None,
        factor: float | None = None,
        units: "Units | None" = None,
    ) -> Recipe:
        """The recipe for `servings`, or times `factor`, and in "metric" or "us" `units` if you ask.

        Its amounts can be measured, and the rest of each line is as it was.
        """
        from recommender.advice.amounts.scaling import Scaling, factor_for

        recipe = self.read(ingredients)
        times = factor_for(recipe, servings, factor, units)
        return Scaling(recipe, times, units, self.kitchen.reader, self._scales).result()
