"""The numbers and units that stand in a text, each with its place."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from kg.reading.recipe import Quantity
from kg.reading.words import FILLER, singular, table_lines

_SPELT_NUMBERS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
)
_SPELT = {word: float(value) for value, word in enumerate(_SPELT_NUMBERS.split(), 1)}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "eighth": 8}

_FRACTION = rf"(?:[¼-¾⅐-⅞]{FILLER}*|\d{{1,3}} ?[/⁄∕] ?[1-9]\d?(?![\d.]\d|\d))"
_FIGURES = (
    rf"(?:\d{{1,4}}(?:\s*-\s*|\s+(?:and|&)\s+|\s+|(?=[¼-¾⅐-⅞])))?{_FRACTION}"
    r"|\d{1,3}(?:,\d{3})+\.\d+|(?<!\d)\d{1,9}+(?:[.,]\d{1,9})?(?!\d|/0)|(?<![a-z])\.\d{1,9}"
)
_WORDS = (
    rf"(?<![^\W\d])(?:(?:{'|'.join(_SPELT)})(?:[ -]and[ -](?:a|one)[ -]half|[ -](?:{'|'.join(_PARTS)})s?)?"
    r"|(?:an? )?(?:half(?![ -]*(?:and|&|n)[ -]*half|[ -]fat)|quarter)"
    r"|a third|a(?= dozen)|(?:a )?couple(?: of)?|dozen)(?!\w)"
)
_NUMBER = rf"(?:{_FIGURES}|{_WORDS})"
_SIZES = (
    r"extra[ -]large|(?:small|medium|large|thumb|good)[ -]sized?|large|medium|small|big|jumbo|little|tiny|lge?|med|sm"
    r"|(?:(?:firmly|loosely|lightly|tightly|well)[ -])?packed|heaped|heaping|level|rounded|scant|generous"
    r"|thick|thin|fat|plump|good|long"
)
SIZE = re.compile(rf"(?<![\w-])(?:{_SIZES})(?![\w-])")
_UNIT = (
    r"(?:\s*(?:of )?an?\b| ?x(?= [a-z]))?(?:,|\s*\((?:scant|generous|heaped|heaping|level|packed)\))?[\s-]*"
    rf"(?P<size>(?:(?:{_SIZES}|very|fresh|whole|full|wafer|paper|lengthwise|liquid"
    r"|fluid(?= cup)|us|imperial|metric|or|to)[ ,-]+){0,4})"
    r"(?P<unit>(?:fl\.?|fluid)[ -]?(?:ozs?|ounces?)|(?:tea|table|dessert) spoons?|[^\W\d¼-¾⅐-⅞]+(?:\(e?s\))?|[\"”″])?"
)
_FIGURE = re.compile(
    rf"(?P<low>{_NUMBER})(?:(?:\s*[-–—~]\s*|[\s-]+(?:to|or)[\s-]+)(?P<high>{_NUMBER}))?"
    rf"(?P<dozen>(?:[ -]a)?[ -]dozen)?(?={_UNIT})"
)
_BARE_UNIT = re.compile(rf"[\s)\]]*{_UNIT}")
# A number that is a part of a name or of a remark: "2% milk", "5-spice", "00 flour", "180°C".
_NO_AMOUNT = re.compile(
    r"\s*(?:%|°|º|percent|per cent|degrees?\b)|(?:st|nd|rd|th)\b"
    r"|[ -]?(?:up|spice|grain|cheese|bean|minute|min|hour|day|week|month|year|proof|count|island)s?\b(?<!beans)"
    r"(?<!grains)"
)
_T_BONE = re.compile(r"t[ -]bones?\b", re.IGNORECASE)  # which is no spoon
_MIXED = re.compile(r"(?:(\d+?)(?:\s*-\s*|\s+(?:and|&)\s+|\s+))?(\d+) ?[/⁄∕] ?(\d+)")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")


class Numeral(NamedTuple):
    """A quantity with what the text says around it."""

    quantity: Quantity
    kind: str  # of its unit, as in units.txt. "" if it has none.
    start: int
    end: int
    size: str = ""
    doubt: str = ""


@cache
def _units() -> dict[str, tuple[str, str]]:
    units: dict[str, tuple[str, str]] = {}
    for line in table_lines("units"):
        kind, name, *others = (cell.strip() for cell in line.split("|"))
        units |= dict.fromkeys((name, *" ".join(others).split()), (name, kind))
    return units


@lru_cache(maxsize=10_000)
def unit_named(word: str) -> tuple[str, str] | None:
    """The unit that a word spells, and its kind.

    >>> [unit_named(word)[0] for word in ("T", "t", "TBS", "Tins", "fl. oz")]
    ['tbsp', 'tsp', 'tbsp', 'can', 'fl oz']
    """
    form = "tbsp" if word == "T" else word.lower().partition("(")[0].replace(" spoon", "spoon")
    if form.startswith("fl") and form.endswith(("oz", "ozs", "ounce", "ounces")):
        form = "fl oz"
    return _units().get("inch" if form in '"”″' else form) or _units().get(singular(form))


def figures_in(text: str, folded: str, start: int, end: int) -> Iterator[Numeral]:
    """`folded` is `text` in lower case, letter for letter."""
    at = start
    while found := _FIGURE.search(folded, at, end):
        at = found.end()
        low, doubt = _number(found["low"])
        if not low or _NO_AMOUNT.match(folded, at) or folded[found.start() - 1 : found.start()] == "#":
            continue
        high = _number(found["high"])[0] if found["high"] else None
        if high is not None and high <= low:  # "1-14 oz can" is dealt with later, and "2 - 1 inch pieces" is no range
            high, at = None, found.end("low")
            yield Numeral(Quantity(low, None, None, (found.start(), at)), "", found.start(), at, "", doubt)
            continue
        if found["dozen"]:
            low, high = low * 12, high and high * 12
        name, kind = _unit(found, text)
        if marked := _THOUSANDS.fullmatch(found["low"]):
            low, doubt = _thousands(found["low"], marked[1], name)
        quantity = Quantity(low, name, high, found.span(), found.span("unit") if name else None)
        at = found.end("unit") if name else at
        yield Numeral(quantity, kind, found.start(), at, _size(found) if name else "", doubt)


def unit_at(text: str, folded: str, at: int, end: int) -> Numeral | None:
    """A unit with no number of its own, which then is 1: "pinch of salt". The number's span is empty."""
    found = _BARE_UNIT.match(folded, at, end)
    name, kind = _unit(found, text) if found else (None, "")
    if not found or kind in ("", "length") or len(found["unit"]) < 3:
        return None
    start = found.start("size")
    quantity = Quantity(1.0, name, None, (start, start), found.span("unit"))
    return Numeral(quantity, kind, start, found.end("unit"), _size(found))


def _unit(found: re.Match[str], text: str) -> tuple[str | None, str]:
    is_word = found["unit"] and not _T_BONE.match(text, found.start("unit"))
    unit = unit_named(text[found.start("unit") : found.end("unit")]) if is_word else None
    return unit or (None, "")


def _size(found: re.Match[str]) -> str:
    size = SIZE.search(found["size"]) if found["size"] else None
    return size[0] if size else ""


def _thousands(text: str, mark: str, unit: str | None) -> tuple[float, str]:
    """Nobody weighs a thousandth of a gram, or a thousand kilograms."""
    decimal = float(text.replace(",", "."))
    whole = unit in ("g", "ml", "mg") or (unit is None and mark == ",")
    value = float(text.replace(mark, "")) if whole else decimal
    usual = whole == (mark == ",")
    return (
        value,
        "" if usual else f"{text} was read as {value:g}, and may mean {decimal if whole else decimal * 1000:g}",
    )


@lru_cache(maxsize=10_000)
def _number(written: str) -> tuple[float, str]:
    text = written.rstrip(FILLER)
    if text.startswith("00"):  # a grade of flour
        return 0.0, ""
    if text[-1].isalpha():
        return _spelt(text.replace("-", " ").split()), ""
    if not text[-1].isdecimal():
        return float("".join(filter(str.isdecimal, text)) or 0) + unicodedata.numeric(text[-1]), ""
    if not (mixed := _MIXED.fullmatch(text)):
        return float(text.replace(",", "" if "." in text else ".")), ""
    whole, top, bottom = int(mixed[1] or 0), int(mixed[2]), int(mixed[3])
    if not whole and top > 10 and 0 < top % 10 < bottom <= 8:  # The space of "1 1/2" was lost.
        return top // 10 + top % 10 / bottom, f"{text} was read as {top // 10} {top % 10}/{bottom}"
    return whole + top / bottom, ""


def _spelt(words: list[str]) -> float:
    count = _SPELT.get(words[0], 1.0)
    if "couple" in words:
        return 2.0
    if "and" in words:
        return count + 0.5
    return 12.0 if words == ["dozen"] else count / _PARTS.get(words[-1].removesuffix("s"), 1)
