"""Runs on very many generated recipes, over the larder's foods."""

import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from kg.inputs.merge import add_user_data
from kg.inputs.options import UserData
from kg.inputs.sheets import read_sheet
from kg.reading.parallel import PARALLEL_FROM
from kg.runs.reader import Run
from kg.sources.catalogue import load_dataset
from kg.sparql.worker import QueryWorker
from kg.tables import stored_recipes
from kg.totals import Totals
from pipelines.speed import answers, generated, serving, stages
from pipelines.speed.bench import Bench, Figure, Figures, by_stage
from pipelines.stages import evaluate
from pipelines.stages.prepared import Prepared, built
from recommender.models.registry import EVALUATED, load_model

MILLIONS, FOODS, SERVED_RECIPES = 5_000_000, 2_000, 200_000
FREE_TEXT_RECIPES = 1_000_000


def millions(bench: Bench) -> Figures:
    watch = _on_walks(bench)
    tenth, whole = watch(MILLIONS // 10), watch(MILLIONS)
    run = whole.run
    yield Figure("recipes counted", Totals.load(run).recipes, at_least=MILLIONS)
    yield Figure("foods in them", built(run)["counts"]["ingredients_in_recipes"])
    yield Figure("whole: time", whole.whole.seconds, "s", at_most=1800)
    yield Figure("whole: peak memory", whole.whole.gigabytes, "GB", at_most=6)
    yield from by_stage(whole)
    yield Figure("suggest: the command", answers.command_seconds("suggest", "apple", "--run", run.root), "s", at_most=2)
    seconds = answers.command_seconds("query", answers.NARROW, "--run", run.root)
    yield Figure("a query about foods: the command", seconds, "s", at_most=2)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        yield Figure("its peak memory", pool.submit(_query_gigabytes, run.root).result(), "GB", at_most=1)
    yield from beside_a_part(run, tenth.run)


def beside_a_part(whole: Run, part: Run) -> Figures:
    """Both models answer the smaller run's test queries. A user's recipe is on the same side in both runs."""
    prepared = Prepared(part, part.manifest["seed"])
    tested = {recipe.ingredients for recipe in prepared.dataset.recipes if recipe.split == "test"}
    leaked = sum(recipe.split != "test" and recipe.ingredients in tested for recipe in stored_recipes(whole))
    yield Figure("test recipes that were learned from", leaked, at_most=0)
    models = {"all": load_model(whole, EVALUATED).score, "a tenth": load_model(part, EVALUATED).score}
    found = evaluate.measure(models, prepared.experiment, prepared.experiment.test)
    for name, metrics in found["metrics"].items():
        yield Figure(f"HR@10 from {name}", metrics["hr@10"])
    lead = found["leads"]["a tenth"]
    yield Figure("the lead of all", lead["mean"], at_least=1 / found["queries"])
    yield Figure("the lead, at the low end of its 95% interval", lead["low"])


def free_text(bench: Bench, count: int = FREE_TEXT_RECIPES) -> Figures:
    """From a CSV file of recipes in a cook's words to their ingredients, on all cores. Nothing is trained."""
    from joblib import cpu_count

    dataset, path = bench.dataset, bench.scratch / "free-text.csv"
    generated.write_free_text(path, dataset, count)
    lines = Counter(line for row in read_sheet(path, {"ingredients": []}) for line in row["ingredients"].splitlines())
    total, distinct = lines.total(), len(lines)
    del lines
    stages.take_peak()
    started = time.perf_counter()
    _, log = add_user_data(dataset, UserData(path))
    seconds = time.perf_counter() - started
    yield Figure("recipes read", log.recipes, at_least=0.99 * count)
    yield Figure("their lines", total)
    yield Figure("distinct lines", distinct)
    yield Figure("cores used", cpu_count() if distinct >= PARALLEL_FROM else 1)
    yield Figure("time", seconds, "s")
    yield Figure("distinct lines a second", distinct / seconds)
    yield Figure("peak memory, without the workers'", stages.take_peak(), "GB")


def leaving(bench: Bench) -> Figures:
    config = {"embedding": {"epochs": 2}, "explicit": {"epochs": 1}}
    first, again = serving.after_a_client_leaves(_on_walks(bench)(SERVED_RECIPES, **config).run)
    yield Figure(f"a first query on {SERVED_RECIPES:,} recipes", first, "s")
    yield Figure("the next, after a client has left mid-query", again, "s", at_most=1)


def _on_walks(bench: Bench) -> Callable[..., stages.Watched]:
    larder = load_dataset("larder", bench.data_dir)

    def watch(count: int, **config: object) -> stages.Watched:
        path = bench.scratch / f"walks-{count}.parquet"
        generated.write_walks(path, larder, count, FOODS)
        return bench.on_files(path.stem, config, "--recipes", path, dataset="larder")

    return watch


def _query_gigabytes(root: Path) -> float:
    """This process and the engine's together."""
    with QueryWorker(root) as worker:
        worker.query(answers.NARROW)
        assert worker.pid
        return stages.take_peak() + stages.take_peak(worker.pid)
