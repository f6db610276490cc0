"""Ranking what to add to a dish."""

import numpy as np

from kg.errors import MirepoixError, did_you_mean
from recommender.advice.kin import Kin
from recommender.advice.kitchen import FEW_RECIPES, Kitchen
from recommender.advice.options import CLASSIC, LIKELY, MODES, SURPRISING, Steering
from recommender.advice.pairing.modes import Modes
from recommender.advice.pairing.reasons import Reason, Reasons
from recommender.advice.pairing.results import Suggestion
from recommender.advice.pairing.steering import Helm
from recommender.data.vocabulary import multi_hot
from recommender.models.base import Breakdown


class Suggester:
    def __init__(self, kitchen: Kitchen, kin: Kin) -> None:
        self._kitchen, self._kin, self._modes = kitchen, kin, Modes(kitchen, kin)
        self._helm = Helm(kitchen.totals, *([kitchen.own] if kitchen.own else []))

    def breakdown(self, given: list[int], steering: Steering) -> tuple[Breakdown, np.ndarray]:
        """The steered parts, and a mark on what deserves the mode's name. A mode is one more part."""
        kitchen, mode = self._kitchen, str(steering.get("mode") or LIKELY).strip().lower()
        if mode not in MODES:
            raise MirepoixError(f"There is no mode {mode!r}.{did_you_mean(mode, MODES)} The modes: {', '.join(MODES)}.")
        plain = kitchen.model.breakdown(multi_hot([given], len(kitchen.names)))
        steered = self._helm.steer(
            plain,
            cuisine=steering.get("cuisine"),
            weights=steering.get("weights"),
            adventurous=steering.get("adventurous", 0.0),
        )
        if mode == LIKELY:
            return steered, np.ones(len(kitchen.names), bool)
        ranking = self._modes.classic(given) if mode == CLASSIC else self._modes.surprising(given)
        steered.parts[mode] = ranking.scores - sum(plain.parts.values())
        return steered, ranking.fit

    def best(self, given: list[int], mask: np.ndarray, top: int, steering: Steering) -> list[Suggestion]:
        breakdown, fit = self.breakdown(given, steering)
        scores = np.array(list(breakdown.parts.values()), np.float64).sum(axis=0)[0]
        fit = fit & mask
        fit[given] = False
        columns = np.flatnonzero(fit)
        columns = columns[np.argsort(-scores[columns], kind="stable")]
        if (steering.get("mode") or LIKELY) != LIKELY:
            columns = self._kin.varied(columns, top)
        return [item for item, _ in self.described(given, breakdown, columns[:top].tolist())]

    def described(self, given: list[int], breakdown: Breakdown, columns: list[int]) -> list[tuple[Suggestion, Reason]]:
        kitchen, reasons, parts, items = self._kitchen, Reasons(self._kitchen, self._kin, given), breakdown.parts, []
        table = np.concatenate(list(parts.values()), dtype=np.float64)  # parts x ingredients
        others = kitchen.tried.copy()
        others[given] = False
        means, scores = table @ others / max(others.sum(), 1), table.sum(axis=0)
        for column in columns:
            own = dict(zip(parts, table[:, column].tolist(), strict=True))
            above = dict(zip(parts, (table[:, column] - means).tolist(), strict=True))
            reason, support = reasons.of(column, SURPRISING in parts), reasons.support(column)
            marks = kitchen.totals.known(support), support < FEW_RECIPES, not kitchen.tried[column]
            name, score = kitchen.names[column], float(scores[column])
            items.append((Suggestion(name, score, reason.text, own, above, *marks, reason.grounds), reason))
        return items
