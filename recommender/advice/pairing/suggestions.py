"""Ranking what to add to a dish."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kg.errors import MirepoixError, did_you_mean
from kg.reading.words import name_key
from recommender.advice.kin import Kin
from recommender.advice.kitchen import FEW_RECIPES, Kitchen
from recommender.advice.options import CLASSIC, LIKELY, MODES, SURPRISING, Steering
from recommender.advice.pairing.counts import Tally
from recommender.advice.pairing.modes import MODEL_SHARE, VARIETY, Modes
from recommender.advice.pairing.plate import Plate, Plates, cuisine_named
from recommender.advice.pairing.reasons import Reason, Reasons
from recommender.advice.pairing.results import Suggestion
from recommender.advice.pairing.steering import ADVENTURE, COURSE_LEAN, CUISINE_LEAN, MAX_WEIGHT, Helm, Scored

OWN_PAIRINGS = "your pairings"
_MISFIT, _RULED_OUT = -6.0, -10.0  # for a food of another course, and for one that goes against the user's word
_JUDGED_PULL, _ASKED_PULL, _UNUSUAL_PULL = 1.0, 2.2, 4.5  # toward a course
_MOST_LEAN = 2.2  # Being typical of a cuisine earns no more: the food must still suit the dish.


@dataclass(frozen=True)
class Ranked:
    """Every food's score for one dish: a share of the model's parts, and those that the mode adds."""

    plate: Plate
    mode: str
    model: Scored
    share: float
    added: dict[str, np.ndarray]
    fit: np.ndarray  # marks what deserves the mode's name

    @cached_property
    def scores(self) -> np.ndarray:
        return sum(self.added.values(), self.share * self.model.scores)

    def split(self, column: int) -> dict[str, float]:
        return self._joined(self.model.split(column), {name: part[column] for name, part in self.added.items()})

    def means(self, mask: np.ndarray) -> dict[str, float]:
        shares = mask / max(np.count_nonzero(mask), 1)
        added = {name: part @ shares for name, part in self.added.items()}
        return self._joined(self.model.means(mask), added)

    def _joined(self, of_model: dict[str, float], added: Mapping[str, float]) -> dict[str, float]:
        parts = of_model if self.share == 1 else {name: self.share * part for name, part in of_model.items()}
        for name, part in added.items():
            parts[name] = parts.get(name, 0) + float(part)
        return parts


class Suggester:
    def __init__(self, kitchen: Kitchen, kin: Kin) -> None:
        self._kitchen, self._kin = kitchen, kin
        self.plates = Plates(kitchen)
        self._modes = Modes(kitchen, kin, self.plates.courses)
        self.helm = Helm(kitchen.totals, *([kitchen.own] if kitchen.own else []), names=kitchen.names)
        self.tally = Tally(kitchen)

    def ranked(self, given: list[int], steering: Steering) -> Ranked:
        mode = str(steering.get("mode") or LIKELY).strip().lower()
        if mode not in MODES:
            raise MirepoixError(f"There is no mode {mode!r}.{did_you_mean(mode, MODES)} The modes: {', '.join(MODES)}.")
        cuisine = cuisine_named(asked, self.helm.cuisines) if (asked := steering.get("cuisine")) else None
        plate = self.plates.of(given, cuisine, steering.get("course"))
        ranked = self._likely(plate, steering) if mode == LIKELY else self._in_mode(plate, mode, steering)
        return _under_own_pairings(ranked) if plate.own else ranked

    def best(self, ranked: Ranked, mask: np.ndarray, top: int) -> list[Suggestion]:
        fit = ranked.fit & mask
        fit[ranked.plate.given] = False
        columns = np.flatnonzero(fit)
        if ranked.mode == LIKELY and len(columns) > top:
            scores = ranked.scores[columns]
            columns = columns[scores >= np.partition(scores, -top)[-top]]
        columns = columns[np.argsort(-ranked.scores[columns], kind="stable")]
        chosen = (columns[:top] if ranked.mode == LIKELY else self._kin.varied(columns, top)).tolist()
        reasons = Reasons(self._kitchen, self.tally, ranked.plate, chosen) if chosen else None
        return [item for item, _ in self.described(ranked, reasons, chosen)] if reasons else []

    def described(self, ranked: Ranked, reasons: Reasons, columns: list[int]) -> list[tuple[Suggestion, Reason]]:
        kitchen, items = self._kitchen, []
        others = kitchen.tried.copy()
        others[ranked.plate.given] = False
        means = ranked.means(others)
        for column in columns:
            parts = ranked.split(column)
            above = {name: part - means[name] for name, part in parts.items()}
            reason = reasons.of(column, is_new=ranked.mode == SURPRISING and ranked.fit[column])
            support = reasons.support(column)
            marks = kitchen.totals.known(support), support < FEW_RECIPES, not kitchen.tried[column]
            name, score = kitchen.names[column], float(ranked.scores[column])
            items.append((Suggestion(name, score, reason.text, parts, above, *marks, reason.grounds), reason))
        return items

    def _likely(self, plate: Plate, steering: Steering) -> Ranked:
        model = self._scored(plate, steering, steering.get("weights") or {}, plate.cuisine)
        added = {COURSE_LEAN: (_MISFIT if plate.is_judged else _RULED_OUT) * plate.misfits} if plate.course else {}
        return Ranked(plate, LIKELY, model, 1, added, np.ones(len(plate.misfits), bool))

    def _in_mode(self, plate: Plate, mode: str, steering: Steering) -> Ranked:
        weights = dict(steering.get("weights") or {})
        added, fit = self._modes.classic(plate) if mode == CLASSIC else self._modes.surprising(plate)
        for name in added:
            for text in [text for text in weights if name_key(str(text)) == name_key(name)]:
                added[name] = added[name] * _factor(weights.pop(text), name)
        model = self._scored(plate, steering, weights, None)  # In a cuisine, it would favour the commonest foods.
        if ADVENTURE in model.parts:
            added[ADVENTURE] = (1 - MODEL_SHARE) * model.parts[ADVENTURE]
        if plate.cuisine:
            lean = np.minimum(self.helm.lean(cuisine=plate.cuisine), _MOST_LEAN)
            added[CUISINE_LEAN] = lean + self._modes.at_home(plate.cuisine, plate.course)
        if plate.course:
            pull = _JUDGED_PULL if plate.is_judged else _UNUSUAL_PULL if plate.is_unusual else _ASKED_PULL
            added[COURSE_LEAN] = pull * np.clip(self.plates.courses.lift(plate.course), -2, 1)
        scores = sum(added.values(), MODEL_SHARE * model.scores)
        added[VARIETY] = self._modes.variety(plate, scores, fit)
        return Ranked(plate, mode, model, MODEL_SHARE, added, fit)

    def _scored(self, plate: Plate, steering: Steering, weights: Mapping[str, float], cuisine: str | None) -> Scored:
        """The model judges the course for itself, unless it is told."""
        return self.helm.scored(
            self._kitchen.model,
            plate.given,
            cuisine=cuisine,
            course=None if plate.is_judged else plate.course,
            weights=weights,
            adventurous=steering.get("adventurous", 0.0),
        )


def _under_own_pairings(ranked: Ranked) -> Ranked:
    """What the user is for comes before all else, and what the user is against is never offered."""
    liked = [column for column, ruling in ranked.plate.own.items() if ruling.pairing.liked]
    part, fit = np.zeros(len(ranked.fit)), ranked.fit.copy()
    part[list(ranked.plate.own)], fit[list(ranked.plate.own)] = _RULED_OUT, False
    if liked:
        part[liked], fit[liked] = 1 + ranked.scores.max() - ranked.scores[liked].min(), True
    return Ranked(ranked.plate, ranked.mode, ranked.model, ranked.share, ranked.added | {OWN_PAIRINGS: part}, fit)


def _factor(weight: float, name: str) -> float:
    if not (isinstance(weight, int | float) and 0 <= weight <= MAX_WEIGHT):
        raise MirepoixError(f"The weight of {name} must be a number from 0 to {MAX_WEIGHT:g}, not {weight!r}.")
    return weight
