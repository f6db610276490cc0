import pytest

from kg.errors import MirepoixError
from pipelines.config import Config
from pipelines.tune.spaces import SPACES, Levels, space_of, starting_values, tables_with
from recommender.models.registry import MODELS, model_class


def test_every_model_with_settings_has_a_space():
    assert set(SPACES) == {model for model in MODELS if model_class(model).settings_type.model_fields}
    with pytest.raises(MirepoixError, match="freq has no settings to tune"):
        space_of("freq")


@pytest.mark.parametrize("model", SPACES)
def test_a_config_accepts_all_that_can_be_drawn(model):
    for name, choices in SPACES[model].items():
        for value in choices.values if isinstance(choices, Levels) else (choices.low, choices.high):
            config = Config.of(tables_with(Config(), model, {name: value}))
            group = config.embedding if name.startswith("embedding.") else config.settings_for(model)
            assert getattr(group, name.removeprefix("embedding.")) in (value, (value,))


def test_the_papers_grid_and_its_chosen_values():
    assert {name: grid.values for name, grid in SPACES["explicit-paper"].items()} == {
        "dimension": (64, 128, 200),
        "embedding.dimension": (64, 128, 200),
        "batch_size": (16, 32, 64),
        "positives": (1, 2, 3, 5, 10),
        "negatives": (1, 2, 3, 5, 10),
        "learning_rate": (0.1, 0.01, 0.001),
        "margin": (0.1, 0.2, 0.25, 0.5),
        "temperature": (0.5, 1, 10),
    }
    assert starting_values(Config(), "implicit-paper") == {
        "dimension": 128,
        "batch_size": 64,
        "positives": 1,
        "negatives": 5,
        "learning_rate": 0.001,
        "margin": 0.2,
        "temperature": 1,
    }


def test_a_start_outside_the_space_is_kept_as_it_is_and_so_are_other_tables():
    config = Config.of({"mlp": {"width": 7, "weight_decay": 0, "blocks": 3}, "nmf": {"ranks": [9]}})
    start = starting_values(config, "mlp")
    assert start["blocks"] == 3 and not {"width", "weight_decay"} & start.keys()
    assert Config.of(tables_with(config, "mlp", start)) == config
