"""Two worker processes on a real PostgreSQL, which the test starts for itself on loopback."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

import optuna
import pytest

from kg.errors import MirepoixError
from pipelines.config import Config
from pipelines.tune.storage import storage_at

PASSWORD = "s3cret{@/}%"

# The real command. Before each fit it says so on stdout, and waits for a line on stdin or for its end.
WORKER = """
import sys
from pipelines.cli import main
from pipelines.tune import storage, worker
from recommender.models.baselines.ease import Ease

storage.HEARTBEAT_SECONDS, storage.GRACE_SECONDS, worker.POLL_SECONDS = 0.2, 3, 0.5
real_fit = Ease.fit

def fit(settings, data, fitting):
    print(fitting.label, flush=True)
    sys.stdin.readline()
    return real_fit(settings, data, fitting)

Ease.fit = fit
main("tune")
"""


@pytest.fixture(scope="module")
def address():
    server = shutil.which("postgres") or max(Path("/usr/lib/postgresql").glob("*/bin/postgres"), default=None)
    if server is None or find_spec("psycopg") is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Needs PostgreSQL and the postgres extra.")
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL will not run as root.
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:  # Only its owner may enter pytest's own folder.

        def run(program, *arguments):
            command = [Path(server).resolve().with_name(program), "--pgdata", "data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        Path(folder, "password").write_text(PASSWORD)
        if user:
            for path in (folder, Path(folder, "password")):
                shutil.chown(path, user)
        run(
            "initdb",
            "--username=cook",
            "--pwfile=password",
            "--auth=scram-sha-256",
            "--no-sync",
            "--locale=C",
            "-EUTF8",
        )
        settings = f"-c listen_addresses=127.0.0.1 -c port={port} -c unix_socket_directories= -c fsync=off"
        run("pg_ctl", "start", "--wait", "--log=log", "--options", settings)
        try:
            yield f"postgresql://cook:{quote(PASSWORD, safe='')}@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


def test_a_killed_worker_loses_no_finished_trial(address, ask, tmp_path):
    (tmp_path / "start.toml").write_text("[embedding]\ndimension = 8\nepochs = 1\n")
    with ExitStack() as stack:

        def start(name):
            """Each has a folder of its own, as on two machines."""
            options = ["--model=ease", "--trials=8", "--config=start.toml", "--out", ask(folder=name).out]
            worker = subprocess.Popen(
                [sys.executable, "-c", WORKER, *options, "--storage", address],
                cwd=tmp_path,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=stack.enter_context((tmp_path / f"{name}.log").open("w")),
                text=True,
                bufsize=1,
            )
            stack.enter_context(worker)
            stack.callback(worker.kill)
            return worker

        def next_fit(worker):
            line = worker.stdout.readline()
            assert line.startswith("Trial "), [log.read_text() for log in tmp_path.glob("*.log")]
            return int(line.split()[1])

        doomed, survivor = start("doomed"), start("survivor")
        assert next_fit(doomed) != next_fit(survivor)
        for worker in (doomed, survivor, doomed):
            worker.stdin.write("\n")
            killed_in = next_fit(worker)
        storage = storage_at(address)
        stack.enter_context(storage.connected())
        study = optuna.load_study(study_name="starter-ease", storage=storage.optuna)
        finished = [trial for trial in study.trials if trial.state.name == "COMPLETE"]
        assert len(finished) == 3

        doomed.kill()
        printed = survivor.communicate(timeout=300)[0]
        assert survivor.returncode == 0
        trials = study.trials

    assert [trials[trial.number] for trial in finished] == finished
    assert trials[killed_in].state.name == "FAIL"
    complete = [trial for trial in trials if trial.state.name == "COMPLETE"]
    assert len(complete) == 8
    assert [trial.params for trial in complete].count(trials[killed_in].params) == 1
    assert "8 complete" in printed
    assert Config.load(tmp_path / "survivor" / "starter-ease.toml").embedding.dimension == 8
    assert "s3cret" not in printed
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and b"s3cret" in path.read_bytes()]


def test_a_wrong_password_is_a_message_that_does_not_show_it(address):
    storage = storage_at(address.replace("s3cret", "mistyped"))
    with pytest.raises(MirepoixError, match="password authentication failed") as caught, storage.connected():
        pass
    assert "mistyped" not in str(caught.value)
