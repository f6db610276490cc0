"""Making a whole recipe pass diets and exclusions, line by line."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from kg.reading.recipe import Draft, DraftLine, Ingredient, Line, Recipe
from recommender.advice.fixing.notation import any_of
from recommender.advice.fixing.results import Change
from recommender.advice.fixing.rewriting import NewWording
from recommender.advice.fixing.slot import Slot
from recommender.advice.fixing.substitutes import Replacement, SwapSearch
from recommender.advice.rules import CONTAINS, UNKNOWN
from recommender.advice.screen import Allowed
from recommender.advice.verdicts import Ruling, Verdict

_NOTHING = "Nothing that passes these filters does its job. Leave it out, or cook another dish."
_NOT_KNOWN = "Check it yourself, or give it a plainer name."
_STATED = "The recipe itself says so. Check each product."
_WITHOUT = "The same food, without what the line adds to it."

_MADE = frozenset({"grain", "sweet and baking", "prepared", "condiment"})
_WITH = re.compile(r"\b(?:in|with|on) (?:[\w-]+ ){0,2}$")
_FOR = re.compile(r"\bfor (?:[\w-]+ ){0,3}$")

Read = Callable[..., Recipe]


class Adapted(NamedTuple):
    changes: list[Change]
    recipe: Recipe
    dish: list[str]
    verdicts: list[Verdict]  # on the adapted recipe


class _Going(NamedTuple):
    name: str  # of the food that must go
    replacements: list[Replacement]  # the best first
    note: str = ""  # what to do if there is none


def adapt(recipe: Recipe, allowed: Allowed, search: Callable[[Slot], SwapSearch], read: Read, top: int) -> Adapted:
    """A change for each food that must go. A food's job is read from the recipe as it was."""
    changes, dish = list[Change](), list[str]()
    edits: dict[int, list[NewWording]] = {}
    for place, verdict in enumerate(allowed.judge.verdicts(recipe, allowed.rules)):
        line = verdict.line
        if verdict.passes and line.items:
            dish.append(line.text)
        for ruling in () if verdict.passes else verdict.rulings:
            slot = Slot.of(recipe, line, ruling.ingredient)
            if not ruling.findings:
                dish.append(slot.name)
                continue
            name, found, note = _replacements(slot, ruling, search, top)
            substitutes = tuple(each.substitute for each in found)
            changes.append(Change(name, line.text, ruling.why, substitutes, note, place))
            if found:
                edits.setdefault(place, []).append(found[0].edit)
                dish += found[0].edit.foods
    adapted = _unmistakable(edited(recipe, edits, read), allowed, read)
    verdicts = allowed.judge.verdicts(adapted, allowed.rules)
    changes += _left_over(recipe, verdicts, {change.place for change in changes if not change.substitutes})
    return Adapted(sorted(changes, key=lambda change: change.place), adapted, list(dict.fromkeys(dish)), verdicts)


def edited(recipe: Recipe, edits: Mapping[int, Iterable[NewWording]], read: Read) -> Recipe:
    """The same lines in the same order. Those that change are read again."""
    if not edits:
        return recipe
    texts = [line.text for line in recipe.lines]
    for place, own in edits.items():
        for edit in sorted(own, reverse=True):
            texts[place] = edit.applied(texts[place])
    draft = Draft(tuple(DraftLine(texts[place], "ingredient") for place in edits), declaration=recipe.declaration)
    lines: list[Line] = list(recipe.lines)
    for place, line in zip(edits, read(draft, measures=recipe.measures).lines, strict=True):
        lines[place] = replace(line, place=lines[place].place, part=lines[place].part)
    return replace(recipe, lines=tuple(lines))


def _unmistakable(recipe: Recipe, allowed: Allowed, read: Read) -> Recipe:
    """Mark a title or a heading that its text alone would give as a forbidden food: "Beef stew", with no beef left."""
    if all(line.kind == "ingredient" for line in recipe.lines):
        return recipe
    verdicts = allowed.judge.verdicts(read(str(recipe), measures=recipe.measures), allowed.rules)
    foods = {each.line.text for each in verdicts if each.line.items and not each.passes}

    def marked(line: Line) -> Line:
        if line.text in foods and line.kind == "heading":
            return replace(line, text=f"## {line.text.rstrip(':')}")
        is_title = line.kind == "other" and line.text.strip() == recipe.title
        return replace(line, text=f"# {line.text}") if is_title and line.text in foods else line

    return replace(recipe, lines=tuple(map(marked, recipe.lines)))


def _replacements(slot: Slot, ruling: Ruling, search: Callable[[Slot], SwapSearch], top: int) -> _Going:
    own = search(slot)
    if ruling.choice and (chosen := own.alternative(ruling.choice)):
        return _Going(slot.name, [chosen])
    if all(finding.status == UNKNOWN for finding in ruling.findings):
        return _Going(slot.name, [], _NOT_KNOWN)
    if own.must_go:
        found = own.best(top) if slot.food or slot.ingredient.name else []
        return _Going(slot.name, found, "" if found else own.hopeless or _NOTHING)
    remarked = _remarked(slot, ruling)
    is_cooked_with = remarked and _WITH.search(slot.line.text, 0, remarked.ingredient.span[0])
    if remarked and is_cooked_with and ruling.findings[0].status == CONTAINS:
        found = [each for each in search(remarked).best(top) if own.passes(each.substitute.line)]
        if found:
            return _Going(remarked.name, found)
    is_purpose = remarked and _FOR.search(slot.line.text, 0, remarked.ingredient.span[0])  # salt, "for the pasta"
    if not is_purpose and (product := own.product()):
        return _Going(slot.name, [product])
    # Walnut bread is still bread without the walnuts, but cream of mushroom is not mushroom.
    if (remarked or (slot.food and slot.food.category in _MADE)) and (plain := own.alternative(slot.ingredient)):
        return _Going(slot.name, [plain._replace(substitute=replace(plain.substitute, reason=_WITHOUT))])
    return _Going(slot.name, [], _NOTHING if ruling.findings[0].status == CONTAINS else _NOT_KNOWN)


def _remarked(slot: Slot, ruling: Ruling) -> Slot | None:
    """The food at fault, if a remark names it: rice, "cooked in chicken stock"."""
    item, line, food = slot.ingredient, slot.line, ruling.findings[0].item.food
    if food is None or line.items[-1] is not item:
        return None
    names = any_of(", ".join(sorted((food.name, *food.also), key=len, reverse=True)))
    if not (found := names.search(line.text, item.span[1])):
        return None
    named = Ingredient(found[0], None, "exact", food.name, found.span())
    return Slot(slot.recipe, replace(line, items=(*line.items, named)), named)


def _left_over(recipe: Recipe, verdicts: list[Verdict], listed: set[int]) -> list[Change]:
    """What still fails and has no change that says so: a statement, or words beside a food that was replaced."""
    return [
        Change(verdict.line.text, line.text, verdict.why, (), _NOT_KNOWN if line.items else _STATED, place)
        for place, (line, verdict) in enumerate(zip(recipe.lines, verdicts, strict=True))
        if not verdict.passes and place not in listed
    ]
