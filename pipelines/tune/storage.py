"""The database that holds a study: a SQLite file for one machine, or PostgreSQL for several."""

import sqlite3
import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from filelock import FileLock
from optuna.exceptions import ExperimentalWarning, StorageInternalError
from optuna.storages import RDBStorage
from sqlalchemy import URL, NullPool, QueuePool, create_engine, make_url, text
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from kg.errors import MirepoixError

HEARTBEAT_SECONDS = 5
GRACE_SECONDS = 30  # A trial that is silent for this long has lost its worker.

_LOCK_NUMBER = int.from_bytes(b"mirepoix")
_FORMS = "postgresql://USER@HOST:PORT/DATABASE or sqlite:///FILE"


class Storage:
    name: str  # safe to print
    _url: str
    _engine_arguments: dict[str, Any]
    _remedy: str

    def turn(self) -> AbstractContextManager[object]:
        """A lock over all workers, which a dead one gives up. Optuna has none for making tables or counting trials."""
        raise NotImplementedError

    @cached_property
    def optuna(self) -> RDBStorage:
        with self.turn(), warnings.catch_warnings(action="ignore", category=ExperimentalWarning):
            try:
                return RDBStorage(
                    self._url, self._engine_arguments, heartbeat_interval=HEARTBEAT_SECONDS, grace_period=GRACE_SECONDS
                )
            except RuntimeError as error:  # The tables are those of another version of Optuna.
                raise MirepoixError(f"Cannot use the storage {self.name}. {error}") from None

    @contextmanager
    def connected(self) -> Iterator[None]:
        """Connect, and turn any fault of the database inside the block into a message."""
        try:
            engine = self.optuna.engine
            try:
                yield
            finally:
                engine.dispose()
        except (SQLAlchemyError, StorageInternalError) as error:
            cause = error.__cause__ if isinstance(error, StorageInternalError) else error
            reason = str(getattr(cause, "orig", None) or cause).strip().partition("\n")[0].rstrip(".")
            raise MirepoixError(f"Cannot use the storage {self.name}: {reason}. {self._remedy}") from None


class Sqlite(Storage):
    _remedy = "Check that it is a study's file and that the disk has room, or give another --storage."

    def __init__(self, path: Path) -> None:
        self.name, self._path, self._url = str(path), path, "sqlite://"
        self._engine_arguments = {  # The path is kept out of the URL, where Optuna would read braces as a template.
            "creator": lambda: sqlite3.connect(path, timeout=60, check_same_thread=False),
            "poolclass": QueuePool,
        }

    def turn(self) -> AbstractContextManager[object]:
        return FileLock(self._path.with_name(f".{self._path.name}.lock"))


class Postgres(Storage):
    _remedy = "Check --storage, PGPASSWORD and the server, then repeat the command: finished trials are kept."

    def __init__(self, url: URL) -> None:
        if find_spec("psycopg") is None:
            raise MirepoixError("A PostgreSQL storage needs its driver. Install it: pip install 'mirepoix[postgres]'")
        self.name = URL.create("postgresql", url.username, None, url.host, url.port, url.database).render_as_string()
        url = url.set(drivername="postgresql+psycopg", query={"connect_timeout": "10", **url.query})
        self._url = url.render_as_string(hide_password=False).replace("{", "{{").replace("}", "}}")
        self._engine_arguments = {"pool_pre_ping": True}
        self._locks = create_engine(url, poolclass=NullPool)

    @contextmanager
    def turn(self) -> Iterator[None]:
        with self._locks.begin() as connection:
            # A machine that loses power never closes its connection, so the server must.
            connection.execute(text("SET LOCAL idle_in_transaction_session_timeout = '2min'"))
            connection.execute(text("SELECT pg_advisory_xact_lock(:number)"), {"number": _LOCK_NUMBER})
            yield


def storage_at(address: str) -> Storage:
    """No message repeats `address`: if it is mistyped, there is no telling which part is a password."""
    address = address.strip()
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise MirepoixError(f"--storage is not a URL. Write it as {_FORMS}.") from None
    backend = url.get_backend_name()
    if backend == "sqlite":
        if url.host or url.username or url.database in (None, "", ":memory:"):
            raise MirepoixError("--storage names no file. Write sqlite:///FILE, with three slashes before the path.")
        return Sqlite(Path(url.database or "").expanduser())
    if backend not in ("postgresql", "postgres"):
        raise MirepoixError(f"--storage must be a PostgreSQL or SQLite database. Write it as {_FORMS}.")
    if "@" in address and any(sign in address.rpartition("@")[0].partition("://")[2] for sign in "@?"):
        raise MirepoixError(
            "--storage has an @ or ? in its user name or password. Write them as %40 and %3F, "
            "or leave the password out and set PGPASSWORD."
        )
    return Postgres(url)
