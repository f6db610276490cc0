"""What a line is by its own text alone: a food, a yield, a marked heading, a step or equipment."""

import re
from enum import Enum, auto
from functools import cached_property

from kg.reading.lexicon import lexicon
from kg.reading.recipe import DraftLine, Line
from kg.reading.words import Role, Word, key, names_among, split_words, word_list
from kg.reading.written import recorded
from kg.reading.yields import yield_in

_MARKED = re.compile(r"\s*(?:#{1,6}\s+\S|#{2,6}\w|={2,}.*={2,}\s*$|-{2,}\s*\w.*-{2,}\s*$)")
_BRACKETED = re.compile(r"\s*\[[^\]\d]+\]\s*$")
STRESSED = re.compile(r"\s*(\*\*|__)[^*_]+\1:?\s*$|.*:[\s*_]*$|" + _BRACKETED.pattern)
FOR = re.compile(r"[\W_]*(?:for|to (?:serve|finish|decorate|garnish|assemble|make|top|cook))\b", re.IGNORECASE)
NUMBERED = re.compile(r"\s*(?:step\s*\d+\b|\d{1,2}[.)]\s)", re.IGNORECASE)
_TIMED = re.compile(r"[\W_]*(?:prep|preparation|cook|cooking|total|ready in|takes)\b[^,]{0,20}\d\s*(?:min|h)", re.I)
_LINK = re.compile(r"\s*(?:!\[.*\]\(.*\)|https?://\S+)\s*$")
# What a web page or a cook puts around a recipe.
_FURNITURE = re.compile(
    r"\W*(?:(?:Recipe b|B)y [A-Z]\w+(?: [A-Z][\w.'-]*){1,2}|[\d.]+ (?:stars?|from \d+ votes)(?: \(\d+ \w+\))?"
    r"|(?i:enjoy|us customary\W+metric|(?:feeds|serves) a crowd))\W*$"
)
_ALLERGENS = re.compile(r"[\W_]*allerg(?:ens?|y)(?: advice| information)?[\W_]*$", re.IGNORECASE)
_LEAST_IN_PROSE = 9


class Shape(Enum):
    FOOD = auto()
    TITLE = auto()
    YIELD = auto()
    HEADING = auto()  # over a part of the dish
    INGREDIENTS = auto()  # the heading over them all
    METHOD = auto()
    NOTES = auto()
    STEP = auto()
    OTHER = auto()


class Entry:
    """A line, read as if it were an ingredient's, with what its own text shows."""

    def __init__(self, draft: DraftLine, line: Line, measured: bool) -> None:
        self.draft = draft
        self.line = line
        self.text = draft.text
        self.measured = measured

    @cached_property
    def words(self) -> list[Word]:
        return split_words(NUMBERED.sub("", self.text, count=1) if NUMBERED.match(self.text) else self.text)

    @cached_property
    def spoken(self) -> list[Word]:
        return [word for word in self.words if word.text[0].isalpha()]

    @cached_property
    def foods(self) -> set[str]:
        items = [each for item in self.line.items for each in (item, *item.alternatives)]
        return {name for item in items for name in (item.food or item.name, *item.mentions) if name}

    @property
    def is_known(self) -> bool:
        """Whether all that it calls for is a known food."""
        return bool(self.line.items) and all(item.food or item.name for item in self.line.items)

    @property
    def is_blank(self) -> bool:
        return not (self.line.items or any(map(str.isalnum, self.text)))

    def ends_in(self, listed: str) -> bool:
        return any(key(self.spoken[-length:]) in word_list(listed) for length in (1, 2))


def own_shape(entry: Entry) -> Shape:
    """What a line is, whatever stands around it."""
    text, kind = entry.text, entry.draft.kind
    if kind == "ingredient" or entry.draft.missing:
        return Shape.FOOD if entry.line.items else Shape.OTHER
    if kind is None and entry.measured and text[:1].isdigit() and entry.is_known and entry.foods != {"water"}:
        return Shape.FOOD if not NUMBERED.match(text) or not _is_step(entry) else Shape.STEP
    if yield_in(text):
        return Shape.YIELD
    if kind:
        return Shape.HEADING if kind == "heading" else Shape.OTHER
    if section := _section_named(entry):
        return section
    label = key(split_words(text.partition(":")[0])) if ":" in text else ""
    if entry.is_blank or label in word_list("label") or _TIMED.match(text) or _LINK.match(text):
        return Shape.OTHER
    if _FURNITURE.match(text) and not entry.is_known:
        return Shape.OTHER
    if _ALLERGENS.match(text) or (_MARKED.match(text) and not (entry.measured and entry.is_known)):
        return Shape.HEADING
    if _BRACKETED.match(text) and not entry.is_known:
        return Shape.HEADING
    if label in ("method", "direction", "instruction") or _is_step(entry):
        return Shape.STEP
    if label.endswith("equipment") or _is_equipment(entry):
        return Shape.OTHER
    if not entry.foods and not entry.line.unit and _is_talk(entry):
        return Shape.OTHER
    if not entry.line.items:
        return Shape.HEADING if STRESSED.match(text) or FOR.match(text) else Shape.OTHER
    return Shape.FOOD


def _section_named(entry: Entry) -> Shape | None:
    name = key(word for word in entry.words if word.role is Role.NUMBER or word.text[0].isalpha())
    opens_list = entry.spoken and entry.spoken[0].stem == "ingredient" and not entry.foods
    if name in word_list("ingredients heading") or (opens_list and not entry.text.partition(":")[2].strip(" *_")):
        return Shape.INGREDIENTS
    if name in word_list("method heading") or re.fullmatch(r"\W*step \d+\W*", entry.text, re.IGNORECASE):
        return Shape.METHOD
    return Shape.NOTES if name in word_list("notes heading") else None


def _is_talk(entry: Entry) -> bool:
    """Plain English about the recipe: "Note 3", "other options", a table's "Amount | Ingredient"."""
    items = entry.line.items
    if not items or any(item.unread or item.name for item in items):
        return False
    return entry.ends_in("talk") or (is_prose(entry) and not entry.measured)


def _is_step(entry: Entry) -> bool:
    words = entry.spoken
    if len(words) < 2 or words[0] is not entry.words[0]:
        return False
    if words[0].stem == "step" or (words[0].stem == "in" and words[1].stem in ("a", "the")):
        return True
    if words[0].stem not in word_list("verb") or words[0].text != words[0].stem:
        return False
    ends = entry.text.rstrip().endswith((".", "!"))
    follows = any(word.stem in word_list("step word") for word in words[1:4])
    if words[0].stem in lexicon().stems or words[0].role is not Role.NAME:  # "cream for whipping", "brown sugar"
        return words[1].stem in ("the", "together", "it", "until") or (ends and follows and not entry.is_known)
    return follows or ends or bool(NUMBERED.match(entry.text))


def is_prose(entry: Entry) -> bool:
    return len(entry.spoken) >= _LEAST_IN_PROSE and entry.text.rstrip().endswith((".", "!"))


def _is_equipment(entry: Entry) -> bool:
    """It ends in a piece of equipment, and no food is named that is not a kind of it: "cake tin", "bamboo skewers"."""
    equipment = word_list("equipment")
    if entry.is_known and entry.foods != {"water"} and key(entry.spoken[-2:]) not in equipment:
        return False
    words = entry.words
    for end, word in enumerate(words, 1):
        if word.role in (Role.STOP, Role.COMMA) and names_among(words[: end - 1]):
            return False
        in_phrase = end > 1 and any(key(words[max(end - length, 0) : end]) in equipment for length in (2, 3))
        if (in_phrase or word.stem in equipment) and not names_among(words[end : end + 1]):
            if word.stem in word_list("or food") and not in_phrase:
                return not entry.foods and not any(item.unread for item in entry.line.items)
            kinds = {recorded([each]) for each in words[:end] if each.stem in word_list("equipment kind")}
            return entry.foods <= {*kinds, "water", "bean"}
    return False
