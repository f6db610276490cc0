"""From an exact amount to one that a cook can measure, and its words."""

from collections.abc import Iterable, Iterator, Sequence
from math import floor, log10

from kg.reading.measures import GRAMS, MILLILITRES
from kg.reading.recipe import Measures, Quantity

CLOSE = 0.045  # Rounding moves an amount by no more than this share, wherever a measure allows.

_GLYPHS = {1 / 8: "⅛", 1 / 4: "¼", 1 / 3: "⅓", 3 / 8: "⅜", 1 / 2: "½", 5 / 8: "⅝", 2 / 3: "⅔", 3 / 4: "¾", 7 / 8: "⅞"}
_HALVES = (1 / 2,)
_QUARTERS = (1 / 4, 1 / 2, 3 / 4)
_CUPS = (1 / 4, 1 / 3, 1 / 2, 2 / 3, 3 / 4)
_DECIMAL = frozenset({"mg", "g", "kg", "ml", "cl", "dl", "l"})
_ABBREVIATED = _DECIMAL | {"tsp", "dsp", "tbsp", "oz", "fl oz", "lb", "dozen"}
_PLURALS = {"leaf": "leaves", "loaf": "loaves", "half": "halves"}
_LEAST = 1 / 12  # Below it, no fraction is near.
_EXACT = 0.003
_PINCH = 1 / 16  # of a teaspoon


def worded(number: float, unit: str | None, measures: Measures = "us", *, keep: bool = False) -> str:
    """An amount as a recipe would give it. `keep` stays with the unit if that can be measured.

    >>> worded(12, "tsp"), worded(4, "tbsp", keep=True), worded(177.4, "ml"), worded(1.5, "cup"), worded(1.5, None)
    ('¼ cup', '4 tbsp', '175 ml', '1½ cups', '1½')
    """
    return words_of(measurable(number, unit, measures, keep=keep))


def words_of(quantities: Sequence[Quantity]) -> str:
    """
    >>> words_of([Quantity(1, "lb"), Quantity(6, "oz")]), words_of([Quantity(1.5, "tbsp", 2)])
    ('1 lb 6 oz', '1½ to 2 tbsp')
    """
    joint = " " if quantities[0].unit in GRAMS else " plus "
    return joint.join(map(_words, quantities))


def measurable(
    number: float, unit: str | None, measures: Measures = "us", *, keep: bool = False
) -> tuple[Quantity, ...]:
    """Nearly the same amount in the unit's own family: one quantity, or two that add up.

    >>> words_of(measurable(0.875, "cup")), words_of(measurable(1134, "g"))
    ('¾ cup plus 2 tbsp', '1.13 kg')
    """
    if number <= 0:
        return (Quantity(0.0, unit),)
    if keep and is_close(kept := rounded(number, unit), number):
        return (Quantity(kept, unit),)
    if unit in _DECIMAL:
        small, large, sizes = ("g", "kg", GRAMS) if unit in GRAMS else ("ml", "l", MILLILITRES[measures])
        exact = number * sizes[unit]
        return (_in(exact / 1000, large) if rounded(exact, small) >= 1000 else _in(exact, small),)
    if unit in GRAMS:
        return _closest(_ounces(number * GRAMS[unit] / GRAMS["oz"]), number * GRAMS[unit], GRAMS)
    sizes = MILLILITRES[measures]
    if unit not in sizes:
        return (_in(number, unit),)
    exact = number * sizes[unit]
    own = [(_in(number, unit),)] if unit not in ("tsp", "tbsp", "cup") and number >= 1 / 2 else []
    if exact < sizes["tsp"] * _PINCH * 1.5:
        return (Quantity(1, "pinch"),)
    return _closest([*own, *filter(_is_handy, _spoons(exact, sizes))], exact, sizes)


def rounded(number: float, unit: str | None) -> float:
    """The nearest number that can be measured in this very unit. It is never 0."""
    if unit in _DECIMAL or number < _LEAST:
        return _decimal(number, unit)
    if number >= 20 or (number >= 10 and unit != "cup"):
        return float(round(number))
    if unit == "tsp":
        return _nearest(number, tuple(_GLYPHS) if number < 1 else _CUPS if number < 2 else _QUARTERS)
    if unit == "tbsp":
        return _nearest(number, _HALVES)
    if unit == "cup" or (number < 1 and unit not in ("oz", "lb")):
        return _nearest(number, _CUPS if unit == "cup" else (1 / 8, *_CUPS))
    return _nearest(number, _QUARTERS if number < 3 or unit in _ABBREVIATED else _HALVES)


def is_close(near: float, exact: float) -> bool:
    return abs(near - exact) <= CLOSE * exact


def figure(number: float, unit: str | None = None) -> str:
    """A number as it is written before this unit.

    >>> figure(1.5, "cup"), figure(1.5, "kg"), figure(1 / 3), figure(0.07)
    ('1½', '1.5', '⅓', '0.07')
    """
    whole = floor(number)
    glyph = next((glyph for share, glyph in _GLYPHS.items() if abs(number - whole - share) < 1e-3), None)
    if glyph and unit not in _DECIMAL:
        return f"{whole or ''}{glyph}"
    return f"{number:.{3 if number >= 0.1 else 6}f}".rstrip("0").rstrip(".")


def unit_word(unit: str, number: float) -> str:
    """
    >>> unit_word("cup", 1.5), unit_word("pinch", 2), unit_word("tbsp", 2), unit_word("can", 0.5)
    ('cups', 'pinches', 'tbsp', 'can')
    """
    if number <= 1 or unit in _ABBREVIATED:
        return unit
    return _PLURALS.get(unit) or unit + ("es" if unit.endswith(("ch", "sh", "x", "s")) else "s")


def _words(quantity: Quantity) -> str:
    numbers = [quantity.low] if quantity.high is None else [quantity.low, quantity.high]
    figures = " to ".join(figure(number, quantity.unit) for number in numbers)
    return f"{figures} {unit_word(quantity.unit, numbers[-1])}" if quantity.unit else figures


def _in(number: float, unit: str | None) -> Quantity:
    return Quantity(rounded(number, unit), unit)


def _decimal(number: float, unit: str | None) -> float:
    """Scales weigh to the gram, and a jug is marked every 5 ml."""
    if unit == "ml" and number >= 55:
        return 5.0 * round(number / 5)
    if number >= 20 and unit in ("g", "ml", "mg"):
        return float(round(number))
    digits = 3 if number >= 1 and unit in ("kg", "l") else 2
    return round(number, digits - 1 - floor(log10(number))) if number > 0 else 0.0


def _nearest(number: float, shares: Sequence[float]) -> float:
    options = (floor(number) + share for share in (0, *shares, 1))
    return min((option for option in options if option), key=lambda option: abs(option - number))


def _spoons(millilitres: float, sizes: dict[str, float]) -> Iterator[tuple[Quantity, ...]]:
    """The ways to measure a volume, the handiest first."""
    cups, tablespoons, teaspoons = (millilitres / sizes[unit] for unit in ("cup", "tbsp", "tsp"))
    if cups > 0.24:
        yield (_in(cups, "cup"),)
    if 0.95 < tablespoons < 8:
        yield (_in(tablespoons, "tbsp"),)
    if teaspoons < 6:
        yield (_in(teaspoons, "tsp"),)
    elif tablespoons < 8:
        yield Quantity(floor(tablespoons), "tbsp"), _in(tablespoons % 1 * sizes["tbsp"] / sizes["tsp"], "tsp")
    elif cups < 2.25:
        quarters = floor(cups * 4) / 4
        yield Quantity(quarters, "cup"), _in((cups - quarters) * sizes["cup"] / sizes["tbsp"], "tbsp")


def _is_handy(way: tuple[Quantity, ...]) -> bool:
    """What is added to a larger measure is half a spoon or more."""
    return all(each.low >= 1 / 2 for each in way[1:])


def _ounces(ounces: float) -> Iterator[tuple[Quantity, ...]]:
    if ounces < 15.75:
        yield (_in(ounces, "oz"),)
        return
    pounds, rest = divmod(round(ounces), 16)
    if rest % 4 and pounds < 5:
        yield Quantity(pounds, "lb"), Quantity(rest, "oz")
    yield (_in(ounces / 16, "lb"),)


def _closest(ways: Iterable[tuple[Quantity, ...]], exact: float, sizes: dict[str, float]) -> tuple[Quantity, ...]:
    """The first way that is exact, or else the first that is close, or else the closest."""

    def error(way: tuple[Quantity, ...]) -> float:
        share = abs(sum(each.low * sizes[each.unit or ""] for each in way) / exact - 1)
        return 0 if share < _EXACT else max(share, CLOSE)

    return min(ways, key=error)
