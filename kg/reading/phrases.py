"""Finding the one name that accounts for every word of a phrase."""

from collections.abc import Callable, Container, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from kg.reading.lexicon import Naming, lexicon
from kg.reading.words import Role, Word, is_participle, key, singular, word_list

MAX_NAME_WORDS = 12
MAX_STRANGE_WORDS = 3
_PLANTS = ("vegetable", "fruit", "herb", "spice", "nut and seed", "drink")
_REACH = 3  # how many words of preparation, on either side, may turn out to belong to the name


class Found(NamedTuple):
    key: str
    start: int
    end: int
    whole: bool  # False if words for a variety or a part were set aside


def name_positions(words: Sequence[Word]) -> list[int]:
    return [at for at, word in enumerate(words) if word.role is Role.NAME]


def find(words: Sequence[Word], known: Container[str]) -> Found | None:
    """The longest known name in `words`, provided that each word outside it leaves that food what it is."""
    return _first(words, known, _harmless)


def find_flavoured(words: Sequence[Word], known: Container[str]) -> Found | None:
    """A food that comes in flavours, whatever food it is flavoured with: "quince jam", "spinach tortilla"."""
    return _first(words, known, _flavoured)


def find_despite(words: Sequence[Word], known: Container[str]) -> Found | None:
    """A food after words that are no food, such as a maker or a cultivar: "2 Crispin apples", but not "shea butter"."""
    return _first(words, known, _sturdy)


def find_formed(words: Sequence[Word], known: Container[str]) -> Found | None:
    """A plain food in a form that the table has no name for: "tamarind powder", "pork ear"."""
    return _first(words, known, _formed)


def find_doubled(words: Sequence[Word], known: Container[str]) -> Found | None:
    """A food that is named twice over, by its more exact name: "squab pigeon", "arborio risotto rice"."""
    named, foods = name_positions(words), lexicon().foods
    for cut in named[1 : MAX_STRANGE_WORDS + 1]:
        first, second = find(words[:cut], foods), find(words[cut:], foods)
        if first and second and first.key in known:
            one, other = foods[first.key], foods[second.key]
            exact = first if one is other or other in one.ancestors else second if one in other.ancestors else None
            if exact:
                return Found(exact.key, first.start, cut + second.end, first.whole and second.whole)
    return None


def _first(
    words: Sequence[Word], known: Container[str], accepts: Callable[[Naming, list[Word], list[Word]], bool]
) -> Found | None:
    named = name_positions(words)
    if len(named) > MAX_NAME_WORDS:
        return None
    if len(named) == 1 and named[0] == len(words) - 1 and (not named[0] or is_quantity(words, named[0] - 1)):
        return Found(words[-1].stem, named[0], len(words), True) if words[-1].stem in known else None
    ends: set[int] = set()
    for found in _candidates(words, named, known):
        if found.whole and found.end - found.start == len(named):  # Most names are just that.
            naming = lexicon().foods.get(found.key)
            return _narrowed(found, naming, words) if naming else found
        before = [words[at] for at in named if at < found.start]
        after = [words[at] for at in named if at >= found.end]
        naming = lexicon().foods.get(found.key)
        if naming and accepts is not _harmless:
            if found.end in ends:
                continue  # Whatever "zorb baking soda" is, it is no soda.
            ends.add(found.end)
        if naming is None:
            if all(_is_state(word) for word in before) and all(map(_is_afterthought, after)):
                return found
            continue
        if found.whole or accepts(naming, before, after):
            return _trimmed(found, naming, words) or _narrowed(found, naming, words)
    return None


def _candidates(words: Sequence[Word], named: list[int], known: Container[str]) -> Iterator[Found]:
    """Each known name in `words`: the longest first, and of two as long, the later."""
    count = len(named)
    for length in range(count, 0, -1):
        for first in range(count - length, -1, -1):
            last = first + length - 1
            left, right = named[first - 1] + 1 if first else 0, named[last + 1] if last + 1 < count else len(words)
            for start, end in _spans(words, left, named[first], named[last] + 1, right):
                form = key(words[start:end])
                if form not in known and (start, end) == (named[first], named[last] + 1):
                    form = key(words[at] for at in named[first : last + 1])  # "red seeded pepper"
                if form in known:
                    yield Found(form, start, end, length == count)


def _spans(words: Sequence[Word], left: int, start: int, end: int, right: int) -> list[tuple[int, int]]:
    """`start` to `end` with and without its neighbours, widest first, so that "ground beef" comes before "beef"."""
    if end == right and (start == left or is_quantity(words, start - 1)):
        return [(start, end)]
    first = start
    while first > max(left, start - _REACH) and not is_quantity(words, first - 1):
        first -= 1
    return [(a, b) for a in range(first, start + 1) for b in range(min(right, end + _REACH), end - 1, -1)]


def is_quantity(words: Sequence[Word], at: int) -> bool:
    """Such a word never joins a name: "a corn cob" has no acorn, and "200 gram flour" no gram flour."""
    counted = at > 0 and words[at - 1].role is Role.NUMBER
    return len(words[at].stem) < 3 or (counted and words[at].role is Role.MEASURE)


def _trimmed(found: Found, naming: Naming, words: Sequence[Word]) -> Found | None:
    """The usual name alone, if the words around it add nothing: "natural yogurt" is yogurt."""
    named = [at for at in range(found.start, found.end) if words[at].role is Role.NAME]
    form = key(words[at] for at in named)
    if form == found.key or form != next(iter(naming.names)) or form in word_list("unclear"):
        return None
    return Found(form, named[0], named[-1] + 1, found.whole)


def _narrowed(found: Found, naming: Naming, words: Sequence[Word]) -> Found:
    """The variety that an earlier word makes of it: "Italian sweet sausage", "ground lean beef"."""
    foods = lexicon().foods
    for at in range(found.start - 2, -1, -1):
        variety = foods.get(form := words[at].stem + found.key)
        if variety and naming in variety.varieties_up[1:] and not is_quantity(words, at):
            return found._replace(key=form)
    return found


def _is_state(word: Word) -> bool:
    return word.stem in word_list("state") or word.stem in word_list("maker")


def _is_afterthought(word: Word) -> bool:
    return word.stem.isdigit() or (word.stem in word_list("state") and word.stem.endswith(("ed", "roast")))


def _fits_before(naming: Naming, word: Word) -> bool:
    return (
        _is_state(word)
        or word.stem in word_list("quality")
        or (word.stem in word_list("origin") and word_list("fragile").isdisjoint(naming.names))
        or word.stem in naming.before
        or word.stem in naming.family
        or word.stem in naming.parts
    )


def _fits_after(naming: Naming, after: list[Word]) -> bool:
    for at, word in enumerate(after):
        if word.stem in naming.after or word.stem in naming.family or _is_afterthought(word):
            continue
        if word.stem == "pepper" and any(form.endswith("chili") for form in naming.names):
            continue
        if naming.food.name.endswith(f" {word.stem}"):  # "kalonji seeds" are nigella seeds
            continue
        if word.stem not in word_list("trailing"):
            # "onion softened gently" goes on to say what to do with it, and "honey glazed ham" does not.
            return is_participle(word) and not any(map(may_be_food, after[at + 1 :]))
    return True


def says_nothing(word: Word) -> bool:
    """Whether a word is plain English that is in no food's name, so that a remark of such words needs no reading."""
    return word.stem in _idle_words()


@cache
def _idle_words() -> frozenset[str]:
    meaningful = (word_list(name) for name in ("also food", "unlisted food", "class", "imitation", "adjective", "part"))
    return word_list("english").difference(lexicon().stems, lexicon().foods, lexicon().others, *meaningful)


def may_be_food(word: Word) -> bool:
    return word.stem in lexicon().foods or word.stem in word_list("product") or word.stem in word_list("fragile")


def _harmless(naming: Naming, before: list[Word], after: list[Word]) -> bool:
    return all(_fits_before(naming, word) for word in before) and _fits_after(naming, after)


def _is_listed(naming: Naming, listed: str) -> bool:
    return any(form in word_list(listed) for each in (naming, *naming.ancestors) for form in each.names)


def _flavoured(naming: Naming, before: list[Word], after: list[Word]) -> bool:
    stems = [word.stem for word in before]
    if not _fits_after(naming, after) or not word_list("imitation").isdisjoint(stems):
        return False
    if not _is_listed(naming, "flavoured"):
        # "honey glazed ham" and "sage rubbed pork": the participle says that the food before it was only added.
        added = [at for at, word in enumerate(before) if word.stem in word_list("added")]
        return bool(added) and _harmless(naming, before[added[-1] + 1 :], after)
    if _is_listed(naming, "imitated") and not word_list("plant base").isdisjoint(stems):
        return False  # "almond yogurt", "lentil pasta"
    return any(word in lexicon().stems for word in stems)


def _formed(naming: Naming, before: list[Word], after: list[Word]) -> bool:
    food = naming.food
    forms = word_list("form of any")
    if food.category in _PLANTS and not food.group:
        forms |= word_list("form of plant")
    elif food.category in ("meat", "seafood"):
        forms |= word_list("form of animal")
    rest = [word for word in after if word.stem not in forms]
    return len(rest) < len(after) and _harmless(naming, before, rest)


def _sturdy(naming: Naming, before: list[Word], after: list[Word]) -> bool:
    strange = [word for word in before if not _fits_before(naming, word)]
    if len(strange) > MAX_STRANGE_WORDS or not _fits_after(naming, after):
        return False
    if any(word.stem in word_list("imitation") for word in strange):
        return False
    if _is_listed(naming, "imitated") and any(word.stem in word_list("plant base") for word in strange):
        return False
    if all(map(_is_adjective, strange)):
        return True
    return word_list("fragile").isdisjoint(naming.names) and not naming.food.group


def _is_adjective(word: Word) -> bool:
    """Such a word leaves any food what it is: "fizzy beer", "whipped butter"."""
    if may_be_food(word):
        return False
    return is_participle(word) or word.stem in word_list("origin") or word.stem in word_list("describing")


def naming_positions(words: Sequence[Word], found: Found | None) -> list[int]:
    """Where the words stand that name the food."""
    return [
        at
        for at, word in enumerate(words)
        if word.role is Role.NAME or (found and found.start <= at < found.end and word.stem and word.stem in found.key)
    ]


def food_name(words: Sequence[Word], positions: Sequence[int]) -> str:
    """The words that name the food, as written, with the last in the singular."""
    kept = [words[at].text for at in positions]
    return " ".join([*kept[:-1], singular(kept[-1])]) if kept else ""
