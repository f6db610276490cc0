// What is worked out from a recipe: its allergens, its nutrition and its cost.

import { findingLine, findings } from "../allergens.js";
import { html, paragraphs } from "../dom.js";
import { post } from "../server.js";
import { listed, number, percent } from "../words.js";

export const MAIN_DIETS = ["vegan", "vegetarian", "pescatarian", "gluten-free", "dairy-free", "nut-free"];
export const NUTRIENTS = [
  ["kcal", "Energy", "kcal"],
  ["protein", "Protein", "g"],
  ["fat", "Fat", "g"],
  ["saturated_fat", "of which saturates", "g"],
  ["carbohydrate", "Carbohydrate", "g"],
  ["sugars", "of which sugars", "g"],
  ["fibre", "Fibre", "g"],
  ["sodium", "Sodium", "mg"],
];

export async function allergens(ingredients, signal) {
  const { allergens: found, diets, notes } = await post("/api/allergens", { ingredients }, signal);
  const isImplied = (diet) => diet === "pescatarian" && diets.includes("vegetarian");
  const suits = MAIN_DIETS.filter((diet) => diets.includes(diet) && !isImplied(diet));
  return [
    html("ul.findings", findings(found).map(findingLine)),
    suits.length > 0 && html("p", `It is ${listed(suits, Infinity)}.`),
    paragraphs("div.quiet", notes),
  ];
}

/** Each line with its `figure`, its share, and what was assumed; or why it was left out. */
function byLine(lines, figure, basis) {
  const row = (line) => {
    const remarks = [basis(line), ...line.assumed, line.left_out].filter(Boolean);
    return html(
      "tr",
      html("th", { scope: "row" }, line.line, html("small", remarks.join(" · "))),
      html("td.figure", figure(line) || "–"),
      html("td.figure.quiet", line.share !== null && percent(line.share)),
    );
  };
  return html("details.by-line", html("summary", "Line by line"), html("table.tally", html("tbody", lines.map(row))));
}

const notCounted = (missing) =>
  missing.length > 0 && html("p.uncounted", `Not counted in full: ${missing.join("; ")}.`);

export const rounded = (value) => number(value < 10 ? value : Math.round(value));

export async function nutrition(ingredients, signal) {
  const answer = await post("/api/nutrition", { ingredients }, signal);
  if (answer.total.kcal === null) return html("p.quiet", "No line has an amount that can be weighed.");
  const columns = [
    ["A serving", answer.per_serving],
    ["In all", answer.total],
  ].filter(([, values]) => values);
  const row = ([key, name, unit]) => {
    const bound = answer.incomplete.includes(key) ? "≥ " : "";
    const cell = ([, values]) =>
      html("td.figure", values[key] === null ? "unknown" : `${bound}${rounded(values[key])} ${unit}`);
    return html("tr", { "data-nutrient": key }, html("th", { scope: "row" }, name), columns.map(cell));
  };
  const head = columns.map(([name]) => html("th.figure.quiet", { scope: "col" }, name));
  return [
    html("table.tally.nutrients", html("thead", html("tr", html("td"), head)), html("tbody", NUTRIENTS.map(row))),
    notCounted(answer.missing),
    byLine(
      answer.lines,
      ({ nutrients }) => nutrients?.kcal != null && `${rounded(nutrients.kcal)} kcal`,
      ({ grams, food }) => grams !== null && `${rounded(grams)} g of ${food}`,
    ),
    paragraphs("div.quiet", answer.notes),
  ];
}

export async function cost(ingredients, prices, signal) {
  const answer = await post("/api/cost", { ingredients, prices }, signal);
  const { total, per_serving: each, currency, missing } = answer;
  const sign = /\p{L}$/u.test(currency) ? `${currency} ` : currency;
  const money = (value) => sign + value.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 });
  const sum = (value, words) => html("span", missing.length > 0 && "at least ", html("strong", money(value)), words);
  return [
    total === null
      ? html("p", "No line has both an amount and a price.")
      : html("p.sums", each !== null && sum(each, " a serving"), sum(total, " in all")),
    notCounted(missing),
    byLine(
      answer.lines,
      (line) => line.cost !== null && money(line.cost),
      (line) => line.price,
    ),
    paragraphs("div.quiet", answer.notes),
  ];
}
