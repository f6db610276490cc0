"""From a line as people write it to the foods that it calls for, by the names of a vocabulary."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from kg.reading.choices import Phrase, Wanted
from kg.reading.claims import CLAIM_WORDS, Claim, marked_claims
from kg.reading.grammar import MAX_LINE, Offer, in_remarks, is_for_heading, parse_words
from kg.reading.lexicon import lexicon
from kg.reading.naming import MAX_CANDIDATES, Namer, distinct
from kg.reading.phrases import find, says_nothing
from kg.reading.recipe import Ingredient, Span, changed
from kg.reading.statements import without_statements
from kg.reading.words import Role, Word, join_runs, name_key, names_among, same_length, word_list, words_in
from kg.reading.written import GAP, Mention, is_ordinary, mentions, recorded
from kg.text import canonical

if TYPE_CHECKING:
    from kg.tables import Dataset

__all__ = ["MAX_CANDIDATES", "Call", "Match", "Matcher", "Option"]

_REMEMBERED = 20_000  # lines
# Which food a line calls for does not hang on its figures, nor on its unit, unless that is a spoon or a cup.
_FIGURE = r"[\d¼-¾⅐-⅞][\d¼-¾⅐-⅞/. -]*+"
_WEIGHT = r"(?:k?g|ml|(?:fl )?oz|lbs?|pounds?|ounces?|pints?|litres?)"
_AMOUNT = re.compile(
    rf"{_FIGURE}(?:(?P<spoon>cup|tsp|tbsp|teaspoon|tablespoon)s?|{_WEIGHT})(?:[ /(]++{_FIGURE}{_WEIGHT}\)?)*+ (?=[A-Za-z])"
)


@dataclass(frozen=True)
class Match:
    """A line's foods in brief. `written` and `lacking` hold the usual names of the table of foods."""

    ingredient: str | None  # None if the food is unknown or ambiguous
    candidates: tuple[str, ...] = ()  # the rivals if ambiguous, near misses if unknown, or the line's alternatives
    name: str = ""  # the food in the line's own words, without quantity and preparation
    how: str = "empty"  # exact, synonym, variety, broader, typo; or ambiguous, unknown, empty
    _: KW_ONLY
    ingredients: tuple[str, ...] = field(default=(), compare=False)  # every ingredient that the line names
    written: tuple[str, ...] = field(default=(), compare=False)  # every food in it, whatever it was read as
    unread: tuple[str, ...] = field(default=(), compare=False)  # words that may be a food that the table lacks
    lacking: tuple[str, ...] = field(default=(), compare=False)  # foods that it calls for and the vocabulary lacks


@dataclass(slots=True)
class Option:
    """A food of a line, with its place there."""

    item: Ingredient
    start: int  # of the words about it, which its amount is among
    naming: Sequence[Word]
    offered_to: int = 0  # the end of the remark that offers it, if one does


class Call(NamedTuple):
    """One food that a line calls for, with what the cook may take instead."""

    options: list[Option]
    equal: bool = True  # "butter or margarine", as opposed to "1 vanilla pod or 1 tsp extract"
    remark: bool = False  # A remark calls for it: "soaked in milk".

    @property
    def chosen(self) -> Option:
        """The first that is known. A remark's offer does not stand in for a food that the table knows."""
        first = self.options[0]
        if first.item.how != "unknown":
            return first
        others = (each for each in self.options if not (each.offered_to and first.item.food))
        return next((each for each in others if each.item.how != "unknown"), first)


class Matcher:
    """`in_use` holds the ingredients that are in recipes: of two names for one food, it is preferred.

    `source` names the data set, which may have its own meaning for a name.

    >>> Matcher(["tomato", "butter"], {}).match("2 ripe tomatoes, fried in butter").ingredients
    ('tomato', 'butter')
    """

    def __init__(
        self,
        ingredients: Iterable[str],
        synonyms: Mapping[str, tuple[str, ...]],
        *,
        in_use: Collection[str] | None = None,
        source: str = "",
    ) -> None:
        self._vocabulary = dict.fromkeys(sorted(ingredients))
        self._exact = {canonical(name).upper().casefold(): name for name in self._vocabulary}
        self._namer = Namer(self._vocabulary, synonyms, None if in_use is None else frozenset(in_use), source)
        self._longest = 2 * max(map(len, self._vocabulary), default=0) + 8  # with room for spaces and accents
        self._calls_in = lru_cache(_REMEMBERED)(self._parse)
        self._bare: dict[str, Ingredient] = {}

    @classmethod
    def of(cls, dataset: "Dataset", in_use: Collection[str] | None = None) -> "Matcher":
        """The matcher for a data set. `in_use` is needed only if it comes without its recipes."""
        if in_use is None and dataset.recipes:
            in_use = {name for recipe in dataset.recipes for name in recipe.ingredients}
        return cls(dataset.ingredients, dataset.synonyms, in_use=in_use, source=dataset.name)

    def match(self, line: str) -> Match:
        """The one ingredient that the line stands for. A line that lists several is ambiguous."""
        calls = self.calls_in(line)
        if len(calls) == 1 and len(calls[0].options) == 1:
            return _single(calls[0].options[0].item)
        return _match(_one([call for call in calls if not call.remark] or calls), calls) if calls else Match(None)

    def match_all(self, line: str) -> tuple[Match, ...]:
        """A match for each food that the line calls for, and at least one. Of alternatives, the first known."""
        groups: dict[str, list[Call]] = {}
        for call in self.calls_in(line):
            item = call.chosen.item
            groups.setdefault(item.name or item.written, []).append(call)
        return tuple(_match(calls[0].chosen.item, calls, rivals=True) for calls in groups.values()) or (Match(None),)

    def bare(self, text: str) -> Ingredient | None:
        """The item for a text that is just a name of the vocabulary."""
        if item := self._bare.get(text):
            return item
        if len(text) > self._longest:
            return None
        form = canonical(text)
        name = form if form in self._vocabulary else self._exact.get(form.upper().casefold())
        if name is None:
            return None
        span = len(text) - len(text.lstrip()), len(text.rstrip())
        item = changed(self._namer.exact(name), written=canonical(name), span=span)
        if not CLAIM_WORDS.isdisjoint(form.replace("-", " ").split()):
            folded = same_length(text)[1]
            item = self._namer.claimed(item, marked_claims(folded, words_in(folded, 0, len(folded)))[1])
        if text == name:
            self._bare[text] = item
        return item

    def calls_in(self, line: str) -> list[Call]:
        """The foods of a line, without their amounts and places, and whatever a statement adds."""
        if item := self.bare(line):
            return [Call([Option(item, 0, ())])]
        if len(line) > MAX_LINE:
            return [Call([Option(Ingredient("", None, "unknown", unread=(f"{line[:20]}…",)), 0, ())])]
        if amount := _AMOUNT.match(line):
            line = f"2 {amount['spoon'] or 'g'} {line[amount.end() :]}"
        return self._calls_in(line)

    def _parse(self, line: str) -> list[Call]:
        return self.calls(without_statements(same_length(line)[1])[0], (0, len(line)))[0]

    def calls(self, folded: str, stretch: Span) -> tuple[list[Call], list[Word], list[Claim]]:
        """The foods of a stretch of text in lower case, its words, and its claims."""
        words = words_in(folded, *stretch)
        claims: list[Claim] = []
        if not CLAIM_WORDS.isdisjoint([word.stem for word in words]):
            words, claims = marked_claims(folded, words)
        needs, words = parse_words(join_runs(words, self._namer.runs), self._namer.known)
        calls = [self._call(need, words) for need in needs]
        if len(calls) > 1 or (calls and len(calls[0].options) > 1):
            calls = _without_chatter(calls)
        taken = {word.start for need in needs for phrase in need.options for word in phrase if word.role is Role.NAME}
        if not all(map(says_nothing, [word for word in words if word.role is Role.NAME and word.start not in taken])):
            calls = _without_chatter(self._with_remarks(calls, words, taken))
        if claims and calls:
            self._apply(claims, calls)
        return calls, words, claims

    def _call(self, need: Wanted, line: Sequence[Word], remark: bool = False) -> Call:
        return Call([self._option(phrase, line) for phrase in need.options], need.equal, remark)

    def _option(self, phrase: Phrase, line: Sequence[Word], offered_to: int = 0) -> Option:
        item, naming = self._namer.named(phrase, line)
        return Option(item, phrase[0].start, [phrase[at] for at in naming], offered_to)

    def _with_remarks(self, calls: list[Call], words: list[Word], taken: set[int]) -> list[Call]:
        """Add the foods that remarks call for or offer. Whatever else they mention goes to the food before it."""
        known = self._namer.known
        if calls:
            further, offers = in_remarks(words, min(taken), known)
            for need in further:
                phrases = [each for each in need.options if _is_free(each, taken) and find(each, known)]
                calls += [Call([self._option(each, each) for each in phrases], need.equal, True)] if phrases else []
                taken.update(word.start for phrase in phrases for word in phrase)
            for offer in offers:
                call = _call_at(calls, offer.phrase[0].start)
                if _is_free(offer.phrase, taken) and (option := self._offered(offer, call)):
                    call.options.append(option)
                    taken.update(word.start for word in offer.phrase)
        rest = [GAP if word.start in taken and word.role is Role.NAME else word for word in words]
        main = lexicon().usual.get(calls[0].options[0].item.food or "") if calls else None
        found = mentions(rest, of_animal=main is not None and main.food.category in ("meat", "seafood"))
        found = [each for each in found if not (each.unread and name_key(each.name) in known)]
        if not calls or (found and _is_chatter(calls[0].options[0]) and len(calls[0].options) == 1):
            return calls[1:] + self._from_mentions(found, words) or calls
        found = [each for mention in found if (each := _beside(mention, _call_at(calls, mention.start), words))]
        if whole := recorded(words):  # "sugar (icing)" may be a name of the table, brackets and all
            found.append(Mention(whole, 0))
        for mention in found:
            options = _call_at(calls, mention.start).options
            offered = [each for each in options if each.start <= mention.start < each.offered_to]
            for option in offered or options:
                option.item = _mentioning(option.item, mention)
        return calls

    def _offered(self, offer: Offer, call: Call) -> Option | None:
        """An alternative may leave out the noun: "chicken stock (or vegetable)"."""
        phrase, known = offer.phrase, self._namer.known
        with_noun = [*phrase, *call.options[0].naming[-1:]]
        if len(call.options[0].naming) > 1 or not find(phrase, known) or with_noun[-1].stem in ("milk", "flour"):
            if (found := find(with_noun, known)) and found.whole:
                option = self._option(with_noun, phrase, offer.end)
                option.naming = names_among(phrase)
                return option
        return self._option(phrase, phrase, offer.end) if find(phrase, known) else None

    def _from_mentions(self, found: Sequence[Mention], words: Sequence[Word]) -> list[Call]:
        """A line with no subject still has the foods of its remarks: "for brushing with butter"."""
        calls = []
        for mention in found if not is_for_heading(words) else ():
            word = next(word for word in words if word.start == mention.start)
            phrase = [word] if mention.unread else [word._replace(stem=name_key(mention.name), role=Role.NAME)]
            calls.append(Call([self._option(phrase, words)], remark=True))
        return calls

    def _apply(self, claims: Sequence[Claim], calls: Sequence[Call]) -> None:
        """A claim in a name is about that food. A remark is about the food before it, but a denial about each choice."""
        options = sorted((option for call in calls for option in call.options), key=lambda option: option.start)
        said: dict[int, list[Claim]] = {}
        for claim in claims:
            named = [each for each in options if each.start <= claim.start < each.naming[-1].end]
            before = [each for each in options if each.start <= claim.start] or options[:1]
            about = named[-1:] or (before[-1:] if claim.remark else [])
            if claim.denied and not named:
                about = _call_at(calls, claim.start).options
            for option in about:
                said.setdefault(id(option), []).append(claim)
        for option in options:
            if id(option) in said:
                option.item = self._namer.claimed(option.item, said[id(option)])


def _without_chatter(calls: list[Call]) -> list[Call]:
    """Beside a food, plain English is no second one: the "kept" of "pod, split and kept"."""
    kept = [call._replace(options=[each for each in call.options if not _is_chatter(each)]) for call in calls]
    return [call for call in kept if call.options] or calls


def _is_chatter(option: Option) -> bool:
    item = option.item
    if item.name or item.food or item.mentions or item.unread:
        return False
    return all(is_ordinary(word) and word.stem not in word_list("also food") for word in option.naming)


def _is_free(phrase: Phrase, taken: Collection[int]) -> bool:
    return all(word.start not in taken for word in names_among(phrase))


def _call_at(calls: Sequence[Call], place: int) -> Call:
    before = [call for call in calls if call.options[0].start <= place]
    return max(before, key=lambda call: call.options[0].start, default=calls[0])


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
    if form in naming.before or form in naming.after:
        return None
    for word in reversed([word for word in words if option.start < word.start < mention.start]):
        if word.stem in word_list("kind follows"):
            return None
        if word.role in (Role.OPEN, Role.CLOSE) or word.stem in word_list("addition") or word.text in ".;":
            break
    return mention


def _mentioning(item: Ingredient, mention: Mention) -> Ingredient:
    if mention.unread:
        return changed(item, unread=distinct([*item.unread, mention.name]))
    return item if mention.name == item.food else changed(item, mentions=distinct([*item.mentions, mention.name]))


def _one(calls: Sequence[Call]) -> Ingredient:
    """The one ingredient that the subject of a line stands for, or why there is none."""
    items = [each.item for call in calls for each in call.options[: None if call.equal else 1] if not each.offered_to]
    if len(items) == 1 or len({item.name or item.written for item in items}) == 1:
        return items[0]
    if len(calls) == 1 and items[0].name and len({item.name for item in items} - {None}) == 1:
        return items[0]
    known = distinct(name for item in items for name in ([item.name] if item.name else item.candidates))
    written = " and ".join(call.options[0].item.written for call in calls)
    how = "ambiguous" if any(item.how != "unknown" for item in items) else "unknown"
    return Ingredient(written, None, how, candidates=known)


def _single(item: Ingredient) -> Match:
    """As `_match`, for the usual line of one known food."""
    if item.name is None:
        return _match(item, [Call([Option(item, 0, ())])])
    written = (item.food, *item.mentions) if item.food else item.mentions
    return Match(item.name, (), item.written, item.how, ingredients=(item.name,), written=written, unread=item.unread)


def _match(main: Ingredient, calls: Sequence[Call], rivals: bool = False) -> Match:
    items = [option.item for call in calls for option in call.options]
    names = distinct([item.name for item in items if item.name])
    lacking = [item.food for call in calls if (item := call.chosen.item).how == "unknown" and item.food]
    return Match(
        main.name,
        distinct([*(name for name in names if name != main.name), *main.candidates]) if rivals else main.candidates,
        main.written,
        main.how,
        ingredients=names,
        written=distinct([food for item in (main, *items) for food in (item.food, *item.mentions) if food]),
        unread=distinct([word for item in items for word in item.unread]),
        lacking=distinct(
            [food for food in lacking if food in lexicon().usual and not lexicon().usual[food].food.group]
        ),
    )
