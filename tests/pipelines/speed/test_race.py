from pipelines.config import Config
from pipelines.speed import models
from recommender.models.registry import model_class
from recommender.training.fitting import Epoch


def test_explicit_is_stopped_once_it_is_past_the_papers_best_epoch(monkeypatch):
    epochs_run = []
    for model, pace, curve in (("explicit-paper", 10, [0.3, 0.5, 0.4, 0.4]), ("explicit", 2, [0.45, 0.5, 0.55, 0.6])):

        def fit(settings, data, fitting, pace=pace, curve=curve):
            for epoch, hit_rate in enumerate(curve, 1):
                epochs_run.append(fitting.label)
                fitting.on_epoch(Epoch(epoch, 1.0, hit_rate, pace * epoch))

        monkeypatch.setattr(model_class(model), "fit", fit)
    (row,) = models.time_race(None, Config())
    assert (row["paper_hr@10"], row["share"]) == (0.5, 6 / 40)
    assert epochs_run == ["explicit-paper"] * 4 + ["explicit"] * 3
