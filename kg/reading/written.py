"""Every food that a stretch of words mentions, whatever the line is read as. Diets are judged by these."""

from collections.abc import Sequence

from kg.reading.lexicon import lexicon
from kg.reading.phrases import is_quantity
from kg.reading.words import Role, Word, is_participle, key, word_list, word_pairs

_LONGEST = 5  # words in a name
_IN_NAMES = (Role.NAME, Role.PLAIN, Role.MEASURE)


def mentions(words: Sequence[Word]) -> tuple[list[str], list[str]]:
    """The usual names of the table's foods among `words`, and the words that may be a food that it lacks.

    >>> from kg.reading.words import split_words
    >>> mentions(split_words("rolled in pine nuts and zorblax, without any sesame"))
    (['pine nut'], ['zorblax'])
    """
    foods: list[str] = []
    unread: list[str] = []
    denied = False
    at = 0
    while at < len(words):
        word = words[at]
        food, length = _name_at(words, at)
        free = at + length < len(words) and words[at + length].stem == "free"
        if food and not denied and not free:
            foods.append(food)
        elif not food and word.role is Role.NAME and not denied and not free and not _is_ordinary(word):
            unread.append(word.text)
        # A denial covers one food only: "no nuts, add walnut oil" and "not butter but ghee" keep the second.
        denied = word.stem in word_list("denial") or (denied and not food and word.role in (*_IN_NAMES, Role.OF))
        at += length
    return foods, unread


def _name_at(words: Sequence[Word], start: int) -> tuple[str | None, int]:
    """The food with the longest name that starts here, and how many words that takes."""
    if words[start].role not in _IN_NAMES or (words[start].role is not Role.NAME and is_quantity(words, start)):
        return None, 1
    end = start
    while end < min(len(words), start + _LONGEST) and words[end].role in _IN_NAMES:
        end += 1
    for stop in range(end, start, -1):
        span = words[start:stop]
        if all(word.role is not Role.NAME for word in span):
            break
        form = key(span)
        if form in word_list("everyday") or (len(span) == 1 and form in word_list("part")):
            continue
        if naming := lexicon().foods.get(form):
            return naming.food.name, len(span)
        if len(span) == 1 and form in word_pairs("implies"):
            return word_pairs("implies")[form].replace("-", " "), 1
        if food := lexicon().others.get(form):
            return food.name, len(span)
    return None, 1


def _is_ordinary(word: Word) -> bool:
    lists = ("everyday", "state", "quality", "adjective", "part", "trailing", "denial", "added", "imitation", "maker")
    return (
        any(word.stem in word_list(name) for name in lists)
        or len(word.stem) < 3
        or word.text.endswith("ly")
        or (is_participle(word) and word.stem[:-2] not in lexicon().foods and word.stem[:-1] not in lexicon().foods)
    )
