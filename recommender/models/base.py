"""What every model is: something that scores ingredients. It never ranks or filters."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, TypeVar

import numpy as np
from scipy.sparse import csr_array, eye_array

from kg.errors import MirepoixError
from recommender.data.experiment import TrainingData
from recommender.ranking import rank_hidden
from recommender.training.fitting import Fitting

if TYPE_CHECKING:
    from kg.settings import Settings

Tensors = dict[str, np.ndarray]

# The parts of a score that belong to no attribute type.
CO_OCCURRENCE = "co-occurrence"
POPULARITY = "popularity"
CUISINE_LEAN = "cuisine lean"
COURSE_LEAN = "course lean"


class Context(NamedTuple):
    """What is known of a dish beside its foods."""

    cuisine: str | None = None
    course: str | None = None


@dataclass(frozen=True)
class Breakdown:
    """Scores split into parts that add up to them exactly. Every array is sets x ingredients."""

    parts: dict[str, np.ndarray]
    attention: dict[str, np.ndarray] = field(default_factory=dict)  # by attribute type; empty if the model has none
    priors: dict[str, np.ndarray] = field(default_factory=dict)  # how much of a part is imposed, and not learned
    pulls: Mapping[str, np.ndarray] = field(default_factory=dict)  # what each step of a weight above 1 imposes

    def scaled(self, factor: np.ndarray) -> "Breakdown":
        def times(tables: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
            return {name: factor * table for name, table in tables.items()}

        return Breakdown(times(self.parts), self.attention, times(self.priors), self.pulls)


class StoredSettings(SimpleNamespace):
    """Settings as a run holds them. They were checked when it was trained, so answering does without pydantic."""

    def model_dump(self, mode: str) -> dict[str, Any]:
        return dict(vars(self))


class Model(ABC):
    """A fitted model is its settings, its `tensors` and its `facts`, and nothing else."""

    name: ClassVar[str]

    def __init__(self, settings: Any, tensors: Tensors, facts: dict[str, Any]) -> None:
        self.settings = settings
        self.tensors = tensors
        self.facts = facts  # JSON: what validation chose, and "history", a list of `Epoch` fields, if it has epochs

    @abstractmethod
    def score(self, sets: csr_array) -> np.ndarray:
        """Finite scores, sets x ingredients, for ingredients in no recipe too. Nothing is masked."""

    def breakdown(self, sets: csr_array) -> Breakdown:
        """A model that has no parts has one, under its own name."""
        return Breakdown({self.name: self.score(sets)})

    def in_context(self, sets: csr_array, context: Context) -> Breakdown:
        """The breakdown, with one more part for the cuisine and for the course, if the model has learned them."""
        return self.breakdown(sets)

    def for_pack(self, without: Collection[str] = ()) -> Self:
        """The model without what only training needs, and without these attribute types."""
        return self

    def about(self) -> dict[str, Any]:
        """All but its tensors, as JSON."""
        return {"model": self.name, "settings": self.settings.model_dump(mode="json"), "facts": self.facts}

    def set_vectors(self, sets: csr_array) -> np.ndarray:
        """The vector p of each set."""
        raise MirepoixError(f"The model {self.name} has no set vectors. Use a run made with --model explicit.")

    def context_vectors(self, count: int) -> list[np.ndarray]:
        """One table or more, with a row for each of the `count` ingredients, of the company that it keeps."""
        return [self.score(eye_array(count, dtype=np.float32, format="csr"))]


class Learner(Model):
    """A model with the means to fit it. Answering needs none of them."""

    settings_type: ClassVar[type["Settings"]]

    @classmethod
    @abstractmethod
    def fit(cls, settings: Any, data: TrainingData, fitting: Fitting) -> Self:
        """Fit on `data.recipes`, making every choice on `data.validation`."""

    @abstractmethod
    def refit(self, data: TrainingData, fitting: Fitting) -> Self:
        """A new model for more recipes and no validation, with this one's choices. Training may go on from it."""


M = TypeVar("M", bound=Model)


def best_on_validation(tried: Iterable[M], data: TrainingData) -> M:
    """The first model with the highest HR@10 on validation. Its facts get "tried": each choice, with its HR@10."""
    assert data.validation is not None
    best, record = None, []
    for model in tried:
        hit_rate = float(rank_hidden(model.score, data.validation).hit(10).mean())
        if best is None or hit_rate > max(entry["hr@10"] for entry in record):
            best = model
        record.append({**model.facts, "hr@10": hit_rate})
        del model  # Its table may be large, and the next one is about to be made.
    assert best is not None
    best.facts["tried"] = record
    return best
