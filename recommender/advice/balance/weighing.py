"""What a dish's amounts say: its levels beside dishes of its kind, and the amounts that look like slips."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from kg.reading.recipe import Line, Recipe
from recommender.advice.amounts.wording import worded
from recommender.advice.balance.levels import TASTE_OF, Composition, Group, composition, grams_of, group_of, kind_of
from recommender.advice.balance.measuring import Measure
from recommender.advice.balance.portions import MEASURED_UNITS, WeighedFood
from recommender.advice.balance.proportions import Proportions
from recommender.advice.balance.results import Level, Slip
from recommender.advice.balance.slips import Mistake, Suspect, slips_in, suspects_in

Lined = Sequence[tuple[Line, WeighedFood]]

_SURE = 0.6  # the chance from which a dish without a telling title is taken for one kind
_SEASONED = 0.5  # % of salt, from which it is a clear taste
_FEW = 4  # foods
_INEDIBLE = 6  # times the top of the usual range of salt
_SPOKEN = {"tsp": "teaspoons", "tbsp": "tablespoons", "cup": "cups", "lb": "pounds", "oz": "ounces"}
_SPOKEN |= {"kg": "kilograms", "g": "grams", "l": "litres", "ml": "millilitres"}


@dataclass(frozen=True)
class Weighing:
    """The mappings and sets are by taste. All are empty for a dish without amounts."""

    notes: tuple[str, ...] = ()
    slips: tuple[Slip, ...] = ()
    kind: str | None = None
    levels: tuple[Level, ...] = ()
    excess: dict[str, str] = field(default_factory=dict)  # with the reason
    lacking: dict[str, str] = field(default_factory=dict)
    sources: dict[str, str] = field(default_factory=dict)  # its level, and the line that gives most of it
    plenty: frozenset[str] = frozenset()  # It has as much as most dishes of its kind.

    def tempered(self, tastes: dict[str, int]) -> dict[str, int]:
        """Salt is the saltiest of foods, and yet a pinch of it dominates nothing."""
        salt = next((level for level in self.levels if level.what == "salt"), None)
        if not salt or salt.verdict == "high":
            return tastes
        return tastes | {"salty": min(tastes["salty"], 1 if salt.percent < _SEASONED and not salt.at_least else 2)}


def weigh(recipe: Recipe, lined: Lined, proportions: Proportions) -> Weighing:
    portions = [portion for _, portion in lined]
    suspects = list(slips_in(portions, recipe.title, proportions))
    dish = composition(portions, proportions.lexicon)
    group = _group(recipe.title, _mended(portions, suspects), proportions)
    weighing, about = Weighing(), "Too little of it is known by weight to tell its salt, sugar, fat and acid."
    if dish and group:
        weighing = _compared(dish, group, lined, partial(Measure, recipe=recipe, proportions=proportions))
        about = "Levels are shares of the raw ingredients' weight. Eight in ten recipes of its kind are in each range."
        if not suspects and len(portions) <= _FEW and dish.percents["salt"] > _INEDIBLE * group.usual("salt")[1]:
            suspects = _oversalting(portions, recipe.title, proportions)
    poured = [line.text for line, each in lined if each.grams and each.is_poured_away]
    notes = (*(f"{text!r} is taken to be mostly poured away." for text in poured), about)
    return replace(weighing, notes=notes, slips=tuple(_slips(suspects, lined, recipe, proportions)))


def _oversalting(portions: Sequence[WeighedFood], title: str, proportions: Proportions) -> list[Suspect]:
    """So much salt is a slip, even where the other lines are too few to tell the network so."""
    place = max(range(len(portions)), key=lambda at: grams_of("salt", portions[at]))
    suspects = suspects_in(portions, title, proportions)
    return [each for each in suspects if each.place == place and each.mistake.factor < 1 / _INEDIBLE][:1]


def _mended(portions: Sequence[WeighedFood], suspects: Sequence[Suspect]) -> list[WeighedFood]:
    factors = {suspect.place: suspect.mistake.factor for suspect in suspects}
    return [portion.times(factors.get(place, 1)) for place, portion in enumerate(portions)]


def _group(title: str, portions: Sequence[WeighedFood], proportions: Proportions) -> Group | None:
    if not (dish := composition(portions, proportions.lexicon)):
        return None
    chances = proportions.kinds(portions)
    likeliest = max(chances, key=chances.__getitem__)
    kind = kind_of(title) or (likeliest if chances[likeliest] >= _SURE else "")
    return group_of(kind, dish, proportions.customs.levels)


def _compared(dish: Composition, group: Group, lined: Lined, measure_of: Callable[[WeighedFood], Measure]) -> Weighing:
    levels = {what: group.level(what, dish) for what in TASTE_OF}
    said = {what: f"It has {level.text}." for what, level in levels.items()}
    traced = {what: f"{said[what]} {_main_source(what, lined)}".strip() for what in levels}
    return Weighing(
        kind=group.name,
        levels=tuple(levels.values()),
        excess={
            taste: traced[what] + _enough(what, dish, group, lined, measure_of)
            for what, taste in TASTE_OF.items()
            if group.is_excess(what, dish)
        },
        lacking={taste: said[what] for what, taste in TASTE_OF.items() if group.is_lacking(what, dish)},
        sources={taste: traced[what] for what, taste in TASTE_OF.items()},
        plenty=frozenset(taste for what, taste in TASTE_OF.items() if group.has_plenty(what, dish)),
    )


def _main_source(what: str, lined: Lined) -> str:
    total = sum(grams_of(what, portion) for _, portion in lined)
    line, portion = max(lined, key=lambda pair: grams_of(what, pair[1]))
    return f"{grams_of(what, portion) / total:.0%} of it comes from {line.text!r}." if total else ""


def _enough(
    what: str, dish: Composition, group: Group, lined: Lined, measure_of: Callable[[WeighedFood], Measure]
) -> str:
    """How much of the main source would bring the dish to the top of the usual range, if less of it alone can."""
    portion = max((portion for _, portion in lined), key=partial(grams_of, what))
    top, grams = group.usual(what)[1] / 100, portion.grams or 0.0
    surplus = (dish.percents[what] / 100 - top) * dish.grams
    kept = 1 - surplus / (grams_of(what, portion) - top * grams * portion.eaten)
    return f" To be in that range, use at most {measure_of(portion).words(kept * grams)}." if kept > 0 else ""


def _slips(suspects: Sequence[Suspect], lined: Lined, recipe: Recipe, proportions: Proportions) -> Iterator[Slip]:
    if not suspects:
        return
    mended = _mended([portion for _, portion in lined], suspects)
    ranges = proportions.for_each(mended, recipe.title).ranges(proportions.customs.tail).tolist()
    for place, mistake, _ in suspects:
        line, portion = lined[place]
        measure = Measure(portion, recipe, proportions)
        low, middle, high = ranges[place]
        reason = f"Such a dish usually takes {measure.between(low, high, middle)}. {_cause(mistake)}"
        yield Slip(line.text, portion.name or portion.food, _meant(line, portion, mistake, recipe, measure), reason)


def _meant(line: Line, portion: WeighedFood, mistake: Mistake, recipe: Recipe, measure: Measure) -> str:
    if mistake.meant:
        return worded(portion.quantity or 0.0, mistake.meant, recipe.measures, keep=True)
    mended = portion.times(mistake.factor)
    if portion.unit in MEASURED_UNITS and line.amount and len(line.amount.quantities) == 1:
        return worded(mended.quantity or 0.0, portion.unit, recipe.measures)
    return measure.words(mended.grams or 0.0)


def _cause(mistake: Mistake) -> str:
    if mistake.written and mistake.meant:
        return f"{_SPOKEN[mistake.written].capitalize()} may have been written for {_SPOKEN[mistake.meant]}."
    if mistake.factor < 1:
        return f"It may be {1 / mistake.factor:g} times too much."
    return f"It may be {mistake.factor:g} times too little."
