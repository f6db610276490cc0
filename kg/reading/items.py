"""An ingredient's line, read whole: each food with its amount, its details and what a label says of it."""

from collections.abc import Sequence
from typing import TypeVar

from kg.reading.amounts import AmountReader
from kg.reading.calls import Call, PlacedFood
from kg.reading.details import is_optional, own_end, purpose_in, states_in
from kg.reading.figures import unit_named
from kg.reading.lexicon import lexicon
from kg.reading.matcher import Matcher
from kg.reading.naming import distinct
from kg.reading.recipe import Ingredient, Line, Span, changed
from kg.reading.statements import Statement, without_statements
from kg.reading.words import Role, Word, name_key, same_length, split_words

_PLAIN = ("vegetable", "fruit", "herb", "spice", "legume", "oil")
_About = TypeVar("_About", Line, Ingredient)


def ingredient_line(text: str, matcher: Matcher) -> Line:
    plain, folded = same_length(text)
    folded, statements = without_statements(folded)
    calls, words, claims = matcher.calls(folded, (0, len(folded.rstrip(" *_").removesuffix(":"))))
    if not calls and words and words[0].role is Role.NUMBER and _may_be_named(words[-1]):
        calls = [
            Call([PlacedFood(Ingredient(words[-1].text, None, "unknown", unread=(words[-1].text,)), 0, words[-1:])])
        ]
    denials = distinct(diet for claim in claims if claim.denied and not calls for diet in claim.diets)
    return with_statements(
        Line(text, "ingredient", denials=denials), _items_of(calls, plain, folded, words), statements
    )


def _may_be_named(word: Word) -> bool:
    """Whether a line that ends in this word, and names no food, still calls for one: "1 cup leftovers", "4 rashers"."""
    kind = (unit_named(word.text) or (None, ""))[1]
    return word.role is Role.PLAIN or (word.role is Role.MEASURE and kind not in ("weight", "volume", "length"))


def with_statements(line: Line, items: list[Ingredient], statements: Sequence[Statement]) -> Line:
    """A statement is about the food before it, or else about the dish."""
    for statement in statements:
        before = [at for at, item in enumerate(items) if item.span[0] < statement.start]
        if before and not statement.of_dish:
            item = items[before[-1]]
            others = tuple(_stating(other, statement) for other in item.alternatives)
            items[before[-1]] = changed(_stating(item, statement), alternatives=others)
        else:
            line = _stating(line, statement)
    return changed(line, items=tuple(items))


def _stating(about: _About, statement: Statement) -> _About:
    return changed(
        about,
        contains=distinct([*about.contains, *statement.contains]),
        may_contain=distinct([*about.may_contain, *statement.may_contain]),
        unread=distinct([*about.unread, *statement.unread]),
    )


def _items_of(calls: Sequence[Call], text: str, folded: str, words: Sequence[Word]) -> list[Ingredient]:
    """Each food's stretch of the line runs up to the next food's."""
    amounts = AmountReader(text, folded)
    starts = sorted(option.start for call in calls for option in call.options)
    items: list[Ingredient] = []
    for call in calls:
        read = [_item(option, _stretch(option, starts, len(folded)), amounts, folded, words) for option in call.options]
        read = [_without_proper_names(item, text) if item.unread else item for item in read]
        item = _chosen(call, read) if len(read) > 1 else read[0]
        if item.amount or not any(_adds_nothing(item, other) for other in items):
            items.append(item)
    return items


def _stretch(option: PlacedFood, starts: Sequence[int], length: int) -> Span:
    return 0 if option.start == starts[0] else option.start, next((at for at in starts if at > option.start), length)


def _item(option: PlacedFood, stretch: Span, amounts: AmountReader, folded: str, words: Sequence[Word]) -> Ingredient:
    start, end = stretch
    span = span_of(option, end, folded)
    own = own_end(folded, span[1], end)
    amount = amounts.between(start, end, span)
    if amount and own < end and folded[own:end].strip(" +,") not in ("plus", "and", ""):
        amount = changed(amount, more=True)
    states = states_in([word for word in words if start <= word.start < end], span[1])
    if amount and amount.quantities[0].unit == "can" and "canned" not in states:
        states = (*states, "canned")
    purpose = purpose_in(folded, span[1], own)
    return changed(
        option.item, span=span, amount=amount, states=states, purpose=purpose, optional=is_optional(folded, start, own)
    )


def _without_proper_names(item: Ingredient, text: str) -> Ingredient:
    """Before a plain food in lower case, a word with a capital is its cultivar or its maker: "2 Crispin apples"."""
    naming = lexicon().usual.get(item.food or "")
    start, end = item.span
    *before, last = text[start:end].split()
    if not (naming and start and last.islower()) or naming.food.category not in _PLAIN or len(naming.food.made_of) > 1:
        return item
    proper = {word.text for each in before if each.isascii() and each[0].isupper() for word in split_words(each)}
    return changed(item, unread=tuple(word for word in item.unread if word not in proper))


def span_of(option: PlacedFood, end: int, folded: str) -> Span:
    """Without a noun that it borrows from the next food, and with both of a pair of brackets."""
    own = [word for word in option.naming if 0 <= word.start < end] or option.naming
    first, last = min(word.start for word in own), max(word.end for word in own)
    if folded.count("(", first, last) > folded.count(")", first, last):
        last = max(folded.find(")", last) + 1, last)
    return first, last


def _chosen(call: Call, read: Sequence[Ingredient]) -> Ingredient:
    """The food that is taken, with the others as its alternatives. What is said after the last is said of all."""
    at = call.options.index(call.chosen)
    item, first, last = read[at], read[0], read[-1]
    others = [*read[:at], *read[at + 1 :]]
    amount = item.amount
    if at and not amount:
        amount, others[0] = first.amount, changed(first, amount=None)
    elif not amount and last.amount and last.amount.quantities[0].span[0] > last.span[1]:  # "ham or bacon: 150 g"
        amount, others[-1] = last.amount, changed(last, amount=None)
    shares = not last.amount and not call.options[-1].offered_to
    return changed(
        item,
        amount=amount,
        alternatives=tuple(others),
        states=distinct([*item.states, *(state for state in last.states if shares and state.endswith("ed"))]),
        purpose=item.purpose or last.purpose,
        optional=item.optional or last.optional,
    )


def without_repeats(lines: Sequence[Line]) -> list[Line]:
    """ "Salt, for the pasta" does not mention the pasta again, if another line calls for it."""
    if not any(item.purpose and item.mentions for line in lines for item in line.items):
        return list(lines)
    usual = lexicon().usual
    namings = [usual[item.food] for line in lines for item in line.items if item.food in usual]
    called = {each.food.name for naming in namings for each in (naming, *naming.ancestors)}

    def trimmed(item: Ingredient) -> Ingredient:
        repeated = {each for each in called.intersection(item.mentions) if name_key(each) in name_key(item.purpose)}
        return changed(item, mentions=tuple(each for each in item.mentions if each not in repeated))

    return [changed(line, items=tuple(map(trimmed, line.items))) for line in lines]


def _adds_nothing(item: Ingredient, other: Ingredient) -> bool:
    same = (item.name, item.food, item.claims) == (other.name, other.food, other.claims) and bool(item.name)
    return same and not (item.mentions or item.unread or item.alternatives or item.denials)
