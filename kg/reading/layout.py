"""Which of a recipe's lines are its title, yield, headings, steps and equipment.

A line that may be a food stays an ingredient: a false warning does less harm than a lost allergen.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from kg.foods.table import Food, food_table
from kg.reading.shapes import FOR, NUMBERED, STRESSED, Entry, Shape, is_prose, own_shape
from kg.reading.words import Role, name_key, word_list

_TITLED = re.compile(r"\s*(?:#\s+|title\s*:\s*)", re.IGNORECASE)
_BULLET = re.compile(r"\s*[-*•+]\s")
_SLUG = re.compile(r"[a-z]+(?:-[a-z]+){2,}")
_ONE_POT = re.compile(r"\s*One[ -](?:pot|pan|bowl|tray)(?! of)(?: \w+){2}", re.IGNORECASE)
_UNDERLINE = re.compile(r"\s*(?:={3,}|-{3,})\s*")
_REMARKED = re.compile(r", [a-z]|\b(?:to taste|to serve|as needed|optional|for [a-z]+ing|for garnish)\b")
_MOST_IN_HEADING = 8  # words
_MOST_IN_NAME = 3


def heading_of(text: str) -> str:
    """A heading or a title without its marks.

    >>> [heading_of(text) for text in ("## Meringue", "**For the filling:**")]
    ['Meringue', 'For the filling']
    """
    return _TITLED.sub("", text, count=1).strip(" \t#*_=-:[]\ufeff") if text else ""


def shapes_of(entries: Sequence[Entry], may_have_title: bool) -> list[Shape]:
    shapes = [own_shape(entry) for entry in entries]
    for at, entry in reversed(list(enumerate(entries))):
        may_head = shapes[at] is Shape.FOOD and entry.draft.kind is None and not entry.measured
        if may_head and _is_heading(entry, _section(entries, shapes, at)):
            shapes[at] = Shape.HEADING
    first = next((at for at, entry in enumerate(entries) if not entry.is_blank), 0)
    if may_have_title and _is_title(entries[first:], shapes[first:]):
        shapes[first] = Shape.TITLE
        _mark_blurb(entries, shapes)
    _mark_sections(entries, shapes)
    _keep_foods_of_steps(entries, shapes, may_have_title)
    return shapes


def _section(entries: Sequence[Entry], shapes: Sequence[Shape], at: int) -> list[Entry]:
    """The ingredients' lines that would stand under a heading here."""
    under = []
    for entry, shape in zip(entries[at + 1 :], shapes[at + 1 :], strict=True):
        if shape is Shape.FOOD:
            under.append(entry)
        elif shape is not Shape.OTHER:
            break
    return under


def _is_heading(entry: Entry, under: Sequence[Entry]) -> bool:
    text, words = entry.text, entry.spoken
    if not words or len(words) > _MOST_IN_HEADING or re.search(r"[:,]\s*\w|\s[-–]\s\w", text):
        return False
    stressed = STRESSED.match(text) is not None
    if FOR.match(text):
        return stressed or entry.ends_in("heading") or not entry.foods
    if stressed and ((entry.ends_in("heading") and (under or not entry.is_known)) or (not entry.foods and under)):
        return True
    if not any(each.measured for each in under[:2]):
        bold = stressed and not text.endswith(":") and not any(STRESSED.match(each.text) for each in under)
        return bold and _is_composite(entry)
    if stressed:
        return not entry.is_known or (_is_composite(entry) and text[0] in "*_[") or _is_made_of(entry, under)
    if text.isupper() and not under[0].text.isupper():
        return entry.ends_in("heading") or not entry.is_known or _is_made_of(entry, under)
    if not (text[:1].isupper() and entry.ends_in("heading") and under[0].measured and len(under) > 1):
        return False
    if len(words) == 1:
        return _may_be_made(entry, under)
    named = {food for food in entry.foods if not _is_vague(food)} if not entry.is_known else None
    return named is not None and text.istitle() and not entry.line.items[0].unread and named <= _foods_among(under)


def _foods_among(entries: Sequence[Entry]) -> set[str]:
    """With all that they are a kind of, or are made of."""
    table = food_table()
    foods = [table.foods[name] for entry in entries for name in entry.foods if name in table.foods]
    kinds = {other.name for food in foods for other in (food, *table.ancestors(food))}
    return kinds | {part for food in foods for part in food.made_of}


def _is_composite(entry: Entry) -> bool:
    foods = [food_table().foods.get(item.food or "") for item in entry.line.items]
    return len(foods) == 1 and foods[0] is not None and _is_a_part(foods[0])


def _is_a_part(food: Food) -> bool:
    """Whether it is a kind of what headings name, as buttercream is a frosting."""
    names = (name_key(each.name) for each in (food, *food_table().ancestors(food)))
    return not word_list("heading").isdisjoint(names)


def _is_vague(name: str) -> bool:
    return name in food_table().foods and food_table().foods[name].vague


def _may_be_made(entry: Entry, under: Sequence[Entry]) -> bool:
    """Any flour may make "Pastry". Above only sugar and cinnamon, it is bought."""
    foods = food_table().foods
    parts = {part for name in entry.foods if name in foods and not _is_vague(name) for part in foods[name].made_of}
    categories = {foods[name].category for name in _foods_among(under) if name in foods}
    is_open = not parts or not all(each.is_known for each in under)
    return is_open or any(foods[part].category in categories for part in parts)


def _is_made_of(entry: Entry, under: Sequence[Entry]) -> bool:
    """Whether the lines under a food's name make that food, or at least call for it again."""
    table = food_table()
    names = _foods_among(under)
    for item in entry.line.items:
        food = table.foods.get(item.food or "")
        parts = set(food.made_of) if food else set()
        made = food is not None and len(parts) > 1 and 2 * len(parts & names) > len(parts)
        if not (food and (food.name in names or made or (food.category == "prepared" and parts & names))):
            return False
    return True


def _is_title(entries: Sequence[Entry], shapes: Sequence[Shape]) -> bool:
    entry = entries[0]
    later = [(each, shape) for each, shape in zip(entries[1:], shapes[1:], strict=True) if not each.is_blank]
    foods = [each for each, shape in later if shape is Shape.FOOD]
    if not later or entry.draft.kind or shapes[0] in (Shape.YIELD, Shape.INGREDIENTS, Shape.METHOD, Shape.NOTES):
        return False
    if _TITLED.match(entry.text):
        return True
    if entry.text.rstrip().endswith(":") or FOR.match(entry.text) or _BULLET.match(entry.text):
        return False
    if entry.measured and not _is_named_as_dish(entry):
        return False
    opening = {shape for _, shape in takewhile(lambda pair: pair[1] is not Shape.FOOD, later)}
    if Shape.YIELD in opening or Shape.INGREDIENTS in shapes or _UNDERLINE.fullmatch(entries[1].text):
        return True
    if shapes[0] is Shape.HEADING:  # It is one of several headings, or else the title.
        return Shape.HEADING in opening or Shape.HEADING not in shapes[1:]
    set_apart = [each.is_blank for each in entries[1:4]] == [True, False, False] and _capitals(entry) > 1
    if _is_another_plain_food(entry, foods):
        return False
    if set_apart and foods and (foods[0].measured or not entry.foods.isdisjoint(_foods_among(foods))):
        return True
    return bool(foods) and _reads_as_title(entry, foods)


def _is_another_plain_food(entry: Entry, under: Sequence[Entry]) -> bool:
    """Whether a first line is a food that is bought as it is, and that no later line has or makes: "Salted Butter"."""
    food = food_table().foods.get(entry.line.items[0].food or "") if entry.line.items else None
    if food is None or len(entry.line.items) > 1 or entry.line.items[0].unread or entry.ends_in("dish"):
        return False
    if food.category == "prepared" or food.vague or _is_a_part(food):
        return False
    is_plain = len(food.made_of) < 2 or food.category == "dairy and egg"
    return is_plain and _foods_among([entry]).isdisjoint(_foods_among(under))


def _capitals(entry: Entry) -> int:
    return sum(word[0].isupper() for word in entry.text.split())


def _is_named_as_dish(entry: Entry) -> bool:
    """Whether a line that opens with a number is still a title: "Three-Onion Pie", "20-Minute Chili"."""
    if _ONE_POT.match(entry.text):
        return True
    if entry.text.lstrip()[:1].isalpha():
        return _capitals(entry) > 1 and (entry.ends_in("dish") or not entry.is_known)
    return _capitals(entry) > 1 and entry.ends_in("dish") and not entry.line.unit


def _reads_as_title(entry: Entry, foods: Sequence[Entry]) -> bool:
    """With nothing to mark it, a title names a dish, or a food that the lines under it call for again."""
    if not entry.line.items or _REMARKED.search(entry.text):
        return False
    listed = foods[0].measured or 2 * sum(each.measured for each in foods) > len(foods)
    repeated = not entry.foods.isdisjoint(_foods_among(foods) - {"salt", "water"})
    capitals = 2 if _SLUG.fullmatch(entry.text) else _capitals(entry)
    if not entry.is_known:
        return entry.ends_in("dish") or (listed and (capitals > 0 or repeated)) or (capitals > 1 and repeated)
    if not listed:
        return capitals > 1 and entry.ends_in("dish") and repeated
    return capitals > 0 and (entry.ends_in("dish") or (capitals > 1 and repeated) or _is_made_of(entry, foods))


def _mark_blurb(entries: Sequence[Entry], shapes: list[Shape]) -> None:
    """Sentences between the title and the first ingredient describe the dish."""
    for at, entry in enumerate(entries):
        if shapes[at] in (Shape.FOOD, Shape.STEP):
            if not is_prose(entry) or entry.text.lstrip()[:1].isdigit() or entry.line.unit:
                return
            if _counts_another_food(entry, entries[at + 1 :]):
                return
            shapes[at] = Shape.OTHER


def _counts_another_food(entry: Entry, later: Sequence[Entry]) -> bool:
    """Whether a sentence opens with a plain food that no later line has: "A whole chicken, as fresh as can be."."""
    food = food_table().foods.get(entry.line.items[0].food or "") if entry.measured else None
    if food is None or food.made_of or food.category == "prepared" or _is_a_part(food):
        return False
    return food.name not in _foods_among(later)


def _mark_sections(entries: Sequence[Entry], shapes: list[Shape]) -> None:
    """Under "Method" or "Notes", and above "Ingredients", only a plain amount of a known food is an ingredient.

    A heading over foods opens the ingredients again.
    """
    above = range(shapes.index(Shape.INGREDIENTS)) if Shape.INGREDIENTS in shapes else None
    has_blurb = above is not None and not any(shapes[at] is Shape.FOOD and _is_plain(entries[at]) for at in above)
    section = Shape.NOTES if has_blurb else Shape.INGREDIENTS
    bare = {at for at, entry in enumerate(entries) if shapes[at] is Shape.FOOD and _is_bare(entry)}
    opened = False
    for at, entry in enumerate(entries):
        shape = shapes[at]
        if shape in (Shape.INGREDIENTS, Shape.METHOD, Shape.NOTES):
            section, opened = shape, True
        elif section is Shape.INGREDIENTS or entry.draft.kind:
            continue
        elif shape is Shape.HEADING and any(map(_opens_list, _section(entries, shapes, at)[:1])):
            section = Shape.INGREDIENTS
        elif shape in (Shape.FOOD, Shape.STEP):
            listed = shape is Shape.FOOD and _is_plain(entry) and (section is Shape.METHOD or not opened)
            in_list = opened and at in bare and not bare.isdisjoint((at - 1, at + 1))
            is_extra = section is Shape.METHOD and shape is Shape.FOOD and _is_extra(entry)
            shapes[at] = Shape.FOOD if listed or in_list or is_extra else Shape.OTHER


def _is_extra(entry: Entry) -> bool:
    """A known food with what it is for: "To serve: parmesan", "butter, for greasing"."""
    has_purpose = (FOR.match(entry.text) and ":" in entry.text) or _REMARKED.search(entry.text.partition(",")[2])
    is_short = len(entry.spoken) <= 2 * _MOST_IN_NAME and not entry.text.rstrip().endswith((".", "!"))
    return entry.is_known and is_short and bool(has_purpose)


def _opens_list(entry: Entry) -> bool:
    weighed = entry.line.unit and entry.words[0].role is Role.NUMBER and not is_prose(entry)
    return _is_plain(entry) or _is_bare(entry) or bool(weighed and not NUMBERED.match(entry.text))


def _is_bare(entry: Entry) -> bool:
    """Whether it is only the names of known foods."""
    is_sentence = entry.text.rstrip().endswith((".", "!", ":")) or NUMBERED.match(entry.text)
    is_short = len(entry.spoken) <= _MOST_IN_NAME * len(entry.line.items)
    return entry.is_known and is_short and not (entry.measured or is_sentence or " and " in entry.text)


def _is_plain(entry: Entry) -> bool:
    counted = entry.measured and (entry.line.unit or entry.words[0].stem not in ("a", "an"))
    return bool(counted) and entry.is_known and not is_prose(entry) and not NUMBERED.match(entry.text)


def _keep_foods_of_steps(entries: Sequence[Entry], shapes: list[Shape], pasted: bool) -> None:
    """With no heading to set it apart, a step among the ingredients is one of them if it brings in another food."""
    if Shape.STEP not in shapes:
        return
    places = [at for at, shape in enumerate(shapes) if shape is Shape.FOOD]
    listed = {food for at in places if not is_prose(entries[at]) for food in entries[at].foods} | {"water"}
    last = max((at for at in places if not is_prose(entries[at]) or entries[at].measured), default=len(shapes))
    while shapes[last + 1 : last + 2] == [Shape.STEP] and entries[last + 1].spoken[0].stem in word_list("finishing"):
        last += 1
    for at, entry in enumerate(entries):
        if pasted and at > last and shapes[at] is Shape.FOOD:
            shapes[at] = Shape.STEP
        elif shapes[at] is Shape.STEP and not (pasted and at > last) and _brings_food(entry, listed):
            shapes[at] = Shape.FOOD


def _brings_food(entry: Entry, listed: set[str]) -> bool:
    table = food_table()
    foods = [table.foods[name] for name in listed if name in table.foods]
    return not entry.foods <= listed | {other.name for food in foods for other in table.ancestors(food)}
