// The answer of /api/describe, section by section. A section with nothing to say is left out.

import { few, html } from "../dom.js";
import { MAIN_DIETS, NUTRIENTS, rounded } from "../recipe/facts.js";
import {
  MOLECULE,
  counted,
  cuisineName,
  foodDot,
  ingredientPage,
  number,
  partName,
  rarestFirst,
  recipeCount,
  tasteBars,
} from "../words.js";
import { labelled, remark, section } from "./pieces.js";

const [MOST_VALUES, FIRST_DISHES] = [8, 5];
const STATUSES = { contains: "Contains", "may contain": "May contain", unknown: "Not known" };

const foodLink = (name) => html("a", { href: ingredientPage(name) }, name);

/** Pairs of a term and its values, without the terms that have none; or false. */
function terms(pairs) {
  const commas = (values) =>
    few(
      "span.commas",
      values.map((value) => html("span", value)),
      MOST_VALUES,
    );
  const rows = pairs
    .filter(([, values]) => values.length)
    .map(([term, values]) => [html("dt", term), html("dd", commas(values))]);
  return rows.length > 0 && html("dl", rows);
}

const sectionIfAny = (title, content) => content && section(title, content);

/** A food has a category if it is in the model-labelled table. Otherwise its facts are the run's own. */
const titleFor = ({ category }, title) => (category ? labelled(title) : title);

export const character = ({ aromas, tastes }) => [
  aromas.length > 0 && html("p.flavours", labelled(aromas.join(", "))),
  tasteBars(tastes),
];

export function recipesOf({ name, given: [{ ingredient }], recipes, own_recipes: own }) {
  const subject = ingredient === name ? "In" : `As ${ingredient}, in`;
  return `${subject} ${recipeCount(recipes)}${own ? `, and ${number(own)} of yours` : ""}`;
}

export function dishes(portrait) {
  const row = ({ name, cuisine }) => html("li", html("span", name), html("span.quiet", cuisineName(cuisine)));
  const rows = portrait.dishes.map(row);
  return rows.length > 0 && section(labelled("Named dishes"), few("ul.lines.dishes", rows, FIRST_DISHES));
}

export const facts = (portrait) =>
  sectionIfAny(
    titleFor(portrait, "What it is"),
    terms([
      ["Also called", portrait.other_names],
      ["A kind of", portrait.kinds.map(foodLink)],
      ["Varieties", portrait.varieties.map(foodLink)],
      ["Made of", portrait.made_of.map(foodLink)],
      ["Used as", portrait.roles],
      ["In season", portrait.seasons],
      ["Cuisines", portrait.cuisines.map(cuisineName)],
    ]),
  );

export function allergens(portrait) {
  const { allergens: found, diets } = portrait;
  const having = (status) => Object.keys(found).filter((allergen) => found[allergen] === status);
  return section(
    titleFor(portrait, "Allergens and diets"),
    terms([
      ...Object.entries(STATUSES).map(([status, term]) => [term, having(status)]),
      ["Allergens", Object.keys(found).length ? [] : ["none listed"]],
      ["Suits", MAIN_DIETS.filter((diet) => diets.includes(diet))],
    ]),
    remark("No allergy guarantee: check the product’s label."),
  );
}

export function nutrients({ nutrients: record }) {
  if (!record) return null;
  const row = ([key, name, unit]) => {
    const value = record.per_100g[key];
    const figure = value == null ? "unknown" : `${rounded(value)} ${unit}`;
    return html("tr", { "data-nutrient": key }, html("th", { scope: "row" }, name), html("td.figure", figure));
  };
  return section(
    ["In 100 g", record.form && `, ${record.form}`],
    html("table.tally.nutrients", html("tbody", NUTRIENTS.map(row))),
    remark([record.stand_in && "The figures are those of a similar food. ", `${record.source}.`]),
  );
}

export function companions(run, { cooked_with: foods }) {
  const chip = ({ ingredient, recipes, times_chance: times }) =>
    html(
      "a.chip",
      { href: ingredientPage(ingredient), title: `Together in ${counted(recipes, "recipe")}` },
      foodDot(run, ingredient),
      ingredient,
      html("span.quiet", `${number(times)}×`),
    );
  const key = remark("Counted in recipes: 3× is three times as often as by chance.");
  return foods.length > 0 && section("Often cooked with", html("div.chips", foods.map(chip)), key);
}

/** What the run's data say and the table of foods does not. Molecules have a section of their own. */
export const ownData = (run, { attributes }) =>
  sectionIfAny(
    "In this run’s data",
    terms(
      Object.entries(attributes)
        .filter(([attribute]) => attribute !== MOLECULE)
        .map(([attribute, values]) => [partName(attribute), rarestFirst(run, attribute, values)]),
    ),
  );
