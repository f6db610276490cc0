"""Whether real recipes keep their lines, order and amounts when they are adapted, and pass when they are said to."""

import gzip
import json
from collections.abc import Iterator, Sequence
from itertools import cycle

from kg.reading.recipe import Recipe
from kg.sources import recipebook
from pipelines.measures import Result, Setting
from recommender import Recommender
from recommender.advice.fixing.results import Adaptation

_COMMUNITY = ("wikibooks", "based-cooking", "indian", "filipino", "chinese", "kenyan")
_SAMPLE = 100  # recipes of each community source, evenly spaced. The recipebook gives as many as they all do.
_DIETS = (
    ["vegan"],
    ["gluten-free"],
    ["dairy-free", "egg-free"],
    ["vegetarian", "nut-free"],
    ["vegan", "gluten-free"],
    ["no-pork", "no-alcohol", "shellfish-free"],
)


def measure(setting: Setting) -> Iterator[Result]:
    pages, _ = recipebook.load(setting.data_dir)
    recipes = _sample([page.lines for page in pages], _SAMPLE * len(_COMMUNITY))
    for name in _COMMUNITY:
        with gzip.open(setting.file(f"community/{name}.jsonl.gz"), "rt", encoding="utf-8") as rows:
            recipes += _sample([json.loads(row)["ingredients"] for row in rows], _SAMPLE)
    return adapted_findings(Recommender.load(setting.run), recipes)


def adapted_findings(chef: Recommender, recipes: Sequence[Sequence[str]]) -> Iterator[Result]:
    """Each recipe is adapted to one set of diets, in turn."""
    kept, passing, confirmed, replaced = [], [], [], list[bool]()
    for lines, diets in zip(recipes, cycle(_DIETS)):
        if not (recipe := chef.read(list(lines))).items:
            continue
        changes = chef.adapt(recipe, diet=diets)
        kept.append(is_kept(recipe, changes))
        passing.append(changes.passes)
        replaced += [bool(change.substitutes) for change in changes]
        if changes and changes.passes:
            confirmed.append(not chef.adapt(str(changes.recipe), diet=diets))
    shares = {
        "recipes that keep their lines, order and amounts": kept,
        "recipes that pass once adapted": passing,
        "changed recipes that pass, and pass again when read from their text": confirmed,
        "changes that have a replacement": replaced,
    }
    return (Result(what, len(cases), sum(cases) / len(cases)) for what, cases in shares.items() if cases)


def is_kept(recipe: Recipe, changes: Adaptation) -> bool:
    """A line with no replacement is the same text. One with a replacement has an amount if, and only if, it had one."""
    replaced = {change.place for change in changes if change.substitutes}
    return len(recipe.lines) == len(changes.recipe.lines) and all(
        (old.amount is None) == (new.amount is None) if old.place in replaced else old.text == new.text
        for old, new in zip(recipe.lines, changes.recipe.lines, strict=True)
    )


def _sample(recipes: Sequence[Sequence[str]], count: int) -> list[Sequence[str]]:
    whole = [lines for lines in recipes if lines]
    return whole[:: max(1, len(whole) // count)][:count]
