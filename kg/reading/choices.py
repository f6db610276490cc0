"""Parting a line's subject at its "and" and "or": the foods that it calls for, and the choices for each."""

from collections.abc import Container
from itertools import pairwise
from typing import NamedTuple

from kg.reading.lexicon import lexicon
from kg.reading.phrases import find, name_positions
from kg.reading.words import Role, Word, all_listed, key, names_among, word_list

Phrase = list[Word]
AND, OR = Word("and", "and", Role.AND), Word("or", "or", Role.OR)
LISTED_OR = Word(",", "or", Role.OR)  # a comma in a list that ends in "or"


class Wanted(NamedTuple):
    """One food that the line calls for, or several of which the cook picks one."""

    options: list[Phrase]
    equal: bool  # "butter or margarine", as opposed to "1 vanilla pod or 1 tsp extract"


def wanted_in(subject: Phrase, known: Container[str]) -> list[Wanted]:
    parts, joiners = _parted(_with_lost_comma(_turn_of(subject), known))
    if len(parts) == 1:
        return [Wanted(parts, True)]
    for at in range(len(parts) - 2, -1, -1):
        first, second = parts[at : at + 2]
        shared = _share_noun(first, second, known)
        if joiners[at] is LISTED_OR and not (shared and find(shared, known)) and not _are_alike(first, second):
            joiners[at] = AND  # "oats, milk or water"
        elif shared and (joiners[at].role is Role.OR or find(shared, lexicon().foods)):  # "lemon and lime juice"
            parts[at] = shared if joiners[at].role is Role.OR or _may_share(first) else first
        elif shared and not (find(first, known) and find(second, known)) and joiners[at] is not AND:
            parts[at : at + 2] = [[*first, joiners.pop(at)._replace(role=Role.NAME), *second]]  # "pea and ham soup"
    needs: list[Wanted] = []
    for part, joiner in zip(parts, [AND, *joiners], strict=False):
        if needs and all_listed(part, "part") and not find(part, known):
            continue  # "lemon zest and juice"
        if joiner.role is Role.AND:
            needs.append(Wanted([part], True))
        else:
            measured = any(word.role in (Role.NUMBER, Role.MEASURE) for word in part)
            needs[-1] = Wanted([*needs[-1].options, part], needs[-1].equal and not measured)
    return needs


def _with_lost_comma(words: Phrase, known: Container[str]) -> Phrase:
    """An amount between two known foods parts them: "1 crab 2 apples" has no crab apple."""
    for at in range(1, len(words) - 1):
        counts = words[at].role is Role.NUMBER and not words[at].text.isalpha() and not words[at].text.endswith("%")
        if counts and words[at - 1].role is Role.NAME and find(words[:at], known) and find(words[at:], known):
            return [*words[:at], AND, *words[at:]]
    return words


def _parted(subject: Phrase) -> tuple[list[Phrase], list[Word]]:
    parts: list[Phrase] = [[]]
    joiners: list[Word] = []
    named = False
    for word in subject:
        if word.role is not Role.AND and word.role is not Role.OR:
            parts[-1].append(word)
            named = named or word.role is Role.NAME
        elif named:
            parts.append([])
            joiners.append(word)
            named = False
        elif joiners and word.role is Role.OR and not parts[-1]:
            joiners[-1] = word  # "beef, or lamb"
    if not named:
        parts.pop()
    return [_settle(part) for part in parts], joiners


def _are_alike(first: Phrase, second: Phrase) -> bool:
    """Whether one could stand in for the other, as far as the table can tell."""
    foods = lexicon().foods
    found = [find(phrase, foods) for phrase in (first, second)]
    if not (found[0] and found[1]):
        return all_listed(first, "adjective")
    one, other = foods[found[0].key].food, foods[found[1].key].food
    return one.category == other.category or bool(set(one.roles[:2]) & set(other.roles[:2]))


def _may_share(first: Phrase) -> bool:
    """ "Milk and dark chocolate" may be two chocolates, but a food with an allergen is not explained away."""
    naming = lexicon().foods.get(key(names_among(first)))
    return naming is None or not naming.food.contains


def _share_noun(first: Phrase, second: Phrase, known: Container[str]) -> Phrase | None:
    """`first` with the noun that it borrows, as in "chicken or beef stock", or None if it stands alone."""
    own, other = names_among(first), names_among(second)
    adjective = all_listed(first, "adjective") and not find(first, known)
    if own[-1].stem == other[-1].stem or (len(other) < 2 and not adjective):
        return None
    if not adjective:
        measured = any(word.role in (Role.NUMBER, Role.MEASURE) for word in second[: name_positions(second)[0]])
        if measured or (
            all_listed(own[-1:], "staple") and all_listed(other[-1:], "product") and other[-1].stem != "vinegar"
        ):
            return None
    endings = [other[at:] for at in range(1, min(len(other), 4))] + ([other] if adjective else [])
    for ending in endings:
        if key(own + ending) in lexicon().foods or (adjective and find(first + ending, known)):
            return first + ending
    if all_listed(own[-1:], "staple"):
        return None
    made = all_listed(other[-1:], "product") or (other[0].stem in known and not find(second, known))
    return [*first, other[-1]] if adjective or (made and not all_listed(own[-1:], "product")) else None


def _turn_of(words: Phrase) -> Phrase:
    """Read "leg of lamb" as "lamb leg". For "juice of 1 lemon" and "juice 1 lemon", the cook needs the lemon."""
    named = False
    for at, word in enumerate(words):
        if named and (word.role is Role.OF or word.role is Role.NUMBER or word.stem == "half"):
            parts, rest = names_among(words[:at]), words[at + (word.role is Role.OF) :]
            cuts = word.role is Role.OF and {part.stem for part in parts} <= word_list("cut of meat") | word_list(
                "part"
            )
            if not (cuts or all_listed(parts, "part")) or not names_among(rest):
                break
            if word.role is not Role.OF and words[at - 1].role in (Role.AND, Role.OR):
                break  # "2 yolks and 1 egg"
            end = name_positions(rest)[0]
            counted = any(before.role is Role.NUMBER or before.stem == "half" for before in rest[:end])
            canned = any(before.stem in ("can", "tin", "jar") for before in rest[:end])  # "liquid from a can of"
            if len(parts) > 1 or (counted and not canned):
                return rest
            while end < len(rest) and rest[end].role is Role.NAME:
                end += 1
            return [*rest[:end], *parts, *rest[end:]]
        named = named or word.role is Role.NAME
    return words


def _settle(words: Phrase) -> Phrase:
    """Decide the words whose role depends on where they stand."""
    named = name_positions(words)
    if len(named) > 1 and any(words[at].stem.startswith("garl") for at in named):
        words = [word._replace(role=Role.PLAIN) if word.stem == "clove" else word for word in words]
        named = name_positions(words)
    settled = words[: named[0] + 1]
    for at, (previous, word) in enumerate(pairwise(words[named[0] :]), named[0] + 1):
        last = at == len(words) - 1
        if word.role is not Role.NAME and (
            (word.role is Role.MEASURE and previous.role is not Role.NUMBER)  # "peanut butter cups"
            or (word.stem in ("style", "type") and at > named[-1])  # "chicken-style pieces"
            or (word.role is Role.OF and at < named[-1])  # "cream of celery soup"
            or (word.role is Role.NUMBER and last and word.text.isdigit() and previous.role is Role.NAME)  # "red 40"
        ):
            word = word._replace(role=Role.NAME)
        settled.append(word)
    return settled
