"""Learning amounts from made-up recipes whose proportions are known, and asking through a run that has them."""

import io
import json
import shutil
import tarfile
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from kg.errors import MirepoixError
from kg.reading.grams import Scales
from kg.runs.files import sha256
from kg.runs.reader import Run, shipped_larder
from kg.sources import recipebook
from kg.sources.recipebook import Page
from kg.tables import RecipeRow
from pipelines.measures._slips import slips_found
from pipelines.measures.how_much import hidden_lines
from recommender import Recommender
from recommender.advice.balance import learning
from recommender.advice.balance.corpus import weighed_pages
from recommender.advice.balance.fitting import Schedule
from recommender.advice.balance.how_much import amounts_for
from recommender.advice.balance.portions import portions_of
from recommender.advice.balance.proportions import PROPORTIONS_FILE

BREAD = {"flour": 500, "water": 330, "salt": 10, "yeast": 7}
SOUP = {"potatoes": 600, "water": 1000, "butter": 40, "leeks": 200, "salt": 12}
CAKE = {"flour": 200, "sugar": 200, "butter": 200, "walnuts": 80, "salt": 2}
QUICK = Schedule(width=16, epochs=12, foods_in_batch=250)


def lines(recipe, times=1.0):
    return [f"{grams * times:.1f} g {food}" for food, grams in recipe.items()]


def made_up(count, seed):
    random = np.random.default_rng(seed)
    for _ in range(count):
        for title, recipe in ("Plain Bread", BREAD), ("Leek Soup", SOUP), ("Walnut Cake", CAKE):
            varied = {food: grams * random.lognormal(0, 0.1) for food, grams in recipe.items()}
            yield Page(title, lines(varied, random.choice([0.5, 1, 2])), [])


@pytest.fixture(scope="module")
def chef(tmp_path_factory):
    """The test recipes have ten times the salt, which no answer may show."""
    folder = tmp_path_factory.mktemp("proportions")
    salty = [Page("Plain Bread", lines(BREAD | {"salt": 100}), [])] * 200
    pages = [*made_up(160, seed=0), *salty]
    splits = ["validation"] * 150 + ["train"] * 330 + ["test"] * len(salty)
    rows = [RecipeRow(str(at + 1), (), title=pages[at].title, split=split) for at, split in enumerate(splits)]
    (folder / recipebook.FILE).parent.mkdir()
    with tarfile.open(folder / recipebook.FILE, "w:gz") as archive:
        for number, page in enumerate(pages):
            content = json.dumps({"title": page.title, "ingredients": page.lines}).encode()
            member = tarfile.TarInfo(f"recipes/index/a/{number:04}.json")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(learning.Dataset, "load", lambda run: SimpleNamespace(recipes=rows))
        patch.setattr(learning, "Schedule", lambda: QUICK)
        learning.write_proportions(None, folder / "learned", folder)
    return larder_with(folder, folder / "learned")


def larder_with(folder, proportions):
    """The shipped pack with other proportions, or with none."""
    run = shutil.copytree(shipped_larder(), folder / "run")
    manifest = Run.open(run).manifest
    for stage in manifest["stages"].values():
        stage["files"].pop(PROPORTIONS_FILE, None)
    if proportions:
        (run / "extras").mkdir(exist_ok=True)
        stage["files"][PROPORTIONS_FILE] = sha256(proportions.replace(run / PROPORTIONS_FILE))
    (run / "manifest.json").write_text(json.dumps(manifest))
    return Recommender.load(run)


@pytest.mark.parametrize("times", [0.5, 1, 2, 50])
def test_the_planted_share_is_found_at_any_size(chef, times):
    answer = chef.how_much("salt", lines({"flour": 500, "water": 330, "yeast": 7}, times))
    assert answer.low < answer.grams < answer.high
    assert answer.grams == pytest.approx(10 * times, rel=0.25)
    assert answer.basis == "this recipe"


def test_the_same_food_takes_another_amount_in_another_dish(chef):
    answer = chef.how_much("salt", lines(CAKE | {"salt": 500}))
    assert answer.grams == pytest.approx(2, rel=0.3)
    assert "500.0 g salt" in answer.notes[0]


def test_a_dish_without_amounts_is_told_so(chef):
    answer = chef.how_much("walnut", ["flour", "sugar", "butter", "salt"])
    assert answer.basis == "a usual recipe" and answer.low < 80 < answer.high


def test_a_suggestions_amount_is_that_of_how_much(chef):
    recipe = chef.read(["200 g flour", "200 g sugar", "200 g butter"])
    walnut, salt = amounts_for(chef.kitchen, Scales(), recipe, ["walnut", "salt"])
    assert (walnut.grams, salt.grams) == tuple(chef.how_much(name, recipe).grams for name in ("walnut", "salt"))
    assert amounts_for(chef.kitchen, Scales(), chef.read(["flour", "sugar"]), ["walnut"]) == [None]


def test_salt_is_weighed_against_soups(chef):
    # 60 g of salt is 23.3 g of sodium, or 58.1 g of salt by the EU's 2.5. The rest adds 0.9 g, and all weighs 1,900 g.
    balance = chef.balance("\n".join(["Leek soup", *lines(SOUP | {"salt": 60})]))
    salt = balance.levels[0]
    assert (balance.kind, salt.what, salt.verdict) == ("soup", "salt", "high")
    assert salt.percent == pytest.approx(3.1, abs=0.1) and salt.low < 0.68 < salt.high
    assert [(need.taste, need.basis) for need in balance.excess] == [("salty", "weighed")]


def test_a_slip_is_named_with_what_was_meant(chef):
    assert not chef.balance(lines(BREAD)).slips
    [slip] = chef.balance(["500 g flour", "330 g water", "100 g salt", "7 g yeast"]).slips
    assert (slip.line, slip.meant) == ("100 g salt", "10 g")
    [slip] = chef.balance(["500 g flour", "330 g water", "10 kg salt", "7 g yeast"]).slips
    assert slip.meant == "10 g"


def test_the_measures_find_the_planted_proportions(chef):
    pages = list(made_up(10, seed=1))
    found = {finding.what: finding.value for finding in (*hidden_lines(chef, pages), *slips_found(chef, pages))}
    assert found["from the other lines: median factor of the error"] < 1.25
    assert found["from the foods alone: median factor of the error"] > 1.25
    assert found["slips found: ten times too much"] > 0.8 > 0.3 > found["untouched recipes with a slip"]


def test_a_run_without_proportions_says_what_is_left_out(tmp_path):
    chef = larder_with(tmp_path, None)
    with pytest.raises(MirepoixError, match="has learned no amounts"):
        chef.how_much("salt", lines(BREAD))
    balance = chef.balance(lines(BREAD))
    assert not balance.levels and any("not weighed or checked for slips" in note for note in balance.notes)


def test_lines_read_once_for_all_numbers_weigh_as_when_read_alone(larder):
    texts = ["1 1/2 cups milk", "3 tablespoons sugar", "1/4 teaspoon salt", "2 pounds chicken thighs", "4 cups oil"]
    texts += ["2 (14 ounce) cans tomatoes", "2 cups plus a tablespoon flour", "3 eggs", "2 ounces gin", "pepper"]
    [quick] = weighed_pages([Page("", texts, [])])
    plain = portions_of(replace(larder.read(texts), measures="us"), Scales())
    assert [(each.food, each.unit, each.eaten) for each in quick] == [(e.food, e.unit, e.eaten) for e in plain]
    assert [each.grams for each in quick] == pytest.approx([each.grams for each in plain])
