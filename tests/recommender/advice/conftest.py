import numpy as np
import pytest

from kg.tables import CATEGORY, MOLECULE, Dataset, DietFacts, Molecule, RecipeRow
from recommender import Recommender
from recommender.models.base import Breakdown, Model

RECIPES = [
    *[("french", "apple butter cinnamon")] * 6,
    *[("french", "apple pear")] * 2,
    *[("thai", "chili onion peanut")] * 5,
    *[("french", "butter onion")] * 6,
    ("thai", "onion satay"),
]
NAMES = ("apple", "butter", "chili", "cinnamon", "onion", "peanut", "pear", "quince", "roasted peanut", "satay")
POPULARITY = dict(zip(NAMES, (5, 4, 1, 3, 6, 2, 0.5, 9, 8, 0), strict=True))


class Fixed(Model):
    """Scores that can be worked out by hand: popularity, 2 for pear's molecules (1.5 imposed), and a habit."""

    name = "fixed"
    fit = refit = None

    def breakdown(self, sets):
        ones = np.ones((sets.shape[0], 1))
        pear = ones * (np.array(NAMES) == "pear")
        habit = 4 * np.outer(sets.toarray()[:, NAMES.index("butter")], np.array(NAMES) == "chili")
        parts = {MOLECULE: 2 * pear, "co-occurrence": habit, "popularity": ones * [*POPULARITY.values()]}
        return Breakdown(parts, {MOLECULE: np.ones(sets.shape)}, {MOLECULE: 1.5 * pear}, {MOLECULE: 1.5 * pear})

    def score(self, sets):
        return sum(self.breakdown(sets).parts.values())


@pytest.fixture(scope="session")
def chef():
    molecules = {
        "apple": ("ester", "hexanal", "rare"),
        "pear": ("ester", "hexanal", "rare"),
        "quince": ("ester", "hexanal"),
        "butter": ("diacetyl", "hexanal"),
        "cinnamon": ("cinnamal",),
        "onion": ("hexanal", "thiol"),
        "chili": ("capsaicin",),
    }
    categories = {"apple": "fruit", "pear": "fruit", "quince": "fruit", "chili": "spice", "cinnamon": "spice"}
    diets = {name: DietFacts((), (), "user") for name in ("apple", "chili", "cinnamon", "pear")}
    diets |= {"butter": DietFacts(("dairy",), ("dairy", "milk"), "user"), "peanut": DietFacts(("peanut",), (), "user")}
    diets["satay"] = DietFacts(("peanut",), ("peanut",), "user")
    attributes = {
        MOLECULE: molecules,
        CATEGORY: {name: (category,) for name, category in categories.items()},
        "season": {"pear": ("autumn",), "onion": ("autumn", "spring")},
    }
    recipes = tuple(RecipeRow(str(row), tuple(text.split()), cuisine) for row, (cuisine, text) in enumerate(RECIPES))
    dataset = Dataset("hand", NAMES, attributes, recipes, {"rare": Molecule(flavours=("green",))}, diets=diets)
    return Recommender(dataset, Fixed(None, {}, {}))


@pytest.fixture(scope="session")
def larder():
    return Recommender.load("larder")


@pytest.fixture(scope="session")
def starter(starter_run):
    return Recommender.load(starter_run)
