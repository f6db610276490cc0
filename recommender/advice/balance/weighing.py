"""What a dish's amounts say: its levels beside dishes of its kind, and the amounts that look like slips."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from kg.reading.recipe import Line, Recipe
from recommender.advice.amounts.wording import worded
from recommender.advice.balance.levels import TASTE_OF, Composition, Group, composition, grams_of, group_of, kind_of
from recommender.advice.balance.measuring import Measure
from recommender.advice.balance.portions import MEASURED_UNITS, Portion
from recommender.advice.balance.proportions import Proportions
from recommender.advice.balance.results import Level, Slip
from recommender.advice.balance.slips import Suspect, slips_in

Lined = Sequence[tuple[Line, Portion]]

_SURE = 0.6  # the chance from which a dish without a telling title is taken for one kind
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


def weigh(recipe: Recipe, lined: Lined, proportions: Proportions) -> Weighing:
    portions = [portion for _, portion in lined]
    suspects = list(slips_in(portions, recipe.title, proportions))
    slips = tuple(_slip(each, lined, recipe, proportions) for each in suspects)
    notes = tuple(
        f"{line.text!r} is taken to be mostly poured away."
        for line, each in lined
        if each.grams and each.is_poured_away
    )
    dish = composition(portions, proportions.lexicon)
    if not dish or not (group := _group(recipe.title, _mended(portions, suspects), proportions)):
        return Weighing((*notes, "Too little of it has an amount to weigh its salt, sugar, fat and acid."), slips)
    measure_of = partial(Measure, recipe=recipe, proportions=proportions)
    about = "Levels are shares of the raw ingredients' weight. Eight in ten recipes of its kind are in each range."
    return replace(_compared(dish, group, lined, measure_of), notes=(*notes, about), slips=slips)


def _mended(portions: Sequence[Portion], suspects: Sequence[Suspect]) -> list[Portion]:
    factors = {suspect.place: suspect.mistake.factor for suspect in suspects}
    return [portion.times(factors.get(place, 1)) for place, portion in enumerate(portions)]


def _group(title: str, portions: Sequence[Portion], proportions: Proportions) -> Group | None:
    if not (dish := composition(portions, proportions.lexicon)):
        return None
    chances = proportions.kinds(portions)
    likeliest = max(chances, key=chances.__getitem__)
    kind = kind_of(title) or (likeliest if chances[likeliest] >= _SURE else "")
    return group_of(kind, dish, proportions.customs.levels)


def _compared(dish: Composition, group: Group, lined: Lined, measure_of: Callable[[Portion], Measure]) -> Weighing:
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


def _enough(what: str, dish: Composition, group: Group, lined: Lined, measure_of: Callable[[Portion], Measure]) -> str:
    """How much of the main source would bring the dish to the top of the usual range, if less of it alone can."""
    portion = max((portion for _, portion in lined), key=partial(grams_of, what))
    top, grams = group.usual(what)[1] / 100, portion.grams or 0.0
    surplus = (dish.percents[what] / 100 - top) * dish.grams
    kept = 1 - surplus / (grams_of(what, portion) - top * grams * portion.eaten)
    return f" To be in that range, use at most {measure_of(portion).words(kept * grams)}." if kept > 0 else ""


def _slip(suspect: Suspect, lined: Lined, recipe: Recipe, proportions: Proportions) -> Slip:
    (line, portion), mistake = lined[suspect.place], suspect.mistake
    measure, grams, number = Measure(portion, recipe, proportions), portion.grams or 0.0, portion.quantity or 0.0
    if mistake.meant:
        meant = worded(number, mistake.meant, recipe.measures, keep=True)
        cause = f"{_SPOKEN[mistake.written or ''].capitalize()} may have been written for {_SPOKEN[mistake.meant]}."
    else:
        mended = grams * mistake.factor
        is_plain = portion.unit in MEASURED_UNITS and bool(line.amount and len(line.amount.quantities) == 1)
        meant = worded(number * mistake.factor, portion.unit, recipe.measures) if is_plain else measure.words(mended)
        times = max(mistake.factor, 1 / mistake.factor)
        cause = f"It may be {times:g} times too {'much' if mistake.factor < 1 else 'little'}."
    low, middle, high = suspect.usual
    usual = measure.between(low, high, middle)
    return Slip(line.text, portion.name or portion.food, meant, f"Such a dish usually takes {usual}. {cause}")
