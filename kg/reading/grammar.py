"""The shape of an ingredient line: which words are its subject, and what its remarks call for."""

import re
from collections.abc import Container
from itertools import takewhile

from kg.reading.choices import AND, LISTED_OR, OR, Phrase, Wanted, wanted_in
from kg.reading.lexicon import lexicon
from kg.reading.phrases import find, may_be_food, name_positions, says_nothing
from kg.reading.words import (
    Role,
    Runs,
    Word,
    all_listed,
    is_participle,
    join_runs,
    key,
    names_among,
    split_words,
    word_list,
)

MAX_LINE = 1000  # characters

PUNCTUATION = (Role.COMMA, Role.OPEN, Role.CLOSE)
_LETTERS = {
    **{Role.NAME: "n", Role.NUMBER: "1", Role.MEASURE: "m", Role.PLAIN: "p", Role.STOP: "s", Role.OF: "f"},
    **{Role.AND: "&", Role.OR: "/", Role.COMMA: ",", Role.OPEN: "(", Role.CLOSE: ")"},
}
_PLAIN_LINE = re.compile(
    r"(?P<subject>(?P<amount>[1mpf/&]*+)(?P<aside>(?:\([1mps/,]*\))?)[1mpf]*+(?P<name>n++)p*+)(?:,[^n]*|\([^n()]*\)(?:,[^n]*)?)?"
)
_COMMA = Word(",", ",", Role.COMMA)


def parse(line: str, known: Container[str], runs: Runs) -> tuple[list[Wanted], list[Word]]:
    """The foods of a line's subject, and all of its words."""
    return parse_words(join_runs(split_words(line), runs), known)


def parse_words(words: list[Word], known: Container[str]) -> tuple[list[Wanted], list[Word]]:
    texts = [word.text for word in words]
    if ":" in texts:
        words = _without_labels(words, known)
    if "garlic" in texts and any(word.stem == "garlic" for word in words):
        words = _counting_garlic(words)
    if plain := _plain_subject(words):
        return [Wanted([plain], True)], words
    subject = _subject(*_clauses(words), known)
    return wanted_in(subject, known) if subject else [], words


def _plain_subject(words: list[Word]) -> Phrase | None:
    """The quick way for most lines: an amount, a name, and a remark that names nothing."""
    found = _PLAIN_LINE.fullmatch("".join([_LETTERS[word.role] for word in words]))
    if not found:
        return None
    start, end = found.span("name")
    if all_listed(words[start:end], "adjective") or "clove" in [word.stem for word in words[start:end]]:
        return None
    outside = [*words[: found.end("amount")], *words[found.end("aside") : found.end("subject")]]
    return [word for word in outside if word.role is not Role.OR and word.role is not Role.AND]


def is_for_heading(words: list[Word]) -> bool:
    """ "For the filling" and "for sauce", but not "for the topping, almonds" or "for brushing with butter"."""
    if len(words) < 2 or words[0].stem != "for":
        return False
    if any(word.role in (Role.COMMA, Role.NUMBER) or word.stem in word_list("heading") for word in words[:-2]):
        return False
    last, before = words[-1].stem, words[-2].stem
    return last in word_list("heading") or (words[1].stem == "the" and before not in word_list("heading"))


def _without_labels(words: list[Word], known: Container[str]) -> list[Word]:
    """Leave out "Topping:", alone or before a food, but not the start of "garlic: 2 cloves"."""
    at = next(at for at, word in enumerate(words) if word.text == ":")
    label, rest = words[:at], words[at + 1 :]
    if any(word.role is Role.NUMBER for word in label):
        return words
    if not rest:
        return []
    food = next(iter(_clauses(rest)[0]), [])
    named = names_among(label)
    is_label = all_listed(named[-1:], "heading") or label[0].stem == "for"
    if is_label and key(names_among(food + label)) not in known and not (named and all_listed(food, "part")):
        # "Peanut sauce: 2 tbsp soy" is about soy, and still mentions peanut.
        is_food = len(named) > 1 and key(named) in known
        others = [word for word in named if is_food or word.stem not in word_list("heading")]
        words = [*rest, _COMMA, Word("for", "for", Role.STOP), *others] if others else rest
    return [
        word
        for before, word, following in zip([OR, *words], words, [*words[1:], _COMMA], strict=False)
        if not (before.role is Role.COMMA and word.stem in word_list("heading") and following.text == ":")
    ]


def _counting_garlic(words: list[Word]) -> list[Word]:
    """In "garlic, 2 cloves" and "garlic, cloves separated", the cloves are the garlic's."""
    stems = [word.stem for word in words]
    garlic = stems.index("garlic")
    kept = list(words)
    for at in (at for at, stem in enumerate(stems) if stem == "clove"):
        between = words[min(at, garlic) + 1 : max(at, garlic)]
        counted = any(word.role is Role.NUMBER for word in words[max(at - 3, 0) : at])
        is_own = counted and not any(word.role in (Role.AND, Role.NAME) for word in between)
        prepared = at > garlic and at + 1 < len(words) and words[at + 1].role in (Role.PLAIN, Role.NAME)
        if is_own or prepared or (at > garlic and stems[at - 1] in ("into", "the", "individual")):
            kept[at] = words[at]._replace(role=Role.PLAIN)
    return kept


def _clauses(words: list[Word]) -> tuple[list[Phrase], list[Phrase]]:
    """The stretches between commas, and those in brackets."""
    clauses: list[Phrase] = [[]]
    asides: list[Phrase] = []
    depth = 0
    for word in words:
        role = word.role
        if role not in PUNCTUATION:
            (asides if depth else clauses)[-1].append(word)
        elif role is Role.OPEN:
            depth += 1
            asides.append([])
        elif role is Role.CLOSE:
            depth = max(depth - 1, 0)
        elif depth:
            asides[-1].append(word)
        else:
            clauses.append([])
    return [clause for clause in clauses if clause], asides


def without_remark(clause: Phrase, named: bool = False) -> Phrase:
    """`clause` up to the word that starts a remark. Before the food is `named`, "about" and "not" start none."""
    for at, word in enumerate(clause):
        if word.role is Role.STOP and (named or word.stem in ("for", "without")):
            if 0 < at < len(clause) - 1 and clause[at - 1].role is clause[at + 1].role is Role.NUMBER:
                continue  # "juice of 2 to 3 limes"
            kept = clause[:at]
            names = names_among(kept)
            if word.stem == "from" and names and all_listed(kept, "part"):
                return [*kept, word._replace(role=Role.OF), *without_remark(clause[at + 1 :])]
            if word.stem in ("but", "not", "to") and names and _only_describes(names):
                continue  # "soft but not melted butter"
            return kept[:-1] if len(names) > 1 and is_participle(kept[-1]) else kept  # "onion studded with"
        named = named or word.role is Role.NAME
    return clause


def _only_describes(names: Phrase) -> bool:
    return all_listed(names, "adjective") and key(names) not in lexicon().foods


def _subject(clauses: list[Phrase], asides: list[Phrase], known: Container[str]) -> Phrase:
    """The words that say what the food is."""
    subject: Phrase = []
    for at, clause in enumerate(clauses):
        kept = without_remark(clause)
        subject += kept
        if not all_listed(subject, "adjective") or (names_among(subject) and find(subject, known)):
            later = [clause[len(kept) :], *clauses[at + 1 :]]
            if all(says_nothing(word) for words in (*later, *asides) for word in words if word.role is Role.NAME):
                return subject
            rest = later[1:] if len(kept) == len(clause) else []
            return _specified(subject, later, asides, known) or _with_notes(subject, rest, asides, known)
    if names_among(subject):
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
    found = find(subject, known)
    general = lexicon().foods.get(found.key) if found else None
    noun = names_among(subject)[-1:]
    for note in (later, *asides):
        start = next((at + 1 for at, word in enumerate(note) if word.stem in word_list("example")), 0)
        items = _listed(note[start:])
        offered = any(word.role is Role.OR or word.stem in word_list("offer") for word in note[:start])
        if not items or offered or (names_among(note[:start]) and general is None):
            continue
        first = list(takewhile(lambda word: word.role not in (Role.AND, Role.OR), items))
        joined = lexicon().foods.get(key([*names_among(first), *noun]))
        choice = (
            note is not later and len(names_among(subject)) == 1 and any(word.text == "or" for word in items)
        )  # "milk (oat or almond)"
        short = len(names_among(items)) == 1 + sum(word.role in (Role.OR, Role.AND) for word in items)
        if (start or choice) and short and general and joined and general not in joined.varieties_up:
            return [*items, *noun]
        named = find(first, known)
        specific = lexicon().foods.get(named.key) if named else None
        if not specific:
            continue
        if general and general in specific.ancestors and (general.food.group or (note is later and not start)):
            return items
        # An unknown name with a known one beside it: "chana atta (chickpea flour)", but not "zorb sauce (chicken)".
        translated = note is not later or start
        unknown = not found and not any(map(may_be_food, names_among(subject))) and not _is_recorded(subject)
        if unknown and translated and not all_listed(first, "part"):
            return items
    return None


def _is_recorded(subject: Phrase) -> bool:
    food = lexicon().others.get(key(names_among(subject)))
    return food is not None and not food.vague


def _listed(words: Phrase) -> Phrase:
    """A list up to its first remark, with "and" or "or" for its commas."""
    kept = without_remark(words, named=True)
    if not kept or kept[0].role in (Role.OR, Role.AND):
        return []
    joiner = OR if any(word.role is Role.OR for word in kept) else AND
    return [joiner if word.role is Role.COMMA else word for word in kept if word.stem != "etc"]


def _with_notes(subject: Phrase, rest: list[Phrase], asides: list[Phrase], known: Container[str]) -> Phrase:
    """Take in what follows if it only describes the food ("sugar, brown") or goes on with a list ("salt, pepper")."""
    listed: list[Phrase] = []
    for clause in rest:
        kept = without_remark(clause, named=True)
        # "spread on a plate" is an instruction, and "pepper to taste" is not.
        instruction = len(kept) < len(clause) and clause[len(kept)].stem not in ("to", "for", "as", "plus")
        if instruction or not _continues_list(kept, known, opening=not listed):
            break
        listed.append(kept)
        if len(kept) < len(clause):
            break
    for note in (*rest[: len(listed) < 2], *asides):
        if note and _describes(note, subject, known):
            at = name_positions(subject)[0]
            return [*subject[:at], *note, *subject[at:]]
    joiner = LISTED_OR if any(word.role is Role.OR for clause in listed for word in clause) else AND
    return subject + [word for clause in listed for word in (joiner, *clause)]


def _describes(note: Phrase, subject: Phrase, known: Container[str]) -> bool:
    """Whether a note belongs before the name. Two foods never merge: "milk, coconut" has milk in it."""
    if len(note) != len(names_among(note)) or all_listed(note, "part") or all_listed(note, "cooking"):
        return False
    if all_listed(note, "imitation"):
        return True
    own = names_among(subject)
    if key([*note, *own]) not in known:
        return False
    return all_listed(note, "adjective") or key(note) not in known or all_listed(own, "made from")


def _continues_list(clause: Phrase, known: Container[str], opening: bool) -> bool:
    if not clause or clause[-1].role is not Role.NAME or all_listed(clause, "part"):
        return False
    if clause[0].role in (Role.AND, Role.OR):
        return not opening
    end = next((at for at, word in enumerate(clause) if word.role in (Role.AND, Role.OR)), len(clause))
    return find(clause[:end], known) is not None
