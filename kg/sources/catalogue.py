"""The built-in data sets by name, and the folder that holds them."""

import os
from importlib import import_module
from pathlib import Path

from platformdirs import user_cache_path

from kg.errors import MirepoixError, did_you_mean
from kg.tables import Dataset

DATASETS = ("starter", "culinarydb", "flavornet", "larder")


def data_folder(data_dir: Path | None = None) -> Path:
    """`data_dir` if given, otherwise `MIREPOIX_DATA`, otherwise the user's cache folder."""
    folder = Path(data_dir or os.environ.get("MIREPOIX_DATA") or user_cache_path("mirepoix", appauthor=False))
    return folder.expanduser()


def load_dataset(name: str, data_dir: Path | None = None) -> Dataset:
    """Read a data set, after downloading what the data folder lacks. It has no splits, cuisine edges or diets yet."""
    if name not in DATASETS:
        raise MirepoixError(
            f"There is no data set {name!r}.{did_you_mean(name, DATASETS)} Choose from {', '.join(DATASETS)}."
        )
    reader = import_module(f"kg.sources.{name}")
    if name == "starter":
        return reader.load()
    folder = data_folder(data_dir)
    try:
        _refuse_wrong_folder(folder)
        return reader.load(folder)
    except OSError as error:
        raise MirepoixError(
            f"Cannot use {error.filename or folder}: {error.strerror or error}. "
            "Mend that, or choose another folder with --data-dir."
        ) from error


def _refuse_wrong_folder(folder: Path) -> None:
    """Catch a path that would otherwise start a download of data that the user already has."""
    if folder.is_file():
        raise MirepoixError(f"--data-dir must be a folder, and {folder} is a file.")
    for subfolder, sign in (
        ("culinarydb", "02_Ingredients.csv"),
        ("flavornet", "ingr_info.tsv"),
        ("recipebook", "recipes.tar.gz"),
    ):
        if (folder / sign).exists() and not (folder / subfolder).is_dir():
            raise MirepoixError(
                f"{folder} holds {sign} itself. Keep that data set's files in a folder named {subfolder}, "
                "and give the folder above it as --data-dir."
            )
