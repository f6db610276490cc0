"""The words of a pack's declaration that the table has no food for, and that name no allergen."""

import re
from collections.abc import Sequence

from kg.reading.recipe import Ingredient, changed
from kg.reading.words import stem, word_list

# "Disulphate" is left alone: it is a common slip for a sulphite.
_CHEMICAL_PREFIX = re.compile(r"^(?:mono|di|tri|tetra|penta|hexameta|hexa|poly|pyro|ortho)(?!sul)")
_SENTENCE = re.compile(r"(?<=\. )[^.]+")
# Where and how it was made, and what to take care of. "Made with" and "packed in" may go on to a food.
_STORY = re.compile(
    r"\W*(?:\w+ ){0,2}(?:(?:hand)?made|produced|manufactured|farmed|caught|grown|reared|sourced|harvested|bottled"
    r"|brewed|milled|matured|aged) (?:in|by|at|on|off|for|since|under)\b"
    r"|\W*(?:\w+ ){0,2}(?:smoked (?:over|using)|packed (?:by|for|at))\b"
    r"|.*\b(?:may remain|genetic engineering|kcal a day|drink responsibly|can choke|choking hazard)\b"
)
_GOES_ON_TO_FOOD = re.compile(r"\b(?:with|from|ingredients?)\b(?! genetic)")


def is_label_word(word: str) -> bool:
    """A chemical, a culture, a process or a mark.

    >>> [is_label_word(word) for word in ("tripotassium", "acidophilus", "metabisulphate", "zorblax")]
    [True, True, False, False]
    """
    form = stem(word)
    return form in word_list("label word") or _CHEMICAL_PREFIX.sub("", form) in word_list("label word")


def without_story(items: Sequence[Ingredient], folded: str) -> list[Ingredient]:
    """In a sentence such as "Handmade in Devon", a strange word is no ingredient. A known food still counts."""
    stories = [range(*each.span()) for each in _SENTENCE.finditer(folded) if _is_story(each[0])]
    kept = []
    for item in items:
        if not any(item.span[0] in story for story in stories):
            kept.append(item)
        elif item.name or item.food or item.mentions or item.contains or item.denials:
            kept.append(changed(item, unread=()))
    return kept


def _is_story(sentence: str) -> bool:
    return sentence.isascii() and _STORY.match(sentence) is not None and not _GOES_ON_TO_FOOD.search(sentence)
