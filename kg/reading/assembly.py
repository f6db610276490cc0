"""Putting a recipe together: each line is read as an ingredient's, and then the layout says which are."""

import re
from collections.abc import Sequence
from dataclasses import replace

from kg.foods.diets import contents_in
from kg.reading.declaration import MAX_DECLARATION, declaration_line, is_declaration, is_listing
from kg.reading.grammar import MAX_LINE
from kg.reading.items import ingredient_line, without_repeats
from kg.reading.layout import heading_of, shapes_of
from kg.reading.matcher import Matcher
from kg.reading.naming import distinct
from kg.reading.recipe import MAX_SERVINGS, Draft, DraftLine, Ingredient, Kind, Line, Recipe
from kg.reading.shapes import Entry, Shape
from kg.reading.yields import as_line, measures_of, yield_in

_HEADINGS = (Shape.HEADING, Shape.INGREDIENTS, Shape.METHOD, Shape.NOTES)
_OF_THE_DISH = re.compile(r"\W*this (?:dish|recipe)\b", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"\d,\d{1,2}(?!\d)")
_THOUSANDS = re.compile(r"\d\.\d{3} ?(?:g|ml)|\d,\d{3} ?(?:kg|l)")


def recipe_of(matcher: Matcher, draft: Draft, pasted: bool) -> Recipe:
    texts = [line.text for line in draft.lines if line.text.strip()]
    declared = draft.declaration or is_declaration([text[:MAX_DECLARATION] for text in texts])
    lines, shapes = _lines(matcher, [*_opening(draft), *draft.lines], pasted, declared)
    lines = without_repeats(lines) + _cells(draft, len(lines))
    title = heading_of(lines[shapes.index(Shape.TITLE)].text) if Shape.TITLE in shapes else draft.title
    written, servings = _yield([lines[at].text for at, shape in enumerate(shapes) if shape is Shape.YIELD])
    if any(_DECIMAL_COMMA.search(text) for text in texts):
        lines = [_sure_of_thousands(line) for line in lines]
    return Recipe(tuple(lines), title, servings, written, measures_of(lines), declared)


def line_of(matcher: Matcher, text: str) -> Line:
    return _lines(matcher, [DraftLine(text)], False, is_declaration([text[:MAX_DECLARATION]]))[0][0]


def foods_of(matcher: Matcher, text: str) -> tuple[Ingredient, ...]:
    if not text[:1].isdigit() and "," in text and (is_declaration([text[:MAX_DECLARATION]]) or is_listing(text)):
        return line_of(matcher, text).items
    items = tuple([call.chosen.item for call in matcher.calls_in(text)])
    if text[:1].isdigit() and all(item.name and item.food != "water" for item in items):
        return items
    entry = Entry(DraftLine(text), Line(text, "ingredient", items=items), measured=any(map(str.isdigit, text)))
    return items if items and shapes_of([entry], may_have_title=False) == [Shape.FOOD] else ()


def _lines(
    matcher: Matcher, drafts: Sequence[DraftLine], may_have_title: bool, declared: bool
) -> tuple[list[Line], list[Shape]]:
    read = [_as_ingredient(matcher, draft, declared) for draft in drafts]
    entries = [Entry(draft, line, line.amount is not None) for draft, line in zip(drafts, read, strict=True)]
    shapes = shapes_of(entries, may_have_title)
    lines, part = [], ""
    for place, (entry, shape) in enumerate(zip(entries, shapes, strict=True)):
        if shape in _HEADINGS:
            part = heading_of(entry.text) if shape is Shape.HEADING else ""
        kind: Kind = "ingredient" if shape is Shape.FOOD else "heading" if shape in _HEADINGS else "other"
        line, under = entry.line, entry.draft.sub_recipe or part
        items = line.items if shape is Shape.FOOD else ()
        if not items and (shape in (Shape.TITLE, Shape.HEADING) or _OF_THE_DISH.match(line.text)):
            line = _said_of_dish(line)
        unread = line.unread if items or not line.items else ()  # A step may have "contains" in it.
        lines.append(Line(line.text, kind, place, items, under, line.contains, line.may_contain, line.denials, unread))
    return lines, shapes


def _said_of_dish(line: Line) -> Line:
    """A title is no food, but its warning holds: "Pilaf (contains nuts)"."""
    saying: list[Line | Ingredient] = [line, *line.items]
    return replace(
        line,
        contains=distinct(word for each in saying for word in each.contains),
        may_contain=distinct(word for each in saying for word in each.may_contain),
        denials=distinct(diet for each in saying for diet in each.denials),
    )


def _as_ingredient(matcher: Matcher, draft: DraftLine, declared: bool) -> Line:
    """The line as if it were an ingredient's. What stands around it has yet to show whether it is."""
    text = draft.text
    if draft.missing:
        unknown = Ingredient(text.strip(), None, "unknown", span=(0, len(text)), unread=(text.strip(),))
        return Line(text, "ingredient", items=(unknown,))
    if item := matcher.bare(text):
        return Line(text, "ingredient", items=(item,))
    if len(text) <= MAX_DECLARATION and (declared or is_listing(text)):
        return declaration_line(text, matcher)
    if len(text) > MAX_LINE:
        return Line(text, "ingredient", items=(matcher.calls_in(text)[0].chosen.item,))
    return ingredient_line(text, matcher)


def _opening(draft: Draft) -> list[DraftLine]:
    """A file's title and yield as lines, unless they are among its lines already."""
    present = {heading_of(line.text) for line in draft.lines if line.kind or line.text.startswith("#")}
    texts = [draft.title, as_line(draft.yields.strip()) if draft.yields.strip() else ""]
    return [DraftLine(text, "other") for text in texts if text and text not in present]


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
