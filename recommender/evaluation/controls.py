"""What each of a chef's controls does to the top ten, and what it costs."""

from collections import defaultdict
from typing import Any

import numpy as np

from kg.tables import MOLECULE
from kg.totals import Totals
from recommender.advice.pairing.steering import Helm
from recommender.data.experiment import Experiment
from recommender.data.memory import jaccard
from recommender.data.queries import Queries
from recommender.models.base import CO_OCCURRENCE, Model
from recommender.ranking import batches, mask, rank_scores, top_ten

_NEIGHBOURS = 21  # A pick "of the same popularity" is drawn from so many candidates around it in popularity.


def measure_controls(model: Model, experiment: Experiment, queries: Queries) -> dict[str, dict[str, float]]:
    """For each setting, means over the queries' top tens. Steering sees only the training recipes."""
    train, memory = experiment.train, experiment.memory
    steering = Helm(Totals.count(experiment.training_set))
    settings: dict[str, dict[str, Any]] = {"no steering": {}}
    settings |= {f"--adventurous {level}": {"adventurous": level} for level in (0.25, 0.5, 0.75, 1)}
    settings["--weight habit=0.5"] = {"weights": {CO_OCCURRENCE: 0.5}}
    traits = {"popularity": train.recipes.sum(axis=0) / train.recipes.shape[0]}
    if MOLECULE in memory.attributes:
        settings |= {f"--weight molecules={factor}": {"weights": {MOLECULE: factor}} for factor in (0, 3, 6)}
    if len(steering.cuisines) > 1:
        cuisine = max(steering.cuisines, key=lambda name: (steering.lean(cuisine=name) > 1).sum())  # most distinctive
        settings[f"--cuisine '{cuisine}'"] = {"cuisine": cuisine}
        traits["typical"] = steering.lean(cuisine=cuisine) > np.log(2)
    places = np.argsort(np.argsort(np.where(queries.candidates, -train.counts, 1), kind="stable"))
    values: dict[str, dict[str, list[np.ndarray]]] = {name: defaultdict(list) for name in settings}
    for batch in batches(queries):
        breakdown = model.breakdown(batch.given)
        overlaps = _overlaps(experiment, batch)
        for name, controls in settings.items():
            if "cuisine" in controls:
                steered = steering.in_context(model, batch.given, **controls)
            else:
                steered = steering.steer(breakdown, **controls)
            scores = np.sum(list(steered.parts.values()), axis=0)
            top, row = top_ten(mask(scores, batch)), values[name]
            row["hr@10"].append(rank_scores(scores, batch).hit(10))
            row["random"].append(matched_hits(top, batch, places))
            for trait, table in traits.items():
                row[trait].append(table[top].mean(axis=1))
            if overlaps is not None:
                row["overlap"].append(np.take_along_axis(overlaps, top, axis=1).mean(axis=1))
    return {name: {key: float(np.concatenate(row[key]).mean()) for key in row} for name, row in values.items()}


def matched_hits(top: np.ndarray, queries: Queries, places: np.ndarray) -> np.ndarray:
    """The chance of a hit when each pick is swapped for a random one of the open candidates next to it in popularity.

    The picks' chances are added, which credits the random ones with never being drawn twice.
    """
    is_open = np.broadcast_to(queries.candidates, queries.given.shape).copy()
    is_open[queries.given.nonzero()] = False
    open_places = np.cumsum(is_open[:, np.argsort(places)], axis=1) - 1  # queries x places
    count = open_places[:, -1:] + 1
    width = np.minimum(_NEIGHBOURS, count)
    starts = np.clip(np.take_along_axis(open_places, places[top], axis=1) - width // 2, 0, count - width)
    hidden = np.take_along_axis(open_places, places[queries.hidden][:, None], axis=1)
    return np.minimum((((starts <= hidden) & (hidden < starts + width)) / width).sum(axis=1), 1)


def _overlaps(experiment: Experiment, queries: Queries) -> np.ndarray | None:
    """The Jaccard index of each ingredient's molecules with those of a given one, averaged over the given."""
    memory = experiment.memory
    if MOLECULE not in memory.attributes:
        return None
    links, used = memory.links[memory.attributes.index(MOLECULE)], np.unique(queries.given.indices)
    return queries.given[:, used] @ jaccard(links[used], links) / queries.given.sum(axis=1)[:, None]
