"""From a pasted text, a list of lines or a file's draft to a `Recipe`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from numbers import Real
from typing import get_args

from kg.errors import MirepoixError, did_you_mean
from kg.foods.diets import contents_in
from kg.reading.declaration import MAX_DECLARATION, declaration_line, is_declaration, is_listing
from kg.reading.grammar import MAX_LINE
from kg.reading.items import ingredient_line, without_repeats
from kg.reading.layout import heading_of, shapes_of
from kg.reading.matcher import Matcher
from kg.reading.recipe import MAX_LINES, MAX_SERVINGS, Dish, Draft, DraftLine, Ingredient, Kind, Line, Measures, Recipe
from kg.reading.shapes import Entry, Shape
from kg.reading.yields import as_line, measures_of, yield_in

_HEADINGS = (Shape.HEADING, Shape.INGREDIENTS, Shape.METHOD, Shape.NOTES)
_DECIMAL_COMMA = re.compile(r"\d,\d{1,2}(?!\d)")
_THOUSANDS = re.compile(r"\d\.\d{3} ?(?:g|ml)|\d,\d{3} ?(?:kg|l)")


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
        if item := self._matcher.bare(_as_text(text)):
            return Line(text, "ingredient", items=(item,))
        return self._lines([DraftLine(text)], False, is_declaration([text[:MAX_DECLARATION]]))[0][0]

    def foods(self, text: str) -> tuple[Ingredient, ...]:
        """The quick reading of one line of a data set: its foods, without their amounts, places and details.

        A heading, a yield and a piece of equipment have none.
        """
        if not text[:1].isdigit() and "," in text and (is_declaration([text[:MAX_DECLARATION]]) or is_listing(text)):
            return self.line(text).items
        items = tuple([call.chosen.item for call in self._matcher.calls_in(text)])
        if text[:1].isdigit() and all(item.name and item.food != "water" for item in items):
            return items
        entry = Entry(DraftLine(text), Line(text, "ingredient", items=items), measured=any(map(str.isdigit, text)))
        return items if items and shapes_of([entry], may_have_title=False) == [Shape.FOOD] else ()

    def _recipe(self, draft: Draft, pasted: bool) -> Recipe:
        texts = [line.text for line in draft.lines if line.text.strip()]
        if not 0 < (count := len(texts) or len(draft.lines)) <= MAX_LINES:
            raise MirepoixError(f"Give from 1 to {MAX_LINES:,} ingredients, not {count:,}.")
        if not (pasted or draft.title or draft.yields or draft.contains or draft.may_contain) and (
            bare := self._bare_lines(draft.lines)
        ):
            return Recipe(bare, declaration=draft.declaration)
        declared = draft.declaration or is_declaration([text[:MAX_DECLARATION] for text in texts])
        lines, shapes = self._lines([*_opening(draft), *draft.lines], pasted, declared)
        lines = without_repeats(lines) + _cells(draft, len(lines))
        title = heading_of(lines[shapes.index(Shape.TITLE)].text) if Shape.TITLE in shapes else draft.title
        written, servings = _yield([lines[at].text for at, shape in enumerate(shapes) if shape is Shape.YIELD])
        if any(_DECIMAL_COMMA.search(text) for text in texts):
            lines = [_sure_of_thousands(line) for line in lines]
        return Recipe(tuple(lines), title, servings, written, measures_of(lines), declared)

    def _bare_lines(self, drafts: Sequence[DraftLine]) -> tuple[Line, ...]:
        """The quick way for a list of the vocabulary's own names. Any other list gives none."""
        lines = []
        for place, draft in enumerate(drafts):
            if draft.kind or draft.missing or not (item := self._matcher.bare(draft.text)):
                return ()
            lines.append(Line(draft.text, "ingredient", place, (item,), draft.sub_recipe))
        return tuple(lines)

    def _lines(
        self, drafts: Sequence[DraftLine], may_have_title: bool, declared: bool
    ) -> tuple[list[Line], list[Shape]]:
        read = [self._as_ingredient(draft, declared) for draft in drafts]
        entries = [Entry(draft, line, line.amount is not None) for draft, line in zip(drafts, read, strict=True)]
        shapes = shapes_of(entries, may_have_title)
        lines, part = [], ""
        for place, (entry, shape) in enumerate(zip(entries, shapes, strict=True)):
            if shape in _HEADINGS:
                part = heading_of(entry.text) if shape is Shape.HEADING else ""
            kind: Kind = "ingredient" if shape is Shape.FOOD else "heading" if shape in _HEADINGS else "other"
            line, under = entry.line, entry.draft.sub_recipe or part
            items = line.items if shape is Shape.FOOD else ()
            unread = line.unread if items or not line.items else ()  # A step may have "contains" in it.
            lines.append(
                Line(line.text, kind, place, items, under, line.contains, line.may_contain, line.denials, unread)
            )
        return lines, shapes

    def _as_ingredient(self, draft: DraftLine, declared: bool) -> Line:
        """The line as if it were an ingredient's. What stands around it has yet to show whether it is."""
        text = draft.text
        if draft.missing:
            unknown = Ingredient(text.strip(), None, "unknown", span=(0, len(text)), unread=(text.strip(),))
            return Line(text, "ingredient", items=(unknown,))
        if item := self._matcher.bare(text):
            return Line(text, "ingredient", items=(item,))
        if len(text) <= MAX_DECLARATION and (declared or is_listing(text)):
            return declaration_line(text, self._matcher)
        if len(text) > MAX_LINE:
            return Line(text, "ingredient", items=(self._matcher.calls_in(text)[0].chosen.item,))
        return ingredient_line(text, self._matcher)


def _yield(texts: Sequence[str]) -> tuple[str, float | None]:
    """The first line that gives a count of servings, or else the first."""
    for text in texts:
        if (made := yield_in(text)) and 0 < (made.servings or 0) <= MAX_SERVINGS:
            return text.strip(), made.servings
    return texts[0].strip() if texts else "", None


def _cells(draft: Draft, place: int) -> list[Line]:
    """A dish's own allergens, as statements."""
    lines = []
    if draft.contains.strip():
        stated = contents_in(draft.contains)
        lines.append(Line(f"Allergens: {draft.contains}", "other", place, (), "", *stated[:2], unread=stated.unread))
    if draft.may_contain.strip():
        stated = contents_in(draft.may_contain)
        possible = (*stated.contains, *stated.may_contain)
        text = f"May contain: {draft.may_contain}"
        lines.append(Line(text, "other", place + len(lines), may_contain=possible, unread=stated.unread))
    return lines


def _sure_of_thousands(line: Line) -> Line:
    """Where the decimal mark is a comma, "1.250 g" is beyond doubt."""
    if not (line.amount and line.amount.doubt and _THOUSANDS.search(line.text)):
        return line
    return replace(line, items=(replace(line.items[0], amount=replace(line.amount, doubt="")), *line.items[1:]))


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
