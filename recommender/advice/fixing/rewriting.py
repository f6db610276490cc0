"""A line with a replacement in its place, and the rest of its words where they still hold."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from kg.foods.table import Food, food_table
from kg.reading.measures import GRAMS, MILLILITRES
from kg.reading.recipe import Amount, Ingredient, Span
from recommender.advice.amounts.wording import words_of
from recommender.advice.fixing.notation import SwapFile, any_of, shipped_folder, split
from recommender.advice.fixing.portions import Portion, portions
from recommender.advice.fixing.slot import Slot
from recommender.advice.fixing.swaps import KnownSwap, SwapPart

# A bracket, or words up to the next bracket or mark, each with the marks before it. A length's bracket parts nothing.
_LENGTH = r"\([^()]{1,12}(?:cm|mm|inch|inches)\)"
_DASH = r" [-–] (?=[A-Za-z])"  # "breast halves - cut into strips", but not "2 - 3 cm"
_WORDS = rf"(?:(?!{_DASH})[^,;(\[]|(?<=\d),(?=\d)|{_LENGTH})+"
_CLAUSE = re.compile(rf"[\s,;]*(?:\((?:[^()]|\([^()]*\))*\)*|\[[^\]]*\]?|{_WORDS})")
_ADJECTIVE = re.compile(r"\w+ed|cold|soft|hot|(?:luke)?warm|boiling")
_RESTATING = re.compile(r"\W*(?:about|approx\w*|around|roughly|from)?\W*[\d¼½¾⅓⅔]", re.IGNORECASE)  # "(about 5 pieces)"
_CUBES = re.compile(r"\bcubes?$", re.IGNORECASE)
_BRACKET = re.compile(r"\s*\([^()]*\)")
_DENIED = re.compile(r"\bnot[\s-]+\w+", re.IGNORECASE)
_LINKS = frozenset({"of", "each"})  # between an amount and its food
_OTHER_CHOICE = re.compile(r"\W*or (?!to taste|as |more|less)", re.IGNORECASE)
_BULLET = re.compile(r"[\s*•·▢-]*")
_CLOSING = re.compile(r"\.?[^()]{0,12}\)")
_JOINT = re.compile(r".*(?:[,;:+&(]|\b(?:and|with|plus|in|on)\b)\s*", re.IGNORECASE | re.DOTALL)

Check = Callable[[str], bool]  # whether some words, read as a line, break no rule


class NewWording(NamedTuple):
    span: Span  # of the old line
    text: str
    foods: tuple[str, ...]  # what it calls for, without amounts

    def applied(self, line: str) -> str:
        return line[: self.span[0]] + self.text + line[self.span[1] :]


class _Remark(NamedTuple):
    text: str  # with the marks before it
    is_attached: bool  # No mark parts it from the food: "chicken breast halves".


class _Wording:
    def __init__(self) -> None:
        file = SwapFile(shipped_folder(), "wording.toml")
        self.plural, self.singular = (frozenset(split(file.content[key])) for key in ("plural", "singular"))
        self.always, self.brands, self.contradicting = (
            any_of(file.content[key]) for key in ("always", "brands", "contradicting")
        )
        self.only = [(any_of(words), file.choice(foods)) for words, foods in file.content["only"].items()]


@cache
def _wording() -> _Wording:
    return _Wording()


class Rewriter:
    """Takes apart the stretch of a line that calls for one food: its amount, the words before it, and its remarks."""

    def __init__(self, slot: Slot, passes: Check) -> None:
        self._slot = slot
        self._passes = passes
        text, item = slot.line.text, slot.ingredient
        others = [each for each in slot.line.items if each is not item]
        floor = max((each.span[1] for each in others if each.span[1] <= item.span[0]), default=0)
        joint = (_JOINT if floor else _BULLET).match(text, floor, item.span[0])
        start = joint.end() if joint else item.span[0]
        measured = _extent(text, item.amount, floor, item.span[0])
        self._shares_amount = bool(floor and item.amount and not measured and _spans(item.amount)[0][0] < floor)
        start = min(start, measured[0]) if measured else start
        self._amount = text[start : measured[1]] if measured else ""
        self._before = text[measured[1] if measured else start : item.span[0]]
        later = [each for each in others if each.span[0] > item.span[0]]
        named = max(each.span[1] for each in (item, *item.alternatives))
        if (bracket := _BRACKET.match(text, named)) and all(each.span[0] >= bracket.end() for each in later):
            named = bracket.end()
        is_bracketed = text.count("(", 0, start) > text.count(")", 0, start)
        self._span = start, named if later or is_bracketed else len(text)
        self._remarks = list(self._remarks_in(text[: self._span[1]]))

    def swapped(self, swap: KnownSwap) -> NewWording | None:
        """None if the new words, read again, would break a rule."""
        slot, old = self._slot, self._slot.food
        parts = [*swap.parts, *([SwapPart(old)] if swap.keeps_some and old else [])]
        amounts = portions(slot, [part.food for part in parts], swap.ratio)
        main = parts[0]
        if len(parts) == 1 and not main.before:
            parts[0] = main._replace(before=" ".join(self._words_before(main.food)))
        if len(parts) == 1 and old and self._is_kept(amounts[0]):
            parts[0] = self._as_cubes(parts[0])
        head = " + ".join(self._part(part, amount) for part, amount in zip(parts, amounts, strict=True))
        remarks = [each for each in self._remarks if each.text.strip(" ,") != main.before]
        remarks = [each for each in remarks if self._holds(each, main.food, amounts)]
        foods = tuple(_asking(name_of(part._replace(before="")), part) for part in parts)
        return self._edit(head, [self._renamed(each.text, main) for each in remarks], self._origin(amounts), foods)

    def named(self, name: str) -> NewWording | None:
        """With a food of which nothing is known but its name."""
        remarks = [each.text for each in self._remarks if self._holds(each, None, [])]
        return self._edit(f"{self._own_amount()} {name}".strip(), remarks, "", (name,))

    def labelled(self, part: SwapPart) -> NewWording | None:
        """The same food in the line's own words, as it is to be bought."""
        item = self._slot.ingredient
        written = self._slot.line.text[slice(*item.span)]
        attached = "".join(each.text for each in self._remarks if each.is_attached)
        remarks = [each.text for each in self._remarks if not each.is_attached]
        remarks = [each for each in remarks if not (part.labels and _wording().brands.search(each))]
        labelled = " ".join([*part.labels, written])
        plain = " ".join([self._own_amount(), *self._words_before(part.food), name_of(part)]).strip()
        lead = self._amount if self._amount or not self._own_amount() else f"{self._own_amount()} "
        heads: Sequence[str] = f"{lead}{self._before}{labelled}{attached}", f"{lead}{self._before}{labelled}", plain
        if part.labels and _wording().contradicting.search(self._before + written):
            heads = (plain, *heads)
        foods = (_asking(name_of(part), part),)
        return next(filter(None, (self._edit(_asking(head, part), remarks, "", foods) for head in heads)), None)

    def chosen(self, choice: Ingredient, food: Food | None) -> NewWording | None:
        """With one of the line's own alternatives."""
        own = choice.amount is None or choice.amount == self._slot.ingredient.amount
        amount = self._own_amount() if own or not choice.amount else words_of(choice.amount.quantities)
        is_main = choice.span == self._slot.ingredient.span
        remarks = [each.text for each in self._remarks if is_main or self._holds(each, food, [])]
        said = self._slot.line.text[slice(*choice.span)], choice.written
        names = [
            *(words for words in said if food_table().named(words) is food and words != choice.food),
            *([name_of(SwapPart(food))] if food else []),
        ]
        before = self._words_before(food) if food else []
        heads = {name: " ".join([amount, *(word for word in before if word not in name), name]) for name in names}
        return next(
            filter(None, (self._edit(head.strip(), remarks, "", (name,)) for name, head in heads.items())), None
        )

    def _edit(self, head: str, remarks: Sequence[str], origin: str, foods: tuple[str, ...]) -> NewWording | None:
        """A remark goes if a food of it breaks a rule, but never because it was not understood."""
        if not self._passes(head):
            return None
        if origin and self._passes(head + origin):
            head += origin
        kept = [each for each in remarks if self._passes(head + self._without_unread(each))]
        return NewWording(self._span, head + "".join(kept).rstrip(), foods)

    def _part(self, part: SwapPart, portion: Portion) -> str:
        has_sticks = "stick" in self._amount and part.food.roles[:1] != ("solid fat",)
        is_written = self._is_kept(portion) and not has_sticks
        amount = self._own_amount() if is_written else words_of(portion) if portion else ""
        count = portion[0].high or portion[0].low if portion and portion[0].unit is None else None
        return _asking(f"{'' if self._shares_amount else amount} {name_of(part, count)}".strip(), part)

    def _as_cubes(self, part: SwapPart) -> SwapPart:
        """A count of stock cubes is still one of cubes."""
        cubes = _CUBES.search(self._slot.line.text, *self._slot.ingredient.span)
        return part._replace(after=cubes[0]) if cubes and part.food.name.endswith("bouillon") else part

    def _is_kept(self, portion: Portion) -> bool:
        amount = self._slot.ingredient.amount
        return amount is not None and portion is amount.quantities

    def _own_amount(self) -> str:
        amount = self._slot.ingredient.amount
        unit = amount.quantities[0].unit_span if amount else None
        if self._amount and not (unit and unit[0] >= self._slot.ingredient.span[0]):  # not "3 bacon slices"
            return " ".join([self._amount.strip(), *takewhile(_LINKS.__contains__, self._before.split())])
        return words_of(amount.quantities) if amount and not self._shares_amount else ""

    def _origin(self, amounts: Sequence[Portion]) -> str:
        """What the new amounts stand for, where one could not tell: " (for 4 eggs)"."""
        item = self._slot.ingredient
        if item.amount is None or self._is_kept(amounts[0]):
            return ""
        if amounts[0] and words_of(amounts[0]) == words_of(item.amount.quantities) and len(amounts) == 1:
            return ""
        if amounts[0] and item.amount.quantities[0].unit in (*GRAMS, *MILLILITRES["us"]) and len(amounts) == 1:
            return ""
        return f" (for {words_of(item.amount.quantities)} {self._slot.line.text[slice(*item.span)]})"

    def _words_before(self, food: Food) -> list[str]:
        """Those that say how it is prepared, and hold for this food too."""
        said = _DENIED.sub("", f"{self._before} {self._slot.line.text[slice(*self._slot.ingredient.span)]}")
        found = (each for words, foods in _wording().only if foods.has(food) for each in words.finditer(said))
        words = [each[0].lower() for each in sorted(found, key=lambda each: each.start())]
        return [word for word in words if _ADJECTIVE.fullmatch(word) and word not in food.name]

    def _holds(self, remark: _Remark, food: Food | None, amounts: Sequence[Portion]) -> bool:
        wording, old = _wording(), self._slot.food
        verdicts = [bool(food and foods.has(food)) for words, foods in wording.only if words.search(remark.text)]
        if not all(verdicts) or wording.brands.search(remark.text) or _OTHER_CHOICE.match(remark.text):
            return False
        is_like = bool(old and food and old.roles[:1] == food.roles[:1] != ("protein",))
        if (is_like and self._is_unread(remark.text)) or wording.always.search(remark.text):
            return True
        if len(amounts) > 1:
            return False
        if amounts and not self._is_kept(amounts[0]) and _RESTATING.match(remark.text):
            return False
        return (bool(verdicts) and not self._is_unread(remark.text)) or (is_like and not remark.is_attached)

    def _is_unread(self, text: str) -> bool:
        return any(word.casefold() in text.casefold() for word in self._slot.ingredient.unread)

    def _without_unread(self, text: str) -> str:
        for word in self._slot.ingredient.unread:
            text = re.sub(re.escape(word), "", text, flags=re.IGNORECASE)
        return text

    def _renamed(self, remark: str, part: SwapPart) -> str:
        """In "plus more butter for the tin", the butter is now the new food."""
        old = self._slot.food
        if old is None or old.name in part.food.name or not _wording().always.search(remark):
            return remark
        return any_of(old.name).sub(name_of(part._replace(before="")), remark)

    def _remarks_in(self, text: str) -> Iterator[_Remark]:
        """What follows the food, less its alternatives and its own amount."""
        item = self._slot.ingredient
        gone = [each.span for each in item.alternatives]
        gone += [span for span in _spans(item.amount) if span[0] < span[1]] if item.amount else []
        for clause in _CLAUSE.finditer(text, item.span[1]):
            ends = [end for start, end in gone if clause.start() <= start < clause.end()]
            if not ends:
                is_attached = clause.start() == item.span[1] and clause[0].lstrip()[:1] not in tuple(",;([-–")
                yield _Remark(_tidy(clause[0]), is_attached)
            elif "(" not in clause[0] and _wording().always.search(rest := text[max(ends) : clause.end()]):
                yield _Remark(rest.rstrip(), True)


def name_of(part: SwapPart, count: float | None = None) -> str:
    """As a recipe writes it. `count` is how many pieces there are, if it is counted."""
    wording, name = _wording(), part.food.name
    is_many = count > 1 if count else name.split()[-1] in wording.plural and name not in wording.singular
    name = _plural(name) if is_many and not part.after else name
    return " ".join(filter(None, [part.before, *part.labels, name, part.after]))


def _plural(name: str) -> str:
    if name.endswith("s"):
        return name
    if re.search(r"[^aeiou]y$", name):
        return f"{name[:-1]}ies"
    return f"{name[:-1]}ves" if name.endswith("leaf") else name + ("es" if name.endswith(("ato", "ch", "sh")) else "s")


def _tidy(clause: str) -> str:
    return re.sub(r"^\s*\(", " (", re.sub(r"^\s+,", ",", clause)).rstrip()


def _asking(words: str, part: SwapPart) -> str:
    return f"{words} ({part.request})" if part.request else words


def _spans(amount: Amount) -> list[Span]:
    quantities = (*amount.quantities, *amount.each, *(each for way in amount.restated for each in way))
    return sorted(span for each in quantities for span in (each.span, each.unit_span) if span)


def _extent(text: str, amount: Amount | None, start: int, end: int) -> Span | None:
    """The stretch that holds as much of the amount as lies between `start` and `end`, with its closing bracket."""
    spans = [span for span in _spans(amount) if start <= span[0] < span[1] <= end] if amount else []
    if not spans:
        return None
    first, last = spans[0][0], max(span[1] for span in spans)
    if text.count("(", start, last) > text.count(")", start, last) and (closing := _CLOSING.match(text, last, end)):
        last = closing.end()
    return first, last + (text[last : last + 1] == ".")
