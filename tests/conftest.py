import os
import tarfile
import tempfile
from pathlib import Path

# Set before torch or PyKEEN is imported: test workers share the cores, and nothing is written to the home folder.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("PYSTOW_HOME", tempfile.mkdtemp(prefix="mirepoix-pystow-"))
os.environ.pop("MIREPOIX_RUN", None)

import pytest
from filelock import FileLock
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")

TINY_CONFIG = {"embedding": {"dimension": 16, "epochs": 4}, "explicit": {"epochs": 4}}


@pytest.fixture(scope="session")
def starter_run(tmp_path_factory):
    """The folder of a quick pipeline run on the starter set, made once for all workers. Copy it to change it."""
    from pipelines import run_pipeline

    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    with FileLock(shared / "starter-run.lock"):
        if not (shared / "starter-run" / "report.html").exists():
            run_pipeline("starter", out=shared / "starter-run", config=TINY_CONFIG)
    return shared / "starter-run"


@pytest.fixture
def version_1_run(tmp_path):
    """A run of format version 1, as the first release trained it on 40 starter dishes, ten of them with "zzyzx".

    Its inputs lie beside it: ours.csv, config.toml, and diets.csv, which says that zzyzx contains dairy.
    """
    with tarfile.open(Path(__file__).with_name("version-1.tar.xz")) as archive:
        archive.extractall(tmp_path / "version-1", filter="data")
    return tmp_path / "version-1" / "run"
