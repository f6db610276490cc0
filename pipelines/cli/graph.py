"""The commands that hand the graph on: `export`, `network` and `serve`."""

from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kg.errors import MirepoixError
from kg.progress import say
from pipelines.cli.options import DEFAULT_ENCODING, EncodingOption, JsonOption, RunOption, SeedOption, chosen_run
from pipelines.cli.terminal import print_json, print_line, print_table

if TYPE_CHECKING:
    import networkx as nx

    from kg.runs.reader import Run


class ExportFormat(StrEnum):
    TURTLE = "turtle"
    NTRIPLES = "ntriples"
    JSONLD = "jsonld"
    GRAPHML = "graphml"
    TSV = "tsv"
    PROJECTOR = "projector"


_EXTENSIONS = {
    ".ttl": ExportFormat.TURTLE,
    ".nt": ExportFormat.NTRIPLES,
    ".jsonld": ExportFormat.JSONLD,
    ".graphml": ExportFormat.GRAPHML,
    ".tsv": ExportFormat.TSV,
}


def export(
    run: RunOption = None,
    out: Annotated[Path | None, typer.Option(help="The file, or the projector's folder. By default, stdout.")] = None,
    output: Annotated[
        ExportFormat | None,
        typer.Option("--format", case_sensitive=False, help="By default, from the extension of --out."),
    ] = None,
    recipes: Annotated[
        bool | None, typer.Option("--recipes/--no-recipes", help="By default, RDF has them and GraphML does not.")
    ] = None,
) -> None:
    """Write the graph as RDF, GraphML or PyKEEN's triples, or the vectors for TensorBoard's projector."""
    from kg.runs.reader import Run

    output = output or (_EXTENSIONS.get(out.suffix.lower()) if out else None)
    if output is None:
        raise MirepoixError(
            f"Choose a --format ({', '.join(ExportFormat)}), or give an --out that ends in {', '.join(_EXTENSIONS)}."
        )
    if recipes and output in (ExportFormat.TSV, ExportFormat.PROJECTOR):
        raise MirepoixError(f"Recipes are not embedded, so the {output} format has none. Leave out --recipes.")
    source = Run.open(chosen_run(run), "pipeline", "benchmark")
    _write(source, output, recipes, out)
    if out:
        say(f"Wrote {out}.")
    _say_licences(source)


def _write(run: "Run", output: ExportFormat, recipes: bool | None, out: Path | None) -> None:
    from kg.export.destination import opened

    if output is ExportFormat.PROJECTOR:
        from kg.export.projector import write_projector

        if out is None:
            raise MirepoixError("The projector needs three files. Give --out a folder.")
        write_projector(run, out)
        return
    with opened(out, run) as stream:
        if output is ExportFormat.TSV:
            from kg.export.formats import write_triples

            write_triples(run, stream)
        elif output is ExportFormat.GRAPHML:
            from kg.export.formats import write_graphml
            from kg.graph.property_graph import property_graph

            write_graphml(property_graph(run, recipes is True), stream)
        else:
            from kg.export.formats import write_rdf

            write_rdf(run, output.value, recipes, stream)


def _say_licences(run: "Run") -> None:
    from kg.runs.files import read_json

    about = "tables/dataset.json"
    for source in read_json(run.file(about))["sources"] if run.has(about) else ():
        limit = "" if source["commercial_use"] else " (not for commercial use)"
        say(f"Derived from {source['title']}: {source['licence']}{limit}. Credit: {source['credit']}.")


_MEMBERS_SHOWN = 8


def network(
    run: RunOption = None,
    alpha: Annotated[
        float | None, typer.Option(help="Keep only the backbone at this significance level, such as 0.04.")
    ] = None,
    untried: Annotated[bool, typer.Option("--untried", help="Include ingredients that no recipe has.")] = False,
    path: Annotated[
        tuple[str, str] | None, typer.Option(metavar="FROM TO", help="Give the strongest chain between two.")
    ] = None,
    compare: Annotated[
        Path | None, typer.Option(help="Compare the backbone with a table of edges, such as Flavornet's backbone.csv.")
    ] = None,
    out: Annotated[Path | None, typer.Option(help="Also write the network to this GraphML file.")] = None,
    seed: SeedOption = 0,
    encoding: EncodingOption = DEFAULT_ENCODING,
    as_json: JsonOption = False,
) -> None:
    """Explore the network of ingredients that share molecules: its communities, paths and backbone."""
    from kg.export.destination import opened
    from kg.export.formats import write_graphml
    from kg.graph.files import open_graph
    from kg.network import comparison
    from kg.network.flavor import ALPHA, backbone, cooked, flavor_network
    from kg.tables import MOLECULE, Dataset

    if path and compare:
        raise MirepoixError("Give only one of --path and --compare.")
    source = open_graph(chosen_run(run))
    dataset = Dataset.load(source, recipes=False)
    published = comparison.read_edges(compare, encoding) if compare else None
    if published and alpha is None:
        alpha = ALPHA
    among = None if untried else cooked(source, dataset)
    network = flavor_network(dataset, among) if alpha is None else backbone(dataset, alpha, among)
    title = "Flavour network" if alpha is None else f"Backbone at alpha {alpha:g}"
    say(f"{title}: {network.number_of_nodes():,} ingredients, {network.number_of_edges():,} edges.")
    if not network.number_of_edges():
        say("No two ingredients share a molecule." if alpha is None else "No edge passes. Try a larger --alpha.")
    if out:
        with opened(out, source) as stream:
            write_graphml(network, stream)
    if published:
        counts = asdict(comparison.compare(published, network, dataset.attributes.get(MOLECULE, {})))
        if as_json:
            print_json(counts)
        else:
            print_table(("edges", "count"), [(name.replace("_", " "), count) for name, count in counts.items()])
    elif path:
        _print_path(network, path, as_json)
    else:
        _print_communities(network, seed, as_json)


def _print_path(network: "nx.Graph", ends: tuple[str, str], as_json: bool) -> None:
    from kg.network.structure import flavor_path

    header, steps = ("from", "to", "shared"), flavor_path(network, *ends)
    if as_json:
        print_json({"path": [dict(zip(header, step, strict=True)) for step in steps]})
    elif steps:
        print_table(header, steps)
    else:
        print_line(f"No chain of shared molecules joins {ends[0]} and {ends[1]}.")


def _print_communities(network: "nx.Graph", seed: int, as_json: bool) -> None:
    from kg.network.structure import communities

    groups = communities(network, seed)
    if as_json:
        print_json({"communities": groups})
    elif groups:
        rows = [(number, len(group), ", ".join(group[:_MEMBERS_SHOWN])) for number, group in enumerate(groups, 1)]
        print_table(("community", "size", "most central"), rows)
