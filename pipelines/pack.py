"""A pack: a run without its recipes, which can be shared or shipped."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from kg.embedding.vectors import Embeddings
from kg.errors import MirepoixError
from kg.foods.contents import upgraded_facts
from kg.graph.build import write_graph
from kg.runs.files import method
from kg.runs.reader import MANIFEST, PACK, Run, RunLike
from kg.runs.writer import RunWriter
from kg.tables import Dataset
from kg.totals import BASE_TOTALS_FILE, TOTALS_FILE, stored_totals
from recommender.models.registry import SERVED, load_model, save_model

NO_GUARANTEE = (
    "Counts under three are dropped. That is no guarantee of privacy: the names of foods, the weights and the other "
    "totals still say something about the recipes."
)
_CARRIED = ("dataset", "model", "config", "seed", "split", "start_from")


def pack(run: RunLike, out: Path) -> Run:
    """Write the served model, the graph of foods, its embeddings and the recipes' totals into `out`."""
    source, out = Run.open(run, "pipeline"), out.expanduser()
    if out.resolve().is_relative_to(source.root.resolve()) or (
        (out / MANIFEST).exists() and Run.open(out).manifest["stages"].keys() - {PACK}
    ):
        raise MirepoixError(f"A pack in {out} would replace or lie inside a run. Give --out a new or empty folder.")
    model = load_model(source, SERVED).for_pack()
    dataset = Dataset.load(source, recipes=False)
    if not source.has(TOTALS_FILE):
        dataset = replace(dataset, diets=upgraded_facts(dataset))
    dataset = replace(dataset, files=(), packed=True)  # A file may be named for its recipe.

    def work(folder: Path, _: Path) -> dict[str, Any]:
        dataset.save(folder)
        for totals, name in zip(reversed(stored_totals(source)), (TOTALS_FILE, BASE_TOTALS_FILE), strict=False):
            totals.for_pack().save(folder, name)
        write_graph(dataset, folder)
        Embeddings.load(source).save(folder, packed=True)
        save_model(model, folder, SERVED)
        return {}

    manifest = source.manifest
    about = {key: manifest[key] for key in _CARRIED if key in manifest}
    about["data"] = {key: manifest["data"][key] for key in ("counts", "sources", "notes")}
    with RunWriter(out, "pipeline", is_pack=True) as writer:
        writer.stage(PACK, [source.checksums, method("mirepoix_data", "kg", "pipelines/pack.py")], work)
        return writer.publish(about)
