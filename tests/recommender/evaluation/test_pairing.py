from collections import Counter

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from recommender.data.vocabulary import multi_hot
from recommender.evaluation.pairing import (
    FALSE_POSITIVE_RATES,
    KINDS,
    POSITIVES,
    SETS_PER_KIND,
    PairingSampler,
    PairingTasks,
    measure_pairing,
)

_RNG = np.random.default_rng(0)
_CHANCES = 1 / np.arange(3, 83) / (1 / np.arange(3, 83)).sum()
RECIPES = [set(_RNG.choice(80, 6, replace=False, p=_CHANCES).tolist()) for _ in range(200)]
COUNTS = Counter(column for recipe in RECIPES for column in recipe)
FREQUENT = {column for column, count in COUNTS.items() if count > np.median(list(COUNTS.values()))}
SAMPLER = PairingSampler(multi_hot(list(map(list, RECIPES)), 85), np.arange(150), np.arange(170, 200))


def test_there_are_as_many_tasks_as_in_the_paper():
    assert len(KINDS) * SETS_PER_KIND * len(POSITIVES) == 4536


@pytest.mark.parametrize("size", [1, 2, 3])
@pytest.mark.parametrize("unseen", [False, True])
def test_tasks_are_balanced_and_their_labels_are_true(size, unseen):
    tasks = SAMPLER.draw(size, unseen, seed=0, sets_per_kind=8)
    assert np.bincount(tasks.kinds).tolist() == [8] * 4
    assert (tasks.positive.sum(2) == [20, 50, 80]).all()
    for row, kind in enumerate(tasks.kinds):
        given = set(tasks.sets[[row]].indices.tolist())
        assert len(given) == size
        assert (given <= FREQUENT) == (KINDS[kind][0] == "H")
        for column, positive in set(zip(tasks.candidates[row].flat, tasks.positive[row].flat, strict=True)):
            holders = [number for number, recipe in enumerate(RECIPES) if given | {column} <= recipe]
            assert column in COUNTS
            assert column not in given
            assert bool(holders) == positive
            if positive:
                assert (column in FREQUENT) == (KINDS[kind][2] == "H")
                assert not unseen or (min(holders) >= 150 and max(holders) >= 170)


def test_the_seed_fixes_the_tasks():
    first, same, other = (SAMPLER.draw(2, False, seed, sets_per_kind=3).candidates for seed in (0, 0, 1))
    assert (first == same).all()
    assert (first != other).any()


def test_data_without_negatives_has_no_task():
    tasks = PairingSampler(multi_hot([[0, 1, 2]] * 3, 3), np.arange(2), np.array([2])).draw(1, False, seed=0)
    assert tasks.candidates.shape == (0, 3, 100)
    assert len(measure_pairing(lambda sets: np.zeros(sets.shape), tasks).auc) == 0


def test_metrics_of_a_task_worked_by_hand():
    positive = np.isin(np.arange(12), [0, 2, 11])[None, None]
    tasks = PairingTasks(multi_hot([[12]], 13), np.array([1]), np.arange(12)[None, None], positive)
    found = measure_pairing(lambda sets: -np.arange(13.0)[None], tasks)
    assert found.precision == pytest.approx([(1 / 1 + 2 / 3) / 3])
    assert found.auc == pytest.approx([(9 + 8 + 0) / 27])
    assert found.roc[1, [0, 5, 6, 49, 50]] == pytest.approx([1 / 3, 1 / 3, 2 / 3, 2 / 3, 1])  # 1/9 lies in (0.1, 0.12)


def test_auc_is_scikit_learns_and_the_area_under_the_curves():
    tasks = SAMPLER.draw(1, False, seed=0, sets_per_kind=2)
    scores = np.array([COUNTS[column] // 3 for column in range(85)], float)  # with many ties
    found = measure_pairing(lambda sets: np.tile(scores, (sets.shape[0], 1)), tasks)
    expected = [
        np.mean(list(map(roc_auc_score, *task))) for task in zip(tasks.positive, scores[tasks.candidates], strict=True)
    ]
    assert found.auc == pytest.approx(expected)
    assert np.trapezoid(found.roc, FALSE_POSITIVE_RATES) == pytest.approx(found.auc.reshape(4, 2).mean(1), abs=0.011)


def test_a_constant_score_does_no_better_than_chance():
    found = measure_pairing(lambda sets: np.zeros(sets.shape), SAMPLER.draw(1, False, seed=0, sets_per_kind=50))
    assert found.auc == pytest.approx(0.5)
    # By chance, the k-th place adds (s + (k - 1) s (n - 1) / 99) / k, for n positives that make a share s.
    chance = np.mean([(n / 100) * (1 + (k - 1) * (n - 1) / 99) / k for n in POSITIVES for k in range(1, 11)])
    assert found.precision.mean() == pytest.approx(chance, abs=0.02)
