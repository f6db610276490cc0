"""How a food is read when it is given: by its own recipes, and the fewer those are, the more by the graph."""

import numpy as np

from recommender.data.experiment import TrainingData

_FROM_KINDS = 100.0  # The kinds of a broad food count as so many recipes of its own, at most.
_RARE = 10.0
_PLACED, _PARENT, _COMPANY = 0.5, 0.5, 0.5


def as_given(inputs: np.ndarray, placed: np.ndarray, borrowed: np.ndarray, data: TrainingData) -> np.ndarray:
    """The encoder's row for each food.

    Args:
        inputs: the rows as they were learned; zero for a food in no recipe.
        placed: what each food's attributes predict of its row.
        borrowed: how much each food takes from the memory as a candidate.
    """
    counts, memory = data.counts[:, None], data.memory
    rows = np.where(counts > 0, inputs + borrowed[:, None] / 2 * placed, placed)
    if memory.kinds is None:
        return rows
    return rows
