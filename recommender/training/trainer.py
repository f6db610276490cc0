"""The training loop of every neural model: seeded, resumable, and stopped early on validation."""

import copy
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import torch

from kg.errors import MirepoixError
from kg.progress import track
from kg.runs.checkpoint import load_checkpoint, save_checkpoint
from recommender.ranking import Ranks
from recommender.training.fitting import Epoch, Fitting


@dataclass(frozen=True)
class Plan:
    """What to train, and how."""

    network: torch.nn.Module
    optimizers: Sequence[torch.optim.Optimizer]
    batches: Callable[[np.random.Generator], Sequence[Any]]  # one epoch's batches; keep them light
    loss: Callable[[Any], torch.Tensor]  # of one batch
    epochs: int
    validate: Callable[[], Ranks] | None = None  # None trains for all the epochs, and keeps the last
    patience: int = 5  # epochs without a better merit before stopping
    merit: Callable[[Ranks], float] = lambda ranks: float(ranks.hit(10).mean())
    schedule: Callable[[float], float] = lambda done: 1.0  # share of training done -> factor of the learning rate


def warm_up_and_decay(done: float) -> float:
    """Up over the first twentieth, then straight down to zero."""
    return min(done / 0.05, (1 - done) / 0.95)


@contextmanager
def seeded(*seed: int) -> Iterator[np.random.Generator]:
    """Seed torch inside the block, and leave the caller's random state on the CPU as it was."""
    rng = np.random.default_rng(seed)
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(int(rng.integers(2**62)))
        yield rng


def train(plan: Plan, fitting: Fitting) -> dict[str, Any]:
    """Leave the network with its best weights, in evaluation mode. Returns "history" and "best_epoch"."""
    best = copy.deepcopy(plan.network)
    both = torch.nn.ModuleDict({"current": plan.network, "best": best})
    saved = load_checkpoint(fitting.checkpoint, both, plan.optimizers) if fitting.checkpoint else None
    state = saved or {"history": [], "best_epoch": 0, "merit": None}
    history = state["history"]
    rates = [(group, group["lr"]) for optimizer in plan.optimizers for group in optimizer.param_groups]
    started = time.perf_counter() - (history[-1]["seconds"] if history else 0)
    label = f"{fitting.label}, from epoch {len(history) + 1}" if saved else fitting.label
    for epoch in track(range(len(history) + 1, plan.epochs + 1), label):
        if epoch - state["best_epoch"] > plan.patience:
            continue
        with seeded(fitting.seed, epoch) as rng:
            loss = _run_epoch(plan, epoch, rates, rng)
        plan.network.eval()
        with torch.no_grad():
            ranks = plan.validate() if plan.validate else None
        merit = None if ranks is None else plan.merit(ranks)
        if merit is None or state["merit"] is None or merit > state["merit"]:
            state |= {"best_epoch": epoch, "merit": merit}
            best.load_state_dict(plan.network.state_dict())
        record = Epoch(
            epoch, loss, None if ranks is None else float(ranks.hit(10).mean()), time.perf_counter() - started
        )
        history.append(asdict(record))
        if fitting.checkpoint:
            save_checkpoint(fitting.checkpoint, both, plan.optimizers, state)
        if fitting.on_epoch:
            fitting.on_epoch(record)
    plan.network.load_state_dict(best.state_dict())
    plan.network.eval()
    return {"history": history, "best_epoch": state["best_epoch"]}


def _run_epoch(plan: Plan, epoch: int, rates: list[tuple[dict[str, Any], float]], rng: np.random.Generator) -> float:
    plan.network.train()
    batches, total = plan.batches(rng), torch.zeros(())
    for step, batch in enumerate(batches):
        factor = plan.schedule((epoch - 1 + (step + 0.5) / len(batches)) / plan.epochs)
        for group, rate in rates:
            group["lr"] = rate * factor
        loss = plan.loss(batch)
        loss.backward()
        for optimizer in plan.optimizers:
            optimizer.step()
            optimizer.zero_grad()
        total = total + loss.detach()
    if not torch.isfinite(total):
        raise MirepoixError(f"Training diverged in epoch {epoch}. Lower the model's learning_rate in the config.")
    return float(total) / max(len(batches), 1)
