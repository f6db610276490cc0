"""`how_much` for one hidden line of each test recipe, asked by the run's name for its food."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np

from kg.errors import MirepoixError
from kg.reading.recipe import Dish
from kg.sources.recipebook import Page
from pipelines.measures import Result, Setting
from pipelines.measures._test_recipes import draft, tested_pages
from recommender import Recommender
from recommender.advice.balance.proportions import proportions_of, why_none

_RECIPES = 3000


def measure(setting: Setting) -> Iterator[Result]:
    chef = Recommender.load(setting.run)
    if not proportions_of(chef.kitchen):
        raise MirepoixError(why_none(chef.kitchen))
    return hidden_lines(chef, tested_pages(setting, _RECIPES))


def hidden_lines(chef: Recommender, pages: Sequence[Page]) -> Iterator[Result]:
    random, asked = np.random.default_rng(0), 0
    answers: dict[str, list[tuple[float, ...]]] = {}
    for page in pages:
        lines = chef.read(page.lines).lines
        weighed = [line for line in lines if line.grams and line.items[0].name]
        if len(weighed) < 3:
            continue
        hidden = weighed[random.integers(len(weighed))]
        rest = [line for line in lines if line is not hidden]
        texts, names = [line.text for line in rest], [name for line in rest for name in line.ingredients]
        dishes: dict[str, Dish] = {
            "the other lines": texts,
            "those and the title": draft(texts, page.title),
            "the foods alone": names,
        }
        asked += 1
        for given, dish in dishes.items():
            with suppress(MirepoixError):
                answer = chef.how_much(hidden.items[0].name or "", dish, skip_unknown=True)
                answers.setdefault(given, []).append((hidden.grams or 0.0, answer.grams, answer.low, answer.high))
    yield Result("hidden lines that get an answer", asked, len(answers["the other lines"]) / asked)
    for given, found in answers.items():
        true, grams, low, high = np.array(found).T
        factors = np.maximum(grams / true, true / grams)
        yield Result(f"from {given}: median factor of the error", len(found), float(np.median(factors)))
        yield Result(f"from {given}: within the range", len(found), float(np.mean((low <= true) & (true <= high))))
        yield Result(f"from {given}: median factor across the range", len(found), float(np.median(high / low)))
