"""The commands that make a run, and what they print."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pipelines.cli.options import RunOption, chosen_run
from pipelines.cli.terminal import print_line, print_table

if TYPE_CHECKING:
    from kg.runs.reader import Run
    from pipelines.stages.prepared import Measures


def full(context: typer.Context) -> None:
    """Build the graph, embed it, train and evaluate. What is up to date is not done again."""
    run = _run(context, "full")
    print_data(run)
    print_metrics(run)
    print_next_step(run)


def build(context: typer.Context) -> None:
    """Read the data into tidy tables and an RDF graph."""
    print_data(_run(context, "build"))


def embed(context: typer.Context) -> None:
    """Embed the graph's attribute edges with TransE, after building the graph if need be."""
    print_links(_run(context, "embed"))


def train(context: typer.Context) -> None:
    """Fit the model on the training recipes, then a copy to serve on all of them. Missing stages run first."""
    print_next_step(_run(context, "train"))


def evaluate(context: typer.Context) -> None:
    """Score the model beside freq and ease, and write the report. Missing stages run first."""
    print_metrics(_run(context, "evaluate"))


def pack(
    out: Annotated[Path, typer.Option("--out", help="The folder to write.")],
    run: RunOption = None,
    keep_attribute: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="One of your own attributes that the pack may hold.")
    ] = None,
) -> None:
    """Write a run without its recipes and your own attributes, to share, and list what that holds."""
    from pipelines import pack as packing

    source = chosen_run(run)
    packed = packing.pack(source, out, keep_attributes=keep_attribute or ())
    size = sum(path.stat().st_size for path in packed.root.rglob("*") if path.is_file())
    print_line(f"Packed into {packed.root}, {size / 1e6:.1f} MB. Give it to any command as --run.")
    for line in packing.contents_of(packed, source):
        print_line(line)


def _run(context: typer.Context, command: str) -> "Run":
    from pipelines.stages.chain import run_stages

    return run_stages(context.obj, command)


def print_data(run: "Run") -> None:
    from pipelines.stages.prepared import built

    counts = built(run)["counts"]
    print_line(
        f"{run.manifest['dataset']}: {counts['recipes']:,} recipes, which use {counts['ingredients_in_recipes']:,} of "
        f"the graph's {counts['ingredients']:,} ingredients; {counts['attribute_triples']:,} attribute edges."
    )


def print_links(run: "Run") -> None:
    from pipelines.stages.prepared import embedded

    facts = embedded(run)
    if facts["not_scored"]:
        print_line(f"Link prediction was not scored. {facts['not_scored']}")
        return
    print_line(f"Link prediction on {facts['held_out']:,} held-out edges:")
    print_table(
        ["model", "MRR", "hits@10"],
        ([name, row["mrr"], row["hits@10"]] for name, row in facts["link_prediction"].items()),
    )


def print_metrics(run: "Run") -> None:
    from pipelines.stages.prepared import evaluated

    facts = evaluated(run)
    for measures, recipes in ((facts["all"], "test recipes"), (facts["own"], "test recipes of your own")):
        if measures:
            print_line()
            print_line(f"Finding one hidden ingredient in {measures['recipes']:,} {recipes}:")
            _print_measures(measures)
    if facts["not_scored"]:
        print_line()
        print_line(facts["not_scored"])
    print_line()
    print_line(f"Report: {run.root / 'report.html'}")


def print_next_step(run: "Run") -> None:
    from pipelines.stages.prepared import built

    facts = built(run)
    if recipes := facts["counts"]["recipes"]:
        print_line(f"The served model is fitted on all {recipes:,} recipes.")
    print_line("Without --run or MIREPOIX_RUN, the shipped larder answers. To ask this run:")
    print_line(f"  mirepoix suggest {shlex.join(facts['example'])} --run {shlex.quote(str(run.root))}")


def _print_measures(measures: "Measures") -> None:
    from pipelines.stages.evaluate import METRICS, UNADAPTED, WITHHELD

    rows = []
    for model, metrics in measures["metrics"].items():
        if model in measures["withheld"]:
            continue
        interval = measures["intervals"][model]["hr@10"]
        first, *others = (metrics[metric] for metric in METRICS)
        rows.append([model, first, f"{interval['low']:.3f} to {interval['high']:.3f}", *others])
    first_title, *titles = METRICS.values()
    print_table(["model", first_title, "95% interval", *titles], rows)
    if measures["withheld"]:
        print_line(WITHHELD)
    if UNADAPTED not in measures["withheld"] and (gain := measures["leads"].get(UNADAPTED)):
        print_line(f"Adapting changed HR@10 by {gain['mean']:+.3f} ({gain['low']:+.3f} to {gain['high']:+.3f}).")
    print_line(
        f"A random order of the {measures['candidates']:,} ingredients would get HR@10 {measures['chance']:.3f}."
    )
