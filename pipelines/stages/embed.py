"""The embed stage: the attribute edges of the written graph become vectors."""

from pathlib import Path
from typing import Any

from kg.graph.files import attribute_triples
from kg.runs.writer import Stage
from pipelines.request import Request
from pipelines.stages.prepared import Prepared


def embed_stage(prepared: Prepared, request: Request) -> Stage:
    run, settings = prepared.run, request.config.embedding

    def work(out: Path, state: Path) -> dict[str, Any]:
        from kg.embedding.stage import embed  # PyKEEN takes seconds to import.

        return embed(attribute_triples(run), settings, request.seed, request.device, out, state)

    return Stage("embed", [run.facts("build")["edges"], settings.model_dump(), request.seed, request.device], work)
