"""From a pasted text, a list of lines or a file's draft to a `Recipe`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from numbers import Real
from typing import get_args

from kg.errors import MirepoixError, did_you_mean
from kg.reading.amounts import AmountReader
from kg.reading.grammar import MAX_LINE
from kg.reading.layout import Entry, Shape, heading_of, shapes_of
from kg.reading.matcher import Match, Matcher
from kg.reading.recipe import MAX_LINES, MAX_SERVINGS, Dish, Draft, DraftLine, Ingredient, Line, Measures, Recipe
from kg.reading.words import same_length
from kg.reading.yields import as_line, measures_of, yield_in

_HEADINGS = (Shape.HEADING, Shape.INGREDIENTS, Shape.METHOD, Shape.NOTES)
_DECIMAL_COMMA = re.compile(r"\d,\d{1,2}(?!\d)")


class Reader:
    """Reads recipes, and gives their foods the names of the matcher's vocabulary."""

    def __init__(self, matcher: Matcher) -> None:
        self._matcher = matcher

    def read(self, dish: Dish, servings: float | None = None, measures: Measures | None = None) -> Recipe:
        """No line stops it: what was not understood is marked as such."""
        _check(servings, measures)
        recipe = dish if isinstance(dish, Recipe) else self._recipe(*_drafted(dish))
        if servings is None and measures is None:
            return recipe
        return replace(recipe, servings=servings or recipe.servings, measures=measures or recipe.measures)

    def line(self, text: str) -> Line:
        """One name or line, read alone."""
        return self._lines([DraftLine(_as_text(text))], may_have_title=False)[0][0]

    def _recipe(self, draft: Draft, pasted: bool) -> Recipe:
        count = sum(1 for line in draft.lines if line.text.strip()) or len(draft.lines)
        if not 0 < count <= MAX_LINES:
            raise MirepoixError(f"Give from 1 to {MAX_LINES:,} ingredients, not {count:,}.")
        lines, shapes = self._lines([*_opening(draft), *draft.lines], pasted)
        title = heading_of(lines[shapes.index(Shape.TITLE)].text) if Shape.TITLE in shapes else draft.title
        yields = [(line.text, yield_in(line.text)) for line, shape in zip(lines, shapes) if shape is Shape.YIELD]
        counted = [(text, made.servings) for text, made in yields if made and 0 < (made.servings or 0) <= MAX_SERVINGS]
        written, servings = counted[0] if counted else (yields[0][0] if yields else "", None)
        return Recipe(tuple(lines), title, servings, written.strip(), measures_of(lines), draft.declaration)

    def _lines(self, drafts: Sequence[DraftLine], may_have_title: bool) -> tuple[list[Line], list[Shape]]:
        entries = [Entry(draft, self._as_ingredient(draft)) for draft in drafts]
        shapes = shapes_of(entries, may_have_title)
        lines, part = [], ""
        for place, (entry, shape) in enumerate(zip(entries, shapes, strict=True)):
            if shape in _HEADINGS:
                part = heading_of(entry.text) if shape is Shape.HEADING else ""
            under = entry.draft.sub_recipe or part
            if shape is Shape.FOOD:
                lines.append(replace(entry.line, place=place, part=under))
            else:
                lines.append(Line(entry.text, "heading" if shape in _HEADINGS else "other", place, part=under))
        return lines, shapes

    def _as_ingredient(self, draft: DraftLine) -> Line:
        text = draft.text
        if draft.missing:
            return Line(text, "ingredient", items=(Ingredient(text.strip(), None, "unknown", unread=(text.strip(),)),))
        matches = self._matcher.match_all(text.rstrip().removesuffix(":"))
        items = [_ingredient(match) for match in matches if match.how != "empty"]
        if items and len(text) <= MAX_LINE:
            items[0] = replace(items[0], amount=AmountReader(*same_length(text)).between(0, len(text)))
        return Line(text, "ingredient", items=tuple(items))


def _ingredient(match: Match) -> Ingredient:
    foods = match.written if match.ingredient else match.lacking
    food = foods[0] if foods else None
    return Ingredient(
        match.name,
        match.ingredient,
        match.how,
        food,
        mentions=tuple(name for name in match.written if name != food),
        unread=match.unread,
        candidates=() if match.ingredient else match.candidates,
    )


def _check(servings: object, measures: object) -> None:
    is_number = isinstance(servings, Real) and not isinstance(servings, bool)
    if servings is not None and not (is_number and 0 < float(servings) <= MAX_SERVINGS):  # type: ignore[arg-type]
        raise MirepoixError(f"servings must be a number above 0, and {MAX_SERVINGS:,} at most, not {servings!r}.")
    if measures is not None and measures not in (known := get_args(Measures)):
        hint = did_you_mean(str(measures), known)
        raise MirepoixError(f"measures must be 'us', 'metric' or 'australian', not {measures!r}.{hint}")


def _as_text(text: object) -> str:
    if not isinstance(text, str):
        raise MirepoixError(f"An ingredient is given by its name, not as {text!r}.")
    return text


def _drafted(dish: Dish) -> tuple[Draft, bool]:
    """The dish as a draft, and whether its first line may be a title."""
    if isinstance(dish, Draft):
        return dish, not dish.title
    given = dish if isinstance(dish, Iterable) and not isinstance(dish, str | bytes) else [dish]
    texts = [] if dish is None else [_as_text(text) for text in given]
    lines = [line for text in texts for line in _split(text)]
    return Draft(tuple(map(DraftLine, lines))), len(texts) == 1 and len(lines) > 1


def _split(text: str) -> list[str]:
    """A text's lines, with one blank line for each gap."""
    lines = text.removeprefix("\ufeff").strip("\r\n").rstrip().splitlines()
    if len(lines) < 2:
        return [text.strip("\r\n")]
    return [line for before, line in zip(["", *lines], lines, strict=False) if line.strip() or before.strip()]


def _opening(draft: Draft) -> list[DraftLine]:
    """A file's title and yield as lines, unless they are among its lines already."""
    present = {heading_of(line.text) for line in draft.lines if line.kind or line.text.startswith("#")}
    texts = [draft.title, as_line(draft.yields.strip()) if draft.yields.strip() else ""]
    return [DraftLine(text, "other") for text in texts if text and text not in present]
