"""How a fit is run, and what it reports. Models are loaded without torch, so this is apart from the trainer."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Epoch:
    epoch: int  # from 1
    loss: float
    hit_rate: float | None  # HR@10 on validation
    seconds: float  # of training so far, validation included


@dataclass(frozen=True)
class Fitting:
    """How a fit is run, apart from the model's settings."""

    seed: int = 0
    device: str = "cpu"
    checkpoint: Path | None = None  # a file that lets a killed fit resume
    label: str = "training"  # for the progress bar
    on_epoch: Callable[[Epoch], None] | None = None  # may raise, to end the fit
