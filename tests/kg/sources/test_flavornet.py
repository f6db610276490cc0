import pytest

from kg.errors import MirepoixError
from kg.sources.catalogue import load_dataset
from kg.tables import CATEGORY, MOLECULE, Molecule, RecipeRow


def test_recipes_get_their_region_and_those_without_one_are_dropped(data_dir):
    assert load_dataset("flavornet", data_dir).recipes == (
        RecipeRow("allr-1", ("olive oil", "pea"), "north american"),
        RecipeRow("allr-2", ("olive oil", "pea"), "north american"),
        RecipeRow("epic-2", ("null",), "southeast asian"),
        RecipeRow("menu-1", ("pea", "unlisted"), "southeast asian"),
    )


def test_ingredients_and_compounds(data_dir, mirror):
    dataset = load_dataset("flavornet", data_dir)
    assert dataset.ingredients == ("farnesol", "null", "olive oil", "pea", "unlisted")
    assert dataset.attributes == {
        MOLECULE: {"farnesol": ("farnesol",), "olive oil": ('"odd" acid', "farnesol")},
        CATEGORY: {
            "farnesol": ("plant",),
            "null": ("herb",),
            "olive oil": ("plant derivative",),
            "pea": ("vegetable",),
        },
    }
    assert dataset.molecules == {
        '"odd" acid': Molecule(),
        "cut short": Molecule(),
        "farnesol": Molecule(cas=("11-22-3", "44-55-6")),
    }
    assert [file.matches_pin for file in dataset.files] == [True] * 7
    assert (dataset.notes, mirror.asked) == ((), [])


@pytest.mark.parametrize(
    ("name", "line", "cause"),
    [
        ("ingr_comp.tsv", "9\t0", "line 5.*an id is not in"),
        ("ingr_info.tsv", "4\tleek", "line 6"),
        ("menu_recipes.txt", "Thai,pea", "recipe 2 starts with 'Thai,pea'"),
    ],
)
def test_a_damaged_file_is_named_with_the_cause(data_dir, name, line, cause):
    path = data_dir / "flavornet" / name
    path.write_text(path.read_text() + line)
    with pytest.raises(MirepoixError, match=f"{name}.*{cause}"):
        load_dataset("flavornet", data_dir)
