"""The commands that measure: `benchmark`, `tune`, `audit` and `speed`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kg.errors import MirepoixError
from pipelines.cli.options import (
    DEFAULT_ENCODING,
    EncodingOption,
    JsonOption,
    RunOption,
    SeedOption,
    chosen_run,
)
from pipelines.cli.stages import print_data
from pipelines.cli.terminal import print_json, print_line, print_table

if TYPE_CHECKING:
    from kg.runs.reader import Run
    from pipelines.request import Request
    from pipelines.speed.runner import Findings
    from pipelines.tune.worker import Tuned


def benchmark(
    context: typer.Context,
    models: Annotated[
        list[str] | None,
        typer.Option("--models", "--model", help="Fit only these, such as ease,mlp. Finished models stay in the run."),
    ] = None,
    more: Annotated[list[str] | None, typer.Argument(hidden=True, metavar="")] = None,  # as in --models ease mlp
    seeds: Annotated[int, typer.Option(min=1, max=100, help="Fit each model this many times, on the same split.")] = 1,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=64, help="How many fits run at once. Otherwise one per core, up to 4.")
    ] = None,
) -> None:
    """Make the paper's tables and figures for every model. A finished model is not fitted again."""
    from pipelines.benchmark.chain import run_benchmark
    from pipelines.benchmark.fits import pick_models

    if more and not models:
        raise MirepoixError(f"Unexpected argument {more[0]!r}. Name models with --models, such as --models ease,mlp.")
    print_benchmark(run_benchmark(context.obj, pick_models([*(models or ()), *(more or ())]), seeds, jobs))


def print_benchmark(run: "Run") -> None:
    from kg.runs.files import read_json
    from pipelines.benchmark.chain import RESULTS
    from pipelines.stages.evaluate import METRICS

    results = read_json(run.file(RESULTS))
    rows = sorted(results["tables"]["completion"], key=lambda row: -row["hr@10"])
    titles = METRICS | {"hr@10_minus_ease": "HR@10 - ease", "printed_hr@10": "printed HR@10"}
    shown = [key for key in titles if any(row[key] is not None for row in rows)]
    print_data(run)
    print_line()
    print_line(f"Finding one hidden ingredient in {results['queries']:,} test recipes ({results['split']} split):")
    print_table(["model", *map(titles.__getitem__, shown)], ([row[key] for key in ("model", *shown)] for row in rows))
    if results["not_comparable"]:
        print_line(results["not_comparable"])
    elif results["split"] != "random":
        print_line("The printed figures are for --split random, which is easier.")
    print_line()
    print_line(f"Report: {run.root / 'report.html'}, with CSV and JSON beside it.")


def tune(
    context: typer.Context,
    trials: Annotated[int, typer.Option(min=1, help="How many trials the study should have, over all workers.")] = 30,
    storage: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help="A shared database, postgresql://USER@HOST/DATABASE. Otherwise SQLite, in --out."
        ),
    ] = None,
    study: Annotated[
        str | None, typer.Option(metavar="NAME", help="The study to start or join. Otherwise DATASET-MODEL.")
    ] = None,
) -> None:
    """Search for a model's best settings, on validation. Repeat the command to resume, or to add a worker."""
    from pipelines.tune.worker import run_worker

    print_tuned(run_worker(context.obj, trials, storage, study), context.obj)


def print_tuned(outcome: "Tuned", request: "Request") -> None:
    from optuna.trial import TrialState

    from pipelines.tune.spaces import setting_in, space_of, tables_with
    from pipelines.tune.study import ATTEMPTS, given_up
    from pipelines.tune.worker import best_trial, deciding_options

    def shown(values: dict[str, float], name: str) -> str:
        value = setting_in(tables_with(request.config, request.model, values), request.model, name)
        return ", ".join(f"{number:.5g}" for number in (value if isinstance(value, list) else [value]))

    trials, best = outcome.trials, best_trial(outcome.trials)
    if best is None:
        raise MirepoixError(
            f"No trial of the study {outcome.study} ran to its end: each diverged or lost its worker. "
            "Raise --trials, or start another --study with a lower learning_rate in its --config."
        )
    complete = [trial for trial in trials if trial.state == TrialState.COMPLETE]
    pruned, lost = sum(trial.state == TrialState.PRUNED for trial in trials), sum(map(given_up, trials))
    losses = f", {lost} given up after losing {ATTEMPTS} workers" if lost else ""
    print_line(f"Study {outcome.study}. Trials: {len(complete)} complete, {pruned} stopped early{losses}.")
    print_line()
    start = next((f"{trial.value:.4f}" for trial in complete if trial.user_attrs.get("start")), "none")
    rows = [(name, shown({}, name), shown(best.params, name)) for name in space_of(request.model)]
    print_table(("", "start", f"best (trial {best.number})"), [*rows, ("validation HR@10", start, f"{best.value:.4f}")])
    print_line()
    print_line("The best of many trials flatters itself on validation. To measure it on the test recipes:")
    options = [*deciding_options(request), "--config", str(outcome.config_file)]
    if request.data_dir is not None:
        options += ["--data-dir", str(request.data_dir)]
    own = " (and the options for your own files)" if request.user.given else ""
    print_line(f"  mirepoix full {shlex.join(options)}{own}")


def audit(
    run: RunOption = None,
    cold_start: Annotated[
        bool, typer.Option("--cold-start", help="Measure ingredients that no recipe has. It trains three models.")
    ] = False,
    swaps: Annotated[
        Path | None,
        typer.Option(help="Measure substitutes on a table of ingredient, substitute and, optionally, recipe."),
    ] = None,
    seed: SeedOption = 0,
    encoding: EncodingOption = DEFAULT_ENCODING,
    as_json: JsonOption = False,
) -> None:
    """Measure how often `odd-one-out` finds an intruder and, on request, cold start and substitutes."""
    from kg.runs.reader import Run
    from pipelines import audit as audits
    from pipelines.stages.prepared import Prepared
    from recommender import Recommender
    from recommender.evaluation.intruders import intruders_found
    from recommender.evaluation.swaps import swap_hits
    from recommender.models.registry import EVALUATED, load_model

    opened = Run.open(chosen_run(run), "pipeline")
    results: dict[str, Any] = {}
    if swaps is not None:
        hits = swap_hits(Recommender.load(opened), audits.read_swaps(swaps, encoding))
        results |= {f"substitutes, hits@{top}": cases for top, cases in hits.items()}
    if cold_start or swaps is None:
        opened.refuse_pack("This audit")
    if not opened.is_pack:
        experiment = Prepared(opened, opened.manifest["seed"]).experiment
        results["intruders found"] = intruders_found(load_model(opened, EVALUATED), experiment)
    if cold_start:
        results["cold start, mean AUC"] = audits.cold_start(opened, seed)
    if as_json:
        print_json(results)
    else:
        rows = [(name, case, row["cases"], row["value"]) for name in results for case, row in results[name].items()]
        print_table(("measure", "case", "count", "value"), rows)


_MEASURES = "pipeline, suggest, checking, race, scoring, transe, sparql, matching, serving, recipes, ingredients"
_ON_REQUEST = "adapting, leaving, free-text, millions"


def speed(
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME...", help=f"Only some of: {_MEASURES}. Taken only if named: {_ON_REQUEST}."),
    ] = None,
    more: Annotated[list[str] | None, typer.Argument(hidden=True, metavar="")] = None,  # as in --only race scoring
    dataset: Annotated[str | None, typer.Option(help="Otherwise that of --run, or flavornet.")] = None,
    data_dir: Annotated[Path | None, typer.Option(help="As for `full`.")] = None,
    run: Annotated[Path | None, typer.Option(help="A finished run of `full` to use, instead of timing a new one.")] = (
        None
    ),
    benchmark: Annotated[
        Path | None, typer.Option(help="A finished benchmark, from which race takes its times instead of training.")
    ] = None,
    out: Annotated[Path | None, typer.Option(help="A new folder in which to keep the run that is timed.")] = None,
    size: Annotated[int | None, typer.Option(min=100, help="The recipes for free-text. Otherwise a million.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Measure time and memory against their targets. Run it on a quiet machine."""
    from pipelines.speed.runner import pick_measures, take_measures

    if more and not only:
        raise MirepoixError(f"Unexpected argument {more[0]!r}. Name measures with --only, such as --only suggest.")
    names = pick_measures([*(only or ()), *(more or ())], has_run=run is not None)
    findings = take_measures(names, dataset, data_dir, run, benchmark, out, size)
    print_findings(findings, as_json)
    if findings.failures:
        raise MirepoixError("\n".join(f"{name} was not measured. {why}" for name, why in findings.failures.items()))


def print_findings(findings: "Findings", as_json: bool) -> None:
    figures = [(name, figure) for name, figures in findings.figures.items() for figure in figures]
    if as_json:
        listed = [{"measure": name} | figure.as_json() for name, figure in figures]
        print_json(findings.setting | {"figures": listed, "failures": findings.failures})
    elif figures:
        print_line(", ".join(f"{name}: {value}" for name, value in findings.setting.items()))
        print_line()
        print_table(("measure", "", "value", "target", ""), [(name, *figure.as_row()) for name, figure in figures])
        verdicts = [figure.met for _, figure in figures]
        print_line()
        caveat = (
            "" if findings.setting["dataset"] == "flavornet" else " Most were set for Flavornet, not for this data."
        )
        print_line(f"Targets: {verdicts.count(True)} met, {verdicts.count(False)} missed.{caveat}")
