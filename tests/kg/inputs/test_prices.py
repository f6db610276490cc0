import io

import pytest

from kg.errors import MirepoixError
from kg.inputs.prices import read_prices


def first(text):
    price = read_prices(io.StringIO(text)).prices[0]
    return price.name, price.price, price.pack.number, price.pack.unit, price.usable


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("item,price\nmilk,1.60 for 2 l", ("milk", 1.6, 2, "l", 1)),
        ("item,price\neggs,3.00 a dozen", ("eggs", 3, 12, None, 1)),
        ("item,price\nrice,£1.20/kg", ("rice", 1.2, 1, "kg", 1)),
        ("item,price\nlemon,30p each", ("lemon", 0.3, 1, None, 1)),
        ("item,price\nlimes,£1 for 4", ("limes", 1, 4, None, 1)),
        ("ingredient;price;quantity;unit\ncream;2,10;0,5;l", ("cream", 2.1, 0.5, "l", 1)),
        ("Description,Pack,Size,Case Price\nOil,4,1 gal,$16", ("Oil", 16, 4, "gallon", 1)),
        ('Description,Pack,Size,Case Price\nOnion,1,50#,"$1,020.50"', ("Onion", 1020.5, 50, "lb", 1)),
        ("Description,Pack,Size,Case Price\nEggs,15,dz,40", ("Eggs", 40, 180, None, 1)),
        ("name,price,unit\npeas,4,6/10 oz", ("peas", 4, 60, "oz", 1)),
        ("name,price,unit\nham,4,1/2 lb", ("ham", 4, 0.5, "lb", 1)),
        ("name,price,unit\nham,4,1 lb 4 oz", ("ham", 4, 1.25, "lb", 1)),
        ("name,price,unit\nham,4,1 500 g", ("ham", 4, 1500, "g", 1)),
        ("name,price,unit\neggs,6,tray of 30", ("eggs", 6, 30, None, 1)),
        ("name,Price (£/kg),yield\nonion,1,80%", ("onion", 1, 1, "kg", 0.8)),
        ("name,price per kg,yield\nleek,2,0.6", ("leek", 2, 1, "kg", 0.6)),
        ("name,price\nTomatoes 6x400g,4", ("Tomatoes", 4, 2400, "g", 1)),
        ("Prices for May\n\nname,price,unit\ntruffle,POA,kg\nrice,2,kg\nTotal,2,", ("rice", 2, 1, "kg", 1)),
    ],
)
def test_as_suppliers_write_them(text, expected):
    assert first(text) == expected


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("milk,1.60,,,", "row 2: the price of 'milk' has no unit"),
        ("milk,1.60,2,,", "no unit that is known"),
        ("milk,1.60,,case,", "no unit that is known"),
        ("milk,1.60,0,l,", "not one clear amount"),
        ("milk,1.60,-2,l,", "not one clear amount"),
        ("flour,14,25 kg,kg,", "not one clear amount"),
        ("milk,-1,1,l,", "below 0"),
        ("milk,1,1,l,120", "a yield is from"),
        ("milk,£1,1,l,\nrice,$1,1,kg,", "one currency"),
        ("milk,,1,l,", "no row with an ingredient and a price"),
    ],
)
def test_what_is_unclear_is_refused(rows, message):
    with pytest.raises(MirepoixError, match=message):
        first(f"ingredient,price,size,unit,yield\n{rows}")


def test_a_file_a_frame_and_rows_are_read_alike(tmp_path):
    import pandas as pd

    rows = [{"ingredient": "milk", "price": 1.6, "unit": "2 l"}, {"ingredient": "egg", "price": 3, "unit": "dozen"}]
    pd.DataFrame(rows).to_csv(path := tmp_path / "prices.csv", index=False)
    for source in (rows, pd.DataFrame(rows), path, str(path)):
        assert list(map(str, read_prices(source).prices)) == ["milk: 1.60 for 2 l", "egg: 3.00 for 12"]
    with pytest.raises(MirepoixError, match="must be a file"):
        read_prices({"milk": 1.6})
