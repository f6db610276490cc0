"""What a run refuses: to lose a user's work, and to train or measure on too few recipes."""

from kg.errors import MirepoixError
from kg.inputs.attributes.allergens import allergen_column
from kg.inputs.log import NAMES_FILE
from kg.runs.files import sha256
from kg.runs.reader import Run
from kg.tables import Dataset
from pipelines.request import Request

FEWEST_TO_TRAIN = 20  # distinct sets of two ingredients or more
FEWEST_TO_MEASURE = 15  # such sets among the test recipes
FEWEST_INGREDIENTS = 15  # with fewer, nearly any order has the answer among its first ten

_REMEDY = "Bring more recipes, or use --start-from larder, or add yours to a data set's with --add-weight."


def too_few_to_train(dataset: Dataset, adapting: bool = False) -> str | None:
    """Why no model can be trained, if that is so."""
    if adapting:
        is_enough = _usable(dataset, "train") or not dataset.recipes
        return None if is_enough else "Too few recipes to adapt to. Bring a few more with two foods."
    usable = _usable(dataset)
    if usable < FEWEST_TO_TRAIN:
        return (
            f"Too few recipes to train on: {usable} with two ingredients or more, not counting repeats, "
            f"and training needs {FEWEST_TO_TRAIN}. {_REMEDY}"
        )
    for split in ("train", "validation"):
        if not _usable(dataset, split):
            return f"Too few recipes to train on: every one in the {split} split has a single ingredient. {_REMEDY}"
    return None


def too_few_to_measure(dataset: Dataset, own: bool = False) -> str | None:
    """Why metrics on the test recipes, or on the user's `own` among them, would mean nothing, if that is so."""
    if not dataset.recipes:
        return "Nothing was measured, as this run has no recipes of its own."
    usable = _usable(dataset, "test", own)
    if usable < FEWEST_TO_MEASURE:
        recipes, remedy = ("of your own recipes", "") if own else ("recipes", " The model can still be asked.")
        return (
            f"Too few {recipes} to evaluate: {usable} in the test split, and a metric needs {FEWEST_TO_MEASURE}, "
            f"which takes about {10 * FEWEST_TO_MEASURE} different recipes.{remedy}"
        )
    used = len({name for recipe in dataset.recipes for name in recipe.ingredients})
    if used < FEWEST_INGREDIENTS:
        return f"Too few ingredients to evaluate: the recipes use {used}, and a metric needs {FEWEST_INGREDIENTS}."
    return None


def _usable(dataset: Dataset, split: str | None = None, own: bool = False) -> int:
    chosen = (recipe for recipe in dataset.recipes if split in (None, recipe.split) and (recipe.own or not own))
    return len({recipe.ingredients for recipe in chosen if len(recipe.ingredients) > 1})


def refuse_other_data(earlier: Run, request: Request) -> None:
    """Leaving out `--dataset` must not put the starter set in the place of other data."""
    if "start_from" in earlier.manifest and request.dataset is None and request.base is None:
        raise MirepoixError(f"{earlier.root} was started from another run. Give --start-from again, or another --out.")
    if request.dataset is not None or not earlier.manifest["stages"]:
        return
    held = earlier.manifest.get("dataset")
    if held != request.dataset_name:
        remedy = f"Give --dataset {held} to go on with it" if held else "Give another --out"
        raise MirepoixError(
            f"{earlier.root} holds a run on {held or 'other data'}, and no --dataset was given. "
            f"{remedy}, or --dataset starter to replace it."
        )
    if "recipes" in earlier.manifest.get("given", ()) and request.user.recipes is None:
        raise MirepoixError(
            f"{earlier.root} holds a run on your own recipes. Give --recipes to go on with it, another --out, "
            "or --dataset starter to replace it."
        )


def refuse_forgotten_files(earlier: Run, request: Request) -> None:
    """A later stage, run alone, must not quietly build the run again without the user's files."""
    forgotten = [f"--{option}" for option in earlier.manifest.get("given", ()) if option not in request.user.given]
    if forgotten:
        raise MirepoixError(
            f"{earlier.root} was built with {' and '.join(forgotten)}, which this command lacks. Give every stage the "
            "same options, or start again with `mirepoix full`."
        )


def refuse_forgotten_allergens(earlier: Run, request: Request) -> None:
    """What the user said of diets and allergens must not go because an option was left out."""
    given = earlier.manifest.get("given", ())
    forgotten = [
        f"--{option}" for option in ("diets", "attributes") if option in given and option not in request.user.given
    ]
    if forgotten == ["--attributes"] and not _has_allergens(Dataset.load(earlier, recipes=False)):
        return
    if forgotten:
        raise MirepoixError(
            f"{earlier.root} has your own facts about diets and allergens, and this command would drop them. Give "
            f"{' and '.join(forgotten)} again. To do without them, give another --out, or delete that folder."
        )


def _has_allergens(dataset: Dataset) -> bool:
    return any(allergen_column(name, set().union(*table.values())) for name, table in dataset.own_attributes.items())


def refuse_edited_names(earlier: Run, request: Request) -> None:
    """Building again would overwrite corrections that were made in the run's own table."""
    path = earlier.root / NAMES_FILE
    written = earlier.manifest["stages"].get("build", {"files": {}})["files"].get(NAMES_FILE)
    if written is None or not path.is_file():
        return
    handed_back = request.user.names
    if sha256(path) not in (written, handed_back and handed_back.is_file() and sha256(handed_back)):
        raise MirepoixError(
            f"{path} was edited, and this command would overwrite it. Add --names {path} to use the corrections, "
            "or delete the file to drop them."
        )
