"""A recipe as it was read: all that its text says, as data. Every question starts from this."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar

Kind = Literal["ingredient", "heading", "other"]
Measures = Literal["us", "metric", "australian"]
Span = tuple[int, int]  # a stretch of a line's text

MAX_LINES = 500
MAX_SERVINGS = 100_000


@dataclass(frozen=True)
class Quantity:
    """One number of a line with its unit, such as "1½ to 2 tbsp"."""

    low: float  # the number, or the low end of a range
    unit: str | None  # g, kg, ml, l, tsp, tbsp, cup, oz, fl oz, lb, clove, can and so on. A count has none.
    high: float | None = None  # of a range
    span: Span = (0, 0)  # of the number, or of the whole range
    unit_span: Span | None = None  # None if no unit is written


@dataclass(frozen=True)
class Amount:
    """How much of a food a line calls for."""

    quantities: tuple[Quantity, ...]  # They add up: "1 lb 6 oz". There is at least one.
    restated: tuple[tuple[Quantity, ...], ...] = ()  # the same amount in other measures: "2 cups (260 g)"
    each: tuple[Quantity, ...] = ()  # the size of one, in each measure given: "2 (14 oz) cans". It is never scaled.
    size: str = ""  # such as large, heaped or packed
    taken: str = ""  # what is taken from the counted food: "juice" of 2 limes, or "zest"
    vague: bool = False  # a pinch, a handful
    doubt: str = ""  # why it may have been misread, as "1.250 g" may
    more: bool = False  # The line asks for more besides, which is not counted: "plus extra for greasing".
    aside: tuple[Quantity, ...] = ()  # figures that scale, and are not counted: "plus 1 tbsp", "or 1 tsp dried"


@dataclass(frozen=True)
class Ingredient:
    """One food that a line calls for."""

    written: str  # in the line's own words, without amount and preparation
    name: str | None  # as the run names it. None if the run lacks it, or if it is unknown or ambiguous.
    how: str  # exact, synonym, variety, broader or typo; or ambiguous, unknown
    food: str | None = None  # the table's usual name for the very food: "lemon juice", where the run says "lemon"
    span: Span = (0, 0)  # of the words that name it
    amount: Amount | None = None
    grams: float | None = None
    alternatives: tuple["Ingredient", ...] = ()  # what the cook may take instead: "or olive oil". One with no amount
    # of its own shares this one's.
    states: tuple[str, ...] = ()  # such as dried, cooked, drained or chopped
    purpose: str = ""  # what the line says that it is for: "deep frying", "greasing", "garnish"
    optional: bool = False
    claims: tuple[str, ...] = ()  # the diets that it is said to suit: "gluten-free", "vegan"
    denials: tuple[str, ...] = ()  # the diets that it is said not to suit: "not vegetarian"
    contains: tuple[str, ...] = ()  # what a label declares in it, of `CONTENTS`: "Butter (MILK)"
    may_contain: tuple[str, ...] = ()  # likewise for traces
    mentions: tuple[str, ...] = ()  # the table's other foods in its name and remarks: "walnut" bread
    unread: tuple[str, ...] = ()  # words that were not understood, and may be a food
    candidates: tuple[str, ...] = ()  # what may have been meant, if it has no name
    imitation: bool = False  # A claim makes it something else than `food`, of unknown make: "vegan chorizo".
    compound: bool = False  # A label lists its parts, which are the items after it.


@dataclass(frozen=True)
class Line:
    """A line of a recipe, with its text as it was written."""

    text: str
    kind: Kind  # "other" is a yield, a step, equipment or a statement such as "May contain nuts"
    place: int = 0  # among the recipe's lines, from 0
    items: tuple[Ingredient, ...] = ()  # the main one first. An ingredient's line has at least one.
    part: str = ""  # the heading or the sub-recipe that it stands under
    contains: tuple[str, ...] = ()  # what a statement says of the whole dish, of `CONTENTS`
    may_contain: tuple[str, ...] = ()
    denials: tuple[str, ...] = ()  # the diets that a statement says the dish does not suit
    unread: tuple[str, ...] = ()  # words of a statement that were not understood

    @property
    def ingredients(self) -> tuple[str, ...]:
        """The run's name for every food that it calls for."""
        return tuple(dict.fromkeys(item.name for item in self.items if item.name))

    @property
    def amount(self) -> Amount | None:
        return self.items[0].amount if self.items else None

    @property
    def quantity(self) -> float | None:
        return self.amount.quantities[0].low if self.amount else None

    @property
    def unit(self) -> str | None:
        return self.amount.quantities[0].unit if self.amount else None

    @property
    def grams(self) -> float | None:
        return self.items[0].grams if self.items else None


@dataclass(frozen=True)
class Recipe:
    """`str(recipe)` is its text."""

    lines: tuple[Line, ...]
    title: str = ""
    servings: float | None = None
    yields: str = ""  # as written: "Serves 8", "makes 2 dozen"
    measures: Measures = "us"  # whose cups, spoons and pints
    declaration: bool = False  # It is a pack's list of ingredients, which must name its allergens.

    @property
    def items(self) -> tuple[Ingredient, ...]:
        return tuple(item for line in self.lines for item in line.items)

    def __str__(self) -> str:
        return "\n".join(line.text for line in self.lines)


_Part = TypeVar("_Part", Quantity, Amount, Ingredient, Line)


def changed(part: _Part, **fields: object) -> _Part:
    """As `dataclasses.replace`, at a tenth of its cost. Reading one line makes several such copies."""
    copy = object.__new__(type(part))
    copy.__dict__.update(part.__dict__, **fields)
    return copy


class DraftLine(NamedTuple):
    """A line of a file, with what the file itself says about it."""

    text: str
    kind: Kind | None = None  # None leaves it to the reader
    sub_recipe: str = ""  # the title of the linked recipe that it comes from
    missing: bool = False  # It links to a recipe that the file lacks, so nothing is known of what is in it.


@dataclass(frozen=True)
class Draft:
    """A recipe as a file or a data set holds it, before it is read."""

    lines: tuple[DraftLine, ...]
    title: str = ""
    yields: str = ""
    contains: str = ""  # the dish's own allergens cell, as written
    may_contain: str = ""
    declaration: bool = False  # The file says so, as a sheet of products does. The reader also judges by the text.


Dish = str | Iterable[str] | Draft | Recipe  # a pasted text, a list of lines, or a recipe
