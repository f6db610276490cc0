"""The optimizers of the models that learn by filling in hidden ingredients."""

from collections.abc import Iterable
from typing import Any

import torch

from recommender.training.precision import fast_matrix_products

_MOMENTUM = 0.95
_MEASURE_EVERY, _INVERT_EVERY = 4, 16  # steps
_MEMORY = 0.8  # how much of the measured second moment stays at each measurement


def whitening(moment: torch.Tensor) -> torch.Tensor:
    """The inverse square root of a second moment. Directions that it has hardly seen are not blown up."""
    sizes, axes = torch.linalg.eigh(moment.nan_to_num())
    return axes * (sizes.clamp(min=0) + 1e-4 * sizes.mean() + 1e-30).rsqrt() @ axes.T


class Whitened(torch.optim.Optimizer):
    """Momentum with its singular values evened out, scaled to take AdamW's learning rates.

    Muon (Jordan et al. 2024) evens them out anew at each step, which on a CPU costs more than the network does. Here
    one matrix product does it, by the inverse root of a running second moment, as in one side of Shampoo.
    """

    def __init__(self, matrices: Iterable[torch.Tensor], learning_rate: float, weight_decay: float) -> None:
        super().__init__(matrices, {"lr": learning_rate, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self, closure: Any = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for matrix in group["params"]:
                update = self._direction(matrix)
                length = 0.2 * group["lr"] * matrix.numel() ** 0.5
                matrix.mul_(1 - group["lr"] * group["weight_decay"])
                matrix.addcmul_(update, -length / update.norm().clamp(min=1e-30))

    def _direction(self, matrix: Any) -> torch.Tensor:
        state, side, tall = self.state[matrix], min(matrix.shape), len(matrix) > matrix.shape[1]
        if not state:
            square = matrix.new_zeros(side, side)
            state |= {"step": torch.zeros(()), "momentum": torch.zeros_like(matrix), "moment": square}
        update = matrix.grad.lerp_(state["momentum"].lerp_(matrix.grad, 1 - _MOMENTUM), _MOMENTUM)
        step = int(state["step"])
        state["step"] += 1
        if step % _MEASURE_EVERY == 0:
            state["moment"].lerp_(update.T @ update if tall else update @ update.T, 1 - _MEMORY)
            if step % _INVERT_EVERY == 0 or step < _INVERT_EVERY:
                state["whitening"] = whitening(state["moment"])
        with fast_matrix_products(matrix.device):
            return (update @ state["whitening"] if tall else state["whitening"] @ update).float()


def can_fuse(device: str) -> bool:
    """Whether Adam has a single-kernel step there."""
    return torch.device(device).type in ("cpu", "cuda")


def masked_optimizers(
    network: torch.nn.Module, settings: Any, device: str, rate: float = 1.0
) -> list[torch.optim.Optimizer]:
    """`Whitened` for the matrices of the network's `blocks`, and AdamW for the rest. Only matrices decay."""
    named = dict(network.named_parameters())
    blocks = [named.pop(name) for name in list(named) if name.startswith("blocks.") and named[name].ndim == 2]
    groups: list[dict[str, Any]] = [
        {"params": [tensor for tensor in named.values() if tensor.ndim > 1], "weight_decay": settings.weight_decay},
        {"params": [tensor for tensor in named.values() if tensor.ndim <= 1], "weight_decay": 0.0},
    ]
    adam = torch.optim.AdamW(groups, rate * settings.learning_rate, fused=can_fuse(device))
    return [Whitened(blocks, rate * settings.block_learning_rate, settings.weight_decay), adam] if blocks else [adam]
