from dataclasses import replace

import numpy as np
import pytest

from kg.errors import MirepoixError
from kg.tables import RecipeRow
from kg.totals import Totals
from recommender.advice.pairing.steering import ADVENTURE, COURSE_LEAN, CUISINE_LEAN, Helm
from recommender.models.baselines.counting import Freq
from tests.kg.small_larder import small_larder

NAMES = small_larder().ingredients


class Rising(Freq):
    """It has learned no context."""

    def score(self, sets):
        return np.arange(len(NAMES), dtype=np.float32)[None]


@pytest.fixture(scope="module")
def helm():
    recipes = RecipeRow("1", ("cod", "dill"), "nordic"), RecipeRow("2", ("egg", "sugar"), "house")
    return Helm(Totals.count(replace(small_larder(), recipes=recipes)), names=NAMES)


def test_a_cuisine_says_what_it_rests_on(helm):
    assert helm.support("House") == ("house", 1, 0)
    nordic, korean = helm.support("nordic"), helm.support("korean")
    assert (nordic.recipes, korean.recipes) == (1, 0)
    assert min(nordic.dishes, korean.dishes) >= 40
    with pytest.raises(MirepoixError, match="nordic"):
        helm.support("nordik")


def test_a_model_with_no_context_leans_by_the_counts_and_the_parts_add_up(helm):
    scored = helm.scored(Rising(None, {}, {}), [0], cuisine="nordic", course="sweet", adventurous=0.5)
    dill, vanilla = NAMES.index("dill"), NAMES.index("vanilla")
    split = scored.split(dill)
    assert split.keys() == {"freq", CUISINE_LEAN, COURSE_LEAN, ADVENTURE}
    assert sum(split.values()) == pytest.approx(scored.scores[dill])
    assert split[CUISINE_LEAN] > 1
    assert split[COURSE_LEAN] < 0 < scored.split(vanilla)[COURSE_LEAN]
    assert scored.means(np.arange(len(NAMES)) < 5)["freq"] == 2
