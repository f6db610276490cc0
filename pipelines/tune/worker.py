"""One worker: it takes trials from a study until the study has enough, and saves the best config."""

import re
import shlex
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import optuna
import tomli_w
from optuna.trial import FrozenTrial, Trial, TrialState

from kg.errors import MirepoixError
from kg.progress import say
from kg.runs.files import replacing
from pipelines.config import Config
from pipelines.request import Request
from pipelines.tune.spaces import space_of, starting_values, tables_with
from pipelines.tune.storage import Sqlite, storage_at
from pipelines.tune.study import FINISHED, Search, SharedStudy
from pipelines.tune.workspace import Workspace
from recommender.models.registry import model_class
from recommender.ranking import rank_hidden
from recommender.training.fitting import Epoch, Fitting


@dataclass(frozen=True)
class Tuned:
    study: str
    trials: list[FrozenTrial]
    config_file: Path


def best_trial(trials: list[FrozenTrial]) -> FrozenTrial | None:
    """A tie goes to the starting settings, and then to the earlier trial."""
    complete = [trial for trial in trials if trial.state == TrialState.COMPLETE]
    return max(complete, key=lambda trial: (trial.value, bool(trial.user_attrs.get("start"))), default=None)


def save_best(trials: list[FrozenTrial], request: Request, path: Path) -> None:
    """Write every setting, defaults too, so that the file means the same if a default changes."""
    if best := best_trial(trials):
        header = (
            f"# Trial {best.number}: HR@10 {best.value:.4f} on the validation recipes.\n"
            f"# Chosen with {shlex.join(deciding_options(request))}\n"
            "# Another split or seed would test on recipes that helped to choose these settings.\n\n"
        )
        content = header + tomli_w.dumps(tables_with(request.config, request.model, best.params))
        with replacing(path) as temporary:
            temporary.write_text(content, encoding="utf-8")


def deciding_options(request: Request) -> list[str]:
    chosen = {"dataset": request.dataset_name, "model": request.model, "split": request.split, "seed": request.seed}
    return [word for option, value in chosen.items() for word in (f"--{option}", str(value))]


POLL_SECONDS = 2.0


def run_worker(request: Request, budget: int, address: str | None = None, name: str | None = None) -> Tuned:
    """Work until the study has `budget` trials, whoever ran them. The config's settings are the first trial."""
    space, name = space_of(request.model), _study_name(request, name)
    workspace = Workspace(request)
    storage = Sqlite(workspace.root / "studies.db") if address is None else storage_at(address)
    workspace.make()
    with _quiet_optuna(), storage.connected():
        settings = request.config.settings_for(request.model)
        terms = {
            "model": request.model,
            "split": request.split,
            "seed": request.seed,
            "data": workspace.trial_data(request.config.embedding).checksum,
            "config": request.config.tables(request.model),
            "version of Mirepoix": [version("mirepoix"), repr(space)],
        }
        start = starting_values(request.config, request.model)
        study = SharedStudy(storage, name, Search(terms, space, start, request.seed, getattr(settings, "epochs", 0)))
        say(f"Study {name} in {storage.name}: {sum(t.state in FINISHED for t in study.trials)} trials finished so far.")
        waiting = False
        while not study.is_done(budget):
            trial = study.claim(budget)
            if trial is None:
                if not waiting:
                    say("Waiting for the trials that other workers have. One that goes silent will be run again here.")
                time.sleep(POLL_SECONDS)
            else:
                with study.working_on(trial):
                    study.finish(trial, _result(trial, study, request, workspace))
                with storage.turn():
                    save_best(study.trials, request, workspace.config_file(name))
            waiting = trial is None
        save_best(study.trials, request, workspace.config_file(name))
        return Tuned(name, study.trials, workspace.config_file(name))


def _result(trial: Trial, study: SharedStudy, request: Request, workspace: Workspace) -> float | None:
    """HR@10 on validation, or None if the trial was pruned or its training diverged."""
    label = f"Trial {trial.number}"
    for earlier in study.trials:
        if earlier.state in FINISHED and earlier.params == trial.params:  # The sampler can come back to a grid point.
            say(f"{label} has the settings of trial {earlier.number}, and takes its result.")
            return earlier.value
    config = Config.of(tables_with(request.config, request.model, trial.params))
    settings, data = config.settings_for(request.model), workspace.trial_data(config.embedding).data
    assert data.validation is not None

    def on_epoch(epoch: Epoch) -> None:
        assert epoch.hit_rate is not None
        trial.report(epoch.hit_rate, epoch.epoch)
        # The first trial is the yardstick, and after the last epoch there is nothing left to save.
        if not trial.user_attrs.get("start") and epoch.epoch < settings.epochs and trial.should_prune():
            raise optuna.TrialPruned(f"pruned after epoch {epoch.epoch}, at {epoch.hit_rate:.4f}.")

    try:
        model = model_class(request.model).fit(
            settings, data, Fitting(request.seed, request.device, None, label, on_epoch)
        )
        hit_rate = float(rank_hidden(model.score, data.validation).hit(10).mean())
    except (optuna.TrialPruned, MirepoixError) as reason:
        say(f"{label}: {reason}")
        return None
    say(f"{label}: HR@10 {hit_rate:.4f} on validation.")
    return hit_rate


def _study_name(request: Request, name: str | None) -> str:
    if name is None:
        return f"{request.dataset_name}-{request.model}"
    if not re.fullmatch(r"\w[\w.-]{0,59}", name):
        raise MirepoixError(
            f"--study also names the config file, so {name!r} will not do. Use up to 60 letters, digits and hyphens."
        )
    return name


@contextmanager
def _quiet_optuna() -> Iterator[None]:
    before = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    try:
        yield
    finally:
        optuna.logging.set_verbosity(before)
