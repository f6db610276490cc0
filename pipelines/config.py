"""The config file: TOML, with an `[embedding]` table and a table for each model whose settings are changed."""

import tomllib
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from kg.embedding.settings import EmbeddingSettings
from kg.errors import MirepoixError, did_you_mean
from kg.settings import Settings
from recommender.models.registry import MODELS, model_class

S = TypeVar("S", bound=Settings)

_EMBEDDING = "embedding"
_MOST_BYTES = 2**20


class Config(Settings):
    embedding: EmbeddingSettings = EmbeddingSettings()
    models: Mapping[str, Settings] = {}  # only those that the file names

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Config":
        path = Path(path).expanduser()
        try:
            with path.open("rb") as stream:
                content = stream.read(_MOST_BYTES + 1)
            if len(content) > _MOST_BYTES:
                raise MirepoixError(f"{path} is over 1 MB, too large for a config. Give --config a TOML file.")
            tables = tomllib.loads(content.decode("utf-8-sig"))
        except OSError as error:
            raise MirepoixError(f"Cannot read the config {path}: {error.strerror}. Check --config.") from None
        except UnicodeDecodeError:
            raise MirepoixError(f"{path} is not UTF-8, as TOML must be whatever --encoding says. Resave it.") from None
        except (ValueError, RecursionError) as error:
            raise MirepoixError(f"{path} is not valid TOML: {error}. Mend it, or leave out --config.") from None
        return cls.of(tables, str(path))

    @classmethod
    def of(cls, tables: Mapping[str, Any], source: str = "The config") -> "Config":
        """From tables laid out as in the file, such as `{"explicit": {"epochs": 10}}`."""
        known = (_EMBEDDING, *MODELS)
        for name, table in tables.items():
            if not isinstance(table, Mapping):
                raise MirepoixError(
                    f"{source} sets {name!r} outside a table. Put a setting under [{_EMBEDDING}] or under a model's "
                    "name, such as [explicit]. The seed, model, split and device are options, such as --seed."
                )
            if name not in known:
                raise MirepoixError(
                    f"{source} has an unknown table {name!r}.{did_you_mean(name, known)} "
                    f"The tables: {', '.join(known)}."
                )
        return cls(
            embedding=_read_table(EmbeddingSettings, tables.get(_EMBEDDING, {}), f"{source}, [{_EMBEDDING}]"),
            models={
                name: _read_table(model_class(name).settings_type, table, f"{source}, [{name}]")
                for name, table in tables.items()
                if name != _EMBEDDING
            },
        )

    def settings_for(self, model: str) -> Any:
        """The model's settings: its defaults, with the file's values in their place."""
        return self.models[model] if model in self.models else model_class(model).settings_type()

    def tables(self, *models: str) -> dict[str, dict[str, Any]]:
        """Every setting of the embedding and of `models`, defaults included, laid out as in the file."""
        groups = {_EMBEDDING: self.embedding} | {model: self.settings_for(model) for model in models}
        return {name: settings.model_dump(mode="json") for name, settings in groups.items()}


def _read_table(kind: type[S], table: Mapping[str, Any], place: str) -> S:
    fields = kind.model_fields
    for key, value in table.items():
        if key not in fields:
            choices = f"Its settings: {', '.join(fields)}." if fields else "It has no settings."
            raise MirepoixError(f"{place}: unknown setting {key!r}.{did_you_mean(key, fields)} {choices}")
        if isinstance(value, bool) and fields[key].annotation in (int, float):  # pydantic would take it for 0 or 1
            raise MirepoixError(f"{place}: {key} must be a number, not {str(value).lower()}.")
    try:
        return kind.model_validate(table)
    except ValidationError as error:
        first = error.errors()[0]
        setting = f"{first['loc'][0]} = {first['input']!r} is refused. " if first["loc"] else ""
        raise MirepoixError(f"{place}: {setting}{first['msg'].removeprefix('Value error, ').rstrip('.')}.") from None
