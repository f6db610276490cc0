"""Judging the lines of a recipe: all that each may bring to the dish, and which rules that breaks."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from kg.foods import labels
from kg.foods.contents import USER, Contents
from kg.foods.diets import DIETS
from kg.foods.table import Food, food_table
from kg.reading.label_words import is_label_word
from kg.reading.recipe import Ingredient, Line, Recipe
from kg.text import canonical
from recommender.advice.dish import quoted
from recommender.advice.kitchen import Kitchen
from recommender.advice.rules import NONE, Item, Rule, Rules
from recommender.advice.verdicts import Finding, Ruling, Verdict, worst_first

_OPENING = re.compile(r"^(?:may )?(?:also )?contains? ")


class Judge:
    """A line is judged by every food that it mentions, and any word that nothing knows may be a forbidden one."""

    def __init__(self, kitchen: Kitchen, rules: Rules) -> None:
        self._kitchen = kitchen
        self._rules = rules
        self._facts_of = cache(Contents(kitchen.dataset).of_food)

    def verdicts(self, recipe: Recipe, rules: Sequence[Rule]) -> list[Verdict]:
        """One for each line, in order."""
        return [self.verdict(line, rules, recipe.declaration) for line in recipe.lines]

    def verdict(self, line: Line, rules: Sequence[Rule], declaration: bool = False) -> Verdict:
        rulings = tuple(self._ruling(ingredient, line, rules, declaration) for ingredient in line.items)
        concerned = [rule for rule in rules if rule.contents or rule.declared_as or line.unread]
        return Verdict(line, rulings, findings_in(self.stated(line, declaration), concerned))

    def items(self, ingredient: Ingredient, line: Line, declaration: bool = False) -> list[Item]:
        """What one of a line's foods brings, as its label has it, with the foods and unread words that came with it.

        Its alternatives are not among them. A claim covers only the name: a vegan sausage may be fried in butter.
        """
        name = canonical(ingredient.written)
        mentioned = [self.item_of(food_table().foods[each]) for each in ingredient.mentions if each != ingredient.food]
        named = self._main(ingredient, line, declaration)
        named += [item for item in mentioned if item.food and _is_named(item.food, name)]
        remarks = [item for item in mentioned if item not in named]
        if named[0].facts is not None:
            named += _unknown([word for word in ingredient.unread if canonical(word) in name], declaration)
        remarks += _unknown([word for word in ingredient.unread if canonical(word) not in name], declaration)
        if declaration:
            named = [_declared(item, ingredient.compound) for item in named]
            remarks = [_declared(item, False) for item in remarks]
        first, *rest = (_claimed(item, ingredient, declaration) for item in named)
        return [_labelled(_still_itself(first, ingredient), ingredient), *rest, *remarks]

    def stated(self, line: Line, declaration: bool = False) -> list[Item]:
        """What a line says of the whole dish. A declaration that only sums up "gluten" has named its cereals above."""
        if not (line.contains or line.may_contain or line.denials or line.unread):
            return []
        foods = [self._explained(phrase, line) for phrase in line.unread]
        facts = labels.NOTHING if all(foods) else labels.NOT_KNOWN
        if declaration and "gluten" in line.contains:
            facts = facts._replace(contains=("gluten",))
        facts = labels.with_denials(labels.with_declared(facts, line.contains, line.may_contain), line.denials)
        declared = _warned_of(line) | set(line.contains)
        return [Item(quoted(line.text), facts, denials=line.denials, declared=declared), *filter(None, foods)]

    def item_of(self, food: Food) -> Item:
        """A food of the table, with all that the user's data says about it, whether or not the run has it."""
        column = self._kitchen.column_of(food)
        if column is not None and (held := self._rules.item(column)).food is food and held.facts:
            return held
        return Item(food.name, self._facts_of(food.name), column, food)

    def _explained(self, phrase: str, line: Line) -> Item | None:
        """A food that a statement names, if it brings nothing that is not stated: "Contains: coconut"."""
        food = food_table().named(_OPENING.sub("", phrase))
        facts = food and self._facts_of(food.name)
        is_plain = facts and not facts.unstated and set(facts.contains) <= set(line.contains)
        return self.item_of(food) if food and is_plain else None

    def _main(self, ingredient: Ingredient, line: Line, declaration: bool) -> list[Item]:
        """The very food that was written. What the run reads it as counts too, unless that is only a broader name."""
        read = self._rules.item(self._kitchen.vocabulary[ingredient.name]) if ingredient.name else None
        if ingredient.food is None:
            return [read or _unnamed(ingredient, line, declaration)]
        food = food_table().foods[ingredient.food]
        if read and read.food is food and read.facts:
            return [read]
        item = self.item_of(food)
        if read is None or read.food in food_table().ancestors(food):
            return [item]
        is_own = read.food is None or (read.facts is not None and read.facts.origin == USER)
        return [item] if ingredient.how == "broader" and not is_own else [item, read]

    def _ruling(self, ingredient: Ingredient, line: Line, rules: Sequence[Rule], declaration: bool) -> Ruling:
        def found(option: Ingredient) -> tuple[Finding, ...]:
            return findings_in(self.items(option, line, declaration), rules)

        options = [(option, found(option)) for option in (ingredient, *ingredient.alternatives)]
        findings = worst_first(finding for _, own in options for finding in own)
        choice = next((option for option, own in options if findings and not own), None)
        taken, claims = choice or ingredient, []
        if taken.claims:
            kept = {each.rule for each in found(replace(taken, claims=()))} - {each.rule for each in found(taken)}
            claims = [rule.label for rule in rules if rule in kept]
        return Ruling(ingredient, findings, choice, tuple(claims))


def findings_in(items: Sequence[Item], rules: Sequence[Rule]) -> tuple[Finding, ...]:
    findings = (Finding(rule, rule.status(item), item) for item in items for rule in rules)
    return worst_first(finding for finding in findings if finding.status != NONE)


def _is_named(food: Food, written: str) -> bool:
    return any(name in written for name in (food.name, *food.also))


def _unknown(words: list[str], declaration: bool) -> list[Item]:
    facts = labels.NO_ALLERGEN if declaration and all(map(is_label_word, words)) else None
    return [Item(quoted(" ".join(words)), facts)] if words else []


def _unnamed(ingredient: Ingredient, line: Line, declaration: bool) -> Item:
    """A name that nothing knows. A declaration must name its allergens, so in one, known words say all of them."""
    alone = len(line.items) == 1 and not line.items[0].alternatives
    name = quoted(line.text if alone or not ingredient.written else ingredient.written)
    if declaration and ingredient.written and not ingredient.unread:
        return Item(name, labels.NOTHING if ingredient.mentions or ingredient.compound else labels.NO_ALLERGEN)
    if declaration and ingredient.written and all(map(is_label_word, ingredient.unread)):
        return Item(name, labels.NO_ALLERGEN)
    return Item(name, None)


def _declared(item: Item, parts_follow: bool) -> Item:
    if item.food is None or item.facts is None or item.facts.origin == USER:
        return item
    return item._replace(facts=labels.in_declaration(item.facts, item.food, parts_follow))


def _claimed(item: Item, ingredient: Ingredient, declaration: bool) -> Item:
    if not (claims := ingredient.claims):
        return item
    facts = item.facts or labels.NOT_KNOWN
    if ingredient.imitation and not declaration:
        facts = labels.of_unknown_make(facts)
    facts = labels.with_claims(facts, claims, item.food, guessing=not declaration)
    if facts == item.facts:
        return item
    name = " ".join([*(claim for claim in claims if claim not in item.name), item.name]) if item.facts else item.name
    return item._replace(name=name, facts=facts, claims=claims)


def _still_itself(item: Item, ingredient: Ingredient) -> Item:
    """Gluten-free oats are oats, for whoever goes without them. Vegan butter is no butter."""
    if not (item.claims and item.food and item.facts) or ingredient.imitation:
        return item
    return item._replace(facts=item.facts._replace(made_of=(*item.facts.made_of, item.food.name)))


def _warned_of(about: Ingredient | Line) -> frozenset[str]:
    denied = (DIETS[diet] for diet in about.denials if diet.endswith("-free"))
    return frozenset(about.may_contain).union(*denied)


def _labelled(item: Item, ingredient: Ingredient) -> Item:
    if not (ingredient.contains or ingredient.may_contain or ingredient.denials):
        return item
    facts = labels.with_declared(item.facts or labels.NOT_KNOWN, ingredient.contains, ingredient.may_contain)
    facts = labels.with_denials(facts, ingredient.denials, item.food)
    declared = _warned_of(ingredient) | set(ingredient.contains).difference(item.facts.contains if item.facts else ())
    return item._replace(facts=facts, denials=ingredient.denials, declared=declared)
