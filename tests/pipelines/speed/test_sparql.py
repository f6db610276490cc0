from pipelines.speed import answers
from tests.kg.kitchen import kitchen_run  # noqa: F401 (a fixture)


def test_both_engines_give_the_rows_that_are_timed(kitchen_run):  # noqa: F811
    results = answers.time_queries(kitchen_run.root, repeats=1)
    assert results["rows"] == 2  # citrus and floral
    assert results["narrow_rows"] == 6  # Every ingredient that has molecules shares one with apple.


def test_a_speed_up_is_how_many_times_as_long_rdflib_takes(kitchen_run, monkeypatch):  # noqa: F811
    seconds = iter([1, 1, 0.5, 20, 0.25, 2])  # the two loads, then each query by us and by rdflib
    monkeypatch.setattr(answers, "_timed", lambda work, _: (next(seconds), work()))
    results = answers.time_queries(kitchen_run.root)
    assert (results["speed_up"], results["narrow_speed_up"]) == (40, 8)
