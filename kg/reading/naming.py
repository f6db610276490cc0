"""From the words about one food to the ingredient of a vocabulary that they stand for."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from rapidfuzz import fuzz, process

from kg.foods.diets import DIETS
from kg.foods.table import food_table
from kg.reading.choices import Phrase
from kg.reading.claims import CLAIM_WORDS, Claim
from kg.reading.lexicon import Naming, lexicon
from kg.reading.phrases import (
    MAX_NAME_WORDS,
    Found,
    find,
    find_despite,
    find_doubled,
    find_flavoured,
    find_formed,
    food_name,
    is_quantity,
    may_be_food,
    name_positions,
    naming_positions,
)
from kg.reading.recipe import Ingredient, changed
from kg.reading.senses import has_senses, sense
from kg.reading.synonyms import Meanings
from kg.reading.typos import Speller
from kg.reading.words import (
    Role,
    Runs,
    Word,
    name_key,
    name_words,
    names_among,
    runs_of,
    split_words,
    with_stem,
    word_list,
    word_pairs,
)
from kg.reading.written import GAP, Mention, is_ordinary, mentions, recorded

MAX_CANDIDATES = 5
_REMEMBERED = 50_000  # phrases
_ANIMAL = ("meat", "seafood", "dairy and egg")
_CLAIMED_AS = {
    "vegan": ("vegan", "plantbased"),
    "dairy-free": ("dairyfree", "nondairy"),
    "no-alcohol": ("nonalcoholic",),
}

_UNNAMED = Ingredient("", None, "unknown")
_Reading = tuple[Phrase, Found]  # a name, with the words as they were taken to find it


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
    def _meanings(self) -> Meanings:
        return Meanings(self._vocabulary, self._synonyms, self._in_use, self._source)

    @cached_property
    def known(self) -> frozenset[str]:
        return self._meanings.keys

    @cached_property
    def runs(self) -> Runs:
        return runs_of(self._foreign, lexicon().runs)

    @cached_property
    def _foreign(self) -> list[list[Word]]:
        """The words of the vocabulary's names that the table lacks."""
        names = (name for own in self._vocabulary for name in (own, *self._synonyms.get(own, ())))
        return [split_words(name) for name in names if name_key(name) not in lexicon().foods]

    def exact(self, name: str) -> Ingredient:
        """A name of the vocabulary. Most are in use, and the table's usual name: these need no lexicon."""
        twin = name if self._in_use is None or name in self._in_use else self._meanings.twin(name)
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
        shape = (start and phrase[start - 1].role is Role.NUMBER, start > 0, *[word[:3] for word in phrase[start:]])
        if named := self._remembered.get(shape):
            return named
        readings, route = self._readings(phrase)
        named = self._named(phrase, line, readings, route)
        if len(self._remembered) < _REMEMBERED and not any(has_senses(found) for _, found in readings):
            self._remembered[shape] = named
        return named

    def claimed(self, item: Ingredient, claims: Sequence[Claim]) -> Ingredient:
        """What claims make of a food: "gluten-free rotini" is gluten-free pasta, and "vegan chorizo" no chorizo."""
        diets = [diet for claim in claims if not claim.denied for diet in claim.diets]
        denials = [diet for claim in claims if claim.denied for diet in claim.diets]
        naming = lexicon().usual.get(item.food or "")
        against = [diet for diet in diets if naming and not DIETS[diet].isdisjoint(naming.food.contains)]
        if against and not CLAIM_WORDS.isdisjoint(item.written.replace("-", " ").split()):
            diets = [
                diet for diet in diets if diet not in against
            ]  # The table knows that "non-dairy creamer" has milk.
        elif naming and against:
            firm = [diet for claim in claims if not claim.loose for diet in claim.diets if diet in against]
            if form := _claimed_form(naming, firm):
                meaning = self._meanings[form]
                name = meaning.ingredients[0] if len(meaning.ingredients) == 1 else None
                item = changed(item, name=name, how=meaning.how if name else "unknown", food=_recorded_name(form))
            elif _is_its_essence(naming, firm):
                item = changed(item, name=None, how="unknown", imitation=True, candidates=())
            elif _is_its_essence(naming, against) or len(naming.food.made_of) < 2:
                diets = [diet for diet in diets if diet in firm or diet not in against]
        diets = [diet for diet in diets if diet not in denials]
        return changed(item, claims=distinct(diets), denials=distinct(denials))

    def _plain(self, phrase: Phrase, found: Found) -> Named | None:
        """As `_named`, for the usual phrase: one food of the table, with one meaning."""
        naming, meaning = lexicon().foods.get(found.key), self._meanings[found.key]
        if naming is None or len(meaning.ingredients) != 1 or has_senses(found):
            return None
        name, food = meaning.ingredients[0], naming.food.name
        places = naming_positions(phrase, found)
        item = changed(_UNNAMED, written=food_name(phrase, places), name=name, how=meaning.how, food=food)
        return Named(item, tuple([at - len(phrase) for at in places]))

    def _named(self, phrase: Phrase, line: Sequence[Word], readings: list[_Reading], route: str) -> Named:
        found = readings[0][1] if readings and route != "typo" else None
        if found and found.whole and len(readings) == 1 and not route and readings[0][0] is phrase:
            if plain := self._plain(phrase, found):
                return plain
        words = readings[0][0] if found else phrase
        places = naming_positions(words, found)
        naming = tuple(at - len(words) for at in places)
        written = food_name(words, places)
        forms = [self._form(each, taken, line) for taken, each in readings]
        if found and forms != [found.key]:
            written = lexicon().foods[forms[0]].food.name
        foods = distinct(filter(None, map(_recorded_name, forms or [name_key(written)])))
        food = foods[0] if len(foods) == 1 else recorded(names_among(phrase))
        around = [] if food and not readings else self._around(phrase, readings, forms)
        others = [*foods, *(each.name for each in around if not each.unread)]
        name, how, candidates = self._choice(
            phrase, written, forms, route or ("" if not found or found.whole else "part")
        )
        if how == "ambiguous" and not food:
            others += filter(None, (_recorded_name(name_key(each)) for each in candidates))
        mentioned = distinct(other for other in others if other != food)
        unread = distinct(each.name for each in around if each.unread)
        return Named(
            Ingredient(written, name, how, food, mentions=mentioned, unread=unread, candidates=candidates), naming
        )

    def _choice(
        self, phrase: Phrase, written: str, forms: list[str], route: str
    ) -> tuple[str | None, str, tuple[str, ...]]:
        """The ingredient and how it was reached, or else the candidates."""
        meanings = [self._meanings[form] for form in forms]
        names = distinct(each for meaning in meanings for each in meaning.ingredients)
        if written in names:
            names = (written,)
        if len(names) == 1 and all(meaning.ingredients for meaning in meanings):
            how = meanings[0].how
            return names[0], ("broader" if how == "broader" else "variety") if route == "part" else route or how, ()
        return (None, "ambiguous", names) if len(names) > 1 else (None, *self._near_misses(phrase, written, forms))

    def _readings(self, phrase: Phrase) -> tuple[list[_Reading], str]:
        """The names that the phrase may stand for, and how they were got."""
        if found := find(phrase, self.known):
            return [(phrase, found)], ""
        if recorded(names_among(phrase)):
            return [], ""
        if mended := self._mended(phrase):
            slip = any(words[at] != phrase[at] for words, found in mended for at in range(found.start, found.end))
            return mended, "typo" if slip else ""
        unmeasured = _without_strange_measure(phrase) or _without_long_measure(phrase)
        if unmeasured and (found := find(unmeasured, self.known)):
            return [(unmeasured, found)], ""
        if found := find_doubled(phrase, self.known):
            return [(phrase, found)], ""
        if found := find_flavoured(phrase, self.known) or find_formed(phrase, self.known):
            return [(phrase, found)], "broader"
        # A name typed alone may be a food that the table lacks. In a recipe's line, an odd word is rarely that.
        if found := find_despite(phrase, self.known):
            before = names_among(phrase[: found.start])
            if len(names_among(phrase)) < len(phrase) or all(map(is_ordinary, before)):
                return [(phrase, found)], "broader" if any(map(may_be_food, before)) else ""
        if (shorter := _without_afterword(phrase)) and (found := find(shorter, self.known)):
            return [(shorter, found)], ""
        return [], ""

    def _form(self, found: Found, phrase: Phrase, line: Sequence[Word]) -> str:
        """The key of the name that was found, or of the food that the rest of the line shows it to mean."""
        meant = sense(found, phrase, line)
        if meant is None:
            return found.key
        own = self._meanings[found.key]
        if meant is lexicon().foods[found.key]:
            return found.key if own.ingredients else name_key(meant.food.name)
        # A vocabulary with pepper and black pepper, but no bell pepper, means the vegetable by "pepper".
        taken = own.how == "exact" and (found.key != "pepper" or self._meanings["blackpepper"].how == "exact")
        if taken and found.key in ("pepper", "redpepper") and (found.key != "pepper" or not self._meanings.of(meant)):
            return found.key
        return name_key(meant.food.name)

    def _around(self, phrase: Phrase, readings: list[_Reading], forms: list[str]) -> list[Mention]:
        """What else a phrase mentions beside the name that was found in it."""
        if not readings:
            return mentions(phrase)
        around: list[Mention] = []
        for (words, found), form in zip(readings, forms, strict=True):
            naming = lexicon().foods.get(form)
            if not naming and self._meanings[form].how != "exact":  # A source's synonym may say more than its food.
                around += [each for each in mentions(words[found.start : found.end]) if not each.unread]
            if not found.whole:
                same = naming.before | naming.after | naming.family if naming else frozenset()
                same = (same - word_list("ingredient")) | word_list("form of plant") | word_list("form of any")
                rest = [*words[: found.start], GAP, *words[found.end :]]
                around += mentions(
                    [GAP if word.stem in same else word for word in rest],
                    of_animal=naming is not None and naming.food.category in _ANIMAL,
                )
            measures = (old for old, new in zip(phrase, words, strict=True) if new.role is Role.MEASURE is not old.role)
            around += [
                Mention(word.text, 0, True)
                for word in measures
                if word.stem == words[phrase.index(word)].stem and not is_ordinary(word)
            ]
        return around

    @cached_property
    def _speller(self) -> Speller:
        around = (word for naming in lexicon().usual.values() for word in (*naming.food.before, *naming.food.after))
        own = (word.stem for words in self._foreign for word in words)
        return Speller(lexicon().stems.union(map(name_key, set(around)), own, word_pairs("implies")))

    def _mended(self, phrase: Phrase) -> list[_Reading]:
        """The readings that come of mending one or two misspelt words."""
        suspects = [at for at, word in enumerate(phrase) if self._speller.is_suspect(word)]
        if not 0 < len(suspects) <= 2:
            return []
        phrases = [phrase]
        for at in suspects:
            guesses = [with_stem(phrase[at], guess) for guess in self._speller.guesses(phrase[at])]
            phrases = [[*words[:at], guess, *words[at + 1 :]] for words in phrases for guess in guesses or [words[at]]]
        return [(words, found) for words in phrases if words != phrase and (found := find(words, self.known))]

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
        near = [each for other in related for each in self._meanings.of(other)]
        kinds = self._by_last_word.get(stems[0], []) if len(stems) == 1 else []
        inside = [
            each
            for length in (2, 1)
            for at in range(len(stems) - length, -1, -1)
            for each in self._meanings["".join(stems[at : at + length])].ingredients
        ]
        alike = []
        is_food = forms or "".join(stems) in lexicon().others
        if not is_food and not inside and any(map(self._speller.is_suspect, phrase)):
            close = process.extract(name, list(self._vocabulary), scorer=fuzz.ratio, limit=3, score_cutoff=72)
            alike = [choice for choice, _, _ in close]
        rivals = distinct(near) if near else kinds
        how = "ambiguous" if len(stems) == 1 and len(rivals) > 1 else "unknown"
        return how, distinct([*near, *kinds, *inside, *alike])[:MAX_CANDIDATES]


def _recorded_name(form: str) -> str | None:
    food = lexicon().foods[form].food if form in lexicon().foods else lexicon().others.get(form)
    return food.name if food else None


def _claimed_form(naming: Naming, diets: Sequence[str]) -> str | None:
    words = [word for diet in diets for word in _CLAIMED_AS.get(diet, (name_key(diet),))]
    forms = (word + form for word in words for each in naming.varieties_up for form in each.names)
    return next((form for form in forms if form in lexicon().foods), None)


def _is_its_essence(naming: Naming, diets: Sequence[str]) -> bool:
    """Whether the diets rule out what the food is, and not just something that is in it."""
    food = naming.food
    essence = {"meat", "fish", "shellfish", "crustacean", "mollusc"} if food.category in _ANIMAL[:2] else set()
    essence |= {"dairy", "egg"} if food.category == _ANIMAL[2] else {food.name}
    return any(DIETS[diet] & essence.intersection(food.contains) for diet in diets)


def _without_strange_measure(phrase: Phrase) -> Phrase | None:
    """The phrase with an unknown word taken as its measure: "3 md onions", "a gob of butter"."""
    at = name_positions(phrase)[0]
    word, following = phrase[at], phrase[at + 1 : at + 2]
    if not following or may_be_food(word) or word.stem in word_list("imitation") or word.stem in word_list("part"):
        return None
    counted = at > 0 and phrase[at - 1].role is Role.NUMBER and all(each.role is not Role.MEASURE for each in phrase)
    short = counted and word.stem not in lexicon().stems and (len(word.text) <= 4 or word.text.endswith("s"))
    if following[0].stem != "of" and not short:
        return None
    joiner = following[0]._replace(role=Role.OF) if following[0].stem == "of" else following[0]
    return [*phrase[:at], word._replace(role=Role.MEASURE), joiner, *phrase[at + 2 :]]


def _without_long_measure(phrase: Phrase) -> Phrase | None:
    """ "A heavy pinch of salt": all up to the "of" is the measure."""
    for at in range(2, len(phrase) - 1):
        if phrase[at].stem == "of" and phrase[at - 1].stem in word_list("measure") and names_among(phrase[at + 1 :]):
            if all(map(is_ordinary, names_among(phrase[: at - 1]))):
                return [*(word._replace(role=Role.PLAIN) for word in phrase[: at + 1]), *phrase[at + 1 :]]
    return None


def _without_afterword(phrase: Phrase) -> Phrase | None:
    """The phrase with plain English at its end set aside: "1 lb beef suitable", "2 eggs right out"."""
    end = len(phrase)
    while end and (phrase[end - 1].role is not Role.NAME or _is_afterword(phrase[end - 1])):
        end -= 1
    if not end or not names_among(phrase[end:]):
        return None
    return [*phrase[:end], *(word._replace(role=Role.PLAIN) for word in phrase[end:])]


def _is_afterword(word: Word) -> bool:
    things = ("product", "dish", "heading", "equipment", "imitation", "part", "measure", "everyday")
    is_thing = may_be_food(word) or word.stem in lexicon().stems or any(word.stem in word_list(each) for each in things)
    return is_ordinary(word) and not is_thing


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))
