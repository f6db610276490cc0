"""The build stage: a data set and the user's files become tidy tables and the RDF graph."""

from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from kg.cuisines import with_cuisines
from kg.foods.contents import diet_facts
from kg.graph.build import write_graph
from kg.inputs.checksums import user_files
from kg.inputs.diets import read_overrides
from kg.inputs.merge import add_user_data
from kg.progress import say
from kg.reading.synonyms import known_synonyms
from kg.runs.files import fingerprint, method, sha256
from kg.runs.writer import RunWriter
from kg.sources.catalogue import load_dataset
from kg.tables import Dataset, SourceFile, in_parts
from kg.totals import Totals
from pipelines.request import Request
from pipelines.stages.prepared import BUILDING
from recommender.data.experiment import split_recipes


def build(writer: RunWriter, request: Request) -> str:
    """Do the stage unless it is up to date, and return its key. Files count by their content, not by their place."""
    base = request.base
    public = base.dataset if base else load_dataset(request.dataset_name, request.data_dir)
    user = request.user
    inputs = {
        "dataset": public.name,
        "files": [asdict(file) for file in (*public.files, *user_files(user), *_diets_file(request))],
        "base": base and base.run.checksums,
        "given": list(request.user_inputs),
        "method": method(*BUILDING),
        "reading": [user.add_weight, dict(user.columns), user.sheet, user.encoding],
        "split": [request.split, request.seed],
    }
    return writer.stage("build", inputs, lambda out, _: _build(public, request, out))


def _build(public: Dataset, request: Request, out: Path) -> dict[str, Any]:
    dataset = replace(public, synonyms=known_synonyms(public.ingredients, public.synonyms))
    base = request.base
    dataset, log = add_user_data(dataset, request.user, adapting=base is not None)
    dataset = base.with_parts(dataset) if base else dataset
    if log.inputs:
        log.save(out)
    for line in (*(() if base else public.notes), *log.lines()):
        say(line)
    diets = request.user.diets
    corrections = read_overrides(diets, dataset, request.user.encoding) if diets else None
    dataset = replace(
        dataset,
        diets=diet_facts(dataset, corrections),
        recipes=split_recipes(dataset.recipes, request.split, request.seed),
        files=(*dataset.files, *_diets_file(request)),
    )
    if base:
        dataset = base.carried_into(dataset)
        base.save_totals(dataset, out)
    dataset = with_cuisines(dataset)
    dataset.save(out)
    Totals.count(dataset).save(out)
    return {
        "counts": _counts(dataset) | write_graph(dataset, out),
        "import": log.summary() | {"lines": log.lines()} if log.inputs else None,
        "edges": fingerprint(dataset.ingredients, dataset.attributes),
        "recipes": fingerprint(
            *(
                fingerprint([(row.ingredients, row.weight, row.own, row.split) for row in part])
                for part in in_parts(dataset.recipes)
            )
        ),
        "cuisines": fingerprint([row.cuisine for row in dataset.recipes]),
    }


def _counts(dataset: Dataset) -> dict[str, Any]:
    recipes = dataset.recipes
    splits = Counter(recipe.split for recipe in recipes)
    return {
        "recipes": len(recipes),
        "own_recipes": sum(recipe.own for recipe in recipes),
        "distinct_sets": len({recipe.ingredients for recipe in recipes}),
        **{split: splits[split] for split in ("train", "validation", "test")},
        "cuisines": len({recipe.cuisine for recipe in recipes} - {""}),
        "ingredients": len(dataset.ingredients),
        "ingredients_in_recipes": len({name for recipe in recipes for name in recipe.ingredients}),
    }


def _diets_file(request: Request) -> tuple[SourceFile, ...]:
    diets = request.user.diets
    return () if diets is None else (SourceFile(diets.name, sha256(diets), None),)
