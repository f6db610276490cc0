"""A label's statements about allergens: "Contains milk", "May contain nuts", "Not suitable for coeliacs"."""

import re
from typing import NamedTuple

from kg.foods.diets import contents_in
from kg.reading.claims import THINGS

_HINT = re.compile(
    r"contain|allerg|trace|suitable|factory|facilit|premises|handle|environment|shared|less |free from|alongside"
    r"|kitchen|bakery|equipment|warning|caution"
    r"|size|consistency|thickness|texture|\((?:for \d|for [¼-¾⅐-⅞]|in place|instead)"
)
_OPENS = r"(?:^|(?<=[.(\[,;:|!*–—-])\s*|(?<=\s{2})|(?<=\bbut ))"
_STATEMENT = re.compile(
    r"\b(?:(?:(?:note|nb|warning|caution)\W+)?(?:this product |it |which |that |but )?"
    r"(?:may|might|can|could)(?: also)? contain|(?:possible )?traces? of"
    r"|(?:made|produced|manufactured|packed|packaged|processed|prepared|baked) (?:in|on|using) [^.()]{0,40}?"
    r"\b(?:factory|facility|facilities|premises|kitchen|bakery|site|environment|equipment|line)\b"
    r"|(?:made|produced|packed|packaged|processed|prepared) alongside"
    rf"|this (?:dish|recipe) (?:also )?contains(?= {THINGS}\b)"
    r"|(?:not |un)suitable for (?!vegan|vegetarian|co?eliac)(?=[^.()]{0,60}(?:allerg|intoleran)))"
    rf"|{_OPENS}(?:(?:(?:note|nb|warning|caution)\W+)?(?:this product |which |also )?contains?\b(?! no\b)|traces?\s*:"
    r"|allerg(?:y|ens?) ?(?:advice|information|info|warning|statement|present)?\s*(?:[:!]|[-–] )"
    rf"|(?:warning|caution)\W+(?:includes|has)(?= {THINGS}\b))"
)
# These say nothing of what is in a dish.
_FORMULAS = re.compile(
    r"(?:(?:allerg(?:y|en) advice\W*)?for allergens?\b[^.]{0,60}?|allerg(?:y|ens?)(?: advice)?\W*)see\b[^.]{0,60}?"
    r"(?:bold|capitals?|caps|underlined|highlighted|above)(?: ingredients| text| type)?"
    r"|(?<=\W)(?:contains? )?(?:less than \d+(?:\.\d)? ?%|\d+(?:\.\d)? ?% or less) of(?: each of)?(?: the following)?:?"
    r"|contains one or more of the following:?"
    rf"|(?:^|(?<=\. ))(?:free from|does not contain|contains no):? {THINGS}(?=\s*(?:\.|$))"
    # Nor is a food that something is compared to.
    r"|\b(?!medium|small|large|good|thumb|bite)[a-z]+"
    r"(?:-sized?\b| sized(?= (?:piece|ball|knob|chunk|lump|cube|amount)))"
    r"|(?<=the )(?:size|consistency|thickness|texture) of(?: an?| the)?"
    r"(?: (?!and\b|or\b|with\b|plus\b|in\b|on\b)[a-z]+){1,2}"
    # What an adapted line stands in for is not in the dish.
    r"|\((?:for (?=[\d¼-¾⅐-⅞])|in place of |instead of )(?![^()]*\b(?:add|use|plus|with)\b)"
    r"(?:[^(),]|,\d|\([^()]*\))*\)"
)
_MARKS = re.compile(r"[()\[\]]|[.|!\n](?!\d)")


class Statement(NamedTuple):
    start: int
    contains: tuple[str, ...]
    may_contain: tuple[str, ...]
    unread: tuple[str, ...]
    of_dish: bool  # It is a sentence of its own, and no remark on the food before it.


def without_statements(folded: str) -> tuple[str, list[Statement]]:
    """The text with blanks in place of its statements, and what they say."""
    statements: list[Statement] = []
    if not _HINT.search(folded):
        return folded, statements
    folded = _FORMULAS.sub(lambda found: " " * len(found[0]), folded)
    at = 0
    while found := _STATEMENT.search(folded, at):
        start, at = found.start(), _end(folded, found.end())
        before = folded[:start].rstrip(" *")
        of_dish = not any(map(str.isalnum, before)) or before.endswith((".", "|", "!"))
        statements.append(Statement(start, *contents_in(folded[start:at]), of_dish))
        folded = folded[:start] + " " * (at - start) + folded[at:]
    return folded, statements


def _end(folded: str, at: int) -> int:
    """A statement ends with its sentence, or with the bracket that it stands in."""
    depth = 0
    for mark in _MARKS.finditer(folded, at):
        depth += (mark[0] in "([") - (mark[0] in ")]")
        if depth < 0 or (depth == 0 and mark[0] not in ")]"):
            return mark.start()
    return len(folded)
