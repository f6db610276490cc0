"""From a pasted text, a list of lines or a file's draft to a `Recipe`."""

from dataclasses import replace

from kg.errors import MirepoixError
from kg.reading.matcher import Match, Matcher
from kg.reading.recipe import MAX_LINES, Dish, Draft, Ingredient, Line, Measures, Recipe


class Reader:
    def __init__(self, matcher: Matcher) -> None:
        self._matcher = matcher

    def read(self, dish: Dish, servings: float | None = None, measures: Measures | None = None) -> Recipe:
        """No line stops it: what was not understood is marked as such."""
        if isinstance(dish, Recipe):
            return replace(dish, servings=servings or dish.servings, measures=measures or dish.measures)
        if isinstance(dish, Draft):
            texts = [line.text for line in dish.lines]
        else:
            texts = [line for text in ([dish] if isinstance(dish, str) else dish or ()) for line in _split(text)]
        if not 0 < len(texts) <= MAX_LINES:
            raise MirepoixError(f"Give from 1 to {MAX_LINES:,} ingredients, not {len(texts):,}.")
        lines = tuple(replace(self.line(text), place=place) for place, text in enumerate(texts))
        return Recipe(lines, dish.title if isinstance(dish, Draft) else "", servings, measures=measures or "us")

    def line(self, text: str) -> Line:
        """One name or line, read alone."""
        items = tuple(_ingredient(match) for match in self._matcher.match_all(_as_text(text)) if match.how != "empty")
        return Line(text, "ingredient" if items else "other", items=items)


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


def _as_text(text: object) -> str:
    if not isinstance(text, str):
        raise MirepoixError(f"An ingredient is given by its name, not as {text!r}.")
    return text


def _split(text: str) -> list[str]:
    lines = _as_text(text).splitlines()
    return [text] if len(lines) < 2 else [line.strip() for line in lines if line.strip()]
