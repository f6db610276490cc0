"""Text to words, each with the form under which it is compared and the part that it plays in a line."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from kg.text import canonical


class Role(Enum):
    NAME = "name"  # any word that no list explains
    NUMBER = "number"
    MEASURE = "measure"  # harmless before the name ("1 cup butter") but not after it ("peanut butter cup")
    PLAIN = "plain"  # preparation, size or quality: harmless anywhere
    STOP = "stop"  # starts a remark: "for frying", "in brine"
    AND = "and"
    OR = "or"
    OF = "of"
    COMMA = "comma"
    OPEN = "open"
    CLOSE = "close"


class Word(NamedTuple):
    text: str
    stem: str  # singular, without accents, in one spelling
    role: Role


# First stem -> runs of stems that are read as one word, longest first.
Runs = Mapping[str, Sequence[tuple[list[str], Role]]]

FILLER = "\ue000"  # holds the place of the rest of an HTML entity, so that spans stay those of the text as written

_WORD_TABLES = ("words", "layout")
_DIGITS = r"\d¼-¾⅐-⅞"
_MARKS = r"\s\x00-/:-@\[-`{-©«-´¶-¹»¿×\u2000-\u206f\u20a0-\u20cf\u2122\u2190-\u2bff\u3000-\u3003\ufe0f\ufeff，；（）"
_TOKEN = re.compile(
    rf"x?[{_DIGITS}]+(?:[./⁄]\d+|,\d{{1,3}}(?!\d))*%?"
    rf"|(?<=[{_DIGITS}])(?:lbs?|oz|k?g|ml)(?=[{_DIGITS}])"  # "1lb2oz"
    rf"|[^{_MARKS}]+(?:['’][^{_MARKS}]+)*"
    r"|[,;:()\[\]{}&+/–—，；、（）]|(?<= )-(?= )"
)
_SIMPLE = re.compile("[a-z ]*")
_NUMBER = re.compile(rf"x?[{_DIGITS}]")
_MARKUP = re.compile(r"</?(?:a|b|i|u|p|em|strong|span|li|ul|br|sub|sup)\b[^<>]{0,500}>|\x1b\[[0-9;]*m")
_ENTITY = re.compile(r"&#?\w{1,30};")
_IGNORED = re.compile("[\u0300-\u036f'’]")
_PUNCTUATION = {
    **dict.fromkeys(",;:–—-，；、", (",", Role.COMMA)),
    **dict.fromkeys("([{（", ("(", Role.OPEN)),
    **dict.fromkeys(")]}）", (")", Role.CLOSE)),
    **dict.fromkeys("&+", ("and", Role.AND)),
    "/": ("or", Role.OR),
}
_LETTERS = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "ı": "i", "đ": "d"})


def table_lines(name: str) -> Iterator[str]:
    """The lines of a shipped table, without comments."""
    text = (files("mirepoix_data") / "names" / f"{name}.txt").read_text(encoding="utf-8")
    return (line for line in text.splitlines() if line and not line.startswith("#"))


@cache
def _lists() -> dict[str, list[str]]:
    lists: dict[str, list[str]] = {}
    for line in (line for table in _WORD_TABLES for line in table_lines(table)):
        if line.startswith("["):
            entries = lists.setdefault(line.strip("[]"), [])
        else:
            entries += line.split()
    return lists


@cache
def word_pairs(name: str) -> dict[str, str]:
    """A list in `words.txt` whose entries read "left=right"."""
    return {entry.partition("=")[0]: entry.rpartition("=")[2] for entry in _lists()[name]}


@cache
def word_list(name: str) -> frozenset[str]:
    """The stems of one list in `words.txt`."""
    return frozenset("".join(map(stem, entry.split("-"))) for entry in _lists()[name])


def singular(word: str) -> str:
    """
    >>> [singular(word) for word in ("tomatoes", "cherries", "leaves", "molasses", "peaches")]
    ['tomato', 'cherry', 'leaf', 'molasses', 'peach']
    """
    if word in word_pairs("singular"):
        return word_pairs("singular")[word]
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "'s", "’s")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("oes", "ches", "shes", "xes", "sses")) else word[:-1]


def stem(word: str) -> str:
    # In a short word the accent is often the whole difference: Vietnamese "bò" is beef and "bơ" is butter.
    if word.isascii() or (len(word) > 3 and word != "rosé"):
        word = _IGNORED.sub("", unicodedata.normalize("NFKD", word).casefold())
        word = word if word.isascii() else word.translate(_LETTERS)
    word = singular(word)
    return word_pairs("spelling").get(word, word)


@cache
def _roles() -> dict[str, Role]:
    return {entry: role for role in Role if role.value in _lists() for entry in word_list(role.value)}


@lru_cache(maxsize=50_000)
def _word(text: str) -> Word:
    if text in _PUNCTUATION:
        return Word(text, *_PUNCTUATION[text])
    if _NUMBER.match(text):
        return Word(text, text, Role.NUMBER)
    if not any(map(str.isalpha, text)):
        return Word(text, text, Role.PLAIN)
    form = stem(text)
    return Word(text, form, _roles().get(form, Role.NAME))


def is_participle(word: Word) -> bool:
    return len(word.text) > 4 and word.text.endswith("ed") and not word.text.endswith("eed")


def split_words(text: str) -> list[Word]:
    if _SIMPLE.fullmatch(text):
        return [_word(token) for token in text.split()]
    return [_word(token) for token in _TOKEN.findall(_MARKUP.sub(" ", canonical(unescaped(text))))]


def same_length(text: str) -> tuple[str, str]:
    """`text` without markup and entities, and that in lower case. Each letter keeps its place."""
    if "&" in text:
        text = _ENTITY.sub(_in_place, text)
    if "<" in text or "\x1b" in text:
        text = _MARKUP.sub(lambda found: " " * len(found[0]), text)
    folded = text.lower()
    return text, folded if len(folded) == len(text) else "".join(letter.lower()[0] for letter in text)


def _in_place(entity: re.Match[str]) -> str:
    letter = html.unescape(entity[0])
    return letter.ljust(len(entity[0]), FILLER if letter.isalnum() else " ")


def unescaped(text: str) -> str:
    """`text` without the HTML entities that a web page leaves in it."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def key(words: Iterable[Word]) -> str:
    """What names are compared by. It has no spaces, so "lemon grass" is "lemongrass"."""
    return "".join([word.stem for word in words])


@lru_cache(maxsize=50_000)
def name_key(name: str) -> str:
    """Equal for two names that differ only in case, accents, number, spacing or regional spelling.

    >>> name_key("Jalapeño Chillies") == name_key("jalapeno chili")
    True
    """
    return key(split_words(name)) or canonical(name)


def runs_of(names: Iterable[Sequence[Word]], base: Runs | None = None) -> Runs:
    """`base` (or the listed phrases, such as "free range"), plus the names that the grammar would tear apart."""
    runs = {first: list(found) for first, found in (base or _listed_runs()).items()}
    for words in names:
        roles = [word.role for word in words]
        joined = any(role not in (Role.NAME, Role.PLAIN, Role.MEASURE) for role in roles)
        if len(words) > 1 and (joined or Role.NAME not in roles):
            runs.setdefault(words[0].stem, []).append(([word.stem for word in words], Role.NAME))
    return {first: sorted(found, key=lambda run: -len(run[0])) for first, found in runs.items()}


@cache
def _listed_runs() -> Runs:
    runs: dict[str, list[tuple[list[str], Role]]] = {}
    for role in Role:
        for entry in _lists().get(role.value, ()):
            if "-" in entry:
                stems = [stem(part) for part in entry.split("-")]
                runs.setdefault(stems[0], []).append((stems, role))
    return runs


def join_runs(words: list[Word], runs: Runs) -> list[Word]:
    """Make one word of each run, such as "room temperature" or "half and half"."""
    stems = [word.stem for word in words]
    joined, at = [], 0
    while at < len(words):
        word, length = words[at], 1
        for run, role in runs.get(word.stem, ()):
            if stems[at : at + len(run)] == run:
                length = len(run)
                word = Word(" ".join(part.text for part in words[at : at + length]), "".join(run), role)
                break
        joined.append(word)
        at += length
    return joined


def with_stem(word: Word, form: str) -> Word:
    """`word` as it was written, but standing for the word that `form` is the stem of."""
    return Word(word.text, form, _roles().get(form, Role.NAME))
