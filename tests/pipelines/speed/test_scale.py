from dataclasses import replace

from kg.runs.reader import Run
from kg.runs.writer import RunWriter
from kg.tables import Dataset
from pipelines.speed import scale
from recommender.models.registry import EVALUATED, load_model, save_model


def test_a_run_that_trained_on_the_others_test_recipes_is_caught(starter_run, tmp_path):
    part = Run.open(starter_run)
    dataset = Dataset.load(part)
    leaked = [recipe._replace(split="train") for recipe in dataset.recipes if recipe.split == "test"][:3]

    def work(out, _):
        replace(dataset, recipes=(*dataset.recipes, *leaked)).save(out)
        save_model(load_model(part, EVALUATED), out, EVALUATED)
        return {}

    with RunWriter(tmp_path, "pipeline") as writer:
        writer.stage("build", None, work)
        figures = {figure.name: figure for figure in scale.beside_a_part(writer.publish({}), part)}
    leak, lead = figures["test recipes that were learned from"], figures["the lead of all"]
    assert (leak.value, leak.met, lead.value, lead.met) == (3, False, 0, False)
