"""Ingredient lines, read without a vocabulary."""

import re

from kg.reading.grammar import MAX_LINE, parse, without_remark
from kg.reading.lexicon import lexicon
from kg.reading.phrases import find, food_name, naming_positions
from kg.reading.words import Role, Word, is_participle, join_runs, split_words, word_list

MAX_BARE_NAME = 100  # characters

_QUANTITY = re.compile(r"(?:[1-9]\d{0,2}|0)?(?:[.,/⁄ -]\d+)*\s?[¼-¾⅐-⅞]?|[ -/:-@\[-`{-~–—•]*")
_CHOICE = re.compile(r"(?:, [a-z]+){0,3},? or (?!to |more |as )[a-z]")
_SEPARATOR = re.compile(r"[()\[\];，；、]|(?<!\d),|,(?!\d)")


def food_names(line: str) -> tuple[str, ...]:
    """The foods that a line calls for, without quantities and preparation. Of alternatives, the first.

    >>> food_names("2 cups Chicken Broth, warmed"), food_names("salt and pepper to taste")
    (('chicken broth',), ('salt', 'pepper'))
    """
    if len(line) > MAX_LINE:
        return ()
    foods = lexicon().foods
    phrases = [need.options[0] for need in parse(line, foods, lexicon().runs)[0]]
    return tuple(dict.fromkeys(food_name(phrase, naming_positions(phrase, find(phrase, foods))) for phrase in phrases))


def is_bare_name(line: str) -> bool:
    """Whether the line is a name alone, with no quantity, preparation or remark.

    >>> [is_bare_name(line) for line in ("house sauce (hot)", "7up", "2 zorblax", "zorblax, chopped", "12")]
    [True, True, False, False, False]
    """
    first, _, rest = line.partition(" ")
    opening = split_words(first)
    if not line or len(line) > MAX_BARE_NAME or line.endswith(":") or _QUANTITY.fullmatch(line):
        return False
    if opening and opening[0].role is Role.NUMBER:  # "7up" and "007" are names, but "200g" and "2eggs" are not.
        return not rest and all(word.role is not Role.MEASURE and len(word.text) <= 3 for word in opening[1:])
    return all(
        word.role not in (Role.PLAIN, Role.MEASURE, Role.STOP, Role.OR) and word.text != ","
        for word in split_words(line)
        if word.text == "," or any(map(str.isalpha, word.text))
    )


def split_lines(cell: str) -> list[str]:
    """One entry for each ingredient in a cell of lines that were joined by commas or semicolons.

    A text with line breaks has one to a line already, and is cut nowhere else.

    >>> split_lines("⅓ cup margarine, softened, 2  eggs, salt to taste")
    ['⅓ cup margarine, softened', '2  eggs', 'salt to taste']
    """
    if len(lines := [line.strip() for line in cell.split("\n") if line.strip()]) > 1:
        return lines
    spans: list[list[int]] = []
    waiting = measured = False  # whether the entry still lacks its food, and whether it began with a quantity
    for start, end in _pieces(cell):
        words = join_runs(split_words(cell[start : min(end, start + MAX_LINE)]), lexicon().runs)
        if not cell[start:end].strip():
            continue
        counted = bool(words) and words[0].role is Role.NUMBER
        if spans and measured and not counted and _CHOICE.match(cell, end) and len(words) < 3:
            spans[-1][1] = end  # "2 cups chicken, beef, or vegetable stock"
        elif not spans or (counted and _has_food(words)) or not (waiting or _is_remark(words, measured)):
            spans.append([start, end])
            measured = counted
            waiting = counted or (bool(words) and all(word.role is Role.PLAIN for word in words))
        elif counted and not _is_size(words):
            spans.append([start, end])
            waiting = measured = True
        else:
            spans[-1][1] = end
        waiting = waiting and not _has_food(words)
    return [cell[start:end].strip() for start, end in spans]


def _pieces(cell: str) -> list[tuple[int, int]]:
    """The stretches between separators. Those inside a pair of brackets do not count."""
    cuts: list[int] = []
    opened: list[int] = []
    for found in _SEPARATOR.finditer(cell):
        mark = found.group()
        if mark in "([":
            opened.append(len(cuts))
        elif mark not in ")]":
            cuts.append(found.start())
        elif opened:
            del cuts[opened.pop() :]
    return list(zip([0, *(cut + 1 for cut in cuts)], [*cuts, len(cell)], strict=True))


def _has_food(words: list[Word]) -> bool:
    depth, names = 0, []
    for word in words:
        depth += (word.role is Role.OPEN) - (word.role is Role.CLOSE)
        if word.role is Role.NAME and depth <= 0:
            names.append(word.stem)
    return any(name not in word_list("adjective") or name in lexicon().foods for name in names)


def _is_size(words: list[Word]) -> bool:
    """Tell "1 inch thick" from the start of "2 skinless, boneless chicken breasts"."""
    return words[-1].stem in word_list("extent") or words[-1].role is Role.NUMBER


def _is_remark(words: list[Word], measured: bool) -> bool:
    """Whether a piece says more about the entry before it."""
    if not words:
        return False
    head = without_remark(words, named=True)
    names = [word for word in head if word.role is Role.NAME]
    if not names or words[0].role in (Role.OR, Role.OPEN) or head[-1].stem in word_list("set aside"):
        return measured or len(words) > 1 or _is_instruction(words[0])
    if not measured and len(names) == len(words):
        return False
    if measured and words[0].stem == "clove" and len(words) > 1 and is_participle(words[1]):
        return True
    foods = lexicon().foods
    needs = parse(" ".join(word.text for word in words), foods, lexicon().runs)[0]
    if needs and find(needs[0].options[0], foods):
        return all(word.stem in word_list("part") for word in names)
    # An unknown food, unless it reads as an instruction: "white parts", "casing slit", "rinsed several times".
    if all(word.stem in word_list("part") or word.stem in word_list("adjective") for word in names):
        return True
    verb = words[0].role is Role.AND or (_is_instruction(words[0]) and len(words) > len(head))
    return measured and (verb or is_participle(head[-1]) or head[-1].text in ("off", "out", "up"))


def _is_instruction(word: Word) -> bool:
    return is_participle(word) or (word.role is Role.PLAIN and word.stem not in word_list("part"))
