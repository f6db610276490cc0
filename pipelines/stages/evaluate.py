"""The evaluate stage: the model that saw no held-out recipe, beside two baselines."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from kg.progress import say
from kg.runs.files import method, write_json
from kg.runs.writer import Stage
from pipelines.config import Config
from pipelines.request import Request
from pipelines.stages.guards import too_few_to_measure
from pipelines.stages.prepared import MEASURING, Evaluated, Measures, Prepared, embedded
from recommender.data.experiment import Experiment
from recommender.data.queries import MOST_QUERIES, Queries, hide_each
from recommender.evaluation.faithfulness import faithfulness
from recommender.evaluation.intervals import estimate, set_numbers
from recommender.models.base import Model
from recommender.models.registry import EVALUATED, load_model, model_class
from recommender.models.tailored import Tailored
from recommender.ranking import Scorer, rank_hidden
from recommender.training.fitting import Fitting

BASELINES = ("ease", "freq")
UNADAPTED = "unadapted"
METRICS = {"hr@10": "HR@10", "hr@20": "HR@20", "mean_rank": "mean rank", "auc": "AUC"}
WITHHELD = (
    "This run started from a pack, which cannot tell whether its model learned from these very recipes. If it did, "
    "these figures are too high, so no comparison is made that they could have decided. To get them all, start from "
    "the run that was packed."
)
_SLOW_EASE = 5_000  # ingredients


def evaluate_stage(prepared: Prepared, request: Request) -> Stage:
    def work(out: Path, _: Path) -> dict[str, Any]:
        facts = _evaluate(prepared, request)
        metrics = {
            "recipes": len(prepared.dataset.recipes),
            "completion": facts["all"]["metrics"] if facts["all"] else {},
            **({"completion_own": facts["own"]["metrics"]} if facts["own"] else {}),
            **({"not_comparable": facts["all"]["withheld"]} if facts["all"] and facts["all"]["withheld"] else {}),
            "link_prediction": embedded(prepared.run)["link_prediction"],
        }
        write_json(out / "metrics.json", metrics)
        return dict(facts)

    inputs = [prepared.run.key("train"), request.config.tables(*BASELINES)]
    return Stage("evaluate", [*inputs, method(*MEASURING, "pipelines/stages")], work)


def _evaluate(prepared: Prepared, request: Request) -> Evaluated:
    dataset = prepared.dataset
    facts: Evaluated = {"all": None, "own": None, "faithfulness": None, "not_scored": too_few_to_measure(dataset)}
    if facts["not_scored"]:
        return facts
    model, experiment = load_model(prepared.run, EVALUATED), prepared.experiment
    models = {
        name: each.score for name, each in with_baselines(model, prepared, request.config, request.device).items()
    }
    facts["all"] = measures = measure(models, experiment, queries_for(model, experiment))
    if request.base and request.base.hides_recipes:
        measures["withheld"] = open_to_memory(measures["leads"])
    facts["faithfulness"] = faithfulness(model, experiment, request.seed)
    own = np.array([recipe.own for recipe in dataset.recipes])
    if own.any() and not own.all():
        facts["not_scored"] = too_few_to_measure(dataset, own=True)
        if not facts["not_scored"]:
            queries = experiment.test.take(np.flatnonzero(own[experiment.test.recipes]))
            facts["own"] = measure(models, experiment, queries)
    return facts


def open_to_memory(leads: Mapping[str, Mapping[str, float]]) -> list[str]:
    """The rivals whose comparison with the adapted model a base that had learned the test recipes could decide.

    Such recipes flatter the base most, the adapted model less, and the baselines not at all. So only a clear lead over
    the base stands, and a baseline's clear lead.
    """
    return [name for name, lead in leads.items() if not (lead["low"] > 0 if name == UNADAPTED else lead["high"] < 0)]


def with_baselines(model: Model, prepared: Prepared, config: Config, device: str) -> dict[str, Model]:
    """The run's model, the one that it started from if any, and the baselines, fitted on the same recipes."""
    models, data = {model.name: model}, prepared.experiment.train
    if isinstance(model, Tailored):
        models[UNADAPTED] = model.plain
    if model.name != "ease" and (size := len(data.warm)) > _SLOW_EASE:
        say(f"ease inverts a {size:,} x {size:,} matrix for each of its penalties. Fewer in --config are quicker.")
    for name in BASELINES:
        if name not in models:
            models[name] = model_class(name).fit(config.settings_for(name), data, Fitting(prepared.seed, device))
    return models


def queries_for(model: Model, experiment: Experiment) -> Queries:
    """A kitchen that adapts a model has few test recipes, so each of their foods is hidden in turn."""
    rows, candidates = experiment.test.recipes, experiment.test.candidates
    if isinstance(model, Tailored) and experiment.recipes[rows].nnz <= MOST_QUERIES:
        return hide_each(experiment.recipes, rows, candidates, candidates)
    return experiment.test


def measure(models: Mapping[str, Scorer], experiment: Experiment, queries: Queries) -> Measures:
    """Metrics with their intervals, and the first model's lead in HR@10 over each other, on the same queries."""
    ranks = {name: rank_hidden(score, queries) for name, score in models.items()}
    chosen, *others = ranks
    groups, seed = set_numbers(experiment.recipes[queries.recipes]), experiment.seed
    intervals = {name: estimate(ranks[name].per_query(), groups, seed) for name in ranks}
    leads = estimate({name: ranks[chosen].hit(10) - ranks[name].hit(10) for name in others}, groups, seed)
    return {
        "queries": len(queries),
        "recipes": len(np.unique(queries.recipes)),
        "candidates": int(queries.candidates.sum()),
        "chance": float(np.minimum(10 / (ranks[chosen].rivals + 1), 1).mean()),
        "metrics": {name: ranks[name].metrics() for name in ranks},
        "intervals": {name: {key: asdict(value) for key, value in row.items()} for name, row in intervals.items()},
        "leads": {name: asdict(lead) for name, lead in leads.items()},
        "withheld": [],
    }
