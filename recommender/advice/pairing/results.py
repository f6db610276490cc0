"""The answers about what goes with what."""

from dataclasses import dataclass
from typing import Literal

from recommender.advice.balance.results import Dose
from recommender.advice.results import Reading, SharedAroma

Standing = Literal["classic", "good", "untested", "doubtful"]


@dataclass(frozen=True)
class Ground:
    """A clause of a reason, and what it rests on."""

    text: str
    source: Literal["counted", "model-labelled", "model", "yours"]  # recipes, our tables, the model, the user's file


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
    amount: Dose | None = None  # how much to add, if the dish has amounts


@dataclass(frozen=True)
class Belonging:
    """How well an ingredient goes with the rest of its dish."""

    ingredient: str
    score: float  # how well it goes with the rest of the dish
    rank: int  # its place among the suggestions for the rest
    untried: bool
    balances: str = ""  # the rule of thumb by which the rest needs it


@dataclass(frozen=True)
class SharedMolecule:
    name: str
    flavours: tuple[str, ...]  # empty if the data set has no flavour words
    ingredients: int  # how many have it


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
    at_least: bool = False  # `recipes` leaves out the kinds of one of the two, which this pack did not count
    dishes: tuple[str, ...] = ()  # some of the model-written named dishes that have both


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
    verdict: Standing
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


@dataclass(frozen=True)
class Idea:
    """A named dish, from the model-written table."""

    name: str
    cuisine: str
    course: str
    ingredients: tuple[str, ...]  # the foods that define it, the main ones first
    uses: tuple[str, ...]  # of the given foods
    missing: tuple[str, ...]  # those of `ingredients` that were neither given nor listed under `among`


@dataclass(frozen=True)
class Partner:
    ingredient: str
    why: str  # may be ""
    of: str  # the food itself or, for want of a list of its own, a kind above it
    source: Literal["model-labelled", "yours"]


@dataclass(frozen=True)
class Signature:
    """A named dish that a food helps to define."""

    name: str
    cuisine: str
    course: str


@dataclass(frozen=True)
class Companion:
    ingredient: str
    recipes: int  # with both
    times_chance: float | None


@dataclass(frozen=True)
class Nutrients:
    per_100g: dict[str, float]  # kcal; sodium in mg; the others in g
    form: str  # such as "dried", or "" for the usual one
    source: str
    stand_in: bool  # The record is of a similar food.


@dataclass(frozen=True)
class Portrait:
    """All that is known of one food. All but the counts, the nutrients and `attributes` is model-labelled."""

    name: str
    given: tuple[Reading, ...]  # empty if the run lacks it
    other_names: tuple[str, ...]
    category: str
    kinds: tuple[str, ...]  # what it is a kind of, nearest first
    varieties: tuple[str, ...]
    made_of: tuple[str, ...]
    roles: tuple[str, ...]
    tastes: dict[str, int]  # 1 noticeable, 2 clear, 3 dominant
    aromas: tuple[str, ...]
    molecules: tuple[str, ...]  # those that shape its smell
    seasons: tuple[str, ...]
    cuisines: tuple[str, ...]  # where it is at home
    diets: tuple[str, ...]  # those that it is known to suit
    allergens: dict[str, str]  # "contains", "may contain" or "unknown". Those that it is free of are absent.
    partners: tuple[Partner, ...]
    dishes: tuple[Signature, ...]
    recipes: int | None  # with it or a kind of it. None if the run lacks it or, in a pack, if fewer than three.
    own_recipes: int | None  # of the user's, in a run that started from another
    recipes_by_cuisine: dict[str, int]
    cooked_with: tuple[Companion, ...]
    nutrients: Nutrients | None
    attributes: dict[str, tuple[str, ...]]  # the run's own, such as a supplier
    wikidata: str | None
    notes: tuple[str, ...]
