"""From an Accept header to SPARQL result formats."""

from mimeparse import MimeTypeParseException, parse_media_range, quality_and_fitness_parsed

from kg.sparql.results import MEDIA_TYPES

_ALSO_KNOWN_AS = {
    "json": ("application/json",),
    "xml": ("application/xml", "text/xml"),
    "turtle": ("application/turtle", "application/x-turtle", "text/n3", "text/rdf+n3", "application/n3"),
    "ntriples": ("text/plain",),
    "jsonld": ("application/json",),
    "rdfxml": ("application/xml", "text/xml"),
}


def acceptable_formats(accept: str) -> list[str]:
    """The formats that the client takes, best first. For each, the most specific range decides (RFC 9110, 12.5.1).

    >>> acceptable_formats("text/*;q=0.5, text/csv;q=0, application/ld+json")
    ['jsonld', 'tsv', 'turtle']
    """
    try:
        ranges = [parse_media_range(item) for item in (accept.strip() or "*/*").lower().split(",") if item.strip()]
    except MimeTypeParseException:
        return []
    named = {f"{kind}/{subtype}" for kind, subtype, _ in ranges}
    ranks = {}
    for name, media_type in MEDIA_TYPES.items():
        asked_as = next((each for each in (media_type, *_ALSO_KNOWN_AS.get(name, ())) if each in named), media_type)
        ranks[name] = quality_and_fitness_parsed(asked_as, ranges)
    return sorted((name for name in ranks if ranks[name][0] > 0), key=ranks.__getitem__, reverse=True)
