import pytest

from kg.errors import MirepoixError
from pipelines.tune import storage
from pipelines.tune.storage import storage_at


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("cook:hunter2@127.0.0.1/studies", "is not a URL"),
        ("postgresql://cook:hunter2/studies", "is not a URL"),
        ("postgresql://cook:a@hunter2@127.0.0.1/studies", "%40"),
        ("postgresql://127.0.0.1:1/studies?password=a@hunter2", "%40"),
        ("mysql://cook:hunter2@127.0.0.1/studies", "PostgreSQL or SQLite"),
        ("sqlite://studies.db", "three slashes"),
        ("sqlite:///:memory:", "names no file"),
    ],
)
def test_a_bad_address_is_refused_and_not_repeated(address, message):
    with pytest.raises(MirepoixError, match=message) as caught:
        storage_at(address)
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(
    "address", ["postgres://cook:hunter2@127.0.0.1/studies", "postgresql://cook@127.0.0.1/studies?password=hunter2"]
)
def test_the_printed_name_has_no_password(address):
    pytest.importorskip("psycopg")
    assert storage_at(address).name == "postgresql://cook@127.0.0.1/studies"


def test_a_missing_driver_names_the_extra(monkeypatch):
    monkeypatch.setattr(storage, "find_spec", lambda _: None)
    with pytest.raises(MirepoixError, match=r"mirepoix\[postgres\]"):
        storage_at("postgresql://cook@127.0.0.1/studies")


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    path = tmp_path / "{notes}.db"
    path.write_text("Buy apples. " * 50)
    with pytest.raises(MirepoixError, match=r"\{notes\}\.db: file is not a database"), storage.Sqlite(path).connected():
        pass
    assert path.read_text() == "Buy apples. " * 50
