// Above the recipe, scaling and units. Below it, the ways to take it elsewhere.

import { change, href, one } from "../address.js";
import { copyButton, copyLink, download, html, iconButton, iconLink, segments } from "../dom.js";
import { foodsOf } from "../question.js";
import { UNSCALED, isScaled, splice } from "./state.js";

const UNITS = [
  ["", "As written"],
  ["metric", "Metric"],
  ["us", "US"],
];

function numberField(label, value, take) {
  const onchange = () => (field.valueAsNumber > 0 ? take(field.valueAsNumber) : (field.value = value ?? ""));
  const properties = { type: "number", min: 0, step: "any", inputmode: "decimal", "data-key": label, value, onchange };
  const field = html("input", { "aria-label": label, ...properties });
  return field;
}

/** The steps count from the address, so that quick clicks all count. Below one, they halve and double. */
function stepper(label, parameter, written) {
  const now = () => Number(one(parameter)) || written;
  const set = (value) => change({ servings: "", factor: "", [parameter]: value === written ? "" : value });
  const button = (icon, name, next) =>
    iconButton(icon, name, () => set(next(now())), { "data-key": name, "data-repeats": true });
  return html(
    "div.stepper",
    html("span", label),
    button("minus", "Less", (value) => (value > 1 ? Math.ceil(value) - 1 : Math.max(value / 2, 0.125))),
    numberField(label, now(), set),
    button("add", "More", (value) => (value < 1 ? Math.min(value * 2, 1) : Math.floor(value) + 1)),
  );
}

export function scaling(recipe) {
  const byServings = recipe.written_servings && !one("factor");
  const afterTitle = recipe.lines.findIndex(({ role }) => role === "title") + 1;
  const sayServings = (count) => splice(recipe, afterTitle, 0, `Serves ${count}`);
  return [
    byServings ? stepper("Servings", "servings", recipe.written_servings) : stepper("Multiply by", "factor", 1),
    !recipe.servings && html("div.stepper", html("span", "It serves"), numberField("It serves", null, sayServings)),
    segments("Units", UNITS, one("units"), (units) => change({ units })),
    isScaled() && unscaleButton("button.link"),
  ];
}

export const unscaleButton = (selector) => html(selector, { onclick: () => change(UNSCALED) }, "Back to the original");

export function exports(recipe, editText) {
  const name = `${recipe.title || "recipe"}.json`;
  const foods = [...new Set(recipe.lines.flatMap(foodsOf))];
  return [
    iconLink("edit", "Edit as text", editText),
    copyButton("copy", "text", () => recipe.text),
    iconLink("save", "Save as JSON-LD", () =>
      download(name, "application/ld+json", JSON.stringify(recipe.jsonld, null, 2)),
    ),
    iconLink("print", "Print", () => print()),
    copyLink(),
    foods.length > 0 && html("a.onward", { href: href("/", { ingredients: foods }) }, "What goes with it?"),
  ];
}
