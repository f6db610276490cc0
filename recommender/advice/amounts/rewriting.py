"""Putting other amounts into a line's text, in the line's own manner, and leaving the rest of it alone."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from kg.reading.recipe import Quantity, Span
from kg.reading.words import singular
from recommender.advice.amounts.wording import figure, unit_word, words_of

_IN_FULL = {
    **{"tsp": "teaspoon", "tbsp": "tablespoon", "oz": "ounce", "lb": "pound", "fl oz": "fluid ounce"},
    **{"g": "gram", "kg": "kilogram"},
}
_METRIC = ("g", "kg", "ml", "l")
_SPELT = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_ABBREVIATION = re.compile(
    r"[tc]|t[bs].*|oz.*|lbs?|fl\b.*|floz|[kmcd]?[gl]s?|gms?|grm?|[pq]ts?|gal|pk[gt]|pcs?|in|[cm]m"
)
_NO_PLURAL = re.compile(
    r"(?:garlic|celery|broccoli|asparagus|corn|fish|salmon|trout|cod|bass|squid|shrimp|bread|choy|choi|naan|chorizo"
    r"|anise|ginger|lemongrass|cinnamon|pastry|dough|lettuce|fennel|okra|kale|ham|quail|us|ss|ed)$"
)
_FIGURE = r"[\d¼-¾⅐-⅞]"
_ARTICLE = re.compile(r"(?: of)? an?(?= )")  # of "half a lemon"
# A name's last word, or the cut that follows it, where nothing else does.
_NOUN = re.compile(
    r"(?:[a-z]+ (?=fillet|breast|steak|chop\b|chops|half|halves|lea[fv]|pod|tail|cutlet))?(?P<noun>[a-z]{3,})"
    r"(?=\s*(?:[,;()/]|$)|\s+(?:(?:or|and|for|to|with|in|cut|plus)\b|\w+(?:ed|ly)\b))"
)
_HEAD = re.compile(r"(?P<noun>[a-z]{3,})(?= of )")  # of "rack of lamb"


class Edit(NamedTuple):
    span: Span
    text: str


def edited(text: str, edits: Iterable[Edit]) -> str:
    """Of two edits that overlap, the first stands."""
    pieces, at, done = [], 0, set()
    for (start, end), new in sorted(edits, key=lambda edit: edit.span):
        if start >= at and (start, end) not in done:
            pieces += [text[at:start], new]
            at = end
            done.add((start, end))
    return "".join([*pieces, text[at:]])


def edits_for(text: str, old: Sequence[Quantity], new: Sequence[Quantity], about: bool = False) -> Iterator[Edit]:
    """The number and the unit are edited apart, so that what stands between them stays: "2 heaped tbsp"."""
    span, unit_span, last = (old[0].span[0], old[-1].span[1]), old[-1].unit_span, new[-1]
    written = text[slice(*unit_span)] if unit_span else ""
    figures = _figures(last, text[slice(*span)])
    if len(new) > 1:
        joint = " " if new[0].unit == "lb" else " plus "
        gap = "" if unit_span and span[1] == unit_span[0] and new[0].unit == "lb" else " "
        figures = f"{figure(new[0].low)}{gap}{_unit(new[0], old[-1], written)}{joint}{figures}"
    if span[0] == span[1]:
        figures = f"{_as_count(last, text[span[1] :])} "
    elif article := _ARTICLE.match(text, span[1]):
        span = (span[0], article.end())
    elif len(new) == 1 and not last.high and re.match(rf" {_FIGURE}", text[span[1] :]):
        figures = _as_count(last, text[span[1] + 1 :])
    unit = _unit(last, old[-1], written)
    if not unit_span:
        figures = words_of(new) if last.unit != old[-1].unit else figures
    elif unit != written:
        touches = span[1] == unit_span[0] > span[0] and old[-1].unit != last.unit
        ends_in_stop = text.startswith(". ", unit_span[1]) and last.unit != old[-1].unit
        space = " " if touches and last.unit not in (*_METRIC, "oz", "lb") else ""
        yield Edit((unit_span[0], unit_span[1] + ends_in_stop), space + unit)
    yield Edit(span, f"about {figures}" if about else figures)


def noun_edit(text: str, name: Span, old: Quantity, new: Quantity) -> Iterator[Edit]:
    """ "1 egg" doubled is "2 eggs"."""
    was_many, is_many = ((each.high or each.low) > 1 for each in (old, new))
    found = _HEAD.match(text, *name) or _NOUN.match(text, max(name[0], text.rfind(" ", 0, name[1]) + 1))
    if was_many != is_many and found and not _NO_PLURAL.search(noun := found["noun"]):
        one = singular(noun)
        if is_many and one == noun:
            yield Edit(found.span("noun"), _plural(one))
        elif not is_many and _plural(one) == noun:
            yield Edit(found.span("noun"), one)


def _plural(word: str) -> str:
    if word.endswith(("tomato", "potato", "mango", "chilli", "chili")):
        return f"{word}es"
    return f"{word[:-1]}ies" if re.search("[^aeiou]y$", word) else unit_word(word, 2)


def _figures(quantity: Quantity, written: str) -> str:
    low = figure(quantity.low, quantity.unit)
    if not quantity.high:
        return low
    high = figure(quantity.high, quantity.unit)
    word = re.search(r"\b(?:to|or)\b", written)
    dash = "-" if "-" in written and (low + high).isdecimal() else "–"
    return f"{low} {word[0]} {high}" if word else f"{low}{dash}{high}"


def _as_count(quantity: Quantity, rest: str) -> str:
    """Before a size, a count is spelt out: "two 2-inch pieces"."""
    if not re.match(_FIGURE, rest):
        return figure(quantity.low)
    is_spelt = quantity.low in range(1, len(_SPELT) + 1)
    return _SPELT[int(quantity.low) - 1] if is_spelt else f"{figure(quantity.low)} x"


def _unit(new: Quantity, old: Quantity, written: str) -> str:
    """The new unit, spelt as the old one was."""
    number = new.high or new.low
    in_full = bool(written) and not _ABBREVIATION.fullmatch(written.lower().rstrip("."))
    if new.unit != old.unit:
        spelt = in_full and old.unit in _IN_FULL and new.unit not in _METRIC
        return unit_word(_IN_FULL.get(new.unit or "", new.unit or "") if spelt else new.unit or "", number)
    if not in_full or not written[-1].isalpha():
        return written
    one = singular(written.lower())
    return written[0] + unit_word(one, number)[1:]
