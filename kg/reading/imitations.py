"""What a claim makes of a food: "gluten-free rotini" is gluten-free pasta, and "vegan prawns" are no prawns."""

from collections.abc import Sequence

from kg.foods.diets import BROADER, DIETS
from kg.reading.claims import CLAIM_WORDS, Claim
from kg.reading.lexicon import Naming, lexicon
from kg.reading.recipe import Ingredient, changed
from kg.reading.synonyms import Meanings
from kg.reading.words import (
    name_key,
)

_CLAIMED_AS = {
    "vegan": ("vegan", "plantbased"),
    "dairy-free": ("dairyfree", "nondairy"),
    "no-alcohol": ("nonalcoholic",),
}


def with_claims(item: Ingredient, claims: Sequence[Claim], meanings: Meanings) -> Ingredient:
    denials = [diet for claim in claims if claim.denied for diet in claim.diets]
    diets = [diet for claim in claims if not claim.denied for diet in claim.diets if diet not in denials]
    if naming := lexicon().usual.get(item.food or ""):
        firm = [diet for claim in claims if not claim.loose for diet in claim.diets if diet in diets]
        item, diets = _as_claimed(item, naming, diets, firm, meanings)
    return changed(item, claims=tuple(dict.fromkeys(diets)), denials=tuple(dict.fromkeys(denials)))


def _as_claimed(
    item: Ingredient, naming: Naming, diets: list[str], firm: list[str], meanings: Meanings
) -> tuple[Ingredient, list[str]]:
    """The food that is meant, and the claims that can be believed of it."""
    contents = _contents(naming)
    if not CLAIM_WORDS.isdisjoint(item.written.replace("-", " ").split()):
        # The table has this very product, and knows that "non-dairy creamer" may have milk protein.
        milky = "nondairy" in name_key(item.written) and "dairy" in {*contents, *naming.food.may_have}
        return item, [diet for diet in diets if not (milky and diet == "dairy-free")]
    against = [diet for diet in firm if DIETS[diet] & contents]
    if form := _claimed_form(naming, against):
        names, how = meanings[form]
        name = names[0] if len(names) == 1 else None
        return changed(item, name=name, how=how if name else "unknown", food=lexicon().foods[form].food.name), diets
    if _is_its_essence(naming, against):
        return changed(item, name=None, how="unknown", imitation=True, candidates=()), diets
    plain = len(naming.food.made_of) < 2 or _is_its_essence(naming, diets)
    return item, [diet for diet in diets if diet in firm or not (plain and DIETS[diet] & contents)]


def _claimed_form(naming: Naming, diets: Sequence[str]) -> str | None:
    words = [word for diet in diets for word in _CLAIMED_AS.get(diet, (name_key(diet),))]
    forms = (word + form for word in words for each in naming.varieties_up for form in each.names)
    return next((form for form in forms if form in lexicon().foods), None)


def _contents(naming: Naming) -> set[str]:
    return {*naming.food.contains, *(BROADER[each] for each in naming.food.contains if each in BROADER)}


def _is_its_essence(naming: Naming, diets: Sequence[str]) -> bool:
    """Whether the diets rule out what the food is, and not just something that is in it."""
    food = naming.food
    essence = {"meat", "fish", "shellfish", "crustacean", "mollusc"} if food.category in ("meat", "seafood") else set()
    essence |= {"dairy", "egg"} if food.category == "dairy and egg" else {food.name}
    return any(DIETS[diet] & essence & _contents(naming) for diet in diets)
