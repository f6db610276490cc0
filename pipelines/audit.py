"""Measures of a finished run that take too long, or need other data, to be in every report."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from kg.embedding.stage import train_embeddings
from kg.errors import MirepoixError
from kg.graph.build import write_graph
from kg.graph.files import attribute_triples
from kg.inputs.cells import ingredient_lines
from kg.inputs.sheets import read_sheet
from kg.runs.reader import LARDER, Run
from kg.runs.writer import RunWriter
from kg.sources.larder import foods_only
from kg.tables import CATEGORY, CUISINE, MOLECULE, Dataset
from kg.text import canonical
from pipelines.config import Config
from recommender.data.experiment import Experiment
from recommender.data.memory import Memory
from recommender.evaluation.cold_start import choose_cold, cold_aucs, given_only_cold, without_cold
from recommender.evaluation.swaps import Swap
from recommender.models.explicit.learner import ExplicitLearner
from recommender.ranking import Scorer
from recommender.training.fitting import Fitting

_SWAP_COLUMNS = {"ingredient": ("original",), "substitute": ("replacement",), "recipe": ("ingredients",)}


def read_swaps(path: Path, encoding: str) -> list[Swap]:
    sheet = read_sheet(path, _SWAP_COLUMNS, required=("ingredient", "substitute"), encoding=encoding)
    return [
        Swap(
            canonical(row["ingredient"]),
            canonical(row["substitute"]),
            (*map(canonical, ingredient_lines(row["recipe"])),),
        )
        for row in sheet
    ]


def cold_start(run: Run, seed: int) -> dict[str, dict[str, float]]:
    """Take ingredients out of the training recipes, then build the graph, its embeddings and the model anew."""
    config, dataset = Config.of(run.manifest["config"]), Dataset.load(run)
    names = choose_cold(dataset, seed)
    stated = foods_only().attributes[CUISINE] if dataset.name == LARDER else {}
    dataset = without_cold(dataset, names, stated)
    with TemporaryDirectory() as folder, RunWriter(Path(folder), "pipeline") as writer:
        writer.stage("build", None, lambda out, _: _write_foods(dataset, out))
        memory = Memory.build(dataset, train_embeddings(attribute_triples(writer.run), config.embedding, seed))
    experiment = Experiment(dataset, memory, seed)
    test = experiment.recipes[experiment.rows["test"]]
    cold = np.array([experiment.vocabulary[name] for name in sorted(names)])
    if not test[:, cold].nnz:
        raise MirepoixError("No test recipe has one of the ingredients that were taken out. Try another --seed.")
    data = experiment.train
    model = ExplicitLearner.fit(config.settings_for(ExplicitLearner.name), data, Fitting(seed))
    graphs = {"categories only": memory.only(CATEGORY), "shuffled graph": memory.shuffled(seed)}
    scorers: dict[str, Scorer] = {"true graph": model.score}
    if MOLECULE in memory.attributes:
        scorers["true graph, molecule part removed"] = lambda sets: np.sum(
            [part for key, part in model.breakdown(sets).parts.items() if key != MOLECULE], axis=0
        )
    scorers |= {name: model.with_memory(replace(data, memory=graph)).score for name, graph in graphs.items()}
    values = {name: cold_aucs(score, test, cold, data.warm) for name, score in scorers.items()}
    partners = experiment.test.candidates & (data.counts > 0)
    for name, score in (
        ("true graph", model.score),
        ("popularity", lambda sets: np.tile(data.counts, (sets.shape[0], 1))),
    ):
        values[f"HR@10 given only such a food, {name}"] = given_only_cold(score, test, cold, partners)
    return {name: {"cases": len(each), "value": float(each.mean())} for name, each in values.items()}


def _write_foods(dataset: Dataset, out: Path) -> dict[str, int]:
    foods = replace(dataset, recipes=())
    foods.save(out)
    return write_graph(foods, out)
