// A cook's words and colours for the run's parts and categories, and the small pieces that every page shares.

import { href } from "./address.js";
import { html, icon } from "./dom.js";

export const MOLECULE = "flavorMolecule";
export const FLAVOUR = "flavorProfile";

const PARTS = new Map([
  [MOLECULE, ["Molecules", "#dd6b2b"]],
  ["foodCategory", ["Category", "#6f9a4c"]],
  ["cuisine", ["Cuisine", "#3f8fa3"]],
  [FLAVOUR, ["Flavour", "#e0b03f"]],
  ["your recipes", ["Your recipes", "#3f7f93"]],
  ["co-occurrence", ["Co-occurrence", "#8a5a83"]],
  ["popularity", ["Popularity", "#c4b9a6"]],
  ["cuisine lean", ["Cuisine lean", "#4a63b0"]],
  ["family", ["Kind of", "#7fb8a0"]],
  ["course lean", ["Course", "#4a63b0"]],
  ["cooks' pairings", ["Cooks’ pairings", "#b5519c"]],
  ["pairsWith", ["Partners", "#b5519c"]],
  ["madeFrom", ["Made from", "#8f6234"]],
  ["adventure", ["Adventure", "#c8405a"]],
]);

const FOODS = [
  [/^vegetable$/, "#5f9e45"],
  [/^fruit$/, "#e0475b"],
  [/^herb$/, "#1f7a5c"],
  [/^spice$/, "#e07b1f"],
  [/^meat$/, "#93322f"],
  [/^dairy/, "#e6c34a"],
  [/^fish/, "#3d86c6"],
  [/^seafood$/, "#4fc1c9"],
  [/alcohol/, "#7d4fa8"],
  [/^nut/, "#8f6234"],
  [/^cereal/, "#c9a56e"],
  [/^flower$/, "#ec8fc4"],
  [/^plant$/, "#a9c24a"],
];
const OTHERS = ["#5661b3", "#b5519c", "#7fb8a0", "#f0a184", "#6b7f8c", "#b39ddb", "#857d25", "#9ec5ea", "#5d4046"];

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const number = (value) => value.toLocaleString("en", { maximumFractionDigits: 1 });

export const counted = (count, noun, plural = `${noun}s`) => `${number(count)} ${count === 1 ? noun : plural}`;

export const signed = (value) => (Math.abs(value) < 0.005 ? "" : value < 0 ? "−" : "+") + Math.abs(value).toFixed(2);

export const percent = (share) => `${Math.round(share * 100)}%`;

const prose = new Intl.ListFormat("en-GB");

export const listed = (names, most = 3) =>
  prose.format(names.length > most + 1 ? [...names.slice(0, most), `${names.length - most} more`] : names);

/** The next free colour for each name that has none of its own. */
function dealer() {
  const dealt = new Map();
  return (name) => dealt.get(name) ?? dealt.set(name, OTHERS[dealt.size % OTHERS.length]).get(name);
}

const [otherPart, otherFood] = [dealer(), dealer()];

export const partName = (part) =>
  PARTS.get(part)?.[0] ?? capital(part.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));

/** A filter's value, with "season=winter" as "season: winter". */
export const valueName = (value) =>
  value.replace(/^(\w+)=/, (_, attribute) => `${partName(attribute).toLowerCase()}: `);

export const cuisineName = (cuisine) => cuisine.replace(/\S+/g, (word) => (word === "and" ? word : capital(word)));

export const partColour = (part) => PARTS.get(part)?.[1] ?? otherPart(part);

export const categoryColour = (category) =>
  category ? (FOODS.find(([pattern]) => pattern.test(category))?.[1] ?? otherFood(category)) : "#aaa398";

export const dot = (colour) => html("span.dot", { "--colour": colour });

export const foodDot = (run, name) => dot(categoryColour(run.byName.get(name)?.category));

/** A value that few ingredients have says most about them. */
export function rarestFirst(run, attribute, values) {
  const holders = run.holders.get(attribute);
  return holders ? values.toSorted((first, second) => holders.get(first) - holders.get(second)) : values;
}

export const ingredientPage = (ingredient) => href("/explore", { ingredient });

export const moleculePage = (molecule) => href("/explore", { molecule });

export const foodChip = (run, name) => html("a.chip", { href: ingredientPage(name) }, foodDot(run, name), name);

const STRENGTHS = ["absent", "noticeable", "clear", "dominant"];

/** Only the tastes that it has, the strongest first. */
export function tasteBars(tastes) {
  const present = Object.entries(tastes).filter(([, strength]) => strength > 0);
  const bar = ([taste, strength]) =>
    html(
      "li",
      { title: STRENGTHS[strength] },
      taste,
      html("i", { "--share": strength / 3, role: "img", "aria-label": STRENGTHS[strength] }),
    );
  return present.length > 0 && html("ul.tastes", present.sort((first, second) => second[1] - first[1]).map(bar));
}

/** A pack keeps no count under three. */
export const recipeCount = (count) => (count === null ? "fewer than three recipes" : counted(count, "recipe"));

/** The warning that an answer rests on little. */
export function mark(item) {
  if (item.untried)
    return html("span.mark", { title: "Hardly any recipe has it, so foods like it speak for it." }, "untried");
  return item.few_recipes && html("span.mark", { title: "Very few recipes back this up." }, "few recipes");
}

/** Which of her rules a line breaks, or may break for all that is known. */
export const breachLines = (breaches) => breaches.map(({ text }) => html("p.breach", icon("warning"), text));
