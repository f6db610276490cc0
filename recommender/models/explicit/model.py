"""The default model as it is stored and asked: in NumPy, over all ingredients, so that serving needs no torch.

f_a(c)      = what attribute type a predicts of candidate c's vector q, from other foods; its length is s_a(c)
attention_a = softmax over a of  log s_a(c) + k_a . (P p + Q sum of f_a(c))
read_a      = attention_a * p . f_a(c) / s_a(c) * sum of s_a(c)
network     = own(c) * p . q  +  borrowed(c) * sum of read_a  +  b_c (popularity)
score       = scale * network  +  sum over given i of B_i,c (the linear term)

Type a's part is (own + borrowed) * read_a. Co-occurrence is what the recipes say beyond those parts.
"""

from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array

from kg.tables import MOLECULE
from recommender.data.experiment import TrainingData
from recommender.models.base import CO_OCCURRENCE, POPULARITY, Breakdown, Model, Tensors
from recommender.models.explicit.settings import ExplicitSettings
from recommender.training.fitting import Fitting

# Training never scores an ingredient that is given, and its likeness to itself would make it the favourite.
ALREADY_GIVEN = 15
SMALLEST_SIZE = 1e-5
TABLES = ("inputs", "outputs", "popularity")  # the network's weights that have a row for each ingredient
LEARNED = "learned/"  # the network as training left it, which only more training needs

_PULL = 1.5  # toward similar molecules, for each step of a cook's weight above 1
_IN_BYTES = ("inputs", "directions", "molecules")
_STEP = ".step"


def stored(tensors: Tensors) -> Tensors:
    """The tensors at the precision at which they are kept, so that a pack answers exactly as its run does."""
    kept: Tensors = {}
    for name, table in tensors.items():
        if name in _IN_BYTES:
            step = np.abs(table).max(axis=-1, keepdims=True, initial=1e-20).astype(np.float32) / 127
            kept |= {name: np.round(table / step).astype(np.int8), name + _STEP: step}
        else:
            kept[name] = table.astype(np.float16) if table.size > 50_000 and table.dtype.kind == "f" else table
    return kept


def encode(tensors: Tensors, sets: csr_array) -> np.ndarray:
    """p, sets x d."""

    def linear(layer: str, rows: np.ndarray) -> np.ndarray:
        return rows @ tensors[f"{layer}.weight"].T + tensors[f"{layer}.bias"]

    def norm(layer: str, rows: np.ndarray) -> np.ndarray:
        standard = (rows - rows.mean(axis=1, keepdims=True)) / np.sqrt(rows.var(axis=1, keepdims=True) + 1e-5)
        return standard * tensors[f"{layer}.weight"] + tensors[f"{layer}.bias"]

    state = sets @ tensors["inputs"] + tensors["start"]
    for block in range(sum(name.endswith(".up.bias") for name in tensors)):
        gate, value = np.split(linear(f"blocks.{block}.up", norm(f"blocks.{block}.norm", state)), 2, axis=1)
        state = state + linear(f"blocks.{block}.down", gate * (1 + np.tanh(gate / 2)) / 2 * value)
    return linear("head", norm("norm", state))


def read_memory(tensors: Tensors, p: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """read_a and attention_a, each slots x sets x ingredients. It keeps in `tensors` what does not depend on p."""
    if "values" not in tensors:
        sizes, directions = tensors["sizes"], tensors["directions"]
        logits = tensors["keys"] @ tensors["candidate_query.weight"] @ np.einsum("ac,acd->dc", sizes, directions)
        tensors["logits"] = logits + np.log(np.maximum(sizes, SMALLEST_SIZE))
        tensors["values"] = directions * sizes.sum(axis=0)[:, None]
    of_set, of_candidate = tensors["keys"] @ tensors["set_query.weight"] @ p.T, tensors["logits"]
    attention = np.exp(of_set - of_set.max(axis=0))[:, :, None] * np.exp(of_candidate - of_candidate.max(0))[:, None]
    attention /= attention.sum(axis=0)
    return attention * (p @ tensors["values"].transpose(0, 2, 1)), attention


class Explicit(Model):
    name = "explicit"
    settings_type = ExplicitSettings

    @classmethod
    def fit(cls, settings: ExplicitSettings, data: TrainingData, fitting: Fitting) -> Self:
        from recommender.models.explicit.fitting import fit

        learned, history = fit(settings, data, fitting)
        return cls._completed(settings, learned, data, history | {"seed": fitting.seed})

    def refit(self, data: TrainingData, fitting: Fitting) -> Self:
        from recommender.models.explicit.fitting import fit_on

        learned, history = fit_on(self, data, fitting)
        return self._completed(self.settings, learned, data, self.facts | history)

    def with_memory(self, data: TrainingData) -> Self:
        """The model that the same recipes give with another graph. The network never sees one, so it is kept."""
        facts = {name: fact for name, fact in self.facts.items() if name not in ("borrowing", "blend")}
        return self._completed(self.settings, self.learned, data, facts)

    @classmethod
    def _completed(cls, settings: Any, learned: Tensors, data: TrainingData, facts: dict[str, Any]) -> Self:
        """Whatever `facts` has not yet chosen is chosen on validation."""
        from recommender.models.explicit.borrowing import complete
        from recommender.models.explicit.linear import NO_TERM, choose_blend, linear_tensors

        tensors, found = complete(settings, learned, data, facts["seed"], facts.get("borrowing"))
        alone = cls(settings, tensors | linear_tensors(data, NO_TERM), facts | found | {"blend": NO_TERM})
        blend = facts.get("blend") or choose_blend(alone.score, data, settings.linear_penalties)
        return cls(settings, tensors | stored(linear_tensors(data, blend)), facts | found | {"blend": blend})

    @property
    def learned(self) -> Tensors:
        return {name.removeprefix(LEARNED): table for name, table in self.tensors.items() if name.startswith(LEARNED)}

    def for_pack(self) -> Self:
        tensors = {name: table for name, table in self.tensors.items() if not name.startswith(LEARNED)}
        return type(self)(self.settings, {name: tensors[name] for name in tensors.keys() - {"warm"}}, self.facts)

    def set_vectors(self, sets: csr_array) -> np.ndarray:
        return encode(self._tables, sets)

    def context_vectors(self, count: int) -> list[np.ndarray]:
        tables = self._tables
        if "outputs" not in tables:
            placed = np.einsum("ac,acd->cd", tables["sizes"], tables["directions"])
            tables["outputs"] = tables["rest"] + tables["borrowed"][:, None] * placed
        return [tables["inputs"], tables["outputs"]]

    def score(self, sets: csr_array) -> np.ndarray:
        return sum(self.breakdown(sets).parts.values())  # type: ignore[return-value]

    def linear_term(self, sets: csr_array) -> np.ndarray:
        columns, term = self.tensors["linear_columns"], np.zeros(sets.shape, np.float32)
        term[:, columns] = sets[:, columns] @ self._tables["linear"]
        return term

    def breakdown(self, sets: csr_array) -> Breakdown:
        """No array here is larger than slots x sets x ingredients."""
        attributes, tables, scale = self.facts["attributes"], self._tables, self.facts["blend"]["scale"]
        p = self.set_vectors(sets)
        read, attention = read_memory(tables, p)
        rest = scale * (p @ tables["rest"].T - tables["own"] * read.sum(axis=0)) + self.linear_term(sets)
        rest[(sets > 0.5).nonzero()] -= ALREADY_GIVEN
        read *= scale * (tables["own"] + tables["borrowed"])
        parts, priors, pulls = dict(zip(attributes, read, strict=True)), {}, {}
        if MOLECULE in attributes:
            aroma = sets @ tables["molecules"] / np.maximum(np.diff(sets.indptr), 1).astype(np.float32)[:, None]
            likeness, weight = aroma @ tables["molecules"].T, self.settings.molecule_prior
            priors[MOLECULE] = scale * weight * len(attributes) * attention[attributes.index(MOLECULE)] * likeness
            parts[MOLECULE] += priors[MOLECULE]
            pulls[MOLECULE] = priors[MOLECULE] if weight else _PULL * likeness
        parts |= {CO_OCCURRENCE: rest, POPULARITY: np.broadcast_to(scale * tables["popularity"], sets.shape)}
        return Breakdown(parts, dict(zip(attributes, attention, strict=True)), priors, pulls)

    @cached_property
    def _tables(self) -> Tensors:
        """The tensors at full precision."""
        tensors = self.tensors
        tables = {
            name: table * tensors[name + _STEP] if name + _STEP in tensors else table.astype(np.float32, copy=False)
            for name, table in tensors.items()
            if not name.startswith(LEARNED)
        }
        if "explained" in tables:  # Format version 1 has no sizes in its attention, and no food keeps its own vector.
            logits = tables["keys"] @ tables["candidate_query.weight"] @ tables["outputs"].T
            values, ones = len(logits) * tables.pop("explained"), np.ones_like(tables["popularity"])
            tables |= {"logits": logits, "values": values, "own": 0 * ones, "borrowed": ones}
        return tables
