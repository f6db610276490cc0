from types import SimpleNamespace

import pytest

from kg.graph.triples import Term, Triples
from pipelines.speed import transe


def test_both_sides_do_the_same_training(monkeypatch):
    """With one batch to an epoch, their order cannot differ, so the two must end at the same loss and ranks."""
    edges = sorted(
        (f"h{head}", "r", f"t{head % 5 * 9 + step}") for head in range(50) for step in range(1 + head * 7 % 9)
    )
    names = sorted({name for head, _, tail in edges for name in (head, tail)})
    triples = Triples(tuple(edges), {name: Term(name, "entity") for name in names}, {"r": Term("r", "relation")})
    clock = iter([0, 2, 10, 11, 20, 50])  # ours with the same loss, ours sampled, and stock
    monkeypatch.setattr(transe, "time", SimpleNamespace(perf_counter=clock.__next__))
    results = transe.measure(triples, epochs=4)
    assert (results["speed_up"], results["default_speed_up"]) == (15, 30)
    assert results["exact_loss"] == pytest.approx(results["stock_loss"], rel=1e-3)
    assert results["exact_mrr"] == pytest.approx(results["stock_mrr"], abs=0.02)
