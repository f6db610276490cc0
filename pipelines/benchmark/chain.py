"""The benchmark's stages in order: build, embed, the pairing tasks, the fits and the results."""

from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from kg.errors import MirepoixError
from kg.progress import say
from kg.runs.files import method, write_json
from kg.runs.reader import Run
from kg.runs.writer import RunWriter, Stage
from kg.tables import MOLECULE
from kg.text import write_csv
from pipelines.benchmark import printed, tables, tasks
from pipelines.benchmark.fits import EXPLICIT, FITS, Entrant, FitResults, fit_stage, slowest_first
from pipelines.benchmark.report import write_report
from pipelines.benchmark.showcase import Gallery
from pipelines.benchmark.tables import Completion, Rows
from pipelines.benchmark.tasks import tasks_stage
from pipelines.benchmark.workers import do_stages
from pipelines.request import Request
from pipelines.stages import chain
from pipelines.stages.guards import too_few_to_measure
from pipelines.stages.prepared import REPORTING, Prepared, built, embedded

RESULTS = "results.json"


def run_benchmark(request: Request, models: Sequence[str], seeds: int = 1, jobs: int | None = None) -> Run:
    """Fit `models` and their variants, and report on them and on every other finished fit that is still valid."""
    folder = request.folder("benchmark" if request.split == "distinct" else f"benchmark-{request.split}")
    with RunWriter(folder, "benchmark") as writer:
        prepared = chain.prepare(writer, request)
        if problem := too_few_to_measure(prepared.dataset):
            raise MirepoixError(problem)
        writer.stage(*tasks_stage(prepared))
        _keep_finished(writer, prepared, request)
        done, wanted = writer.run.manifest["stages"], range(request.seed, request.seed + seeds)
        picked = [(fit, seed) for fit in sorted(FITS, key=slowest_first) if fit.model in models for seed in wanted]
        missing = [fit_stage(prepared, request, fit, seed) for fit, seed in picked if fit.stage(seed) not in done]
        say(f"fits: {len(picked) - len(missing)} of {len(picked)} up to date")
        do_stages(writer, missing, jobs)

        finished = [(fit, found) for fit in FITS if (found := [seed for seed in wanted if fit.stage(seed) in done])]
        writer.stage(*results_stage(prepared, request, finished))
        if stale := [name for name in writer.earlier.manifest["stages"] if name not in done]:
            say(f"Out of date with these options, and removed from the run: {', '.join(stale)}.")
        fitted = list(dict.fromkeys(fit.model for fit, _ in finished))
        return writer.publish(chain.describe(request, prepared, *fitted) | {"models": fitted, "seeds": seeds})


def _keep_finished(writer: RunWriter, prepared: Prepared, request: Request) -> None:
    """Take over every valid fit, whether or not this command asks for its model or its seed."""
    last = request.seed + writer.earlier.manifest.get("seeds", 1) - 1
    for seed in count(request.seed):
        stages = [fit_stage(prepared, request, fit, seed) for fit in FITS]
        kept = [writer.keep(name, writer.key(name, inputs)) for name, inputs, _ in stages]
        if not any(kept) and seed >= last:
            return


def results_stage(prepared: Prepared, request: Request, finished: Sequence[tuple[Entrant, Sequence[int]]]) -> Stage:
    run = prepared.run

    def work(out: Path, _: Path) -> dict[str, Any]:
        dataset, test = prepared.dataset, prepared.experiment.test
        found = _tables(prepared, {fit.name: FitResults.load(run, fit, seeds) for fit, seeds in finished})
        about = {
            "dataset": dataset.name,
            "recipes": len(dataset.recipes),
            "split": request.split,
            "seed": request.seed,
            "queries": len(test),
            "candidates": int(test.candidates.sum()),
            "frequent_above": run.facts(tasks.STAGE)["frequent_above"],
            "notes": dataset.notes,
            "not_comparable": printed.why_not_comparable(dataset),
        }
        metrics = {
            "recipes": len(dataset.recipes),
            "completion": {row["model"]: {key: row[key] for key in printed.MEASURES} for row in found["completion"]},
            "link_prediction": embedded(run)["link_prediction"],
        }
        write_json(out / "metrics.json", metrics)
        write_json(out / RESULTS, about | {"tables": found}, indent=1)
        for name, rows in found.items():
            if rows:
                with (out / f"{name}.csv").open("w", encoding="utf-8", newline="") as stream:
                    write_csv(stream, list(rows[0]), (list(row.values()) for row in rows))
        write_report(out / "report.html", dataset, about, found)
        return {}

    fits = [run.key(fit.stage(seed)) for fit, seeds in finished for seed in seeds]
    return Stage("report", [prepared.key, fits, method(*REPORTING)], work)


def _tables(prepared: Prepared, outcomes: Mapping[str, FitResults]) -> dict[str, Rows]:
    experiment, drawn = prepared.experiment, tasks.load_tasks(prepared)
    completion, history = Completion(experiment, outcomes), tables.history_rows(outcomes)
    models = {name: outcomes[name].first_model(prepared.run) for name in EXPLICIT if name in outcomes}
    showcase = Gallery(experiment, models)
    return {
        "completion": completion.models(),
        "ablations": completion.ablations(),
        "by_cuisine": completion.by_cuisine(),
        "by_frequency": completion.by_frequency(),
        "pairing": tables.pairing_rows(experiment, drawn, outcomes),
        "pairing_tasks": tables.task_rows(drawn),
        "roc": tables.roc_rows(drawn, outcomes),
        "attention": showcase.around_chocolate(),
        "mean_attention": showcase.mean_attention(),
        "molecule_rankings": showcase.molecule_rankings(),
        "examples": showcase.examples(),
        "stand_ins": showcase.stand_ins(),
        "counts": _counts(prepared),
        "training": tables.fit_rows(outcomes),
        "history": history,
        "race": tables.race_rows(history),
    }


def _counts(prepared: Prepared) -> Rows:
    """Table 4. Like the ingredients, the molecules are those that some recipe has."""
    dataset, counts = prepared.dataset, built(prepared.run)["counts"]
    used = {name for recipe in dataset.recipes for name in recipe.ingredients}
    ours = (
        counts["recipes"],
        counts["train"] + counts["validation"],
        counts["test"],
        len(used),
        len({molecule for name in used for molecule in dataset.attributes.get(MOLECULE, {}).get(name, ())}),
        len(prepared.experiment.memory.attributes),
        counts["attribute_triples"],
    )
    theirs = printed.TABLE_4.get(dataset.name, (None,) * len(ours))
    rows = zip(printed.COUNTS, ours, theirs, strict=True)
    return [{"count": name, "here": here, "printed": there} for name, here, there in rows]
