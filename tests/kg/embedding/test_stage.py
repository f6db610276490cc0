import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch

from kg.embedding import stage, trainer
from kg.embedding.link_prediction import hold_out
from kg.embedding.numbering import NumberedGraph
from kg.embedding.settings import EmbeddingSettings
from kg.embedding.stage import embed, train_embeddings
from kg.errors import MirepoixError

QUICK = EmbeddingSettings(dimension=8, epochs=6, batch_size=32, negatives=16)


def contents(folder):
    return {path.name: path.read_bytes() for path in (folder / "embeddings").iterdir()}


def test_the_planted_pattern_is_found_and_counting_misses_it(planted_run):
    facts = planted_run.facts("embed")
    assert (facts["entities"], facts["relations"], facts["triples"], facts["held_out"]) == (97, 2, 420, 21)
    assert facts["link_prediction"]["transe"]["mrr"] > 0.45
    assert facts["link_prediction"]["frequency"]["mrr"] < 0.3
    assert len(facts["loss"]) == 30 and facts["loss"][-1] < facts["loss"][0]
    parts = facts["by_relation"].values()
    weighted = sum(part["held_out"] * part["transe"]["mrr"] for part in parts) / 21
    assert weighted == pytest.approx(facts["link_prediction"]["transe"]["mrr"])


def test_scoring_comes_before_the_held_out_triples_are_trained_on(planted, tmp_path, monkeypatch):
    events = []

    def fit(model, edges, *rest):
        events.append(set(map(tuple, edges.tolist())))
        return trainer.fit(model, edges, *rest)

    def rank_tails(score, test, *rest):
        events.append(set(map(tuple, test.tolist())))
        return np.ones(len(test))

    monkeypatch.setattr(stage, "fit", fit)
    monkeypatch.setattr(stage, "rank_tails", rank_tails)
    embed(planted, QUICK, 0, "cpu", tmp_path, tmp_path / "state")
    train, test, by_frequency, by_neighbours, last = events
    assert test == by_frequency == by_neighbours and not train & test
    assert train | test == last and len(last) == 420


def test_another_seed_holds_out_other_triples(planted):
    edges = NumberedGraph.of(planted).edges
    assert not np.array_equal(hold_out(edges, 0)[1], hold_out(edges, 1)[1])


@pytest.mark.parametrize(("model", "epochs_done"), [("TransE", 2), ("TransE", 7), ("TuckER", 3)])
def test_a_killed_run_resumes_to_the_same_bytes(planted, tmp_path, monkeypatch, model, epochs_done):
    settings = QUICK.model_copy(update={"model": model, "batch_size": 100})
    expected = embed(planted, settings, 3, "cpu", tmp_path / "whole", tmp_path / "unused")
    save, saved = trainer.save_checkpoint, []

    def save_then_die(*arguments):
        saved.append(save(*arguments))
        if len(saved) == epochs_done:
            raise KeyboardInterrupt

    monkeypatch.setattr(trainer, "save_checkpoint", save_then_die)
    with pytest.raises(KeyboardInterrupt):
        embed(planted, settings, 3, "cpu", tmp_path / "resumed", tmp_path / "state")
    assert embed(planted, settings, 3, "cpu", tmp_path / "resumed", tmp_path / "state") == expected
    assert len(saved) == 6 + 2
    assert contents(tmp_path / "resumed") == contents(tmp_path / "whole")


def test_another_process_gives_the_same_bytes_and_leaves_no_trace(planted_run, tmp_path):
    script = """
import logging, os, sys
from pathlib import Path
from kg.embedding.settings import EmbeddingSettings
from kg.embedding.stage import embed
from kg.graph.files import attribute_triples
logging.basicConfig(format="logged: %(message)s")
out = Path(sys.argv[2])
embed(attribute_triples(sys.argv[1]), EmbeddingSettings(dimension=16), 0, "cpu", out, out / "state")
assert "PYSTOW_HOME" not in os.environ and not logging.getLogger("pykeen").isEnabledFor(logging.INFO)
"""
    home = tmp_path / "home"
    home.mkdir()
    environment = {name: value for name, value in os.environ.items() if name != "PYSTOW_HOME"} | {"HOME": str(home)}
    done = subprocess.run(
        [sys.executable, "-c", script, planted_run.root, tmp_path], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert "logged:" not in done.stderr and done.stdout == ""
    assert contents(tmp_path) == contents(planted_run.root)
    assert list(home.iterdir()) == []


def test_the_seed_counts_and_the_callers_random_state_does_not(planted):
    first = train_embeddings(planted, QUICK, 0).entities
    before = torch.manual_seed(5).get_state()
    assert np.array_equal(train_embeddings(planted, QUICK, 0).entities, first)
    assert torch.equal(torch.get_rng_state(), before)
    assert not np.array_equal(train_embeddings(planted, QUICK, 1).entities, first)


def test_batches_that_add_up_to_one_step_still_learn(planted):
    vectors = train_embeddings(planted, EmbeddingSettings(dimension=16, epochs=4, batch_size=2), 0)
    assert [vectors.predict(name, "foodCategory", 1)[0].label for name in ("nut 3", "fish 7")] == ["nut", "fish"]


@pytest.mark.parametrize("model", ["TransE", "TuckER"])
def test_one_triple_is_embedded_but_not_scored(planted, tmp_path, model):
    settings = QUICK.model_copy(update={"model": model})
    facts = embed(replace(planted, edges=planted.edges[:1]), settings, 0, "cpu", tmp_path, tmp_path / "state")
    assert facts["link_prediction"] == {} and "needs 200" in facts["not_scored"]
    assert np.isfinite(np.load(tmp_path / "embeddings" / "entities.npy")).all()


def test_mistakes_are_named(planted):
    with pytest.raises(MirepoixError, match="no edges"):
        train_embeddings(replace(planted, edges=()), QUICK, 0)
    with pytest.raises(MirepoixError, match="--device cpu"):
        train_embeddings(planted, QUICK, 0, "abacus")
    with pytest.raises(ValueError, match="Did you mean 'RotatE'"):
        EmbeddingSettings(model="rotat")
