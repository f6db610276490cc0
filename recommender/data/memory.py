"""The frozen key/value memory: the graph's TransE vectors, in the order of the vocabulary."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array

from kg.graph.triples import INGREDIENT, RELATION
from kg.sources.lore import PAIRS_WITH, has_lore
from kg.tables import BUILT_IN_ATTRIBUTES, Dataset
from recommender.data.vocabulary import multi_hot

if TYPE_CHECKING:
    from kg import Embeddings


@dataclass(frozen=True)
class Memory:
    attributes: tuple[str, ...]  # one slot for each attribute type
    relations: np.ndarray  # slots x d: the relation vectors, l in the paper
    entities: np.ndarray  # ingredients x d: the ingredients' own vectors, e in the paper
    values: np.ndarray  # slots x ingredients x d: the mean vector of an ingredient's values; zero if it has none
    links: tuple[csr_array, ...]  # for each slot, ingredients x values: the graph's edges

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
        return cls(attributes, relations, entities, np.stack(values).astype(np.float32), tuple(links))

    def shuffled(self, seed: int) -> "Memory":
        """The same graph with the ingredients' names dealt out at random: all of its structure, none of its facts."""
        order = np.random.default_rng([seed, 3]).permutation(len(self.entities))
        links = tuple(matrix[order] for matrix in self.links)
        return replace(self, entities=self.entities[order], values=self.values[:, order], links=links)

    def only(self, *attributes: str) -> "Memory":
        """The memory with every other slot emptied. With no attribute type, it knows nothing of any ingredient."""
        kept = np.array([attribute in attributes for attribute in self.attributes], np.float32)
        links = tuple(matrix * keep for matrix, keep in zip(self.links, kept, strict=True))
        return replace(self, entities=0 * self.entities, values=self.values * kept[:, None, None], links=links)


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
