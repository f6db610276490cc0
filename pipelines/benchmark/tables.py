"""The tables of results. Each is a list of rows, which goes as it is into CSV, JSON and the report."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

import numpy as np

from pipelines.benchmark import printed
from pipelines.benchmark.fits import PAIRING, SAMPLED, Entrant, FitResults
from pipelines.benchmark.tasks import GROUPS, TaskGroup
from recommender.data.experiment import Experiment
from recommender.evaluation.intervals import Estimate, estimate, set_numbers
from recommender.evaluation.pairing import FALSE_POSITIVE_RATES, KINDS, POSITIVES, PairingTasks
from recommender.models.registry import MODELS

Rows = list[dict[str, Any]]


def columns(name: str, found: Estimate | None) -> dict[str, float | None]:
    """A mean and its interval, as three columns."""
    values = (found.mean, found.low, found.high) if found else (None,) * 3
    return dict(zip((name, f"{name}_low", f"{name}_high"), values, strict=True))


_BANDS = (0, 10, 30, 100)  # by an ingredient's place in the order of frequency


class Completion:
    """Intervals resample whole ingredient sets, since copies of a recipe are not independent."""

    def __init__(self, experiment: Experiment, outcomes: Mapping[str, FitResults]) -> None:
        self._experiment, self._outcomes = experiment, outcomes
        self._models = [name for name, outcome in outcomes.items() if not outcome.fit.variant]
        self._hits = {name: outcome.mean("hr@10") for name, outcome in outcomes.items()}
        self._groups = set_numbers(experiment.recipes[experiment.test.recipes])

    def models(self) -> Rows:
        dataset = self._experiment.dataset
        paper = {} if printed.why_not_comparable(dataset) else printed.TABLE_1[dataset.name]
        return [
            {"model": name}
            | self._measures(name)
            | self._difference("hr@10_minus_ease", name, "ease")
            | self._difference("explicit_minus_hr@10", "explicit", name)
            | {
                f"printed_{measure}": paper[name][place] if name in paper else None
                for place, measure in enumerate(printed.MEASURES)
            }
            for name in self._models
        ]

    def ablations(self) -> Rows:
        """Each variant, against its model as configured."""
        return [
            {"model": outcome.fit.model, "variant": outcome.fit.variant}
            | self._measures(name)
            | self._difference("hr@10_change", name, outcome.fit.model)
            for name, outcome in self._outcomes.items()
            if outcome.fit.variant
        ]

    def by_cuisine(self) -> Rows:
        recipes = self._experiment.dataset.recipes
        cuisines = np.array([recipes[row].cuisine for row in self._experiment.test.recipes], object)
        return self._by({name: cuisines == name for name, _ in Counter(cuisines).most_common() if name})

    def by_frequency(self) -> Rows:
        """By the hidden ingredient's place when all are ordered by their number of training recipes."""
        counts, hidden = self._experiment.train.counts, self._experiment.test.hidden
        places, warm = np.argsort(np.argsort(-counts, kind="stable"))[hidden], int(np.count_nonzero(counts))
        edges = [*(edge for edge in _BANDS if edge < warm), warm]
        bands = {f"{start + 1} to {stop}": (start <= places) & (places < stop) for start, stop in pairwise(edges)}
        return self._by(bands | {"in no training recipe": places >= warm})

    def _measures(self, name: str) -> dict[str, Any]:
        outcome = self._outcomes[name]
        found = estimate({key: outcome.mean(key) for key in printed.MEASURES}, self._groups, self._experiment.seed)
        by_seed = [cases["hr@10"].mean() for cases in outcome.cases]
        return {
            "seeds": len(by_seed),
            **{column: value for key in found for column, value in columns(key, found[key]).items()},
            "hr@10_seed_sd": float(np.std(by_seed, ddof=1)) if len(by_seed) > 1 else None,
            "coverage": float(np.mean([facts["coverage"] for facts in outcome.facts])),
        }

    def _difference(self, title: str, first: str, second: str) -> dict[str, float | None]:
        if first == second or not {first, second} <= self._hits.keys():
            return columns(title, None)
        paired = {title: self._hits[first] - self._hits[second]}
        return columns(title, estimate(paired, self._groups, self._experiment.seed)[title])

    def _by(self, subsets: Mapping[str, np.ndarray]) -> Rows:
        rows = []
        for label, chosen in subsets.items():
            hits = {name: self._hits[name][chosen] for name in self._models if chosen.any()}
            for name, found in estimate(hits, self._groups[chosen], self._experiment.seed).items():
                rows.append({"group": label, "queries": int(chosen.sum()), "model": name} | columns("hr@10", found))
        return rows


Tasks = Mapping[TaskGroup, PairingTasks]

_ONE_TO_ONE = GROUPS[0]


def pairing_rows(experiment: Experiment, tasks: Tasks, outcomes: Mapping[str, FitResults]) -> Rows:
    """Intervals resample the given sets, each with all of its tasks."""
    dataset, entrants, rows = experiment.dataset, _entrants(outcomes), []
    comparable = dataset.name == "culinarydb" and not printed.why_not_comparable(dataset)
    for group, drawn in tasks.items():
        cases = {
            (model, key): fit.mean(group.key(key)) for model, fit in entrants.items() for key in ("precision", "auc")
        }
        found = estimate(cases, set_numbers(drawn.sets), experiment.seed)
        for model in entrants:
            beside = comparable and group.pairs == "all" and model in printed.TABLE_2
            precision, auc = printed.TABLE_2[model][group.size - 1] if beside else (None, None)
            rows.append(
                {"model": model, "pairs": group.pairs, "size": group.size}
                | columns("map@10", found[model, "precision"])
                | columns("auc", found[model, "auc"])
                | {"printed_map@10": precision, "printed_auc": auc}
            )
    return rows


def task_rows(tasks: Tasks) -> Rows:
    return [
        {
            "pairs": group.pairs,
            "size": group.size,
            "tasks": len(drawn.kinds) * len(POSITIVES),
            "distinct_sets": int(set_numbers(drawn.sets).max()) + 1,
            "kinds": " ".join(kind for number, kind in enumerate(KINDS) if number in drawn.kinds),
        }
        for group, drawn in tasks.items()
    ]


def roc_rows(tasks: Tasks, outcomes: Mapping[str, FitResults]) -> Rows:
    """One-to-one, by the frequency of the given ingredient and of the positives."""
    if _ONE_TO_ONE not in tasks:
        return []
    kinds, rows = tasks[_ONE_TO_ONE].kinds, []
    for model, outcome in _entrants(outcomes).items():
        curves, areas = outcome.mean(_ONE_TO_ONE.key("roc")), outcome.mean(_ONE_TO_ONE.key("auc"))
        for number in sorted(set(kinds.tolist())):
            about = {"model": model, "kind": KINDS[number], "auc": float(areas[kinds == number].mean())}
            points = zip(FALSE_POSITIVE_RATES.tolist(), curves[number].tolist(), strict=True)
            rows += [about | {"false_positive_rate": x, "true_positive_rate": y} for x, y in points]
    return rows


def _entrants(outcomes: Mapping[str, FitResults]) -> dict[str, FitResults]:
    """By model, the fit that takes this task."""
    names = {model: Entrant(model, PAIRING if model in SAMPLED else "").name for model in MODELS}
    return {model: outcomes[name] for model, name in names.items() if name in outcomes}


def fit_rows(outcomes: Mapping[str, FitResults]) -> Rows:
    rows = []
    for name, seed, facts in _fits(outcomes):
        last = facts["history"][-1] if "history" in facts else {}
        choices = [key for key in facts["tried"][0] if key != "hr@10"] if "tried" in facts else []
        rows.append(
            {
                "fit": name,
                "seed": seed,
                "validation_hr@10": facts["validation_hr@10"],
                "epochs": last.get("epoch"),
                "best_epoch": facts.get("best_epoch"),
                "seconds": last.get("seconds"),
                "chosen": ", ".join(f"{key} = {facts[key]:g}" for key in choices),
            }
        )
    return rows


def history_rows(outcomes: Mapping[str, FitResults]) -> Rows:
    return [
        {"fit": name, "seed": seed} | epoch
        for name, seed, facts in _fits(outcomes)
        for epoch in facts.get("history", ())
    ]


def race_rows(history: Rows) -> Rows:
    """For each seed, the first epoch of `explicit` that beats the epoch that `explicit-paper` kept, on validation."""
    rows = []
    for seed in sorted({epoch["seed"] for epoch in history}):
        ours, theirs = (
            [epoch for epoch in history if (epoch["fit"], epoch["seed"]) == (name, seed)]
            for name in ("explicit", "explicit-paper")
        )
        if ours and theirs:
            goal, whole = max(epoch["hit_rate"] for epoch in theirs), theirs[-1]["seconds"]
            passed = next((epoch for epoch in ours if epoch["hit_rate"] > goal), None)
            rows.append(
                {
                    "seed": seed,
                    "paper_hr@10": goal,
                    "paper_seconds": whole,
                    "explicit_epochs": passed and passed["epoch"],
                    "explicit_seconds": passed and passed["seconds"],
                    "share": passed and passed["seconds"] / whole,
                }
            )
    return rows


def _fits(outcomes: Mapping[str, FitResults]) -> Iterator[tuple[str, int, dict[str, Any]]]:
    for name, outcome in outcomes.items():
        for seed, facts in zip(outcome.seeds, outcome.facts, strict=True):
            yield name, seed, facts
