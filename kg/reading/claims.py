"""What a line says that its food is free of, and what it denies.

Only a plain claim counts. "Gluten-free, if you need" and "regular or vegan" claim nothing.
"""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from kg.foods.diets import DIETS, content_named
from kg.reading.words import Role, Word, as_one

CLAIM_WORDS = frozenset(
    {"free", "vegan", "vegetarian", "veggie", "pescatarian", "based", "non", "nondairy", "eggless", "meatless", "gf"}
    | {"nonalcoholic", "without", "no", "glutenfree", "dairyfree", "coeliac", "celiac", "df"}
    | {"f", "dealcoholised", "dealcoholized", "alcoholised", "alcoholized", "0%", "0.0%"}
)
_THING = (
    r"(?:gluten|wheat|dairy|milk|eggs?|(?:tree[ -]?|pea)?nuts?|soya?|sesame|celery|mustard|lupin|sul(?:ph|f)ites?"
    r"|fish|shellfish|crustaceans?|mollus[ck]s?|pork|alcohol|meat|gelatine?|honey|rennet|insects?)"
)
THINGS = rf"{_THING}(?:(?:,? (?:and|or|&) |, ?|/){_THING})*"
_CLAIM = re.compile(
    r"\b(?P<denied>(?:not|cannot|non|never|\w+n['’]t|no longer|unsuitable for|unsafe for"
    r"|neither|nor|hardly|far from|less than|anything but)[ -]"
    r"(?:(?:be|an?|(?:\w+ )?for|\w+ly|always|quite|certified|guaranteed?|labell?ed|considered|100%|it is) )*)?"
    r"(?:(?P<diet>vegans?|vegetarians?|pescatarians?|veggie(?= (?!and |or |with )[a-z])|plant[ -]based|eggless"
    r"|(?<=non[ -])veg|meatless|g/?f|df|co?eliacs?(?:[ -](?:friendly|safe))?|non[ -]?dairy"
    r"|non[ -]?alcoholic|de-?alcoholi[sz]ed"
    r"|(?<![\d.,])0(?:\.0)? ?%(?: abv| alcohol)?(?= (?:beer|lager|cider|wine|gin)))"
    r"(?![ -](?:fed|raised|reared|diet fed)\b)"
    # In "milk, egg-free pasta" the milk is a food. Only "gluten" and "dairy" cannot be one, or a word with a hyphen.
    rf"|(?P<free>(?:(?:{_THING}-|gluten|dairy)(?:,? (?:and|&) |, ?|/))*{_THING})[ -]?free(?![ -]range)"
    rf"|(?:free (?:from|of)|(?:(?P<chosen>one )|,? ?)without(?: any)?|no) "
    rf"(?P<lacks>{THINGS})(?=\s*(?:[,;.)\]]|$))"
    r")(?!\w)"
    r"(?P<refused> ?[:?=–-] ?(?:no|false)(?=\s*(?:[,;.!)\]]|$)))?"
)
_SHARES_DENIAL = re.compile(r",? or |\s?/\s?")  # "not vegan or gluten-free"
_SAID = {
    **dict.fromkeys(("vegan", "plantbased"), "vegan"),
    **dict.fromkeys(("vegetarian", "veggie", "veg", "meatless"), "vegetarian"),
    **dict.fromkeys(("gf", "coeliac", "celiac"), "gluten-free"),
    **dict.fromkeys(("df", "nondairy"), "dairy-free"),
    **{"pescatarian": "pescatarian", "eggless": "egg-free"},
}
# A remark that has only these beside its claim insists on it.
_INSISTING = frozenset(
    {"choose", "a", "an", "one", "certified", "labelled", "labeled", "suitable", "for", "and", "must", "be", "is"}
    | {"it", "its", "make", "sure", "ensure", "100%", "friendly", "only", "strictly", "naturally", "also"}
)
_HEDGES = frozenset(
    {"not", "almost", "nearly", "practically", "virtually", "mostly", "largely", "mainly", "semi", "usually", "often"}
    | {"possibly", "probably", "maybe", "perhaps", "sometime", "preferably", "ideally", "optionally", "if", "unless"}
    | {"than"}
)
_UNDOING = re.compile(r"(?:\b(?:not|never|no|cannot|nothing|incomplete)\b|n['’]t\b|\bwith (?:or|and|/)).*without")
_BREAKS = (Role.COMMA, Role.OPEN, Role.CLOSE)


class Claim(NamedTuple):
    diets: tuple[str, ...]  # keys of `DIETS`
    start: int
    denied: bool
    remark: bool  # It stands apart from the food's name.
    loose: bool  # "no eggs" may be said of the dish, so it never turns a food into an imitation


def marked_claims(folded: str, words: list[Word]) -> tuple[list[Word], list[Claim]]:
    """The words, with each claim as one plain word, and the claims that hold."""
    marked: list[Word] = []
    found: dict[int, re.Match[str]] = {}
    rest = words
    for match in _CLAIM.finditer(folded, words[0].start, words[-1].end):
        own = [word for word in rest if match.start() <= word.start < match.end()]
        own = own[1:] if own and own[0].role is Role.COMMA else own
        if not own or (match["lacks"] and is_undone([word for word in words if word.start < match.start("lacks")])):
            continue
        marked += [word for word in rest if word.start < own[0].start]
        found[len(marked)] = match
        marked.append(as_one(own, Role.PLAIN))
        rest = [word for word in rest if word.start >= match.end()]
    marked += rest
    claims = []
    denial_end = None
    for at, match in found.items():
        place = _place(marked, at, found)
        shares = denial_end is not None and _SHARES_DENIAL.fullmatch(folded, denial_end, match.start())
        denied = bool(match["denied"] or match["refused"] or shares)
        denial_end = match.end() if denied else None
        if denied or place:
            loose = bool(match["lacks"]) and not match["chosen"]
            claims.append(Claim(_diets(match), marked[at].start, denied, place != "name", loose))
        if denied or place != "name":
            marked[at] = marked[at]._replace(stem="")  # so that it joins no name
    return _with_absences(folded, marked), claims


def is_undone(words: Sequence[Word]) -> bool:
    """Whether the "without" that these end in leaves the food in: "never without", "with or without"."""
    clause = list(takewhile(lambda word: word.role not in _BREAKS, reversed(words)))
    return _UNDOING.search(" ".join(word.text for word in reversed(clause))) is not None


def _with_absences(folded: str, words: list[Word]) -> list[Word]:
    """Make one plain word of "pulp-free" and of "yeast free", which no diet is named for."""
    for at in range(len(words) - 1, 0, -1):
        word, lacked = words[at], words[at - 1]
        following = words[at + 1] if at + 1 < len(words) else None
        if word.stem != "free" or lacked.role is not Role.NAME or not lacked.text.isascii():
            continue
        describes = following is not None and following.role is Role.NAME
        denied = at > 1 and words[at - 2].stem in ("not", "non")
        ranging = following is not None and following.stem == "range"
        if (describes or folded[lacked.end : word.start] == "-") and not (denied or ranging):
            words = [*words[: at - 1], as_one([lacked, word], Role.PLAIN), *words[at + 1 :]]
    return words


def _place(words: Sequence[Word], at: int, claims: dict[int, re.Match[str]]) -> str:
    """Where a claim holds: in a food's "name", as a "remark" on it, or nowhere."""
    start = next((each + 1 for each in range(at, -1, -1) if words[each].role in _BREAKS), 0)
    end = next((each for each in range(at, len(words)) if words[each].role in _BREAKS), len(words))
    before, after = words[start:at], words[at + 1 : end]
    if (after and after[0].role is Role.OR) or (end < len(words) and words[end].text == "?"):
        return ""
    if not _HEDGES.isdisjoint(word.stem for word in before[-3:]):
        return ""
    if before and before[-1].role is Role.OR and len(before) > 1 and before[-2].role is not Role.NAME:
        return "name" if at - 2 in claims else ""  # "regular or gluten-free pasta"
    naming = next((word for word in after if word.role in (Role.NAME, Role.STOP)), None)
    if naming and naming.role is Role.NAME and naming.stem not in _INSISTING and not claims[at]["lacks"]:
        return "name"
    others = [word for each, word in enumerate(words[start:end], start) if each not in claims]
    if end + 1 < len(words) and words[end + 1].stem in ("if", "or", "optional", "where", "when"):
        return ""
    if all(word.stem in _INSISTING for word in others):
        return "remark" if "for" not in (stems := {word.stem for word in others}) or "suitable" in stems else ""
    follows_name = start == 0 and not after and before and before[-1].role is Role.NAME  # "pasta without egg"
    return "remark" if follows_name else ""


def _diets(match: re.Match[str]) -> tuple[str, ...]:
    if match["diet"]:
        word = re.sub("[ /-]|friendly|safe", "", match["diet"])
        if "alcohol" in word or "%" in word:
            return ("no-alcohol",)
        return (_SAID.get(word) or _SAID[word.removesuffix("s")],)
    diets = []
    for thing in re.findall(_THING, match["free"] or match["lacks"]):
        content = "tree-nut" if thing.startswith("tree") else content_named(thing)
        diets += [diet for diet in (f"{content}-free", f"no-{content}") if diet in DIETS]
        diets += ["vegetarian"] if content == "meat" and match["free"] else []
    return tuple(diets)
