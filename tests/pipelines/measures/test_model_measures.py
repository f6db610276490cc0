import gzip
import json
from pathlib import Path
from types import SimpleNamespace

from pipelines.measures import Setting, completion
from pipelines.measures._other_cooks import Cooked, community
from pipelines.measures.cuisine import precisions
from recommender import Recommender

CAKE = ["2 cups flour", "1 cup sugar", "2 eggs", "1 tsp baking powder", "1 tsp vanilla", "1 cup butter", "salt"]


def test_other_cooks_recipes_are_read_and_completed(tmp_path):
    (tmp_path / "community").mkdir()
    for name in ("wikibooks", "based-cooking"):
        row = {"title": "Pound cake", "tags": ["french"], "ingredients": CAKE}
        (tmp_path / "community" / f"{name}.jsonl.gz").write_bytes(gzip.compress(json.dumps(row).encode()))
    setting = Setting(Path("larder"), tmp_path)
    foods = ("baking powder", "butter", "egg", "flour", "sugar", "vanilla")
    assert list(community(Recommender.load("larder"), setting, "wikibooks")) == [(foods, "french")]
    assert next(completion.measure(setting))[1:] == (2, 1.0)


def test_precision_is_the_share_of_ten_that_the_recipe_has():
    def suggest(given, top, mode, cuisine):
        rest = [name for name in "abcde" if name not in given]
        return [SimpleNamespace(ingredient=name) for name in (rest if cuisine else [rest[0], "x"])]

    assert precisions(SimpleNamespace(suggest=suggest), [Cooked(tuple("abcde"), "thai")]) == (0.3, 0.1)
