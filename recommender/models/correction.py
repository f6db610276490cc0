"""Fitting the tailored model's correction: a convex regression on top of the base model's scores."""

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import log_softmax, logsumexp

_STEPS = 80


def lumped(scores: np.ndarray, sets: csr_array, used: np.ndarray) -> np.ndarray:
    """The scores of the user's foods, and one for all the others together. What is given cannot be the answer."""
    scores[sets.nonzero()] = -1e4
    own = scores[:, used]
    scores[:, used] = -1e4
    return np.column_stack([own, logsumexp(scores, axis=1)])


def correction(dense: np.ndarray, sparse: csr_array, offsets: np.ndarray, hidden: np.ndarray) -> np.ndarray:
    """Multinomial regression on top of `offsets`, with a standard normal prior on each weight."""
    rows, split = np.arange(len(hidden)), dense.shape[1]
    shape = split + sparse.shape[1], offsets.shape[1]

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(shape).astype(np.float32)
        logs = log_softmax(offsets + dense @ weights[:split] + sparse @ weights[split:], axis=1)
        errors = np.exp(logs)
        errors[rows, hidden] -= 1
        gradient = np.concatenate([dense.T @ errors, sparse.T @ errors])
        return flat @ flat / 2 - logs[rows, hidden].sum(dtype=np.float64), gradient.ravel() + flat

    found = minimize(loss, np.zeros(shape[0] * shape[1]), jac=True, method="L-BFGS-B", options={"maxiter": _STEPS})
    return found.x.reshape(shape).astype(np.float32)
