"""The commands for graph embeddings: `similar` and `embed-graph`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from kg.errors import MirepoixError
from kg.progress import say
from pipelines.cli.options import (
    DEFAULT_ENCODING,
    DeviceOption,
    EncodingOption,
    JsonOption,
    RunOption,
    SeedOption,
    TopOption,
    chosen_run,
    column_roles,
)
from pipelines.cli.terminal import print_json, print_line, print_table


def similar(
    name: Annotated[str, typer.Argument(help="An ingredient, a molecule or another entity, by name or IRI.")],
    run: RunOption = None,
    top: TopOption = 10,
    kind: Annotated[str | None, typer.Option(help="What NAME is, if several things share it.")] = None,
    predict: Annotated[
        str | None, typer.Option(metavar="RELATION", help="Give likely links instead, such as flavorMolecule.")
    ] = None,
    new: Annotated[bool, typer.Option("--new", help="With --predict, leave out the known links.")] = False,
    non_foods: Annotated[bool, typer.Option("--non-foods", help="Also offer what nobody eats.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Find an entity's nearest neighbours in the graph embedding, or predict its missing links."""
    from kg.embedding.vectors import Embeddings
    from kg.graph.triples import RELATION

    if new and predict is None:
        raise MirepoixError("--new filters predicted links. Add --predict with a relation, such as flavorMolecule.")
    vectors = Embeddings.load(chosen_run(run))
    entry = vectors.entry(name, kind)
    rows: list[list[object]]
    if predict is None:
        neighbours = vectors.similar(name, top, kind, non_foods=non_foods)
        content = {"similar": [asdict(found) for found in neighbours]}
        title, header = f"Nearest to {entry.label} ({entry.kind})", [entry.kind, "cosine"]
        rows = [[found.label, found.score] for found in neighbours]
    else:
        links = vectors.predict(name, predict, top, kind, known=not new)
        relation = vectors.entry(predict, RELATION).label
        content = {"links": [asdict(link) for link in links]}
        title, header = f"Likeliest links of {entry.label} ({entry.kind})", [relation, "score", "link"]
        rows = [[link.label, link.score, "known" if link.known else "predicted"] for link in links]
    if as_json:
        print_json({"query": entry._asdict(), **content})
    elif rows:
        print_line(title)
        print_table(header, rows)
    else:
        say(f"The graph has no {'unknown link' if predict else 'neighbour of the same kind'} for {entry.label}.")


_STAGE = "embed"


def embed_graph(
    file: Annotated[Path, typer.Argument(help="An RDF file, or a table of head, relation and tail.")],
    out: Annotated[Path, typer.Option(help="The run folder to write.")],
    model: Annotated[str, typer.Option(help="A PyKEEN model, such as RotatE or ComplEx.")] = "TransE",
    dimension: Annotated[int | None, typer.Option(min=1, max=4096, help="The size of the vectors.")] = None,
    epochs: Annotated[int | None, typer.Option(min=1, help="Passes over the triples.")] = None,
    learning_rate: Annotated[float | None, typer.Option(help="AdamW's first rate.")] = None,
    column: Annotated[list[str] | None, typer.Option(help="ROLE=NAME: the column of head, relation or tail.")] = None,
    sheet: Annotated[str | None, typer.Option(help="The sheet of a workbook.")] = None,
    encoding: EncodingOption = DEFAULT_ENCODING,
    seed: SeedOption = 0,
    device: DeviceOption = "cpu",
) -> None:
    """Embed any RDF file or table of triples, and score link prediction."""
    from kg.embedding.graph_file import read_graph
    from kg.embedding.settings import EmbeddingSettings, model_name
    from kg.runs.files import fingerprint, method, sha256, write_json
    from kg.runs.writer import RunWriter

    if learning_rate is not None and not 0 < learning_rate <= 1:
        raise MirepoixError(f"--learning-rate must be above 0 and at most 1, not {learning_rate}.")
    given = {"model": model_name(model), "dimension": dimension, "epochs": epochs, "learning_rate": learning_rate}
    settings = EmbeddingSettings.model_validate({name: value for name, value in given.items() if value is not None})
    _refuse_recipe_run(out)
    triples = read_graph(file, encoding, column_roles(column, "head=Source"), sheet)

    def work(folder: Path, state: Path) -> dict[str, Any]:
        from kg.embedding.stage import embed

        facts = embed(triples, settings, seed, device, folder, state)
        write_json(folder / "metrics.json", {"link_prediction": facts["link_prediction"]})
        return facts

    config = {"embedding": settings.model_dump()}
    with RunWriter(out, "pipeline") as writer:
        _refuse_recipe_run(out)  # again, now that no other process can start one
        graph = fingerprint(triples.edges, triples.entities, triples.relations)
        writer.stage(_STAGE, [graph, config, seed, device, method("kg/embedding")], work)
        about = {"graph_file": {"name": file.name, "sha256": sha256(file)}, "config": config, "seed": seed}
        _print_summary(writer.publish(about).facts(_STAGE), out)


def _refuse_recipe_run(out: Path) -> None:
    from kg.runs.reader import CHECKPOINTS, MANIFEST, Run

    if (out / MANIFEST).is_file():
        unfinished = {path.name.rpartition("-")[0] for path in (out / CHECKPOINTS).glob("*-*")}
        if {*Run.open(out).manifest["stages"], *unfinished} - {_STAGE}:
            raise MirepoixError(f"{out} holds a run on recipes, so it is left alone. Give --out another folder.")


def _print_summary(facts: dict[str, Any], out: Path) -> None:
    counts = ", ".join(f"{facts[name]:,} {name}" for name in ("triples", "entities", "relations"))
    print_line(f"{facts['model']} on {counts}. The vectors are in {out / 'embeddings'}.")
    if facts["not_scored"]:
        print_line(f"Link prediction was not scored. {facts['not_scored']}")
        return
    groups = [("(all)", facts["link_prediction"] | {"held_out": facts["held_out"]}), *facts["by_relation"].items()]
    print_line()
    print_table(
        ["relation", "held out", "MRR", "hits@10", "frequency MRR", "frequency hits@10"],
        (
            [name, group["held_out"], *group[facts["model"].casefold()].values(), *group["frequency"].values()]
            for name, group in groups
        ),
    )
