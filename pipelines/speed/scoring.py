"""Scoring all candidates with the paper's network: the fast form, side by side with the plain one."""

import math
import time

import numpy as np

from recommender.data.experiment import Experiment
from recommender.models.paper.models import ExplicitPaper
from recommender.models.paper.settings import PaperSettings
from recommender.training.fitting import Fitting


def measure(experiment: Experiment, sets: int = 1000, repeats: int = 3) -> dict[str, float]:
    """Score every ingredient for the first `sets` test queries. Each form has the best of its `repeats` turns.

    The network is `explicit-paper` with the paper's settings. It is not trained: that changes no timing.
    """
    model = ExplicitPaper.fit(PaperSettings.model_construct(epochs=0), experiment.train, Fitting())
    given, forms = experiment.test.given[:sets], {"plain": model.plain_score, "fast": model.score}
    scores, seconds = {}, dict.fromkeys(forms, math.inf)
    for _ in range(repeats):
        for name, form in forms.items():
            started = time.perf_counter()
            scores[name] = form(given)
            seconds[name] = min(seconds[name], time.perf_counter() - started)
    return {
        "sets": given.shape[0],
        "candidates": given.shape[1],
        "plain_seconds": seconds["plain"],
        "fast_seconds": seconds["fast"],
        "speed_up": seconds["plain"] / seconds["fast"],
        "largest_difference": float(np.abs(scores["plain"] - scores["fast"]).max()),
    }
