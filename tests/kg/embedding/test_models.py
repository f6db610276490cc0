import numpy as np
import pytest
import torch
from pykeen.models import TransE

from kg.embedding import models
from kg.embedding.numbering import EdgeGroups, NumberedGraph
from kg.embedding.objective import SharedTails
from kg.embedding.settings import MODELS, EmbeddingSettings
from kg.embedding.stage import train_embeddings
from kg.embedding.transe import STOCK_ARGUMENTS


@pytest.fixture
def pair(planted):
    """Our TransE and PyKEEN's, with the same trained weights."""
    ours, factory = train_embeddings(planted, EmbeddingSettings(dimension=8, epochs=5), 0).to_pykeen()
    stock = TransE(triples_factory=factory, embedding_dim=8, random_seed=0, **STOCK_ARGUMENTS)
    stock.load_state_dict(ours.state_dict())
    return ours, stock


@pytest.mark.parametrize("tails", [None, torch.tensor([4, 0, 9]), torch.tensor([[1, 2], [3, 4]])])
def test_the_matrix_product_gives_pykeens_scores(pair, tails):
    ours, stock = pair
    batch = torch.tensor([[0, 1], [7, 0]])
    torch.testing.assert_close(ours.score_t(batch, tails=tails), stock.score_t(batch, tails=tails))


def test_shared_tails_give_the_loss_and_gradient_of_one_row_per_triple(planted, pair):
    ours, stock = pair
    edges = NumberedGraph.of(planted).edges
    [fast] = SharedTails(edges, EmbeddingSettings()).losses(ours, np.random.default_rng(0))
    plain = torch.nn.functional.cross_entropy(stock.score_t(torch.tensor(edges[:, :2])), torch.tensor(edges[:, 2]))
    torch.testing.assert_close(fast, plain)
    torch.testing.assert_close(
        torch.autograd.grad(fast, list(ours.parameters())), torch.autograd.grad(plain, list(stock.parameters()))
    )


def test_the_sample_estimates_the_whole_normaliser_without_bias(planted, pair):
    edges, chosen, random = NumberedGraph.of(planted).edges, np.array([0]), np.random.default_rng(0)
    exact = SharedTails(edges, EmbeddingSettings()).loss(pair[0], chosen, random).exp().item()
    sampled = SharedTails(edges, EmbeddingSettings(negatives=20))
    estimates = [sampled.loss(pair[0], chosen, random).exp().item() for _ in range(200)]
    assert np.std(estimates) > 0
    assert np.mean(estimates) == pytest.approx(exact, rel=0.05)


def test_queries_group_tails_by_head_and_relation():
    queries = EdgeGroups(np.array([[2, 0, 5], [0, 1, 3], [2, 0, 1], [0, 0, 4]]))
    assert queries.pairs.tolist() == [[0, 0], [0, 1], [2, 0]]
    assert [part.tolist() for part in queries.tails(np.array([2, 0, 2]))] == [[0, 0, 1, 2, 2], [1, 5, 4, 1, 5]]


@pytest.mark.parametrize("name", MODELS)
def test_every_model_trains_and_comes_back_as_a_pykeen_model(planted, name):
    settings = EmbeddingSettings(model=name.upper(), dimension=4, epochs=1)
    vectors = train_embeddings(planted, settings, 0)
    model, factory = vectors.to_pykeen()
    assert name in [base.__name__ for base in type(model).__mro__]
    assert vectors.entities.dtype == np.float32 and (len(vectors.entities), len(vectors.relations)) == (97, 2)
    np.testing.assert_allclose(models.vectors_of(model)[0], vectors.entities, atol=1e-6)
    assert not np.allclose(models.vectors_of(models.new_model(factory, settings, 0))[0], vectors.entities)
    [link] = vectors.predict("apple", "foodCategory", top=1)
    labelled = [vectors.entry("apple").iri, vectors.entry("foodCategory").iri, link.iri]
    assert model.score_hrt(factory.map_triples(np.array([labelled]))).item() == pytest.approx(link.score, abs=1e-4)
