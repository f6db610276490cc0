"""Telling the user which of a query's terms the graph does not have."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from pyoxigraph import Literal, NamedNode, Store

from kg.errors import did_you_mean
from kg.graph.terms import PREFIXES, RDFS, RECIPE_TERMS, SKOS, shorten

_MOST = 5
_BORROWED = RECIPE_TERMS | {f"{SKOS}altLabel", f"{SKOS}exactMatch"}  # terms that only some data sets use


def unknown_terms(
    store: Store, terms: Iterable[tuple[NamedNode | None, NamedNode | Literal]], unused: bool
) -> list[str]:
    """A sentence for each of the first few terms that match nothing. A term may come with its property.

    With `unused`, also for terms that are spelt right, but that this data set has no use for.
    """
    hints = (
        _unknown_iri(store, term, unused) if isinstance(term, NamedNode) else _unknown_text(store, predicate, term)
        for predicate, term in terms
    )
    return list(dict.fromkeys(islice(filter(None, hints), _MOST)))


def _unknown_iri(store: Store, iri: NamedNode, unused: bool) -> str | None:
    if any(_has(store, *pattern) for pattern in ((None, iri, None), (None, None, iri))):
        return None
    name = shorten(iri.value)
    if iri.value in _BORROWED or _has(store, iri, None, None):
        is_term = iri.value in _BORROWED or iri.value.startswith(PREFIXES["mp"])
        return f"{name} is defined, but this run's data never uses it." if unused and is_term else None
    prefix, _, local = name.partition(":")
    known = {*_labelled(store), *map(shorten, _BORROWED)}
    siblings = [other.partition(":")[2] for other in sorted(known) if other.startswith(f"{prefix}:")]
    if iri.value.startswith("http://schema.org/"):
        return f"{name} is not in the graph, which uses https://schema.org/."
    return f"{name} is not in the graph.{did_you_mean(local, set(siblings) - {local})}"


def _unknown_text(store: Store, predicate: NamedNode | None, text: Literal) -> str | None:
    if _has(store, None, predicate, text) or (predicate and not _has(store, None, predicate, None)):
        return None
    problem = f"Nothing has {shorten(predicate.value)} {text}." if predicate else f"{text} is not in the graph."
    label = NamedNode(f"{RDFS}label")
    for quad in chain(store.quads_for_pattern(None, label, text), store.quads_for_pattern(None, None, text)):
        owner = shorten(str(quad.subject).strip("<>"))
        relation = "a synonym" if quad.predicate.value == f"{SKOS}altLabel" else f"the {shorten(quad.predicate.value)}"
        return f"{problem} It is {relation} of {owner}."
    others = (quad.object for quad in store.quads_for_pattern(None, predicate or label, None))
    return problem + did_you_mean(text.value, sorted({other.value for other in others if isinstance(other, Literal)}))


def _has(
    store: Store, subject: NamedNode | None, predicate: NamedNode | None, value: NamedNode | Literal | None
) -> bool:
    return next(store.quads_for_pattern(subject, predicate, value), None) is not None


def _labelled(store: Store) -> Iterator[str]:
    for quad in store.quads_for_pattern(None, NamedNode(f"{RDFS}label"), None):
        yield shorten(str(quad.subject).strip("<>"))
