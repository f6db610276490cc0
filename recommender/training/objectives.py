"""Losses, over all candidates or over sampled pairs. Pairs' scores are Batch x Pos x (1 + Neg), a positive first."""

import torch
from torch.nn import functional

from recommender.training.batches import Masked


def hidden_cross_entropy(scores: torch.Tensor, batch: Masked) -> torch.Tensor:
    """Mean negative log-likelihood of the hidden ingredients, among those not given. It overwrites `scores`."""
    scores.detach().view(-1)[batch.given] = -1e4  # Their chance is then zero, and so is their gradient.
    return -torch.log_softmax(scores, dim=1, dtype=torch.float32).view(-1)[batch.hidden] @ batch.shares


def margin_softmax(scores: torch.Tensor, margin: float, temperature: float) -> torch.Tensor:
    """Equation 5. It is a sum over the positives, not a mean."""
    logits = (scores - margin * _is_positive(scores)) / temperature
    return -torch.log_softmax(logits, dim=-1)[..., 0].sum()


def log_loss(scores: torch.Tensor) -> torch.Tensor:
    """Binary cross-entropy, the loss of NeuMF and of Wide & Deep."""
    return functional.binary_cross_entropy_with_logits(scores, _is_positive(scores).expand_as(scores))


def _is_positive(scores: torch.Tensor) -> torch.Tensor:
    return torch.eye(1, scores.shape[-1], device=scores.device)
