"""The build stage: a data set and the user's files become tidy tables and the RDF graph."""

from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from kg.cuisines import with_cuisines
from kg.graph.build import write_graph
from kg.inputs.checksums import user_files
from kg.inputs.merge import add_user_data
from kg.progress import say
from kg.reading.synonyms import known_synonyms
from kg.runs.files import fingerprint, method
from kg.runs.writer import RunWriter
from kg.sources.catalogue import load_dataset
from kg.tables import Dataset, in_parts
from kg.totals import Totals
from pipelines.request import Request
from pipelines.stages.prepared import BUILDING, example_dish
from recommender.advice.extras import copy_extras
from recommender.data.experiment import split_recipes


def build(writer: RunWriter, request: Request) -> str:
    """Do the stage unless it is up to date, and return its key. Files count by their content, not by their place."""
    base = request.base
    public = base.dataset if base else load_dataset(request.dataset_name, request.data_dir)
    user = request.user
    inputs = {
        "dataset": public.name,
        "files": [asdict(file) for file in (*public.files, *user_files(user))],
        "base": base and base.run.checksums,
        "given": list(user.given),
        "method": method(*BUILDING),
        "reading": [user.add_weight, dict(user.columns), user.sheet, user.encoding],
        "split": [request.split, request.seed],
    }
    return writer.stage("build", inputs, lambda out, _: _build(public, request, out))


def _build(public: Dataset, request: Request, out: Path) -> dict[str, Any]:
    dataset = replace(public, synonyms=known_synonyms(public.ingredients, public.synonyms))
    base = request.base
    dataset, log = add_user_data(dataset, request.user, adapting=base is not None)
    if log.inputs:
        log.save(out)
    for line in (*(() if base else public.notes), *log.lines()):
        say(line)
    dataset = replace(dataset, recipes=split_recipes(dataset.recipes, request.split, request.seed))
    if base:
        dataset = base.without_seen_tests(dataset)
        base.save_totals(dataset, out)
        copy_extras(base.run, out)
    dataset = with_cuisines(dataset)
    dataset.save(out)
    Totals.count(dataset).save(out)
    return {
        "counts": _counts(dataset) | write_graph(dataset, out),
        "example": example_dish(dataset),
        "import": log.summary() | {"lines": log.lines()} if log.inputs else None,
        "edges": fingerprint(dataset.ingredients, dataset.attributes, dataset.parts, dataset.pairings),
        "recipes": fingerprint(
            *(
                fingerprint([(row.ingredients, row.weight, row.own, row.split, row.cuisine, row.dish) for row in part])
                for part in in_parts(dataset.recipes)
            )
        ),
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
