"""A larder run's test recipes as they were written, with their amounts. Its proportions never learned from them."""

import numpy as np

from kg.reading.recipe import Draft, DraftLine
from kg.runs.reader import Run
from kg.sources import recipebook
from kg.tables import Dataset
from pipelines.measures import Setting
from pipelines.stages.prepared import Prepared
from recommender import Recommender
from recommender.advice.balance.corpus import pages_of
from recommender.data.experiment import Experiment
from recommender.models.registry import EVALUATED, load_model


def tested_pages(setting: Setting, most: int) -> list[recipebook.Page]:
    run = Run.open(setting.run, "pipeline")
    run.refuse_pack("This measure")
    setting.file(recipebook.FILE)
    rows = [row for row in Dataset.load(run).recipes if row.split == "test" and not row.own]
    return pages_of([rows[at] for at in np.random.default_rng(0).permutation(len(rows))[:most]], setting.data_dir)


def draft(lines: list[str], title: str = "") -> Draft:
    return Draft(tuple(map(DraftLine, lines)), title)


def evaluated_chef(setting: Setting) -> tuple[Recommender, Experiment]:
    """With the model and the counts of the training recipes alone."""
    run = Run.open(setting.run, "pipeline")
    run.refuse_pack("This measure")
    experiment = Prepared(run, run.manifest["seed"]).experiment
    return Recommender(experiment.training_set, load_model(run, EVALUATED)), experiment
