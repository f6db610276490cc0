"""The diets, each as the set of things that it forbids, and the words that people use for those things."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kg.errors import MirepoixError, did_you_mean
from kg.foods.schema import CONTENTS
from kg.tables import DietFacts
from kg.text import canonical

_SLAUGHTERED = frozenset({"meat", "gelatin", "rennet", "insect"})
_VEGETARIAN = _SLAUGHTERED | {"fish", "shellfish"}

# The fourteen of EU law, and wheat, which US law names. "nut" is the tree nuts, and "dairy" is milk.
ALLERGEN_ORDER = (
    *("gluten", "wheat", "crustacean", "mollusc", "fish", "egg", "dairy", "peanut"),
    *("nut", "soy", "sesame", "celery", "mustard", "lupin", "sulphite"),
)
ALLERGENS = frozenset(ALLERGEN_ORDER)
# What has the first has the second. What has the second, and says no more, may have the first.
BROADER = {"wheat": "gluten", "crustacean": "shellfish", "mollusc": "shellfish", "pork": "meat"}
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


def _meaning(**names: str) -> dict[str, str]:
    return {name: content for content, listed in names.items() for name in listed.split(", ")}


_SPELLINGS = {word: word for word in CONTENTS} | _meaning(
    dairy="milk, lactose, dairy product",
    soy="soya, soybean, soyabean, soy bean, soya bean",
    sulphite="sulfite, sulphur dioxide, sulfur dioxide, sulphur dioxide and sulphite",
    gluten="cereals containing gluten, cereal containing gluten",
    nut="tree nut, treenut",
    gelatin="gelatine",
    shellfish="shell fish",
    mollusc="mollusk",
    lupin="lupine",
    sesame="sesame seed",
    crustacean="crustacea",
    peanut="groundnut",
)
# What a statement names in place of the allergen itself. Going without one of these is not going without them all.
_SOURCES = _meaning(
    gluten="barley, rye, oat, malt, gluten containing cereal, cereals with gluten",
    wheat="spelt, kamut, khorasan, khorasan wheat, durum, durum wheat, semolina, triticale, wheat flour",
    nut="almond, hazelnut, filbert, walnut, cashew, cashew nut, pecan, pecan nut, brazil, brazil nut, pistachio, "
    "pistachio nut, macadamia, macadamia nut, queensland nut, pine nut, chestnut",
    peanut="ground nut, monkey nut, peanut butter, peanut oil, arachis",
    dairy="cow's milk, cows' milk, cows milk, milk protein, butter, cream, cheese, whey, casein, yogurt, yoghurt",
    egg="egg white, egg yolk, albumen",
    crustacean="crab, lobster, shrimp, prawn, crayfish, langoustine, krill, crustacean shellfish",
    mollusc="mussel, oyster, clam, scallop, squid, octopus, snail, molluscan shellfish",
    fish="anchovy, anchovies, cod, haddock, salmon, tuna, pollock, sardine, mackerel, bonito, finfish",
    soy="soy lecithin, soya lecithin",
    sesame="tahini, sesame oil",
    celery="celeriac, celery seed",
    mustard="mustard seed",
    lupin="lupin flour",
    sulphite="so2, metabisulphite, metabisulfite, sulphiting agent, sulfiting agent",
    meat="beef, chicken, lamb, poultry",
)
_NOT_CLAIMED = ("halal", "kosher")

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]*)?")
_SENTENCE_END = re.compile(r"[.!|\n]|\bbut\b|(?=(?<!not )(?<!also )(?<!that )(?<!which )\bcontains\b)")
_SEPARATOR = re.compile(r"[,;:/&+()\[\]]|\b(?:and|or|nor)\b|(?=\bmay (?:also )?contain \w)")
_DOUBT = re.compile(
    r"\bnot (?:suitable|safe)\b|\bunsuitable\b|\b(?:cannot|can't|can not|not) (?:be )?guaranteed?\b|\?"
    r"|\b(?:may|might|can|could|traces?|possibl[ey]|risk|cross|factory|facility|facilities|premises|equipment)\b"
    r"|\b(?:kitchen|bakery|site|environment|handles?|handling|processes|shared|alongside)\b"
)
_ABSENCE = re.compile(r"\b(?:no|free|without|non|none|nothing|nil|does not contain)\b")
_ALL_ABSENT = re.compile(
    r"\s*(?:(?:free (?:from|of)|does not contain)\b(?:\s*:|[^;]*$)|(?:contains )?no [^;:]* n?or [\w ]+$)"
)
_PRESENCE = re.compile(r"\b(?:with|has|made|added|includes?|uses?|just|only|except)\b")
# These look like an absence or a doubt, and say nothing of what is in the food.
_BESIDE_THE_POINT = re.compile(
    r"\bfree range\b|\bnon gmo?\b|\b(?:sugar|fat) free\b|\blactose free(?= milk)|[<>]? ?\d+ ?(?:ppm|mg/(?:kg|l))\b"
)
_FREE_PLACE = re.compile(
    r"\bin an? (?:dedicated )?(?:\w+(?:, | and | & ))*(?:tree )?\w+ free "
    r"(?:factory|facility|kitchen|bakery|site|environment)\b"
)
# What labels also warn of, and no diet forbids.
_NO_ALLERGEN = re.compile(
    r"\b(?:bones?|shells?(?! fish)|pits?|pips?|(?:fruit |olive )?stones?|stalks?|phenylalanine|caffeine|sweeteners?"
    r"|sugars?|bioengineered food|live (?:active )?cultures)\b"
)
_NOTHING = re.compile(r"\W*(?:n/?a|not applicable|(?:none|nothing|nil|no)(?: known| declared| listed)?)?\W*")
_FILLER = frozenset(
    re.findall(
        r"\w+",
        """a advice allergen allergens allergic allergies allergy also amounts an any are area as be by contact contain
        contained containing contains contamination derivatives derived due for found from has have in include includes
        including information ingredient ingredients is it its line lines made manufactured manufacturing methods of on
        other others our packaged packed people prepared present process processed produced product products same small
        some someone sufferers that the thereof this those to use used uses warning we where which with
        fragment fragments naturally occasional occurring odd piece pieces source
        because caution consumers customers nb note please tree way""",
    )
)


class Stated(NamedTuple):
    """What a statement about allergens says, in the words of `CONTENTS`."""

    contains: tuple[str, ...]
    may_contain: tuple[str, ...]
    unread: tuple[str, ...]  # the phrases that were not understood


def content_named(text: str) -> str | None:
    """The word of `CONTENTS` that a label or a cook means.

    >>> [content_named(text) for text in ("Tree-nuts", "Sulfites", "lactose", "leek")]
    ['nut', 'sulphite', 'dairy', None]
    """
    word = canonical(text.replace("-", " "))
    return _SPELLINGS.get(word) or _SPELLINGS.get(word.removesuffix("s"))


def contents_in(text: str) -> Stated:
    """Read an allergens cell, or a label's statement. What it only says to be absent is in no field.

    >>> contents_in("Milk and eggs; traces of nuts, Penuts")
    Stated(contains=('dairy', 'egg'), may_contain=('nut',), unread=('penuts',))
    >>> contents_in("Soya, peanuts (may contain)")
    Stated(contains=('soy',), may_contain=('peanut',), unread=())
    """
    contains: set[str] = set()
    possible: set[str] = set()
    unread: list[str] = []
    plain = "\n".join(map(canonical, text.replace("-", " ").replace("’", "'").splitlines()))
    for sentence in _SENTENCE_END.split(_BESIDE_THE_POINT.sub(" ", plain)):
        if not re.search(r"not\b|n't", sentence):
            sentence = _FREE_PLACE.sub(" ", sentence)
        if _NOTHING.fullmatch(sentence) and "?" not in sentence:
            continue
        all_absent = _ALL_ABSENT.match(sentence) and not _DOUBT.search(sentence)
        for phrase, doubted in _phrases(sentence):
            found, understood = _named_in(_NO_ALLERGEN.sub(" ", _ABSENCE.sub(" ", _DOUBT.sub(" ", phrase))))
            if doubted or re.search(r"\bnot\b.*\bfree\b", phrase):
                possible.update(found)
            elif _ABSENCE.search(phrase):
                understood &= len(found) <= 1  # Of "no nuts milk", it is not clear what is absent.
            elif not all_absent or _PRESENCE.search(phrase):
                contains.update(found)
            if not understood or (doubted and "other allergens" in phrase):
                unread.append(phrase.strip())
        if _DOUBT.search(sentence) and not (contains or possible or unread or _NO_ALLERGEN.search(sentence)):
            unread.append(sentence.strip())
    return Stated(tuple(sorted(contains)), tuple(sorted(possible - contains)), tuple(dict.fromkeys(unread)))


def _phrases(sentence: str) -> Iterator[tuple[str, bool]]:
    """Each with whether it is in doubt. "May contain" governs what follows it, and "(traces)" what it follows."""
    phrases = [phrase for phrase in _SEPARATOR.split(sentence) if phrase.strip()]
    doubted = False
    for at, phrase in enumerate(phrases):
        after = phrases[at + 1] if at + 1 < len(phrases) else ""
        doubted = doubted or (bool(_DOUBT.search(phrase)) and f"({phrase})" not in sentence)
        marked = f"({after})" in sentence and _DOUBT.search(after) and _named_in(_DOUBT.sub(" ", after)) == ([], True)
        yield phrase, doubted or bool(marked) or bool(_DOUBT.search(phrase))


def _named_in(phrase: str) -> tuple[list[str], bool]:
    """The contents that a phrase names, and whether it says nothing else."""
    words, found, understood = _WORD.findall(phrase), [], not re.search(r"[^\w\s'\"*•%<>=]", phrase)
    at = 0
    while at < len(words):
        for size in (3, 2, 1):
            name = " ".join(words[at : at + size])
            if content := content_named(name) or _SOURCES.get(name) or _SOURCES.get(name.removesuffix("s")):
                found.append(content)
                break
        else:
            understood &= words[at] in _FILLER or (words[at] == "not" and len(words) > 1)
        at += size
    return found, understood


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


def suits(facts: DietFacts | None, diet: str) -> bool:
    """Whether an ingredient is known to fit a key of `DIETS`."""
    return facts is not None and DIETS[diet].isdisjoint(facts.contains) and DIETS[diet].isdisjoint(facts.unstated)
