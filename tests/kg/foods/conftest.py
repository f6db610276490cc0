import pytest

from kg.foods.contents import facts_of_food
from kg.foods.table import food_table


@pytest.fixture(scope="session")
def shipped():
    """The facts for any name in the table."""
    return lambda name: facts_of_food(food_table().named(name).name)
