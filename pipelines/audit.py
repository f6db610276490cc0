"""Measures of a finished run that take too long, or need other data, to be in every report."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.sparse import csr_array

from kg.embedding.stage import train_embeddings
from kg.errors import MirepoixError
from kg.graph.build import write_graph
from kg.graph.files import attribute_triples
from kg.inputs.cells import ingredient_lines
from kg.inputs.sheets import read_sheet
from kg.runs.reader import Run
from kg.runs.writer import RunWriter
from kg.tables import CATEGORY, MOLECULE, Dataset
from kg.text import canonical
from pipelines.config import Config
from recommender.data.experiment import Experiment
from recommender.data.memory import Memory
from recommender.evaluation.cold_start import choose_cold, cold_aucs, without_cold
from recommender.evaluation.swaps import Swap
from recommender.models.explicit.model import Explicit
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
    dataset = without_cold(dataset, names)
    with TemporaryDirectory() as folder, RunWriter(Path(folder), "pipeline") as writer:
        writer.stage("build", None, lambda out, _: write_graph(dataset, out))
        memory = Memory.build(dataset, train_embeddings(attribute_triples(writer.run), config.embedding, seed))
    experiment = Experiment(dataset, memory, seed)
    test = experiment.recipes[experiment.rows["test"]]
    cold = np.array([experiment.vocabulary[name] for name in sorted(names)])
    if not test[:, cold].nnz:
        raise MirepoixError("No test recipe has one of the ingredients that were taken out. Try another --seed.")
    graphs = {"true graph": memory, "categories only": memory.only(CATEGORY), "shuffled graph": memory.shuffled(seed)}
    aucs = {}
    for name, graph in graphs.items():
        data = replace(experiment.train, memory=graph)
        model = Explicit.fit(config.settings_for(Explicit.name), data, Fitting(seed, label=name))
        aucs[name] = cold_aucs(model.score, test, cold, data.warm)
        if graph is memory and MOLECULE in memory.attributes:

            def without_molecules(sets: csr_array, model: Explicit = model) -> np.ndarray:
                return np.sum([part for key, part in model.breakdown(sets).parts.items() if key != MOLECULE], axis=0)

            aucs["true graph, molecule part removed"] = cold_aucs(without_molecules, test, cold, data.warm)
    return {name: {"cases": len(values), "value": float(values.mean())} for name, values in aucs.items()}
