"""The paper's qualitative results: Figure 5, Table 3 and Table 5."""

from collections.abc import Mapping

import numpy as np

from kg.tables import MOLECULE
from pipelines.benchmark import printed
from pipelines.benchmark.tables import Rows
from recommender.data.experiment import Experiment
from recommender.evaluation.attention import partner_attention, partners, sharing_correlation
from recommender.models.base import Model

_TOP = 10
# The text of the paper names egg and miso. The others are its first suggestions for chocolate in Table 5.
_AROUND_CHOCOLATE = ("egg", "miso", "almond", "banana", "orange", "cream", "raisin", "mint")
_STAND_INS = {"chocolate": ("cocoa",), "miso": ("soy sauce", "soybean")}


class Gallery:
    def __init__(self, experiment: Experiment, models: Mapping[str, Model]) -> None:
        self._experiment, self._models, self._vocabulary = experiment, models, experiment.vocabulary
        warm = {self._vocabulary.names[column] for column in experiment.train.warm}
        # The paper's name -> ours. An ingredient that is in no training recipe would only show UNK.
        self._names = {
            name: next((choice for choice in (name, *_STAND_INS.get(name, ())) if choice in warm), None)
            for name in ("apple", "chocolate", *_AROUND_CHOCOLATE)
        }
        self._together = partners(experiment.recipes)
        self._attention = {name: partner_attention(model, self._together) for name, model in models.items()}

    def stand_ins(self) -> Rows:
        return [{"paper": name, "here": here} for name, here in self._names.items() if here != name]

    def around_chocolate(self) -> Rows:
        given, rows = self._names["chocolate"], []
        if given is None:
            return []
        for name, model in self._models.items():
            attention = model.breakdown(self._vocabulary.encode([[given]])).attention
            for candidate in filter(None, map(self._names.get, _AROUND_CHOCOLATE)):
                about, column = {"model": name, "given": given, "candidate": candidate}, self._vocabulary[candidate]
                rows += [
                    about | {"attribute": key, "attention": float(row[0, column])} for key, row in attention.items()
                ]
        return rows

    def mean_attention(self) -> Rows:
        """Over all the pairs that share a recipe."""
        return [
            {"model": name, "attribute": attribute, "attention": weight}
            for name, found in self._attention.items()
            for attribute, weight in found.overall.items()
        ]

    def molecule_rankings(self) -> Rows:
        """Every ingredient that has a score, in the order of each model's attention and of the correlation."""
        memory, names = self._experiment.memory, self._vocabulary.names
        if MOLECULE not in memory.attributes:
            return []
        scores = {name: found.by_ingredient[MOLECULE] for name, found in self._attention.items() if found.overall}
        scores["correlation"] = sharing_correlation(self._together, memory.links[memory.attributes.index(MOLECULE)])
        uses = self._experiment.recipes.sum(axis=0).astype(int).tolist()
        return [
            {"by": by, "rank": rank, "ingredient": names[column], "score": float(row[column]), "recipes": uses[column]}
            for by, row in scores.items()
            for rank, column in enumerate(np.argsort(-row, kind="stable")[: np.isfinite(row).sum()], 1)
        ]

    def examples(self) -> Rows:
        rows, warm = [], self._experiment.train.warm
        for asked in printed.TABLE_5:
            given = [here for name in asked if (here := self._names[name])]
            for name, model in self._models.items() if len(given) == len(asked) else ():
                scores = model.score(self._vocabulary.encode([given]))[0, warm]
                ranked = (self._vocabulary.names[column] for column in warm[np.argsort(-scores, kind="stable")])
                best = [ingredient for ingredient in ranked if ingredient not in given][:_TOP]
                about = {"model": name, "given": " and ".join(given)}
                rows += [about | {"rank": rank, "ingredient": ingredient} for rank, ingredient in enumerate(best, 1)]
        return rows
