import numpy as np
import pytest

from recommender.rating.evaluation import error_ratio
from recommender.rating.intervals import Interval, Intervals
from recommender.rating.rater import caveat
from recommender.rating.study import Weighting


def test_the_ends_are_order_statistics_within_the_scale():
    interval = Interval.calibrate(np.arange(-30, 9) / 10, 0.9, 5)  # Of 39, the second from each end.
    assert (interval.below, interval.above) == (2.9, 0.7)
    assert interval(np.array(4.5)) == (pytest.approx(1.6), 5)


def test_too_few_recipes_give_the_whole_scale():
    assert Interval.calibrate(np.zeros(18), 0.9, 5)(np.array(4.2)) == (0, 5)


@pytest.mark.parametrize("level", [0.5, 0.8, 0.9])
def test_intervals_cover_skewed_ratings_as_often_as_they_claim(level):
    samples = 5 - np.random.default_rng(0).exponential(0.4, (300, 200))
    low, high = np.array([Interval.calibrate(row[:39] - 4.6, level, 5)(np.array(4.6)) for row in samples]).T
    assert np.mean((low <= samples[:, 39:].T) & (high >= samples[:, 39:].T)) == pytest.approx(level, abs=0.015)


def test_each_number_of_ratings_gets_the_width_of_its_own_noise():
    counts = np.repeat([1.0, 25.0, np.nan], 5000)
    residuals = np.random.default_rng(0).normal(0, np.repeat([0.5, 0.1, 0.2], 5000))
    low, high = Intervals.calibrate(residuals, counts, 0.9, 5)(np.full(3, 3.0), np.array([1, 25, np.nan]))
    ends = 1.645 * np.array([0.5, 0.1, 0.5])  # An unknown number of ratings may be one.
    assert (3 - low, high - 3) == (pytest.approx(ends, rel=0.06), pytest.approx(ends, rel=0.06))


@pytest.mark.parametrize("counts", [[9.0] * 39, [np.nan] * 39, [9.0] * 13 + [1.0] * 13 + [np.nan] * 13])
def test_one_group_or_only_small_ones_give_one_interval(counts):
    assert Intervals.calibrate(np.arange(-30, 9) / 10, np.array(counts), 0.9, 5) == Intervals(Interval(2.9, 0.7, 5))


def test_the_ratios_margin_matches_its_spread_over_samples():
    signal, noise = np.random.default_rng(0).normal(size=(2, 400, 500))
    ratios, margins = np.transpose(list(map(error_ratio, noise**2, (0.5 * signal + noise) ** 2)))
    assert np.mean(abs(ratios - 0.8) < margins) == pytest.approx(0.95, abs=0.03)


def test_weights_recover_the_planted_noise():
    rng = np.random.default_rng(0)
    counts = rng.choice([1.0, 4.0, 50.0], 60_000)
    ratings = rng.normal(4, np.sqrt(0.1 + 0.6 / counts))
    counts[np.flatnonzero(counts == 4)[::2]] = np.nan
    weights = Weighting.fit(ratings, counts)(np.array([1, 6, np.nan]))
    assert weights / weights[1] == pytest.approx([(1 / 7) / 0.5, 1, 0.4 / 0.5], rel=0.08)


@pytest.mark.parametrize("counts", [[np.nan] * 3, [7.0] * 3])
def test_counts_that_say_nothing_give_equal_weights(counts):
    assert Weighting.fit(np.array([1.0, 4, 5]), np.array(counts))(np.array([1, 9, np.nan])).tolist() == [1, 1, 1]


def test_the_caveat_follows_the_evidence():
    assert "not shown to beat" in caveat(0.95, 0.06, 100)
    assert caveat(0.95, 0.02, 100).startswith("Ingredients say little about ratings: on 100 test recipes")
    assert "say little" not in caveat(0.3, 0.02, 100)
