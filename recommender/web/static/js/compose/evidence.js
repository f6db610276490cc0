// What the data show of a suggestion, counted without the model.

import { href } from "../address.js";
import { html } from "../dom.js";
import {
  FLAVOUR,
  capital,
  counted,
  cuisineName,
  listed,
  moleculePage,
  number,
  partName,
  rarestFirst,
  recipeCount,
} from "../words.js";
import { pathPicture } from "./paths.js";

const TELLING_SHARE = 0.1; // Few recipes are labelled with a cuisine, so a smaller share of them says nothing.

const aboveChance = ({ recipes, expected }) => (recipes - expected) / Math.sqrt(expected + 1);

export function evidence(run, { ingredient, evidence: { pairs: facts, recipes, examples, sparql } }) {
  const ordered = (shared) =>
    Object.entries(shared).map(([attribute, values]) => [attribute, rarestFirst(run, attribute, values)]);
  const pairs = facts
    .map((pair) => ({ ...pair, shared: new Map(ordered(pair.shared)) }))
    .sort((first, second) => aboveChance(second) - aboveChance(first));
  const involved = new Set([ingredient, ...pairs.map((pair) => pair.ingredient)]);
  const example = ({ id, title, cuisine, ingredients }) =>
    html(
      "li",
      html("a", { href: href("/", { ingredients }), title: "Open as a dish" }, title || `Recipe ${id}`),
      cuisine && html("span.quiet.count", cuisine),
      html(
        "small",
        ingredients.map((name, index) => [index > 0 && ", ", involved.has(name) ? html("b", name) : name]),
      ),
    );
  return [
    pathPicture(run, ingredient, pairs),
    pairs.map((pair, index) => pairFacts(pair, index < 2)),
    pairs.length > 1 && recipes !== null && html("p.quiet", `With all of them: ${counted(recipes, "recipe")}.`),
    examples.length > 0 && [html("h4", "Recipes that back it up"), html("ul.lines", examples.map(example))],
    html("p", html("a", { href: href("/query", { sparql }) }, "Check these facts in SPARQL")),
  ];
}

function pairFacts(pair, open) {
  const { ingredient, recipes, times_chance: times, own_recipes: own, cuisines, shared, aromas } = pair;
  const together = pair.at_least && recipes ? `at least ${recipeCount(recipes)}` : recipeCount(recipes);
  const byCuisine = Object.entries(cuisines)
    .filter(([, count]) => count > 2 && count >= recipes * TELLING_SHARE)
    .map(([name, count]) => `${number(count)} are ${cuisineName(name)}`);
  const sharing = (attribute) =>
    attribute === "cuisine" ? "Cuisines that use each of them" : `Shared ${partName(attribute).toLowerCase()}`;
  const spelt = (attribute, values) =>
    attribute === "cuisine" ? values.map(cuisineName).join(", ") : listed(values, 5);
  const aroma = ({ name, molecules }) =>
    html(
      "p",
      `Shared aroma: ${name}`,
      molecules.map((each, index) => [index ? ", " : ", from ", html("a", { href: moleculePage(each) }, each)]),
      ". ",
      html("span.tag", "model-labelled"),
    );
  return html(
    "details.pair",
    { open },
    html("summary", `With ${ingredient}`),
    html("p", html("b", capital(together)), times === null ? "." : `, ${number(times)} times chance.`),
    own > 0 && html("p", `${number(own)} of your own recipes.`),
    byCuisine.length > 0 && html("p", `Of these recipes, ${listed(byCuisine)}.`),
    aromas.map(aroma),
    [...shared].map(
      ([attribute, values]) =>
        values.length > 0 && attribute !== FLAVOUR && html("p", `${sharing(attribute)}: ${spelt(attribute, values)}.`),
    ),
  );
}
