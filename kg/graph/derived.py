"""The parts of the graph that are worked out when it is opened, so that a run of any age has them, and so has a pack.

`derived.ttl` defines their terms. They come from the same table of foods and the same totals as advice does, so a
query that checks a reason sees the reason's own figures.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import cache, cached_property
from importlib.resources import files
from itertools import chain, islice
from typing import TYPE_CHECKING

from pyoxigraph import RdfFormat, parse

from kg.foods.facts import filler_molecules, foods_of, non_foods
from kg.foods.table import TASTES, food_table
from kg.graph.build import Statements, as_turtle, is_larder, wikidata_links
from kg.graph.terms import GRAPH, TURTLE_PREFIXES, food_node, literal, value_node
from kg.runs.files import read_json
from kg.runs.reader import Run
from kg.tables import MOLECULE, Dataset

if TYPE_CHECKING:
    import numpy as np

    from kg.totals import Grouping, Totals

_NODES_AT_ONCE = 5000
_NUTRIENT_TERMS = "nutrients.ttl"


def fact_graph(run: Run, nutrients: bool = True) -> bytes:
    """What the tables say about the run's ingredients, as Turtle."""
    dataset = Dataset.load(run, recipes=False)
    links = () if is_larder(dataset) else wikidata_links(dataset)  # The larder's file has them.
    facts = as_turtle(chain(_facts(dataset), links), "derived.ttl", _NUTRIENT_TERMS).encode(errors="replace")
    return facts + nutrient_graph(run) if nutrients else facts


def nutrient_graph(run: Run) -> bytes:
    from kg.graph.nutrients import nutrient_facts

    return as_turtle(nutrient_facts(Dataset.load(run, recipes=False))).encode(errors="replace")


@cache
def nutrient_terms() -> frozenset[str]:
    """The properties that `nutrient_graph` uses."""
    ontology = files("kg.graph").joinpath(_NUTRIENT_TERMS).read_bytes()
    return frozenset(quad.subject.value for quad in parse(ontology, RdfFormat.TURTLE))


def _facts(dataset: Dataset) -> Statements:
    """A key molecule gets no class, so that `mp:Molecule` stays the source's own list."""
    foods, text, molecule_node = foods_of(dataset), cache(literal), cache(lambda name: value_node(MOLECULE, name))
    for taste in TASTES:
        meaning = f"How {taste} the ingredient is: 1 noticeable, 2 clear, 3 dominant. Model-labelled."
        yield f"fact:{taste}", "a", "owl:DatatypeProperty"
        yield f"fact:{taste}", "rdfs:label", text(f"fact:{taste}")
        yield f"fact:{taste}", "rdfs:comment", text(meaning)
    for name, food in foods.items():
        node = food_node(name)
        words = {"taste": food.tastes, "aroma": food.aromas, "season": food.seasons, "role": food.roles}
        for term, values in (words | {"homeCuisine": food.cuisines, "origin": ["model-labelled"]}).items():
            yield from ((node, f"fact:{term}", text(value)) for value in values)
        yield from ((node, f"fact:{taste}", str(strength)) for taste, strength in food.tastes.items())
        yield from ((node, "fact:keyMolecule", molecule_node(molecule)) for molecule in food.molecules)
    for name in non_foods(dataset):
        yield food_node(name), "fact:notFood", "true"
        if name not in foods:
            yield food_node(name), "fact:origin", text("model-labelled")
    labelled = set(dataset.molecules).union(*dataset.attributes.get(MOLECULE, {}).values())
    for name in {molecule for food in foods.values() for molecule in food.molecules}:
        node, odorant = molecule_node(name), food_table().molecules[name]
        if name not in labelled:
            yield node, "rdfs:label", text(name)
        yield from ((node, "fact:odour", text(word)) for word in odorant.odours)
        yield from ((node, "fact:aroma", text(word)) for word in odorant.aromas)
    yield from ((molecule_node(name), "fact:filler", "true") for name in filler_molecules(dataset))


class TotalsGraph:
    """A run's totals, as pieces of Turtle. No count that a pack has dropped gets a triple."""

    def __init__(self, run: Run) -> None:
        self._run = run

    def foods(self) -> Iterator[bytes]:
        """The recipes of the whole graph, and of each ingredient."""
        lines = []
        for term, totals in self._totals.items():
            floor = "total:smallest" if term == "total:recipes" else "total:ownSmallest"
            lines.append(f"<{GRAPH}> {term} {totals.recipes} ; {floor} {totals.floor}")
            counts = zip(self._nodes, totals.foods.tolist(), strict=True)
            lines += [f"{node} {term} {count}" for node, count in counts if totals.known(count) is not None]
        yield from _pieces(lines)

    def groups(self) -> Iterator[bytes]:
        """The recipes of each cuisine and kind of dish, and of each ingredient within one."""
        counts: dict[str, str] = {}
        for term, totals in self._totals.items():
            for kind, grouping in _groupings(totals):
                for name, size, foods in zip(grouping.names.tolist(), grouping.sizes, grouping.foods, strict=True):
                    within = f"total:in{kind} {literal(name)} ; total:food"
                    found = {f"{within} {self._nodes[column]}": foods[column] for column in foods.nonzero()[0]}
                    for about, count in {f"total:{kind.lower()} {literal(name)}": size, **found}.items():
                        counts[about] = f"{counts.get(about, '')} ; {term} {count}"
        yield from _pieces(f"_:g{number} {about}{said}" for number, (about, said) in enumerate(counts.items()))

    def pairs(self, of: str | None = None, without: Collection[str] = ()) -> Iterator[bytes]:
        """Every pair, or those that have the ingredient `of`, but none that has one of `without`. Both are nodes."""
        import numpy as np

        if of is not None and of not in self._columns:
            return
        keys, width = self._keys, len(self._nodes)
        if of is not None:
            others, column = np.arange(width), self._columns[of]
            wanted = np.minimum(others, column) * width + np.maximum(others, column)
            keys = wanted[_found(wanted, keys)[0]]
        skipped = [self._columns[node] for node in without if node in self._columns]
        keys = keys[~(np.isin(keys // width, skipped) | np.isin(keys % width, skipped))]
        for start in range(0, len(keys), _NODES_AT_ONCE):
            chosen = keys[start : start + _NODES_AT_ONCE]
            lines = [f"_:p{k} total:pair {self._nodes[k // width]}, {self._nodes[k % width]}" for k in chosen.tolist()]
            for term, totals in self._totals.items():
                rows, places = _found(chosen, totals.keys)
                for row, count in zip(rows.tolist(), totals.pair_counts[places].tolist(), strict=True):
                    lines[row] += f" ; {term} {count}"
                for kind, grouping in _groupings(totals) if term == "total:recipes" else ():
                    names, lead = [*map(literal, grouping.names.tolist())], f"total:leading{kind}"
                    leaders, counts = grouping.leader[places].tolist(), grouping.leader_counts[places].tolist()
                    for row, leader, count in zip(rows.tolist(), leaders, counts, strict=True):
                        if count:
                            lines[row] += f" ; {lead} {names[leader]} ; {lead}Recipes {count}"
            yield from _pieces(lines)

    @property
    def pair_count(self) -> int:
        return len(self._keys)

    @property
    def floor(self) -> int:
        return max(totals.floor for totals in self._totals.values())

    @cached_property
    def _totals(self) -> dict[str, "Totals"]:
        from kg.totals import stored_totals

        counts = (totals.by_kind for totals in stored_totals(self._run))
        return dict(zip(("total:recipes", "total:ownRecipes"), counts, strict=False))

    @cached_property
    def _keys(self) -> "np.ndarray":
        import numpy as np

        first, *other = (totals.keys for totals in self._totals.values())
        return np.union1d(first, other[0]) if other else first

    @cached_property
    def _nodes(self) -> list[str]:
        return [food_node(name) for name in read_json(self._run.file("tables/ingredients.json"))]

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {node: column for column, node in enumerate(self._nodes)}


def _found(wanted: "np.ndarray", keys: "np.ndarray") -> tuple["np.ndarray", "np.ndarray"]:
    """Which of `wanted` are among the sorted `keys`, and where."""
    places = keys.searchsorted(wanted)
    rows = (keys.searchsorted(wanted, "right") > places).nonzero()[0]
    return rows, places[rows]


def _groupings(totals: "Totals") -> tuple[tuple[str, "Grouping"], ...]:
    return ("Cuisine", totals.cuisines), ("Dish", totals.dishes)


def _pieces(lines: Iterable[str]) -> Iterator[bytes]:
    waiting = iter(lines)
    while block := list(islice(waiting, _NODES_AT_ONCE)):
        yield (TURTLE_PREFIXES + " .\n".join(block) + " .\n").encode(errors="replace")
