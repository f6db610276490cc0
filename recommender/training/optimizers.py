"""The optimizers of the models that learn by filling in hidden ingredients."""

from collections.abc import Iterable
from typing import Any

import torch

from recommender.training.precision import has_fast_bfloat16

_MOMENTUM = 0.95
_QUINTIC = 3.4445, -4.7750, 2.0315
_STEPS = 5


def orthogonalised(matrix: torch.Tensor) -> torch.Tensor:
    """The matrix with its singular values brought near 1, by Newton-Schulz steps."""
    if len(matrix) > matrix.shape[1]:
        return orthogonalised(matrix.T).T
    result = matrix / matrix.norm().clamp(min=1e-7)
    if has_fast_bfloat16(matrix.device):
        result = result.bfloat16()
    linear, cubic, quintic = _QUINTIC
    for _ in range(_STEPS):
        gram = result @ result.T
        result = torch.addmm(result, torch.addmm(gram, gram, gram, beta=cubic, alpha=quintic), result, beta=linear)
    return result


class Muon(torch.optim.Optimizer):
    """Muon (Jordan et al. 2024), scaled to take AdamW's learning rates. torch's own is bound to bfloat16."""

    def __init__(self, matrices: Iterable[torch.Tensor], learning_rate: float, weight_decay: float) -> None:
        super().__init__(matrices, {"lr": learning_rate, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self, closure: Any = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for matrix in group["params"]:
                if not self.state[matrix]:
                    self.state[matrix]["momentum"] = torch.zeros_like(matrix)
                momentum = self.state[matrix]["momentum"].lerp_(matrix.grad, 1 - _MOMENTUM)
                update = orthogonalised(matrix.grad.lerp(momentum, _MOMENTUM))
                matrix.mul_(1 - group["lr"] * group["weight_decay"])
                matrix.add_(update, alpha=-0.2 * group["lr"] * max(matrix.shape) ** 0.5)


def can_fuse(device: str) -> bool:
    """Whether Adam has a single-kernel step there."""
    return torch.device(device).type in ("cpu", "cuda")


def masked_optimizers(
    network: torch.nn.Module, settings: Any, device: str, rate: float = 1.0
) -> list[torch.optim.Optimizer]:
    """Muon for the matrices of the network's `blocks`, if it has any, and AdamW for the rest. Only matrices decay."""
    named = dict(network.named_parameters())
    blocks = [named.pop(name) for name in list(named) if name.startswith("blocks.") and named[name].ndim == 2]
    groups: list[dict[str, Any]] = [
        {"params": [tensor for tensor in named.values() if tensor.ndim > 1], "weight_decay": settings.weight_decay},
        {"params": [tensor for tensor in named.values() if tensor.ndim <= 1], "weight_decay": 0.0},
    ]
    adam = torch.optim.AdamW(groups, rate * settings.learning_rate, fused=can_fuse(device))
    return [Muon(blocks, rate * settings.block_learning_rate, settings.weight_decay), adam] if blocks else [adam]
