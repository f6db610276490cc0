"""Adding a user's attributes to a data set's."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import product
from pathlib import Path
from typing import NamedTuple

from kg.errors import MirepoixError
from kg.inputs import limits
from kg.inputs.attributes.allergens import Declared, allergen_column, has_ticks, refuse
from kg.inputs.attributes.linked import rdf_facts
from kg.inputs.attributes.statements import SYNONYMS, StatedAttributes, type_names
from kg.inputs.attributes.tabular import table_facts
from kg.inputs.attributes.values import read_values
from kg.inputs.cells import is_blank
from kg.inputs.log import Ledger, some
from kg.inputs.options import UserData
from kg.inputs.rdf import is_rdf
from kg.inputs.sheets import column_key
from kg.inputs.vocabulary import NameReader
from kg.tables import Attributes, DietRow


class OwnFacts(NamedTuple):
    attributes: Attributes
    numbers: Mapping[str, Mapping[str, tuple[float, ...]]]  # behind the binned values
    diet_rows: tuple[DietRow, ...]  # from the columns about allergens


def read_attributes(user: UserData, vocabulary: NameReader, ledger: Ledger) -> OwnFacts:
    """New ingredients and synonyms go into `vocabulary`."""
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
            if not is_blank(cell):
                cells[types[label]].append((row, cell))
    if not ingredients:
        raise MirepoixError(
            f"{facts.file} says nothing about any ingredient{''.join(f'; {loss}' for loss in ledger.losses())}. "
            "Give a table with an ingredient on each row, or RDF with ingredients as subjects."
        )

    diet_rows = _diet_rows(facts, ingredients, ledger)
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
    return OwnFacts(attributes, numbers, diet_rows)


def _diet_rows(
    facts: StatedAttributes, ingredients: Mapping[int, tuple[str, ...]], ledger: Ledger
) -> tuple[DietRow, ...]:
    cells = defaultdict(set)
    for statement in facts.statements:
        for title, cell in statement.cells:
            cells[title].add(cell)
    columns = {title: column for title in cells if (column := allergen_column(title, cells[title]))}
    ticks = has_ticks(cell for title in columns for cell in cells[title])
    declared: dict[str, Declared] = defaultdict(Declared)
    problems = []
    for row, _, stated in facts.statements:
        try:
            for name, (title, cell) in product(ingredients.get(row, ()), stated):
                if title in columns:
                    columns[title].read(cell, declared[name], ticks)
        except MirepoixError as problem:
            problems.append(f"{facts.file}, row {row}: {problem}")
    refuse(problems)
    rows = tuple(each.row(name) for name, each in declared.items() if each != Declared())
    if columns:
        banned = sum(bool(row.contains or row.may_contain or row.made_of) for row in rows)
        ledger.notes.append(f"Read as allergens: {some(map(repr, columns), 20)}. Foods that they add to: {banned:,}.")
    return rows


def united(first: Attributes, second: Attributes) -> Attributes:
    """A type that both have gets the values of both."""
    result = {attribute: dict(table) for attribute, table in first.items()}
    for attribute, table in second.items():
        known = result.get(attribute, {})
        both = known | {name: tuple(sorted({*known.get(name, ()), *values})) for name, values in table.items()}
        result[attribute] = dict(sorted(both.items()))
    return result


def difference(first: Attributes, second: Attributes) -> Attributes:
    """The values that only `first` has. A type that `second` empties is left out."""
    result = {}
    for attribute, table in first.items():
        other = second.get(attribute, {})
        left = {name: tuple(each for each in row if each not in other.get(name, ())) for name, row in table.items()}
        if attribute not in second or any(left.values()):
            result[attribute] = {name: row for name, row in left.items() if row}
    return result
