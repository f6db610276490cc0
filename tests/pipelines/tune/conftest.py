import shutil

import pytest

from pipelines.config import Config
from pipelines.request import Request
from pipelines.tune.workspace import Workspace

EMBEDDING = {"dimension": 8, "epochs": 1}


@pytest.fixture(scope="session")
def prepared_folder(tmp_path_factory):
    """A tuning folder with the starter set built and embedded, and no study."""
    request = Request(out=tmp_path_factory.mktemp("tuning"), config=Config.of({"embedding": EMBEDDING}))
    Workspace(request).trial_data(request.config.embedding)
    return request.out


@pytest.fixture
def ask(prepared_folder, tmp_path):
    """Makes a request whose folder, `tmp_path / folder`, is already prepared."""

    def ask(model="ease", settings=None, folder="tune", **options):
        if not (tmp_path / folder).exists():
            shutil.copytree(prepared_folder, tmp_path / folder)
        config = Config.of({"embedding": EMBEDDING, model: settings or {}})
        return Request(out=tmp_path / folder, model=model, config=config, **options)

    return ask
