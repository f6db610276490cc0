"""Which parts of the graph a query can see, so that the others need not be loaded.

A recipe, a pair and a group are only ever subjects, and each has properties of its own. So the patterns around a
variable narrow what it can stand for. Whatever is not understood narrows nothing, and then more is loaded.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Flag, auto
from typing import Any

from pyoxigraph import Literal, NamedNode
from pyparsing import ParseResults
from rdflib import BNode, URIRef, Variable
from rdflib.plugins.sparql.parserutils import CompValue

from kg.graph.derived import nutrient_terms
from kg.graph.terms import PREFIXES, RDF, RDFS, RECIPE_TERMS, SCHEMA, TOTAL, food_node, shorten

Constant = NamedNode | Literal


class Subject(Flag):
    THING = auto()  # an ingredient, a value or anything else that is always loaded
    RECIPE = auto()
    PAIR = auto()
    GROUP = auto()  # a cuisine's or a kind of dish's total, or an ingredient's within one
    ANY = THING | RECIPE | PAIR | GROUP


_TYPE = f"{RDF}type"
_SUBJECTS = {
    _TYPE: Subject.THING | Subject.RECIPE,
    **dict.fromkeys(RECIPE_TERMS, Subject.RECIPE),
    **{TOTAL + name: Subject.THING | Subject.PAIR | Subject.GROUP for name in ("recipes", "ownRecipes")},
    **{TOTAL + name: Subject.GROUP for name in ("cuisine", "dish", "food", "inCuisine", "inDish")},
    **{f"{TOTAL}leading{kind}{end}": Subject.PAIR for kind in ("Cuisine", "Dish") for end in ("", "Recipes")},
    f"{TOTAL}pair": Subject.PAIR,
}


@dataclass
class Needs:
    """What has to be loaded, beside the foods and their facts."""

    recipes: bool = False
    counts: bool = False  # of the graph and of each ingredient
    nutrients: bool = False
    groups: bool = False
    all_pairs: bool = False
    pairs_of: set[str] = field(default_factory=set)  # ingredients, as `food_node` spells them


@dataclass
class _Scope:
    """What the patterns that must match say about their variables."""

    kinds: dict[Any, Subject] = field(default_factory=dict)
    foods: dict[Any, set[str]] = field(default_factory=dict)  # if the variable is an ingredient, it is one of these
    anchors: dict[Any, set[str]] = field(default_factory=dict)  # if it is a pair, it has one of these
    iris: dict[Any, set[str | None]] = field(default_factory=dict)  # those that VALUES gives it

    def copy(self) -> "_Scope":
        return _Scope(dict(self.kinds), dict(self.foods), dict(self.anchors), dict(self.iris))


class Terms:
    """Reads constants out of rdflib's parse tree."""

    def __init__(self, prefixes: Mapping[str, str]) -> None:
        self._prefixes = prefixes

    def constant(self, node: Any) -> Constant | None:
        """The IRI or the string that `node` stands for. None for variables, numbers and everything else."""
        try:
            if isinstance(node, URIRef):
                return None if "\ufffd" in node else NamedNode(node)
            if isinstance(node, CompValue) and node.name == "pname":
                return NamedNode(self._prefixes[node.prefix or ""] + (node.localname or ""))
            if isinstance(node, CompValue) and node.name == "literal" and not node.datatype:
                return None if "\ufffd" in node.string else Literal(str(node.string), language=node.lang)
        except ValueError:  # A relative or malformed IRI is the engine's to resolve or report.
            pass
        return None

    def iri(self, node: Any) -> str | None:
        found = self.constant(node)
        return found.value if isinstance(found, NamedNode) else None


def needs_of(body: CompValue, terms: Terms) -> Needs:
    reader = _Reader(terms)
    scope = reader.query(body)
    if body.name == "DescribeQuery":
        for node in body.var or [*scope.kinds, *[None] * _has_other_variables(body, scope)]:
            reader.need(reader.kind(node, scope), None, scope.anchors.get(node) if _is_variable(node) else None)
    return reader.needs


class _Reader:
    def __init__(self, terms: Terms) -> None:
        self._terms, self.needs = terms, Needs()

    def query(self, node: CompValue) -> _Scope:
        for name, part in node.items():
            if name != "where":
                self._expression(part, _Scope())
        return self._group(node.where, _Scope()) if node.where is not None else _Scope()

    def kind(self, node: Any, scope: _Scope) -> Subject:
        if _is_variable(node):
            return scope.kinds.get(node, Subject.ANY)
        if (found := self._terms.constant(node)) is None:
            return Subject.ANY
        return Subject.RECIPE if found.value.startswith(PREFIXES["recipe"]) else Subject.THING

    def need(self, kinds: Subject, predicate: str | None, anchors: set[str] | None) -> None:
        """Note a pattern whose subject is one of `kinds`. `predicate` is None if it could be any."""
        kinds &= _subjects(predicate)
        self.needs.recipes |= Subject.RECIPE in kinds
        self.needs.groups |= Subject.GROUP in kinds
        self.needs.counts |= Subject.THING in kinds and (predicate is None or predicate.startswith(TOTAL))
        self.needs.nutrients |= Subject.THING in kinds and (predicate is None or predicate in nutrient_terms())
        if Subject.PAIR in kinds:
            self.needs.all_pairs |= anchors is None
            self.needs.pairs_of |= anchors or set()

    def _group(self, group: CompValue, outer: _Scope) -> _Scope:
        """OPTIONAL and MINUS are narrowed only by what stands before them in their own group."""
        if group.name == "SubSelect":
            self.query(group)
            return _Scope()
        parts, whole, own = group.part or [], outer.copy(), _Scope()
        self._narrow(whole, parts)
        for part in parts:
            self._narrow(own, [part])
            if part.name == "TriplesBlock":
                for triple in triples_of(part):
                    self._pattern(*triple, whole)
            elif part.name in ("OptionalGraphPattern", "MinusGraphPattern"):
                self._group(part.graph, own)
            elif part.name in ("GroupOrUnionGraphPattern", "GraphGraphPattern"):
                for inner in flatten([part.graph]):
                    self._group(inner, whole)
            elif part.name != "Filter":
                self._expression(part, own)
        for part in parts:
            if part.name == "Filter":
                self._expression(part, own)
        return whole

    def _expression(self, node: Any, scope: _Scope) -> None:
        for item in flatten([node]):
            if isinstance(item, CompValue) and item.name in ("Builtin_EXISTS", "Builtin_NOTEXISTS"):
                self._group(item.graph, scope)
            elif isinstance(item, CompValue):
                self._expression(list(item.values()), scope)

    def _narrow(self, scope: _Scope, parts: list[CompValue]) -> None:
        def limit(node: Any, kinds: Subject) -> None:
            if _is_variable(node):
                scope.kinds[node] = scope.kinds.get(node, Subject.ANY) & kinds

        for part in parts:
            if part.name == "InlineData":
                width, cells = len(part.var or ()), flatten(part.value or [])
                for place, variable in enumerate(part.var or ()):
                    if None not in (iris := [self._terms.iri(cell) for cell in cells[place::width]]):
                        scope.iris[variable] = set(iris)
                        scope.foods[variable] = {shorten(str(iri)) for iri in iris}
                        is_recipe = any(node.startswith("recipe:") for node in scope.foods[variable])
                        limit(variable, Subject.THING | Subject.RECIPE if is_recipe else Subject.THING)
        triples = [triple for part in parts if part.name == "TriplesBlock" for triple in triples_of(part)]
        for subject, path, value in triples:
            if (predicates := self._plain(path)) is None:
                continue
            kinds, found = Subject(0), self._terms.constant(value)
            for predicate in predicates:
                kinds |= _subjects(predicate)
            if predicates == [_TYPE] and found is not None:
                kinds = Subject.RECIPE if found.value == f"{SCHEMA}Recipe" else Subject.THING
            limit(subject, kinds)
            limit(value, Subject.THING)
            if predicates == [f"{RDFS}label"] and isinstance(found, Literal) and _is_variable(subject):
                scope.foods[subject] = {food_node(found.value)}
        for subject, path, value in triples:
            if self._plain(path) == [f"{TOTAL}pair"] and _is_variable(subject):
                foods, known = self._foods(value, scope), scope.anchors.get(subject)
                if foods is not None and (known is None or len(foods) < len(known)):
                    scope.anchors[subject] = foods

    def _pattern(self, subject: Any, path: Any, value: Any, scope: _Scope) -> None:
        if (predicates := self._plain(path)) is not None:
            anchors = scope.anchors.get(subject) if _is_variable(subject) else None
            kinds, found = self.kind(subject, scope), self._terms.constant(value)
            if predicates == [_TYPE] and found is not None and found.value != f"{SCHEMA}Recipe":
                kinds &= Subject.THING
            if predicates == [None] and anchors is None and found is not None:
                anchors = self._foods(value, scope) if isinstance(found, NamedNode) else None
            for predicate in scope.iris.get(path, predicates) if _is_variable(path) else predicates:
                self.need(kinds, predicate, anchors)
            return
        ends = self.kind(subject, scope) & self.kind(value, scope)
        for step in walk(path):
            if step.name == "PathNegatedPropertySet" or (step.mod in ("*", "?") and ends != Subject.THING):
                self.need(Subject.ANY, None, None)  # A path of no steps matches every node.
            elif step.name == "PathElt" and not (isinstance(step.part, CompValue) and step.part.name != "pname"):
                is_other_class = self._terms.iri(value) not in (None, f"{SCHEMA}Recipe") and _is_forward(path)
                predicate = self._terms.iri(step.part)
                self.need(Subject.THING if predicate == _TYPE and is_other_class else Subject.ANY, predicate, None)

    def _plain(self, path: Any) -> list[str | None] | None:
        """The properties of a path that is one step forward, with None for a variable. None for any other path."""
        if not isinstance(path, CompValue) or path.name == "pname":
            return [self._terms.iri(path)]
        steps = [unwrap(branch) for branch in path.part]
        if any(isinstance(step, CompValue) and step.name != "pname" for step in steps):
            return None
        return [self._terms.iri(step) for step in steps]

    def _foods(self, node: Any, scope: _Scope) -> set[str] | None:
        if _is_variable(node):
            return scope.foods.get(node)
        return None if (iri := self._terms.iri(node)) is None else {shorten(iri)}


def _subjects(predicate: str | None) -> Subject:
    return Subject.ANY if predicate is None else _SUBJECTS.get(predicate, Subject.THING)


def _is_variable(node: Any) -> bool:
    return isinstance(node, Variable | BNode)


def _is_forward(path: Any) -> bool:
    return all(step.name != "PathEltOrInverse" for step in walk(path))


def _has_other_variables(body: CompValue, scope: _Scope) -> bool:
    leaves = (leaf for node in walk(body) for leaf in flatten(list(node.values())))
    return any(isinstance(leaf, Variable) and leaf not in scope.kinds for leaf in leaves)


def triples_of(block: CompValue) -> Iterator[tuple[Any, Any, Any]]:
    parts = flatten(block.triples)
    return zip(parts[::3], parts[1::3], parts[2::3], strict=True)


def walk(tree: Any) -> Iterator[CompValue]:
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        if isinstance(node, CompValue):
            yield node
            waiting.extend(reversed(list(node.values())))
        elif isinstance(node, list | ParseResults):
            waiting.extend(reversed(list(node)))


def flatten(items: Any) -> list[Any]:
    return [leaf for item in items for leaf in flatten(item)] if isinstance(items, list | ParseResults) else [items]


def unwrap(node: Any) -> Any:
    """The operand inside a path or an expression that has no operator."""
    while isinstance(node, CompValue) and list(node) in (["expr"], ["part"]):
        inner = flatten(list(node.values()))
        if len(inner) != 1 or node.name in ("PathEltOrInverse", "PathNegatedPropertySet"):
            break
        node = inner[0]
    return node
