from dataclasses import replace

import pytest
from typer.testing import CliRunner

from kg.errors import MirepoixError
from kg.runs.reader import Run
from pipelines.cli import app
from pipelines.cli.studies import print_tuned
from pipelines.config import Config
from pipelines.stages.prepared import Prepared
from pipelines.tune import spaces
from pipelines.tune.worker import run_worker
from recommender.models.baselines.counting import Freq
from recommender.models.baselines.ease import Ease
from recommender.models.baselines.mlp import Mlp
from recommender.ranking import rank_hidden
from recommender.training.fitting import Epoch, Fitting


def test_the_best_trial_is_written_and_was_scored_on_validation(ask):
    request = ask(settings={"penalties": [1e6]})
    outcome = run_worker(request, 4)
    experiment = Prepared(Run.open(next(request.out.glob("prepared/*/manifest.json")).parent), 0).experiment

    def hit_rate(config):
        model = Ease.fit(config.settings_for("ease"), experiment.train, Fitting())
        return rank_hidden(model.score, experiment.validation).hit(10).mean()

    values = [trial.value for trial in outcome.trials]
    assert values[0] == pytest.approx(hit_rate(request.config))
    assert values[0] < max(values) == pytest.approx(hit_rate(Config.load(outcome.config_file)))


def test_a_resumed_search_is_the_one_that_was_not_stopped(ask):
    whole = run_worker(ask(folder="whole"), 11).trials
    run_worker(ask(), 9)
    resumed = run_worker(ask(), 11).trials
    assert [(trial.params, trial.value) for trial in resumed] == [(trial.params, trial.value) for trial in whole]
    assert len(run_worker(ask(), 5).trials) == 11


def test_poor_trials_are_pruned_and_a_divergence_does_not_end_the_search(ask, monkeypatch):
    curves, epochs_run = iter([0.5, 0.6, 0.7, 0.1, None, 0.9]), []

    def fit(settings, data, fitting):
        epochs_run.append(0)
        if (hit_rate := next(curves)) is None:
            raise MirepoixError("Training diverged.")
        for epoch in range(1, settings.epochs + 1):
            epochs_run[-1] += 1
            fitting.on_epoch(Epoch(epoch, 1.0, hit_rate, 0.0))
        return Freq.fit(settings, data, fitting)

    monkeypatch.setattr(Mlp, "fit", fit)
    trials = run_worker(ask("mlp", {"epochs": 5}), 6).trials
    assert epochs_run == [5, 5, 5, 2, 0, 5]
    assert [trial.state.name for trial in trials] == ["COMPLETE"] * 3 + ["PRUNED"] * 2 + ["COMPLETE"]


def test_no_config_is_written_if_no_trial_ends(ask, monkeypatch):
    def fit(*_):
        raise MirepoixError("Training diverged.")

    monkeypatch.setattr(Ease, "fit", fit)
    outcome = run_worker(ask(), 2)
    assert not outcome.config_file.exists()
    with pytest.raises(MirepoixError, match="No trial"):
        print_tuned(outcome, ask())


def test_the_graphs_dimension_is_tuned_and_a_grid_point_is_trained_once(ask, monkeypatch):
    seen, real_fit = [], Ease.fit
    monkeypatch.setitem(spaces.SPACES, "ease", {"embedding.dimension": spaces.Levels((4,))})

    def fit(settings, data, fitting):
        seen.append(data.memory.relations.shape[1])
        return real_fit(settings, data, fitting)

    monkeypatch.setattr(Ease, "fit", fit)
    assert len(run_worker(ask(), 3).trials) == 3
    assert seen == [8, 4]


@pytest.mark.parametrize(
    ("change", "term"),
    [({"model": "pmi"}, "model"), ({"split": "random"}, "split"), ({"settings": {"penalties": [2]}}, "config")],
)
def test_a_worker_with_other_options_is_refused(ask, change, term):
    run_worker(ask(), 1, name="shared")
    with pytest.raises(MirepoixError, match=f"differs from this command in its {term}"):
        run_worker(ask(**change), 2, name="shared")
    assert len(run_worker(ask(), 1, name="shared").trials) == 1


def test_a_worker_with_other_data_is_refused(ask, tmp_path):
    request = ask()
    run_worker(request, 1)
    (tmp_path / "mine.csv").write_text("ingredient,season\napple,autumn\n")
    with pytest.raises(MirepoixError, match="in its data, so"):
        run_worker(replace(request, user=replace(request.user, attributes=tmp_path / "mine.csv")), 2)


def test_a_foreign_folder_and_a_name_that_is_a_path_are_refused(ask, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "starter-ease.toml").write_text("# mine")
    with pytest.raises(MirepoixError, match="left alone"):
        run_worker(ask(folder="mine"), 1)
    with pytest.raises(MirepoixError, match="--study also names"):
        run_worker(ask(), 1, name="../elsewhere")


def test_full_takes_the_config_that_the_command_writes(ask, tmp_path):
    folder, start = ask().out, tmp_path / "start.toml"
    start.write_text("[embedding]\ndimension = 8\nepochs = 1\n[mlp]\nepochs = 1\nwidth = 8\n")
    options = ["--model", "mlp", "--config", str(start), "--out", str(folder), "--trials", "2"]
    tuned = CliRunner().invoke(app, ["tune", *options], catch_exceptions=False)
    written = folder / "starter-mlp.toml"
    assert "2 complete" in tuned.stdout and str(written) in tuned.stdout
    options = ["--model", "mlp", "--config", str(written), "--out", str(tmp_path / "run")]
    assert CliRunner().invoke(app, ["train", *options], catch_exceptions=False).exit_code == 0
    assert Run.open(tmp_path / "run").manifest["config"]["mlp"] == Config.load(written).tables("mlp")["mlp"]
