"""Artificial food pairing: Table 2 and Figure 4."""

from collections.abc import Mapping

from pipelines.benchmarking import printed
from pipelines.benchmarking.fits import PAIRING, SAMPLED, Fit
from pipelines.benchmarking.measuring import Outcome
from pipelines.benchmarking.rows import Rows, columns
from pipelines.benchmarking.tasks import GROUPS, Group
from recommender.data.experiment import Experiment
from recommender.evaluation.intervals import estimate, set_numbers
from recommender.evaluation.pairing import FALSE_POSITIVE_RATES, KINDS, POSITIVES, PairingTasks
from recommender.models.registry import MODELS

Tasks = Mapping[Group, PairingTasks]

_ONE_TO_ONE = GROUPS[0]


def pairing_rows(experiment: Experiment, tasks: Tasks, outcomes: Mapping[str, Outcome]) -> Rows:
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


def roc_rows(tasks: Tasks, outcomes: Mapping[str, Outcome]) -> Rows:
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


def _entrants(outcomes: Mapping[str, Outcome]) -> dict[str, Outcome]:
    """By model, the fit that takes this task."""
    names = {model: Fit(model, PAIRING if model in SAMPLED else "").name for model in MODELS}
    return {model: outcomes[name] for model, name in names.items() if name in outcomes}
