"""A user's columns about allergens: statements such as "milk and eggs", traces, and matrices of yes and no."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from kg.errors import MirepoixError, did_you_mean
from kg.foods.contents import ANY_ALLERGEN, stated_row, with_narrower
from kg.foods.diets import ALLERGEN_ORDER, content_named, contents_in
from kg.foods.table import CONTENTS, food_table
from kg.inputs.cells import is_list, label, list_items
from kg.tables import DietRow

_SHOWN = 10  # problems in one message
_TICKS = frozenset("✓✔☑✅√")
_YES = _TICKS | {"y", "yes", "true", "t", "1", "1.0", "x", "☒", "•", "●", "+", "contains", "present", "ja", "oui"}
_NO = frozenset({"n", "no", "false", "f", "0", "0.0", "none", "absent", "☐", "nein", "non", "does not contain"})
_MAYBE = re.compile(r"m|m/?c|maybe|may( contain)?( traces?)?|traces?|possibl[ey]")
_EMPTY = frozenset({"", "-", "n/a", "na", "nan", "null"})
_STATEMENT = re.compile(r"allerg|^(also )?contains?$")
_TRACES = re.compile(r"\bmay ?(also )?(contain|have)|\btraces\b|^trace$|\bcross ?conta|precautionary|^pal$")
_FREE = re.compile(r"\b(free( from| of)?|no|without)\b")
_FOR_COELIACS = re.compile(r"^(?:suitable for |safe for )?co?eliacs?(?: safe| friendly)?$|^gf$")
_HINT = re.compile(r"\b(y|yes) (or )?(n|no)\b")
_OTHER_CEREAL = re.compile(r"\b(barley|rye|oats?)\b")


@dataclass
class Declared:
    """What the cells of one row say."""

    contains: set[str] = field(default_factory=set)
    may_contain: set[str] = field(default_factory=set)
    foods: set[str] = field(default_factory=set)  # named in place of an allergen, such as garlic
    denied: set[str] = field(default_factory=set)  # It clears nothing. It only stops a guess, of wheat for gluten.
    covers: set[str] = field(default_factory=set)

    def row(self, food: str) -> DietRow:
        covers = self.covers | with_narrower(self.denied)
        if covers >= {"crustacean", "mollusc"}:
            covers |= {"shellfish"}
        row = stated_row(food, self.contains, self.may_contain, self.denied)
        return row._replace(made_of=tuple(sorted(self.foods)), covers=tuple(sorted(covers)))


@dataclass(frozen=True)
class AllergenColumn:
    title: str
    of_traces: bool = False
    contents: tuple[str, ...] = ()  # what its title names, if its cells say yes or no
    is_inverted: bool = False  # "Gluten free"

    def read(self, cell: str, into: Declared, has_ticks: bool = False) -> None:
        """Raises `MirepoixError` for a cell that is not understood. `has_ticks` tells of the whole table."""
        if (mark := _mark(cell)) in _EMPTY:
            return
        if not self.contents:
            self._read_statement(cell, into)
            into.covers |= set() if self.of_traces else ANY_ALLERGEN
        elif mark == "x" and (has_ticks or self.is_inverted):
            raise MirepoixError(f"under {self.title!r}, {cell!r} may mean yes or no. Write one of those.")
        elif mark in (_YES if self.is_inverted else _NO):
            into.denied.update(() if self.of_traces else self.contents)
        elif _MAYBE.fullmatch(mark) or (self.is_inverted and mark in _NO):
            into.may_contain.update(self.contents)
        else:
            self._read_yes(cell, into)

    def _read_yes(self, cell: str, into: Declared) -> None:
        """Under "Nuts", the cell may say "yes", "almonds", "✓ almonds" or "yes (almonds)"."""
        stated = contents_in(label(cell).lstrip("".join(_TICKS) + "\ufe0f"))
        unread = [phrase for phrase in stated.unread if _mark(phrase) not in _YES]
        if _mark(cell) not in _YES and (unread or self.is_inverted or not (stated.contains or stated.may_contain)):
            raise MirepoixError(
                f"under {self.title!r}, {cell[:80]!r} is not understood. Write yes, no or may contain. "
                "If the column is not about allergens, rename it."
            )
        is_doubtful = self.of_traces or (stated.may_contain and not stated.contains)
        (into.may_contain if is_doubtful else into.contains).update(self.contents, stated.contains)
        into.may_contain.update(stated.may_contain)

    def _read_statement(self, cell: str, into: Declared) -> None:
        text = "; ".join(list_items(cell) or ()) if is_list(cell) else cell
        stated = contents_in("\n".join(map(label, text.splitlines())))
        for phrase in stated.unread:
            if not (food := food_table().named(phrase)):
                hint = did_you_mean(phrase, CONTENTS)
                raise MirepoixError(
                    f"under {self.title!r}, {phrase[:80]!r} is not understood.{hint} Write none, or some of: "
                    f"{', '.join(ALLERGEN_ORDER)}. If the column is not about allergens, rename it."
                )
            into.foods.add(food.name)
        (into.may_contain if self.of_traces else into.contains).update(stated.contains)
        into.may_contain.update(stated.may_contain)
        if _OTHER_CEREAL.search(cell.lower()):
            into.denied.add("wheat")


def allergen_column(title: str, cells: Collection[str] = ()) -> AllergenColumn | None:
    """How a column is to be read, or None if it is not about allergens.

    >>> allergen_column("Contains sesame").contents, allergen_column("Milk fat", ["3.5"])
    (('sesame',), None)
    """
    words = _HINT.sub("", " ".join(re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", title).lower()))).strip()
    words = _FOR_COELIACS.sub("gluten free", words)
    of_traces, is_inverted = bool(_TRACES.search(words)), bool(_FREE.search(words))
    named = contents_in(rest := _FREE.sub(" ", words).strip())
    if contents := (*named.contains, *named.may_contain):
        marks = {_mark(cell) for cell in cells} - _EMPTY
        has_answers = any(not mark[0].isdigit() for mark in marks & (_YES | _NO))
        is_plain = content_named(rest) in ANY_ALLERGEN or of_traces or re.search("allerg|contain", words)
        if is_plain or has_answers or (marks and marks <= _YES | _NO):
            return AllergenColumn(title, of_traces, contents, is_inverted)
    elif (of_traces or _STATEMENT.search(words)) and not is_inverted:
        return AllergenColumn(title, of_traces)
    return None


def has_ticks(cells: Iterable[str]) -> bool:
    return any(_mark(cell) in _TICKS for cell in cells if len(cell) < 4)


def refuse(problems: list[str]) -> None:
    """Stop with the first problems, if there are any."""
    if problems:
        more = [f"There are {len(problems) - _SHOWN:,} more."] if len(problems) > _SHOWN else []
        raise MirepoixError("\n".join([*problems[:_SHOWN], *more]))


def _mark(cell: str) -> str:
    return label(cell.replace("\ufe0f", "")).rstrip(".")
