"""The frozen key/value memory: the graph's TransE vectors, in the order of the vocabulary."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array, diags_array

from kg.counting import kinds_matrix
from kg.graph.triples import INGREDIENT, RELATION
from kg.sources.lore import NAMED_DISH, PAIRS_WITH, has_lore
from kg.tables import BUILT_IN_ATTRIBUTES, FAMILY, Dataset
from recommender.data.vocabulary import multi_hot

if TYPE_CHECKING:
    from kg import Embeddings

_TELLING, _MOST_MATES = (
    2.0,
    30,
)  # A food keeps so many of the foods that are so much commoner in its dishes than in all.


@dataclass(frozen=True)
class Memory:
    attributes: tuple[str, ...]  # one slot for each attribute type
    relations: np.ndarray  # slots x d: the relation vectors, l in the paper
    entities: np.ndarray  # ingredients x d: the ingredients' own vectors, e in the paper
    values: np.ndarray  # slots x ingredients x d: the mean vector of an ingredient's values; zero if it has none
    links: tuple[csr_array, ...]  # for each slot, ingredients x values: the graph's edges
    # The rest is foods x foods, and only the larder has it. `kinds` marks what a food is a kind of.
    kinds: csr_array | None = None
    company: Mapping[str, tuple[csr_array, ...]] = field(default_factory=dict)  # by type: how often it has each food

    @classmethod
    def build(cls, dataset: Dataset, embeddings: "Embeddings") -> "Memory":
        attributes = attribute_types(dataset)
        links, values = [], []
        for attribute in attributes:
            labels, matrix = attribute_links(dataset, attribute)
            kind = INGREDIENT if attribute == PAIRS_WITH and has_lore(dataset) else attribute
            vectors = np.stack([embeddings.vector(label, kind=kind) for label in labels])
            links.append(matrix)
            values.append(matrix @ vectors / np.maximum(matrix.sum(axis=1), 1)[:, None])
        relations = np.stack([embeddings.vector(attribute, kind=RELATION) for attribute in attributes])
        entities = np.stack([embeddings.vector(name, kind=INGREDIENT) for name in dataset.ingredients])
        memory = cls(attributes, relations, entities, np.stack(values).astype(np.float32), tuple(links))
        if not has_lore(dataset):
            return memory
        kinds = _off_diagonal(kinds_matrix(dataset))
        return replace(memory, kinds=kinds, company=_company(dataset, kinds))

    def shuffled(self, seed: int) -> "Memory":
        """The same graph with the ingredients' names dealt out at random: all of its structure, none of its facts."""
        order = np.random.default_rng([seed, 3]).permutation(len(self.entities))
        links = tuple(matrix[order] for matrix in self.links)
        kinds = None if self.kinds is None else self.kinds[order][:, order]
        company = {name: tuple(each[order][:, order] for each in tables) for name, tables in self.company.items()}
        return Memory(
            self.attributes, self.relations, self.entities[order], self.values[:, order], links, kinds, company
        )

    def only(self, *attributes: str) -> "Memory":
        """The memory with every other slot emptied. With no attribute type, it knows nothing of any ingredient."""
        kept = np.array([attribute in attributes for attribute in self.attributes], np.float32)
        links = tuple(matrix * keep for matrix, keep in zip(self.links, kept, strict=True))
        kinds = self.kinds if FAMILY in attributes else None
        company = {name: tables for name, tables in self.company.items() if name in attributes}
        values = self.values * kept[:, None, None]
        return Memory(self.attributes, self.relations, 0 * self.entities, values, links, kinds, company)


def unit(vectors: np.ndarray) -> np.ndarray:
    """Scaled to length 1 along the last axis. What is zero but for rounding becomes zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.where(lengths > 1e-6, vectors / np.maximum(lengths, 1e-6), 0).astype(np.float32)


def jaccard(first: csr_array, second: csr_array) -> np.ndarray:
    """For each row of `first` and each of `second`, shared values over all their values; zero if both have none.

    >>> jaccard(multi_hot([[0, 1]], 4), multi_hot([[1, 2, 3], [0, 1], []], 4)).tolist()
    [[0.25, 1.0, 0.0]]
    """
    shared = (second @ first.T).toarray().T
    return shared / np.maximum(first.sum(axis=1)[:, None] + second.sum(axis=1) - shared, 1)


def attribute_types(dataset: Dataset) -> tuple[str, ...]:
    """The types that have an edge: the built-in ones, then the user's."""
    ordered = [*BUILT_IN_ATTRIBUTES, *sorted(set(dataset.attributes) - set(BUILT_IN_ATTRIBUTES))]
    return tuple(attribute for attribute in ordered if any(dataset.attributes.get(attribute, {}).values()))


def attribute_links(dataset: Dataset, attribute: str) -> tuple[list[str], csr_array]:
    """The values of an attribute type, and which ingredient has which: ingredients x values."""
    table = dataset.attributes.get(attribute, {})
    labels = sorted({value for values in table.values() for value in values})
    columns = {label: column for column, label in enumerate(labels)}
    rows = [[columns[value] for value in table.get(name, ())] for name in dataset.ingredients]
    return labels, multi_hot(rows, len(labels))


def _company(dataset: Dataset, kinds: csr_array) -> dict[str, tuple[csr_array, ...]]:
    """A food's partners, the foods that name it as theirs, and those of its dishes. One with none has its kind's."""
    columns, partners = {name: at for at, name in enumerate(dataset.ingredients)}, dataset.attributes[PAIRS_WITH]
    named = multi_hot(([columns[each] for each in partners.get(name, ())] for name in columns), len(columns))
    dishes = attribute_links(dataset, NAMED_DISH)[1]
    tables = {PAIRS_WITH: (shares_of(named), shares_of(csr_array(named.T))), NAMED_DISH: (_dish_mates(dishes),)}
    return {attribute: tuple(_inherited(table, kinds) for table in own) for attribute, own in tables.items()}


def _dish_mates(dishes: csr_array) -> csr_array:
    uses = dishes.sum(axis=1)
    shares = csr_array(_off_diagonal(dishes @ dishes.T).multiply(1 / (uses[:, None] + 1)))
    excess = shares.data - _TELLING * uses[shares.indices] / dishes.shape[1]
    rows = np.repeat(np.arange(len(uses)), np.diff(shares.indptr))
    places = np.argsort(np.lexsort((-excess, rows))) - shares.indptr[rows]
    shares.data[(excess <= 0) | (places >= _MOST_MATES)] = 0
    shares.eliminate_zeros()
    return shares


def _inherited(table: csr_array, kinds: csr_array) -> csr_array:
    """An empty row takes the mean of the rows of the nearest kinds above it that have one."""
    has_row = np.diff(table.indptr) > 0
    lenders = csr_array(kinds.multiply(has_row).multiply(~has_row[:, None]))
    return _off_diagonal(table + shares_of(nearest_kinds(lenders, kinds)) @ table)


def nearest_kinds(marked: csr_array, kinds: csr_array) -> csr_array:
    """In each row, the marked kinds that lie above no other marked one."""
    return csr_array(marked - marked.multiply((marked @ kinds).sign()))


def shares_of(table: csr_array) -> csr_array:
    """Each row of counts as shares of its sum."""
    return csr_array(table.multiply(1 / np.maximum(table.sum(axis=1), 1)[:, None]))


def _off_diagonal(table: csr_array) -> csr_array:
    table = csr_array(table - diags_array(table.diagonal(), dtype=table.dtype), dtype=np.float32)
    table.eliminate_zeros()
    return table
