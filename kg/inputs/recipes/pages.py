"""The schema.org recipes of a saved web page, taken out with extruct. Nothing is fetched."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from kg.errors import MirepoixError
from kg.inputs import limits
from kg.inputs.streams import check_nesting, open_text

_JSON_LD = "application/ld+json"
_WRAPPING = re.compile(r"(?:(?://|/\*) ?)?(?:<!\[CDATA\[|\]\]>)(?: ?\*/)?")
_WANTED = frozenset(["name", "recipeIngredient", "recipeIngredients", "ingredients", "recipeYield", "recipeCuisine"])


def page_documents(path: Path, encoding: str) -> Iterator[tuple[int, Any]]:
    """One document: the page's JSON-LD if that has a recipe's ingredients, or else its microdata."""
    from lxml import etree, html

    with open_text(path, encoding, limits.PAGE_BYTES) as stream:
        text = stream.read()
    if text.count("<") - text.count("</") > limits.TAGS:
        raise MirepoixError(f"{path.name} has more than the limit of {limits.TAGS:,} tags. Save the recipe alone.")
    page = etree.fromstring(text.encode(errors="replace"), html.HTMLParser(encoding="utf-8", huge_tree=True))
    found = [] if page is None else _json_ld(page) or _microdata(page)
    check_nesting(found, path.name)
    yield 1, found


def _json_ld(page: Any) -> list[Any]:
    from extruct import JsonLdExtractor

    found = []
    for script in page.iter("script"):
        if script.get("type", "").lower().startswith(_JSON_LD) and "ngredient" in (script.text or ""):
            script.set("type", _JSON_LD)
            script.text = _WRAPPING.sub("", script.text).strip().removesuffix(";")
            with suppress(ValueError, RecursionError):  # Microdata may still have the recipe.
                found += JsonLdExtractor().extract_items(script)
    return found


def _microdata(page: Any) -> list[dict[str, Any]]:
    from extruct import MicrodataExtractor

    # Paprika's pages may name the properties and no type.
    scopes = page.xpath('//*[contains(@itemtype, "schema.org/Recipe")]') or page.find_class("recipe-details")
    recipes = []
    for scope in scopes:
        recipe = _trimmed(scope)
        properties = MicrodataExtractor(strict=True).extract_items(recipe, "")[0].get("properties", {})
        recipes.append({"@type": "Recipe"} | {key: properties[key] for key in properties.keys() & _WANTED})
    return recipes


def _trimmed(scope: Any) -> Any:
    """A scope with only the recipe's own properties that are read, as extruct is slow on thousands of others."""
    from lxml import html

    recipe = html.Element("div", itemscope="")

    def is_wanted(tag: Any) -> bool:
        return not _WANTED.isdisjoint(tag.get("itemprop", "").split())

    def owner(tag: Any) -> Any:
        return next(up for up in tag.iterancestors() if up is scope or "itemscope" in up.attrib or is_wanted(up))

    own = [tag for tag in scope.iterfind(".//*[@itemprop]") if is_wanted(tag) and owner(tag) is scope]
    for tag in own[: 2 * limits.RECIPE_LINES]:
        for inner in tag.iterdescendants("*"):
            inner.attrib.clear()
        tag.attrib.pop("itemscope", None)
        tag.tag = "span" if tag.tag == "a" else tag.tag  # A link's text is wanted, and not its address.
        recipe.append(tag)
    return recipe
