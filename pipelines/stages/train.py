"""The stages that learn: the graph's vectors, the model that is evaluated, and the one that is served."""

from pathlib import Path
from typing import Any

from kg.embedding.numbering import NumberedGraph
from kg.embedding.vectors import Embeddings, extended
from kg.graph.files import attribute_triples
from kg.runs.files import method
from kg.runs.writer import Stage
from pipelines.base import Base
from pipelines.request import Request
from pipelines.stages.prepared import EMBEDDING, Prepared, built
from recommender.advice.extras import EXTRAS, write_extras
from recommender.models.base import Model
from recommender.models.registry import EVALUATED, SERVED, learner, load_model, model_class, save_model
from recommender.training.fitting import Fitting


def embed_stage(prepared: Prepared, request: Request) -> Stage:
    run, settings, base = prepared.run, request.config.embedding, request.base

    def work(out: Path, state: Path) -> dict[str, Any]:
        if base and (vectors := Embeddings.load(base.run)).settings.is_transe:
            return _extend(vectors, NumberedGraph.of(attribute_triples(run)), out)
        from kg.embedding.stage import embed  # PyKEEN takes seconds to import.

        return embed(attribute_triples(run), settings, request.seed, request.device, out, state)

    inputs = [built(run)["edges"], settings.model_dump(), request.seed, request.device, method(*EMBEDDING)]
    return Stage("embed", [*inputs, base and base.run.checksums], work)


def _extend(vectors: Embeddings, graph: NumberedGraph, out: Path) -> dict[str, Any]:
    extended(vectors, graph).save(out)
    sizes = {"entities": len(graph.entities), "relations": len(graph.relations), "triples": len(graph.edges)}
    why = "The vectors are those of the run that this one started from, and yours are placed among them."
    unscored = {"held_out": 0, "link_prediction": {}, "by_relation": {}, "loss": [], "not_scored": why}
    return {"model": vectors.settings.model, **sizes, **unscored}


def train_stage(prepared: Prepared, request: Request) -> Stage:
    settings = request.config.settings_for(request.model)

    def work(out: Path, state: Path) -> dict[str, Any]:
        if request.base and not prepared.dataset.recipes:
            return _unchanged(request.base, prepared, out, EVALUATED)
        data, fitting = prepared.experiment.train, _fitting(request, state, request.model_name)
        if request.base:
            model: Model = request.base.model_for(prepared.dataset).refit(data, fitting)
        else:
            model = model_class(request.model).fit(settings, data, fitting)
        _save(model, out, EVALUATED)
        return {"model": request.model_name, "recipes": data.recipes.shape[0]}

    inputs = [prepared.experiment_key, request.model_name, settings.model_dump(mode="json"), request.device]
    return Stage("train", [*inputs, method("pipelines/stages/train.py")], work)


def refit_stage(prepared: Prepared, request: Request) -> Stage:
    def work(out: Path, state: Path) -> dict[str, Any]:
        if request.base and not prepared.dataset.recipes:
            return _unchanged(request.base, prepared, out, SERVED)
        data, fitting = prepared.experiment.everything, _fitting(request, state, f"{request.model}, all recipes")
        _save(learner(load_model(prepared.run, EVALUATED)).refit(data, fitting), out, SERVED)
        return {"model": request.model_name, "recipes": data.recipes.shape[0]}

    return Stage("refit", prepared.run.key("train"), work)


def extras_stage(prepared: Prepared, request: Request) -> Stage | None:
    """None if there is nothing to make. A run that starts from another has that one's extras."""
    extras = [extra for extra in EXTRAS if request.dataset_name in extra.datasets]
    if request.base or not extras:
        return None

    def work(out: Path, _: Path) -> dict[str, Any]:
        write_extras(extras, prepared.run, out, request.data_dir)
        return {}

    return Stage("extras", [prepared.key, prepared.run.key("refit"), method("recommender/advice")], work)


def _unchanged(base: Base, prepared: Prepared, out: Path, stem: str) -> dict[str, Any]:
    """With no recipes to learn from, the base's model is only told of the user's foods and pairings."""
    _save(model := base.model_for(prepared.dataset), out, stem)
    return {"model": model.name, "recipes": 0}


def _fitting(request: Request, state: Path, label: str) -> Fitting:
    return Fitting(request.seed, request.device, state / "epoch.safetensors", label)


def _save(model: Model, out: Path, stem: str) -> None:
    """Times are left out, so that the same seed gives the same bytes."""
    for epoch in model.facts.get("history", ()):
        epoch.pop("seconds", None)
    save_model(model, out, stem)
