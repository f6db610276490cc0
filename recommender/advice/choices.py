"""Reading a user's choice among a few known words."""

import re
from collections.abc import Collection

from kg.errors import MirepoixError, did_you_mean
from kg.reading.words import name_key
from kg.tables import CATEGORY, MOLECULE, PROFILE
from kg.text import canonical
from recommender.models.base import CO_OCCURRENCE

_PLAIN_WORDS = {"molecule": MOLECULE, "category": CATEGORY, "profile": PROFILE, "habit": CO_OCCURRENCE}
_LISTED = 30


def choose(text: str, known: Collection[str], what: str) -> str:
    """The known word that `text` is, whatever its case, spacing or number, or the only one that holds it."""
    if text in known or (text := canonical(text)) in known:
        return text
    same = [word for word in known if _letters(word) == _letters(text)]
    found = same or [word for word in known if _letters(text) in map(_letters, re.split(r"[\s/&]+", word))]
    if len(found) == 1 and _letters(text):
        return found[0]
    if not known:
        raise MirepoixError(f"This run has no {what} at all, so leave that option out.")
    options = sorted(found if len(found) > 1 else known)
    more = f" and {len(options) - _LISTED:,} more" if len(options) > _LISTED else ""
    raise MirepoixError(
        f"This run has no {what} {text!r}.{did_you_mean(text, known)} Choose from {', '.join(options[:_LISTED])}{more}."
    )


def choose_part(text: str, known: Collection[str], what: str) -> str:
    """As `choose`, with plain words for the built-in attribute types and for habit."""
    plain = _PLAIN_WORDS.get(_letters(text))
    taken = any(_letters(word) == _letters(text) for word in known)
    return plain if plain is not None and plain in known and not taken else choose(text, known, what)


def _letters(text: str) -> str:
    """The same whatever the case, spacing and number."""
    return name_key(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).casefold().replace("flavour", "flavor")) or text
