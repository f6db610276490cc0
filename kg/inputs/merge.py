"""A data set with a user's recipes and attributes in it."""

from dataclasses import replace

from kg.inputs.attributes.extend import Attributes, Numbers, read_attributes, united
from kg.inputs.checksums import user_files
from kg.inputs.corrections import Corrections, read_corrections
from kg.inputs.log import ImportLog, Ledger, some
from kg.inputs.options import UserData
from kg.inputs.recipes.matching import match_recipes
from kg.inputs.recipes.sources import read_recipes
from kg.inputs.vocabulary import NEW_FROM, NameReader
from kg.sources.titles import adjective_of
from kg.tables import Dataset, RecipeRow


def add_user_data(dataset: Dataset, user: UserData, adapting: bool = False) -> tuple[Dataset, ImportLog]:
    """Attributes extend the data set's. Recipes replace its recipes or, with `user.add_weight`, join them.

    If `adapting`, a model has learned from the data set already, and one recipe is enough to make a food.
    """
    if user.recipes is None and user.attributes is None:
        return dataset, ImportLog({}, 0, (), (), ())
    corrections = Corrections({}) if user.names is None else read_corrections(user.names, user.encoding)
    vocabulary = NameReader(dataset.ingredients, dataset.synonyms, corrections, 1 if adapting else NEW_FROM)
    ledgers: dict[str, Ledger] = {}
    notes = []

    attributes: Attributes = {}
    numbers: Numbers = {}
    if user.attributes is not None:
        attributes, numbers = read_attributes(user, vocabulary, ledgers.setdefault("attributes", Ledger()))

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

    notes += [note for ledger in ledgers.values() for note in ledger.notes]
    if named := vocabulary.added_by_corrections():
        notes.append(f"New ingredients that only --names gives, so check their spelling: {some(named, 20)}.")
    if corrections.unused:
        notes.append(f"Names in --names that your files do not have: {some(sorted(corrections.unused))}.")
    merged = replace(
        dataset,
        ingredients=tuple(sorted(vocabulary.ingredients)),
        attributes=united(dataset.attributes, attributes),
        numbers={**dataset.numbers, **numbers},
        recipes=recipes,
        synonyms=vocabulary.synonyms(),
        files=dataset.files + user_files(user),
        notes=(*dataset.notes, *notes),
    )
    return merged, ImportLog(ledgers, own, tuple(attributes), vocabulary.readings(), tuple(notes))


def _with_one_name_for_each_cuisine(own: tuple[RecipeRow, ...], public: tuple[RecipeRow, ...]) -> tuple[RecipeRow, ...]:
    """Of "italian" and "italy", the name that comes first stands for both."""
    firsts: dict[str, str] = {}
    cuisines = dict.fromkeys(recipe.cuisine for recipe in (*public, *own))
    names = {name: firsts.setdefault(adjective_of(name), name) for name in cuisines}
    return tuple(row if names[row.cuisine] == row.cuisine else row._replace(cuisine=names[row.cuisine]) for row in own)
