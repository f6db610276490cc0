"""Losses, over all candidates or over sampled pairs. Pairs' scores are Batch x Pos x (1 + Neg), a positive first."""

import math

import torch
from torch.nn import functional


def hidden_cross_entropy(scores: torch.Tensor, given: torch.Tensor, hidden: torch.Tensor) -> torch.Tensor:
    """Mean negative log-likelihood of the hidden ingredients, among those not given. All are recipes x ingredients."""
    log_chances = torch.log_softmax(scores.add(given, alpha=-1e4), dim=1)
    return -((log_chances * hidden).sum(1) / hidden.sum(1)).mean()


def attention_imbalance(log_attention: torch.Tensor) -> torch.Tensor:
    """The divergence from even attention: zero when every pair spreads it evenly, and large when a slot is starved."""
    return -log_attention.mean() - math.log(len(log_attention))


def margin_softmax(scores: torch.Tensor, margin: float, temperature: float) -> torch.Tensor:
    """Equation 5. It is a sum over the positives, not a mean."""
    logits = (scores - margin * _is_positive(scores)) / temperature
    return -torch.log_softmax(logits, dim=-1)[..., 0].sum()


def log_loss(scores: torch.Tensor) -> torch.Tensor:
    """Binary cross-entropy, the loss of NeuMF and of Wide & Deep."""
    return functional.binary_cross_entropy_with_logits(scores, _is_positive(scores).expand_as(scores))


def _is_positive(scores: torch.Tensor) -> torch.Tensor:
    return torch.eye(1, scores.shape[-1], device=scores.device)
