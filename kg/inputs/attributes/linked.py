"""Attributes in RDF, in any vocabulary."""

import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from pyoxigraph import Literal, NamedNode

from kg.graph import terms
from kg.inputs.attributes.statements import SYNONYMS, StatedAttributes, StatedValue
from kg.inputs.log import Ledger
from kg.inputs.rdf import read_rdf

_TYPE = f"{terms.RDF}type"
_LABELS = (
    f"{terms.RDFS}label",
    f"{terms.SKOS}prefLabel",
    "https://schema.org/name",
    "http://schema.org/name",
    "http://xmlns.com/foaf/0.1/name",
    f"{terms.RDF}value",
)
_STANDARD = tuple(terms.PREFIXES[prefix] for prefix in ("rdf", "rdfs", "skos", "owl", "dcterms", "prov", "void"))


def rdf_facts(path: Path, encoding: str, is_known: Callable[[str], bool], ledger: Ledger) -> StatedAttributes:
    """Each property of an ingredient is an attribute type. A triple's row is its position in the file."""
    triples = [(t.subject, t.predicate.value, t.object) for t in read_rdf(path, encoding)]
    labels: dict[Any, list[tuple[bool, int, str]]] = defaultdict(list)
    types: dict[Any, set[str]] = defaultdict(set)
    for subject, predicate, value in triples:
        if _is_label(predicate) and isinstance(value, Literal):
            is_foreign = not (value.language or "en").startswith("en")
            rank = _LABELS.index(predicate) if predicate in _LABELS else len(_LABELS)
            labels[subject].append((is_foreign, rank, value.value))
        elif predicate == _TYPE and isinstance(value, NamedNode):
            types[subject].add(value.value)

    def name(node: Any) -> str:
        if isinstance(node, Literal):
            return node.value.strip()
        if node in labels:
            return min(labels[node])[2].strip()
        return _local_name(node.value) if isinstance(node, NamedNode) else ""

    declared = {node for node, kinds in types.items() if "ingredient" in map(str.lower, map(_local_name, kinds))}
    declared |= {
        s for s, _, _ in triples if isinstance(s, NamedNode) and s.value.startswith(terms.PREFIXES["ingredient"])
    }
    edges = [(subject, value) for subject, predicate, value in triples if _is_attribute(predicate)]
    values = {value for _, value in edges}
    # In a file that does not say what its ingredients are, they are the things with attributes, other than values.
    ingredients = declared | {
        node
        for node in {subject for subject, _ in edges}
        if not (
            node in types and (declared or all(kind.startswith(_STANDARD[:2] + _STANDARD[3:]) for kind in types[node]))
        )
        and (node not in values or is_known(name(node)))
    }

    facts = StatedAttributes(path.name, cells_hold_lists=False)
    ledger.read += len(triples)
    for row, (subject, predicate, value) in enumerate(triples, 1):
        is_naming = predicate == _TYPE or _is_label(predicate)
        is_synonym = predicate == f"{terms.SKOS}altLabel"
        text = f"{name(subject)} {_local_name(predicate)} {name(value)}"
        if subject not in ingredients:
            if is_naming and subject in values:
                ledger.kept += 1
            else:
                ledger.drop(path.name, row, "not about an ingredient", text)
        elif not (is_naming or is_synonym or _is_attribute(predicate)):
            ledger.drop(path.name, row, "not an attribute", text)
        elif not (name(subject) and name(value)):
            ledger.drop(path.name, row, "a node without a name", text)
        else:
            label = SYNONYMS if is_synonym else _local_name(predicate)
            if re.search(r"\d\d", label):  # an opaque property, such as Wikidata's
                label = name(NamedNode(predicate))
            facts.statements.append(StatedValue(row, name(subject), () if is_naming else ((label, name(value)),)))
    return facts


def _is_label(predicate: str) -> bool:
    return predicate in _LABELS or predicate.endswith(("/name", "#name", "/label", "#label"))


def _is_attribute(predicate: str) -> bool:
    is_ours = predicate.startswith(terms.MP) and predicate.removeprefix(terms.MP) in terms.RESERVED
    return not (is_ours or predicate.startswith(_STANDARD) or _is_label(predicate) or predicate in terms.RECIPE_TERMS)


def _local_name(iri: str) -> str:
    return unquote(re.split("[/#:]", iri.rstrip("/#"))[-1])
