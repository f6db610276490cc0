from pipelines.speed.answers import time_queries
from tests.kg.kitchen import kitchen_run  # noqa: F401 (a fixture)


def test_both_engines_give_the_rows_that_are_timed(kitchen_run):  # noqa: F811
    results = time_queries(kitchen_run.root, repeats=1)
    assert results["rows"] == 2  # citrus and floral
    assert results["narrow_rows"] == 6  # Every ingredient that has molecules shares one with apple.
