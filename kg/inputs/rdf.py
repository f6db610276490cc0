"""Parsing a user's RDF file. Nothing that it refers to is ever fetched."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any
from xml.parsers import expat

from pyoxigraph import BlankNode, RdfFormat, Triple, parse

from kg.errors import MirepoixError
from kg.inputs import limits
from kg.inputs.streams import check_size, json_documents, open_bytes, open_text, suffix, too_deep

RDF_FORMATS = {
    ".ttl": RdfFormat.TURTLE,
    ".turtle": RdfFormat.TURTLE,
    ".nt": RdfFormat.N_TRIPLES,
    ".nq": RdfFormat.N_QUADS,
    ".trig": RdfFormat.TRIG,
    ".n3": RdfFormat.TURTLE,
    ".rdf": RdfFormat.RDF_XML,
    ".owl": RdfFormat.RDF_XML,
    ".xml": RdfFormat.RDF_XML,
    ".jsonld": RdfFormat.JSON_LD,
    ".json": RdfFormat.JSON_LD,
}
_BASE = "https://mirepoix.example/file/"  # for relative IRIs, so that they do not depend on where the file lies
_SCHEMA_CONTEXT = re.compile(r"https?://(www\.)?schema\.org(/|/docs/jsonldcontext\.json(ld)?)?")


def is_rdf(path: Path) -> bool:
    return suffix(path) in RDF_FORMATS


def read_rdf(path: Path, encoding: str = "utf-8-sig") -> Iterator[Triple]:
    """The triples of a Turtle, N-Triples, N-Quads, TriG, RDF/XML or JSON-LD file, which may be gzipped.

    Named graphs are merged. Blank nodes are numbered as they appear, so that each reading gives the same triples.
    A faulty file raises `MirepoixError` during iteration.
    """
    if not is_rdf(path):
        raise MirepoixError(f"{path.name}: the extension of an RDF file must be one of {', '.join(RDF_FORMATS)}.")
    syntax = RDF_FORMATS[suffix(path)]
    readers: dict[RdfFormat, Callable[[Path, str], str | bytes]] = {
        RdfFormat.JSON_LD: _json_ld,
        RdfFormat.RDF_XML: _xml,
    }
    content = readers.get(syntax, _turtle)(path, encoding)
    blanks: dict[str, BlankNode] = {}

    def stable(node: Any) -> Any:
        return blanks.setdefault(node.value, BlankNode(f"b{len(blanks)}")) if isinstance(node, BlankNode) else node

    size = 0
    try:
        for count, quad in enumerate(parse(content, syntax, base_iri=_BASE), 1):
            if count > limits.ROWS:
                raise MirepoixError(f"{path.name} has more than the limit of {limits.ROWS:,} triples. Use a part.")
            size += len(str(quad))  # Prefixes make a small file stand for a large one.
            check_size(path.name, size, limits.TABLE_BYTES)
            yield Triple(stable(quad.subject), quad.predicate, stable(quad.object))
    except (SyntaxError, MemoryError) as error:
        raise _invalid(path, syntax, getattr(error, "msg", error)) from None


def _invalid(path: Path, syntax: RdfFormat, cause: object) -> MirepoixError:
    return MirepoixError(
        f"{path.name} is not valid {syntax.name} ({str(cause)[:300]}). "
        "Mend it there, or give it the extension of its format."
    )


def _turtle(path: Path, encoding: str) -> str:
    with open_text(path, encoding, limits.DOCUMENT_BYTES) as stream:
        text = stream.read()
    if text.count("<<") > limits.NESTING:  # The parser has no limit of its own on triples inside triples.
        tokens = re.finditer(r'<<|>>|<[^<>\s]*>|"(?:[^"\\\n]|\\.)*+"|#.*', text)
        steps = ({"<<": 1, ">>": -1}.get(token[0], 0) for token in tokens)
        if any(depth > limits.NESTING for depth in accumulate(steps, lambda depth, step: max(depth + step, 0))):
            raise too_deep(path.name)
    return text


def _xml(path: Path, encoding: str) -> bytes:
    """The file's bytes, once expat has found its nesting and its entities to be within bounds."""
    with open_bytes(path, limits.DOCUMENT_BYTES) as stream:
        content = stream.read()
    depth = 0

    def step(change: int) -> None:
        nonlocal depth
        depth += change
        if depth > limits.NESTING:
            raise too_deep(path.name)

    def entity(name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        if value is None or re.search("&[^#]", value):
            raise MirepoixError(f"{path.name}: the entity {name!r} refers to a file or an entity. Write it out.")

    checker = expat.ParserCreate()
    checker.StartElementHandler, checker.EndElementHandler = (lambda *_: step(1)), (lambda _: step(-1))
    checker.EntityDeclHandler = entity
    try:
        checker.Parse(content, True)
    except (expat.ExpatError, LookupError) as error:
        raise _invalid(path, RdfFormat.RDF_XML, error) from None
    return content


def _json_ld(path: Path, encoding: str) -> str:
    """The file with schema.org's context written out. Any other remote context is refused."""

    def local(value: Any, is_context: bool = False) -> Any:
        if isinstance(value, list):
            return [local(item, is_context) for item in value]
        if isinstance(value, dict):
            return {key: local(item, key in ("@context", "@import")) for key, item in value.items()}
        if not (is_context and isinstance(value, str)):
            return value
        if _SCHEMA_CONTEXT.fullmatch(value):
            return {"@vocab": "https://schema.org/"}
        raise MirepoixError(
            f"{path.name} needs the context {value[:200]!r}, and Mirepoix fetches nothing. "
            "Paste the context into the file, or save it as Turtle."
        )

    documents = [local(document) for _, document in json_documents(path, encoding)]
    return json.dumps(documents[0] if len(documents) == 1 else documents)
