import pytest

from pipelines.speed.bench import Figure


@pytest.mark.parametrize(
    ("figure", "row"),
    [
        (Figure("a", 240.0, "s", at_most=240), ("a", "240 s", "at most 240 s", "met")),
        (Figure("a", 4.99, "times", at_least=5), ("a", "4.99 times", "at least 5 times", "missed")),
        (Figure("a", 0.125, "%", at_most=0.1), ("a", "12.5%", "at most 10%", "missed")),
        (Figure("a", None, "%", at_most=0.1), ("a", "never", "at most 10%", "missed")),
        (Figure("a", 1, at_most=0), ("a", "1", "at most 0", "missed")),
        (Figure("a", 56498), ("a", "56,498", "", "")),
    ],
)
def test_a_figure_beside_its_target(figure, row):
    assert figure.as_row() == row
