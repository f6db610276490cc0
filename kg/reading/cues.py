"""The words of a line that change what its food weighs or holds: cooked, drained, chopped, on the bone."""

import re
from functools import cache
from typing import NamedTuple

from kg.reading.measures import INCHES
from kg.reading.recipe import Ingredient

# What stands before the food says how it is measured: "2 cups cooked rice" is not "2 cups rice, cooked".
_BEFORE = {
    "cooked": r"(?:pre-?)?cooked|boiled|steamed|roasted|roast(?= )|microwave(?:able)?|straight.to.wok"
    r"|grilled|overnight|leftover|day.old|rotisserie|poached|prepared",
    "dried": r"dry|ground|powdered|rubbed|uncooked",
    "fresh": r"fresh|soft|refrigerated|raw|sushi.grade|ahi",
    "light": r"light|lite|low.?fat|(?:reduced|half|lower).fat|part.skim|semi.skimmed|[12] ?%",
    "nonfat": r"non.?fat|fat.free|(?<!part.)(?<!semi.)skim(?:med)?|0 ?%",
    "extralean": r"extra.lean|9[4-9] ?%",
    "lean": r"lean|(?:85|9[0-3]) ?%",
    "wholegrain": r"whole.?(?:wheat|grain|meal)",
    "cube": r"cubes?|powder|granules",
    "flaked": r"flaked|flakes?",
    "coarse": r"coarse|rock",
    "trimmed": r"peeled|shelled|shucked|pitted|cubed|diced|chopped|sliced|shredded|frozen|mashed|pureed?|chunks|picked",
    **{word: word for word in ("double", "back", "crushed", "ground", "instant", "frozen", "liquid", "baby")},
    **{word: word for word in ("medjool", "country", "condensed", "sweetened", "salted", "deli", "whole")},
}
_ANYWHERE = {
    "canned": r"cans?|canned|tins?|tinned|jar",
    "drained": r"(?<!not )drain(?:ed)?",
    "dried": r"(?<!sun.)(?<!and )dried|soak(?:ed)?|picked over",
    "oil": r"in (?:\w+ )?oil|oil.packed",
    "rasher": r"rashers?|streaky|lardons?",
    "boneless": r"boneless|deboned|boned|bones? removed|fillets?|filets?",
    "extralean": r"[2-5] ?% fat",
    "lean": r"trim\w* (?:\w+ ){0,3}fat|fat (?:trimmed|removed)|1[0-2] ?% fat",
    "skinless": r"skinless|skinned|skin removed",
    "bone": r"bone.in|on the bone|with bones?",
    "skin": r"skin.on|with (?:the )?skin",
    "lowsalt": r"(?:low|lower|reduced|less).(?:sodium|salt)|no.salt.added",
    "unsweetened": r"unsweetened|desiccated",
    "unpopped": r"kernels|unpopped",
    "fresh": r"gutted|scaled",
    "trimmed": r"flesh|meat|(?:peeled|trimmed|prepared) weight|(?:after|once) (?:peel|trimm)\w+",
    "untrimmed": r"in (?:their|its|the) (?:skins?|shells?|pods?)|in.shell",
    **{word: word for word in ("unsalted", "kosher", "concentrate")},
}
# Each cut, with the cuts whose weights will do for it, the nearest first.
_CUTS = {
    r"loosely|lightly packed": ("loose",),
    r"sifted": ("sifted",),
    r"whipped": ("whipped",),
    r"mashed|pureed": ("mashed",),
    r"ground|meal": ("ground",),
    r"grated": ("grated", "shredded"),
    r"shredded": ("shredded", "grated", "sliced"),
    r"crumbled": ("crumbled",),
    r"crushed|crumbs": ("crushed", "chopped"),
    r"slivered": ("slivered", "sliced"),
    r"chopped|minced|snipped": ("chopped", "diced"),
    r"diced|cubed|cubes|chunks": ("diced", "chopped"),
    r"sliced|slices|flaked|julienned": ("sliced", "shredded"),
    r"halved|halves|quartered": ("halved",),
    r"mini|miniature": ("mini",),
    r"whole|peppercorns?": ("whole",),
    r"packed": ("packed",),
}
_CUT_SMALL = re.compile(r"\b(?:bite.sized?|cubed|diced|minced|cubes|strips|thinly sliced)\b")
_BONY = re.compile(r"ribs?\b|trotter|feet|wing|oxtail|shank|hock|whole")
_RINSED = re.compile(r",\s*(?:drained|rinsed)\b")  # It holds for every choice before it.
_WHIPPED_LATER = re.compile(r"[,(][\w ]*\bwhipped\b(?! cream| topping)")
_COOKED_LATER = re.compile(r"\b(?:cooked|fried|crisp(?:ed|y)?|crumbled)\b")
_REMARK = re.compile(r"[,;(]")
_OTHER_FOOD = re.compile(r"\b(?:or|plus|sub|substitute|note|footnote|if|you)\b")


class Cues(NamedTuple):
    forms: frozenset[str] = frozenset()  # of `kg.foods.nutrients.FORMS`; also "trimmed" and "untrimmed"
    cuts: tuple[str, ...] = ()  # the details of portions that fit it, the best first
    words: tuple[str, ...] = ()  # of its name and around it, where a unit may stand: "2 salmon fillets"
    drained_later: bool = False  # It is measured with its liquid.
    cooked_later: bool = False  # "4 slices bacon, cooked"
    inches: float | None = None  # across one piece
    whipped_later: bool = False  # "1 cup cream, whipped" is measured before it swells.


@cache
def _pattern(words: str) -> re.Pattern[str]:
    """Compiled on first use, so that a dish of bare names pays nothing."""
    return re.compile(rf"(?<![\w%])(?:{words})(?![\w%])")


def cues_in(text: str, item: Ingredient, start: int = 0, end: int | None = None) -> Cues:
    """What `text[start:end]`, the stretch of a line that is about one food, says of it."""
    name_end = item.span[1] if start < item.span[1] else len(text)
    before, after = text[start:name_end].lower(), _OTHER_FOOD.split(text[name_end:end].lower(), maxsplit=1)[0]
    forms = {form for form, words in _BEFORE.items() if _pattern(words).search(before)}
    forms |= {form for form, words in _ANYWHERE.items() if _pattern(words).search(before + after)}
    if re.match(r" (?:cubes?|powder|granules)\b", after):
        forms.add("cube")
    if _CUT_SMALL.search(before + after) and "bone" not in forms and not _BONY.search(before):
        forms.add("boneless")
    if "canned" in forms and _RINSED.search(text[name_end:end].lower()):
        forms.add("drained")
    if "fresh" in forms:
        forms -= {"dried", "canned", "cube"}
    if "canned" in forms:
        forms -= {"dried", "cooked"}
    elif forms & {"frozen", "dried", "cooked"}:
        forms.discard("drained")
    if after.lstrip().startswith("(cooked)"):
        forms.add("cooked")
    words = re.findall(r"[a-z]+", before + _REMARK.split(after, maxsplit=1)[0])
    cooked_later = bool(_COOKED_LATER.search(after))
    whipped_later = bool(_WHIPPED_LATER.search(before + after))
    cuts = () if whipped_later else _cuts(before) or _cuts(after)
    return Cues(frozenset(forms), cuts, tuple(words), "drain" not in before, cooked_later, _inches(item), whipped_later)


def cues_of(states: tuple[str, ...]) -> Cues:
    """For a food that stands in no line."""
    text = " ".join(states)
    return cues_in(text, Ingredient("", None, "unknown", span=(0, len(text))))


def _inches(item: Ingredient) -> float | None:
    sizes = item.amount.each if item.amount else ()
    return next((each.low * INCHES[each.unit] for each in sizes if each.unit in INCHES), None)


def _cuts(text: str) -> tuple[str, ...]:
    return tuple(detail for words, details in _CUTS.items() if _pattern(words).search(text) for detail in details)
