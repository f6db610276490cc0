"""A price list, as suppliers write one: 1.60 for 2 l, 3.00 a dozen, 6 x 400 g, with a yield."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, NamedTuple, TextIO, TypeAlias

from kg.errors import MirepoixError
from kg.inputs.cells import is_missing
from kg.inputs.numbers import parse_numbers
from kg.inputs.packs import Pack, is_measure, read_pack
from kg.inputs.sheets import Sheet, read_sheet
from kg.reading.figures import unit_named
from kg.reading.recipe import Measures

if TYPE_CHECKING:
    from pandas import DataFrame

Prices: TypeAlias = "str | PathLike[str] | DataFrame | TextIO | Iterable[Mapping[str, Any]]"

MAX_PRICES = 20_000

_TOTALS = ("total", "subtotal", "grand total", "sum")
_PRICED_PER = ("kg", "kilo", "100 g", "g", "lb", "pound", "oz", "l", "litre", "liter", "100 ml", "dozen")
_PRICE_WORDS = ("price", "cost", "unit price", "unit cost", "pack price", "case price", "pack cost", "net price")
_ROLES = {
    "ingredient": ["ingredient", "ingredients", "food", "name", "product", "product name", "description", "item"],
    "price": [
        *(f"{word} {code}".strip() for word in _PRICE_WORDS for code in ("", "usd", "gbp", "eur", "aud", "cad")),
        *(f"{word} {per} {unit}" for word in ("price", "cost") for per in ("per", "") for unit in _PRICED_PER),
        *("price each", "price per unit", "cost per unit", "price per pack", "cost per pack"),
    ],
    "pack": ["pack", "case pack", "case qty", "packs", "units per case"],
    "size": ["size", "pack size", "package size", "unit size", "quantity", "qty", "amount", "weight", "for"],
    "unit": ["unit", "units", "uom", "unit of measure", "measure", "per", "price unit", "sold by"],
    "yield": ["yield", "yield percent", "yield pct", "usable", "edible"],
}
_PRICE = re.compile(
    r"(?P<before>[A-Z]{0,2}[$£€¥₹]|[A-Z]{3})?\s*"
    r"(?P<number>[-−]?[\d.,]*\d(?:[ '’]\d{3}(?:[.,]\d+)?)*(?:[eE][+-]\d+)?)\s*"
    r"(?P<after>[$£€¥₹¢]|p\b|[A-Z]{3}\b|kr\b|zł)?(?P<rest>.*)"
)
_IN_HEADER = re.compile(r"(?:\bper\b|/|^(?:price|cost)\W*)\s*((?:100 ?)?[a-z]+)\W*$")
_IN_NAME = re.compile(r"[\s,(]+((?:\d+ ?[x×] ?)?\d[\d.,]* ?[a-z]+|[x×] ?\d+)\)?$", re.IGNORECASE)


class Price(NamedTuple):
    name: str
    price: float
    pack: Pack  # what the price buys
    usable: float  # the yield, as a share
    row: int

    def __str__(self) -> str:
        price = f"{self.price:.2f}" if round(self.price, 2) == self.price else f"{self.price:g}"
        return f"{self.name}: {price} for {self.pack.number:g} {self.pack.unit or ''}".rstrip()


@dataclass(frozen=True)
class PriceList:
    prices: tuple[Price, ...]
    currency: str = ""
    notes: tuple[str, ...] = ()

    @property
    def measures(self) -> Measures | None:
        """Whose pints they are, if the currency tells."""
        return "metric" if self.currency in ("£", "€", "GBP", "EUR") else None


def read_prices(source: Prices) -> PriceList:
    """A file's path, a DataFrame, an open text of CSV, or rows as dicts."""
    if isinstance(source, str | PathLike):
        if "\n" in str(source):
            raise MirepoixError("prices is the path of a file. For a table in a text, pass io.StringIO(text).")
        return _from_table(Path(source).expanduser())
    if hasattr(source, "columns"):
        return _from_table(source)
    text = source.read() if hasattr(source, "read") else _as_csv(source)
    with TemporaryDirectory() as folder:  # so that a text is read exactly as a file is
        (path := Path(folder, "the price list")).write_bytes(
            text.encode(errors="replace") if isinstance(text, str) else text
        )
        return _from_table(path)


def _as_csv(rows: Any) -> str:
    rows = list(rows) if isinstance(rows, Iterable) and not isinstance(rows, Mapping) else [None]
    if not all(isinstance(row, Mapping) for row in rows):
        raise MirepoixError(
            "prices must be a file, a DataFrame, or rows such as {'ingredient': 'milk', 'price': 1.6, 'unit': '2 l'}."
        )
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(key for row in rows for key in row)))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _from_table(source: Any) -> PriceList:
    table = read_sheet(source, _ROLES, required=("ingredient", "price"), usual_sheet="prices")
    rows = {}
    for found in table:
        if found["ingredient"].lower().strip(": ") in _TOTALS:
            continue
        rows[found.number] = {role: "" if is_missing(found[role]) else found[role] for role in _ROLES}
        if len(rows) > MAX_PRICES:
            raise MirepoixError(f"{table.name} has more than the limit of {MAX_PRICES:,} prices. Leave some out.")
    priced = {number: row for number, row in rows.items() if re.search(r"\d", row["price"]) and row["ingredient"]}
    if not priced:
        raise MirepoixError(f"{table.name} has no row with an ingredient and a price.")
    parts = {number: _price_parts(row["price"], f"{table.name}, row {number}") for number, row in priced.items()}
    figures = parse_numbers({number: each["number"] for number, each in parts.items()}, table.name, table.delimiter)
    yields = _yields({number: row["yield"] for number, row in priced.items()}, table)
    prices = []
    for number, row in priced.items():
        where = f"{table.name}, row {number}"
        price = figures[number] / (100 if parts[number]["after"] in ("p", "¢") else 1)
        if price < 0:
            raise MirepoixError(f"{where}: the price of {row['ingredient'][:40]!r} is below 0.")
        name, pack = _name_and_pack(row, parts[number]["rest"], table)
        prices.append(Price(name, price, read_pack(pack, name, where), yields.get(number, 1.0), number))
    return PriceList(tuple(prices), _currency(parts.values(), table), tuple(_notes(len(rows) - len(priced))))


def _notes(unpriced: int) -> Iterator[str]:
    if unpriced:
        yield f"The price list has {unpriced:,} {'row' if unpriced == 1 else 'rows'} without a name or a price."


def _price_parts(cell: str, where: str) -> re.Match[str]:
    if not (parts := _PRICE.fullmatch(" ".join(unicodedata.normalize("NFC", cell[:200]).split()))):
        raise MirepoixError(f"{where}: {cell[:40]!r} is no price. Write one such as 1.60, or leave the cell empty.")
    return parts


def _currency(prices: Iterable[re.Match[str]], table: Sheet) -> str:
    signs = {parts["before"] or parts["after"] for parts in prices} - {None, "¢"}
    currencies = sorted({"£" if sign == "p" else sign for sign in signs})
    if len(currencies) > 1:
        raise MirepoixError(f"{table.name} has prices in {' and in '.join(currencies[:2])}. Give all in one currency.")
    in_header = re.search("[$£€¥₹]", table.header[table.columns["price"]])
    return currencies[0] if currencies else in_header[0] if in_header else ""


def _yields(cells: Mapping[int, str], table: Sheet) -> dict[int, float]:
    """80%, 80 and 0.8 are the same."""
    numbers = parse_numbers({row: cell.rstrip("% ") for row, cell in cells.items()}, table.name, table.delimiter)
    shares = {row: number / 100 if number > 1 or "%" in cells[row] else number for row, number in numbers.items()}
    for row, share in shares.items():
        if not 0.02 <= share <= 1:
            raise MirepoixError(f"{table.name}, row {row}: a yield is from 2% to 100%, and not {cells[row][:20]!r}.")
    return shares


def _name_and_pack(row: Mapping[str, str], after_price: str, table: Sheet) -> tuple[str, str]:
    """What the price is for stands after it, in its column's name, in columns of its own, or in the food's name."""
    name = row["ingredient"][:200]
    pack = after_price.strip() or _unit_in_header(table) or _pack_in_columns(row)
    in_name = _IN_NAME.search(name)
    is_open = not re.search(r"\d", pack) and not is_measure(pack)
    if in_name and is_open and (is_measure(in_name[1]) or not pack):
        return name[: in_name.start()], f"{in_name[1]} {pack if unit_named(pack) else ''}".strip()
    return name, pack


def _unit_in_header(table: Sheet) -> str:
    """The "kg" of "Price (£/kg)"."""
    found = _IN_HEADER.search(table.header[table.columns["price"]].lower().replace("_", " "))
    return found[1] if found and (is_measure(found[1]) or found[1] in ("each", "dozen")) else ""


def _pack_in_columns(row: Mapping[str, str]) -> str:
    count, size, unit = row["pack"], row["size"], row["unit"]
    if is_measure(size) and is_measure(unit):
        size = f"{size} or 1 {unit}" if size.replace(" ", "") != f"1{unit}" else size  # The price may be for either.
    else:
        size = f"{size} {unit}".strip()
    return f"{count} x {size}" if count.isdecimal() and size[:1].isdecimal() else f"{count} {size}".strip()
