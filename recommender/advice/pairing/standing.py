"""The verdict on adding one food to a dish. It rests on the evidence, and the model's score plays no part."""

from kg.foods.lore import DRINK
from recommender.advice.kitchen import Kitchen
from recommender.advice.pairing.cooks import cookbook
from recommender.advice.pairing.counts import Tally, shunned
from recommender.advice.pairing.plate import Plate
from recommender.advice.pairing.reasons import Reason, Reasons
from recommender.advice.pairing.results import Ground, Standing

_CLASSIC_RECIPES, _CLASSIC_RATIO, _CLASSIC_TITLES = 30, 2, 8  # a habit that no cook needs to vouch for
_FAIR_RATIO, _AMPLE = 0.7, 20  # So many recipes show that a pair works, even if it is a little rarer than chance.
_MANY = 50  # So many show it at half that ratio. Milk and pickle meet in 20 long recipes, and prove nothing.


def judged(
    kitchen: Kitchen, tally: Tally, plate: Plate, reasons: Reasons, candidate: int
) -> tuple[Standing, Reason | None]:
    """The verdict and, unless it is in favour, its reason."""
    if ruling := plate.own.get(candidate):
        return ("classic", None) if ruling.pairing.liked else ("doubtful", reasons.ruling(candidate))
    standings = {column: _with_one(kitchen, tally, column, candidate) for column in plate.mains}
    doubts = [_shunning(kitchen, tally, at, candidate) for at in plate.mains if standings[at] == "doubtful"][:1]
    if plate.misfits[candidate] and not all(standings[column] == "classic" for column in plate.mains):
        doubts.append(_out_of_course(kitchen, plate, candidate))
    if doubts:
        return "doubtful", doubts[0].then(doubts[1]) if len(doubts) > 1 else doubts[0]
    mains = [standings[column] for column in plate.mains]
    if "classic" in mains and mains[0] != "untested" and 2 * mains.count("untested") < len(mains):
        return "classic", None
    if {"classic", "good"}.intersection(mains):
        return "good", None
    reason = reasons.of(candidate)  # The user proposes it, so it is not the model's guess.
    known = tuple(ground for ground in reason.grounds if ground.source != "model")
    return "untested", reason._replace(grounds=known or (Ground("nothing is known of the pair", "counted"),))


def _with_one(kitchen: Kitchen, tally: Tally, given: int, candidate: int) -> Standing:
    book, first, second = cookbook(), kitchen.foods[given], kitchen.foods[candidate]
    links = list(book.links(first.name, second.name)) if first and second else []
    dishes = book.dishes_with(first.name).keys() & book.dishes_with(second.name).keys() if first and second else ()
    count, titles = tally.of(given, candidate), kitchen.totals.titles
    strong = count.recipes >= _CLASSIC_RECIPES and (count.ratio or 0) >= _CLASSIC_RATIO
    titled = titles is not None and titles.together(given, candidate) >= _CLASSIC_TITLES
    if any(link.exact for link in links) or (strong and titled):
        return "classic"
    own = kitchen.own.by_kind.together(given, candidate) if kitchen.own else 0
    tried = count.recipes >= _AMPLE if count.ratio is None else count.ratio >= _FAIR_RATIO
    if links or own or tried or (dishes and not shunned(tally.totals, given)[candidate]):
        return "good"
    if not count.at_least and shunned(tally.totals, given)[candidate] and len(dishes) < 2:
        return "doubtful"
    return "good" if dishes or (count.recipes >= _MANY and (count.ratio or 0) >= _FAIR_RATIO / 2) else "untested"


def _out_of_course(kitchen: Kitchen, plate: Plate, candidate: int) -> Reason:
    """One food is not yet a dish, so it only points to a course."""
    place = "a drink" if plate.course == DRINK else f"a {plate.course} dish"
    opening = f"{kitchen.names[plate.given[0]]} suggests" if plate.is_judged and len(plate.given) == 1 else "this is"
    text = f"{opening} {place}, and {kitchen.names[candidate]} is seldom used in one"
    return Reason((Ground(text, "model-labelled"),))


def _shunning(kitchen: Kitchen, tally: Tally, given: int, candidate: int) -> Reason:
    count = tally.of(given, candidate)
    text = f"with {kitchen.names[given]} in {tally.recipes(count)}, far less than by chance"
    return Reason((Ground(text, "counted"),), (), ((given, candidate),))
