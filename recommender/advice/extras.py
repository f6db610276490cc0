"""A run's extras: files under `extras/` that are worked out from the finished run, for answers to read.

To add one, write the function that makes it, and list it in `EXTRAS`. It then goes into packs, and into runs that
start from this one. An older run lacks it, so whatever reads it asks `run.has(file)` first. A run that starts from
another may have more foods, so an extra names its foods, and holds nothing of a recipe or of a user's attributes.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from kg.runs.reader import LARDER, Run
from recommender.advice.balance.proportions import PROPORTIONS_FILE
from recommender.advice.food_map import MAP_FILE, write_map


class Extra(NamedTuple):
    file: str
    write: Callable[[Run, Path, Path | None], None]  # takes the run, the file to write, and `--data-dir`
    datasets: tuple[str, ...] = ()  # those on which it is made after the refit, if it needs their recipes
    at_pack: bool = False  # It is made from the pack, unless the run has it.


def _write_proportions(run: Run, path: Path, data_dir: Path | None) -> None:
    from recommender.advice.balance.learning import write_proportions  # It needs torch.

    write_proportions(run, path, data_dir)


EXTRAS = (
    Extra(MAP_FILE, lambda run, path, _: write_map(run, path), at_pack=True),
    Extra(PROPORTIONS_FILE, _write_proportions, datasets=(LARDER,)),
)


def write_extras(extras: list[Extra], run: Run, out: Path, data_dir: Path | None = None) -> None:
    for extra in extras:
        (out / extra.file).parent.mkdir(exist_ok=True)
        extra.write(run, out / extra.file, data_dir)


def copy_extras(run: Run, out: Path) -> None:
    for extra in EXTRAS:
        if run.has(extra.file):
            (out / extra.file).parent.mkdir(exist_ok=True)
            (out / extra.file).write_bytes(run.file(extra.file).read_bytes())
