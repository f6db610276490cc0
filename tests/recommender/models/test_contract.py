"""What every model promises. A model that is registered must be listed in QUICK, and so is tested."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from pydantic import ValidationError

from kg.runs.writer import RunWriter
from recommender.models.registry import MODELS, load_model, model_class, save_model
from recommender.ranking import rank_hidden
from recommender.training.fitting import Fitting

SAMPLED = {"epochs": 4, "learning_rate": 0.02}
PAPER = SAMPLED | {"dimension": 16, "hidden": 32}
QUICK = {
    "explicit": {"epochs": 4},
    "implicit": {"epochs": 6, "dimension": 16, "hidden": 32, "learning_rate": 0.02},
    "explicit-paper": PAPER,
    "implicit-paper": PAPER,
    "no-relation": PAPER,
    "freq": {},
    "pmi": {},
    "tfidf": {},
    "nmf": {"ranks": (2, 5)},
    "neumf": SAMPLED | {"epochs": 8},
    "wide-deep": SAMPLED,
    "ease": {},
    "mlp": {"epochs": 4, "width": 32, "hidden": 32},
}
every_model = pytest.mark.parametrize("name", MODELS)


def fit(name, data, **fitting):
    kind = model_class(name)
    return kind.fit(kind.settings_type(**QUICK[name]), data, Fitting(**fitting))


@pytest.fixture(scope="module")
def fitted(planted):
    return cache(lambda name: fit(name, planted.train))


def test_every_model_has_tests():
    assert set(QUICK) == set(MODELS)
    assert [model_class(name).name for name in MODELS] == list(MODELS)


@every_model
def test_finds_the_planted_pattern(name, planted, fitted):
    if name == "freq":
        assert fitted(name).score(planted.test.given)[0].argmax() == planted.vocabulary["salt"]
    else:  # At most five candidates fit a recipe, out of about 27.
        queries = planted.test.take(np.flatnonzero(planted.test.hidden != planted.vocabulary["salt"]))
        assert rank_hidden(fitted(name).score, queries).rank.mean() < 4


@every_model
def test_scores_every_ingredient_for_any_set(name, planted, fitted):
    sets = planted.vocabulary.encode([["a0"], ["a9"], ["a9", "b9", "c1"], planted.vocabulary.names])
    scores = fitted(name).score(sets)
    assert scores.shape == (4, len(planted.vocabulary))
    assert np.isfinite(scores).all()


@every_model
def test_a_batch_equals_single_calls(name, planted, fitted):
    sets = planted.test.given[:6]
    singles = np.vstack([fitted(name).score(sets[[row]]) for row in range(6)])
    np.testing.assert_allclose(fitted(name).score(sets), singles, atol=1e-4)


@every_model
def test_the_parts_add_up_to_the_score(name, planted, fitted):
    breakdown = fitted(name).breakdown(planted.test.given)
    np.testing.assert_allclose(sum(breakdown.parts.values()), fitted(name).score(planted.test.given), atol=1e-4)
    if name.startswith("explicit"):
        assert tuple(breakdown.attention) == planted.memory.attributes
        np.testing.assert_allclose(sum(breakdown.attention.values()), 1, atol=1e-5)


@every_model
def test_saving_and_loading_changes_nothing(name, planted, fitted, tmp_path):
    with RunWriter(tmp_path, "pipeline") as writer:
        writer.stage("train", name, lambda out, state: save_model(fitted(name), out, "model/served") or {})
        loaded = load_model(writer.publish({}), "model/served")
    assert loaded.about()["settings"] == fitted(name).about()["settings"]
    np.testing.assert_array_equal(loaded.score(planted.test.given), fitted(name).score(planted.test.given))


@every_model
def test_the_same_seed_gives_the_same_model_even_if_the_fit_is_interrupted(name, planted, fitted, tmp_path):
    def interrupt(epoch):
        if epoch.epoch == 2:
            raise KeyboardInterrupt

    epochs, checkpoint = [], tmp_path / "checkpoint"
    if "epochs" in QUICK[name]:
        with pytest.raises(KeyboardInterrupt):
            fit(name, planted.train, checkpoint=checkpoint, on_epoch=interrupt)
    again = fit(name, planted.train, checkpoint=checkpoint, on_epoch=epochs.append)
    assert [epoch.epoch for epoch in epochs[:1]] == [3] * ("epochs" in QUICK[name])
    np.testing.assert_array_equal(again.score(planted.test.given), fitted(name).score(planted.test.given))


@every_model
def test_refitting_learns_from_new_recipes_and_leaves_the_first_model_alone(name, planted, fitted):
    model, new = fitted(name), planted.vocabulary["a9"]
    recipes = planted.recipes.tolil()
    recipes[::5, new] = 1  # the recipes of family "a"
    asked = planted.vocabulary.encode([["a0", "a1", "a2"]])
    before = model.score(asked)[0]
    after = model.refit(replace(planted.everything, recipes=recipes.tocsr()), Fitting()).score(asked)[0]
    assert (after > after[new]).sum() < min(10, (before > before[new]).sum())
    np.testing.assert_array_equal(model.score(asked)[0], before)


@every_model
def test_a_misspelt_setting_is_refused(name):
    with pytest.raises(ValidationError, match="epoks"):
        model_class(name).settings_type(epoks=3)
