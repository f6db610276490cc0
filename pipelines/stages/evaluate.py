"""The evaluate stage: the model that saw no held-out recipe, beside two baselines."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from kg.progress import say
from kg.runs.files import method, write_json
from kg.runs.writer import Stage
from pipelines.request import Request
from pipelines.stages.guards import too_few_to_measure
from pipelines.stages.prepared import MEASURING, Prepared
from recommender.data.experiment import Experiment
from recommender.data.queries import Queries
from recommender.evaluation.faithfulness import faithfulness
from recommender.evaluation.intervals import estimate, set_numbers
from recommender.models.base import Model
from recommender.models.registry import EVALUATED, load_model, model_class
from recommender.ranking import rank_hidden
from recommender.training.fitting import Fitting

BASELINES = ("ease", "freq")
METRICS = {"hr@10": "HR@10", "hr@20": "HR@20", "mean_rank": "mean rank", "auc": "AUC"}
_SLOW_EASE = 5_000  # ingredients


def evaluate_stage(prepared: Prepared, request: Request) -> Stage:
    """Its facts have "all" and "own": the measures on every test recipe and on the user's, or None."""

    def work(out: Path, _: Path) -> dict[str, Any]:
        facts = _evaluate(prepared, request)
        metrics = {
            "recipes": len(prepared.dataset.recipes),
            "completion": facts["all"]["metrics"] if facts["all"] else {},
            **({"completion_own": facts["own"]["metrics"]} if facts["own"] else {}),
            "link_prediction": prepared.run.facts("embed")["link_prediction"],
        }
        write_json(out / "metrics.json", metrics)
        return facts

    inputs = [prepared.run.key("train"), prepared.run.facts("build")["cuisines"], request.config.tables(*BASELINES)]
    return Stage("evaluate", [*inputs, method(*MEASURING, "pipelines/stages")], work)


def _evaluate(prepared: Prepared, request: Request) -> dict[str, Any]:
    dataset, experiment = prepared.dataset, prepared.experiment
    facts: dict[str, Any] = {"all": None, "own": None, "faithfulness": None, "not_scored": too_few_to_measure(dataset)}
    if facts["not_scored"]:
        return facts
    models = {request.model: load_model(prepared.run, EVALUATED)}
    fitting = Fitting(request.seed, request.device)
    if request.model != "ease" and (size := len(experiment.train.warm)) > _SLOW_EASE:
        say(f"ease inverts a {size:,} x {size:,} matrix for each of its penalties. Fewer in --config are quicker.")
    for name in BASELINES:
        if name not in models:
            models[name] = model_class(name).fit(request.config.settings_for(name), experiment.train, fitting)
    facts["all"] = _measure(models, experiment, experiment.test)
    facts["faithfulness"] = faithfulness(models[request.model], experiment, request.seed)
    own = np.array([recipe.own for recipe in dataset.recipes])
    if own.any() and not own.all():
        facts["not_scored"] = too_few_to_measure(dataset, own=True)
        if not facts["not_scored"]:
            queries = experiment.test.take(np.flatnonzero(own[experiment.test.recipes]))
            facts["own"] = _measure(models, experiment, queries)
    return facts


def _measure(models: Mapping[str, Model], experiment: Experiment, queries: Queries) -> dict[str, Any]:
    """Metrics with their intervals, and the first model's lead in HR@10 over each other, on the same queries."""
    ranks = {name: rank_hidden(model.score, queries) for name, model in models.items()}
    chosen, *others = ranks
    groups, seed = set_numbers(experiment.recipes[queries.recipes]), experiment.seed
    intervals = {name: estimate(ranks[name].per_query(), groups, seed) for name in ranks}
    leads = estimate({name: ranks[chosen].hit(10) - ranks[name].hit(10) for name in others}, groups, seed)
    return {
        "queries": len(queries),
        "candidates": int(queries.candidates.sum()),
        "chance": float(np.minimum(10 / (ranks[chosen].rivals + 1), 1).mean()),  # the HR@10 of a random order
        "metrics": {name: ranks[name].metrics() for name in ranks},
        "intervals": {name: {key: asdict(value) for key, value in row.items()} for name, row in intervals.items()},
        "leads": {name: asdict(lead) for name, lead in leads.items()},
    }
