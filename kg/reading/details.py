"""What a line says of a food beside its name and amount: its state, what it is for, and whether it may be left out."""

import re
from collections.abc import Sequence

from kg.reading.words import Role, Word, word_list, word_pairs

_PURPOSE = re.compile(
    r"\b(?:for (?:the |a |an )?(?P<for>[a-z][a-z -]*?)"
    r"(?= (?:the|and|or|if|with|on|in|over|at|plus)\b|\s*(?:[^a-z -]|$))"
    r"|(?:to|as(?: an?)?) (?P<to>(?:deep|shallow)[ -]fry|fry|grease|dust|serve|garnish|decorate|glaze|brush|coat|dredge"
    r"|drizzle|sprinkle|finish|top|marinate|cover|soak|boil)\b)"
)
_NO_PURPOSE = re.compile(
    r"(?:about|at|up|example|best|more|less|extra|you|this|those|few"
    r"|substitut|sub|note|vegan|vegetarian)"
)
_OPTIONAL = re.compile(
    r"(?<!not )\boptional|\bopt\b|\bif (?:you )?(?:like|liked|desired|wish|wished|want|wanted|using|available)\b"
)
_MORE = re.compile(r"\bplus\b|\+|\band (?=more|extra|a little)")


def states_in(words: Sequence[Word], name_end: int) -> tuple[str, ...]:
    """ "Cooked rice" is measured cooked, and "rice, cooked" dry: so cooking counts only before the name."""
    spelt, cooking = word_pairs("states"), word_list("cooking")
    states = []
    for at, word in enumerate(words):
        if word.stem == "plus" and word.start > name_end:
            break
        if word.stem in spelt and not (at and words[at - 1].stem in ("not", "or", "if")):
            weighed = at + 1 < len(words) and words[at + 1].stem == "weight"
            bracketed = 0 < at < len(words) - 1 and (words[at - 1].role, words[at + 1].role) == (Role.OPEN, Role.CLOSE)
            if word.stem not in cooking or word.start < name_end or bracketed or weighed:
                states += spelt[word.stem].split(",")
    return tuple(dict.fromkeys(states))


def own_end(folded: str, start: int, end: int) -> int:
    """Where the words about the measured food end. What "plus extra" is for says nothing of the rest."""
    more = _MORE.search(folded, start, end)
    return more.start() if more else end


def purpose_in(folded: str, start: int, end: int) -> str:
    """
    >>> [purpose_in(text, 0, len(text)) for text in ("oil, for deep-frying", "sugar, to dust", "salt to taste")]
    ['deep frying', 'dusting', '']
    """
    found = _PURPOSE.search(folded, start, end)
    if not found or _NO_PURPOSE.match(found["for"] or ""):
        return ""
    if found["for"]:
        return found["for"].replace("-", " ").strip().replace("garnishing", "garnish")
    verb = found["to"].replace("-", " ")
    return {"garnish": "garnish", "top": "topping"}.get(verb) or f"{verb.removesuffix('e')}ing"


def is_optional(folded: str, start: int, end: int) -> bool:
    return _OPTIONAL.search(folded, start, end) is not None
