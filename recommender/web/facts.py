"""The run's tables, arranged for the page."""

import re
from collections import Counter
from itertools import chain
from typing import Any

import numpy as np

from kg.errors import MirepoixError, did_you_mean
from kg.foods.diets import DIETS, DISCLAIMER, suits
from kg.graph.files import why_no_recipes
from kg.sparql.named import NamedQuery, named_queries
from kg.tables import CATEGORY, MOLECULE, Molecule
from kg.text import canonical
from recommender.advice.balance.tastes import tastes_of
from recommender.advice.dish import read_one
from recommender.advice.kitchen import Kitchen
from recommender.questions.served import Loaded


def run_facts(loaded: Loaded) -> dict[str, Any]:
    """What the page needs before it can draw its controls. Ingredients come commonest first.

    Each value of an attribute comes with the number of ingredients that have it.
    """
    kitchen, dataset = loaded.chef.kitchen, loaded.chef.kitchen.dataset
    return {
        "dataset": dataset.name,
        "recipes": kitchen.totals.recipes + (kitchen.own.recipes if kitchen.own else 0),
        "sources": dataset.sources,
        "notes": dataset.notes,
        "ingredients": [
            {
                "name": kitchen.names[column],
                "category": next(iter(kitchen.values(CATEGORY, column)), ""),
                "recipes": int(kitchen.counts[column]),
                "synonyms": dataset.synonyms.get(kitchen.names[column], ()),
            }
            for column in np.argsort(-kitchen.counts, kind="stable").tolist()
        ],
        "attributes": [
            (attribute, sorted(Counter(chain(*dataset.attributes[attribute].values())).items()))
            for attribute in kitchen.attributes
        ],
        "parts": list(kitchen.model.breakdown(kitchen.vocabulary.encode([kitchen.names[:1]])).parts),
        "cuisines": kitchen.cuisines,
        "diets": list(DIETS),
        "disclaimer": DISCLAIMER,
        "queries": [
            {"name": query.name, "question": query.question, "sparql": query.sparql(), "lacks": _lacks(loaded, query)}
            for query in named_queries().values()
        ],
    }


def _lacks(loaded: Loaded, query: NamedQuery) -> str:
    """What the run would need to answer a named query, or ""."""
    kitchen, dataset = loaded.chef.kitchen, loaded.chef.kitchen.dataset
    held = {
        "recipes": ("schema:recipeIngredient", not why_no_recipes(loaded.run)),
        "cuisines": ("total:cuisine", kitchen.cuisines),
        "compound ingredients": ("mp:hasPart", dataset.parts),
        "molecules": (f"mp:{MOLECULE}", MOLECULE in kitchen.attributes),
        "identifiers of molecules": (
            "mp:casNumber",
            any(each.cas or each.pubchem for each in dataset.molecules.values()),
        ),
    }
    return next((what for what, (term, has) in held.items() if not has and re.search(rf"{term}\b", query.template)), "")


def ingredient_facts(kitchen: Kitchen, text: str) -> dict[str, Any]:
    name = read_one(kitchen, text).ingredients[0]
    column, dataset, diet = kitchen.vocabulary[name], kitchen.dataset, kitchen.dataset.diets.get(name)
    shared, food = kitchen.shared_molecules(column, column), kitchen.foods[column]
    molecules = [(kitchen.molecule_names[at], int(kitchen.holders[at])) for at in shared]
    return {
        "name": name,
        "recipes": kitchen.totals.known(kitchen.counts[column]),
        "character": food and {"tastes": tastes_of([food]), "aromas": food.aromas, "seasons": food.seasons},
        "synonyms": dataset.synonyms.get(name, ()),
        "parts": dataset.parts.get(name, ()),
        "diets": None if diet is None else [each for each in DIETS if suits(diet, each)],
        "attributes": [(each, kitchen.values(each, column)) for each in kitchen.attributes if each != MOLECULE],
        "molecules": [
            {"name": each, "flavours": dataset.molecules.get(each, Molecule()).flavours, "ingredients": holders}
            for each, holders in molecules
        ],
    }


def molecule_facts(kitchen: Kitchen, text: str) -> dict[str, Any]:
    """The ingredients that have it come commonest first."""
    name = canonical(text)
    if name not in kitchen.molecule_names:
        raise MirepoixError(f"This run has no molecule {text!r}.{did_you_mean(name, kitchen.molecule_names)}")
    holders = [each for each, values in kitchen.dataset.attributes[MOLECULE].items() if name in values]
    holders.sort(key=lambda each: (-kitchen.counts[kitchen.vocabulary[each]], each))
    return {"name": name, **kitchen.dataset.molecules.get(name, Molecule())._asdict(), "ingredients": holders}
