"""Learning a run's proportions from its recipes. No test recipe is read, so the run's own test measures them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from kg.runs.reader import Run
from kg.tables import Dataset
from recommender.advice.balance.corpus import pages_of, weighed_pages
from recommender.advice.balance.encoding import Traits, log_grams, traits_of, words_of
from recommender.advice.balance.fitting import Lesson, Schedule, fit, loosely
from recommender.advice.balance.levels import KINDS, PERCENTILES, composition, course_in, group_name, kind_of
from recommender.advice.balance.portions import WeighedFood
from recommender.advice.balance.proportions import Customs, Proportions
from recommender.advice.balance.slips import spoon_habits, suspects_in

FLAGGED = 0.08  # the share of sound recipes in which a slip may be seen

_HELD_BACK = 3000  # validation recipes that set the ranges and the bar for slips. The rest are learned from.
_FEWEST_LINES = 8  # for a trait
_FEWEST_TITLES = 40  # for a word
_FEWEST_IN_GROUP = 60
_LEAST_COURSE = 0.12  # the share of a kind's recipes that makes its sweet or savoury ones a group
_LONGEST = 40  # foods in a recipe


def write_proportions(run: Run, path: Path, data_dir: Path | None) -> None:
    """It writes nothing if the user's recipes have taken the place of the larder's."""
    rows = [row for row in Dataset.load(run).recipes if not row.own and row.split != "test"]
    if not rows:
        return
    pages = pages_of(rows, data_dir)
    examples = [
        Lesson(portions, page.title, KINDS.index(kind_of(page.title)))
        for page, portions in zip(pages, weighed_pages(pages), strict=True)
    ]
    if proportions := learned(examples, [row.split == "validation" for row in rows], Schedule()):
        proportions.save(path)


def learned(examples: Sequence[Lesson], for_validation: Sequence[bool], schedule: Schedule) -> Proportions | None:
    """None if too few of the recipes have amounts."""
    usable = [at for at, each in enumerate(examples) if len(_weighed([each])) >= 2 and len(each.portions) <= _LONGEST]
    validation = [at for at in usable if for_validation[at]]
    held_back = set(np.random.default_rng(0).permutation(validation)[:_HELD_BACK].tolist())
    taught = [examples[at] for at in usable if at not in held_back]
    if not held_back or not taught:
        return None
    customs = _customs(taught)
    weights = fit(taught, Traits(customs.usual, customs.words), len(KINDS), schedule)
    return calibrated(Proportions(weights, customs), [examples[at] for at in sorted(held_back)])


def calibrated(proportions: Proportions, examples: Sequence[Lesson]) -> Proportions:
    """The recipes are asked about as users ask: by loose names, and often with no title. Each counts the same."""
    tails, weights, evidence = [], [], []
    for at, (portions, title, _) in enumerate(examples):
        asked = [WeighedFood(food, "", form) for food, form in map(loosely, portions)]
        below = proportions.for_each_anew(asked, portions, title * (at % 2)).below(log_grams(portions))
        below = below[~np.isnan(below)]
        tails.extend(np.minimum(below, 1 - below))
        weights.extend([1 / len(below)] * len(below))
        suspects = suspects_in(portions, "", proportions)
        evidence.append(suspects[0].evidence if suspects else 0.0)
    tail = float(np.quantile(tails, 0.2, weights=weights, method="inverted_cdf"))
    suspicion = float(np.quantile(evidence, 1 - FLAGGED))
    return Proportions(proportions.weights, replace(proportions.customs, tail=tail, suspicion=suspicion))


def _customs(examples: Sequence[Lesson]) -> Customs:
    by_form = defaultdict(list)
    for portion in _weighed(examples):
        by_form[portion.food, portion.form].append(portion)
    by_trait, lines = defaultdict[str, list[WeighedFood]](list), Counter[str]()
    for (food, form), portions in by_form.items():
        lines[food] += len(portions)
        for trait in traits_of(food, form):
            by_trait[trait] += portions
    common = {trait: portions for trait, portions in by_trait.items() if len(portions) >= _FEWEST_LINES}
    usual = {trait: round(float(np.median(log_grams(portions))), 2) for trait, portions in common.items()}
    titles = Counter(word for example in examples for word in dict.fromkeys(words_of(example.title)))
    words = [word for word, count in titles.items() if count >= _FEWEST_TITLES]
    return Customs(
        usual,
        words,
        list(KINDS),
        {food: count for food, count in lines.items() if count >= _FEWEST_LINES},
        {trait: _measures(portions) for trait, portions in common.items()},
        _levels(examples, Traits(usual, words)),
        spoon_habits(_weighed(examples)),
    )


def _measures(portions: Sequence[WeighedFood]) -> tuple[str, list[str | None]]:
    form = Counter(each.form for each in portions).most_common(1)[0][0]
    units = Counter(each.unit for each in portions if each.form == form)
    return form, [unit for unit, count in units.most_common(3) if count >= units.total() / 10]


def _levels(examples: Sequence[Lesson], lexicon: Traits) -> dict[str, dict[str, list[float]]]:
    groups, sizes = defaultdict(list), Counter[str]()
    for example in examples:
        if dish := composition(example.portions, lexicon):
            for kind in {KINDS[example.kind], ""}:
                groups[kind, course_in(kind, dish)].append(dish)
                sizes[kind] += 1
    return {
        group_name(kind, course): {
            what: _percentiles([dish.percents[what] for dish in group if what not in dish.short] or [0.0])
            for what in group[0].percents
        }
        for (kind, course), group in sorted(groups.items())
        if len(group) >= max(_FEWEST_IN_GROUP, _LEAST_COURSE * sizes[kind])
    }


def _percentiles(percents: list[float]) -> list[float]:
    return np.percentile(percents, PERCENTILES).round(3).tolist()


def _weighed(examples: Iterable[Lesson]) -> list[WeighedFood]:
    return [portion for example in examples for portion in example.portions if portion.grams]
