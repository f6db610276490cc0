"""Words with two meanings, between which only the rest of the line can decide: pepper, coriander, soda."""

import re
from collections.abc import Sequence
from functools import cache

from kg.reading.lexicon import Naming, lexicon
from kg.reading.phrases import Found
from kg.reading.words import Role, Word, name_key, stem, table_lines

_PLURAL, _COUNTED = "<plural>", "<counted>"


@cache
def _senses() -> dict[str, list[tuple[Naming, list[frozenset[str]]]]]:
    senses: dict[str, list[tuple[Naming, list[frozenset[str]]]]] = {}
    for line in table_lines("senses"):
        names, food, *cues = map(str.strip, line.split("|"))
        for name in names.split(","):
            needs = [frozenset(cue if cue[0] == "<" else stem(cue) for cue in group.split()) for group in cues]
            senses.setdefault(name_key(name), []).append((lexicon().usual[food], needs))
    return senses


def may_have_senses(text: str) -> bool:
    return _last_words().search(text.lower()) is not None


@cache
def _last_words() -> re.Pattern[str]:
    names = (name for line in table_lines("senses") for name in line.partition("|")[0].split(","))
    return re.compile("|".join({name.split()[-1] for name in names}))


def has_senses(found: Found) -> bool:
    return found.key in _senses()


def sense(found: Found, phrase: Sequence[Word], line: Sequence[Word]) -> Naming | None:
    """The food that the line means by the name that was found in one of its phrases, if the line decides it."""
    if found.key not in _senses():
        return None
    cues = {word.stem for word in line}
    if found.end < len(phrase):
        cues.add(f"<then-{phrase[found.end].stem}>")
    if phrase[found.end - 1].text.endswith("s"):
        cues.add(_PLURAL)
    roles = {word.role for word in phrase[: found.start]}
    if Role.NUMBER in roles and Role.MEASURE not in roles:
        cues.add(_COUNTED)
    return next((food for food, needs in _senses()[found.key] if all(need & cues for need in needs)), None)
