"""The foods that a line calls for, and `Match`, which gives them in brief."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import NamedTuple

from kg.reading.lexicon import lexicon
from kg.reading.naming import distinct
from kg.reading.recipe import Ingredient
from kg.reading.words import Word


@dataclass(frozen=True)
class Match:
    """A line's foods in brief. `written` and `lacking` hold the usual names of the table of foods."""

    ingredient: str | None  # None if the food is unknown or ambiguous
    candidates: tuple[str, ...] = ()  # the rivals if ambiguous, near misses if unknown, or the line's alternatives
    name: str = ""  # the food in the line's own words, without quantity and preparation
    how: str = "empty"  # exact, synonym, variety, broader, typo; or ambiguous, unknown, empty
    _: KW_ONLY
    ingredients: tuple[str, ...] = field(default=(), compare=False)  # every ingredient that the line names
    written: tuple[str, ...] = field(default=(), compare=False)  # every food in it, whatever it was read as
    unread: tuple[str, ...] = field(default=(), compare=False)  # words that may be a food that the table lacks
    lacking: tuple[str, ...] = field(default=(), compare=False)  # foods that it calls for and the vocabulary lacks


@dataclass(slots=True)
class PlacedFood:
    """A food of a line, with its place there."""

    item: Ingredient
    start: int  # of the words about it, which its amount is among
    naming: Sequence[Word]
    offered_to: int = 0  # the end of the remark that offers it, if one does


class Call(NamedTuple):
    """One food that a line calls for, with what the cook may take instead."""

    options: list[PlacedFood]
    equal: bool = True  # "butter or margarine", as opposed to "1 vanilla pod or 1 tsp extract"
    remark: bool = False  # A remark calls for it: "soaked in milk".

    @property
    def chosen(self) -> PlacedFood:
        """The first that is known. A remark's offer stands in only for a food of which nothing is known."""
        first = self.options[0]
        if first.item.how != "unknown":
            return first
        others = (each for each in self.options if not (each.offered_to and (first.item.food or first.item.mentions)))
        return next((each for each in others if each.item.how != "unknown"), first)


def call_at(calls: Sequence[Call], place: int) -> Call:
    before = [call for call in calls if call.options[0].start <= place]
    return max(before, key=lambda call: call.options[0].start, default=calls[0])


def one_of(calls: Sequence[Call]) -> Ingredient:
    """The one ingredient that the subject of a line stands for, or why there is none."""
    options = [option for call in calls for option in call.options[: None if call.equal else 1]]
    items = [option.item for option in options if not option.offered_to] or [options[0].item]
    if len(items) == 1 or len({item.name or item.written for item in items}) == 1:
        return items[0]
    if len(calls) == 1 and items[0].name and len({item.name for item in items} - {None}) == 1:
        return items[0]
    known = distinct(name for item in items for name in ([item.name] if item.name else item.candidates))
    written = " and ".join(call.options[0].item.written for call in calls)
    how = "ambiguous" if any(item.how != "unknown" for item in items) else "unknown"
    return Ingredient(written, None, how, candidates=known)


def single_match(item: Ingredient) -> Match:
    """As `match_of`, for the usual line of one known food."""
    if item.name is None:
        return match_of(item, [Call([PlacedFood(item, 0, ())])])
    written = (item.food, *item.mentions) if item.food else item.mentions
    match = object.__new__(Match)  # A frozen dataclass takes as long to fill in as a line takes to split.
    match.__dict__.update(ingredient=item.name, candidates=(), name=item.written, how=item.how)
    match.__dict__.update(ingredients=(item.name,), written=written, unread=item.unread, lacking=())
    return match


def match_of(main: Ingredient, calls: Sequence[Call], rivals: bool = False) -> Match:
    items = [option.item for call in calls for option in call.options]
    names = distinct([item.name for item in items if item.name])
    lacking = [item.food for call in calls if (item := call.chosen.item).how == "unknown" and item.food]
    return Match(
        main.name,
        distinct([*(name for name in names if name != main.name), *main.candidates]) if rivals else main.candidates,
        main.written,
        main.how,
        ingredients=names,
        written=distinct([food for item in (main, *items) for food in (item.food, *item.mentions) if food]),
        unread=distinct([word for item in items for word in item.unread]),
        lacking=distinct(
            [food for food in lacking if food in lexicon().usual and not lexicon().usual[food].food.group]
        ),
    )
