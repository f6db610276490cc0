"""The words of a line that change what its food weighs or holds: cooked, drained, chopped, on the bone."""

import re
from typing import NamedTuple

from kg.reading.recipe import Ingredient

# What stands before the food says how it is measured: "2 cups cooked rice" is not "2 cups rice, cooked".
_BEFORE = {
    "cooked": r"(?:pre-?)?cooked|boiled|steamed|roast(?:ed)?|grilled|leftover|day.old|rotisserie|poached|prepared",
    "dried": r"dry|ground|powdered|rubbed|uncooked",
    "fresh": r"fresh|soft|refrigerated|raw|sushi.grade|ahi",
    "light": r"light|lite|low.?fat|(?:reduced|half|lower).fat|part.skim|semi.skimmed|[12] ?%",
    "nonfat": r"non.?fat|fat.free|(?<!part.)(?<!semi.)skim(?:med)?|0 ?%",
    "extralean": r"extra.lean|9\d ?%",
    "lean": r"lean|85 ?%",
    "wholegrain": r"whole.?(?:wheat|grain|meal)",
    "flaked": r"flaked|flakes?",
    "coarse": r"coarse|rock",
    "trimmed": r"peeled|shelled|shucked|pitted|cubed|diced|chopped|sliced|shredded|frozen|mashed|pureed?|chunks|picked",
    **{word: word for word in ("crushed", "ground", "instant", "frozen", "liquid", "baby", "medjool", "country")},
    **{word: word for word in ("condensed", "sweetened", "salted", "deli", "unpopped")},
}
_ANYWHERE = {
    "canned": r"cans?|canned|tins?|tinned|jar",
    "drained": r"(?<!not )drain(?:ed)?",
    "dried": r"(?<!sun.)(?<!and )dried|soaked overnight|picked over",
    "oil": r"in (?:\w+ )?oil|oil.packed",
    "boneless": r"boneless|deboned|boned|fillets?|filets?|bite.sized?",
    "skinless": r"skinless|skinned|skin removed",
    "bone": r"bone.in|on the bone|with bones?",
    "skin": r"skin.on|with (?:the )?skin",
    "lowsalt": r"(?:low|lower|reduced|less).(?:sodium|salt)|no.salt.added",
    "unsweetened": r"unsweetened|desiccated",
    "unpopped": r"kernels",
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
_REMARK = re.compile(r"[,;(]")
_OTHER_FOOD = re.compile(r"\b(?:or|plus|sub|substitute|note|footnote|if|you)\b")


class Cues(NamedTuple):
    forms: frozenset[str] = frozenset()  # of `kg.foods.nutrients.FORMS`; also "trimmed" and "untrimmed"
    cuts: tuple[str, ...] = ()  # the details of portions that fit it, the best first
    words: tuple[str, ...] = ()  # of its name and around it, where a unit may stand: "2 salmon fillets"
    drained_later: bool = False  # It is measured with its liquid.


def _finder(patterns: dict[str, str]) -> re.Pattern[str]:
    return re.compile("|".join(rf"(?<![\w%])(?P<{name}>{words})(?![\w%])" for name, words in patterns.items()))


_FIND_BEFORE, _FIND_ANYWHERE = _finder(_BEFORE), _finder(_ANYWHERE)
_FIND_CUT = _finder({f"cut{number}": words for number, words in enumerate(_CUTS)})


def cues_in(text: str, item: Ingredient, start: int = 0, end: int | None = None) -> Cues:
    """What `text[start:end]`, the stretch of a line that is about one food, says of it."""
    name_end = item.span[1] if start < item.span[1] else _end_of_name(text, item)
    before, after = text[start:name_end].lower(), _OTHER_FOOD.split(text[name_end:end].lower(), maxsplit=1)[0]
    forms = {found.lastgroup or "" for found in _FIND_BEFORE.finditer(before)}
    forms |= {found.lastgroup or "" for found in _FIND_ANYWHERE.finditer(before + after)}
    if "ground" in before:
        forms.add("ground")
    if "fresh" in forms:
        forms -= {"dried", "canned"}
    if "canned" in forms:
        forms -= {"dried", "cooked"}
    elif forms & {"frozen", "dried", "cooked"}:
        forms.discard("drained")
    if after.lstrip().startswith("(cooked)"):
        forms.add("cooked")
    words = re.findall(r"[a-z]+", before + _REMARK.split(after, maxsplit=1)[0])
    return Cues(frozenset(forms), _cuts(before) or _cuts(after), tuple(words), "drain" not in before)


def cues_of(states: tuple[str, ...]) -> Cues:
    """For a food that stands in no line."""
    text = " ".join(states)
    return cues_in(text, Ingredient("", None, "unknown", span=(0, len(text))))


def _cuts(text: str) -> tuple[str, ...]:
    said = sorted(int((found.lastgroup or "").removeprefix("cut")) for found in _FIND_CUT.finditer(text))
    details = list(_CUTS.values())
    return tuple(detail for number in said for detail in details[number])


def _end_of_name(text: str, item: Ingredient) -> int:
    """For an item that has no span."""
    last = item.written.split()[-1:] or [""]
    found = re.search(rf"\b{re.escape(last[0][:-1])}\w*", text, re.IGNORECASE) if len(last[0]) > 1 else None
    return found.end() if found else len(text)
