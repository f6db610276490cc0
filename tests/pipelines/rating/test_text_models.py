import os
import shutil

import numpy as np
import pandas as pd
import pytest

from kg.errors import MirepoixError
from pipelines.rating.chain import RatingRequest, run_rating
from recommender import Rater
from recommender.rating.corpus import RatingFiles
from recommender.rating.encoder import EmbeddingCache, Encoder
from recommender.rating.features import RecipeText
from recommender.rating.settings import BERT, RatingSettings, has_transformers

pytestmark = pytest.mark.skipif(not has_transformers() and os.environ.get("CI") != "true", reason="needs [bert]")


def test_real_bert_knows_oils_from_fruit_and_is_cached(tmp_path):
    import torch
    from transformers import AutoModel, AutoTokenizer

    lists = (["olive oil"], ["vegetable oil"], ["strawberry"], ["canned chicken", "green chilies", "cream cheese"])
    recipes, cache = [RecipeText.of(lines) for lines in lists], EmbeddingCache(tmp_path)
    vectors = Encoder(BERT, cache)(recipes)
    assert vectors.shape == (4, 768)
    olive, vegetable, strawberry, dish = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    assert olive @ vegetable > olive @ strawberry + 0.1

    tokens = AutoTokenizer.from_pretrained(BERT, local_files_only=True)(recipes[3].sentence, return_tensors="pt")
    with torch.no_grad():
        plain = AutoModel.from_pretrained(BERT, local_files_only=True)(**tokens).last_hidden_state[0].mean(0).numpy()
    assert dish @ plain / np.linalg.norm(plain) > 0.999

    again = Encoder(BERT, cache)
    again._loaded = None  # Any use of the network would now fail.
    assert np.array_equal(again(recipes[::-1]), vectors[::-1])


def test_a_run_carries_its_text_model(ratings_file, tmp_path, no_report):
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    foods = sorted(
        {word for cell in pd.read_csv(ratings_file)["ingredients"] for word in cell.replace(",", "").split()}
    )
    tokens, folder = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ",", *foods], tmp_path / "tiny"
    torch.manual_seed(0)
    shape = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    BertModel(BertConfig(vocab_size=len(tokens), **shape)).save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(tokens))
    BertTokenizer.from_pretrained(folder).save_pretrained(folder)

    request = RatingRequest(RatingFiles(ratings_file), tmp_path / "out", ["bert"], RatingSettings(bert=str(folder)))
    run = run_rating(request).root.rename(tmp_path / "moved")
    for gone in folder, tmp_path / "cache":
        shutil.rmtree(gone)
    row = pd.read_csv(run / "tables/predictions.csv").iloc[0]
    rater = Rater.load(run)
    assert rater.rate(row["foods"]).rating == pytest.approx(row["prediction"], abs=0.02)
    assert rater.rate("celery, rice, egg, milk, onion").effects[0].ingredient == "celery"


def test_a_folder_without_a_model_is_an_error(tmp_path):
    with pytest.raises(MirepoixError, match="Cannot load the text model"):
        Encoder(str(tmp_path))([RecipeText.of(["egg"])])
