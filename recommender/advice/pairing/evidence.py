"""What the recipes and the graph say about a pairing, without the model, and the query that checks it."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from kg.foods.table import Food
from kg.graph.terms import GRAPH, attribute_iri, food_node, literal, shorten
from kg.sources.lore import LORE, has_lore
from kg.tables import MOLECULE, Molecule
from kg.totals import FEWER_THAN_THREE
from recommender.advice.flavours import shared_aromas
from recommender.advice.kitchen import FEW_RECIPES, Kitchen
from recommender.advice.pairing.cooks import cookbook
from recommender.advice.pairing.counts import Count, Pair, Tally
from recommender.advice.pairing.reasons import Reason
from recommender.advice.pairing.results import Evidence, Example, PairEvidence, SharedMolecule

EXAMPLES = 5

_COUNTS = """\
    VALUES ?fact {{ "{both}" "times chance" }}
    ?a rdfs:label ?given . ?b rdfs:label ?other .
    <{graph}> total:recipes ?all ; total:smallest ?smallest .
    OPTIONAL {{
      VALUES ?b {{ {others} }}
      ?pair total:pair ?b, ?a ; total:recipes ?both . ?a total:recipes ?with_a . ?b total:recipes ?with_b
    }}
    BIND (?both * ?all / (?with_a * ?with_b) AS ?ratio)
    BIND (IF(?fact = "times chance", IF(?ratio < 3, ROUND(10 * ?ratio) / 10, ROUND(?ratio)),
             IF(?smallest = 1, COALESCE(?both, 0), ?both)) AS ?count)
    BIND (IF(BOUND(?count), ?other, CONCAT(?other, ": {few}")) AS ?value)
    FILTER (?fact != "times chance" || ?both >= {enough})"""
_OWN = """\
    ?a rdfs:label ?given . ?b rdfs:label ?value .
    ?pair total:pair ?b, ?a ; total:ownRecipes ?count .
    BIND ("your own recipes with both" AS ?fact)"""
_OFTEN = """\
    ?a rdfs:label ?given .
    ?pair total:pair ?b, ?a .
    { ?pair total:leadingDish ?value ; total:leadingDishRecipes ?count }
    UNION { ?pair total:leadingCuisine ?value ; total:leadingCuisineRecipes ?count }
    BIND ("recipes with both, most often" AS ?fact)"""
_FACTS = """\
    ?a rdfs:label ?given ; ?property ?word .
    OPTIONAL { ?word rdfs:label ?label }
    FILTER (COALESCE(?label, ?word) = ?value)
    BIND (CONCAT(STRAFTER(STR(?property), "#"), ", model-labelled") AS ?fact)"""
_COOKS = """\
    VALUES (?order ?b) {{ (2 {candidate}) }}
    VALUES ?a {{ {given} }}
    ?a mp:pairsWith|^mp:pairsWith ?b ; rdfs:label ?given . ?b rdfs:label ?value .
    BIND ("pairsWith, model-labelled" AS ?fact)"""
_SHARED = """\
    {{ SELECT ?type ?shared (COUNT(?holder) AS ?count) WHERE {{
        VALUES ?type {{ {types} }}
        {candidate} ?type ?shared . ?holder ?type ?shared ; a mp:Ingredient .
        MINUS {{ ?shared fact:filler true }}
      }} GROUP BY ?type ?shared }}
    VALUES ?type {{ {types} }}
    VALUES ?a {{ {given} }}
    ?a ?type ?shared ; rdfs:label ?given .
    ?type rdfs:label ?fact . ?shared rdfs:label ?value .
    BIND (4 AS ?order)"""


def gather(kitchen: Kitchen, tally: Tally, given: list[int], candidate: int, reason: Reason) -> Evidence:
    pairs = tuple(_pair(kitchen, tally.of(column, candidate)) for column in given)
    rows, together = _rows_with(kitchen, candidate), pairs[0].recipes if len(given) == 1 else None
    held = np.sum([np.isin(rows, _rows_with_both(kitchen, column, candidate)) for column in given], axis=0)
    if len(given) > 1 and kitchen.recipe_matrix.shape[0] and not kitchen.own:
        together = int((held == len(given)).sum())
    return Evidence(pairs, together, _examples(kitchen, rows, held), _query(kitchen, given, candidate, reason))


def _kinds(kitchen: Kitchen, column: int) -> list[int]:
    names = set(cookbook().below(food.name)[1:]) if (food := kitchen.foods[column]) else set()
    return (
        [column, *(at for at, each in enumerate(kitchen.foods) if each and each.name in names)] if names else [column]
    )


def _rows_with(kitchen: Kitchen, column: int) -> np.ndarray:
    """The recipes that have the food or a kind of it."""
    return np.unique(np.concatenate([kitchen.rows_with(each) for each in _kinds(kitchen, column)]))


def _rows_with_both(kitchen: Kitchen, first: int, second: int) -> np.ndarray:
    """As in the totals, one food does not stand for both."""
    if not kitchen.recipes:
        return np.zeros(0, int)
    rows = np.intersect1d(_rows_with(kitchen, first), _rows_with(kitchen, second), assume_unique=True)
    either = sorted({*_kinds(kitchen, first), *_kinds(kitchen, second)})
    return rows[kitchen.recipe_matrix[rows][:, either].sum(axis=1) > 1]


def _query(kitchen: Kitchen, given: list[int], candidate: int, reason: Reason) -> str:
    """Its rows come in this order: the reason's counts, the reason's facts, the other counts, the shared values."""
    columns = (column for pair in (given, [candidate], *reason.pairs) for column in pair)
    nodes = {column: food_node(kitchen.names[column]) for column in columns}
    foods = {"candidate": nodes[candidate], "given": " ".join(nodes[column] for column in given)}

    def values(orders: Mapping[Pair, int]) -> str:
        rows = " ".join(f"({order} {nodes[first]} {nodes[second]})" for (first, second), order in orders.items())
        return f"    VALUES (?order ?a ?b) {{ {rows} }}\n"

    quoted = dict.fromkeys(reason.pairs, 1)
    pairs = {(column, candidate): 3 for column in given} | quoted
    counts = _COUNTS.format(
        both="recipes with both" if kitchen.totals.kinds else "recipes with both, by exact name",
        others=" ".join(dict.fromkeys(nodes[other] for _, other in pairs)),
        graph=GRAPH,
        few=FEWER_THAN_THREE,
        enough=FEW_RECIPES,
    )
    blocks = [values(pairs) + counts]
    blocks += [values(quoted) + body for body in (_OFTEN, *([_OWN] if kitchen.own else [])) if quoted]
    if reason.facts:
        rows = " ".join(f"(2 {food_node(name)} fact:{term} {literal(word)})" for name, term, word in reason.facts)
        blocks.append(f"    VALUES (?order ?a ?property ?value) {{ {rows} }}\n{_FACTS}")
    blocks += [_COOKS.format(**foods)] if has_lore(kitchen.dataset) else []
    types = _shared_types(kitchen)
    properties = " ".join(shorten(attribute_iri(attribute)) for attribute in types)
    blocks += [_SHARED.format(types=properties, **foods)] if types else []
    body = "\n  } UNION {\n".join(blocks)
    order = "ORDER BY ?order ?given ?fact ?count ?value"
    return f"SELECT DISTINCT ?given ?fact ?value ?count WHERE {{\n  {{\n{body}\n  }}\n}}\n{order}"


def _shared_types(kitchen: Kitchen) -> list[str]:
    """Two common foods share hundreds of partners and dishes, which says nothing of them."""
    lore = LORE if has_lore(kitchen.dataset) else ()
    return [attribute for attribute in kitchen.attributes if attribute not in lore]


def _dishes_with_both(first: Food, second: Food) -> tuple[str, ...]:
    book = cookbook()
    one, other = book.dishes_with(first.name), book.dishes_with(second.name)
    both = sorted((one[at] + other[at], at) for at in one.keys() & other.keys() if one[at] != other[at])
    return tuple(book.dishes[number].name for _, number in both[:EXAMPLES])


def _pair(kitchen: Kitchen, count: Count) -> PairEvidence:
    (column, candidate), totals, molecules = count[:2], kitchen.totals.by_kind, []
    for molecule in kitchen.shared_molecules(column, candidate):
        name = kitchen.molecule_names[molecule]
        flavours = kitchen.dataset.molecules.get(name, Molecule()).flavours
        molecules.append(SharedMolecule(name, flavours, int(kitchen.holders[molecule])))
    sizes = np.diff(kitchen.molecules.indptr)[[column, candidate]].tolist()
    first, second = kitchen.foods[column], kitchen.foods[candidate]
    if kitchen.recipes and not kitchen.own:
        rows = _rows_with_both(kitchen, column, candidate)
        cuisines = Counter(filter(None, (kitchen.recipes[row].cuisine for row in rows.tolist()))).most_common()
    else:
        cuisines = [leader] if (leader := totals.leader(totals.cuisines, column, candidate)) else []
    return PairEvidence(
        ingredient=kitchen.names[column],
        molecules=tuple(molecules),
        overlap=len(molecules) / (sum(sizes) - len(molecules)) if all(sizes) else None,
        shared={
            attribute: tuple(sorted({*kitchen.values(attribute, column)} & {*kitchen.values(attribute, candidate)}))
            for attribute in _shared_types(kitchen)
            if attribute != MOLECULE
        },
        recipes=totals.known(count.recipes),
        expected=float(totals.expected(column)[candidate]),
        cuisines=dict(cuisines),
        times_chance=count.ratio,
        aromas=shared_aromas(first, second) if first and second else (),
        own_recipes=kitchen.own.known(kitchen.own.by_kind.together(column, candidate)) if kitchen.own else None,
        at_least=count.at_least,
        dishes=_dishes_with_both(first, second) if first and second else (),
    )


def _examples(kitchen: Kitchen, rows: np.ndarray, held: np.ndarray) -> tuple[Example, ...]:
    """Different recipes with the candidate: those with most of the given ingredients first, then the shortest."""
    examples: dict[tuple[str, ...], Example] = {}
    for place in np.lexsort((np.diff(kitchen.recipe_matrix.indptr)[rows], -held)):
        if not held[place] or len(examples) == EXAMPLES:
            break
        recipe = kitchen.recipes[rows[place]]
        examples.setdefault(recipe.ingredients, Example(recipe.id, recipe.title, recipe.cuisine, recipe.ingredients))
    return tuple(examples.values())
