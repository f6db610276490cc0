"""A pack's list of ingredients, as the law has it written: nested brackets, percentages, capitals and class names."""

import re
from collections.abc import Iterator, Sequence

from kg.foods.diets import contents_in
from kg.foods.table import food_table
from kg.reading.items import span_of, with_statements
from kg.reading.label_words import without_story
from kg.reading.matcher import Matcher
from kg.reading.naming import distinct
from kg.reading.recipe import Ingredient, Line, Span, changed
from kg.reading.statements import without_statements
from kg.reading.words import key, same_length, word_list, words_in

MAX_DECLARATION = 20_000  # characters
_DEEPEST = 6  # brackets

_MARK = re.compile(
    r"[(\[{]|[)\]}]|[;|\n，；、•]|(?<!\d),|,(?!\d\d?(?!\d))|(?<=[\w)\]%*])(?<!\b\w)(?<!\bno)(?<!\bst)\.(?!\d)"
)
_ADDITIVE = re.compile(r"\s*([1-9]\d{2,3}[a-f]?)\s*")
_BRACKET = re.compile(r"[(\[{]|[)\]}]")
_SHARE = re.compile(r"(?:(?:min|max)(?:imum)?\.? ?|[<>] ?)?\d+(?:[.,]\d+)? ?%(?: (?:min|max)(?:imum)?\b)?|[*†‡]+")
_ADVICE = re.compile(
    r"(?:(?<=\.)|^)[\s*†]*(?:(?:store(?![ -]bought)|keep|best before|use by|once opened|(?:also )?suitable for"
    r"|shake well|serve|consume|pack(?:ag)?ed in a protective|net (?:wt|weight)\b\.?"
    r"|(?P<origin>certified|fair ?trade|rainforest|organic(?:ally)? (?:ingredient|grown|produced)"
    r"|produce of|product of|from (?:organic|sustainabl)))\b[^.]*"
    r"|(?:(?:distributed|manufactured) (?:by|for)|nutrition(?:al)?(?: \w+)? per|typical values)\b.*"
    r"|(?:naturally )?lactose[ -]free(?=\s*(?:\.|$))|excessive consumption may [^.]*)"
    r"|\bmay have an adverse effect on activity and attention in children"
)
_ENCLOSED = re.compile(r"\b(?:enclosed|included|supplied|provided|sachets?)\b")
_NET_WEIGHT = re.compile(r"(?i)\bnet (?:wt|weight)\b.{0,25}")
_SPECIES = re.compile(r"[A-Z][a-z]+ [a-z]+\.?")
_OPENING = re.compile(r"\W*ingredients?\b\s*:?")
_MEASURED = re.compile(r"[\d¼-¾⅐-⅞] ?(?:k?g|ml|oz|lbs?|cups?|tbsp|tsp|t\w+spoons?)\b|^\W*[\d¼-¾⅐-⅞][\d/ ]* [a-z]", re.I)
_CLASS = (
    r"emulsifiers?|preservatives?|stabili[sz]ers?|antioxidants?|acidity regulators?|humectants?"
    r"|(?:gelling|raising|glazing|firming|anti-?caking|flour treatment) agents?|flavou?r enhancers?"
)
_CLASS_NAME = re.compile(rf"(?i)\b(?:{_CLASS}) ?[:(]")
_SIGNS = (
    re.compile(r"\b(?:[Ee]|INS) ?[1-9]\d{2,3}[a-f]?\b|\b(?:Alc|ALC)\.? ?\d"),
    re.compile(
        r"(?is)^\W*ingredients\b.*,.*"
        r"(?:\b(?:(?:natural|artificial) flavou?r|red 40|yellow [56]|bht|lecithin|gum)|, flavou?ring)"
    ),
    # No cook runs one of these into a list.
    re.compile(
        r"(?i),[^,\n]*, (?:(?:natural |artificial )?flavou?rings?|(?:natural|(?:natural and )?artificial) flavou?rs?"
        r"|high fructose corn syrup|modified \w* ?starch|polysorbate \d+"
        r"|mono-? (?:and|&) di-?glycerides|[a-z ]{3,60} as (?:a )?preservatives?"
        r"|(?:mono|di|tri)?(?:sodium|potassium|calcium) (?!bicarb)[a-z]+(?:ate|ite))\s*(?:[,.;(]|$)"
    ),
)
_STATED = re.compile(r"(?i:(?:^|[.\n])\s*(?:may contain|contains\b|allergy advice|for allergens))|\(contains? [A-Z]")
# A cook, too, gives a percentage of chocolate, milk or mince.
_PERCENTAGE = re.compile(
    r"(?i)(?:^|[,\n])(?![^,\n]*(?:choc|cocoa|cacao|fat|lean|milk \(?\d|cream|yog))[^,\n]*[a-z)] ?\(?\d[\d.]* ?%"
)
_CAPITALS = re.compile(r"\b[A-Z]{3,}(?: [A-Z]{3,})*\b")


def is_declaration(texts: Sequence[str]) -> bool:
    """Whether lines show that they come from a label. A cook's plain list of foods does not."""
    if any(map(_MEASURED.search, (_NET_WEIGHT.sub("", text) for text in texts if "per 100" not in text))):
        return False
    whole = "\n".join(texts)
    if ("," in whole or len(texts) > 1) and _CLASS_NAME.search(whole):
        return True
    if whole.count(",") + whole.count(". ") + len(texts) < 3:
        return False
    if any(sign.search(whole) for sign in _SIGNS):
        return True
    emphasised = not whole.isupper() and any(_allergens_in(whole, (0, len(whole))))
    signs = emphasised + bool(_STATED.search(whole)) + bool(_PERCENTAGE.search(whole))
    # A label runs its foods together. With one food to a line, any one of these may be a cook's.
    runs_on = len(texts) == 1 or any(text.count(",") > 1 and not _STATED.match(text) for text in texts)
    return signs >= (1 if runs_on else 2)


def is_listing(text: str) -> bool:
    """Whether a line is several foods, each with a capital: "Sugar, Filling (Almonds, Milk), Salt"."""
    if not text[:1].isupper() or _MEASURED.search(text):
        return False
    pieces = [text[start:end].strip() for start, end in _pieces(text, (0, len(text)))]
    return len(pieces) > 2 and all(piece[0].isupper() for piece in pieces)


def declaration_line(text: str, matcher: Matcher) -> Line:
    """Every ingredient is an item, and the parts of a compound follow it."""
    plain, folded = same_length(text)
    folded, statements = without_statements(folded)
    folded = _ADVICE.sub(_without_advice, folded)
    folded = _SHARE.sub(lambda found: " " * len(found[0]), folded)
    label = _Label(plain, folded, matcher)
    opening = _OPENING.match(folded)
    items = label.items((opening.end() if opening else 0, len(folded)), 0)
    items = without_story(items, folded)
    return with_statements(Line(text, "ingredient", denials=distinct(label.denials)), items, statements)


def _without_advice(found: re.Match[str]) -> str:
    """Blanks, unless it only opens as advice does ("Fairtrade cashew nuts, sugar"), or tells of more in the pack."""
    may_add = found["origin"] or _ENCLOSED.search(found[0])
    return found[0] if may_add and contents_in(found[0]).contains else " " * len(found[0])


class _Label:
    def __init__(self, text: str, folded: str, matcher: Matcher) -> None:
        self._text = text
        self._folded = folded
        self._matcher = matcher
        self._has_lower_case = not text.isupper()
        self.denials: list[str] = []

    def items(self, stretch: Span, depth: int) -> list[Ingredient]:
        return [item for piece in _pieces(self._folded, stretch) for item in self._piece(piece, depth)]

    def _piece(self, piece: Span, depth: int) -> list[Ingredient]:
        start, end = piece
        brackets = list(_brackets(self._folded, piece)) if depth < _DEEPEST else []
        colon = self._folded.find(":", start, brackets[0][0] if brackets else end)
        if colon >= 0 and depth < _DEEPEST:  # "Emulsifier: Soya Lecithin"
            return self._headed((start, colon), [], [(colon + 1, end)], depth)
        return self._headed(piece, brackets, [(first + 1, last) for first, last in brackets], depth)

    def _headed(self, head: Span, brackets: Sequence[Span], insides: Sequence[Span], depth: int) -> list[Ingredient]:
        """A name, and what its brackets or its colon go on to list."""
        own = self._named(head, brackets)
        is_class = any(key(words_in(self._folded, *item.span)) in word_list("class") for item in own[-1:])
        parts: list[Ingredient] = []
        for inside in insides:
            stated = contents_in(self._folded[slice(*inside)])
            listed = self.items(inside, depth + 1)
            if own and stated.contains and not stated.unread and len(listed) < 2 and brackets:  # "Butter (MILK)"
                own[-1] = changed(own[-1], contains=distinct([*own[-1].contains, *stated.contains]))
            elif not (own and self._is_species(own[-1], inside, listed)):
                parts += listed
        if not own or not parts:
            return own + parts
        *first, last = own
        if last.written == "flour" and not (last.contains or last.denials) and all(map(_is_milled, parts)):
            return first + parts
        if (last.name or last.food) and not is_class:
            compound = len(parts) > 1
            return [*first, changed(last, compound=compound, unread=() if compound else last.unread), *parts]
        if len(parts) == 1 and last.unread and not is_class:
            return own + parts
        # Its parts say what it is. An allergen in its name still counts.
        named = {source for part in parts for source in _sources(part)}
        more = [source for source in _sources(last) if source not in named]
        parts[0] = changed(parts[0], contains=distinct([*parts[0].contains, *last.contains, *more]))
        return first + parts

    def _is_species(self, item: Ingredient, inside: Span, listed: Sequence[Ingredient]) -> bool:
        """Seafood is declared with its Latin name: "Prawns (Penaeus vannamei)"."""
        food = food_table().foods.get(item.food or "")
        is_unknown = not any(each.name or each.food or each.mentions for each in listed)
        return bool(food and food.category == "seafood" and is_unknown and _SPECIES.fullmatch(self._text, *inside))

    def _named(self, stretch: Span, brackets: Sequence[Span]) -> list[Ingredient]:
        folded = self._folded
        for start, end in brackets:
            folded = folded[:start] + " " * (end + 1 - start) + folded[end + 1 :]
        if number := _ADDITIVE.fullmatch(folded, *stretch):  # "preservative (220)"
            return [changed(self._matcher.calls_in(f"e{number[1]}")[0].chosen.item, span=number.span(1))]
        calls, _, claims = self._matcher.calls(folded, stretch)
        self.denials += [diet for claim in claims if claim.denied and not calls for diet in claim.diets]
        # Either of "sunflower or peanut oil" may be in the pack, so neither is a choice.
        options = [option for call in calls for option in call.options]
        items = [changed(option.item, span=span_of(option, stretch[1], folded)) for option in options]
        if items and self._has_lower_case:
            end = brackets[0][0] if brackets else stretch[1]
            items[0] = changed(items[0], contains=distinct(_allergens_in(self._text, (stretch[0], end), items[0])))
        return items


def _is_milled(item: Ingredient) -> bool:
    """Whether it says what a flour is made from: "Flour (Rice)", but not "Flour (Calcium)"."""
    food = food_table().foods.get(item.food or "")
    return food is not None and food.category in ("grain", "legume", "nut and seed", "vegetable")


def _sources(item: Ingredient) -> tuple[str, ...]:
    return () if item.claims else contents_in(item.written).contains


def _allergens_in(text: str, stretch: Span, item: Ingredient | None = None) -> Iterator[str]:
    """Those that stand in capitals. "COCONUT MILK" and "GLUTEN FREE" name none."""
    for found in _CAPITALS.finditer(text, *stretch):
        stated = contents_in(found[0])
        if not stated.unread and not (item and item.claims):
            yield from stated.contains


def _pieces(text: str, stretch: Span) -> Iterator[Span]:
    """The stretches between the commas and stops that stand outside brackets."""
    start, end = stretch
    depth = 0
    for mark in _MARK.finditer(text, start, end):
        if mark[0] in "([{":
            depth += 1
        elif mark[0] in ")]}":
            depth = max(depth - 1, 0)
        elif not depth:
            if text[start : mark.start()].strip():
                yield start, mark.start()
            start = mark.end()
    if text[start:end].strip():
        yield start, end


def _brackets(text: str, stretch: Span) -> Iterator[Span]:
    """The places of each outermost pair. One that is never closed runs to the end."""
    depth = opened = 0
    for mark in _BRACKET.finditer(text, *stretch):
        if mark[0] in "([{":
            opened = opened if depth else mark.start()
            depth += 1
        elif depth:
            depth -= 1
            if not depth:
                yield opened, mark.start()
    if depth:
        yield opened, stretch[1]
