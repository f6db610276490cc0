import gzip
import json

import pytest

from pipelines.measures import Setting, amounts, nutrients
from recommender import Recommender


def save(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(gzip.compress(text.encode()))
    return path


def test_a_recipe_that_cannot_be_counted_is_wholly_wrong(starter_run, tmp_path, monkeypatch):
    monkeypatch.setattr(amounts, "is_reported", lambda name: name != "tuned on")
    chef = Recommender.load(starter_run)
    recipes = [("a", "200 g sugar", 387), ("b", "200 g sugar", 430), ("c", "zzyzx", 100), ("tuned on", "zzyzx", 1)]
    rows = [{"title": t, "servings": "2", "ingredients": [line], "nutrition": {"kcal": k}} for t, line, k in recipes]
    path = save(tmp_path / "site.jsonl.gz", "\n".join(map(json.dumps, rows)))
    assert [each[1:] for each in amounts.serving_findings(chef, "site", path)] == [(3, pytest.approx(0.1))]
    path = save(tmp_path / "cups.csv.gz", "source,line,grams\nx,2 cups (200 g) flour,200")
    assert [each[1:] for each in amounts.volume_findings(chef, path)] == [(1, 0.25)]


@pytest.mark.parametrize(("kcal", "agrees"), [(61, True), (62, False)])
def test_a_figure_that_is_not_the_sources_is_found(tmp_path, kcal, agrees):
    for name in ("fndds-foods", "fndds-portions", "ciqual", "mext", "sr28-weights"):
        save(tmp_path / "nutrients" / f"{name}.csv.gz", "")
    header = "ndb,kcal,protein_g,fat_g,sat_fat_g,carb_g,sugars_g,fibre_g,sodium_mg"
    save(tmp_path / "nutrients/sr28-foods.csv.gz", f"{header}\n01077,{kcal},3.15,3.25,1.865,4.8,5.05,0,43")
    found = list(nutrients.measure(Setting(tmp_path, tmp_path)))
    assert (found[1].value > 0) == agrees and found[3].value == 0
