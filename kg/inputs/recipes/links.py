"""Recipes that call for other recipes. A linked recipe's lines follow those of the dish, under its title."""

from collections import deque
from collections.abc import Iterable

from kg.inputs import limits
from kg.inputs.cells import label
from kg.inputs.items import RecipeLink, Written, heading
from kg.inputs.log import Ledger, some
from kg.inputs.recipes.about import joined
from kg.inputs.recipes.layout import RawRecipe, check_length
from kg.reading.recipe import DraftLine


def follow_links(recipes: list[RawRecipe], ledger: Ledger) -> None:
    """Replace every link in `recipes`. One to a recipe that is not among them is marked as missing."""
    linking = [recipe for recipe in recipes if any(RecipeLink in map(type, lines) for _, lines in recipe.rows)]
    if not linking:
        return
    book = _Book(recipes)
    for recipe, rows in [(recipe, book.rows(recipe)) for recipe in linking]:
        recipe.rows = rows
        check_length(recipe)
    if book.missing:
        ledger.notes.append(f"Linked recipes that the export lacks: {some(book.missing)}.")
    if book.partial:
        ledger.notes.append(f"Linked recipes whose amounts are those of one whole batch: {some(book.partial)}.")


class _Book:
    def __init__(self, recipes: Iterable[RawRecipe]) -> None:
        self._by_id: dict[str, list[RawRecipe]] = {}
        self._by_title: dict[str, list[RawRecipe]] = {}
        for recipe in recipes:
            self._by_id.setdefault(recipe.id, []).append(recipe)
            self._by_title.setdefault(label(recipe.title), []).append(recipe)
        self.missing: dict[str, None] = {}
        self.partial: dict[str, None] = {}

    def rows(self, recipe: RawRecipe) -> list[tuple[int, tuple[Written, ...]]]:
        waiting: deque[tuple[RecipeLink, tuple[Written, ...], frozenset[int]]] = deque()

        def placed(line: Written, part: str, above: frozenset[int]) -> Written:
            if not isinstance(line, RecipeLink):
                return (DraftLine(line) if isinstance(line, str) else line)._replace(sub_recipe=part) if part else line
            target = self._target(line)
            if not (lines := line.lines or (target.lines if target else ())):
                self.missing[line.title] = None
                return DraftLine(line.text, "ingredient", part, missing=True)
            if target:
                recipe.about = joined([recipe.about, target.about._replace(yields="")])
            if target and target.title and not line.lines:
                line = line._replace(text=line.text.replace(line.title, target.title), title=target.title)
            if id(target) not in above:  # A recipe may call for some of itself, as a starter does.
                waiting.append((line, lines, above | {id(target or line)}))
            return DraftLine(line.text, "other", part)

        top = frozenset([id(recipe)])
        rows = [(row, tuple(placed(line, "", top) for line in lines)) for row, lines in recipe.rows]
        added: list[Written] = []
        while waiting and len(added) <= limits.RECIPE_LINES:
            link, lines, above = waiting.popleft()
            if not link.is_whole:
                self.partial[link.title] = None
            added += [placed(line, link.title, above) for line in (heading(link.title), *lines)]
        return [*rows[:-1], (rows[-1][0], (*rows[-1][1], *added))]

    def _target(self, link: RecipeLink) -> RawRecipe | None:
        """The one recipe that is meant. Of two with one title, neither is."""
        choices = [*(self._by_id.get(key, []) for key in link.keys if key), self._by_title.get(label(link.title), [])]
        return next((found[0] for found in choices if len(found) == 1), None)
