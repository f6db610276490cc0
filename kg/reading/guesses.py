"""The names that a phrase may stand for: the plain one, or else what a slip, a form or an odd word leaves."""

from collections.abc import Container, Sequence
from functools import cached_property

from kg.reading.choices import Phrase
from kg.reading.lexicon import lexicon
from kg.reading.phrases import (
    Found,
    find,
    find_despite,
    find_doubled,
    find_flavoured,
    find_formed,
    may_be_food,
    name_positions,
)
from kg.reading.typos import Speller
from kg.reading.words import (
    Role,
    Word,
    name_key,
    names_among,
    with_stem,
    word_list,
    word_pairs,
)
from kg.reading.written import is_ordinary, recorded

Guess = tuple[Phrase, Found]  # a name, with the words as they were taken to find it


class Guesser:
    def __init__(self, known: Container[str], foreign: Sequence[Sequence[Word]]) -> None:
        """`foreign` has the words of the vocabulary's names that the table lacks."""
        self._known = known
        self._foreign = foreign

    def guesses(self, phrase: Phrase) -> tuple[list[Guess], str]:
        """The names that the phrase may stand for, and how they were got."""
        if found := find(phrase, self._known):
            return [(phrase, found)], ""
        if recorded(names_among(phrase)):
            return [], ""
        if mended := self._mended(phrase):
            slip = any(words[at] != phrase[at] for words, found in mended for at in range(found.start, found.end))
            return mended, "typo" if slip else ""
        unmeasured = _without_strange_measure(phrase) or _without_long_measure(phrase)
        if unmeasured and (found := find(unmeasured, self._known)):
            return [(unmeasured, found)], ""
        if found := find_doubled(phrase, self._known):
            return [(phrase, found)], ""
        if found := find_flavoured(phrase, self._known) or find_formed(phrase, self._known):
            return [(phrase, found)], "broader"
        # A name typed alone may be a food that the table lacks. In a recipe's line, an odd word is rarely that.
        if found := find_despite(phrase, self._known):
            before = names_among(phrase[: found.start])
            in_line = any(word.role is not Role.NAME for word in (*phrase[: found.start], *phrase[found.end :]))
            if in_line or all(map(is_ordinary, before)):
                return [(phrase, found)], "broader" if any(map(may_be_food, before)) else ""
        if (shorter := _without_afterword(phrase)) and (found := find(shorter, self._known)):
            return [(shorter, found)], ""
        return [], ""

    @cached_property
    def speller(self) -> Speller:
        around = (word for naming in lexicon().usual.values() for word in (*naming.food.before, *naming.food.after))
        own = (word.stem for words in self._foreign for word in words)
        return Speller(lexicon().stems.union(map(name_key, set(around)), own, word_pairs("implies")))

    def _mended(self, phrase: Phrase) -> list[Guess]:
        """The readings that come of mending one or two misspelt words."""
        suspects = [at for at, word in enumerate(phrase) if self.speller.is_suspect(word)]
        if not 0 < len(suspects) <= 2:
            return []
        phrases = [phrase]
        for at in suspects:
            guesses = [with_stem(phrase[at], guess) for guess in self.speller.guesses(phrase[at])]
            phrases = [[*words[:at], guess, *words[at + 1 :]] for words in phrases for guess in guesses or [words[at]]]
        return [(words, found) for words in phrases if words != phrase and (found := find(words, self._known))]


def _without_strange_measure(phrase: Phrase) -> Phrase | None:
    """The phrase with an unknown word taken as its measure: "3 md onions", "a gob of butter"."""
    at = name_positions(phrase)[0]
    word, following = phrase[at], phrase[at + 1 : at + 2]
    if not following or may_be_food(word) or word.stem in word_list("imitation") or word.stem in word_list("part"):
        return None
    counted = at > 0 and phrase[at - 1].role is Role.NUMBER and all(each.role is not Role.MEASURE for each in phrase)
    short = counted and word.stem not in lexicon().stems and (len(word.text) <= 4 or word.text.endswith("s"))
    if following[0].stem != "of" and not short:
        return None
    joiner = following[0]._replace(role=Role.OF) if following[0].stem == "of" else following[0]
    return [*phrase[:at], word._replace(role=Role.MEASURE), joiner, *phrase[at + 2 :]]


def _without_long_measure(phrase: Phrase) -> Phrase | None:
    """ "A heavy pinch of salt": all up to the "of" is the measure."""
    for at in range(2, len(phrase) - 1):
        measured = phrase[at].stem == "of" and phrase[at - 1].stem in word_list("measure")
        if measured and names_among(phrase[at + 1 :]) and all(map(is_ordinary, names_among(phrase[: at - 1]))):
            return [*(word._replace(role=Role.PLAIN) for word in phrase[: at + 1]), *phrase[at + 1 :]]
    return None


def _without_afterword(phrase: Phrase) -> Phrase | None:
    """The phrase with plain English at its end set aside: "1 lb beef suitable", "2 eggs right out"."""
    end = len(phrase)
    while end and (phrase[end - 1].role is not Role.NAME or _is_afterword(phrase[end - 1])):
        end -= 1
    if not end or not names_among(phrase[end:]):
        return None
    return [*phrase[:end], *(word._replace(role=Role.PLAIN) for word in phrase[end:])]


def _is_afterword(word: Word) -> bool:
    things = ("product", "dish", "heading", "equipment", "imitation", "part", "measure", "everyday")
    is_thing = may_be_food(word) or word.stem in lexicon().stems or any(word.stem in word_list(each) for each in things)
    return word.stem in word_list("english") and not is_thing
