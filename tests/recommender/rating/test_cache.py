import numpy as np
import pytest

from kg.errors import MirepoixError
from recommender.rating.encoder import EmbeddingCache


def test_vectors_are_kept_by_model_and_text(tmp_path):
    EmbeddingCache(tmp_path).put("one", {"egg": np.array([0.5, 2])})
    cache = EmbeddingCache(tmp_path)
    assert {text: vector.tolist() for text, vector in cache.get("one", ["egg", "ham"]).items()} == {"egg": [0.5, 2]}
    assert cache.get("other", ["egg"]) == {}


def test_a_damaged_cache_says_what_to_do(tmp_path):
    cache = EmbeddingCache(tmp_path)
    cache.path.write_text("not a database" * 20)
    with pytest.raises(MirepoixError, match="delete it"):
        cache.get("one", ["egg"])
