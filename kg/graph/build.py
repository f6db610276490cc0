"""From tidy tables to RDF. The `.ttl` files beside this one define the terms.

The Turtle is written as text, since a graph library takes many times as long to hold and sort it.
"""

import gzip
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from itertools import chain
from pathlib import Path

from pyoxigraph import RdfFormat, parse

from kg.errors import MirepoixError
from kg.foods.facts import foods_of
from kg.foods.table import food_table
from kg.graph import terms
from kg.graph.diets import diet_statements
from kg.graph.terms import (
    attribute_iri,
    food_node,
    ingredient_iri,
    literal,
    recipe_iri,
    shorten,
    value_iri,
    value_node,
)
from kg.sources.lore import NAMED_DISH, PAIRS_WITH, dishes_by_label, has_lore
from kg.tables import CATEGORY, CUISINE, FAMILY, MADE_FROM, MOLECULE, PROFILE, ROLE, SEASON, TASTE, Dataset

Statements = Iterator[tuple[str, str, str]]  # each term as Turtle spells it

_CLASSES = {MOLECULE: "Molecule", CATEGORY: "Category", CUISINE: "Cuisine", PROFILE: "Flavor"}
_LARDER_CLASSES = {TASTE: "Taste", ROLE: "Role", SEASON: "Season", FAMILY: "Family", MADE_FROM: "Basis"}
_LORE_CLASSES = {PAIRS_WITH: "Ingredient", NAMED_DISH: "Dish"}
_DISH_TERMS = ("dishCuisine", "dishCourse")


def write_graph(dataset: Dataset, run_folder: Path) -> dict[str, int]:
    """Write `graph/`, the same bytes for the same tables. Returns counts.

    A pack gets its graph gzipped. It has no file of recipes, and nor has a run with more than `MOST_RECIPES`.
    """
    turtle = ingredient_graph(dataset).encode(errors="replace")
    (run_folder / "graph").mkdir(parents=True, exist_ok=True)
    recipe_triples = 0
    if dataset.packed:
        (run_folder / terms.PACKED_FILE).write_bytes(gzip.compress(turtle, mtime=0))
    else:
        (run_folder / terms.INGREDIENTS_FILE).write_bytes(turtle)
    if not dataset.packed and len(dataset.recipes) <= terms.MOST_RECIPES:
        with (run_folder / terms.RECIPES_FILE).open("w", encoding="utf-8", errors="replace", newline="\n") as stream:
            for lines in _recipe_lines(dataset):
                stream.writelines(lines)
                recipe_triples += len(lines)
    return {
        "ingredient_triples": sum(1 for _ in parse(turtle, RdfFormat.TURTLE, lenient=True)),
        "attribute_triples": sum(len(values) for table in dataset.attributes.values() for values in table.values()),
        "recipe_triples": recipe_triples,
    }


def ingredient_graph(dataset: Dataset) -> str:
    """Everything but the recipes, the ontology included, as Turtle."""
    larder = is_larder(dataset)
    lore = has_lore(dataset)
    classes = _CLASSES | (_LARDER_CLASSES if larder else {}) | (_LORE_CLASSES if lore else {})
    reserved = terms.RESERVED | {*classes.values(), *(_DISH_TERMS if lore else ())}
    if taken := sorted(reserved & dataset.attributes.keys()):
        raise MirepoixError(f"The graph already uses the name {taken[0]!r}. Give that attribute type another name.")
    statements = chain(
        _ingredients(dataset),
        _attributes(dataset, classes),
        _values(dataset, classes),
        _molecules(dataset),
        diet_statements(dataset),
        _provenance(dataset),
        _kinds(dataset),
        _own_pairings(dataset),
        _dishes(dataset) if lore else (),
        wikidata_links(dataset) if larder else (),
    )
    return as_turtle(statements, "ontology.ttl", *["larder.ttl"] * larder, *["lore.ttl"] * lore)


def is_larder(dataset: Dataset) -> bool:
    """Whether its attributes come from the table of foods, as they also do in a run that started from the larder."""
    return dataset.name == "larder" or dataset.attributes.keys() >= _LARDER_CLASSES.keys()


def as_turtle(statements: Iterable[tuple[str, str, str]], *ontologies: str) -> str:
    """The prefixes, the named files of this folder, and the statements in sorted order."""
    subjects: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for subject, predicate, value in statements:
        subjects[subject][predicate].add(value)
    parts = [terms.TURTLE_PREFIXES]
    parts += [files("kg.graph").joinpath(name).read_text(encoding="utf-8") for name in ontologies]
    for subject, properties in sorted(subjects.items()):
        said = (f"{predicate} {', '.join(sorted(values))}" for predicate, values in sorted(properties.items()))
        parts.append(f"{subject} " + " ;\n    ".join(said) + " .\n")
    return "\n".join(parts)


def _ingredients(dataset: Dataset) -> Statements:
    for name in dataset.ingredients:
        node = food_node(name)
        yield node, "a", "mp:Ingredient"
        yield node, "rdfs:label", literal(name)
        yield from ((node, "skos:altLabel", literal(synonym)) for synonym in dataset.synonyms.get(name, ()))
        yield from ((node, "mp:hasPart", food_node(part)) for part in dataset.parts.get(name, ()))


def _attributes(dataset: Dataset, classes: dict[str, str]) -> Statements:
    spelt = cache(value_node)
    for attribute, table in dataset.attributes.items():
        relation = shorten(attribute_iri(attribute))
        if attribute not in classes:
            yield relation, "a", "owl:ObjectProperty"
            yield relation, "a", "mp:AttributeType"
            yield relation, "rdfs:label", literal(attribute)
            yield relation, "rdfs:comment", literal("An attribute type from the user's files.")
            yield relation, "rdfs:domain", "mp:Ingredient"
            yield relation, "rdfs:range", "mp:AttributeValue"
        to_foods = classes.get(attribute) == "Ingredient"
        for name, values in table.items():
            node = food_node(name)
            yield from ((node, relation, food_node(each) if to_foods else spelt(attribute, each)) for each in values)


def _values(dataset: Dataset, classes: dict[str, str]) -> Statements:
    """A class and a label for each value that an ingredient, a molecule or a recipe points to."""
    tables = {kind: table for kind, table in dataset.attributes.items() if classes.get(kind) != "Ingredient"}
    values = {(kind, value) for kind, table in tables.items() for row in table.values() for value in row}
    values |= {(MOLECULE, name) for name in dataset.molecules}
    values |= {(PROFILE, word) for molecule in dataset.molecules.values() for word in molecule.flavours}
    values |= {(CUISINE, recipe.cuisine) for recipe in dataset.recipes if recipe.cuisine}
    scheme, ingredients = f"<{terms.BASE}categories>", set(dataset.ingredients)
    yield scheme, "a", "skos:ConceptScheme"
    yield scheme, "rdfs:label", literal("Food categories")
    for attribute, value in values:
        node = value_node(attribute, value)
        yield node, "a", f"mp:{classes.get(attribute, 'AttributeValue')}"
        yield node, "rdfs:label", literal(value)
        if attribute == CATEGORY:
            yield node, "a", "skos:Concept"
            yield node, "skos:prefLabel", literal(value)
            yield node, "skos:inScheme", scheme
        elif attribute in (FAMILY, MADE_FROM) and attribute in classes and value in ingredients:
            yield node, "skos:closeMatch", food_node(value)


def _kinds(dataset: Dataset) -> Statements:
    """From each food to the nearest ingredients that it is a variety or a kind of."""
    table, foods = food_table(), foods_of(dataset)
    names = {food.name: name for name, food in foods.items()} | {name: name for name in foods.keys() & table.foods}
    above = {
        name: {names[each.name] for each in table.ancestors(food) if each.name in names} - {name}
        for name, food in foods.items()
    }
    for name, kinds in above.items():
        nearest = kinds.difference(*(above[kind] for kind in kinds))
        yield from ((food_node(name), "skos:broader", food_node(kind)) for kind in nearest)


def _dishes(dataset: Dataset) -> Statements:
    known = dishes_by_label()
    for label in known.keys() & set().union(*dataset.attributes[NAMED_DISH].values()):
        node, cuisine = value_node(NAMED_DISH, label), value_node(CUISINE, known[label].cuisine)
        yield node, "mp:dishCuisine", cuisine
        yield node, "mp:dishCourse", literal(known[label].course)
        yield cuisine, "a", "mp:Cuisine"
        yield cuisine, "rdfs:label", literal(known[label].cuisine)


def _own_pairings(dataset: Dataset) -> Statements:
    """They are not embedded: they act as the user said, and on nothing else."""
    for pairing in dataset.pairings:
        first, second = food_node(pairing.food), food_node(pairing.partner)
        relation = "mp:likedWith" if pairing.liked else "mp:dislikedWith"
        yield first, relation, second
        yield second, relation, first


def _molecules(dataset: Dataset) -> Statements:
    for name, molecule in dataset.molecules.items():
        node = value_node(MOLECULE, name)
        yield from ((node, "mp:casNumber", literal(number)) for number in molecule.cas)
        yield from ((node, "mp:moleculeFlavor", value_node(PROFILE, word)) for word in molecule.flavours)
        if molecule.pubchem is not None:
            yield node, "skos:exactMatch", f"pubchem:CID{molecule.pubchem}"


def wikidata_links(dataset: Dataset) -> Statements:
    for name, food in foods_of(dataset).items():
        if food.wikidata:
            yield food_node(name), "skos:closeMatch", f"wd:{food.wikidata}"


def _provenance(dataset: Dataset) -> Statements:
    graph = f"<{terms.GRAPH}>"
    yield graph, "a", "void:Dataset"
    yield graph, "a", "prov:Entity"
    yield graph, "dcterms:title", literal(f"Mirepoix graph of {dataset.name}")
    yield graph, "void:uriSpace", literal(terms.BASE)
    yield graph, "void:vocabulary", f"<{terms.MP.rstrip('#')}>"
    yield from ((graph, "rdfs:comment", literal(note)) for note in dataset.notes)
    for number, source in enumerate(dataset.sources, 1):
        node = f"<{terms.GRAPH}/source{number}>"
        yield graph, "prov:wasDerivedFrom", node
        yield node, "a", "prov:Entity"
        yield node, "dcterms:title", literal(source.title)
        yield node, "dcterms:bibliographicCitation", literal(source.credit)
        yield node, "dcterms:rights", literal(source.licence)
        yield node, "mp:commercialUse", str(source.commercial_use).lower()
        if source.url:
            yield node, "dcterms:source", f"<{source.url}>"
        if source.licence_url:
            yield node, "dcterms:license", f"<{source.licence_url}>"
            yield graph, "dcterms:license", f"<{source.licence_url}>"


def _recipe_lines(dataset: Dataset) -> Iterator[list[str]]:
    """Each recipe's N-Triples. There can be millions of lines, so they are never held in a graph.

    Apart from `a schema:Recipe`, only `terms.RECIPE_TERMS` are used, so other queries need not load the recipes.
    """
    schema = terms.SCHEMA
    uses = {name: f"<{schema}recipeIngredient> <{ingredient_iri(name)}>" for name in dataset.ingredients}
    for recipe in dataset.recipes:
        facts = [f"<{terms.RDF}type> <{schema}Recipe>", *(uses[name] for name in recipe.ingredients)]
        if recipe.title:
            facts.append(f"<{schema}name> {literal(recipe.title)}")
        if recipe.cuisine:
            facts.append(f"<{schema}recipeCuisine> <{value_iri(CUISINE, recipe.cuisine)}>")
        if recipe.split:
            facts.append(f"<{terms.MP}recipeSplit> {literal(recipe.split)}")
        subject = recipe_iri(recipe.id)
        yield [f"<{subject}> {fact} .\n" for fact in facts]
