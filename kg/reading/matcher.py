"""From a line as people write it to the foods that it calls for, by the names of a vocabulary."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from kg.reading.calls import Call, Match, PlacedFood, call_at, match_of, one_of, single_match
from kg.reading.choices import Wanted
from kg.reading.claims import CLAIM_WORDS, Claim, marked_claims
from kg.reading.grammar import MAX_LINE, parse_words
from kg.reading.imitations import with_claims
from kg.reading.naming import Namer
from kg.reading.phrases import says_nothing
from kg.reading.recipe import Ingredient, Span, changed
from kg.reading.remarks import call_for, with_remarks, without_chatter
from kg.reading.senses import may_have_senses
from kg.reading.statements import without_statements
from kg.reading.words import Role, Word, as_one, join_runs, same_length, words_in
from kg.reading.written import recorded
from kg.text import canonical

if TYPE_CHECKING:
    from kg.tables import Dataset

__all__ = ["Match", "Matcher"]

_REMEMBERED = 20_000  # lines
# Which food a line calls for does not hang on its figures, and on its unit only as in "1 tsp pepper".
_FIGURE = r"[\d¼-¾⅐-⅞][\d¼-¾⅐-⅞/. -]*+"
_WEIGHT = r"(?:k?g|ml|(?:fl )?oz|lbs?|pounds?|ounces?|pints?|litres?)"
_AMOUNT = re.compile(
    rf"{_FIGURE}(?:(?P<spoon>cup|tsp|tbsp|teaspoon|tablespoon)s?|{_WEIGHT})"
    rf"(?:[ /(]++{_FIGURE}{_WEIGHT}\)?)*+ (?=[A-Za-z])"
)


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
        self._initials = {name[:2] for name in self._vocabulary if name[:1].isdigit()}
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
            return single_match(calls[0].options[0].item)
        return match_of(one_of([call for call in calls if not call.remark] or calls), calls) if calls else Match(None)

    def match_all(self, line: str) -> tuple[Match, ...]:
        """A match for each food that the line calls for, and at least one. Of alternatives, the first known."""
        groups: dict[str, list[Call]] = {}
        for call in self.calls_in(line):
            item = call.chosen.item
            groups.setdefault(item.name or item.written, []).append(call)
        return tuple(match_of(calls[0].chosen.item, calls, rivals=True) for calls in groups.values()) or (Match(None),)

    def bare(self, text: str) -> Ingredient | None:
        """The item for a text that is just a name of the vocabulary."""
        if item := self._bare.get(text):
            return item
        if len(text) > self._longest or (text[:1].isdigit() and text[:2].lower() not in self._initials):
            return None
        form = canonical(text)
        name = form if form in self._vocabulary else self._exact.get(form.upper().casefold())
        if name is None or "\t" in text.strip():  # Two cells are two foods.
            return None
        span = len(text) - len(text.lstrip()), len(text.rstrip())
        item = changed(self._namer.exact(name), written=canonical(name), span=span)
        if not CLAIM_WORDS.isdisjoint(form.replace("-", " ").split()):
            folded = same_length(text)[1]
            item = with_claims(item, marked_claims(folded, words_in(folded, 0, len(folded)))[1], self._namer.meanings)
        if text == name:
            self._bare[text] = item
        return item

    def calls_in(self, line: str) -> list[Call]:
        """The foods of a line, without their amounts and places, and whatever a statement adds."""
        if item := self.bare(line):
            return [Call([PlacedFood(item, 0, ())])]
        if len(line) > MAX_LINE:
            return [Call([PlacedFood(Ingredient("", None, "unknown", unread=(f"{line[:20]}…",)), 0, ())])]
        if amount := _AMOUNT.match(line):
            rest = line[amount.end() :]
            line = f"2 {amount['spoon']} {rest}" if amount["spoon"] and may_have_senses(rest) else f"2 g {rest}"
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
        calls = [call_for(self._namer, need, words) for need in needs]
        if not calls and words and recorded(words):  # "leftovers"
            calls = [call_for(self._namer, Wanted([[as_one(words, Role.NAME)]], True), words)]
            words = []
        if len(calls) > 1 or (calls and len(calls[0].options) > 1):
            calls = without_chatter(calls)
        taken = {word.start for need in needs for phrase in need.options for word in phrase if word.role is Role.NAME}
        if not all(map(says_nothing, [word for word in words if word.role is Role.NAME and word.start not in taken])):
            calls = without_chatter(with_remarks(self._namer, calls, words, taken))
        if claims and calls:
            self._apply(claims, calls)
        return calls, words, claims

    def _apply(self, claims: Sequence[Claim], calls: Sequence[Call]) -> None:
        """A claim in a name is about that food. A remark is about the food before it, and a denial about all."""
        options = sorted((option for call in calls for option in call.options), key=lambda option: option.start)
        said: dict[int, list[Claim]] = {}
        for claim in claims:
            named = [each for each in options if each.start <= claim.start < each.naming[-1].end]
            before = [each for each in options if each.start <= claim.start] or options[:1]
            about = named[-1:] or (before[-1:] if claim.remark else [])
            if claim.denied and not named:
                about = call_at(calls, claim.start).options
            for option in about:
                said.setdefault(id(option), []).append(claim)
        for option in options:
            if id(option) in said:
                option.item = with_claims(option.item, said[id(option)], self._namer.meanings)
