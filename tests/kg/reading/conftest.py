import pytest

from kg.foods.table import food_table
from kg.reading.matcher import Matcher
from kg.reading.reader import Reader


@pytest.fixture(scope="session")
def table_reader():
    """A reader whose vocabulary is the larder's, with no run behind it."""
    foods = food_table().foods.values()
    return Reader(Matcher([food.name for food in foods if food.larder and not food.folds and not food.group], {}))
