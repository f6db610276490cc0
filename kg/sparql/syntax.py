"""Cutting a query into words, and saying where it stops being SPARQL. What may run is decided in `guard`."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from pyoxigraph import Store

from kg.graph.terms import BASE, PREFIXES
from kg.sparql.limits import QuerySyntaxError

_TOKEN = re.compile(
    r"""(?P<space> \s+ | \#[^\r\n]* )
      | "{3} (?: \\. | [^\\] )*? "{3} | '{3} (?: \\. | [^\\] )*? '{3}
      | " (?: \\. | [^"\\\r\n] )*+ "? | ' (?: \\. | [^'\\\r\n] )*+ '?
      | < (?! [?$=] | [^<>\s]*&& ) [^<>"{}|^`\s]*+ >  # an IRI, but not the middle of ?a<?b&&?c>1
      | (?P<variable> [?$] \w+ )
      | (?: [\w:%-] | \\. | \.(?=[\w:%-]) )++
      | .""",
    re.VERBOSE | re.DOTALL,
)


def tokens(query: str) -> Iterator[re.Match[str]]:
    """Pieces that cover the text. `lastgroup` is "space" for white space and comments, "variable", or None."""
    return _TOKEN.finditer(query)


_UNCLOSED = re.compile(r""""(?:\\.|[^"\\])*|'(?:\\.|[^'\\])*""")
_GAP = " " * 32  # longer than any keyword
_END = "\0"  # never valid, so that the text is parsed and cannot run


def locate_mistake(query: str) -> QuerySyntaxError | None:
    """The error, with the first word that the engine's parser cannot take. None if it takes them all.

    The engine reports a place as far past the mistake as the longest keyword that it tried there, so it is given
    the words spread out on one line, where that place still falls in the right word's gap.
    """
    spread, starts, places, width, apart = [], [], [], 0, True
    for token in tokens(query):
        if _UNCLOSED.fullmatch(token[0]):
            return mistake_at(query, token.start(), "this quote is never closed")
        bracket = token[0] in "{}()"
        if token.lastgroup != "space":
            if apart or bracket:
                spread.append(_GAP)
                width += len(_GAP)
                starts.append(width)
                places.append(token.start())
            spread.append(token[0].replace("\n", " "))
            width += len(token[0])
        apart = bracket or token.lastgroup == "space"
    try:
        Store().query("".join(spread) + _GAP + _END + _GAP, prefixes=PREFIXES, base_iri=BASE)
    except SyntaxError as error:
        if (found := re.match(r"error at 1:(\d+)", str(error))) and int(found[1]) <= width + len(_GAP):
            offset = places[max(bisect_right(starts, int(found[1]) - 1) - 1, 0)]
            return mistake_at(query, offset, f"did not expect {query[offset : offset + 30].split()[0]!r}")
    return None


def mistake_at(query: str, offset: int, problem: str) -> QuerySyntaxError:
    before = re.split(r"\r\n|\r|\n", query[:offset])
    left = before[-1][-60:].replace("\t", " ")
    right = re.split(r"[\r\n]", query[offset : offset + 40])[0].replace("\t", " ")
    return QuerySyntaxError(
        f"Syntax error at line {len(before)}, column {len(before[-1]) + 1}: {problem}.\n"
        f"  {left}{right}\n  {' ' * len(left)}^"
    )
