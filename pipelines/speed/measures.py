"""Every measure, as figures beside their targets. The targets are for Flavornet on two cores, unless said otherwise."""

from collections.abc import Callable
from statistics import fmean

from kg.graph.files import attribute_triples
from kg.sources.catalogue import data_folder
from pipelines.config import Config
from pipelines.speed import adapting, answers, generated, matching, scale, serving, stages
from pipelines.speed.bench import Bench, Figure, Figures, by_stage
from pipelines.stages.prepared import built

TIMES_THE_RECIPES = 10
MANY_INGREDIENTS = 10_000
RECIPES_FOR_MANY = 20_000


def _pipeline(bench: Bench) -> Figures:
    watched = bench.pipeline
    seconds, gigabytes = {"flavornet": (240, 2), "larder": (480, 3), "starter": (60, None)}.get(
        bench.dataset_name, (None, None)
    )
    yield Figure("whole: time", watched.whole.seconds, "s", at_most=seconds)
    yield Figure("whole: peak memory", watched.whole.gigabytes, "GB", at_most=gigabytes)
    yield from by_stage(watched)


def _suggest(bench: Bench) -> Figures:
    found = answers.time_suggestions(bench.run)
    yield Figure("on a loaded model: median", 1000 * found["median_seconds"], "ms", at_most=3)
    yield Figure("on a loaded model: 95th percentile", 1000 * found["p95_seconds"], "ms")
    yield Figure("from starting Python to the first answer", found["first_answer_seconds"], "s", at_most=0.85)
    yield Figure("the whole command", found["command_seconds"], "s")
    yield Figure('python -c "import torch"', found["torch_seconds"], "s")
    yield Figure("the command against that", found["command_seconds"] / found["torch_seconds"], "times", at_most=1.5)


def _checking(bench: Bench) -> Figures:
    seconds = answers.time_checks(bench.run)
    yield Figure(f"a reason's query, for a dish of {answers.FOODS_IN_A_CHECK} foods", seconds, "s", at_most=1)


def _race(bench: Bench) -> Figures:
    from pipelines.speed import models

    if bench.benchmark:
        rows = models.from_benchmark(bench.benchmark)
    else:
        rows = models.time_race(bench.prepared.experiment.train, Config(), bench.prepared.seed)

    def mean(column: str) -> float | None:
        values = [row[column] for row in rows]
        return None if None in values else fmean(values)

    yield Figure("explicit-paper: HR@10 on validation", mean("paper_hr@10"))
    yield Figure("explicit-paper: training", mean("paper_seconds"), "s")
    yield Figure("explicit passes it after", mean("explicit_seconds"), "s")
    yield Figure("as a share of that training", mean("share"), "%", at_most=0.1)


def _scoring(bench: Bench) -> Figures:
    from pipelines.speed import models

    found = models.time_scoring(bench.prepared.experiment)
    yield Figure(f"{found['sets']:,} sets, plain form", found["plain_seconds"], "s")
    yield Figure(f"{found['sets']:,} sets, fast form", found["fast_seconds"], "s")
    yield Figure("speed-up", found["speed_up"], "times", at_least=5)
    yield Figure("largest difference in a score", found["largest_difference"])


def _transe(bench: Bench) -> Figures:
    from pipelines.speed import transe

    found = transe.measure(attribute_triples(bench.prepared.run))
    for key, name in (("stock", "stock PyKEEN"), ("exact", "ours, same loss"), ("default", "ours, sampled")):
        yield Figure(f"{name}: {found['epochs']:.0f} epochs", found[f"{key}_seconds"], "s")
        yield Figure(f"{name}: MRR", found[f"{key}_mrr"])
    yield Figure("speed-up over stock PyKEEN's 1-N loop, same loss", found["speed_up"], "times", at_least=15)
    yield Figure("speed-up, sampled", found["default_speed_up"], "times")


def _sparql(bench: Bench) -> Figures:
    """Its targets are for CulinaryDB, whose graph is the largest."""
    name = "starter" if bench.dataset_name == "starter" else "culinarydb"
    found = answers.time_queries(stages.measure("build", bench.scratch / "graph", bench.options(name)).run)
    yield Figure(f"triples of {name}", found["triples"])
    yield Figure("two hops, rdflib", found["rdflib_query_seconds"], "s")
    yield Figure("two hops, ours", found["query_seconds"], "s")
    yield Figure("speed-up", found["speed_up"], "times", at_least=20)
    yield Figure("speed-up from one ingredient", found["narrow_speed_up"], "times")
    yield Figure("the whole command", found["command_seconds"], "s", at_most=2)


def _matching(bench: Bench) -> Figures:
    found = matching.measure(bench.dataset, data_folder(bench.data_dir))
    yield Figure("lines a second", found["lines_per_second"], at_least=5000)
    for key, name, at_most, at_least in (
        ("held_out_right", "held-out lines right", None, 0.98),
        ("held_out_wrong", "held-out lines wrong", 0.01, None),
        ("held_out_traps_wrong", "held-out traps wrong", 0.05, None),
    ):
        if key in found:
            yield Figure(name, found[key], "%", at_most, at_least)


def _serving(bench: Bench) -> Figures:
    found = serving.measure(bench.run)
    yield Figure(f"{serving.CLIENTS} clients: requests a second", found["requests_per_second"], at_least=300)
    yield Figure("95th percentile", found["p95_ms"], "ms", at_most=50)
    yield Figure("errors", found["errors"], at_most=0)
    yield Figure("during a runaway query: requests a second", found["runaway_requests_per_second"])
    yield Figure("during a runaway query: 95th percentile", found["runaway_p95_ms"], "ms")
    yield Figure("during a runaway query: errors", found["runaway_errors"], at_most=0)
    yield Figure("runaway queries stopped, of 1", found["runaway_stopped"], at_least=1)
    if "worker_reclaimed" in found:
        yield Figure("their workers reclaimed, of 1", found["worker_reclaimed"], at_least=1)


def _recipes(bench: Bench) -> Figures:
    def watch(count: int, epochs: int) -> stages.Watched:
        path = bench.scratch / f"recipes-{count}.csv"
        generated.write_recipes(path, bench.dataset, count)
        return bench.on_files(path.stem, {"explicit": {"epochs": epochs}}, "--recipes", path)

    # A first epoch also pays for torch's first use. Only the large run is charged that, so the ratio errs high.
    count = len(bench.dataset.recipes)
    normal, large = watch(count, epochs=2), watch(TIMES_THE_RECIPES * count, epochs=1)
    assert normal.epoch_seconds and large.epoch_seconds
    for watched, limit in ((normal, None), (large, 4)):
        size = f"{watched.run.facts('build')['counts']['recipes']:,} recipes"
        yield Figure(f"{size}: one epoch", watched.epoch_seconds, "s")
        yield Figure(f"{size}: peak memory", watched.whole.gigabytes, "GB", at_most=limit)
        yield from by_stage(watched, f"{size}, ")
    yield Figure("growth of an epoch's time", large.epoch_seconds / normal.epoch_seconds, "times", at_most=12)
    yield Figure("growth of peak memory", large.whole.gigabytes / normal.whole.gigabytes, "times", at_most=12)


def _ingredients(bench: Bench) -> Figures:
    attributes, recipes = bench.scratch / "many-attributes.csv", bench.scratch / "many-recipes.csv"
    names = generated.write_ingredients(attributes, bench.dataset, MANY_INGREDIENTS)
    generated.write_recipes(recipes, bench.dataset, RECIPES_FOR_MANY, spread=names)
    # The evaluation's EASE inverts a matrix for each penalty. With two, it holds the best while it solves another.
    config = {"embedding": {"epochs": 2}, "explicit": {"epochs": 1}, "ease": {"penalties": [30, 300]}}
    watched = bench.on_files("many", config, "--recipes", recipes, "--attributes", attributes)
    counts = built(watched.run)["counts"]
    yield Figure("ingredients", counts["ingredients"])
    yield Figure(f"of them in the {counts['recipes']:,} recipes", counts["ingredients_in_recipes"])
    yield Figure("peak memory", watched.whole.gigabytes, "GB", at_most=4)
    yield Figure("one epoch", watched.epoch_seconds, "s")
    yield from by_stage(watched)


MEASURES: dict[str, Callable[[Bench], Figures]] = {
    "pipeline": _pipeline,
    "suggest": _suggest,
    "checking": _checking,
    "race": _race,
    "scoring": _scoring,
    "transe": _transe,
    "sparql": _sparql,
    "matching": _matching,
    "serving": _serving,
    "recipes": _recipes,
    "ingredients": _ingredients,
    "adapting": adapting.measure,
    "leaving": scale.leaving,
    "free-text": lambda bench: scale.free_text(bench, bench.size or scale.FREE_TEXT_RECIPES),
    "millions": scale.millions,
}
ON_REQUEST = ("adapting", "leaving", "free-text", "millions")  # They have data of their own, and take long.
