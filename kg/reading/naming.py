"""From the words about one food to the ingredient of a vocabulary that they stand for."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

from rapidfuzz import fuzz, process

from kg.foods.table import food_table
from kg.reading.choices import Phrase
from kg.reading.guesses import Guess, Guesser
from kg.reading.lexicon import lexicon
from kg.reading.phrases import (
    MAX_NAME_WORDS,
    Found,
    food_name,
    is_quantity,
    name_positions,
    naming_positions,
)
from kg.reading.recipe import Ingredient, changed
from kg.reading.senses import has_senses, sense
from kg.reading.synonyms import Meanings
from kg.reading.words import (
    Role,
    Runs,
    Word,
    key,
    name_key,
    name_words,
    names_among,
    runs_of,
    split_words,
    word_list,
    word_pairs,
)
from kg.reading.written import GAP, Mention, is_ordinary, mentions, recorded

MAX_CANDIDATES = 5
_REMEMBERED = 50_000  # phrases

_UNPLACED = itemgetter(0, 1, 2)
_UNNAMED = Ingredient("", None, "unknown")


class Named(NamedTuple):
    item: Ingredient  # with no more than its name can tell
    naming: tuple[int, ...]  # the words that name it, counted back from the phrase's end


class Namer:
    """Names a food only if its words leave it what it is, so "peanut butter" is never butter."""

    def __init__(
        self,
        vocabulary: Collection[str],
        synonyms: Mapping[str, tuple[str, ...]],
        in_use: Collection[str] | None,
        source: str,
    ) -> None:
        self._vocabulary = vocabulary
        self._synonyms = synonyms
        self._in_use = in_use
        self._source = source
        self._remembered: dict[tuple[object, ...], Named] = {}

    @cached_property
    def meanings(self) -> Meanings:
        return Meanings(self._vocabulary, self._synonyms, self._in_use, self._source)

    @cached_property
    def known(self) -> frozenset[str]:
        return self.meanings.keys

    @cached_property
    def runs(self) -> Runs:
        return runs_of(self._foreign, lexicon().runs)

    @cached_property
    def _foreign(self) -> list[list[Word]]:
        """The words of the vocabulary's names that the table lacks."""
        names = (name for own in self._vocabulary for name in (own, *self._synonyms.get(own, ())))
        return [split_words(name) for name in names if name_key(name) not in lexicon().foods]

    @cached_property
    def _guesser(self) -> Guesser:
        return Guesser(self.known, self._foreign)

    def exact(self, name: str) -> Ingredient:
        """A name of the vocabulary. Most are in use, and the table's usual name: these need no lexicon."""
        twin = name if self._in_use is None or name in self._in_use else self.meanings.twin(name)
        usual = name in food_table().foods and food_table().foods[name].larder
        food = name if usual else _recorded_name(name_key(name))
        return Ingredient(name, twin, "exact" if twin == name else "synonym", food)

    def named(self, phrase: Phrase, line: Sequence[Word]) -> Named:
        """The same words come again and again with other amounts, so the answer is kept without those."""
        start = 0
        for at, word in enumerate(phrase):
            if word.role is Role.NAME:
                break
            if word.role is Role.NUMBER or (word.role is Role.MEASURE and is_quantity(phrase, at)):
                start = at + 1
        shape = (start and phrase[start - 1].role is Role.NUMBER, start > 0, *map(_UNPLACED, phrase[start:]))
        if named := self._remembered.get(shape):
            return named
        readings, route = self._guesser.guesses(phrase)
        named = self._named(phrase, line, readings, route)
        if len(phrase) - start > 1:
            named = _with_whole_name(named, phrase[start:])
        if len(self._remembered) < _REMEMBERED and not any(has_senses(found) for _, found in readings):
            self._remembered[shape] = named
        return named

    def _plain(self, phrase: Phrase, found: Found) -> Named | None:
        """As `_named`, for the usual phrase: one food of the table, with one meaning."""
        naming, meaning = lexicon().foods.get(found.key), self.meanings[found.key]
        if not (naming and found.whole) or len(meaning.ingredients) != 1 or has_senses(found):
            return None
        name, food = meaning.ingredients[0], naming.food.name
        places = naming_positions(phrase, found)
        item = changed(_UNNAMED, written=food_name(phrase, places), name=name, how=meaning.how, food=food)
        return Named(item, tuple([at - len(phrase) for at in places]))

    def _named(self, phrase: Phrase, line: Sequence[Word], readings: list[Guess], route: str) -> Named:
        found = readings[0][1] if readings and route != "typo" else None
        simple = len(readings) == 1 and not route and readings[0][0] is phrase
        if found and simple and (plain := self._plain(phrase, found)):
            return plain
        words = readings[0][0] if found else phrase
        places = naming_positions(words, found)
        naming = tuple([at - len(words) for at in places])
        written = food_name(words, places)
        forms = [self._form(each, taken, line) for taken, each in readings]
        if found and forms != [found.key]:
            written = lexicon().foods[forms[0]].food.name
        foods = distinct(filter(None, map(_recorded_name, forms or [name_key(written)])))
        food = (
            foods[0]
            if len(foods) == 1
            else recorded(names_among(phrase)) or recorded(phrase[-2:] if len(places) == 1 else ())
        )
        if food and not readings and (parent := _in_larder(food)):
            forms, route = [name_key(parent)], "broader"
        around = [] if food and not readings else self._around(phrase, readings, forms)
        others = [*foods, *(each.name for each in around if not each.unread)]
        name, how, candidates = self._choice(
            phrase, written, forms, route or ("" if not found or found.whole else "part")
        )
        if how == "ambiguous" and not food:
            others += filter(None, (_recorded_name(name_key(each)) for each in candidates))
        mentioned = distinct(other for other in others if other != food)
        unread = distinct(each.name for each in around if each.unread)
        item = changed(_UNNAMED, written=written, name=name, how=how, food=food, candidates=candidates)
        return Named(changed(item, mentions=mentioned, unread=unread) if mentioned or unread else item, naming)

    def _choice(
        self, phrase: Phrase, written: str, forms: list[str], route: str
    ) -> tuple[str | None, str, tuple[str, ...]]:
        """The ingredient and how it was reached, or else the candidates."""
        meanings = [self.meanings[form] for form in forms]
        names = distinct(each for meaning in meanings for each in meaning.ingredients)
        if written in names:
            names = (written,)
        if len(names) == 1 and all(meaning.ingredients for meaning in meanings):
            how = meanings[0].how
            return names[0], ("broader" if how == "broader" else "variety") if route == "part" else route or how, ()
        return (None, "ambiguous", names) if len(names) > 1 else (None, *self._near_misses(phrase, written, forms))

    def _form(self, found: Found, phrase: Phrase, line: Sequence[Word]) -> str:
        """The key of the name that was found, or of the food that the rest of the line shows it to mean."""
        meant = sense(found, phrase, line)
        if meant is None:
            return found.key
        own = self.meanings[found.key]
        if meant is lexicon().foods[found.key]:
            return found.key if own.ingredients else name_key(meant.food.name)
        # A vocabulary with pepper and black pepper, but no bell pepper, means the vegetable by "pepper".
        taken = own.how == "exact" and (found.key != "pepper" or self.meanings["blackpepper"].how == "exact")
        if taken and found.key in ("pepper", "redpepper") and (found.key != "pepper" or not self.meanings.of(meant)):
            return found.key
        return name_key(meant.food.name)

    def _around(self, phrase: Phrase, readings: list[Guess], forms: list[str]) -> list[Mention]:
        """What else a phrase mentions beside the name that was found in it."""
        if not readings:
            return mentions(phrase)
        around: list[Mention] = []
        for (words, found), form in zip(readings, forms, strict=True):
            naming = lexicon().foods.get(form)
            if not naming and self.meanings[form].how != "exact":  # A source's synonym may say more than its food.
                around += [each for each in mentions(words[found.start : found.end]) if not each.unread]
            if not found.whole:
                same = naming.before | naming.after | naming.family if naming else frozenset()
                same = (same - word_list("ingredient")) | word_list("form of plant") | word_list("form of any")
                rest = [*words[: found.start], GAP, *words[found.end :]]
                around += mentions(
                    [GAP if word.stem in same else word for word in rest],
                    naming.food.category if naming else "",
                )
                hiding = [word.stem for word in names_among(words[: found.start])[:1]]
                around += [Mention(word_pairs("hides")[each], 0) for each in hiding if each in word_pairs("hides")]
            measures = (old for old, new in zip(phrase, words, strict=True) if new.role is Role.MEASURE is not old.role)
            around += [
                Mention(word.text, 0, True)
                for word in measures
                if word.stem == words[phrase.index(word)].stem and not is_ordinary(word)
            ]
        return around

    @cached_property
    def _by_last_word(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for name in sorted(self._vocabulary, key=len):
            if len(words := name_words(name)) > 1:
                names.setdefault(words[-1].stem, []).append(name)
        return names

    def _near_misses(self, phrase: Phrase, name: str, forms: list[str]) -> tuple[str, tuple[str, ...]]:
        """Whether the phrase is ambiguous or unknown, and the ingredients that may have been meant."""
        stems = [phrase[at].stem for at in name_positions(phrase)][:MAX_NAME_WORDS]
        namings = [lexicon().foods[form] for form in forms if form in lexicon().foods]
        related = [other for naming in namings for other in (naming, *naming.near, *naming.varieties_up[1:2])]
        near = [each for other in related for each in self.meanings.of(other)]
        kinds = self._by_last_word.get(stems[0], []) if len(stems) == 1 else []
        inside = [
            each
            for length in (2, 1)
            for at in range(len(stems) - length, -1, -1)
            for each in self.meanings["".join(stems[at : at + length])].ingredients
        ]
        alike = []
        is_food = forms or "".join(stems) in lexicon().others
        if not is_food and not inside and any(map(self._guesser.speller.is_suspect, phrase)):
            close = process.extract(name, list(self._vocabulary), scorer=fuzz.ratio, limit=3, score_cutoff=72)
            alike = [choice for choice, _, _ in close]
        rivals = distinct(near) if near else kinds
        how = "ambiguous" if len(stems) == 1 and len(rivals) > 1 else "unknown"
        return how, distinct([*near, *kinds, *inside, *alike])[:MAX_CANDIDATES]


def _with_whole_name(named: Named, words: Phrase) -> Named:
    """ "Fried chicken" is read as chicken, but the table knows that it has more in it."""
    others, item = lexicon().others, named.item
    whole = others.get(key(words)) or others.get(key(names_among(words)))
    if whole is None or whole.name == item.food:
        return named
    return named._replace(item=changed(item, mentions=distinct([*item.mentions, whole.name])))


def _in_larder(name: str) -> str | None:
    """The food that a record outside the larder is a variety of: cornmeal for "maize flour"."""
    food = food_table().foods[name]
    while food.variety_of and not food.larder:
        food = food_table().foods[food.variety_of]
    return food.name if food.larder else None


def _recorded_name(form: str) -> str | None:
    food = lexicon().foods[form].food if form in lexicon().foods else lexicon().others.get(form)
    return food.name if food else None


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))
