"""Whether a model's parts and controls do to its rankings what their names say."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.stats import spearmanr

from kg.tables import MOLECULE
from recommender.data.experiment import Experiment
from recommender.data.memory import jaccard
from recommender.data.queries import Queries, hide_each
from recommender.data.vocabulary import multi_hot
from recommender.evaluation.controls import measure_controls
from recommender.models.base import CO_OCCURRENCE, Model
from recommender.models.explicit.learner import ExplicitLearner
from recommender.models.explicit.model import Explicit
from recommender.ranking import Scorer, batches, mask, rank_hidden, rank_scores, top_ten

MIN_MOLECULES = 10
_MOST_INGREDIENTS = 600  # whose pairs are drawn
_MOST_CELLS = 10_000_000  # queries x ingredients


def faithfulness(model: Model, experiment: Experiment, seed: int) -> dict[str, Any] | None:
    """Measured on test queries, as JSON. None for a model whose score has no parts by attribute type."""
    if not isinstance(model, Explicit):
        return None
    rng, queries = np.random.default_rng([seed, 5]), experiment.test
    queries = queries.take(np.sort(rng.permutation(len(queries))[: _MOST_CELLS // len(queries.candidates)]))
    fitted = ExplicitLearner(model.settings, model.tensors, model.facts)
    shuffled = fitted.with_memory(replace(experiment.train, memory=experiment.memory.shuffled(seed)))
    explained = model.facts["explained"]
    others: dict[str, Scorer] = {
        f"without the linear term in {CO_OCCURRENCE}": lambda sets: model.score(sets) - model.linear_term(sets),
        "a shuffled graph": shuffled.score,
    }
    return {
        "queries": len(queries),
        "explained": {name: [share, shuffled.facts["explained"][name]] for name, share in explained.items()},
        "rare": rare_foods({"true": model.score, "shuffled": shuffled.score}, experiment),
        "removals": removals(model, others, queries),
        "pairs": pair_measures(model, experiment, rng),
        "controls": measure_controls(model, experiment, queries),
    }


def rare_foods(scorers: Mapping[str, Scorer], experiment: Experiment) -> dict[str, float] | None:
    """The MRR of each scorer when each food of a test recipe that is in 5 to 50 training recipes is hidden in turn."""
    counts, rows = experiment.train.counts, experiment.test.recipes
    queries = hide_each(experiment.recipes, rows, (counts >= 5) & (counts <= 50), experiment.test.candidates)
    if not len(queries := queries.take(slice(_MOST_CELLS // len(counts)))):
        return None
    ranks = {name: rank_hidden(score, queries).rank for name, score in scorers.items()}
    return {"queries": len(queries)} | {name: float((1 / rank).mean()) for name, rank in ranks.items()}


def removals(model: Model, others: Mapping[str, Scorer], queries: Queries) -> dict[str, dict[str, float]]:
    """HR@10, and the share of the top ten that stays, without each part and with each of the `others`."""
    hits, kept = defaultdict(list), defaultdict(list)
    for batch in batches(queries):
        breakdown = model.breakdown(batch.given)
        whole = np.sum(list(breakdown.parts.values()), axis=0)
        changed = {"nothing": whole}
        changed |= {f"without {name}": whole - part for name, part in breakdown.parts.items()}
        priors = {name: part for name, part in breakdown.priors.items() if part.any()}
        changed |= {f"without the prior in {name}": whole - part for name, part in priors.items()}
        changed |= {change: score(batch.given) for change, score in others.items()}
        before = top_ten(mask(whole, batch))
        for change, scores in changed.items():
            hits[change].append(rank_scores(scores, batch).hit(10))
            kept[change].append((top_ten(mask(scores, batch))[:, :, None] == before[:, None]).any(2).mean(1))
    return {
        change: {
            "hr@10": float(np.concatenate(hits[change]).mean()),
            "kept": float(np.concatenate(kept[change]).mean()),
        }
        for change in hits
    }


def pair_measures(model: Model, experiment: Experiment, rng: np.random.Generator) -> dict[str, Any]:
    """Attention over random pairs of warm ingredients, and the molecule part against their molecules' overlap."""
    memory, warm = experiment.memory, experiment.train.warm
    chosen = rng.permutation(warm)[:_MOST_INGREDIENTS]
    breakdown = model.breakdown(multi_hot(chosen[:, None].tolist(), len(experiment.vocabulary)))
    different = ~np.eye(len(chosen), dtype=bool)
    attention = {name: weights[:, chosen][different] for name, weights in breakdown.attention.items()}
    heaviest = np.max(list(attention.values()), axis=0)
    measures: dict[str, Any] = {
        "attention": {name: float(weights.mean()) for name, weights in attention.items()},
        "heaviest": float(heaviest.mean()),
        "heaviest_deviation": float(heaviest.std()),
        "spearman": None,
    }
    if MOLECULE in memory.attributes:
        links = memory.links[memory.attributes.index(MOLECULE)][chosen]
        sizes = links.sum(axis=1)
        rich = different & np.outer(sizes >= MIN_MOLECULES, sizes >= MIN_MOLECULES)
        overlaps = jaccard(links, links)[rich]
        part = (breakdown.parts[MOLECULE] - breakdown.priors[MOLECULE])[:, chosen][rich]
        if len(overlaps) and np.ptp(overlaps) and np.ptp(part):
            whole = breakdown.parts[MOLECULE][:, chosen][rich]
            measures["spearman"] = {
                name: float(spearmanr(overlaps, each).statistic) for name, each in (("whole", whole), ("learned", part))
            }
    return measures
