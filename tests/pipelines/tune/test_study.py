import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from queue import Queue

import pytest

from pipelines.tune import storage
from pipelines.tune.spaces import Span
from pipelines.tune.study import Search, SharedStudy, given_up

SEARCH = Search({"model": "m"}, {"x": Span(0.0, 1.0)}, {"x": 0.5}, seed=0, epochs=0)


@pytest.fixture
def join(tmp_path):
    return lambda: SharedStudy(storage.Sqlite(tmp_path / "studies.db"), "study", SEARCH)


@pytest.fixture
def an_hour_passes(tmp_path):
    def age():
        with closing(sqlite3.connect(tmp_path / "studies.db")) as connection, connection:
            connection.execute("UPDATE trial_heartbeats SET heartbeat = datetime(heartbeat, '-1 hour')")

    return age


def states(study):
    return [trial.state.name for trial in study.trials]


def test_workers_that_start_together_share_the_budget_and_draw_different_values(join):
    def work(_):
        study = join()
        while trial := study.claim(9):
            study.finish(trial, 0.1)

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(work, range(3)))
    study = join()
    assert states(study) == ["COMPLETE"] * 9
    assert len({trial.params["x"] for trial in study.trials}) == 9


def test_a_silent_trial_is_run_again_and_its_first_worker_carries_on(join, an_hour_passes, capsys):
    first, second = join(), join()
    first.finish(first.claim(2), 0.1)
    silent = first.claim(2)
    assert second.claim(2) is None and not second.is_done(2)
    an_hour_passes()
    again = second.claim(2)
    assert again.params == silent.params
    with first.working_on(silent):
        first.finish(silent, 0.9)
    assert "another worker took it over" in capsys.readouterr().err
    second.finish(again, 0.2)
    assert [trial.value for trial in first.trials] == [0.1, None, 0.2]
    assert first.is_done(2)


def test_a_heartbeat_keeps_a_long_trial_alive(join, an_hour_passes, monkeypatch):
    monkeypatch.setattr(storage, "HEARTBEAT_SECONDS", 0.01)
    study, beats = join(), Queue()
    trial, beat = study.claim(1), study._beat
    an_hour_passes()
    monkeypatch.setattr(study, "_beat", lambda trial: beats.put(beat(trial)))
    with study.working_on(trial):
        beats.get(timeout=60)
        assert join().claim(1) is None
    assert states(study) == ["RUNNING"]


def test_settings_that_kill_three_workers_are_given_up(join, an_hour_passes):
    study = join()
    for _ in range(3):
        assert study.claim(1).params == {"x": 0.5}
        an_hour_passes()
    assert study.claim(1) is None and study.is_done(1)
    assert list(map(given_up, study.trials)) == [False, False, True]


def test_ctrl_c_frees_the_trial_at_once_however_often(join):
    study = join()
    for _ in range(4):
        with suppress(KeyboardInterrupt), study.working_on(study.claim(1)):
            raise KeyboardInterrupt
    assert study.claim(1).user_attrs["start"]


def test_a_worker_that_dies_before_its_first_heartbeat_blocks_nobody(join, monkeypatch):
    dying = join()
    monkeypatch.setattr(dying, "_beat", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        dying.claim(1)
    assert join().claim(1).params == {"x": 0.5}
