"""A pack: a run without its recipes and without the user's own attributes, which can be shared or shipped."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from kg.embedding.numbering import NumberedGraph
from kg.embedding.vectors import Embeddings
from kg.errors import MirepoixError, did_you_mean
from kg.foods.contents import USER, without_wording
from kg.graph.build import write_graph
from kg.graph.triples import INGREDIENT
from kg.inputs.attributes.extend import difference
from kg.inputs.attributes.statements import type_names
from kg.inputs.sheets import column_key
from kg.runs.files import method
from kg.runs.reader import MANIFEST, PACK, Run, RunLike
from kg.runs.writer import RunWriter
from kg.tables import Attributes, Dataset
from kg.totals import BASE_TOTALS_FILE, TOTALS_FILE, stored_totals
from recommender.advice.extras import EXTRAS, copy_extras, write_extras
from recommender.models.registry import SERVED, load_model, save_model

NO_GUARANTEE = (
    "Counts under three are dropped. That is no guarantee of privacy: the names of foods, the weights and the other "
    "totals still say something about the recipes."
)
_CARRIED = ("dataset", "model", "config", "seed", "split", "start_from")


def pack(run: RunLike, out: Path, *, keep_attributes: Iterable[str] = ()) -> Run:
    """Write the served model, the graph of foods, its embeddings and the recipes' totals into `out`.

    Args:
        keep_attributes: those of the user's own attribute types that it may hold.
    """
    source, out = Run.open(run, "pipeline"), Path(out).expanduser()
    if out.resolve().is_relative_to(source.root.resolve()) or ((out / MANIFEST).exists() and _is_run(Run.open(out))):
        raise MirepoixError(f"A pack in {out} would replace or lie inside a run. Give --out a new or empty folder.")
    whole = Dataset.load(source, recipes=False)
    kept = _own_types(whole, keep_attributes)
    private = {name: table for name, table in whole.own_attributes.items() if name not in kept}
    dataset = _shareable(whole, private)
    model = load_model(source, SERVED).for_pack(whole.attributes.keys() - dataset.attributes.keys())

    def write_pack(folder: Path, _: Path) -> dict[str, Any]:
        dataset.save(folder)
        for totals, name in zip(reversed(stored_totals(source)), (TOTALS_FILE, BASE_TOTALS_FILE), strict=False):
            totals.for_pack().save(folder, name)
        _without_edges(Embeddings.load(source), private).save(folder, packed=True)
        save_model(model, folder, SERVED)
        copy_extras(source, folder)
        return write_graph(dataset, folder) | {"recipe_triples": source.manifest["data"]["counts"]["recipe_triples"]}

    def write_missing(folder: Path, _: Path) -> dict[str, Any]:
        write_extras([extra for extra in EXTRAS if extra.at_pack and not source.has(extra.file)], writer.run, folder)
        return {}

    with RunWriter(out, "pipeline", is_pack=True) as writer:
        code = method("mirepoix_data", "kg", "recommender", "pipelines/pack.py")
        key = writer.stage(PACK, [source.checksums, sorted(kept), code], write_pack)
        writer.stage("extras", key, write_missing)
        about = {name: source.manifest[name] for name in _CARRIED if name in source.manifest}
        data = source.manifest["data"]
        counts = data["counts"] | writer.run.facts(PACK)
        return writer.publish(about | {"data": {"counts": counts, "sources": data["sources"], "notes": dataset.notes}})


def contents_of(packed: Run, source: RunLike) -> list[str]:
    """What a pack holds, and what it left in its source, for the user to check before sharing it."""
    dataset, whole = (Dataset.load(Run.open(run), recipes=False) for run in (packed, source))
    described = {row.food for row in dataset.diet_rows if row.origin == USER}
    holds = [
        f"the model, and totals of {packed.manifest['data']['counts']['recipes']:,} recipes",
        f"the names of {len(dataset.ingredients):,} foods, yours included, with their synonyms and vectors",
        f"these attributes: {', '.join(dataset.attributes)}",
    ]
    if dataset.own_attributes:
        holds.append(f"your own values of {', '.join(dataset.own_attributes)}, with any exact numbers")
    if described:
        holds.append(f"your facts about allergens and diets, for {len(described):,} of the foods")
    if dataset.pairings:
        holds.append(f"your pairings, with their reasons: {len(dataset.pairings):,}")
    lines = ["It holds:", *(f"  {line}" for line in holds), "It holds no recipe, title or file name."]
    if left := [name for name in whole.own_attributes if name not in dataset.own_attributes]:
        lines.append(f"Left out: your own values of {', '.join(left)}. To include one, give --keep-attribute NAME.")
    return [*lines, NO_GUARANTEE]


def _is_run(run: Run) -> bool:
    return bool(run.manifest["stages"]) and not run.is_pack


def _own_types(dataset: Dataset, titles: Iterable[str]) -> set[str]:
    """The attribute types that the user names, by their own names or by the titles of their columns."""
    own, types = {column_key(name): name for name in dataset.own_attributes}, set()
    for title, name in type_names([titles] if isinstance(titles, str) else titles).items():
        if not (found := own.get(column_key(title)) or own.get(column_key(name))):
            choices = f"Yours are {', '.join(own.values())}." if own else "Leave out --keep-attribute."
            raise MirepoixError(
                f"This run has no attribute {title!r} of your own.{did_you_mean(name, list(own.values()))} {choices}"
            )
        types.add(found)
    return types


def _shareable(dataset: Dataset, private: Attributes) -> Dataset:
    attributes = difference(dataset.attributes, private)
    return replace(
        dataset,
        attributes=attributes,
        own_attributes={name: table for name, table in dataset.own_attributes.items() if name not in private},
        numbers={name: table for name, table in dataset.numbers.items() if name not in private},
        notes=tuple(note for note in dataset.notes if note not in dataset.own_notes),
        own_notes=(),
        diet_rows=tuple(map(without_wording, dataset.diet_rows)),
        files=(),  # A file may be named for its recipe.
        packed=True,
    )


def _without_edges(vectors: Embeddings, private: Attributes) -> Embeddings:
    """Less those edges, and less each value and relation that has no other."""
    if not private:
        return vectors
    graph = vectors.graph
    labels, relations = [entry.label for entry in graph.entities], [entry.label for entry in graph.relations]
    is_kept = [
        labels[tail] not in private.get(relations[link], {}).get(labels[head], ())
        for head, link, tail in graph.edges.tolist()
    ]
    edges = graph.edges[np.array(is_kept, bool)]
    foods = np.flatnonzero([entry.kind == INGREDIENT for entry in graph.entities])
    rows, links = np.union1d(foods, edges[:, [0, 2]]), np.unique(edges[:, 1])
    heads, tails = np.searchsorted(rows, edges[:, [0, 2]]).T
    smaller = NumberedGraph(
        tuple(graph.entities[row] for row in rows),
        tuple(graph.relations[link] for link in links),
        np.column_stack([heads, np.searchsorted(links, edges[:, 1]), tails]),
    )
    weights = dict(vectors.weights)  # of a model other than TransE
    for owner, kept, count in (("entity", rows, len(labels)), ("relation", links, len(relations))):
        for name, table in weights.items():
            if name.startswith(owner) and table.shape[:1] == (count,):
                weights[name] = table[kept]
    return Embeddings(smaller, vectors.entities[rows], vectors.relations[links], vectors.settings, weights)
