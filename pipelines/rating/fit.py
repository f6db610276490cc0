"""The stage that fits the models and writes `model/`, `metrics.json`, `evaluation.json` and the predictions."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from kg.progress import say
from kg.runs.files import write_json
from kg.text import write_csv
from recommender.rating.evaluation import coverage, gaussian_failure, headline_metrics, model_errors, without_weights
from recommender.rating.features import Embedder
from recommender.rating.rater import caveat
from recommender.rating.settings import WELL_RATED, features_of
from recommender.rating.storage import ChosenModel, CorpusFacts, SavedRater
from recommender.rating.study import Study

EVALUATION = "evaluation.json"
PREDICTIONS = "tables/predictions.csv"


def fit(study: Study, models: Sequence[str], embedders: Mapping[str, Embedder], out: Path) -> dict[str, Any]:
    study.fit(models, embedders)
    evaluation = _evaluation(study)
    _saved(study, evaluation).save(out)
    write_json(out / "metrics.json", headline_metrics(study))
    write_json(out / EVALUATION, evaluation)
    _write_predictions(study, out / PREDICTIONS)
    return {"best": study.best}


def _evaluation(study: Study) -> dict[str, Any]:
    say("Evaluating")
    models = {model: model_errors(study, model) for model in (*study.baselines, *study.members)}
    for model, regressor in study.regressors.items():
        models[model] |= {"penalty": regressor.penalty, "kernel": regressor.kernel and asdict(regressor.kernel)}
    best, test = study.best, study.split.test
    weighted = study.weighting.noise > 0 and "linear-onehot" in models
    return {
        "best": best,
        "best_for_names": study.best_for_names,
        "caveat": caveat(models[best]["ratio"], models[best]["ratio_margin"], len(test)),
        "average_rating": study.mean,
        "split": {part: len(rows) for part, rows in study.split._asdict().items()},
        "well_rated_test_recipes": int(np.sum(study.corpus.counts[test] >= WELL_RATED)),
        "exact": study.is_exact,
        "weighting": asdict(study.weighting),
        "models": models,
        "averages": {model: members for model, members in study.members.items() if len(members) > 1},
        "coverage": {model: coverage(study, model) for model in (best, study.best_for_names, "mean") if model},
        "without_weights": without_weights(study) if weighted else None,
        "gaussian_failure": gaussian_failure(study) if "gaussian-onehot" in models else None,
    }


def _saved(study: Study, evaluation: dict[str, Any]) -> SavedRater:
    choices = {
        given: ChosenModel(
            model,
            study.members[model],
            study.intervals(model).general,
            evaluation["coverage"][model]["all"],
            evaluation["models"][model]["ratio"],
            evaluation["models"][model]["ratio_margin"],
            study.intervals(model).well_rated,
        )
        for given, model in (("lines", study.best), ("names", study.best_for_names))
        if model
    }
    regressors = {model: study.regressors[model] for choice in choices.values() for model in choice.members}
    foods = sorted({name for at in study.split.training for name in study.corpus.recipes[at].names})
    facts = CorpusFacts(study.mean, study.bounds, study.settings.level, len(study.split.test), foods)
    return SavedRater(facts, choices, regressors, {kind: study.features[kind] for kind in map(features_of, regressors)})


def _write_predictions(study: Study, path: Path) -> None:
    corpus, predictions = study.corpus, study.predictions[study.best]
    figures = np.column_stack([predictions, *study.intervals(study.best)(predictions, corpus.counts)]).round(6).tolist()
    parts = {int(at): part for part, rows in study.split._asdict().items() for at in rows}
    counts = ["" if np.isnan(count) else int(count) for count in corpus.counts]
    path.parent.mkdir()
    with path.open("w", encoding="utf-8", newline="") as stream:
        write_csv(
            stream,
            ("row", "split", "foods", "rating", "rating_count", "prediction", "low", "high"),
            (
                (
                    corpus.rows[at],
                    part,
                    corpus.recipes[at].sentence,
                    float(corpus.ratings[at]),
                    counts[at],
                    *figures[at],
                )
                for at, part in sorted(parts.items())
            ),
        )
