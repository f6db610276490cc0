"""A corner of the larder, with its real kinds, pairings and dishes, and no recipe."""

from dataclasses import replace
from functools import cache

from kg.sources.larder import foods_only
from kg.sources.lore import lore_attributes

GAME = ("venison", "juniper berry", "red wine", "wine", "thyme", "onion")
FISH = ("fish", "salmon", "cod", "dill", "lemon", "caper")
CAKE = ("flour", "sugar", "egg", "butter", "vanilla", "cinnamon")


@cache
def small_larder():
    whole, kept = foods_only(), {*GAME, *FISH, *CAKE}
    attributes = {kind: {name: rows[name] for name in kept & rows.keys()} for kind, rows in whole.attributes.items()}
    attributes |= lore_attributes(kept)
    return replace(whole, ingredients=tuple(sorted(kept)), attributes=attributes, synonyms={}, parts={}, staples=())
