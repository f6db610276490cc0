"""A rating run from start to end. A stage that is up to date is not done again."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from statistics import fmean
from typing import Any

from kg.devices import check_device
from kg.errors import MirepoixError
from kg.progress import say
from kg.runs.files import fingerprint, method, sha256
from kg.runs.reader import Run
from kg.runs.writer import RunWriter
from pipelines.rating.fit import fit
from pipelines.rating.report import write_report
from recommender.rating import settings as catalogue
from recommender.rating.corpus import Corpus, RatingFiles, read_corpus
from recommender.rating.encoder import EmbeddingCache, Encoder
from recommender.rating.features import Embedder
from recommender.rating.graph_vectors import GraphVectors
from recommender.rating.settings import (
    ENCODERS,
    GRAPH,
    NO_EXTRA,
    RatingSettings,
    expand_models,
    features_of,
    plan_models,
)
from recommender.rating.study import Study


@dataclass(frozen=True)
class RatingPlan:
    models: list[str]
    skipped: dict[str, str]  # model -> why
    embedders: dict[str, Embedder]  # by features
    origins: dict[str, Any]  # by features: what the vectors depend on


def make_plan(
    asked: dict[str, bool],
    corpus: Corpus,
    settings: RatingSettings,
    pipeline: Run | None,
    cache_dir: Path | None,
    device: str,
) -> RatingPlan:
    lacking = {}
    origins: dict[str, Any] = {}
    embedders: dict[str, Embedder] = {}
    for kind in dict.fromkeys(map(features_of, asked)):
        if kind == "lines" and fmean(recipe.has_amounts for recipe in corpus.recipes) < 0.5:
            lacking[kind] = "needs ingredient lines with amounts, and most of these recipes have none"
        elif kind in ENCODERS and not catalogue.has_transformers():
            lacking[kind] = NO_EXTRA
        elif kind in ENCODERS:
            embedders[kind] = encoder = Encoder(getattr(settings, kind), EmbeddingCache(cache_dir), device)
            origins[kind] = encoder.key
        elif kind in GRAPH and pipeline is None:
            lacking[kind] = "needs the vectors of a pipeline run: give --run"
        elif kind in GRAPH and pipeline is not None:
            for stage in pipeline.manifest["stages"].values():  # A damaged run is an error, not a reason to skip.
                for name in stage["files"]:
                    pipeline.file(name)
            try:
                embedders[kind] = vectors = GraphVectors(kind, pipeline)
            except MirepoixError as error:
                lacking[kind] = f"needs vectors that --run does not have. {str(error).rstrip('.')}"
            else:
                keys = [stage["key"] for stage in pipeline.manifest["stages"].values()]
                origins[kind] = {"stages": keys, "matched": vectors.matched_share(corpus.recipes)}
    models, skipped = plan_models(asked, lacking, len(corpus.recipes))
    return RatingPlan(models, skipped, embedders, origins)


@dataclass(frozen=True)
class RatingRequest:
    files: RatingFiles
    out: Path
    models: Sequence[str] = ()
    settings: RatingSettings = field(default_factory=RatingSettings)
    seed: int = 0
    pipeline: Path | None = None
    cache_dir: Path | None = None
    device: str = "cpu"


def run_rating(request: RatingRequest) -> Run:
    files, settings, asked = request.files, request.settings, expand_models(request.models)
    check_device(request.device)
    pipeline = Run.open(request.pipeline, "pipeline") if request.pipeline else None
    say(f"Reading {files.recipes.name}" + (f" and {files.interactions.name}" if files.interactions else ""))
    corpus = read_corpus(files, settings.scale)
    study = Study(corpus, settings, request.seed)
    plan = make_plan(asked, corpus, settings, pipeline, request.cache_dir, request.device)
    for model, why in plan.skipped.items():
        say(f"Skipping {model}: it {why}.")
    about = {
        "data": {
            "files": {path.name: sha256(path) for path in (files.recipes, files.interactions) if path},
            "columns": corpus.columns,
            "recipes": len(corpus.recipes),
            "distinct_recipes": len({recipe.names for recipe in corpus.recipes}),
            "left_out": corpus.left_out,
        },
        "config": settings.model_dump() | {"models": plan.models, "keep_zeros": files.keep_zeros},
        "seed": request.seed,
        "skipped": plan.skipped,
        "vectors": plan.origins,
        "transformers": version("transformers") if plan.embedders.keys() & set(ENCODERS) else None,
    }
    read = fingerprint([(recipe.lines, recipe.names) for recipe in corpus.recipes], corpus.ratings.tolist())
    with RunWriter(request.out, "rating") as writer:
        inputs = [about, read, files.sheet, method("mirepoix_data", "kg", "recommender", "pipelines/rating")]
        key = writer.stage("fit", inputs, lambda out, _: fit(study, plan.models, plan.embedders, out))
        writer.stage("report", [key, method("pipelines/html")], lambda out, _: write_report(writer.run, about, out))
        return writer.publish(about)
