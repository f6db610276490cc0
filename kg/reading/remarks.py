"""What the rest of a line adds to its subject: further foods, alternatives, mentions and words in doubt."""

from collections.abc import Collection, Container, Sequence
from itertools import takewhile
from typing import NamedTuple

from kg.reading.calls import Call, PlacedFood, call_at
from kg.reading.choices import Phrase, Wanted, wanted_in
from kg.reading.grammar import PUNCTUATION, is_for_heading, without_remark
from kg.reading.lexicon import lexicon
from kg.reading.naming import Namer, distinct
from kg.reading.phrases import find
from kg.reading.recipe import Ingredient, changed
from kg.reading.words import (
    Role,
    Word,
    all_listed,
    name_key,
    names_among,
    word_list,
)
from kg.reading.written import GAP, Mention, is_ordinary, mentions, recorded


class _Offer(NamedTuple):
    """A food that a remark offers in place of the one before it."""

    phrase: Phrase
    end: int  # of the remark. What follows an alternative belongs to it: "or milk with lemon juice".


def call_for(namer: Namer, need: Wanted, line: Sequence[Word], remark: bool = False) -> Call:
    return Call([_option(namer, phrase, line) for phrase in need.options], need.equal, remark)


def _option(namer: Namer, phrase: Phrase, line: Sequence[Word], offered_to: int = 0) -> PlacedFood:
    item, naming = namer.named(phrase, line)
    return PlacedFood(item, phrase[0].start, [phrase[at] for at in naming], offered_to)


def with_remarks(namer: Namer, calls: list[Call], words: list[Word], taken: set[int]) -> list[Call]:
    """Add the foods that remarks call for or offer. Whatever else they mention goes to the food before it."""
    known = namer.known
    if calls:
        further, offers = _in_remarks(words, min(taken), known)
        for need in further:
            phrases = [each for each in need.options if _is_free(each, taken) and find(each, known)]
            calls += [Call([_option(namer, each, each) for each in phrases], need.equal, True)] if phrases else []
            taken.update(word.start for phrase in phrases for word in phrase)
        for offer in offers:
            call = call_at(calls, offer.phrase[0].start)
            if _is_free(offer.phrase, taken) and (option := _offered(namer, offer, call)):
                call.options.append(option)
                taken.update(word.start for word in offer.phrase)
    rest = [GAP if word.start in taken and word.role is Role.NAME else word for word in words]
    main = lexicon().usual.get(calls[0].options[0].item.food or "") if calls else None
    found = mentions(rest, main.food.category if main else "")
    found = [each for each in found if not (each.unread and name_key(each.name) in known)]
    if not calls or (found and _is_chatter(calls[0].options[0]) and len(calls[0].options) == 1):
        return calls[1:] + _from_mentions(namer, found, words) or calls
    found = [each for mention in found if (each := _beside(mention, call_at(calls, mention.start), words))]
    if whole := recorded(words):  # "sugar (icing)" may be a name of the table, brackets and all
        found.append(Mention(whole, 0))
    for mention in found:
        options = call_at(calls, mention.start).options
        offered = [each for each in options if each.start <= mention.start < each.offered_to]
        for option in offered or options:
            option.item = _mentioning(option.item, mention)
    return calls


def _offered(namer: Namer, offer: _Offer, call: Call) -> PlacedFood | None:
    """An alternative may leave out the noun: "chicken stock (or vegetable)"."""
    phrase, known = offer.phrase, namer.known
    with_noun = [*phrase, *call.options[0].naming[-1:]]
    borrows = len(call.options[0].naming) > 1 or not find(phrase, known) or with_noun[-1].stem in ("milk", "flour")
    if borrows and (found := find(with_noun, known)) and found.whole:
        option = _option(namer, with_noun, phrase, offer.end)
        option.naming = names_among(phrase)
        return option
    return _option(namer, phrase, phrase, offer.end) if find(phrase, known) else None


def _from_mentions(namer: Namer, found: Sequence[Mention], words: list[Word]) -> list[Call]:
    """A line with no subject still has the foods of its remarks: "for brushing with butter"."""
    calls = []
    for mention in found if not is_for_heading(words) else ():
        word = next(word for word in words if word.start == mention.start)
        phrase = [word] if mention.unread else [word._replace(stem=name_key(mention.name), role=Role.NAME)]
        calls.append(Call([_option(namer, phrase, words)], remark=True))
    return calls


def _in_remarks(words: list[Word], start: int, known: Container[str]) -> tuple[list[Wanted], list[_Offer]]:
    """The further foods that the remarks after `start` call for, and those that they offer as an alternative.

    "Saffron, soaked in milk" calls for milk, and "ghee (or butter)" offers butter.
    """
    needs: list[Wanted] = []
    offers: list[_Offer] = []
    talking = False  # about foods that are not called for
    for at, word in enumerate(words):
        if word.start < start:
            continue
        opens = words[at - 1].role in PUNCTUATION
        counted = at + 1 < len(words) and words[at + 1].role is Role.NUMBER
        offering = (word.role is Role.OR and (opens or counted)) or (opens and word.stem in word_list("offer"))
        adding = not talking and (word.stem in word_list("addition") or (word.role is Role.AND and opens))
        if offering or adding:
            clause = list(takewhile(lambda each: each.role not in PUNCTUATION, words[at + 1 :]))
            remark = without_remark(
                [each for each in clause if each.stem not in word_list("offer")], named=not offering
            )
            found = wanted_in(remark, known) if names_among(remark) else []
            if offering and found:
                offers += [_Offer(phrase, clause[-1].end) for phrase in found[0].options]
            elif any(each.role is Role.NUMBER for each in remark):
                needs += found
            elif not all_listed(names_among(remark)[-1:], "packing"):
                needs += [need for need in found if not all_listed(need.options[0], "part")]
        talking = word.role not in PUNCTUATION and (talking or offering or word.stem in word_list("condition"))
    return needs, offers


def without_chatter(calls: list[Call]) -> list[Call]:
    """Beside a food, plain English is no second one: the "kept" of "pod, split and kept"."""
    kept = [call._replace(options=[each for each in call.options if not _is_chatter(each)]) for call in calls]
    return [call for call in kept if call.options] or calls


def _is_chatter(option: PlacedFood) -> bool:
    item = option.item
    if item.name or item.food or item.mentions or item.unread:
        return False
    return all(is_ordinary(word) and word.stem not in word_list("also food") for word in option.naming)


def _is_free(phrase: Phrase, taken: Collection[int]) -> bool:
    return all(word.start not in taken for word in names_among(phrase))


def _beside(mention: Mention, call: Call, words: Sequence[Word]) -> Mention | None:
    """An unknown word may be a kind of the food before it: "beans (navy)", "potatoes, such as Nadine"."""
    option = call.options[0]
    naming = lexicon().usual.get(option.item.food or "")
    if not (mention.unread and naming and mention.name.isascii()):
        return mention
    form = name_key(mention.name)
    for noun in option.naming[-1:]:
        if kind := lexicon().foods.get(form + noun.stem):
            return Mention(kind.food.name, mention.start)
    if form in naming.before or form in naming.after or any(form == word.stem for word in option.naming):
        return None if not option.item.unread else mention
    clause = takewhile(_goes_on, reversed([word for word in words if word.start < mention.start]))
    if any(word.stem in ("for", "per") for word in clause):  # What it is for is not in it.
        return None
    for word in reversed([word for word in words if option.start < word.start < mention.start]):
        if word.stem in word_list("kind follows"):
            return None
        if word.role in (Role.OPEN, Role.CLOSE) or word.stem in word_list("addition") or word.text in ".;":
            break
    return mention


def _goes_on(word: Word) -> bool:
    return word.role not in (*PUNCTUATION, Role.AND, Role.NUMBER) and word.stem not in word_list("addition")


def _mentioning(item: Ingredient, mention: Mention) -> Ingredient:
    if mention.unread:
        return changed(item, unread=distinct([*item.unread, mention.name]))
    return item if mention.name == item.food else changed(item, mentions=distinct([*item.mentions, mention.name]))
