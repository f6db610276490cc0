"""What one query may use, and the ways in which it fails."""

from kg.errors import MirepoixError

TIMEOUT_SECONDS = 30.0
MAX_QUERY_CHARACTERS = 100_000
MAX_NESTING = 40
MAX_RESULT_BYTES = 100_000_000
MAX_MEMORY_BYTES = 1_000_000_000  # beyond the loaded graph


class QueryError(MirepoixError):
    """A query that was not answered."""


class QuerySyntaxError(QueryError):
    """It is not SPARQL 1.1."""


class QueryRefusedError(QueryError):
    """It would write, or reach outside the graph."""


class QueryTimeoutError(QueryError):
    """It ran past its time limit, or waited that long for its turn."""


class QueryTooLargeError(QueryError):
    """Its text, its nesting, the memory that it needs or its result is past a limit."""


class QueryFormatError(QueryError):
    """None of the formats asked for can hold its kind of result."""
