import pytest

from pipelines.benchmark.chain import run_benchmark
from pipelines.config import Config
from pipelines.request import Request
from recommender.evaluation import pairing
from recommender.models.registry import MODELS, model_class


@pytest.fixture(scope="session")
def benchmark():
    """Runs a very short benchmark on the starter set."""
    tables = {model: {"epochs": 1} for model in MODELS if "epochs" in model_class(model).settings_type.model_fields}
    tables |= {"embedding": {"dimension": 8, "epochs": 1}, "nmf": {"ranks": [2]}}

    def run(out, models, seeds=1, jobs=1, **changed):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(pairing, "SETS_PER_KIND", 4)
            return run_benchmark(Request(out=out, config=Config.of(tables | changed)), models, seeds, jobs)

    return run


@pytest.fixture(scope="session")
def whole_run(benchmark, tmp_path_factory):
    """Every model. Copy it to change it."""
    return benchmark(tmp_path_factory.mktemp("benchmark"), MODELS).root
