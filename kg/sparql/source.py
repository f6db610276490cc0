"""Reading a query from a file or from stdin."""

import codecs
import sys
from pathlib import Path

from kg.sparql.limits import MAX_QUERY_CHARACTERS, QueryError

_MOST_BYTES = 4 * MAX_QUERY_CHARACTERS + 8  # Past this, the text is too long in any encoding.


def read_query(file: Path | None, encoding: str = "utf-8-sig") -> str:
    """The text of `file`, or of stdin. Of one that is too long, only enough is read to refuse it."""
    if file is None:
        content = sys.stdin.buffer.read(_MOST_BYTES)
    else:
        with file.expanduser().open("rb") as stream:
            content = stream.read(_MOST_BYTES)
    try:
        text = codecs.getincrementaldecoder(encoding)().decode(content, final=len(content) < _MOST_BYTES)
    except (UnicodeError, LookupError):
        text = None
    if text is None or "\0" in text:  # UTF-16 without a BOM decodes as UTF-8.
        raise QueryError(f"{file or 'The input'} is not {encoding} text. Name its encoding with --encoding.")
    return text
