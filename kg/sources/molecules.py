"""What the sources say about molecules, in one form."""

import re
from collections.abc import Mapping

from kg.foods.table import food_table
from kg.sources.rows import grouped
from kg.tables import Molecule

_CAS = re.compile(r"\b\d{2,7}-\d\d-\d\b")


def cas_numbers(cell: str) -> tuple[str, ...]:
    """The well-formed CAS numbers in a cell, whatever separates them."""
    return tuple(dict.fromkeys(_CAS.findall(cell)))


def table_molecules(links: Mapping[str, tuple[str, ...]]) -> dict[str, Molecule]:
    """What the table of foods says about the molecules that `links` name."""
    known = food_table().molecules

    def words(name: str) -> tuple[str, ...]:
        return tuple(sorted({*known[name].odours, *known[name].aromas}))

    return {
        name: Molecule(cas_numbers(known[name].cas or ""), known[name].pubchem, words(name))
        for name in sorted(set().union(*links.values()))
    }


def flavour_profiles(
    links: Mapping[str, tuple[str, ...]], molecules: Mapping[str, Molecule]
) -> dict[str, tuple[str, ...]]:
    """Each ingredient's flavour words: those of all its molecules."""
    return grouped(
        (ingredient, word)
        for ingredient, names in links.items()
        for word in set().union(*(molecules[name].flavours for name in names))
    )
