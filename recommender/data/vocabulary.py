"""Names at the edges, integers inside."""

from array import array
from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_array

from kg.errors import MirepoixError, did_you_mean
from kg.text import canonical


class Vocabulary:
    """The ingredients of a run, in the order of every model's columns."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = tuple(names)
        self._columns = {name: column for column, name in enumerate(self.names)}

    def __len__(self) -> int:
        return len(self.names)

    def __contains__(self, name: object) -> bool:
        return name in self._columns

    def __getitem__(self, name: str) -> int:
        """The column of a name, in any letter case."""
        column = self._columns.get(name)
        if column is None:
            column = self._columns.get(canonical(name))
        if column is None:
            hint = did_you_mean(name, self.names) or " `mirepoix match` shows how a name is read."
            raise MirepoixError(f"Unknown ingredient {name!r}.{hint}")
        return column

    def encode(self, sets: Iterable[Iterable[str]]) -> csr_array:
        """Sets of names as a matrix of zeros and ones, sets x ingredients."""
        return multi_hot((map(self.__getitem__, names) for names in sets), len(self))


def one_set(columns: Iterable[int], width: int) -> csr_array:
    """`multi_hot` for a single row, in a fraction of its time."""
    members = np.array(sorted(set(columns)), np.int32)
    parts = np.ones(len(members), np.float32), members, np.array([0, len(members)], np.int32)
    return csr_array(parts, shape=(1, width))


def multi_hot(rows: Iterable[Iterable[int]], width: int) -> csr_array:
    """Lists of columns as a matrix of zeros and ones."""
    columns, starts = array("i"), array("i", [0])
    for row in rows:
        columns.extend(row)
        starts.append(len(columns))
    parts = np.ones(len(columns), np.float32), np.array(columns, np.int32), np.array(starts, np.int32)
    matrix = csr_array(parts, shape=(len(starts) - 1, width))
    matrix.sum_duplicates()
    matrix.data[:] = 1
    return matrix
