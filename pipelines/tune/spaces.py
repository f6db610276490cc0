"""What is searched for each model, and how a trial's values become a config."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from optuna import Trial

from kg.errors import MirepoixError
from pipelines.config import Config

Values = dict[str, float]  # by setting: the model's, or "embedding.<setting>"


@dataclass(frozen=True)
class Levels:
    """A few values, in no order."""

    values: tuple[float, ...]

    def __contains__(self, value: object) -> bool:
        return value in self.values

    def suggest(self, trial: Trial, name: str) -> float:
        return trial.suggest_categorical(name, self.values)


@dataclass(frozen=True)
class Span:
    """Any value between two ends; whole numbers if the ends are."""

    low: float
    high: float
    log: bool = False

    def __contains__(self, value: object) -> bool:
        return isinstance(value, int | float) and self.low <= value <= self.high

    def suggest(self, trial: Trial, name: str) -> float:
        if isinstance(self.low, int) and isinstance(self.high, int):
            return trial.suggest_int(name, self.low, self.high, log=self.log)
        return trial.suggest_float(name, self.low, self.high, log=self.log)


Space = Mapping[str, Levels | Span]

# The paper's grid, from its appendix A.1.
_DIMENSIONS = Levels((64, 128, 200))
_SAMPLED: Space = {
    "batch_size": Levels((16, 32, 64)),
    "positives": Levels((1, 2, 3, 5, 10)),
    "negatives": Levels((1, 2, 3, 5, 10)),
    "learning_rate": Levels((0.1, 0.01, 0.001)),
}
_PAPER: Space = {
    **_SAMPLED,
    "dimension": _DIMENSIONS,
    "margin": Levels((0.1, 0.2, 0.25, 0.5)),
    "temperature": Levels((0.5, 1.0, 10.0)),
}

# Ours. The default model and the baselines that are trained like it get the same ranges.
_MASKED: Space = {
    "hidden": Levels((128, 256, 384, 512, 768, 1024)),
    "batch_size": Levels((64, 128, 256, 512, 1024)),
    "learning_rate": Span(5e-4, 3e-2, log=True),
    "weight_decay": Span(0.01, 1.0, log=True),
}
_RESIDUAL: Space = {
    **_MASKED,
    "width": Levels((128, 192, 256, 384, 512)),
    "blocks": Span(1, 4),
    "block_learning_rate": Span(5e-4, 3e-2, log=True),
    "dropout": Span(0.0, 0.6),
    "hide": Span(0.05, 0.5),
}

SPACES: Mapping[str, Space] = {
    # Its molecule_prior and balance are there for the explanations, which HR@10 cannot judge.
    "explicit": {**_RESIDUAL, "dimension": Levels((64, 96, 128, 192, 256))},
    "implicit": {**_MASKED, "dimension": _DIMENSIONS, "temperature": Span(0.02, 0.3, True), "hide": Span(0.0, 0.5)},
    "explicit-paper": {**_PAPER, "embedding.dimension": _DIMENSIONS},
    "implicit-paper": _PAPER,
    "no-relation": _PAPER,
    "pmi": {"smoothing": Span(0.01, 1e5, log=True)},
    "tfidf": {"tf_power": Span(0.1, 1.5), "idf_power": Span(0.0, 6.0), "length_power": Span(0.0, 1.0)},
    "nmf": {"ranks": Span(2, 64, log=True)},
    "neumf": {**_SAMPLED, "factors": Levels((8, 16, 32, 64))},
    "wide-deep": {**_SAMPLED, "dimension": Levels((8, 16, 32, 64)), "hidden": Levels((32, 64, 128, 256))},
    "ease": {"penalties": Span(0.1, 1e4, log=True)},
    "mlp": _RESIDUAL,
}


def space_of(model: str) -> Space:
    if model not in SPACES:
        raise MirepoixError(f"The model {model} has no settings to tune. Choose from {', '.join(SPACES)}.")
    return SPACES[model]


def starting_values(config: Config, model: str) -> Values:
    """Those of the config's values that the search could also have chosen."""
    tables, space = config.tables(model), space_of(model)
    values = {name: setting_in(tables, model, name) for name in space}
    return {name: value for name, value in values.items() if value in space[name]}


def tables_with(config: Config, model: str, values: Values) -> dict[str, dict[str, Any]]:
    """The whole config, with `values` in it. A setting that lists values for the fit to try gets a list of one."""
    tables = config.tables(model, *config.models)
    for name, value in values.items():
        table, setting = _place(name, model)
        tables[table][setting] = [value] if isinstance(tables[table][setting], list) else value
    return tables


def setting_in(tables: Mapping[str, Mapping[str, Any]], model: str, name: str) -> Any:
    table, setting = _place(name, model)
    return tables[table][setting]


def _place(name: str, model: str) -> tuple[str, str]:
    table, _, setting = name.rpartition(".")
    return table or model, setting
