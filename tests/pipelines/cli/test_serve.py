import re
import signal
import socket
import subprocess
import sys

import httpx
import pytest

from recommender.web import guards, server


def test_it_serves_on_loopback_without_torch_and_stops_quietly(starter_run):
    script = "import sys, pipelines.cli as cli\ntry: cli.main()\nfinally: print({'torch', 'pykeen'} & set(sys.modules))"
    command = [sys.executable, "-c", script, "serve", "--run", starter_run, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
            for address in "api/suggest?ingredients=apple", "api/similar?name=apple", "sparql?query=ASK{}":
                assert httpx.get(url + address, timeout=60, trust_env=False).status_code == 200
            process.send_signal(signal.SIGINT)
            assert (*process.communicate(timeout=60), process.returncode) == ("set()\n", "", 0)
        finally:
            process.kill()


def test_another_address_gets_a_warning(run_command, starter_run, monkeypatch):
    monkeypatch.setattr(guards, "is_loopback", lambda host: False)  # The test itself stays on loopback.
    monkeypatch.setattr(server.Server, "serve_on", lambda *_: None)
    assert "there is no login" in run_command("serve", "--run", starter_run, "--port", 0).err


def test_a_port_in_use(run_command, starter_run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = run_command("serve", "--run", starter_run, "--port", taken.getsockname()[1])
    assert outcome.code == 1 and "in use" in outcome.err


@pytest.mark.parametrize(("option", "cause"), [("--rating-run", "needs a rating run"), ("--timeout", "positive")])
def test_mistakes_are_told_before_it_starts(run_command, starter_run, option, cause):
    value = starter_run if option == "--rating-run" else "nan"
    outcome = run_command("serve", "--run", starter_run, "--port", 0, option, value)
    assert outcome.code == 1 and cause in outcome.err
