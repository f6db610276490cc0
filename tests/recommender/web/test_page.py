import numpy as np

from kg import Embeddings
from kg.runs.reader import Run
from kg.tables import MOLECULE, Dataset


def test_ingredient_and_molecule_pages_agree_with_the_tables(client, starter_run):
    dataset = Dataset.load(Run.open(starter_run))
    table = dataset.attributes[MOLECULE]
    basil = client.get("/page/ingredient?name=Basil").json()
    assert sorted(each["name"] for each in basil["molecules"]) == list(table["basil"])
    for each in basil["molecules"]:
        holders = client.get("/page/molecule", params={"name": each["name"]}).json()["ingredients"]
        assert set(holders) == {name for name in table if each["name"] in table[name]}
        assert len(holders) == each["ingredients"]
    assert client.get("/page/molecule?name=basil").status_code == 400


def test_the_map_keeps_neighbours_close(client, starter_run):
    vectors, places = Embeddings.load(starter_run), {name: place for name, *place in client.get("/page/map").json()}
    points = np.array(list(places.values()))
    nearest = np.array([places[vectors.similar(name, 1, "ingredient")[0].label] for name in places])
    assert (points.min(), points.max()) == (0, 1)
    to_nearest, to_any = (np.median(np.hypot(*(points - others).T)) for others in (nearest, points[::-1]))
    assert to_nearest < to_any / 2


def test_a_table_is_cut_and_its_download_is_whole_and_safe(client):
    sparql = 'SELECT ?text ?n ?i { ?i rdfs:label [] VALUES (?text ?n) { ("=1+1" -2) ("é" 3) (UNDEF 4) } } ORDER BY ?n'
    table = client.post("/page/query", json={"sparql": sparql}).json()
    lines = table["csv"].splitlines()
    assert len(table["rows"]) == 500 < table["total"] == len(lines) - 1
    assert table["rows"][0][:2] == [{"text": "=1+1", "number": False}, {"text": "-2", "number": True}]
    assert lines[1].startswith("'=1+1,-2,") and lines[-1].startswith(",4,")
