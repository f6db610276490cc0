from dataclasses import replace

import numpy as np
import pytest

from kg.errors import MirepoixError
from recommender.rating.corpus import Corpus
from recommender.rating.evaluation import gaussian_failure, headline_metrics
from recommender.rating.features import RecipeText, count_terms
from recommender.rating.kernels import Kernel
from recommender.rating.ridge import Regressor
from recommender.rating.settings import POSTER_MODELS, RatingSettings, expand_models, plan_models
from recommender.rating.study import Study

MODELS = ["linear-onehot", "gaussian-onehot", "square-words", "linear-lines", "linear-transe"]
NARROW = Kernel("gaussian", 1, 0.5)


@pytest.fixture(scope="module")
def corpus():
    rng = np.random.default_rng(0)
    foods = [tuple(sorted(f"food{each}" for each in rng.choice(40, 9, replace=False))) for _ in range(300)]
    counts = rng.choice([1.0, 5.0, 30.0], 300)
    ratings = np.array([4.0 - ("food0" in names) for names in foods]) + rng.normal(0, 0.3 / np.sqrt(counts))
    return Corpus([RecipeText(names, names) for names in foods], ratings, counts, list(range(300)))


def fitted(corpus, **settings):
    study = Study(corpus, RatingSettings(**settings), 0)
    study.fit(MODELS, {"transe": lambda recipes: np.float32([[len(each.sentence), 1] for each in recipes])})
    return study


@pytest.mark.parametrize("settings", [{}, {"exact_up_to": 10, "landmarks": 50}])
def test_nothing_is_learned_from_a_test_recipe(corpus, settings):
    study = fitted(corpus, **settings)
    test, rest = study.split.test, np.concatenate(study.split[:2])
    ratings, counts, recipes = corpus.ratings.copy(), corpus.counts.copy(), list(corpus.recipes)
    ratings[test], counts[test] = 0.5, 2
    for at in test:  # A last name keeps a recipe's place in the sorted order, and so in the split.
        recipes[at] = RecipeText(("secret",), (*recipes[at].names, "secret"))
    other = fitted(replace(corpus, recipes=recipes, ratings=ratings, counts=counts), **settings)
    assert (other.best, other.intervals(other.best)) == (study.best, study.intervals(study.best))
    for model, predictions in study.predictions.items():
        assert other.predictions[model][rest] == pytest.approx(predictions[rest], abs=1e-6)


def test_the_recipes_that_choose_the_model_do_not_set_its_interval(corpus):
    study = fitted(corpus)
    before = study.intervals(study.best)
    study.predictions[study.best][study.split.validation] = corpus.ratings[study.split.validation]
    assert study.intervals(study.best) == before


def test_a_model_that_learns_its_recipes_by_heart_gets_the_interval_of_its_noise(corpus):
    noise = np.random.default_rng(1).normal(3, 0.5, 300)
    study = Study(replace(corpus, ratings=noise, counts=np.full(300, np.nan)), RatingSettings(level=0.68), 0)
    study._fit = lambda kernel, problem: Regressor(
        np.linalg.solve(NARROW(problem.x, problem.x), problem.y - 3), 3, 0, NARROW, problem.x
    )
    study.fit(["gaussian-onehot"], {})
    training = study.split.training
    assert study.predictions["gaussian-onehot"][training] == pytest.approx(noise[training], abs=1e-3)
    interval = study.intervals("gaussian-onehot").general
    assert interval.below + interval.above == pytest.approx(2 * 0.5, rel=0.3)


def test_copies_of_a_recipe_calibrate_together(corpus):
    study = Study(replace(corpus, recipes=corpus.recipes[:43] * 6 + corpus.recipes[:42]), RatingSettings(), 0)
    fitting, held = ({study.corpus.recipes[at].names for at in part} for part in study.calibration_split)
    assert (len(fitting), len(held), fitting & held) == (24, 6, set())


def test_metrics_against_their_definitions(corpus):
    study = fitted(corpus)
    metrics, (training, _, test) = headline_metrics(study), study.split
    y, well = corpus.ratings, corpus.counts >= 5
    assert metrics["mse"]["mean"] == pytest.approx(np.mean((y[test] - y[training].mean()) ** 2))
    baseline = y[training][well[training]].mean()
    assert metrics["mse_well_rated"]["mean"] == pytest.approx(np.mean((y[test][well[test]] - baseline) ** 2))
    assert metrics["mse"]["best"] == metrics["mse"][study.best] < 0.3 * metrics["mse"]["mean"]
    onehot = min(MODELS[:2], key=study.validation_error)
    assert study.members["average-names"] == ["square-words", onehot, "linear-transe"]


def test_the_gaussian_fails_only_when_narrow_and_uncentred(corpus):
    failure = gaussian_failure(fitted(corpus))
    trials = {(trial["sigma"], trial["centred"]): trial for trial in failure["trials"]}
    assert trials[0.5, False]["test"] == pytest.approx(failure["zero"], rel=0.01)
    assert trials[0.5, False]["training"] < 0.2
    assert trials[0.5, True]["test"] == pytest.approx(failure["mean"], rel=0.01)
    assert trials[4, False]["test"] < failure["mean"]


def test_word_pairs_do_not_span_lines():
    recipe = RecipeText(("2 eggs", "2 limes"), ("egg", "lime"))
    row = count_terms("lines", ["2", "2 eggs", "eggs 2"], [recipe]).toarray()[0]
    assert row == pytest.approx(np.array([1 + np.log(2), 1, 0]) / np.hypot(1 + np.log(2), 1))


def test_a_model_is_skipped_only_if_it_was_not_named():
    models, skipped = plan_models(expand_models(["poster"]), {"bert": "needs x"}, 100)
    assert sorted([*models, *skipped]) == sorted(POSTER_MODELS) and set(skipped.values()) == {"needs x"}
    with pytest.raises(MirepoixError, match="linear-bert needs x"):
        plan_models(expand_models(["poster,linear-bert"]), {"bert": "needs x"}, 100)
    assert "linear-bert" in plan_models(expand_models([]), {}, 60_000)[1]
    assert "linear-bert" in plan_models(expand_models(["bert"]), {}, 60_000)[0]


def test_a_constants_interval_reaches_the_top_rating_that_many_recipes_have(corpus):
    for seed in range(6):
        study = Study(replace(corpus, ratings=(corpus.ratings + 1).clip(max=5)), RatingSettings(), seed)
        assert study.intervals("mean").general(study.predictions["mean"])[1] == pytest.approx(5)
