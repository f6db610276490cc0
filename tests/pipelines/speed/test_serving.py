from pathlib import Path

from kg.runs.reader import Run
from pipelines.speed import serving
from pipelines.speed.serving import CLIENTS, measure


def test_load_and_a_runaway_query(starter_run):
    figures = measure(starter_run, seconds=0.4)
    assert figures["requests"] >= CLIENTS <= figures["runaway_requests"]
    assert (figures["errors"], figures["runaway_errors"], figures["runaway_stopped"]) == (0, 0, 1)
    assert figures.get("worker_reclaimed") == (1 if Path("/proc/self/stat").exists() else None)


def test_a_query_is_answered_after_a_client_has_left_a_runaway(starter_run, monkeypatch):
    statuses, query = [], serving._query
    monkeypatch.setattr(serving, "_query", lambda *given: statuses.append(query(*given)) or statuses[-1])
    serving.after_a_client_leaves(Run.open(starter_run))
    assert statuses == [200, 200]
