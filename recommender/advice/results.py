"""What a recommender answers. The command line, the report and the web app only present these."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any, Literal, TypeVar


@dataclass(frozen=True)
class Reading:
    """How a name that the user gave was understood."""

    text: str
    ingredient: str
    how: str  # exact, synonym, variety, broader or typo
    untried: bool  # in no recipe, and so known only from its attributes
    name: str = ""  # the food in the user's own words, without quantity and preparation


@dataclass(frozen=True)
class Ground:
    """A clause of a reason, and what it rests on."""

    text: str
    source: Literal["counted", "model-labelled", "model"]  # the recipes, the table of foods, or the trained model


@dataclass(frozen=True)
class Suggestion:
    ingredient: str
    score: float
    reason: str
    parts: dict[str, float]  # they add up to the score
    above_average: dict[str, float]  # each part, less its mean over the other ingredients of the recipes
    recipes: int | None  # the most that have it with any one given ingredient. In a pack, None is fewer than three.
    few_recipes: bool
    untried: bool
    grounds: tuple[Ground, ...] = ()  # the clauses of the reason


@dataclass(frozen=True)
class Substitute:
    ingredient: str
    score: float
    reason: str
    parts: dict[str, float]  # they add up to the score
    few_recipes: bool
    untried: bool
    use: str = ""  # the job that it takes over, such as "binds the patties"
    ratio: str = ""  # how much of it, where that is known
    note: str = ""  # what changes
    ingredients: tuple[str, ...] = ()  # all that it takes, `ingredient` first
    kind: str = ""  # "known swap", from the model-written table, or "similar food", by the graph and the model


@dataclass(frozen=True)
class Change:
    """A food that must go."""

    ingredient: str
    line: str  # as it was written
    reason: str
    substitutes: tuple[Substitute, ...]  # best first
    note: str = ""  # what to do if there is none


@dataclass(frozen=True)
class Need:
    """A taste that a dish lacks, or has in excess."""

    taste: str
    ingredients: tuple[str, ...]  # foods that mend it, best first
    reason: str
    basis: str  # "counted", "rule of thumb" or, where the recipes are too few, "model"


@dataclass(frozen=True)
class Balance:
    tastes: dict[str, int]  # 0 absent, 1 noticeable, 2 clear, 3 dominant
    needs: tuple[Need, ...]  # most needed first
    excess: tuple[Need, ...]
    given: tuple[Reading, ...]
    warnings: tuple[str, ...]
    notes: tuple[str, ...]
    skipped: tuple[str, ...]

    def as_json(self, key: str) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Fit:
    ingredient: str
    score: float  # how well it goes with the rest of the dish
    rank: int  # its place among the suggestions for the rest
    untried: bool
    balances: str = ""  # the rule of thumb by which the rest needs it


Item = TypeVar("Item")


class Advice(list[Item]):
    """A list, with how the question was understood and what the user should know about the answer."""

    def __init__(
        self,
        items: Iterable[Item],
        given: Iterable[Reading],
        warnings: Iterable[str] = (),
        notes: Iterable[str] = (),
        skipped: Iterable[str] = (),
    ) -> None:
        super().__init__(items)
        self.given, self.warnings, self.notes = tuple(given), tuple(warnings), tuple(notes)
        self.skipped = tuple(skipped)  # the lines that gave no ingredient

    def as_json(self, key: str) -> dict[str, Any]:
        return {
            key: [asdict(item) for item in self],  # type: ignore[call-overload]
            "given": [asdict(reading) for reading in self.given],
            "warnings": list(self.warnings),
            "notes": list(self.notes),
            "skipped": list(self.skipped),
        }


class Adaptation(Advice[Change]):
    """The changes, and in `dish` the lines that stay and the first replacement of each that goes."""

    def __init__(self, *advice: Any, dish: Iterable[str]) -> None:
        super().__init__(*advice)
        self.dish = tuple(dish)

    def as_json(self, key: str) -> dict[str, Any]:
        return super().as_json(key) | {"dish": list(self.dish)}


@dataclass(frozen=True)
class SharedMolecule:
    name: str
    flavours: tuple[str, ...]  # empty if the data set has no flavour words
    ingredients: int  # how many have it


@dataclass(frozen=True)
class SharedAroma:
    """An aroma that the model-labelled table gives to two foods."""

    name: str
    molecules: tuple[str, ...]  # those that smell of it and shape the smell of both


@dataclass(frozen=True)
class PairEvidence:
    """The facts about the candidate and one given ingredient. In a pack, a count of None is fewer than three."""

    ingredient: str  # the given one
    molecules: tuple[SharedMolecule, ...]  # rarest first
    overlap: float | None  # the Jaccard index of their molecules; None if either has none on record
    shared: dict[str, tuple[str, ...]]  # the values that they share, for each other attribute type
    recipes: int | None  # with both
    expected: float  # with both, if the two were used independently
    cuisines: dict[str, int]  # the recipes with both, commonest cuisine first. A pack has only the commonest.
    times_chance: float | None = None  # None where the recipes are too few to tell
    aromas: tuple[SharedAroma, ...] = ()
    own_recipes: int | None = None  # of the user's, in a run that started from another. `recipes` is then that one's.


@dataclass(frozen=True)
class Example:
    id: str
    title: str
    cuisine: str
    ingredients: tuple[str, ...]


@dataclass(frozen=True)
class Evidence:
    """Counted from the run's recipes and graph. The model plays no part in it."""

    pairs: tuple[PairEvidence, ...]
    recipes: int | None  # with the candidate and all the given ingredients; None if a pack cannot tell
    examples: tuple[Example, ...]
    sparql: str  # shows the facts of the reason, then the recipe counts, then the shared values


@dataclass(frozen=True)
class Explanation:
    ingredient: str
    given: tuple[Reading, ...]
    candidate: Reading
    score: float
    reason: str
    contributions: dict[str, float]  # they add up to the score
    above_average: dict[str, float]  # each contribution, less its mean over the other ingredients of the recipes
    imposed: dict[str, float]  # how much of a contribution is a prior that we impose; all else is learned or steered
    attention: dict[str, float]  # by attribute type, adding up to 1; empty for a model that has none
    influence: dict[str, float]  # the log of the factor by which each given ingredient raises its share; most first
    evidence: Evidence
    few_recipes: bool
    untried: bool
    grounds: tuple[Ground, ...] = ()  # the clauses of the reason
    notes: tuple[str, ...] = ()
