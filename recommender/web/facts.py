"""The run's tables, arranged for the page."""

import re
from collections import Counter
from itertools import chain
from typing import Any

import numpy as np

from kg.errors import MirepoixError, did_you_mean
from kg.foods.diets import DIETS, DISCLAIMER
from kg.graph.files import why_no_recipes
from kg.sources.lore import LORE, has_lore
from kg.sparql.named import NamedQuery, named_queries
from kg.tables import CATEGORY, MOLECULE, Molecule
from kg.text import canonical
from recommender.advice.dish import read_one
from recommender.advice.kitchen import Kitchen
from recommender.questions.served import Loaded


def run_facts(loaded: Loaded) -> dict[str, Any]:
    """What the page needs before it can draw its controls. Ingredients come commonest first.

    Each value of an attribute comes with the number of ingredients that have it. The larder's thousands of dishes and
    partners are left out: they are on each food's page.
    """
    kitchen, dataset = loaded.chef.kitchen, loaded.chef.kitchen.dataset
    unlisted = LORE if has_lore(dataset) else ()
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
            if attribute not in unlisted
        ],
        "parts": list(kitchen.model.breakdown(kitchen.vocabulary.encode([kitchen.names[:1]])).parts),
        "cuisines": loaded.chef._suggester.helm.cuisines,
        "diets": list(DIETS),
        "disclaimer": DISCLAIMER,
        "queries": [
            {"name": query.name, "question": query.question, "sparql": query.sparql(), "lacks": _lacks(loaded, query)}
            for query in named_queries().values()
        ],
    }


def _lacks(loaded: Loaded, query: NamedQuery) -> str:
    """Why the run cannot answer a named query, or ""."""
    kitchen, dataset = loaded.chef.kitchen, loaded.chef.kitchen.dataset
    if "schema:recipeIngredient" in query.template and why_no_recipes(loaded.run):
        holder = "This pack" if dataset.packed else "The graph of so large a run"
        return f"{holder} holds the totals of its recipes, and not the recipes themselves."
    held = {
        "recipes with a cuisine": ("total:cuisine", kitchen.cuisines),
        "compound ingredients": ("mp:hasPart", dataset.parts),
        "molecules": (f"mp:{MOLECULE}", MOLECULE in kitchen.attributes),
        "identifiers of molecules": (
            "mp:casNumber",
            any(each.cas or each.pubchem for each in dataset.molecules.values()),
        ),
    }
    lacked = (what for what, (term, has) in held.items() if not has and re.search(rf"{term}\b", query.template))
    return next((f"This run has no {what}." for what in lacked), "")


def ingredient_facts(kitchen: Kitchen, text: str) -> dict[str, Any]:
    """What `describe` does not give: the run's molecules for it, rarest first, with how many foods have each."""
    column = kitchen.vocabulary[read_one(kitchen, text).ingredients[0]]
    holders = {kitchen.molecule_names[at]: int(kitchen.holders[at]) for at in kitchen.shared_molecules(column, column)}
    return {
        "molecules": [
            {"name": name, "flavours": kitchen.dataset.molecules.get(name, Molecule()).flavours, "ingredients": count}
            for name, count in holders.items()
        ]
    }


def molecule_facts(kitchen: Kitchen, text: str) -> dict[str, Any]:
    """The ingredients that have it come commonest first."""
    name = canonical(text)
    if name not in kitchen.molecule_names:
        raise MirepoixError(f"This run has no molecule {text!r}.{did_you_mean(name, kitchen.molecule_names)}")
    holders = [each for each, values in kitchen.dataset.attributes[MOLECULE].items() if name in values]
    holders.sort(key=lambda each: (-kitchen.counts[kitchen.vocabulary[each]], each))
    return {"name": name, **kitchen.dataset.molecules.get(name, Molecule())._asdict(), "ingredients": holders}
