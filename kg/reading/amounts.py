"""How much a line calls for: which of its figures add up, which say the same again, and which are the size of one."""

import re
from dataclasses import dataclass, field

from kg.reading.figures import SIZE, Numeral, figures_in, unit_at, unit_named
from kg.reading.recipe import Amount, Quantity, Span, changed

_MEASURED = ("weight", "volume")
_SIZED = (*_MEASURED, "length")
_ABOUT = (
    r"about|approx(?:imately)?|around|roughly|circa|ca|appx|at least|up to|just over|just under|total(?:ling|ing)?"
    r"|weighing|weight|net|each|in all|a|an|of|from|x|or so"
)
_TAKEN = r"(?:juice|zest|rind|peel|seeds?|pulp|flesh|yolks?|whites?|leaves|kernels|segments)"
# What may stand before the first figure: a bullet, a label, "about", "the finely grated zest and juice of".
_OPENING = re.compile(
    r"(?:\s*\d{1,2}[.)]\s+(?=\S))?(?:[^\w¼-¾⅐-⅞.]|\.(?!\d)|\[x\]|_)*(?:[a-z' ]{2,30}:\s*(?=[\d¼-¾⅐-⅞]))?"
    r"(?:(?:about|approx(?:imately)?|around|roughly|at least|up to|just over|just under|plus|and|or|with|in|optional"
    r"|additional|extra|another|use|(?:an? )?(?:scant|generous|heaped|heaping|good)(?= [\d¼-¾⅐-⅞]))\b[.:,]?\s*)*"
    rf"(?:(?:(?:the|\w+ly|grated|fresh|pared|squeezed|strained|scraped) )*(?P<taken>{_TAKEN})"
    rf"(?:,? (?:and|&) (?:\w+ ){{0,2}}?(?P<also>{_TAKEN}))?(?: only)?"
    r"(?: (?:of|from)(?: about)?\b| (?=[\d¼-¾⅐-⅞]|half))\s*)?"
)
_TAKEN_AFTER = re.compile(
    r",\s*(?:(?:finely|grated) )*(?P<taken>juiced|zested|(?:juice|zest|rind|yolks?|whites?)(?= only| of| and|\s*$))"
    r"(?: and (?:\w+ ){0,2}?(?P<also>juiced?|zest(?:ed)?))?"
)
_TAKEN_NAMES = {"juiced": "juice", "zested": "zest", "rind": "zest", "peel": "zest", "yolks": "yolk", "whites": "white"}
_ARTICLE = re.compile(r"an?\b(?= (?!few|little|couple|bit|touch|lot|mix|small amount|selection|variety|comb))")
_PLUS = re.compile(r"[\s.,()]*(?:plus|\+|and|&)[\s(]*")
_MINUS = re.compile(r"[\s.,(]*(?:minus|less)\s*")
_BETWEEN = re.compile(rf"(?:[\W_]|\b(?:{_ABOUT}|or|to|whole|{SIZE.pattern})\b|x|×)*")
_LEAD_IN = re.compile(rf"(?:[(\[,;:/=–—]|\s-)(?:[\s~≈.]|\b(?:{_ABOUT})\b)*$")
_ASIDE = re.compile(r"\b(?:plus|or|divided)\b|\+")
_OTHER_FOOD = re.compile(r"\b(?:or|plus|with|use)\b[^)]*$")
_NO_LEAD_IN = re.compile(r"\b(?:or|plus|note|see|page|step|with)\b[^,;()]*\W*$")
_RANGE = re.compile(r"\s*(?:[-–—]|to|or)\s*")
_EACH = re.compile(r"\beach\b|\bapiece\b|\bper\b")
_TOTAL = re.compile(r"\btotal|\babout\b|\bapprox|\bin all\b|\baround\b|~")
_ENDS_REMARK = re.compile(
    r"\.?\s*(?:$|[^\w\s]|(?:each|total|in|or|when|after|before|drained|apiece|packed|\w+ed)\b|\d)"
)
_REMARK = re.compile(r"\s*(?:[,;(\[]|\s[-–]\s|\b(?:for|to|or|plus|with|in|from|about|cut|and)\b|\s\w+(?:ed|ly)\b|$)")
_LAST_WORD = re.compile(r"(?<=[a-z] )[a-z]+$")
_ONLY_OF = {"clove": "garlic", "rib": "celery", "leaf": "gelatin"}  # units that follow only one food
_CONTINUED = {("lb", "oz"), ("kg", "g"), ("l", "ml"), ("pint", "fl oz"), ("tbsp", "tsp")}
_NOT_A_UNIT = re.compile(
    r"\s*(?:$|[,;(]|(?:or|and|to|for)\b|(?<=rib)[ -]?(?:eye|roast|steak|chop)|(?<=strip) (?:steak|loin)"
    r"|(?<=stem) ginger|(?<=cube) steak|(?<=leaf) lettuce|(?<=pot) roast|(?<=bottle) gourd|(?<=pound) cake)"
)


@dataclass
class _Tally:
    """An amount while it is being put together."""

    first: list[Numeral]
    restated: list[list[Numeral]] = field(default_factory=list)
    each: list[list[Numeral]] = field(default_factory=list)
    doubt: str = ""

    @property
    def is_count(self) -> bool:
        return self.first[0].kind not in _SIZED


class AmountReader:
    """Reads the amounts in the stretches of one line."""

    def __init__(self, text: str, folded: str) -> None:
        self._text = text
        self._folded = folded

    def between(self, start: int, end: int, name: Span) -> Amount | None:
        """The amount of the one food that this stretch is about."""
        opening = _OPENING.match(self._folded, start, end)
        assert opening
        at = opening.end()
        figures = [each for each in figures_in(self._text, self._folded, at, end) if not _is_in_name(each, name)]
        if not (figures and figures[0].start == at):
            figures = self._with_unwritten(figures, at, end)
        if figures and figures[0].start == at:
            tally, at = self._leading(figures, end)
        elif first := next((each for each in figures if self._stands_apart(each, at, end)), None):
            tally, at = self._leading(figures[figures.index(first) :], end)
        else:
            return None
        self._add_trailing(tally, [figure for figure in figures if figure.start >= at], at, end)
        taken = opening if opening["taken"] else _TAKEN_AFTER.search(self._folded, at, end)
        amount = self._finished(tally, (at, name[1]), end, _taken(taken) if taken and not tally.first[0].kind else "")
        used = [figure for group in (tally.first, *tally.restated, *tally.each) for figure in group]
        aside = [each for each in figures if each.start >= at and each.kind in _MEASURED and each not in used]
        return changed(amount, aside=self._asides(aside, at)) if aside else amount

    def _asides(self, figures: list[Numeral], at: int) -> tuple[Quantity, ...]:
        """Those after "plus" or "or", and not the size of a piece or of a tin."""
        more = _ASIDE.search(self._folded, at)
        return tuple(each.quantity for each in figures if more and each.start > more.start())

    def _with_unwritten(self, figures: list[Numeral], at: int, end: int) -> list[Numeral]:
        """With the 1 of "a lemon" or of "pinch of salt"."""
        article = _ARTICLE.match(self._folded, at, end)
        unit = unit_at(self._text, self._folded, article.end() if article else at, end)
        if unit and not _NOT_A_UNIT.match(self._folded, unit.end, end):
            if article:
                return [unit._replace(quantity=changed(unit.quantity, span=article.span()), start=at), *figures]
            if not self._folded[: unit.end].endswith("s") and not (unit.kind == "weight" or figures):
                return [unit._replace(start=at)]
            if unit.kind == "vague":
                return [unit._replace(start=at), *figures]
        return (
            [Numeral(Quantity(1.0, None, None, article.span()), "", at, article.end()), *figures]
            if article
            else figures
        )

    def _leading(self, figures: list[Numeral], end: int) -> tuple[_Tally, int]:
        """The figures that stand together, and where they end."""
        tally = _Tally([figures[0]])
        group, at = tally.first, figures[0].end
        for figure in figures[1:]:
            at = self._take_unit(tally, at, figure.start)
            gap, last = self._folded[at : figure.start], group[-1]
            if last.kind and figure.kind and (_PLUS.fullmatch(gap) or _continues(last, gap, figure)):
                group = tally.first if ")" in gap else group
                group.append(figure)
            elif last.kind and _MINUS.fullmatch(gap):
                tally.doubt = f"what follows {gap.strip(' .,(')!r} was not taken off"
            elif last.kind == figure.kind != "" and _RANGE.fullmatch(gap) and _is_range(last, figure):
                span = (last.quantity.span[0], figure.quantity.span[1])
                both = changed(figure.quantity, low=last.quantity.low, high=figure.quantity.low, span=span)
                group[-1] = figure._replace(quantity=both)
            elif not _BETWEEN.fullmatch(gap):
                break
            elif figure.kind or "(" in gap:
                group = [figure]
                (tally.each if self._is_size(tally, figure, gap, end) else tally.restated).append(group)
            else:
                break
            at = figure.end
        return tally, self._take_unit(tally, at, end)

    def _take_unit(self, tally: _Tally, at: int, end: int) -> int:
        """Take in the "cans" of "2 (14 oz) cans" and of "14 oz can". Returns where the amount now ends."""
        first = tally.first[0]
        if (first.kind not in _SIZED and (first.kind or not (tally.each or tally.restated))) or at >= end:
            return at
        unit = unit_at(self._text, self._folded, at + self._folded.startswith(".", at), end)
        if not unit or (unit.kind in (*_MEASURED, "vague") and first.kind):
            return at
        if not first.kind:
            quantity = changed(first.quantity, unit=unit.quantity.unit, unit_span=unit.quantity.unit_span)
            tally.first[0] = first._replace(quantity=quantity, kind=unit.kind, size=unit.size)
        elif first.kind == "length" or (_is_sold_whole(unit) and not self._folded[: unit.end].endswith("s")):
            tally.each, tally.restated = [tally.first, *tally.restated], []
            start = first.quantity.span[0]
            tally.first = [unit._replace(quantity=changed(unit.quantity, span=(start, start)))]
            self._part_count(tally, first)
        else:
            return at
        return unit.end

    def _part_count(self, tally: _Tally, size: Numeral) -> None:
        """ "1-14 oz can" is one can, and no range."""
        low, high, (start, end) = size.quantity.low, size.quantity.high, size.quantity.span
        if high and high > 3 * low and (dash := self._folded.find("-", start, end)) > 0:
            tally.first[0] = tally.first[0]._replace(
                quantity=changed(tally.first[0].quantity, low=low, span=(start, dash))
            )
            tally.each[0] = [size._replace(quantity=changed(size.quantity, low=high, high=None, span=(dash + 1, end)))]

    def _is_size(self, tally: _Tally, figure: Numeral, gap: str, end: int, trailing: bool = False) -> bool:
        """Whether a figure is that of one piece, as opposed to all of them."""
        if figure.kind == "length":
            return tally.first[0].kind != "length"
        if not tally.is_count or figure.kind not in _MEASURED:
            return False
        after = re.split(r"[;,)]", self._folded[figure.end : end], maxsplit=1)[0]
        if _EACH.search(gap) or _EACH.search(after):
            return True
        if "total" in gap or "total" in after:
            return False
        if tally.each and tally.each[-1][-1].end + len(gap) == figure.start and not tally.restated:
            return tally.each[-1][0].kind != "length"  # "400g/14oz"
        if tally.first[0].kind == "pack":
            return not (tally.each or tally.restated or figure.quantity.unit in ("tsp", "tbsp"))
        return not (trailing or tally.first[0].kind or tally.restated or _TOTAL.search(gap) or self._is_total(gap))

    @staticmethod
    def _is_total(gap: str) -> bool:
        """ "2 large (400 g) onions" and "2 / 400 g onions" weigh that much together."""
        return "/" in gap or ("(" in gap and SIZE.search(gap) is not None)

    def _stands_apart(self, figure: Numeral, start: int, end: int) -> bool:
        """Whether a figure after the food is its amount: "flour, 200 g", but not "cut into 8 wedges"."""
        if figure.kind == "length" or not _ENDS_REMARK.match(self._folded, figure.end, end):
            return False
        before = self._folded[start : figure.start]
        in_figures = bool(figure.kind) or self._folded[figure.start].isdecimal()
        if in_figures and _LEAD_IN.search(before) and not _NO_LEAD_IN.search(before):
            return True
        plain = before.endswith((" ", " x")) and not re.search(
            r"[,;(]|\b(?:in|into|to|of|or|for|plus|with|at)\b", before
        )
        return plain and (figure.kind in _MEASURED or before.rstrip().endswith((" x", "×")))

    def _add_trailing(self, tally: _Tally, figures: list[Numeral], at: int, end: int) -> None:
        """The same amount again, after the food: "2 onions (about 300 g)"."""
        group: list[Numeral] = []
        for figure in figures:
            gap = self._folded[group[-1].end if group else at : figure.start]
            if group and _continues(group[-1], gap, figure):
                group.append(figure)
            elif not group and _OTHER_FOOD.search(gap):
                return
            elif figure.kind in _MEASURED and self._stands_apart(figure, group[-1].end if group else at, end):
                group = [figure]
                size = self._is_size(tally, figure, re.split(r"[,;(]", gap)[-1], end, trailing=True)
                (tally.each if size else tally.restated).append(group)
            elif group:
                return

    def _finished(self, tally: _Tally, named: Span, end: int, taken: str) -> Amount:
        first, at = tally.first[0], named[0]
        remark = _REMARK.search(self._folded, max(named), end)
        name = self._folded[at : remark.start() if remark else end]
        if first.kind in ("piece", "count") and not tally.each and _NOT_A_UNIT.match(self._folded, first.end, end):
            if first.quantity.unit in ("clove", "rib", "strip", "stem", "cube", "roll") and not self._is_of_garlic(
                first
            ):
                tally.first[0] = first._replace(quantity=changed(first.quantity, unit=None, unit_span=None))
        elif not first.kind and (last := _LAST_WORD.search(name)) and (unit := _piece(last[0], name)):
            span = (at + last.start(), at + last.end())
            tally.first[0] = first._replace(quantity=changed(first.quantity, unit=unit, unit_span=span))
        size = SIZE.search(name) or (tally.first[0].kind in _MEASURED and _PACKING.search(self._folded, 0, end))
        figures = [figure for group in (tally.first, *tally.restated, *tally.each) for figure in group]
        return Amount(
            tuple(figure.quantity for figure in tally.first),
            tuple(tuple(figure.quantity for figure in group) for group in tally.restated),
            tuple(_summed(group) for group in tally.each),
            first.size or (size[0] if size else ""),
            taken,
            first.kind == "vague",
            next((figure.doubt for figure in figures if figure.doubt), tally.doubt),
        )

    def _is_of_garlic(self, figure: Numeral) -> bool:
        return figure.quantity.unit == "clove" and "garlic" in self._folded


_PACKING = re.compile(r"\b(?:(?:firmly|loosely|lightly|tightly) )?(?<!-)(?:packed(?! in)|heaped|heaping|scant|level)\b")
_SMALLER = {"oz": 16, "g": 1000, "ml": 1000, "fl oz": 20, "tsp": 3}  # how many make one of the unit before


def _is_sold_whole(unit: Numeral) -> bool:
    """Whether a weight before it is its size: "400g can", "125g ball"."""
    return unit.kind == "pack" or unit.quantity.unit in ("ball", "bar", "block", "sheet")


def _continues(last: Numeral, gap: str, figure: Numeral) -> bool:
    """Whether it is the "6 oz" of "1 lb 6 oz", and not the "16 oz" of "1 lb 16 oz"."""
    unit = figure.quantity.unit
    return (
        (last.quantity.unit, unit) in _CONTINUED and not gap.strip(" .,") and figure.quantity.low < _SMALLER[unit or ""]
    )


def _is_in_name(figure: Numeral, name: Span) -> bool:
    """As in "five-spice powder" and "half and half"."""
    return name[0] <= figure.start < name[1] and figure.kind not in _MEASURED


def _is_range(last: Numeral, figure: Numeral) -> bool:
    return last.quantity.unit == figure.quantity.unit and last.quantity.low < figure.quantity.low


def _summed(group: list[Numeral]) -> Quantity:
    """A size such as "1 lb 2 oz", in its first unit."""
    first = group[0].quantity
    more = sum(each.quantity.low / _SMALLER.get(each.quantity.unit or "", float("inf")) for each in group[1:])
    return changed(first, low=first.low + more) if more else first


def _piece(word: str, name: str) -> str | None:
    """The unit that stands after its food: "2 garlic cloves", but not "2 whole cloves" or "4 pork ribs"."""
    unit, kind = unit_named(word) or (None, "")
    food = _ONLY_OF.get(unit or "")
    return unit if (food in name if food else kind == "piece") else None


def _taken(found: re.Match[str]) -> str:
    parts = {_TAKEN_NAMES.get(word, word) for word in (found["taken"], found["also"]) if word}
    return " and ".join(sorted(parts))
