"""Adding a user's attributes to a data set's."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from kg.errors import MirepoixError
from kg.inputs import limits
from kg.inputs.attributes.linked import rdf_facts
from kg.inputs.attributes.statements import SYNONYMS, type_names
from kg.inputs.attributes.tabular import table_facts
from kg.inputs.attributes.values import read_values
from kg.inputs.log import Ledger, some
from kg.inputs.options import UserData
from kg.inputs.rdf import is_rdf
from kg.inputs.sheets import column_key
from kg.inputs.vocabulary import NameReader

Attributes = Mapping[str, Mapping[str, tuple[str, ...]]]
Numbers = Mapping[str, Mapping[str, tuple[float, ...]]]


def read_attributes(user: UserData, vocabulary: NameReader, ledger: Ledger) -> tuple[Attributes, Numbers]:
    """Attribute type -> ingredient -> values, and the numbers behind binned values.

    New ingredients and synonyms go into `vocabulary`.
    """
    if isinstance(user.attributes, Path) and is_rdf(user.attributes):
        facts = rdf_facts(user.attributes, user.encoding, lambda name: bool(vocabulary.same_food(name)), ledger)
    else:
        facts = table_facts(user, ledger)
    types = type_names(label for statement in facts.statements for label, _ in statement.cells)
    if len(set(types.values())) > limits.ATTRIBUTE_TYPES:
        raise MirepoixError(
            f"{facts.file} has more than the limit of {limits.ATTRIBUTE_TYPES} attribute types: {some(types)}. "
            "Leave some out, or name the right column with --column attribute=NAME."
        )
    for statement in facts.statements:
        if len(statement.name) > limits.NAME_CHARACTERS:
            raise MirepoixError(
                f"{facts.file}, row {statement.row}: the name is longer than the limit of "
                f"{limits.NAME_CHARACTERS:,} characters. Name the right column with --column ingredient=NAME."
            )
    if renamed := [f"{label!r} is {name}" for label, name in types.items() if column_key(label) != name.lower()]:
        ledger.notes.append(f"Among the attribute types, {some(renamed, 20)}.")

    meanings = vocabulary.read_names([statement.name for statement in facts.statements])
    ingredients: dict[int, tuple[str, ...]] = {}
    cells = defaultdict(list)
    for row, name, stated in facts.statements:
        if not meanings[name]:
            ledger.drop(facts.file, row, "left out by --names", name)
            continue
        ledger.kept += 1
        ingredients[row] = meanings[name]
        for label, cell in stated:
            cells[types[label]].append((row, cell))
    if not ingredients:
        raise MirepoixError(
            f"{facts.file} says nothing about any ingredient{''.join(f'; {loss}' for loss in ledger.losses())}. "
            "Give a table with an ingredient on each row, or RDF with ingredients as subjects."
        )

    attributes, numbers = {}, {}
    for attribute in sorted(cells):
        values, amounts = defaultdict(set), defaultdict(set)
        for row, value, number in read_values(attribute, cells[attribute], facts, ledger.notes):
            if attribute == SYNONYMS:
                vocabulary.add_synonym(value, ingredients[row])
                continue
            for ingredient in ingredients[row]:
                values[ingredient].add(value)
                if number is not None:
                    amounts[ingredient].add(number)
        if values:
            attributes[attribute] = {name: tuple(sorted(values[name])) for name in sorted(values)}
        if amounts:
            numbers[attribute] = {name: tuple(sorted(amounts[name])) for name in sorted(amounts)}
    return attributes, numbers


def united(first: Attributes, second: Attributes) -> Attributes:
    """A type that both have gets the values of both."""
    result = {attribute: dict(table) for attribute, table in first.items()}
    for attribute, table in second.items():
        known = result.get(attribute, {})
        both = known | {name: tuple(sorted({*known.get(name, ()), *values})) for name, values in table.items()}
        result[attribute] = dict(sorted(both.items()))
    return result
