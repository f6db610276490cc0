"""Portions as the arrays that the network of proportions reads."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from kg.foods.table import food_table
from recommender.advice.balance.portions import Makeup, WeighedFood

TRAITS = 7  # of a food, at most
TITLE_WORDS = 6

_WORD = re.compile(r"[^\W\d]{3,}")
_BUMPS = np.linspace(-2.0, 7.5, 12, dtype=np.float32)  # in log grams: from a pinch to a turkey
_MIDDLE = 3.5  # log grams
_LARGEST_BATCH = 1.0  # How far a recipe's size may be from the usual, in logs, before it is read as a multiple.


class Foods(NamedTuple):
    """Each array is recipes x foods, and then what its comment says."""

    traits: np.ndarray  # TRAITS ids, with 0 for none
    usual: np.ndarray  # the log of its median grams in any recipe
    titled: np.ndarray  # 1 if the title names it


class Scene(NamedTuple):
    """What is asked, and what each question may see."""

    asked: Foods
    given: Foods
    grams: np.ndarray  # recipes x given, as logs. NaN is no amount.
    makeup: np.ndarray  # recipes x given x nutrients
    sees: np.ndarray  # recipes x asked x given
    title: np.ndarray  # recipes x TITLE_WORDS ids


class Traits:
    """The traits and title words that were learned. A rare food is known by the traits that it shares with others."""

    def __init__(self, usual: Mapping[str, float], words: Sequence[str]) -> None:
        self.usual, self.words = usual, words
        self._traits = {trait: number for number, trait in enumerate(usual, start=1)}
        self._words = {word: number for number, word in enumerate(words, start=len(usual) + 1)}

    def __len__(self) -> int:
        return 1 + len(self.usual) + len(self.words)

    def known(self, food: str, form: str) -> list[str]:
        return [trait for trait in traits_of(food, form) if trait in self._traits][:TRAITS]

    def food(self, food: str, form: str, as_if_rare: bool = False) -> tuple[list[int], float]:
        known = [trait for trait in self.known(food, form) if is_shared(trait) or not as_if_rare]
        return _padded([self._traits[trait] for trait in known], TRAITS), self.usual[known[0]] if known else _MIDDLE

    def foods(self, portions: Sequence[WeighedFood], title: str) -> Foods:
        """Of one recipe."""
        traits, usual = zip(*(self.food(each.food, each.form) for each in portions), strict=True)
        words = set(words_of(title))
        titled = [is_titled(each.food, words) for each in portions]
        return Foods(np.array([traits]), np.array([usual], np.float32), np.array([titled], np.float32))

    def title(self, title: str) -> list[int]:
        return _padded([self._words[word] for word in words_of(title) if word in self._words], TITLE_WORDS)


@lru_cache(maxsize=10_000)
def traits_of(food: str, form: str) -> tuple[str, ...]:
    """From the narrowest to the broadest.

    >>> traits_of("red onion", "")
    ('red onion', 'kind:onion', 'kind:allium', 'role:aromatic', 'category:vegetable')
    """
    table = food_table()
    own = [f"{food}, {form}", food] if form else [food]
    if not (record := table.foods.get(food)):
        return tuple(own)
    above = [f"kind:{each.name}" for each in (record, *table.ancestors(record)[:2]) if each.name in _heads()]
    return (*own, *above, *(f"role:{role}" for role in record.roles[:1]), f"category:{record.category}")


def is_shared(trait: str) -> bool:
    return ":" in trait


def words_of(text: str) -> list[str]:
    return [word.removesuffix("s") for word in _WORD.findall(text.lower())]


def is_titled(food: str, title_words: set[str]) -> bool:
    return not title_words.isdisjoint(_food_words(food))


def log_grams(portions: Iterable[WeighedFood]) -> np.ndarray:
    return np.log(np.array([each.grams or np.nan for each in portions], np.float32))


def makeups(portions: Iterable[WeighedFood]) -> np.ndarray:
    return np.array([each.makeup or Makeup() for each in portions], np.float32)


def figures(scene: Scene) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The numbers for each given food and for each asked one, and the log grams that each answer is counted from."""
    weighed = ~np.isnan(scene.grams)
    surplus = np.where(weighed, scene.grams - scene.given.usual, 0)
    seen = (scene.sees & weighed[:, None, :]).astype(np.float32)
    count = seen.sum(axis=-1)
    size = (seen @ surplus[..., None])[..., 0] / np.maximum(count, 1)
    grams = np.where(weighed, np.exp(scene.grams), 0)[..., None]
    totals = seen @ np.concatenate([grams, grams * scene.makeup], axis=-1)

    logs = np.where(weighed, scene.grams, _MIDDLE)
    bumps = np.maximum(1 - np.abs(logs[..., None] - _BUMPS) / 1.5, 0) * weighed[..., None]
    given = np.stack([weighed, (logs - _MIDDLE) / 2, surplus.clip(-4, 4), scene.given.titled], axis=-1)
    usual = (scene.asked.usual - _MIDDLE) / 2
    asked = np.stack([count > 0, size, np.log1p(scene.sees.sum(axis=-1)) - 2, usual, scene.asked.titled], axis=-1)
    return (
        np.concatenate([given, bumps, np.sqrt(scene.makeup)], axis=-1, dtype=np.float32),
        np.concatenate([asked, (np.log1p(totals) / 2 - 2) * (count > 0)[..., None]], axis=-1, dtype=np.float32),
        scene.asked.usual,
    )


def batch_size(grams: np.ndarray, usual: np.ndarray) -> float:
    """The log of the factor by which a recipe is larger or smaller than any home's, as a caterer's is."""
    surplus = (grams - usual)[~np.isnan(grams)]
    size = float(np.median(surplus)) if len(surplus) else 0.0
    limit = _LARGEST_BATCH + 2 / max(len(surplus), 1)
    return size - float(np.clip(size, -_LARGEST_BATCH / 2, _LARGEST_BATCH / 2)) if abs(size) > limit else 0.0


@cache
def _heads() -> set[str | None]:
    """The foods that have kinds or varieties."""
    return {name for food in food_table().foods.values() for name in (food.variety_of, *food.kind_of)}


@lru_cache(maxsize=10_000)
def _food_words(food: str) -> tuple[str, ...]:
    return tuple(words_of(food))


def _padded(ids: list[int], length: int) -> list[int]:
    return (ids + [0] * length)[:length]
