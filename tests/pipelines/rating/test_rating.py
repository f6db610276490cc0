import json
import shutil

import pandas as pd
import pytest

from kg import Embeddings, MirepoixError
from kg.runs.reader import Run
from pipelines.rating.chain import RatingRequest, run_rating
from recommender import Rater
from recommender.rating import settings
from recommender.rating.corpus import RatingFiles
from recommender.rating.features import RecipeText
from recommender.rating.graph_vectors import GraphVectors


@pytest.fixture(scope="module")
def run(ratings_file, tmp_path_factory):
    """A default run without transformers, moved after it was made."""
    folder = tmp_path_factory.mktemp("rating")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(settings, "has_transformers", lambda: False)
        run_rating(RatingRequest(RatingFiles(ratings_file), folder / "made"))
    return (folder / "made").rename(folder / "moved")


def assert_rater_repeats_the_run(run, ratings_file):
    lines = pd.read_csv(ratings_file)["ingredients"]
    rater = Rater.load(run)
    for row in pd.read_csv(run / "tables/predictions.csv").query("split == 'test'").head(3).itertuples():
        rating = rater.rate(lines[row.row - 2])
        ends = rating.well_rated if rating.well_rated and row.rating_count >= 5 else (rating.low, rating.high)
        assert (rating.rating, *ends) == pytest.approx((row.prediction, row.low, row.high), abs=1e-4)


def test_the_figures_follow_from_the_predictions(run):
    metrics = json.loads((run / "metrics.json").read_text())
    test = pd.read_csv(run / "tables/predictions.csv").query("split == 'test'")
    squares = (test["rating"] - test["prediction"]) ** 2
    assert metrics.keys() == {"mse", "mse_well_rated"}
    assert metrics["mse"].keys() == metrics["mse_well_rated"].keys() > {"mean", "best", "square-onehot", "average"}
    assert metrics["mse"]["best"] == pytest.approx(squares.mean(), abs=1e-5)
    assert metrics["mse_well_rated"]["best"] == pytest.approx(squares[test["rating_count"] >= 5].mean(), abs=1e-5)
    assert metrics["mse"]["best"] < 0.2 * metrics["mse"]["mean"]
    covered = test["rating"].between(test["low"], test["high"]).mean()
    assert Rater.load(run).rate(["2 cups rice"]).coverage == pytest.approx(covered)


def test_a_moved_run_predicts_what_was_evaluated(run, ratings_file):
    assert_rater_repeats_the_run(run, ratings_file)
    assert {path.suffix for path in run.rglob("*.*")} <= {"", ".json", ".safetensors", ".csv", ".html"}


def test_the_report_names_what_was_skipped_and_escapes_the_users_text(run):
    page = (run / "report.html").read_text(encoding="utf-8")
    assert "Skipped linear-bert: it needs transformers" in page and "Skipped gaussian-irrm" in page
    assert "&lt;b&gt;ratings.csv" in page and "<b>ratings" not in page
    halved = json.loads((run / "metrics.json").read_text())["mse"]["linear-onehot"] / 2
    assert f"{halved:.4f}" in page.partition("Beside the poster")[2]


def test_rate_finds_the_planted_ingredients(run, run_command):
    outcome = run_command("rate", "Bacon", "celery", "rice", "onion", "durian", "--run", run, "--json")
    rating = json.loads(outcome.out)
    effects = {each["ingredient"]: each["effect"] for each in rating["effects"]}
    assert list(effects)[:2] == ["celery", "Bacon"]
    assert (effects["celery"], effects["Bacon"]) == pytest.approx((-1, 0.5), abs=0.25)
    assert [each["ingredient"] for each in rating["effects"] if not each["known"]] == ["durian"]
    text = run_command("rate", "Bacon, celery, rice, onion, durian", "--run", run).out
    assert all(f"{rating[key]:.2f}" in text for key in ("rating", "low", "high", "average"))
    assert rating["caveat"] in text


def test_names_alone_get_a_model_that_reads_no_amounts_and_its_wider_interval(run):
    rater, foods = Rater.load(run), ["rice", "egg", "milk", "onion", "apple"]
    bare, little, much = (rater.rate(f"{amount} {food}" for food in foods) for amount in ("", "2 cups", "9 cups"))
    assert much.rating < bare.rating < little.rating
    assert bare.high - bare.low > little.high - little.low
    assert rater.rate([*foods[::-1], "RICE"]).rating == bare.rating


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ([], "no ingredient"),
        ([" "], "no ingredient"),
        (["bacno"], "No training recipe.*'bacon'"),
        ([3], "as text"),
        (None, "as text"),
        (["egg"] * 201, "200 lines"),
        ("egg " * 200_000, "200 lines"),
    ],
    ids=range(7),
)
def test_what_cannot_be_rated(run, given, message):
    with pytest.raises(MirepoixError, match=message):
        Rater.load(run).rate(given)


def test_a_damaged_model_is_refused(run, tmp_path):
    copy = shutil.copytree(run, tmp_path / "copy")
    (copy / "model/rater.safetensors").write_bytes(b"")
    with pytest.raises(MirepoixError, match="damaged"):
        Rater.load(copy)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--models", "liner-onehot"], "Did you mean 'linear-onehot'"),
        (["--models", "transe"], "give --run"),
        (["--protocol", "poster"], "takes 7,000"),
        (["--protocol", "paper"], "full or poster"),
        (["--level", "90"], "between 0 and 1"),
        (["--scale", "nan"], "above 0"),
        (["--column", "stars=x"], "no role 'stars'"),
    ],
)
def test_a_mistake_is_explained_and_leaves_no_folder(ratings_file, run_command, tmp_path, options, message):
    outcome = run_command("rating", "--recipes", ratings_file, "--out", tmp_path / "out", *options)
    assert outcome.code == 1 and message in outcome.err
    assert not (tmp_path / "out").exists()


def test_there_are_no_ratings_without_a_file(run_command):
    assert "comes with no ratings" in run_command("rating").err


def test_only_changed_input_is_fitted_again(ratings_file, run_command, tmp_path, no_report):
    table, path = pd.read_csv(ratings_file).drop(columns="rating_count"), tmp_path / "ratings.csv"
    command = ("rating", "--recipes", path, "--models", "linear-onehot", "--out", tmp_path / "out")
    table.to_csv(path)
    first, again = run_command(*command), run_command(*command)
    assert "fit: up to date" in again.err and again.out == first.out
    assert set(json.loads((tmp_path / "out/metrics.json").read_text())["mse_well_rated"].values()) == {None}
    table[:200].to_csv(path)
    assert "200 rated recipes" in run_command(*command).out


@pytest.mark.parametrize("kind", ["transe", "irrm"])
def test_a_run_outlives_the_pipeline_run_that_gave_its_vectors(ratings_file, copied_run, tmp_path, no_report, kind):
    run = run_rating(RatingRequest(RatingFiles(ratings_file), tmp_path / "out", [kind], pipeline=copied_run))
    shutil.rmtree(copied_run)
    assert_rater_repeats_the_run(run.root.rename(tmp_path / "elsewhere"), ratings_file)


def test_transe_features_are_the_mean_over_the_foods_that_match(starter_run):
    recipes = [RecipeText.of(["2 apples", "butter", "xyzzy"]), RecipeText.of(["xyzzy"])]
    known, unknown = GraphVectors("transe", Run.open(starter_run))(recipes)
    embeddings = Embeddings.load(starter_run)
    assert known == pytest.approx((embeddings.vector("apple") + embeddings.vector("butter")) / 2, abs=1e-6)
    assert pd.isna(unknown).all()
