"""What a recipe's title makes plain: its kind of dish and its cuisine. The words are in `data/titles.toml`."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files

import rtoml

__all__ = ["cuisine_of", "dish_of", "dishes"]

_WORD = re.compile(r"[a-z]+|[(:]")
_ACCENTS = re.compile("[\u0300-\u036f'’]")
_PLURAL = re.compile(r"(?<=ch|sh)es?$|s$")
_SIDE = frozenset({"with", "w", "in", "on", "over", "for", "from", "al", "alla", "au", "aux", "en", "con", "(", ":"})
_NOTHING = "none"  # the heading of phrases that only look like a dish or a cuisine
_LEADING = frozenset({"pasta", "curry", "stir-fry"})  # these may also come first: "penne arrabbiata"
_LONGEST = 4  # words in a phrase


def dishes() -> tuple[str, ...]:
    """All that `dish_of` may answer."""
    return tuple(sorted(set(_phrases("dishes").values()) - {_NOTHING}))


def dish_of(title: str) -> str:
    """The kind of dish that a title names before any side or sauce, or "".

    >>> [dish_of(title) for title in ("Taco Soup II", "Crab Cakes", "Salmon with Dill Sauce")]
    ['soup', '', '']
    """
    words = words_of(title)
    words = words[: next((at for at, word in enumerate(words) if at and word in _SIDE), len(words))]
    found = _found(words, _phrases("dishes"))
    if not found:
        return "roast" if words[:1] in (["roast"], ["roasted"]) else ""
    end, dish = found[-1]  # English puts the head last: "taco soup" is a soup, and "pizza dough" no pizza.
    is_head = dish in _LEADING or all(word in _phrases("endings") for word in words[end:])
    return dish if is_head and dish != _NOTHING else ""


def adjective_of(cuisine: str) -> str:
    """The same for a country and its adjective. A region stays apart from its country.

    >>> [adjective_of(name) for name in ("italy", "italian", "france", "tuscan")]
    ['italian', 'italian', 'french', 'tuscan']
    """
    adjective = _phrases("places").get(" ".join(words_of(cuisine)), _NOTHING)
    return adjective if adjective[:2] == cuisine[:2] else cuisine


def cuisine_of(title: str, tags: Iterable[str] = ()) -> str:
    """The one cuisine that the title or the tags name, or else that a dish in the title belongs to, or "".

    >>> [cuisine_of(title) for title in ("Thai Tacos", "Fish Tacos", "French Toast", "Greek-Mexican Dip")]
    ['thai', 'mexican', '', '']
    """
    words, places = words_of(title), _phrases("places")
    named = {cuisine for _, cuisine in _found(words, places)}
    tagged = {places.get(" ".join(words_of(tag)).removesuffix(" recipe"), _NOTHING) for tag in tags}
    typical = {cuisine for _, cuisine in _found(words, _phrases("specialities"))}
    cuisines = named - {_NOTHING} or tagged - {_NOTHING} or typical - {_NOTHING}
    return cuisines.pop() if len(cuisines) == 1 and "other" not in cuisines else ""


def cuisine_phrases() -> dict[str, str]:
    """The places and specialities, as `words_of` spells them, each with its cuisine, "other" or "none"."""
    return _phrases("specialities") | _phrases("places")


def words_of(text: str) -> list[str]:
    """In lower case, without accents or plurals."""
    plain = text.lower() if text.isascii() else unicodedata.normalize("NFKD", text).lower()
    return [_singular(word) if word[-1] in "se" else word for word in _WORD.findall(_ACCENTS.sub("", plain))]


def _singular(word: str) -> str:
    """Not always a real word, but the same for the singular and the plural."""
    return word if len(word) < 4 else _PLURAL.sub("", word)


def _found(words: list[str], phrases: Mapping[str, str]) -> list[tuple[int, str]]:
    """Where each listed phrase ends, and its heading. The longest phrase at a place hides those inside it."""
    found, at = [], 0
    while at < len(words):
        for end in range(min(at + _LONGEST, len(words)), at, -1):
            if heading := phrases.get(" ".join(words[at:end])):
                found.append((end, heading))
                break
        at = end
    return found


@cache
def _phrases(section: str) -> dict[str, str]:
    lists = rtoml.loads((files("mirepoix_data") / "titles.toml").read_text(encoding="utf-8"))[section]
    return {" ".join(words_of(phrase)): heading for heading, text in lists.items() for phrase in text.split(",")}
