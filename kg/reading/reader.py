"""From a pasted text, a list of lines or a file's draft to a `Recipe`.

`assembly` is imported late: its many patterns take a while to compile, and a list of bare names needs none of them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from numbers import Real
from typing import get_args

from kg.errors import MirepoixError, did_you_mean
from kg.reading.matcher import Matcher
from kg.reading.recipe import MAX_LINES, MAX_SERVINGS, Dish, Draft, DraftLine, Ingredient, Line, Measures, Recipe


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
        from kg.reading.assembly import line_of

        return line_of(self._matcher, text)

    def foods(self, text: str) -> tuple[Ingredient, ...]:
        """The quick reading of one line of a data set: its foods, without their amounts, places and details.

        A heading, a yield and a piece of equipment have none.
        """
        from kg.reading.assembly import foods_of

        return foods_of(self._matcher, text)

    def _recipe(self, draft: Draft, pasted: bool) -> Recipe:
        count = sum(1 for line in draft.lines if line.text.strip()) or len(draft.lines)
        if not 0 < count <= MAX_LINES:
            raise MirepoixError(f"Give from 1 to {MAX_LINES:,} ingredients, not {count:,}.")
        if not (pasted or draft.title or draft.yields or draft.contains or draft.may_contain) and (
            bare := self._bare_lines(draft.lines)
        ):
            return Recipe(bare, declaration=draft.declaration)
        from kg.reading.assembly import recipe_of

        return recipe_of(self._matcher, draft, pasted)

    def _bare_lines(self, drafts: Sequence[DraftLine]) -> tuple[Line, ...]:
        """The quick way for a list of the vocabulary's own names. Any other list gives none."""
        lines = []
        for place, draft in enumerate(drafts):
            if draft.kind or draft.missing or not (item := self._matcher.bare(draft.text)):
                return ()
            lines.append(Line(draft.text, "ingredient", place, (item,), draft.sub_recipe))
        return tuple(lines)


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
