"""The graph's namespaces, and the IRI of every thing in it. An IRI depends on the name alone, so runs agree."""

import re
from urllib.parse import quote

BASE = "https://mirepoix.example/"  # `.example` is reserved (RFC 2606): these IRIs are names, not addresses.
MP = f"{BASE}ontology#"
# A user's attribute types are named in `MP`, so these two keep their terms apart from it.
FACT = f"{BASE}fact#"  # what the table of foods says
TOTAL = f"{BASE}total#"  # numbers of recipes
GRAPH = f"{BASE}graph"
RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
SCHEMA = "https://schema.org/"
XSD = "http://www.w3.org/2001/XMLSchema#"
PUBCHEM = "http://rdf.ncbi.nlm.nih.gov/pubchem/compound/"

PREFIXES = {
    "mp": MP,
    "fact": FACT,
    "total": TOTAL,
    "rdf": RDF,
    "rdfs": RDFS,
    "skos": SKOS,
    "schema": SCHEMA,
    "xsd": XSD,
    "owl": "http://www.w3.org/2002/07/owl#",
    "dcterms": "http://purl.org/dc/terms/",
    "prov": "http://www.w3.org/ns/prov#",
    "void": "http://rdfs.org/ns/void#",
    "pubchem": PUBCHEM,
    "wd": "http://www.wikidata.org/entity/",
    "ingredient": f"{BASE}ingredient/",
    "molecule": f"{BASE}value/flavorMolecule/",
    "category": f"{BASE}value/foodCategory/",
    "cuisine": f"{BASE}value/cuisine/",
    "flavor": f"{BASE}value/flavorProfile/",
    "taste": f"{BASE}value/taste/",
    "role": f"{BASE}value/role/",
    "season": f"{BASE}value/season/",
    "family": f"{BASE}value/family/",
    "madeFrom": f"{BASE}value/madeFrom/",
    "dish": f"{BASE}value/namedDish/",
    "diet": f"{BASE}diet/",
    "recipe": f"{BASE}recipe/",
}
TURTLE_PREFIXES = "".join(f"@prefix {prefix}: <{namespace}> .\n" for prefix, namespace in PREFIXES.items())

# What a user's attribute type may not be called: the ontology's other terms, and the two kinds in `kg.graph.triples`.
RESERVED = frozenset(
    {"Ingredient", "AttributeType", "AttributeValue", "Molecule", "Category", "Cuisine", "Flavor", "Diet"}
    | {"casNumber", "moleculeFlavor", "hasPart", "recipeSplit", "commercialUse", "likedWith", "dislikedWith"}
    | {"suitsDiet", "dietContains", "dietMadeOf", "dietOrigin"}
    | {"ingredient", "relation"}
)

INGREDIENTS_FILE = "graph/ingredients.ttl"
PACKED_FILE = f"{INGREDIENTS_FILE}.gz"  # what a pack has in its place
MOST_RECIPES = 1_000_000  # With more, the graph has their totals only: as RDF, a million take 1.5 GB.
MOST_PAIRS = 400_000  # With more, a query must name a food of the pairs that it reads.
RECIPES_FILE = "graph/recipes.nt"
RECIPE_TERMS = frozenset(
    {f"{SCHEMA}{name}" for name in ("Recipe", "name", "recipeIngredient", "recipeCuisine")} | {f"{MP}recipeSplit"}
)

# A "u" after a backslash is escaped too, since some engines expand \u escapes before they look for strings.
_UNSAFE = re.compile(r'["\\\x00-\x1f\x7f-\x9f\u2028\u2029]|(?<=\\)[uU]')
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"}


def ingredient_iri(name: str) -> str:
    """
    >>> ingredient_iri("crème fraîche")
    'https://mirepoix.example/ingredient/cr%C3%A8me_fra%C3%AEche'
    """
    return PREFIXES["ingredient"] + _segment(name)


def attribute_iri(attribute: str) -> str:
    return MP + _segment(attribute)


def value_iri(attribute: str, value: str) -> str:
    return f"{BASE}value/{_segment(attribute)}/{_segment(value)}"


def recipe_iri(recipe_id: str) -> str:
    return PREFIXES["recipe"] + _segment(recipe_id)


def diet_iri(diet: str) -> str:
    return PREFIXES["diet"] + _segment(diet)


def food_node(name: str) -> str:
    """An ingredient, as Turtle and SPARQL spell it."""
    return f"ingredient:{_segment(name)}"


def value_node(attribute: str, value: str) -> str:
    return shorten(value_iri(attribute, value))


def literal(text: str) -> str:
    """`text` as a quoted string that SPARQL, Turtle and N-Triples all read back unchanged."""
    return '"' + _UNSAFE.sub(lambda found: _ESCAPES.get(found[0]) or f"\\U{ord(found[0]):08X}", text) + '"'


def shorten(iri: str) -> str:
    """An IRI with its prefix if it has one, otherwise in angle brackets. For ours, that is valid Turtle and SPARQL."""
    for prefix, namespace in PREFIXES.items():
        if iri.startswith(namespace):
            return f"{prefix}:{iri.removeprefix(namespace)}"
    return f"<{iri}>"


def _segment(name: str) -> str:
    """One path segment, different for every name, that is also valid after a prefix in SPARQL and Turtle."""
    encoded = quote(name, safe=" ", errors="surrogatepass")
    encoded = encoded.replace("_", "%5F").replace(".", "%2E").replace("~", "%7E").replace(" ", "_")
    return f"%2D{encoded[1:]}" if encoded.startswith("-") else encoded
