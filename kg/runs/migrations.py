"""All that is known of older formats. A run is never rewritten: what it stored is put into today's form as it is read.

Version 1 stored no totals, and its diet facts knew eight diets. Versions 1 and 2 stored each ingredient's finished
diet facts, with the user's corrections mixed in. `version-2-contents.json` has what the table of foods then gave, so
the difference is what the user said.
"""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from kg.runs.files import read_json
from kg.runs.reader import Run

Row = dict[str, Any]  # the fields of a `kg.tables.DietRow`

_TABLES = ("dataset", "ingredients", "attributes", "molecules", "synonyms", "parts")
_MOST_RECOUNTED = 500_000  # recipes

_CONTENTS_1 = frozenset(
    {"meat", "gelatin", "rennet", "insect", "fish", "shellfish", "dairy", "egg", "honey", "gluten", "nut", "peanut"}
)
_CONTENTS_2 = _CONTENTS_1 | {"pork", "crustacean", "mollusc", "soy", "sesame", "celery", "mustard", "lupin"}
_CONTENTS_2 |= {"sulphite", "alcohol"}
_PUBLIC_TYPES = frozenset({"flavorMolecule", "foodCategory", "cuisine", "flavorProfile"})
_LARDER_TYPES = frozenset({"taste", "role", "season", "family", "madeFrom"})
_OWN_NOTE = re.compile(r"Among the attribute types|\w+ is numeric|Cells of |In \w+, |Columns of |.* --names ")
_STATEMENTS = re.compile(r"allerg|^contains$")
_TRACES = re.compile(r"may ?contain|trace")
_ALLERGEN = re.compile(
    r"gluten|wheat|crustacea|mollus|fish|\beggs?\b|dairy|milk|nuts?\b|\bsoy|sesame|celery|mustard|lupin|sul[fp]h?[iu]"
)
_YES = frozenset({"y", "yes", "x", "true", "1", "✓", "✔"})
_NONE = frozenset({"none", "nothing", "no allergens", "no", "n"})


def stored_tables(run: Run) -> dict[str, Any]:
    """The JSON files of `tables/`, but for the recipes, by name."""
    tables = {name: read_json(run.file(f"tables/{name}.json")) for name in _TABLES}
    if _version(run) >= 3:
        return tables | {"own": read_json(run.file("tables/own.json"))}
    tables["dataset"] = {"staples": (), "packed": False, "numbers": {}} | tables["dataset"]
    attributes, facts = _own_attributes(run, tables), read_json(run.file("tables/diets.json"))
    rows = _rows_1(run, facts) if _version(run) == 1 else _rows_2(tables["dataset"]["name"], facts)
    notes = [note for note in tables["dataset"]["notes"] if _OWN_NOTE.match(note)]
    own = {"attributes": attributes, "notes": notes, "diets": [*rows, *_allergen_rows(attributes)], "pairings": []}
    return tables | {"own": own}


def needs_recount(run: Run) -> bool:
    """Whether its totals must be counted from its recipes. Those of version 2 lack the counts by kind and by title."""
    if _version(run) == 2 and not run.is_pack:
        return run.facts("build")["counts"]["recipes"] <= _MOST_RECOUNTED
    return _version(run) == 1


def upgraded_tensors(tables: dict[str, Any]) -> dict[str, Any]:
    """The explicit model's tables. An older model lives on in later packs and adapted runs, so its tensors tell.

    Before version 3, a block's gate was the first half of its `up`, and the memory had no axes of its own. In version
    1 the attention had no sizes, and no food kept its own vector.
    """
    if "axes" in tables:
        return tables
    import numpy as np

    slots, dimension = len(tables["keys"]), tables["rest"].shape[1]
    tables = tables | {"axes": np.tile(np.eye(dimension, dtype=np.float32), (slots, 1, 1))}
    for name in [name for name in tables if ".up." in name]:
        tables[name.replace(".up.", ".gate.")], tables[name] = np.split(tables[name], 2)
    if "explained" not in tables:
        return tables
    logits = tables["keys"] @ tables["candidate_query.weight"] @ tables["outputs"].T
    values, zeros = slots * tables.pop("explained"), 0 * tables["popularity"]
    return tables | {"logits": logits, "values": values, "own": zeros, "borrowed": zeros + 1}


def _version(run: Run) -> int:
    return run.manifest["format_version"]


def _own_attributes(run: Run, tables: Mapping[str, Any]) -> dict[str, Any]:
    """Which values of a public type a user added was not stored, so the whole type counts as the user's."""
    public = _PUBLIC_TYPES | (_LARDER_TYPES if tables["dataset"]["name"] == "larder" else set())
    imported = run.facts("build").get("import") if "build" in run.manifest["stages"] else None
    extended = imported["attribute_types"] if imported else ()
    return {name: table for name, table in tables["attributes"].items() if name not in public or name in extended}


def _rows_1(run: Run, stored: Mapping[str, Any]) -> Iterator[Row]:
    """In a run with corrections, whatever a food had beyond the table of version 2 may have come from them."""
    for name, facts in stored.items():
        contains = set(facts["contains"])
        narrower = {"crustacean", "mollusc"} if "shellfish" in contains else set()
        if facts["origin"] == "user":
            narrower |= {"pork"} if contains & {"meat", "gelatin"} else set()
            yield _whole_row(name, facts, _CONTENTS_1 | {"pork", "crustacean", "mollusc"}, narrower)
        elif "diets" in run.manifest.get("given", ()) and contains:
            usual = set(_contents_2()[0].get(name, ()))
            if added := contains - usual:
                added |= narrower if "shellfish" in added else set()
                yield _changed_row(name, facts, added, set())


def _rows_2(dataset: str, stored: Mapping[str, Any]) -> Iterator[Row]:
    foods, datasets = _contents_2()
    then = foods | {name: words.split() for name, words in datasets.get(dataset, {}).items()}
    for name, facts in stored.items():
        if facts["origin"] == "user":
            yield _whole_row(name, facts, _CONTENTS_2, set())
        elif facts["contains"] != then.get(name, []):
            contains, usual = set(facts["contains"]), set(then.get(name, ()))
            yield _changed_row(name, facts, contains - usual, usual - contains)


def _changed_row(name: str, facts: Mapping[str, Any], added: set[str], cleared: set[str]) -> Row:
    """What reached a food from the user's rows for its parts and kinds."""
    has_wheat = "gluten" in added or ("gluten" in cleared and "wheat" in facts["made_of"])
    return {
        "food": name,
        "may_contain": sorted(added | {"wheat"} if has_wheat else added),
        "free_of": sorted(cleared),
        "reaches_kinds": False,
        "origin": facts["origin"],
    }


def _whole_row(name: str, facts: Mapping[str, Any], known: frozenset[str], possible: set[str]) -> Row:
    """The user's word on all that was `known` then. What has gluten, or was made of wheat, may have wheat."""
    contains, covers = set(facts["contains"]), set(known.difference(facts.get("unstated", ())))
    if "gluten" in contains or "wheat" in facts["made_of"]:
        possible = possible | {"wheat"}
    return {
        "food": name,
        "contains": sorted(contains),
        "may_contain": sorted(possible),
        "free_of": sorted(covers - contains - possible),
        "covers": sorted(covers),
        "all_parts": True,
        "kind_of": facts["made_of"],
        "reaches_kinds": False,
    }


def _allergen_rows(attributes: Mapping[str, Mapping[str, list[str]]]) -> Iterator[Row]:
    """Most columns about allergens were stored as plain attributes, and banned nothing."""
    for attribute, table in attributes.items():
        title = re.sub("(?=[A-Z])", " ", attribute).lower()
        prefix = "may contain " if _TRACES.search(title) else ""
        for name, values in table.items():
            if _ALLERGEN.search(title):
                wording = [title] if _YES.intersection(values) and not re.search(r"\b(free|no)\b", title) else []
            else:
                said = [value for value in values if value not in _NONE]
                wording = [prefix + value for value in said] if prefix or _STATEMENTS.search(title) else []
            if wording:
                yield {"food": name, "wording": wording}


@cache
def _contents_2() -> tuple[dict[str, list[str]], dict[str, dict[str, str]]]:
    """Each name's contents, and for each data set those of its ingredients that differ."""
    stored = json.loads(files("kg.runs").joinpath("version-2-contents.json").read_bytes())
    foods = {name: words.split() for words, names in stored["foods"].items() for name in names.split("; ")}
    return foods, stored["datasets"]
