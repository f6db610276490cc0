"""How often `balance` names a slip that was put into a test recipe, and how often it sees one where there is none."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from kg.reading.recipe import Line
from kg.sources.recipebook import Page
from pipelines.measures import Result
from recommender import Recommender

_TEASPOON = re.compile(r"\b(?:teaspoon|tsp)", re.IGNORECASE)


def slips_found(chef: Recommender, pages: Sequence[Page]) -> Iterator[Result]:
    """A tenfold amount is written in the unit that suits it, so that its wording does not give it away."""
    mistakes: dict[str, Callable[[Line], str]] = {
        "ten times too much": partial(_scaled, chef, 10),
        "ten times too little": partial(_scaled, chef, 0.1),
        "a tablespoon for a teaspoon": lambda line: _TEASPOON.sub("tablespoon", line.text, count=1),
    }
    random, outcomes = np.random.default_rng(0), defaultdict[str, list[bool]](list)
    for page in pages:
        weighed = [line for line in chef.read(page.lines).lines if line.grams and line.ingredients]
        if len(weighed) < 3:
            continue
        untouched = chef.balance(page.lines, skip_unknown=True)
        outcomes["untouched recipes with a slip"].append(bool(untouched.slips))
        outcomes["untouched recipes with a weighed excess"].append(
            any(need.basis == "weighed" for need in untouched.excess)
        )
        for name, mistake in mistakes.items():
            if lines := [line for line in weighed if line.unit == "tsp" or "teaspoon" not in name]:
                line = lines[random.integers(len(lines))]
                texts = list(page.lines)
                texts[line.place] = mistake(line)
                slips = chef.balance(texts, skip_unknown=True).slips
                is_found = any(slip.line == texts[line.place] for slip in slips)
                outcomes[f"slips found: {name}"].append(is_found)
                if "teaspoon" in name and line.quantity in (1, 2):
                    outcomes["slips found: the same, where the number is 1 or 2"].append(is_found)
    return (Result(what, len(found), float(np.mean(found))) for what, found in outcomes.items())


def _scaled(chef: Recommender, factor: float, line: Line) -> str:
    return chef.scale([line.text], factor=factor).lines[0].text
