"""From a line as people write it to the ingredients of a vocabulary."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from rapidfuzz import fuzz, process

from kg.reading.grammar import MAX_LINE, Phrase, in_remarks, parse
from kg.reading.lexicon import lexicon
from kg.reading.phrases import (
    MAX_NAME_WORDS,
    Found,
    find,
    find_despite,
    find_flavoured,
    food_name,
    may_be_food,
    name_positions,
)
from kg.reading.senses import sense
from kg.reading.synonyms import Meanings
from kg.reading.typos import Speller
from kg.reading.words import Role, Word, key, name_key, runs_of, split_words, with_stem, word_list, word_pairs
from kg.reading.written import mentions
from kg.text import canonical

if TYPE_CHECKING:
    from kg.tables import Dataset

MAX_CANDIDATES = 5
_GAP = Word(",", ",", Role.COMMA)


@dataclass(frozen=True)
class Match:
    """How a line was read. `written` and `lacking` hold the usual names of the table of foods."""

    ingredient: str | None  # None if the food is unknown or ambiguous
    candidates: tuple[str, ...] = ()  # the rivals if ambiguous, near misses if unknown, or the line's alternatives
    name: str = ""  # the food in the line's own words, without quantity and preparation
    how: str = "empty"  # exact, synonym, variety, broader, typo; or ambiguous, unknown, empty
    _: KW_ONLY
    ingredients: tuple[str, ...] = field(default=(), compare=False)  # every ingredient that the line names
    written: tuple[str, ...] = field(default=(), compare=False)  # every food in it, whatever it was read as
    unread: tuple[str, ...] = field(default=(), compare=False)  # words that may be a food that the table lacks
    lacking: tuple[str, ...] = field(default=(), compare=False)  # foods that it calls for and the vocabulary lacks


class _Line(NamedTuple):
    needs: list[tuple[list[Match], bool]]  # the options for each food of the subject, and whether they rank equal
    extras: Sequence[Sequence[Match]] = ()  # likewise for the foods that remarks call for
    remarks: Match = Match(None)  # what else the remarks mention


class Matcher:
    """Matches a line only if its words leave the food what it is, so "peanut butter" is never butter.

    `in_use` holds the ingredients that are in recipes: of two names for one food, it is preferred.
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
        self._meanings = Meanings(self._vocabulary, synonyms, None if in_use is None else frozenset(in_use), source)
        self._known = self._meanings.keys
        names = (name for own in self._vocabulary for name in (own, *synonyms.get(own, ())))
        self._foreign = [split_words(name) for name in names if name_key(name) not in lexicon().foods]
        self._runs = runs_of(self._foreign, lexicon().runs)

    @classmethod
    def of(cls, dataset: "Dataset", in_use: Collection[str] | None = None) -> "Matcher":
        """The matcher for a data set. `in_use` is needed only if it comes without its recipes."""
        if in_use is None and dataset.recipes:
            in_use = {name for recipe in dataset.recipes for name in recipe.ingredients}
        return cls(dataset.ingredients, dataset.synonyms, in_use=in_use, source=dataset.name)

    def match(self, line: str) -> Match:
        """The one ingredient that the line stands for. A line that lists several is ambiguous."""
        needs, extras, remarks = self._read(line)
        groups = [*(options for options, _ in needs), *extras]
        everything = [*(match for options in groups for match in options), remarks]
        return _covering(_one(needs), everything, [_chosen(options) for options in groups])

    def match_all(self, line: str) -> tuple[Match, ...]:
        """A match for each food that the line calls for, and at least one.

        Of "butter or margarine", the first that the vocabulary has is taken.
        """
        needs, extras, remarks = self._read(line)
        groups: dict[str, list[Match]] = {}
        for options in (*(options for options, _ in needs), *extras):
            chosen = _chosen(options)
            groups.setdefault(chosen.ingredient or chosen.name, [chosen]).extend(options)
        matches: list[Match] = []
        for chosen, *options in groups.values() or [[Match(None)]]:
            rivals = [each.ingredient for each in options if each.ingredient and each.ingredient != chosen.ingredient]
            first = replace(chosen, candidates=_distinct([*rivals, *chosen.candidates])) if rivals else chosen
            matches.append(_covering(first, [chosen, *options, *([] if matches else [remarks])], [chosen]))
        return tuple(matches)

    def _read(self, line: str) -> _Line:
        text = canonical(line)
        name = text if text in self._vocabulary else self._exact.get(text.upper().casefold())
        if name is not None:
            twin = self._meanings.twin(name)
            how = "exact" if twin == name else "synonym"
            written = _recorded(name_key(name))
            return _Line([([Match(twin, (), canonical(name), how, ingredients=(twin,), written=written)], True)])
        if len(text) > MAX_LINE:
            return _Line([([Match(None, (), "", "unknown", unread=(f"{text[:20]}…",))], True)])
        needs, words = parse(text, self._known, self._runs)
        phrases = [phrase for need in needs for phrase in need.options]
        subject = [([self._match(phrase, words) for phrase in options], equal) for options, equal in needs]
        rest = _outside(words, phrases)
        whole = _recorded(key(words))
        if all(word.role is not Role.NAME for word in rest):
            return _Line(subject, (), Match(None, written=whole))
        further, offers = in_remarks(words, self._known)
        extras = [
            options
            for need in further
            if (options := [self._match(each, each) for each in need.options if find(each, self._known)])
        ]
        offered = [self._offer(phrase, phrases) for phrase in offers]
        foods, unread = mentions(rest)
        remarks = Match(
            None,
            ingredients=tuple(name for match in offered for name in match.ingredients),
            written=(*whole, *foods, *(name for match in offered for name in match.written)),
            unread=tuple(word for word in unread if name_key(word) not in self._known),
        )
        return _Line(subject, extras, remarks)

    def _offer(self, phrase: Phrase, subject: list[Phrase]) -> Match:
        """An alternative in a remark, which may leave out the noun: "chicken stock (or vegetable)"."""
        for noun in ([each[name_positions(each)[-1]]] for each in subject[-1:]):
            if (found := find([*phrase, *noun], self._known)) and found.whole:
                return self._match([*phrase, *noun], phrase)
        return self._match(phrase, phrase) if find(phrase, self._known) else Match(None)

    def _match(self, phrase: Phrase, line: list[Word]) -> Match:
        readings, route = self._readings(phrase)
        name = food_name(phrase, readings[0][1] if readings and route != "typo" else None)
        forms = [self._form(found, words, line) for words, found in readings]
        if readings and route != "typo" and forms != [readings[0][1].key]:
            name = lexicon().foods[forms[0]].food.name
        written, unread = self._mentions(phrase, readings, forms)
        meanings = [self._meanings[form] for form in forms]
        ingredients = _distinct(each for meaning in meanings for each in meaning.ingredients)
        if name in ingredients:
            ingredients = (name,)
        if len(ingredients) == 1 and all(meaning.ingredients for meaning in meanings):
            how = meanings[0].how
            how = route or (how if readings[0][1].whole or how == "broader" else "variety")
            return Match(ingredients[0], (), name, how, ingredients=ingredients, written=written, unread=unread)
        how = "ambiguous"
        if len(ingredients) < 2:
            ingredients, how = self._near_misses(phrase, name, forms)
        if how == "ambiguous":
            written = _distinct([*written, *(food for each in ingredients for food in _recorded(name_key(each)))])
        foods = [lexicon().foods[form].food for form in forms if form in lexicon().foods]
        lacking = (foods[0].name,) if len(set(foods)) == 1 and not foods[0].group and how == "unknown" else ()
        return Match(None, ingredients, name, how, written=written, unread=unread, lacking=lacking)

    def _readings(self, phrase: Phrase) -> tuple[list[tuple[Phrase, Found]], str]:
        """The names that the phrase may stand for, each with the words as they were taken, and how they were got."""
        if found := find(phrase, self._known):
            return [(phrase, found)], ""
        if mended := self._mended(phrase):
            slip = any(words[at] != phrase[at] for words, found in mended for at in range(found.start, found.end))
            return mended, "typo" if slip else ""
        unmeasured = _without_strange_measure(phrase)
        if unmeasured and (found := find(unmeasured, self._known)):
            return [(unmeasured, found)], ""
        if found := find_flavoured(phrase, self._known):
            return [(phrase, found)], "broader"
        # A name typed alone may be a food that the table lacks. In a recipe's line, an odd word is rarely that.
        if any(word.role is not Role.NAME for word in phrase) and (found := find_despite(phrase, self._known)):
            return [(phrase, found)], ""
        return [], ""

    def _form(self, found: Found, phrase: Phrase, line: list[Word]) -> str:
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

    def _mentions(
        self, phrase: Phrase, readings: list[tuple[Phrase, Found]], forms: list[str]
    ) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The foods that a phrase mentions, and its words that may be others."""
        recorded = _recorded(key(word for word in phrase if word.role is Role.NAME))
        if not readings:
            foods, unread = mentions(phrase)
            return _distinct([*recorded, *foods]), () if recorded else tuple(unread)
        foods, unread = [], []
        for (words, found), form in zip(readings, forms, strict=True):
            naming = lexicon().foods.get(form)
            if naming:
                foods.append(naming.food.name)
            elif self._meanings[form].how != "exact":  # A source's synonym may say more than its ingredient does.
                foods += _recorded(form) or mentions(words[found.start : found.end])[0]
            if not found.whole:
                same = naming.before | naming.after | naming.family if naming else frozenset()
                same -= word_list("ingredient")
                around = [*words[: found.start], _GAP, *words[found.end :]]
                more, strange = mentions([_GAP if word.stem in same else word for word in around])
                foods += [*more, *recorded]
                unread += strange
        if not lexicon().foods.keys() & forms:
            foods += recorded
        return _distinct(foods), _distinct(unread)

    @cached_property
    def _speller(self) -> Speller:
        around = (word for naming in lexicon().usual.values() for word in (*naming.food.before, *naming.food.after))
        own = (word.stem for words in self._foreign for word in words)
        return Speller(lexicon().stems.union(map(name_key, set(around)), own, word_pairs("implies")))

    def _mended(self, phrase: Phrase) -> list[tuple[Phrase, Found]]:
        """The readings that come of mending one or two misspelt words."""
        suspects = [at for at, word in enumerate(phrase) if self._speller.is_suspect(word)]
        if not 0 < len(suspects) <= 2:
            return []
        phrases = [phrase]
        for at in suspects:
            guesses = [with_stem(phrase[at], guess) for guess in self._speller.guesses(phrase[at])]
            phrases = [[*words[:at], guess, *words[at + 1 :]] for words in phrases for guess in guesses or [words[at]]]
        return [(words, found) for words in phrases if words != phrase and (found := find(words, self._known))]

    @cached_property
    def _by_last_word(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for name in sorted(self._vocabulary, key=len):
            if len(words := split_words(name)) > 1:
                names.setdefault(words[-1].stem, []).append(name)
        return names

    def _near_misses(self, phrase: Phrase, name: str, forms: list[str]) -> tuple[tuple[str, ...], str]:
        """The ingredients that may have been meant, and whether that makes the phrase ambiguous or unknown."""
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
            close = process.extract(name, self._vocabulary.keys(), scorer=fuzz.ratio, limit=3, score_cutoff=72)
            alike = [choice for choice, _, _ in close]
        rivals = _distinct(near) if near else kinds
        how = "ambiguous" if len(stems) == 1 and len(rivals) > 1 else "unknown"
        return _distinct([*near, *kinds, *inside, *alike])[:MAX_CANDIDATES], how


def _recorded(form: str) -> tuple[str, ...]:
    """The usual name of the table's record with this key, if there is one."""
    food = lexicon().foods[form].food if form in lexicon().foods else lexicon().others.get(form)
    return (food.name,) if food else ()


def _without_strange_measure(phrase: Phrase) -> Phrase | None:
    """The phrase with an unknown word taken as its measure: "3 md onions", "a gob of butter"."""
    at = name_positions(phrase)[0]
    word, following = phrase[at], phrase[at + 1 : at + 2]
    if not following or may_be_food(word) or word.stem in word_list("imitation") or word.stem in word_list("part"):
        return None
    rest = phrase[at + 1 :]
    if following[0].stem == "of":
        return [*phrase[:at], word._replace(role=Role.MEASURE), *rest[1:]]
    counted = at > 0 and phrase[at - 1].role is Role.NUMBER and all(each.role is not Role.MEASURE for each in phrase)
    if counted and word.stem not in lexicon().stems and (len(word.text) <= 4 or word.text.endswith("s")):
        return [*phrase[:at], word._replace(role=Role.MEASURE), *rest]
    return None


def _outside(words: list[Word], phrases: list[Phrase]) -> list[Word]:
    """The line with a gap for each word that names a food in one of the phrases."""
    taken = Counter(word.stem for phrase in phrases for word in phrase if word.role is Role.NAME)
    rest = []
    for word in words:
        rest.append(_GAP if taken.get(word.stem) else word)
        if rest[-1] is _GAP:
            taken[word.stem] -= 1
    return rest


def _one(needs: list[tuple[list[Match], bool]]) -> Match:
    """The one ingredient that the subject of a line stands for, or why there is none."""
    matches = [match for options, equal in needs for match in (options if equal else options[:1])]
    if len({match.ingredient or match.name for match in matches}) <= 1:
        return matches[0] if matches else Match(None)
    if len(needs) == 1 and len({match.ingredient for match in matches} - {None}) == 1 and matches[0].ingredient:
        return matches[0]
    known = _distinct(name for match in matches for name in match.ingredients or match.candidates)
    name = " and ".join(options[0].name for options, _ in needs)
    return Match(None, known, name, "ambiguous" if any(match.how != "unknown" for match in matches) else "unknown")


def _chosen(options: Sequence[Match]) -> Match:
    return next((match for match in options if match.how != "unknown"), options[0])


def _covering(match: Match, parts: Sequence[Match], chosen: Sequence[Match]) -> Match:
    """`match` with all that `parts` name, and all that the `chosen` ones lack."""
    return Match(
        match.ingredient,
        match.candidates,
        match.name,
        match.how,
        ingredients=_distinct([name for part in parts for name in part.ingredients]),
        written=_distinct([name for part in parts for name in part.written]),
        unread=_distinct([word for part in parts for word in part.unread]),
        lacking=_distinct([name for part in chosen for name in part.lacking]),
    )


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))
