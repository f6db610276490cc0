"""The diets, each as the set of things that it forbids, and the words that people use for those things."""

import re

from kg.errors import MirepoixError, did_you_mean
from kg.foods.schema import CONTENTS
from kg.tables import DietFacts
from kg.text import canonical

_SLAUGHTERED = frozenset({"meat", "gelatin", "rennet", "insect"})
_VEGETARIAN = _SLAUGHTERED | {"fish", "shellfish"}

# The fourteen of EU law. "nut" is the tree nuts, and "dairy" is milk.
ALLERGENS = frozenset(
    {"gluten", "crustacean", "egg", "fish", "peanut", "soy", "dairy"}
    | {"nut", "celery", "mustard", "sesame", "sulphite", "lupin", "mollusc"}
)
DIETS: dict[str, frozenset[str]] = {
    "vegan": _VEGETARIAN | {"dairy", "egg", "honey"},
    "vegetarian": _VEGETARIAN,
    "pescatarian": _SLAUGHTERED,
    **{f"{word}-free": frozenset({word}) for word in ("gluten", "dairy", "egg")},
    "nut-free": frozenset({"nut", "peanut"}),
    "shellfish-free": frozenset({"shellfish"}),
    "no-pork": frozenset({"pork"}),
    "no-alcohol": frozenset({"alcohol"}),
    **{f"{word}-free": frozenset({word}) for word in sorted(ALLERGENS - {"gluten", "dairy", "egg", "nut"})},
    "tree-nut-free": frozenset({"nut"}),
}

DISCLAIMER = "Diet filters rest on a model-labelled table and are no allergy guarantee: check each product's label."

_SPELLINGS = {
    **{word: word for word in CONTENTS},
    **dict.fromkeys(("milk", "lactose", "dairy product"), "dairy"),
    **dict.fromkeys(("soya", "soybean", "soya bean"), "soy"),
    **dict.fromkeys(("sulfite", "sulphur dioxide", "sulfur dioxide", "sulphur dioxide and sulphite"), "sulphite"),
    **dict.fromkeys(("cereals containing gluten", "cereal containing gluten"), "gluten"),
    **{"tree nut": "nut", "treenut": "nut", "gelatine": "gelatin", "mollusk": "mollusc", "lupine": "lupin"},
    **{"sesame seed": "sesame", "crustacea": "crustacean", "groundnut": "peanut"},
}
_NOT_CLAIMED = ("halal", "kosher")


def content_named(text: str) -> str | None:
    """The word of `CONTENTS` that a label or a cook means.

    >>> [content_named(text) for text in ("Tree-nuts", "Sulfites", "lactose", "leek")]
    ['nut', 'sulphite', 'dairy', None]
    """
    word = canonical(text.replace("-", " "))
    return _SPELLINGS.get(word) or _SPELLINGS.get(word.removesuffix("s"))


def diet_named(text: str) -> str:
    """The key in `DIETS` for a diet as someone typed it.

    >>> [diet_named(text) for text in ("Gluten Free", "no sesame", "pork-free")]
    ['gluten-free', 'sesame-free', 'no-pork']
    """
    if not isinstance(text, str):
        raise MirepoixError(f"A diet is given by its name, not as {text!r}.")
    words = re.sub(r"[\W_]+", " ", canonical(text)).strip().replace("pescetarian", "pescatarian")
    forms = [words.replace(" ", "")]
    if found := re.fullmatch(r"no (.+)|(.+?) ?free", words):
        content = "treenut" if "tree" in words else content_named(found[1] or found[2])
        forms += [f"{content}free", f"no{content}"]
    for diet in DIETS:
        if diet.replace("-", "") in forms:
            return diet
    hint = did_you_mean(text, DIETS)
    if words in _NOT_CLAIMED:
        hint = " That depends on how a food was made, which the table does not know."
    raise MirepoixError(f"There is no diet {text!r}.{hint} The diets are {', '.join(DIETS)}.")


def conflicts(facts: DietFacts, diet: str) -> tuple[str, ...]:
    """What an ingredient contains that the diet forbids, sorted."""
    return tuple(sorted(DIETS[diet_named(diet)].intersection(facts.contains)))


def suits(facts: DietFacts | None, diet: str) -> bool:
    """Whether an ingredient is known to fit a key of `DIETS`."""
    return facts is not None and DIETS[diet].isdisjoint(facts.contains) and DIETS[diet].isdisjoint(facts.unstated)
