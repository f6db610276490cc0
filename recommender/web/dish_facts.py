"""A dish or a recipe as the page shows it while it is typed: how each line is read, and the rules that it breaks."""

from typing import TYPE_CHECKING, Any

from kg.errors import MirepoixError
from kg.reading.recipe import Ingredient, Line, Recipe
from recommender.advice.fixing.schema_org import as_schema_org
from recommender.advice.recommender import Recommender
from recommender.advice.rules import Rule
from recommender.advice.verdicts import Verdict

if TYPE_CHECKING:
    from recommender.advice.amounts.scaling import Units

Facts = dict[str, Any]


def dish_facts(chef: Recommender, texts: list[str], diets: list[str], without: list[str]) -> Facts:
    """Each line is read alone. Only a bad diet fails."""
    rules, words = _rules(chef, diets, without)
    verdicts = (chef._screen.judge.verdict(chef.kitchen.reader.line(text), rules) for text in texts)
    return {"lines": [_line(verdict) for verdict in verdicts], "without": words}


def recipe_facts(
    chef: Recommender,
    text: str,
    diets: list[str],
    without: list[str],
    servings: float | None = None,
    factor: float | None = None,
    units: "Units | None" = None,
) -> Facts:
    """The text is read as a whole, and then scaled if that is asked."""
    rules, words = _rules(chef, diets, without)
    recipe = written = chef.read(text)
    if (servings, factor, units) != (None, None, None):
        recipe = chef.scale(written, servings, factor, units)
    roles = _roles(recipe)
    verdicts = chef._screen.judge.verdicts(recipe, rules)
    return {
        "title": recipe.title,
        "servings": recipe.servings,
        "written_servings": written.servings,
        "text": str(recipe),
        "lines": [_line(verdict) | {"role": role} for verdict, role in zip(verdicts, roles, strict=True)],
        "without": words,
        "jsonld": as_schema_org(recipe) | {"name": recipe.title or "Recipe"},
    }


def _rules(chef: Recommender, diets: list[str], without: list[str]) -> tuple[list[Rule], list[Facts]]:
    """The rules, and each word to leave out with the problem that kept it from being one."""
    rules, words = list(chef._screen.rules({"diet": diets})), []
    for word in without:
        try:
            rules += chef._screen.rules({"without": word})
            words.append({"text": word, "problem": ""})
        except MirepoixError as error:
            words.append({"text": word, "problem": str(error)})
    return rules, words


def _line(verdict: Verdict) -> Facts:
    breach = {"text": verdict.why, "warning": verdict.warning, "certain": verdict.certain}
    return {
        "text": verdict.line.text,
        "foods": [_food(item) for item in verdict.line.items],
        "breaches": [] if verdict.passes else [breach],
    }


def _food(item: Ingredient) -> Facts:
    return {
        "ingredient": item.name,
        "name": item.written,
        "food": item.food,
        "how": item.how,
        "candidates": item.candidates,
        "span": item.span,
        "measured": item.amount is not None,
    }


def _roles(recipe: Recipe) -> list[str]:
    """How each line is set: as its kind or, if that is "other", as the "title", the "yield" or a "blank"."""

    def first_with(words: str) -> Line | None:
        return next((line for line in recipe.lines if words and words in line.text and not line.items), None)

    title, yields = first_with(recipe.title), first_with(recipe.yields)
    return [
        "title" if line is title else "yield" if line is yields else line.kind if line.text.strip() else "blank"
        for line in recipe.lines
    ]
