import gzip
import hashlib

import pytest

from kg.errors import MirepoixError
from kg.sources import culinarydb
from kg.sources.catalogue import load_dataset
from kg.tables import CATEGORY, MOLECULE, PROFILE, Molecule, RecipeRow, SourceFile

GARBLED = "pur\u0329e"


@pytest.fixture
def dataset(data_dir):
    return load_dataset("culinarydb", data_dir)


def append(path, content):
    path.write_bytes(path.read_bytes() + content)


def test_equal_names_merge_and_ingredients_without_molecules_stay(dataset):
    assert dataset.ingredients == ("eel", "egg", "eggy toast", "gelatin", GARBLED, "quince", "spelt bread")
    assert dataset.attributes[CATEGORY]["eel"] == ("fish", "seafood")


def test_recipes_are_joined_on_ids(dataset):
    assert dataset.recipes == (
        RecipeRow("1", ("egg", "eggy toast"), "british isles", 'Toast, with "jam"'),
        RecipeRow("10", ("eel", "gelatin", GARBLED), "portugal", "Jelly"),
    )


def test_a_molecule_is_its_pubchem_id_whatever_its_names(dataset):
    assert dataset.molecules == {
        "crustol": Molecule(("11-22-3", "444-55-6"), 1, ("sweet", "toasty")),
        "twinol (pubchem 2)": Molecule((), 2, ()),
        "twinol (pubchem 3)": Molecule(("77-88-9",), 3, ("fruity",)),
    }
    assert dataset.attributes[MOLECULE] == {
        "eel": ("twinol (pubchem 3)",),
        GARBLED: ("twinol (pubchem 2)",),
        "quince": ("crustol", "twinol (pubchem 3)"),
        "spelt bread": ("crustol", "twinol (pubchem 2)"),
    }


def test_a_profile_is_the_words_of_all_the_molecules(dataset):
    assert dataset.attributes[PROFILE] == {
        "eel": ("fruity",),
        "quince": ("fruity", "sweet", "toasty"),
        "spelt bread": ("sweet", "toasty"),
    }


def test_synonyms_are_plain_and_never_an_ingredients_name(dataset):
    assert dataset.synonyms == {
        "eel": ("elver",),
        GARBLED: ("purée",),
        "quince": ("membrillo fruit",),
        "spelt bread": ("farm house loaf",),
    }


def test_parts_resolve_to_other_ingredients_or_are_reported(dataset):
    assert dataset.parts == {"eel": ("gelatin",), "eggy toast": ("egg", "quince", "spelt bread")}
    assert dataset.notes[-1].endswith("name no ingredient: moon dust.")


def test_a_copy_without_egg_loads_with_a_note_and_no_request(dataset, mirror):
    assert "This copy of FlavorDB has no entry, and so no molecules, for egg (0)." in dataset.notes
    assert [file.matches_pin for file in dataset.files] == [True] * 5
    assert [source.commercial_use for source in dataset.sources] == [False, False]
    assert mirror.asked == []


def test_an_entity_that_the_user_adds_is_read(data_dir):
    (data_dir / "flavordb/0.json").write_text('{"entity_id": 0, "molecules": [{"pubchem_id": 5, "common_name": "Y"}]}')
    dataset = load_dataset("culinarydb", data_dir)
    assert dataset.attributes[MOLECULE]["egg"] == ("y",)
    assert not any("FlavorDB" in note for note in dataset.notes)


def test_a_gap_in_a_local_copy_is_flagged(data_dir, mirror):
    (data_dir / "flavordb/8.json.gz").unlink()
    dataset = load_dataset("culinarydb", data_dir)
    assert any("egg (0), quince (8). The mirror has 1 of these" in note for note in dataset.notes)
    assert dataset.files[-1].matches_pin is False
    assert mirror.asked == []


def test_only_a_partial_copy_is_called_partial(data_dir, dataset, monkeypatch):
    assert "2 of the 45,772" in dataset.notes[0]
    monkeypatch.setattr(culinarydb, "PUBLISHED_RECIPES", 2)
    assert not any("partial" in note for note in load_dataset("culinarydb", data_dir).notes)


def test_changed_files_are_used_and_flagged(data_dir, dataset, published):
    append(data_dir / culinarydb.CONTENTS, b"2,\xbd quince,quince ,8\n2,what,what ,555\n99,egg,egg ,0\n")
    entity = published["flavordb/9.json"] + b" "
    (data_dir / "flavordb/9.json.gz").write_bytes(gzip.compress(entity))
    changed = load_dataset("culinarydb", data_dir)
    assert changed.recipes[1] == RecipeRow("2", ("quince",), "italy", "Nothing listed")
    assert [file.matches_pin for file in changed.files] == [True, True, True, False, False, False]
    assert changed.files[4].sha256 != dataset.files[4].sha256
    assert changed.files[5] == SourceFile("flavordb/9.json", hashlib.sha256(entity).hexdigest(), False)
    notes = "\n".join(changed.notes)
    assert f"checksums: {culinarydb.CONTENTS}." in notes
    assert "checksums: flavordb/9.json." in notes
    assert "lack their recipe or ingredient: 2." in notes


def test_files_saved_on_windows_give_the_same_tables(data_dir, dataset, published):
    for name in culinarydb.FILES:
        (data_dir / name).write_bytes(b"\xef\xbb\xbf" + published[name].replace(b"\n", b"\r\n") + b",,,\r\n \r\n")
    saved = load_dataset("culinarydb", data_dir)
    assert (saved.recipes, saved.attributes, saved.parts) == (dataset.recipes, dataset.attributes, dataset.parts)


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        (culinarydb.DETAILS, lambda _: b"<html>Not found</html>", "columns should be"),
        (culinarydb.SIMPLE, lambda _: b"", "columns should be"),
        (culinarydb.DETAILS, lambda content: content.replace(b"Source,Cuisine", b"Cuisine,Source"), "columns should"),
        (culinarydb.SIMPLE, lambda content: content + b"Caf\xe9,x,5,Dish\n", "not UTF-8"),
        (culinarydb.CONTENTS, lambda content: content + b'1,"cut in a quo', "line 10"),
        (culinarydb.CONTENTS, lambda content: content + b"1,egg,egg \n", "line 10"),
        (culinarydb.CONTENTS, lambda content: content.split(b"\n")[0], "no rows"),
        (culinarydb.CONTENTS, lambda content: content.split(b"\n")[0] + b"\n5,a,a,5", "none of its ids"),
        ("flavordb/8.json.gz", lambda content: content[:-9], "cut off"),
        ("flavordb/8.json.gz", lambda _: gzip.compress(b"<html>"), "not a FlavorDB entity"),
        ("flavordb/8.json.gz", lambda _: gzip.compress(b'{"entity_id": 9, "molecules": []}'), "entity 9, not 8"),
    ],
)
def test_a_damaged_file_is_named_with_the_cause(data_dir, name, change, cause):
    path = data_dir / name
    path.write_bytes(change(path.read_bytes()))
    with pytest.raises(MirepoixError, match=f"{path.name}.*{cause}.*Restore"):
        load_dataset("culinarydb", data_dir)
