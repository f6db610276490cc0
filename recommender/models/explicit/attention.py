"""Training the attention: which attribute type to trust, for this set and this candidate."""

import numpy as np
import torch
from scipy.sparse import csr_array

from recommender.models.base import Tensors
from recommender.models.explicit.reading import SMALLEST_SIZE
from recommender.training.batches import Masked
from recommender.training.objectives import hidden_cross_entropy

_STEPS, _SETS, _RATE = 60, 128, 0.01


def train_attention(
    keys: np.ndarray,
    parts: np.ndarray,
    axes: np.ndarray,
    vectors: np.ndarray,
    masked: csr_array,
    counts: np.ndarray,
    balance: float,
) -> Tensors:
    """P and Q, under which the memory alone best finds the hidden foods. The keys and the values stay as they are.

    Args:
        parts: slots x candidates x rank, what each type predicts of a candidate's vector.
        axes: slots x rank x d, along which it does.
        vectors: p, for each row of `masked`.
        masked: sets x candidates, as `masked_batches` marks them.
        balance: the penalty on departing from attention in proportion to the parts' sizes.
    """
    key, value, along, p = map(torch.tensor, (keys, parts, axes, vectors))
    sizes, q = value.norm(dim=2), (value @ along).sum(dim=0)
    read = value * (sizes.sum(dim=0) / sizes.clamp(min=SMALLEST_SIZE))[..., None]
    of_set, of_candidate = (torch.zeros(keys.shape[1], axes.shape[2], requires_grad=True) for _ in range(2))
    popularity = torch.tensor(np.log(counts), dtype=torch.float32) - (q @ p[:2000].T).logsumexp(dim=1)
    scales = [1 / max(float(rows.norm(dim=1).mean()), 1e-6) for rows in (p, q)]
    optimizer = torch.optim.Adam([of_set, of_candidate], _RATE)
    rows = np.flatnonzero((masked < 0).sum(axis=1))
    for step in range(_STEPS if len(rows) and sizes.any() else 0):
        batch = np.take(rows, range(step * _SETS, (step + 1) * _SETS), mode="wrap")
        first, second = scales[0] * key @ of_set @ p[batch].T, scales[1] * key @ of_candidate @ q.T
        weights = first.softmax(dim=0), (second + sizes.clamp(min=SMALLEST_SIZE).log()).softmax(dim=0)
        # The softmax of a sum is a product of two, so no table of slots x sets x candidates is needed.
        mixed = (weights[0][..., None] * (p[batch] @ along.mT)).transpose(0, 1).flatten(1)
        scores = mixed @ (weights[1][..., None] * read).transpose(0, 1).flatten(1).T / (weights[0].T @ weights[1])
        loss = hidden_cross_entropy(scores + popularity, Masked.of(masked[batch], "cpu"))
        optimizer.zero_grad()
        (loss + balance * (first.square().mean() + second.square().mean())).backward()
        optimizer.param_groups[0]["lr"] = _RATE * (1 - step / _STEPS)
        optimizer.step()
    return {
        "set_query.weight": scales[0] * of_set.detach().numpy(),
        "candidate_query.weight": scales[1] * of_candidate.detach().numpy(),
    }
