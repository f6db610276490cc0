"""The default model as it is stored and asked: in NumPy, over all ingredients, so that serving needs no torch.

f_a(c)      = what attribute type a predicts of candidate c's vector q, from other foods; its length is s_a(c)
attention_a = softmax over a of  log s_a(c) + k_a . (P p + Q sum of f_a(c))
read_a      = attention_a * p . f_a(c) / s_a(c) * sum of s_a(c)
network     = own(c) * p . q  +  borrowed(c) * sum of read_a  +  b_c (popularity)
company_a   = mean over given i of W_a,i,c, for a type whose edges lead from food to food
score       = scale * network  +  sum of company_a  +  sum over given i of B_i,c (the linear term)

Type a's part is (own + borrowed) * read_a + company_a. Co-occurrence is what the recipes say beyond those parts.
"""

from collections import UserDict
from collections.abc import Collection
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from kg.runs.migrations import upgraded_tensors
from kg.tables import MOLECULE
from recommender.models.base import (
    CO_OCCURRENCE,
    COURSE_LEAN,
    CUISINE_LEAN,
    POPULARITY,
    Breakdown,
    Context,
    Model,
    Tensors,
)
from recommender.models.explicit.context import CONTEXT, Leans
from recommender.models.explicit.reading import MemoryReader, add_rows, encode, rows_of

# Training never scores an ingredient that is given, and its likeness to itself would make it the favourite.
ALREADY_GIVEN = 15
LEARNED = "learned/"  # the network as training left it, which only more training needs
COMPANY = "company/"

_PULL = 1.5  # toward similar molecules, for each step of a cook's weight above 1
_IN_BYTES = ("inputs", "directions", "molecules")
_BY_SLOT = ("keys", "sizes", "directions", "directions.step", "axes", "explained")
_STEP = ".step"


def stored(tensors: Tensors) -> Tensors:
    """The tensors at the precision at which they are kept, so that a pack answers exactly as its run does."""
    kept: Tensors = {}
    for name, table in tensors.items():
        if name in _IN_BYTES:
            step = np.abs(table).max(axis=-1, keepdims=True, initial=1e-20).astype(np.float32) / 127
            kept |= {name: np.round(table / step).astype(np.int8), name + _STEP: step}
        else:
            kept[name] = table.astype(np.float16) if table.size > 50_000 and table.dtype.kind == "f" else table
    return kept


class _OnDemand(UserDict):
    """It holds functions, and gives their results: most questions need no pull."""

    def __getitem__(self, name: str) -> np.ndarray:
        return self.data[name]()


class Explicit(Model):
    name = "explicit"

    def for_pack(self, without: Collection[str] = ()) -> Self:
        attributes = self.facts["attributes"]
        slots = [slot for slot, name in enumerate(attributes) if name not in without]
        dropped = (LEARNED, "warm", *(f"{COMPANY}{name}/" for name in without))
        tensors = {name: table for name, table in self.tensors.items() if not name.startswith(dropped)}
        tensors |= {name: tensors[name][slots] for name in _BY_SLOT if name in tensors}
        facts = self.facts | {"attributes": [attributes[slot] for slot in slots]}
        for fact in facts.keys() & {"explained", "company"}:
            facts[fact] = {name: value for name, value in self.facts[fact].items() if name not in without}
        return type(self)(self.settings, tensors, facts)

    def set_vectors(self, sets: csr_array) -> np.ndarray:
        return encode(self._tables, sets)

    def context_vectors(self, count: int) -> list[np.ndarray]:
        tables = self._tables
        if "outputs" not in tables:
            tables["outputs"] = tables["rest"] + tables["borrowed"][:, None] * self._memory.placed()
        return [tables["inputs"], tables["outputs"]]

    def score(self, sets: csr_array) -> np.ndarray:
        """The sum of the parts, with no table of them."""
        if self.settings.molecule_prior:
            return np.sum(list(self.breakdown(sets).parts.values()), axis=0)
        p = self.set_vectors(sets)
        tables = self._tables
        network = p @ tables["rest"].T + tables["borrowed"] * self._memory.total(p) + tables["popularity"]
        return self._scale * network + self._pairwise(sets) + sum(self._company(sets).values())

    def linear_term(self, sets: csr_array) -> np.ndarray:
        term = np.zeros(sets.shape, np.float32)
        term[:, self.tensors["linear_columns"]] = sets @ self._linear
        return term

    def in_context(self, sets: csr_array, context: Context) -> Breakdown:
        found, leans = self.breakdown(sets), Leans(self.tensors)
        cuisines, courses = self.facts.get("cuisines", []), self.facts.get("courses", [])
        if context.cuisine in cuisines:
            trust, lean = leans.of_cuisine(sets, cuisines.index(context.cuisine))
            found = found.scaled(trust)
            found.parts[CUISINE_LEAN] = lean
        if context.course in courses:
            found.parts[COURSE_LEAN] = leans.of_course(sets, courses.index(context.course))
        return found

    def breakdown(self, sets: csr_array) -> Breakdown:
        """No array here is larger than slots x sets x ingredients."""
        attributes, tables, scale = self.facts["attributes"], self._tables, self._scale
        p = self.set_vectors(sets)
        read, attention = self._memory.read(p)
        rest = scale * (p @ tables["rest"].T - tables["own"] * read.sum(axis=0)) + self._pairwise(sets)
        read *= scale * (tables["own"] + tables["borrowed"])
        parts, priors, pulls = dict(zip(attributes, read, strict=True)), {}, {}
        for attribute, company in self._company(sets).items():
            parts[attribute] += company
        if MOLECULE in attributes and (weight := self.settings.molecule_prior):
            share = len(attributes) * attention[attributes.index(MOLECULE)]
            priors[MOLECULE] = scale * weight * share * self._likeness(sets)
            parts[MOLECULE] += priors[MOLECULE]
            pulls[MOLECULE] = lambda: priors[MOLECULE]
        elif MOLECULE in attributes:
            priors[MOLECULE] = np.zeros(sets.shape, np.float32)
            pulls[MOLECULE] = lambda: _PULL * self._likeness(sets)
        parts |= {CO_OCCURRENCE: rest, POPULARITY: np.broadcast_to(scale * tables["popularity"], sets.shape)}
        return Breakdown(parts, dict(zip(attributes, attention, strict=True)), priors, _OnDemand(pulls))

    def _pairwise(self, sets: csr_array) -> np.ndarray:
        term, given = self.linear_term(sets), sets.data > 0.5
        term[rows_of(sets)[given], sets.indices[given]] -= ALREADY_GIVEN
        return term

    def _company(self, sets: csr_array) -> dict[str, np.ndarray]:
        shares = sets.data / np.diff(sets.indptr)[rows_of(sets)]
        return {
            name: add_rows(
                sets, shares, *(self.tensors[f"{COMPANY}{name}/{part}"] for part in ("data", "to", "starts"))
            )
            for name in self.facts.get("company", ())
        }

    def _likeness(self, sets: csr_array) -> np.ndarray:
        molecules, sizes = self._tables["molecules"], np.maximum(np.diff(sets.indptr), 1).astype(np.float32)
        return sets @ molecules / sizes[:, None] @ molecules.T

    @property
    def _scale(self) -> float:
        return self.facts["blend"]["scale"]

    @cached_property
    def _memory(self) -> MemoryReader:
        return MemoryReader(self._tables)

    @cached_property
    def _linear(self) -> np.ndarray:
        """B, with a row for every food."""
        columns = self.tensors["linear_columns"]
        table = np.zeros((len(self._tables["popularity"]), len(columns)), np.float32)
        table[columns] = self._tables["linear"]
        return table

    @cached_property
    def _tables(self) -> Tensors:
        """The tensors at full precision."""
        tensors = self.tensors
        tables = {
            name: table * tensors[name + _STEP] if name + _STEP in tensors else table.astype(np.float32, copy=False)
            for name, table in tensors.items()
            if not name.startswith((LEARNED, COMPANY, CONTEXT))
        }
        return upgraded_tensors(tables)
