"""The shape of an ingredient line: which words are about which food, and which are remarks."""

from collections.abc import Container, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from kg.reading.lexicon import lexicon
from kg.reading.phrases import find, may_be_food, name_positions
from kg.reading.words import Role, Runs, Word, is_participle, join_runs, key, split_words, word_list

MAX_LINE = 1000  # characters

Phrase = list[Word]
_PUNCTUATION = (Role.COMMA, Role.OPEN, Role.CLOSE)
_AND, _OR = Word("and", "and", Role.AND), Word("or", "or", Role.OR)
_COMMA = Word(",", ",", Role.COMMA)


class Wanted(NamedTuple):
    """One food that the line calls for, or several of which the cook picks one."""

    options: list[Phrase]
    equal: bool  # "butter or margarine", as opposed to "1 vanilla pod or 1 tsp extract"


def parse(line: str, known: Container[str], runs: Runs) -> tuple[list[Wanted], list[Word]]:
    """The foods of a line, and all of its words."""
    words = _counting_garlic(_without_heading(join_runs(split_words(line), runs), known))
    clauses, asides = _clauses(words)
    return _needs(_subject(clauses, asides, known), known), words


def in_remarks(words: list[Word], known: Container[str]) -> tuple[list[Wanted], list[Phrase]]:
    """The further foods that a line's remarks call for, and those that they only offer as an alternative.

    "Saffron, soaked in milk" calls for milk. "Ghee (or butter)" and "nuts, such as pecans" offer one.
    """
    needs: list[Wanted] = []
    offers: list[Phrase] = []
    named = offered = False
    for at, word in enumerate(words):
        opens = at > 0 and words[at - 1].role in (Role.COMMA, Role.OPEN, Role.CLOSE)
        offering = word.stem in word_list("example") or (word.role is Role.OR and opens)
        adding = word.stem in word_list("addition") or (word.role is Role.AND and opens)
        if named and (offering or adding):
            remark = list(takewhile(lambda each: each.role not in _PUNCTUATION, words[at + 1 :]))
            remark = without_remark(remark, named=True)
            found = _needs(remark, known) if _names(remark) else []
            if offering or offered:  # What follows an alternative belongs to it: "or milk with lemon juice".
                offers += [phrase for need in found for phrase in need.options]
            elif any(each.role is Role.NUMBER for each in remark) or not _only(_names(remark)[-1:], "packing"):
                needs += [need for need in found if not _only(need.options[0], "part")]
        offered = offered or (named and (offering or word.stem in word_list("condition")))
        named = named or word.role is Role.NAME
    return needs, offers


def _without_heading(words: list[Word], known: Container[str]) -> list[Word]:
    """Leave out "Topping:", alone or before a food, but not the start of "garlic: 2 cloves"."""
    at = next((at for at, word in enumerate(words) if word.text == ":"), None)
    if at is None or any(word.role is Role.NUMBER for word in words[:at]):
        return words
    heading, rest = words[:at], words[at + 1 :]
    food = next(iter(_clauses(rest)[0]), [])
    if not rest:
        return []
    if _only(_names(heading)[-1:], "heading") and key(_names(food + heading)) not in known:
        return words if _names(heading) and _only(food, "part") else rest
    return words


def _counting_garlic(words: list[Word]) -> list[Word]:
    """In "garlic, 2 cloves", the cloves are a measure although a comma parts them from the garlic."""
    stems = [word.stem for word in words]
    if "garlic" not in stems or stems.count("clove") != 1:
        return words
    at = stems.index("clove")
    low, high = sorted((at, stems.index("garlic")))
    counted = any(word.role is Role.NUMBER for word in words[max(at - 2, 0) : at])
    if not counted or any(word.role in (Role.AND, Role.NAME) for word in words[low + 1 : high]):
        return words
    return [*words[:at], words[at]._replace(role=Role.PLAIN), *words[at + 1 :]]


def _names(words: Sequence[Word]) -> list[Word]:
    return [word for word in words if word.role is Role.NAME]


def _only(words: Sequence[Word], listed: str) -> bool:
    return all(word.stem in word_list(listed) for word in words if word.role is Role.NAME)


def _clauses(words: list[Word]) -> tuple[list[Phrase], list[Phrase]]:
    """The stretches between commas, and those in brackets."""
    clauses: list[Phrase] = [[]]
    asides: list[Phrase] = []
    depth = 0
    for word in words:
        if word.role is Role.OPEN:
            depth += 1
            asides.append([])
        elif word.role is Role.CLOSE:
            depth = max(depth - 1, 0)
        elif depth:
            asides[-1].append(word)
        elif word.role is Role.COMMA:
            clauses.append([])
        else:
            clauses[-1].append(word)
    return [clause for clause in clauses if clause], asides


def without_remark(clause: Phrase, named: bool = False) -> Phrase:
    """`clause` up to the word that starts a remark. Before the food is `named`, "about" starts none."""
    for at, word in enumerate(clause):
        if word.role is Role.STOP and (named or word.stem in ("for", "without", "not")):
            if 0 < at < len(clause) - 1 and clause[at - 1].role is clause[at + 1].role is Role.NUMBER:
                continue  # "juice of 2 to 3 limes"
            kept = clause[:at]
            if word.stem == "from" and _names(kept) and _only(kept, "part"):
                return [*kept, word._replace(role=Role.OF), *without_remark(clause[at + 1 :])]
            return kept[:-1] if len(_names(kept)) > 1 and is_participle(kept[-1]) else kept  # "onion studded with"
        named = named or word.role is Role.NAME
    return clause


def _subject(clauses: list[Phrase], asides: list[Phrase], known: Container[str]) -> Phrase:
    """The words that say what the food is."""
    subject: Phrase = []
    for at, clause in enumerate(clauses):
        kept = without_remark(clause)
        subject += kept
        if _names(subject) and not (_only(subject, "adjective") and not find(subject, known)):
            rest = clauses[at + 1 :] if len(kept) == len(clause) else []
            return _specified(subject, [clause[len(kept) :], *clauses[at + 1 :]], asides, known) or _with_notes(
                subject, rest, asides, known
            )
    if _names(subject):
        return subject
    # Nothing but measures and the like. The last may be the food after all: "2 cloves".
    if subject and subject[-1].role is not Role.NUMBER and subject[-1].stem in known:
        return [*subject[:-1], subject[-1]._replace(role=Role.NAME)]
    return next((kept for kept in map(without_remark, asides) if find(kept, known)), [])


def _specified(subject: Phrase, rest: list[Phrase], asides: list[Phrase], known: Container[str]) -> Phrase | None:
    """What the line goes on to name, if that says better what is meant than `subject` does.

    "Nuts, almonds" is almonds, "herbs (dill, mint)" are those two, and "milk, such as oat" is oat milk.
    """
    later = [word for clause in rest if clause for word in (_COMMA, *clause)][1:]
    if not asides and not _names(later):
        return None
    found = find(subject, known)
    general = lexicon().foods.get(found.key) if found else None
    for note in (later, *asides):
        start = next((at + 1 for at, word in enumerate(note) if word.stem in word_list("example")), 0)
        items = _listed(note[start:])
        if not items or (_names(note[:start]) and general is None):
            continue
        first = list(takewhile(lambda word: word.role not in (Role.AND, Role.OR), items))
        joined = lexicon().foods.get(key([*_names(first), *_names(subject)[-1:]]))
        if start and general and joined and general not in joined.varieties_up:
            return [*items, _names(subject)[-1]]
        named = find(first, known)
        specific = lexicon().foods.get(named.key) if named else None
        if not specific:
            continue
        if general and general in specific.ancestors and (general.food.group or (note is later and not start)):
            return items
        # An unknown name with a known one beside it: "chana atta (chickpea flour)", but not "zorb sauce (chicken)".
        translated = note is not later or start
        if not found and translated and not _only(first, "part") and not any(map(may_be_food, _names(subject))):
            return items
    return None


def _listed(words: Phrase) -> Phrase:
    """A list up to its first remark, with "and" or "or" for its commas."""
    kept = without_remark(words, named=True)
    if not kept or kept[0].role in (Role.OR, Role.AND):
        return []
    joiner = _OR if any(word.role is Role.OR for word in kept) else _AND
    return [joiner if word.role is Role.COMMA else word for word in kept if word.stem != "etc"]


def _with_notes(subject: Phrase, rest: list[Phrase], asides: list[Phrase], known: Container[str]) -> Phrase:
    """Take in what follows if it changes the food ("milk, coconut") or goes on with a list ("salt, pepper")."""
    for remark in (*rest[:1], *asides):
        note = list(takewhile(lambda word: word.role is not Role.OR, remark))  # "milk (coconut or almond)"
        if 0 < len(note) == len(_names(note)) and not _only(note, "part"):
            named = name_positions(subject)
            if _only(note, "imitation") or key([*note, *_names(subject)]) in known:
                return [*subject[: named[0]], *note, *subject[named[0] :]]
            if _only(note, "product") and key([*_names(subject), *note]) in known:  # "chicken, broth"
                return [*subject[: named[-1] + 1], *note]
    listed: list[Phrase] = []
    for clause in rest:
        kept = without_remark(clause, named=True)
        # "spread on a plate" is an instruction, and "pepper to taste" is not.
        instruction = len(kept) < len(clause) and clause[len(kept)].stem not in ("to", "for", "as")
        if instruction or not _continues_list(kept, known, opening=not listed):
            break
        listed.append(kept)
        if len(kept) < len(clause):
            break
    joiner = _OR if any(word.role is Role.OR for clause in listed for word in clause) else _AND
    return subject + [word for clause in listed for word in (joiner, *clause)]


def _continues_list(clause: Phrase, known: Container[str], opening: bool) -> bool:
    if not clause or clause[-1].role is not Role.NAME or _only(clause, "part"):
        return False
    if clause[0].role in (Role.AND, Role.OR):
        return not opening
    end = next((at for at, word in enumerate(clause) if word.role in (Role.AND, Role.OR)), len(clause))
    return find(clause[:end], known) is not None


def _needs(subject: Phrase, known: Container[str]) -> list[Wanted]:
    parts: list[Phrase] = [[]]
    joiners: list[Role] = []
    for word in _turn_of(subject):
        if word.role not in (Role.AND, Role.OR):
            parts[-1].append(word)
        elif _names(parts[-1]):
            parts.append([])
            joiners.append(word.role)
    if not _names(parts[-1]):
        parts.pop()
    parts = [_settle(part) for part in parts]
    for at in range(len(parts) - 2, -1, -1):
        first, second = parts[at : at + 2]
        shared = _share_noun(first, second, known)
        if shared and (joiners[at] is Role.OR or find(shared, lexicon().foods)):  # "lemon and lime juice"
            parts[at] = shared
        elif shared and not (find(first, known) and find(second, known)):  # "tomato and basil soup"
            parts[at : at + 2] = [[*first, _AND._replace(role=Role.NAME), *second]]
            del joiners[at]
    needs: list[Wanted] = []
    for part, joiner in zip(parts, [Role.AND, *joiners], strict=False):
        if needs and _only(part, "part") and not find(part, known):
            continue  # "lemon zest and juice"
        if joiner is Role.AND:
            needs.append(Wanted([part], True))
        else:
            measured = any(word.role in (Role.NUMBER, Role.MEASURE) for word in part)
            needs[-1] = Wanted([*needs[-1].options, part], needs[-1].equal and not measured)
    return needs


def _share_noun(first: Phrase, second: Phrase, known: Container[str]) -> Phrase | None:
    """`first` with the noun that it borrows, as in "chicken or beef stock", or None if it stands alone."""
    own, other = _names(first), _names(second)
    adjective = _only(first, "adjective") and not find(first, known)
    if own[-1].stem == other[-1].stem or (len(other) < 2 and not adjective):
        return None
    endings = [other[at:] for at in range(1, min(len(other), 4))] + ([other] if adjective else [])
    for ending in endings:
        if key(own + ending) in lexicon().foods or (adjective and find(first + ending, known)):
            return first + ending
    if any(word.role in (Role.NUMBER, Role.MEASURE) for word in second[: name_positions(second)[0]]):
        return None
    made = _only(other[-1:], "product") or (other[0].stem in known and not find(second, known))
    alone = _only(own[-1:], "product") or _only(own[-1:], "staple")
    return [*first, other[-1]] if adjective or (made and not alone) else None


def _turn_of(words: Phrase) -> Phrase:
    """Read "leg of lamb" as "lamb leg". For "juice of 1 lemon", the cook needs the lemon."""
    for at, word in enumerate(words):
        if word.role is Role.OF and (parts := _names(words[:at])):
            rest = words[at + 1 :]
            if not _only(parts, "part") or not _names(rest):
                break
            end = name_positions(rest)[0]
            counted = any(before.role is Role.NUMBER or before.stem == "half" for before in rest[:end])
            canned = any(before.stem in ("can", "tin", "jar") for before in rest[:end])  # "liquid from a can of"
            if len(parts) > 1 or (counted and not canned):
                return rest
            while end < len(rest) and rest[end].role is Role.NAME:
                end += 1
            return [*rest[:end], *parts, *rest[end:]]
    return words


def _settle(words: Phrase) -> Phrase:
    """Decide the words whose role depends on where they stand."""
    named = name_positions(words)
    if any(word.stem.startswith("garl") for word in words):
        words = [word._replace(role=Role.PLAIN) if word.stem == "clove" else word for word in words]
        named = name_positions(words) or named
    settled = words[: named[0] + 1]
    for at, (previous, word) in enumerate(pairwise(words[named[0] :]), named[0] + 1):
        last = at == len(words) - 1
        if (
            (word.role is Role.MEASURE and previous.role is not Role.NUMBER)  # "peanut butter cups"
            or (word.stem in ("style", "type") and at > named[-1])  # "chicken-style pieces"
            or (word.role is Role.OF and at < named[-1])  # "cream of celery soup"
            or (word.role is Role.NUMBER and last and word.text.isdigit() and previous.role is Role.NAME)  # "red 40"
        ):
            word = word._replace(role=Role.NAME)
        settled.append(word)
    return settled
