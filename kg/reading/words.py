"""Text to words, each with the form under which it is compared and the part that it plays in a line."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate, repeat
from operator import add, itemgetter
from typing import Final, NamedTuple

from kg.text import canonical


class Role:
    """The part that a word plays. It is no Enum, whose members Python 3.11 is ten times slower to look up."""

    NAME: Final = "name"  # any word that no list explains
    NUMBER: Final = "number"
    MEASURE: Final = "measure"  # harmless before the name ("1 cup butter") but not after it ("peanut butter cup")
    PLAIN: Final = "plain"  # preparation, size or quality: harmless anywhere
    STOP: Final = "stop"  # starts a remark: "for frying", "in brine"
    AND: Final = "and"
    OR: Final = "or"
    OF: Final = "of"
    COMMA: Final = "comma"
    OPEN: Final = "open"
    CLOSE: Final = "close"


_IN_NAMES = {Role.NAME, Role.PLAIN, Role.MEASURE}
_LISTED_ROLES = (Role.NAME, Role.NUMBER, Role.MEASURE, Role.PLAIN, Role.STOP, Role.AND, Role.OR, Role.OF)


class Word(NamedTuple):
    text: str
    stem: str  # singular, without accents, in one spelling
    role: str
    start: int = -1  # in the text. A word that the grammar put in has no place.
    end: int = -1


# First stem -> runs of stems that are read as one word, longest first.
Runs = Mapping[str, Sequence[tuple[list[str], str]]]

FILLER = "\ue000"  # holds the place of the rest of an HTML entity, so that spans stay those of the text as written

_WORD_TABLES = ("words", "layout", "english")
_DIGITS = r"\d¼-¾⅐-⅞"
_MARKS = r"\s\x00-/:-@\[-`{-©«-´¶-¹»¿×\u2000-\u206f\u20a0-\u20cf\u2122\u2190-\u2bff\u3000-\u3003\ufe0f\ufeff，；：（）"
_BULLETS = "―→⇒▪■●○◦‣∙"
_TOKEN = re.compile(
    r"(?=\S|[\t\n])([a-z]{2,}+(?![^ ,])(?<!ins)"  # most words
    rf"|x?[{_DIGITS}]+(?:[./⁄]\d+|,\d{{1,3}}(?!\d))*%?"
    rf"|(?<=[{_DIGITS}])(?:lbs?|oz|k?g|ml)(?=[{_DIGITS}])"  # "1lb2oz"
    r"|(?:e|ins)[ -]?[1-9]\d{2,3}[a-f]?(?:\s?\((?:i{1,3}|iv|v)\)|i{1,3})?(?!\w)"  # an additive
    rf"|w/(?!o)|no-|[^{_MARKS}]+(?:['’][^{_MARKS}]+)*"
    r"|[,;:()\[\]{}&+/–—，；：、（）。.!?|•·…\t\n]|(?<= )[-*](?= )|--"
    rf"|[{_BULLETS}]|(?<=[a-z] )(?:[-=]?>|[=~\\])(?= [a-z])|(?<=[a-z])\\(?=[a-z]))"
)
_ADDITIVE = re.compile(r"(?:e|ins)[ -]?([1-9]\d{2,3}[a-f]?)")
_FOOD_EMOJI = re.compile("[\U0001f32d-\U0001f37f\U0001f400-\U0001f43f\U0001f950-\U0001f9cb\U0001fad0-\U0001fadb]")
_STEM = itemgetter(1)
_SIMPLE = re.compile("[a-z ]*")
_NUMBER = re.compile(rf"x?[{_DIGITS}]")
_MARKUP = re.compile(
    r"</?(?:a|b|i|u|p|em|strong|span|li|ul|br|sub|sup|div|bdi|ref|nowiki|small|font)"
    r"\b[^<>]{0,500}>|\x1b\[[0-9;]*m"
)
_ENTITY = re.compile(r"&#?\w{1,30};")
_IGNORED = re.compile("[\u0300-\u036f'’]")
_PUNCTUATION = {
    **dict.fromkeys([*",;:–—-，；：、。.!?|•·…\t\n*=>~\\", *_BULLETS, "--", "->", "=>"], (",", Role.COMMA)),
    **dict.fromkeys("([{（", ("(", Role.OPEN)),
    **dict.fromkeys(")]}）", (")", Role.CLOSE)),
    **dict.fromkeys("&+", ("and", Role.AND)),
    "/": ("or", Role.OR),
    "w/": ("with", Role.STOP),
    "no-": ("no", Role.NAME),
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
    if word.isascii():
        word = word.lower().replace("'", "")
    elif len(word) > 3 and word != "rosé":
        word = _IGNORED.sub("", unicodedata.normalize("NFKD", word).casefold())
        word = word if word.isascii() else word.translate(_LETTERS)
    word = singular(word)
    return word_pairs("spelling").get(word, word)


@cache
def _roles() -> dict[str, str]:
    return {entry: role for role in _LISTED_ROLES for entry in word_list(role)}


@lru_cache(maxsize=50_000)
def _word(token: str) -> tuple[str, str, str]:
    text = token if token.isascii() else unicodedata.normalize("NFC", token.replace(FILLER, ""))
    if text in _PUNCTUATION:
        return text, *_PUNCTUATION[text]
    if not text.isalpha():
        if _NUMBER.match(text):
            return text, text, Role.NUMBER
        if additive := _ADDITIVE.match(text):
            return text, f"e{additive[1]}", Role.NAME
        if not any(map(str.isalpha, text)):
            return text, text, Role.NAME if _FOOD_EMOJI.search(text) else Role.PLAIN
    form = stem(text)
    return text, form, _roles().get(form, Role.NAME)


def is_participle(word: Word) -> bool:
    return len(word.text) > 4 and word.text.endswith("ed") and not word.text.endswith("eed")


def split_words(text: str) -> list[Word]:
    return words_in(same_length(text)[1], 0, len(text))


def words_in(folded: str, start: int, end: int) -> list[Word]:
    """The words of a stretch of a text that `same_length` has folded."""
    # This runs for every word of every line, so it is all done by iterators that are written in C.
    parts = _TOKEN.split(folded[start:end])  # gaps and words in turn
    edges = iter([*accumulate(map(len, parts), initial=start)][1:])
    fields = map(add, map(_word, parts[1::2]), zip(edges, edges, strict=False))
    words: list[Word] = [*map(tuple.__new__, repeat(Word), fields)]
    if "." not in parts and FILLER not in folded:
        return words
    return [word for at, word in enumerate(words) if word.text and (word.text != "." or _ends_sentence(words, at))]


def _ends_sentence(words: Sequence[Word], at: int) -> bool:
    """Whether a stop does, and is not that of "tbsp." or "St."."""
    before = words[at - 1] if at else words[at]
    if before.role is Role.NAME:
        return (len(before.text) > 2 or not before.text.isascii()) and before.text != "mrs"
    return before.role is Role.CLOSE or before.text.endswith("%") or is_participle(before)


def same_length(text: str) -> tuple[str, str]:
    """`text` without markup and entities, and that in lower case. Each letter keeps its place."""
    if "&" in text:
        text = _ENTITY.sub(_in_place, text)
    if "<" in text or "\x1b" in text:
        text = _MARKUP.sub(lambda found: " " * len(found[0]), text)
    folded = text.lower()
    if not folded.isascii():
        folded = folded.replace("\u2010", "-").replace("\u2011", "-")  # A word processor's hyphens.
    return text, folded if len(folded) == len(text) else "".join(letter.lower()[0] for letter in text)


def _in_place(entity: re.Match[str]) -> str:
    letter = html.unescape(entity[0])
    return letter.ljust(len(entity[0]), FILLER if letter.isalnum() else " ")


def unescaped(text: str) -> str:
    """`text` without the HTML entities that a web page leaves in it."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def name_words(name: str) -> list[Word]:
    """The words of a name of the table, without their places. Thousands are split at every start."""
    return [*map(_placeless, name.split())] if _SIMPLE.fullmatch(name) else split_words(name)


@lru_cache(maxsize=50_000)
def _placeless(token: str) -> Word:
    return Word(*_word(token))


def key(words: Iterable[Word]) -> str:
    """What names are compared by. It has no spaces, so "lemon grass" is "lemongrass"."""
    return "".join(map(_STEM, words))


@lru_cache(maxsize=50_000)
def name_key(name: str) -> str:
    """Equal for two names that differ only in case, accents, number, spacing or regional spelling.

    >>> name_key("Jalapeño Chillies") == name_key("jalapeno chili")
    True
    """
    return key(name_words(name)) or canonical(name)


def runs_of(names: Iterable[Sequence[Word]], base: Runs | None = None) -> Runs:
    """`base` (or the listed phrases, such as "free range"), plus the names that the grammar would tear apart."""
    runs = {first: list(found) for first, found in (base or _listed_runs()).items()}
    for words in names:
        roles = {word.role for word in words} if len(words) > 1 else _IN_NAMES
        if not roles <= _IN_NAMES or Role.NAME not in roles:
            runs.setdefault(words[0].stem, []).append(([word.stem for word in words], Role.NAME))
    return {first: sorted(found, key=lambda run: -len(run[0])) for first, found in runs.items()}


@cache
def _listed_runs() -> Runs:
    runs: dict[str, list[tuple[list[str], str]]] = {}
    for role in _LISTED_ROLES:
        for entry in _lists()[role]:
            if "-" in entry:
                stems = [stem(part) for part in entry.split("-")]
                runs.setdefault(stems[0], []).append((stems, role))
    return runs


def join_runs(words: list[Word], runs: Runs) -> list[Word]:
    """Make one word of each run, such as "room temperature" or "half and half"."""
    stems = [word.stem for word in words]
    joined, done = [], 0
    for at, first in enumerate(stems):
        if first in runs and at >= done:
            for run, role in runs[first]:
                if stems[at : at + len(run)] == run:
                    joined += [*words[done:at], as_one(words[at : at + len(run)], role)]
                    done = at + len(run)
                    break
    return joined + words[done:] if joined else words


def as_one(words: Sequence[Word], role: str) -> Word:
    return Word(" ".join(word.text for word in words), key(words), role, words[0].start, words[-1].end)


def with_stem(word: Word, form: str) -> Word:
    """`word` as it was written, but standing for the word that `form` is the stem of."""
    return word._replace(stem=form, role=_roles().get(form, Role.NAME))


def names_among(words: Iterable[Word]) -> list[Word]:
    return [word for word in words if word.role is Role.NAME]


def all_listed(words: Iterable[Word], listed: str) -> bool:
    """Whether every word that may name a food is in one list."""
    return word_list(listed).issuperset([word.stem for word in words if word.role is Role.NAME])
