"""Running the stages in order. One that is up to date is kept, and nothing replaces the old run until the end."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from kg.errors import MirepoixError
from kg.progress import say
from kg.runs.files import method
from kg.runs.reader import Run
from kg.runs.writer import RunWriter, Stage
from kg.tables import Dataset
from pipelines.request import Request
from pipelines.stages.build import build
from pipelines.stages.evaluate import BASELINES, evaluate_stage
from pipelines.stages.guards import (
    refuse_edited_names,
    refuse_forgotten_allergens,
    refuse_forgotten_files,
    refuse_other_data,
    too_few_to_train,
)
from pipelines.stages.prepared import REPORTING, Prepared, built
from pipelines.stages.train import embed_stage, extras_stage, refit_stage, train_stage

# Command -> how many of the stages after build it asks for: embed, train, refit, extras, evaluate and report.
_REACH = {"build": 0, "embed": 1, "train": 4, "evaluate": 6, "full": 6}


def run_stages(request: Request, command: str) -> Run:
    """Bring the run up to date as far as `command` goes. Later stages stay in it only if they are still valid."""
    reach = _REACH[command]
    with RunWriter(request.folder(), "pipeline") as writer:
        if command not in ("build", "full"):
            refuse_forgotten_files(writer.earlier, request)
        prepared = _start(writer, request, to_train=reach >= _REACH["train"])
        earlier = writer.earlier.manifest
        makers = embed_stage, train_stage, refit_stage, extras_stage, evaluate_stage, report_stage
        for make in makers[:reach]:
            if stage := make(prepared, request):
                writer.stage(*stage)
        about = describe(request, prepared) | {"model": request.model_name}
        if _keep_the_rest(writer):
            return writer.publish(
                about | {key: earlier[key] for key in ("config", "model", "device") if key in earlier}
            )
        for make in makers[reach:]:
            stage = make(prepared, request)
            if stage and not writer.keep(stage.name, writer.key(stage.name, stage.inputs)):
                break
        stages = writer.run.manifest["stages"]
        if stale := [name for name in earlier["stages"] if name not in stages]:
            say(f"Out of date with these options, and removed from the run: {', '.join(stale)}.")
        return writer.publish(about)


def _keep_the_rest(writer: RunWriter) -> bool:
    """If the stages so far changed nothing, the later ones stay, whatever options they were made with."""
    earlier, done = writer.earlier.manifest["stages"], dict(writer.run.manifest["stages"])
    rest = [name for name in earlier if name not in done]
    unchanged = all(name in earlier and earlier[name]["key"] == record["key"] for name, record in done.items())
    return bool(rest) and unchanged and all(writer.keep(name, earlier[name]["key"]) for name in rest)


def prepare(writer: RunWriter, request: Request) -> Prepared:
    """The build and embed stages, for a pipeline that goes on to fit models."""
    prepared = _start(writer, request, to_train=True)
    writer.stage(*embed_stage(prepared, request))
    return prepared


def describe(request: Request, prepared: Prepared, *models: str) -> dict[str, Any]:
    """What a manifest says of the data and the options. `models` are those fitted, if not the pipeline's three."""
    dataset: Dataset = prepared.dataset
    return {
        "dataset": dataset.name,
        "given": list(request.user.given),
        "data": {
            "counts": built(prepared.run)["counts"],
            "checksums": {file.name: file.sha256 for file in dataset.files},
            "differs_from_pin": [file.name for file in dataset.files if file.matches_pin is False],
            "sources": [asdict(source) for source in dataset.sources],
            "notes": dataset.notes,
        },
        "config": request.config.tables(*(models or (request.model, *BASELINES))),
        **({"start_from": request.base.run.root.name} if request.base else {}),
        "seed": request.seed,
        "split": request.split,
        "add_weight": request.user.add_weight,
        "device": request.device,
    }


def report_stage(prepared: Prepared, request: Request) -> Stage:
    def work(out: Path, _: Path) -> dict[str, Any]:
        from pipelines.stages.report import write_report  # matplotlib is slow to import.

        write_report(out / "report.html", prepared, request.split)
        return {}

    inputs = [prepared.key, prepared.run.key("refit"), prepared.run.key("evaluate"), method(*REPORTING)]
    return Stage("report", inputs, work)


def _start(writer: RunWriter, request: Request, to_train: bool) -> Prepared:
    refuse_other_data(writer.earlier, request)
    refuse_forgotten_allergens(writer.earlier, request)
    refuse_edited_names(writer.earlier, request)
    build(writer, request)
    prepared = Prepared(writer.run, request.seed)
    if to_train and (problem := too_few_to_train(prepared.dataset, adapting=request.base is not None)):
        if set(writer.earlier.manifest["stages"]) - {"build"}:
            raise MirepoixError(f"{problem} {writer.root} keeps its earlier results; use another --out for the tables.")
        writer.publish(describe(request, prepared))  # The tables show what became of the user's rows.
        raise MirepoixError(problem)
    return prepared
