"""Every food that a stretch of words mentions, whatever the line is read as. Diets are judged by these."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from kg.foods.table import food_table
from kg.reading.claims import is_undone
from kg.reading.lexicon import lexicon
from kg.reading.phrases import is_quantity
from kg.reading.words import Role, Word, is_participle, key, word_list, word_pairs

GAP = Word(",", ",", Role.COMMA)  # stands for a word that is accounted for

_LONG = 7  # letters
_LONGEST = 5  # words in a name
_IN_NAMES = (Role.NAME, Role.PLAIN, Role.MEASURE)
_ORDINARY = (
    *(
        "everyday",
        "english",
        "origin",
        "state",
        "quality",
        "adjective",
        "part",
        "trailing",
        "denial",
        "added",
        "imitation",
    ),
    *("maker", "verb", "equipment", "condition", "offer", "extent"),
)
# Hardly any food's name ends so.
_ABSTRACT = re.compile(
    r"[a-z]{3,}(?:(?<!je)(?<!be)(?<!li)ly|ing|tion|ness|less|ful|ical|ible|ously|ship|wise|ward|ized?)"
)
_ENDINGS = re.compile(r"(?:i?e[dr]|i?est|ing|ish|able|ment|y)$")
_PREFIX = re.compile(r"(?:un|pre|re|de|over|under|non|semi)(?=[a-z]{4})")


class Mention(NamedTuple):
    name: str  # the table's usual name, or the word itself if it is unread
    start: int
    unread: bool = False


def mentions(words: Sequence[Word], category: str = "") -> list[Mention]:
    """The table's foods among `words`, and the words that may be a food that it lacks.

    `category` is that of the line's food. A meat's "bones" are no second food, nor are a fruit's "seeds".

    >>> from kg.reading.words import split_words
    >>> [each.name for each in mentions(split_words("rolled in pine nuts and zorblax, without any sesame"))]
    ['pine nut', 'zorblax']
    """
    found: list[Mention] = []
    of_animal = category in ("meat", "seafood")
    at = 0
    while at < len(words):
        word = words[at]
        food, length = _name_at(words, at) if word.role in _IN_NAMES else (None, 1)
        if word.role is Role.NAME and (not food or word.stem in word_list("class")):
            food = _implied(words, at, category) or food
        if food and not _is_absent(words, at, at + length) and not _is_only_talk(food, words, at):
            found.append(Mention(food, word.start))
        elif not food and word.role is Role.NAME and _is_doubtful(words, at, of_animal):
            found.append(Mention(word.text, word.start, unread=True))
        at += length
    return found


def _is_only_talk(food: str, words: Sequence[Word], at: int) -> bool:
    """ "For the glaze" and "if you like sauce" put no other food in the dish, as "with sauce" does."""
    before = _word_before(words, at)
    if before.stem in ("for", "to", "as") and words[at].stem in word_list("heading"):
        return True
    record = food_table().foods.get(food)
    apart = before.role in (Role.COMMA, Role.OPEN) and _is_object(words, at) and before is not GAP
    if food == "flour" and at and _is_plant(words[at - 1]):  # "lentil flour" has no wheat
        return True
    generic = words[at].stem in word_list("heading") or words[at].stem in word_list("talked about")
    return generic and record is not None and record.vague and not (_is_joined(before) or apart or not at)


def _word_before(words: Sequence[Word], at: int) -> Word:
    return next((word for word in reversed(words[:at]) if word.stem not in ("the", "a", "your")), GAP)


def _is_plant(word: Word) -> bool:
    naming = lexicon().foods.get(word.stem) if word.role is Role.NAME else None
    return naming is not None and naming.food.category in ("legume", "grain", "nut and seed", "vegetable")


def _is_doubtful(words: Sequence[Word], at: int, of_animal: bool) -> bool:
    word = words[at]
    before = _word_before(words, at)
    if _is_joined(before) and _is_object(words, at) and _may_name_food(word, before):
        return True
    if is_ordinary(word) or (word.stem in word_list("cut of meat") and (of_animal or before.text.endswith("ly"))):
        return False
    if word.stem in word_list("form") and (words[at - 1].stem not in word_list("addition") if at else len(words) > 1):
        return False
    return not _is_absent(words, at, at + 1)


def _may_name_food(word: Word, before: Word) -> bool:
    """Of the words that are let pass elsewhere, those that are doubted after "with": "mash", "PB", "zorbling"."""
    if word.stem in word_list("also food"):  # After "and", a verb is likelier: "peel and chop".
        return before.role is not Role.AND or word.stem not in (
            "chop",
            "roast",
            "bake",
            "roll",
            "fry",
            "shake",
            "crisp",
        )
    if before.role is Role.NUMBER or word.stem in _english() or word.stem in word_list("short"):
        return False
    return len(word.stem) == 2 or (
        word.stem.endswith("ing") and before.role is Role.STOP and not _is_inflected(word.stem)
    )


def _is_joined(word: Word) -> bool:
    return word.role in (Role.AND, Role.NUMBER) or word.stem in word_list("addition")


def _is_absent(words: Sequence[Word], start: int, end: int) -> bool:
    """As after "without". Neither "not" nor "no-" hides a food: "no-chicken broth" may have it."""
    following = words[end] if end < len(words) else GAP
    before = [word.text for word in words[max(start - 2, 0) : start] if word.stem not in ("any", "of", "the", "added")]
    if not before or before[-1] not in word_list("denial") or not words[start].text.isascii():
        return False
    if before[-1] == "without" and is_undone(words[:start]):
        return False
    return following.role is not Role.NAME or following.stem == "added"


def _name_at(words: Sequence[Word], start: int) -> tuple[str | None, int]:
    """The food with the longest name that starts here, and how many words that takes."""
    if words[start].role is not Role.NAME and is_quantity(words, start):
        return None, 1
    longest: tuple[str | None, int] = None, 1
    form, named = "", False
    foods, others = lexicon().foods, lexicon().others
    for length, word in enumerate(words[start : start + _LONGEST], 1):
        if word.role not in _IN_NAMES:
            break
        form += word.stem
        named = named or word.role is Role.NAME
        is_name = named and word.stem and (form in foods or form in others)
        if is_name and not (length == 1 and (form in word_list("part") or _is_other_sense(words, start))):
            longest = foods[form].food.name if form in foods else others[form].name, length
    return longest


def _is_other_sense(words: Sequence[Word], at: int) -> bool:
    """Whether an everyday word is no food here: "toast them", but not "on toast"."""
    if words[at].stem not in word_list("everyday"):
        return False
    if words[at].stem not in word_list("also food"):
        return True
    is_dish = words[at].stem in word_list("dish") or words[at].stem in word_list("heading")
    return not (_is_object(words, at) or (at > 0 and words[at - 1].stem == "for" and not is_dish))


def _is_object(words: Sequence[Word], at: int) -> bool:
    """Whether a word stands where a food would: at the end of its clause, and not after "to"."""
    following = words[at + 1] if at + 1 < len(words) else GAP
    ends = following.role in (Role.COMMA, Role.OPEN, Role.CLOSE, Role.AND, Role.OR) or following.stem in ("for", "to")
    return ends and not (at and words[at - 1].stem in ("to", "lightly", "then", "for"))


def _implied(words: Sequence[Word], at: int, category: str) -> str | None:
    """The food that a word shows without being its name: "buttered", "2 whites", "with bones"."""
    word = words[at]
    if food := word_pairs("implies").get(word.stem):
        return food.replace("-", " ")
    if word.stem in word_list("class") and at + 1 < len(words) and _is_object(words, at + 1):  # "colour 120"
        return recorded([word._replace(stem="e"), words[at + 1]]) if words[at + 1].role is Role.NUMBER else None
    if is_participle(word) and word.stem not in _english():  # "gingered"
        roots = (lexicon().foods.get(word.stem[:-length]) for length in (2, 1))
        return next((root.food.name for root in roots if root and not root.food.vague), None)
    if word.stem == "white":
        counted = any(each.role is Role.NUMBER or each.stem == "with" for each in words[max(at - 2, 0) : at])
        return "egg white" if counted and (word.text == "whites" or at == len(words) - 1) else None
    if word.stem == "seed" and category in ("grain", "sweet and baking", "prepared", "dairy and egg"):
        return "seed" if _word_before(words, at).stem in ("with", "and", "plus") else None
    if word.stem in word_list("animal part") and category not in ("meat", "seafood") and _is_object(words, at):
        before = [each for each in words[:at] if each.role not in (Role.PLAIN, Role.MEASURE, Role.NUMBER, Role.OF)]
        return "meat" if before and before[-1].stem in word_list("addition") else None
    return None


def is_ordinary(word: Word) -> bool:
    """Whether a word that the table lacks is plain English, and so no food. Another script never is."""
    if not word.stem.isascii() or word.stem in word_list("unlisted food"):
        return False
    return is_participle(word) or _is_english(word.stem) or _is_english(word.text)


@cache
def _english() -> frozenset[str]:
    return frozenset().union(*map(word_list, (*_ORDINARY, "plain", "measure", "stop", "number")))


@lru_cache(maxsize=20_000)
def _is_english(word: str) -> bool:
    if len(word) < 3 or word in _english() or _ABSTRACT.fullmatch(word) or _is_inflected(word):
        return True
    if (prefix := _PREFIX.match(word)) and _is_english(word[prefix.end() :]):
        return True
    return len(word) >= _LONG and bool(process.extractOne(word, _long_words(), scorer=OSA.distance, score_cutoff=1))


@cache
def _long_words() -> list[str]:
    """A slip of one of these is no food: "lenghtways"."""
    return [word for word in word_list("plain") if len(word) >= _LONG]


def _is_inflected(word: str) -> bool:
    if not (ending := _ENDINGS.search(word)) or ending.start() < 3:
        return False
    root = word[: ending.start()]
    roots = {root, root + "e", root + "y", root[:-1] if root[-1] == root[-2] else root}
    return not _english().isdisjoint(roots)


def recorded(words: Sequence[Word]) -> str | None:
    """The usual name of the table's record that these very words name."""
    form = key(words)
    food = lexicon().foods[form].food if form in lexicon().foods else lexicon().others.get(form)
    return food.name if food else None
