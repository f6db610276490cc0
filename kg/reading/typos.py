"""Mending small slips of spelling, without turning one real word into another."""

from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from kg.reading.words import Role, Word, stem, word_list

_VOWELS = frozenset("aeiouy")
_REAL = ("real", "state", "quality", "adjective", "part", "product", "plain", "measure", "everyday", "trailing")
_TWO_SLIPS = 9  # letters


class Speller:
    def __init__(self, stems: Iterable[str]) -> None:
        self._real = set(stems).union(*map(word_list, _REAL))
        self._by_initial: dict[str, list[str]] = {}
        for word in sorted(self._real):
            self._by_initial.setdefault(word[:1], []).append(word)

    def is_suspect(self, word: Word) -> bool:
        return word.role is Role.NAME and word.stem not in self._real and word.stem not in word_list("english")

    def guesses(self, word: Word) -> list[str]:
        """The closest real words. The first letter is taken on trust, and other scripts are left alone."""
        typed = word.stem
        if len(typed) < 4 or not (typed.isascii() and typed.isalpha()):
            return []
        limit = 2 if len(typed) >= 6 else 1
        close = [
            (distance, real)
            for form in dict.fromkeys((typed, word.text))  # "asparagas" has lost its s as a plural
            for real, distance, _ in process.extract(
                form, self._by_initial.get(typed[0], ()), scorer=OSA.distance, score_cutoff=limit, limit=None
            )
            if _is_slip(form, real, distance)
        ]
        return sorted({stem(real) for distance, real in close if distance == min(close)[0]})


def _is_slip(typed: str, real: str, distance: int) -> bool:
    """Short words lie close together (beet, beef, beer), so they are allowed only the likeliest slips."""
    if distance == 2:
        if len(typed) < _TWO_SLIPS or len(real) < _TWO_SLIPS - 1:
            return _undoubled(typed) == _undoubled(real)  # "brocolli"
        return typed[:2] == real[:2] and _consonants(typed) == _consonants(real)
    if sorted(typed) == sorted(real) or min(len(typed), len(real)) >= 6:
        return True
    if len(typed) == len(real):
        return (
            len(typed) == 5
            and typed[-1] == real[-1]
            and all(a == b or {a, b} <= _VOWELS for a, b in zip(typed, real, strict=True))
        )
    return _undoubled(typed) == _undoubled(real) or min(len(typed), len(real)) == 5


def _undoubled(word: str) -> str:
    return "".join(letter for at, letter in enumerate(word) if word[at - 1 : at] != letter)


def _consonants(word: str) -> str:
    return _undoubled("".join(letter for letter in word if letter not in _VOWELS and letter != "h"))
