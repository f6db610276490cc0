"""A data set with a user's recipes and attributes in it."""

from dataclasses import replace

from kg.inputs.attributes.extend import OwnFacts, difference, read_attributes, united
from kg.inputs.checksums import user_files
from kg.inputs.corrections import Corrections, read_corrections
from kg.inputs.diets import with_diets_file
from kg.inputs.log import ImportLog, Ledger, some
from kg.inputs.options import UserData
from kg.inputs.own_foods import with_named_parts
from kg.inputs.pairings import with_pairings_file
from kg.inputs.recipes.matching import match_recipes
from kg.inputs.recipes.sources import read_recipes
from kg.inputs.vocabulary import NEW_FROM, NameReader
from kg.sources.titles import adjective_of
from kg.tables import Dataset, RecipeRow


def add_user_data(dataset: Dataset, user: UserData, adapting: bool = False) -> tuple[Dataset, ImportLog]:
    """Attributes extend the data set's. Recipes replace its recipes or, with `user.add_weight`, join them.

    If `adapting`, a model has learned from the data set already, and one recipe is enough to make a food.
    """
    merged, log = _with_foods(dataset, user, adapting)
    merged = with_named_parts(merged, dataset, adapting)
    notes: list[str] = []
    if user.diets is not None:
        merged, notes = with_diets_file(merged, user.diets, user.encoding)
    if user.pairings is not None:
        merged, more = with_pairings_file(merged, user.pairings, user.encoding)
        notes += more
    merged = replace(merged, files=dataset.files + user_files(user), notes=(*merged.notes, *notes))
    return merged, replace(log, notes=(*log.notes, *notes))


def _with_foods(dataset: Dataset, user: UserData, adapting: bool) -> tuple[Dataset, ImportLog]:
    """With the recipes and the attributes, which are the files that can bring new foods."""
    if user.recipes is None and user.attributes is None:
        return dataset, ImportLog({}, 0, (), (), ())
    corrections = Corrections({}) if user.names is None else read_corrections(user.names, user.encoding)
    vocabulary = NameReader(dataset.ingredients, dataset.synonyms, corrections, 1 if adapting else NEW_FROM)
    ledgers: dict[str, Ledger] = {}
    notes = []

    facts = OwnFacts({}, {}, ())
    if user.attributes is not None:
        facts = read_attributes(user, vocabulary, ledgers.setdefault("attributes", Ledger()))

    recipes, own = dataset.recipes, 0
    if user.recipes is not None:
        ledger = ledgers["recipes"] = Ledger()
        public = () if user.add_weight is None else dataset.recipes
        weight = float(user.add_weight or 1)
        added = match_recipes(read_recipes(user, ledger), vocabulary, weight, (recipe.id for recipe in public), ledger)
        added = _with_one_name_for_each_cuisine(added, public)
        recipes, own = public + added, len(added)
        notes.append(
            f"The model of {dataset.name} is adapted to your {own:,} recipes."
            if adapting
            else f"Your {own:,} recipes replace those of {dataset.name}."
            if user.add_weight is None
            else f"Your {own:,} recipes join the {len(public):,} of {dataset.name}, each with weight {weight:g}."
        )

    remarks = [note for ledger in ledgers.values() for note in ledger.notes]
    if named := vocabulary.added_by_corrections():
        remarks.append(f"New ingredients that only --names gives, so check their spelling: {some(named, 20)}.")
    if corrections.unused:
        remarks.append(f"Names in --names that your files do not have: {some(sorted(corrections.unused))}.")
    merged = replace(
        dataset,
        ingredients=tuple(sorted(vocabulary.ingredients)),
        attributes=united(dataset.attributes, facts.attributes),
        own_attributes=united(dataset.own_attributes, difference(facts.attributes, dataset.attributes)),
        numbers={**dataset.numbers, **facts.numbers},
        diet_rows=dataset.diet_rows + facts.diet_rows,
        recipes=recipes,
        synonyms=vocabulary.synonyms(),
        notes=(*dataset.notes, *notes, *remarks),
        own_notes=(*dataset.own_notes, *remarks),
    )
    return merged, ImportLog(ledgers, own, tuple(facts.attributes), vocabulary.readings(), (*notes, *remarks))


def _with_one_name_for_each_cuisine(own: tuple[RecipeRow, ...], public: tuple[RecipeRow, ...]) -> tuple[RecipeRow, ...]:
    """Of "italian" and "italy", the name that comes first stands for both."""
    firsts: dict[str, str] = {}
    cuisines = dict.fromkeys(recipe.cuisine for recipe in (*public, *own))
    names = {name: firsts.setdefault(adjective_of(name), name) for name in cuisines}
    return tuple(row if names[row.cuisine] == row.cuisine else row._replace(cuisine=names[row.cuisine]) for row in own)
