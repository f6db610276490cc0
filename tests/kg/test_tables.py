import pytest

from kg import tables
from kg.errors import MirepoixError
from kg.runs.writer import RunWriter
from kg.tables import MOLECULE, Dataset, DietRow, Molecule, OwnPairing, RecipeRow, Source, SourceFile


def test_tables_read_back_as_they_were_with_names_that_look_like_something_else(tmp_path):
    names = ("007", "7", "=1", "crème", "na", "null")
    dataset = Dataset(
        "odd",
        names,
        {MOLECULE: {"007": ("null",)}, "season": {"na": ("1", "true")}},
        (RecipeRow("01", names[:2], "nan", 'A "title",\non two lines', 2.5, True, "test"), RecipeRow("1", names)),
        molecules={"null": Molecule(("1-2-3",), 4, ("sweet",))},
        synonyms={"na": ("n/a",)},
        parts={"crème": ("7",)},
        own_attributes={"season": {"na": ("1",)}},
        diet_rows=(DietRow("crème", ("dairy",), made_of=("milk",), all_parts=True),),
        pairings=(OwnPairing("007", "na", False, "=1"),),
        sources=(Source("title", "credit", "", "licence", "", False),),
        files=(SourceFile("a.csv", "00", None), SourceFile("b.csv", "11", False)),
        notes=("A note.",),
    )
    with RunWriter(tmp_path, "pipeline") as writer:
        writer.stage("build", None, lambda out, _: dataset.save(out) or {})
        assert Dataset.load(writer.publish({})) == dataset


@pytest.mark.parametrize(("count", "files"), [(0, 1), (2, 1), (4, 2), (5, 3)])
def test_recipes_that_take_several_files_come_back_in_order(tmp_path, monkeypatch, count, files):
    monkeypatch.setattr(tables, "PART", 2)
    dataset = Dataset("many", ("egg",), {}, tuple(RecipeRow(str(number), ("egg",)) for number in range(count)))
    with RunWriter(tmp_path, "pipeline") as writer:
        writer.stage("build", None, lambda out, _: dataset.save(out) or {})
        run = writer.publish({})
    assert Dataset.load(run) == dataset
    stored = sorted(tmp_path.glob("tables/recipes*.json"))
    assert len(stored) == files
    stored[0].unlink()
    with pytest.raises(MirepoixError, match="recipes"):
        Dataset.load(run)
