import csv

import pytest
from openpyxl import Workbook

from kg.inputs.merge import add_user_data
from kg.inputs.options import UserData
from kg.tables import CATEGORY, Dataset, RecipeRow

KITCHEN = Dataset(
    name="kitchen",
    ingredients=(
        *("apple", "basil", "black pepper", "butter", "cinnamon", "cream", "egg", "eggplant", "flour", "garlic"),
        *("leek", "lime", "milk", "onion", "salt", "sugar", "tomato"),
    ),
    attributes={CATEGORY: {"apple": ("fruit",), "milk": ("dairy",)}},
    recipes=(RecipeRow("1", ("apple", "cinnamon"), "french"), RecipeRow("2", ("egg", "milk"))),
)


@pytest.fixture(scope="session")
def kitchen():
    return KITCHEN


@pytest.fixture(scope="session")
def load():
    """Import into a small data set. Gives the new data set and the log."""
    return lambda **options: add_user_data(KITCHEN, UserData(**options))


@pytest.fixture
def file(tmp_path):
    """Write text, bytes, or rows as CSV or xlsx."""

    def write(name, content, **dialect):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        if isinstance(content, str | bytes):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        elif path.suffix == ".xlsx":
            workbook = Workbook()
            workbook.remove(workbook.active)
            for title, rows in (content if isinstance(content, dict) else {"Sheet": content}).items():
                sheet = workbook.create_sheet(title)
                for row in rows:
                    sheet.append(list(row))
            workbook.save(path)
        else:
            with path.open("w", encoding="utf-8", newline="") as stream:
                csv.writer(stream, **dialect).writerows(content)
        return path

    return write
