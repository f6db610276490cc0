"""A study that workers share: who may join it, whose trial is next, and what becomes of a dead worker's."""

import threading
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import optuna
from optuna.exceptions import ExperimentalWarning, StorageInternalError
from optuna.trial import FrozenTrial, Trial, TrialState
from sqlalchemy.exc import SQLAlchemyError

from kg.errors import MirepoixError
from kg.progress import say
from pipelines.tune.spaces import Space, Values
from pipelines.tune.storage import Storage

ATTEMPTS = 3  # Settings that use up a machine's memory must not kill every worker in turn.
FINISHED = (TrialState.COMPLETE, TrialState.PRUNED)

_RANDOM_TRIALS = 8  # before the sampler starts to learn from results
_PRUNE_AFTER_TRIALS = 3


@dataclass(frozen=True)
class Search:
    """What every worker of a study must agree on."""

    terms: Mapping[str, Any]  # JSON, by a name that a message can use
    space: Space
    start: Values  # of the first trial
    seed: int
    epochs: int  # 0 if the model has none


class SharedStudy:
    """A trial that loses its worker is marked as failed and run again under a new number. The two count as one."""

    def __init__(self, storage: Storage, name: str, search: Search) -> None:
        self._storage, self._search, self.name = storage, search, name
        database = storage.optuna
        pruner = optuna.pruners.MedianPruner(_PRUNE_AFTER_TRIALS, n_warmup_steps=max(2, search.epochs // 6))
        with storage.turn():
            self._study = optuna.create_study(
                storage=database, study_name=name, direction="maximize", pruner=pruner, load_if_exists=True
            )
            if not self.trials:
                self._study.set_user_attr("terms", search.terms)
                self._study.enqueue_trial(search.start, {"start": True})
        self._id = database.get_study_id_from_name(name)
        theirs = self._study.user_attrs.get("terms", {})
        if differing := [term for term, ours in search.terms.items() if theirs.get(term) != ours]:
            raise MirepoixError(
                f"The study {name} in {storage.name} differs from this command in its {', '.join(differing)}, so their "
                "trials cannot be compared. Give the options that started it, or start another with --study NAME."
            )

    @property
    def trials(self) -> list[FrozenTrial]:
        return self._study.get_trials(deepcopy=False)

    def is_done(self, budget: int) -> bool:
        """Whether `budget` trials have ended, and none is left running or to be run again."""
        trials = self.trials
        ended = all(trial.state.is_finished() for trial in trials)
        return ended and not _to_retry(trials) and _count(trials) >= budget

    def claim(self, budget: int) -> Trial | None:
        """The next trial, with its values chosen, or None while the rest are with other workers."""
        with self._storage.turn(), warnings.catch_warnings(action="ignore", category=ExperimentalWarning):
            warnings.filterwarnings("ignore", "Heartbeat of storage")  # `working_on` does what `Study.optimize` would.
            self._requeue()
            trials = self.trials
            if _count(trials) >= budget and not any(trial.state == TrialState.WAITING for trial in trials):
                return None
            # Seeded by the trial, so that two workers draw different values and a resumed search does not start over.
            seed = int(np.random.default_rng([self._search.seed, _count(trials)]).integers(2**32))
            self._study.sampler = optuna.samplers.TPESampler(
                seed=seed, n_startup_trials=_RANDOM_TRIALS, constant_liar=True
            )
            trial = self._study.ask()
            for name in self._search.start if trial.user_attrs.get("start") else self._search.space:
                self._search.space[name].suggest(trial, name)
            self._beat(trial)
            trial.set_user_attr("claimed", True)
        return trial

    @contextmanager
    def working_on(self, trial: Trial) -> Iterator[None]:
        """Keep up the trial's heartbeat. If the block raises, the trial is left to be run again."""
        stop = threading.Event()

        def beat() -> None:
            while not stop.wait(self._storage.optuna.heartbeat_interval):
                with suppress(SQLAlchemyError, StorageInternalError):  # The next beat may get through.
                    self._beat(trial)

        heart = threading.Thread(target=beat, daemon=True)
        heart.start()
        try:
            yield
        except optuna.exceptions.UpdateFinishedTrialError:
            say(f"Trial {trial.number} was silent for too long, and another worker took it over.")
        except BaseException as error:
            with suppress(SQLAlchemyError, StorageInternalError, optuna.exceptions.UpdateFinishedTrialError):
                trial.set_user_attr("interrupted", isinstance(error, KeyboardInterrupt))
                self._end(trial.number, TrialState.FAIL)
            raise
        finally:
            stop.set()
            heart.join()

    def finish(self, trial: Trial, hit_rate: float | None) -> None:
        """Record the trial's result, or None if it was stopped early."""
        self._end(trial.number, TrialState.PRUNED if hit_rate is None else TrialState.COMPLETE, hit_rate)

    def _requeue(self) -> None:
        optuna.storages.fail_stale_trials(self._study)
        for trial in self.trials:
            if trial.state == TrialState.RUNNING and "claimed" not in trial.user_attrs:  # Its worker died in `claim`.
                self._end(trial.number, TrialState.FAIL)
        for trial in _to_retry(self.trials):
            say(f"Trial {trial.number} lost its worker, and will be run again.")
            about = {"start": trial.user_attrs.get("start"), "retry_of": trial.number, "losses": _losses(trial)}
            self._study.enqueue_trial(trial.system_attrs.get("fixed_params", {}) | trial.params, about)

    def _end(self, number: int, state: TrialState, hit_rate: float | None = None) -> None:
        values = None if hit_rate is None else [hit_rate]
        self._storage.optuna.set_trial_state_values(self._trial_id(number), state, values)

    def _beat(self, trial: Trial) -> None:
        self._storage.optuna.record_heartbeat(self._trial_id(trial.number))

    def _trial_id(self, number: int) -> int:
        return self._storage.optuna.get_trial_id_from_study_id_trial_number(self._id, number)


def given_up(trial: FrozenTrial) -> bool:
    return trial.state == TrialState.FAIL and _losses(trial) >= ATTEMPTS


def _count(trials: list[FrozenTrial]) -> int:
    return sum("retry_of" not in trial.user_attrs for trial in trials)


def _losses(failed: FrozenTrial) -> int:
    """How many workers these settings have lost, not counting those stopped with Ctrl-C."""
    return failed.user_attrs.get("losses", 0) + (not failed.user_attrs.get("interrupted"))


def _to_retry(trials: list[FrozenTrial]) -> list[FrozenTrial]:
    retried = {trial.user_attrs.get("retry_of") for trial in trials}
    failed = [trial for trial in trials if trial.state == TrialState.FAIL]
    return [trial for trial in failed if trial.number not in retried and not given_up(trial)]
