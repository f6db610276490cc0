import gzip
import json

from kg.runs.reader import LARDER
from pipelines.measures import Setting, reading

ROWS = [
    ("1½ cups milk", "1#1$2", "cup"),
    ("One 14-ounce can tomatoes", "One 14", "ounce can"),
    ("2 zorblaxes", "2", ""),
    ("3 tbsp oil", "4", "teaspoon"),  # wrongly labelled
]


def test_the_shares_are_those_of_the_files(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "is_held_out", lambda text: True)
    monkeypatch.setattr(reading, "COLLECTIONS", {"Ours": "ours.jsonl.gz"})
    (tmp_path / "amounts").mkdir()
    table = "source,input,quantity,unit\n" + "".join(f"bbc,{','.join(row)}\n" for row in ROWS)
    (tmp_path / reading.LABELLED).write_bytes(gzip.compress(table.encode()))
    recipes = [["2 eggs", "For the sauce:"], ["1 leek (zorblax)", "salt"]]
    text = "".join(json.dumps({"ingredients": lines}) + "\n" for lines in recipes)
    (tmp_path / "ours.jsonl.gz").write_bytes(gzip.compress(text.encode()))
    found = [(each.cases, each.value) for each in reading.measure(Setting(LARDER, tmp_path))]
    assert found == [(4, 0.75), (4, 0.75), (4, 0.75), (4, 0.75), (2, 0.5)]
