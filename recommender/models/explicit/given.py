"""How a food is read when it is given: by its own recipes, and the fewer those are, the more by the graph."""

import numpy as np
from scipy.sparse import csr_array

from recommender.data.experiment import TrainingData
from recommender.data.memory import nearest_kinds, shares_of

# All were chosen on the larder's validation recipes.
_FROM_KINDS = 100.0  # The kinds of a broad food count as so many recipes of its own, at most.
_FROM_GRAPH = 30.0  # and the graph as so many
_FROM_PARENT = 0.25  # Of the graph's say, so much goes to what the food is a kind of.
_FROM_COMPANY = 0.5  # A rare food also hints at the foods that each type of edge leads to.


def as_given(inputs: np.ndarray, placed: np.ndarray, borrowed: np.ndarray, data: TrainingData) -> np.ndarray:
    """The encoder's row for each food.

    Args:
        inputs: the rows as they were learned; zero for a food in no recipe.
        placed: what each food's attributes predict of its row.
        borrowed: how much each food takes from the memory as a candidate.
    """
    counts, kinds = data.counts[:, None], data.memory.kinds
    if kinds is None:  # A graph that is not the larder's says too little to take the place of a food's own recipes.
        return np.where(counts > 0, inputs + borrowed[:, None] / 2 * placed, placed)
    below = csr_array(kinds.T.multiply(data.counts))  # foods x their kinds, by recipes
    lent = np.minimum(below.sum(axis=1), _FROM_KINDS)[:, None]
    known = counts * inputs + lent * (shares_of(below) @ inputs)
    recipes = counts + lent

    parents = shares_of(nearest_kinds(kinds, kinds))
    as_parent = parents @ ((known + _FROM_GRAPH * placed) / (recipes + _FROM_GRAPH))
    guessed = placed + _FROM_PARENT * (as_parent - parents.sum(axis=1)[:, None] * placed)
    for edges, *_ in data.memory.company.values():
        guessed += _FROM_COMPANY * (shares_of(edges.sign()) @ inputs)
    return ((known + _FROM_GRAPH * guessed) / (recipes + _FROM_GRAPH)).astype(np.float32)
