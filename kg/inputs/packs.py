"""What a supplier's price is for: "2 l", "a dozen", "6 x 400 g tins", "tray of 30"."""

import re
from typing import NamedTuple

from kg.errors import MirepoixError
from kg.reading.figures import Numeral, figures_in, unit_named
from kg.reading.measures import convert
from kg.reading.words import same_length, singular

_LINK = re.compile(r"^[\s/(]*(?:(?:per|for|an?|the)\b\s*)?")
_EACH = frozenset({"each", "ea", "ct", "count", "pc", "pcs", "piece", "unit", "whole", "dozen"})
_HOLDER = re.compile(
    r"^(?:1 )?(?:case|box|tray|bag|sack|pack|packet|carton|tub|crate|bottle|jar|can|tin)\b(?: of)?\W*(?=\d)"
)
# "6 x 400 g", and an American supplier's "6/10 oz", which no fraction is written as.
_SEVERAL = re.compile(r"(?!1/[2348]\b|2/3\b|3/[48]\b)([1-9]\d{0,3})\s*[x×*/]\s*(?=\d)")
_NUMBER = re.compile(r"[-−\d.¼-¾⅐-⅞]|half|one|two|six")
_EXAMPLE = 'Say what it is for, as in "2 l", "kg", "dozen", "6 x 400 g" or "each".'


class Pack(NamedTuple):
    number: float  # of the unit, in all
    unit: str | None  # None for a count
    holder: str | None = None  # what it comes in: "can"
    holders: int = 1


def is_measure(text: str) -> bool:
    """Whether it ends in a unit of weight or of volume."""
    unit = unit_named(re.sub(r"^[\d\s.,x×]*", "", _LINK.sub("", text.lower())).strip(". "))
    return bool(unit and unit[1] in ("weight", "volume"))


def read_pack(written: str, food: str, where: str) -> Pack:
    """`where` names the file and the row in a message.

    >>> [read_pack(text, "eggs", "")[:2] for text in ("for 2 l", "/kg", "a dozen", "4/1 gal", "tray of 30", "12 eggs")]
    [(2.0, 'l'), (1.0, 'kg'), (12.0, None), (4.0, 'gallon'), (30.0, None), (12.0, None)]
    """
    plain = re.sub(r"\s*(?<![a-z])(?:doz|dz|dozens)\b\.?", " dozen", " ".join(written[:100].lower().split()))
    plain = re.sub(r"(?<=\d) ?#", " lb", re.sub(r"^(?:[x×]|for|per) ?(\d+)$", r"\1 each", plain))
    plain = re.sub(r"^(\d{1,3})[ '’](?=\d{3} ?(?:g|ml)\b)", r"\1", plain)  # "1 500 g"
    text, held = _HOLDER.subn("", _LINK.sub("", plain))
    several = _SEVERAL.match(text)
    text = text[several.end() :] if several else text
    text = text if _NUMBER.match(text) else f"1 {text}"
    figures = list(figures_in(*same_length(text), 0, len(text)))
    words = set(map(singular, re.findall("[a-z]+", plain)))
    subject = f"{where}: the price of {food[:40]!r}"
    if figures and not (figures[0].kind or held or words & {*_EACH, *map(singular, food.lower().split())}):
        said = f"is for {written[:40]!r}, which has no unit that is known" if written else "has no unit"
        raise MirepoixError(f"{subject} {said}. {_EXAMPLE}")
    if not (number := _size(text, figures)):
        raise MirepoixError(f"{subject} is for {written[:40]!r}, which is not one clear amount. {_EXAMPLE}")
    unit, holders = figures[0].quantity.unit, int(several[1]) if several else 1
    holder = next((found[0] for found in map(unit_named, sorted(words)) if found and found[1] == "pack"), None)
    return Pack(number * holders, None if unit == "piece" else unit, holder, holders)


def _size(text: str, figures: list[Numeral]) -> float | None:
    """In the first figure's unit. A second figure adds to it, "1 lb 4 oz", or says it again, "400 g (14 oz)"."""
    if not figures or figures[0].start or figures[0].doubt or figures[0].quantity.high:
        return None
    first = figures[0].quantity
    if len(figures) == 1:
        return first.low
    second, gap = figures[1].quantity, text[figures[0].end : figures[1].start].strip()
    if (first.unit, second.unit, gap) == ("lb", "oz", ""):
        return first.low + (convert(second.low, "oz", "lb") or 0)
    return first.low if figures[0].kind in ("weight", "volume") and gap.endswith(("(", "/")) else None
