// Why one suggestion goes with the dish. What the model computes and what the data show are kept apart.

import { change, entry, href, picked } from "./address.js";
import { html, iconButton } from "./dom.js";
import { pathPicture } from "./paths.js";
import { add, judge, steering } from "./question.js";
import { Region, post } from "./server.js";
import {
  FLAVOUR,
  breachLines,
  capital,
  counted,
  dot,
  ingredientPage,
  listed,
  mark,
  moleculePage,
  number,
  partColour,
  partName,
  percent,
  rarestFirst,
  recipeCount,
  signed,
} from "./words.js";

const SOURCES = {
  "model-labelled": "Tastes, aromas and uses are model-labelled.",
  counted: "The figures are counted in the recipes.",
  model: "Likeness is the model’s view.",
};

/** Opening the panel is a step of its own, so Back closes it and does no more. */
export const askWhy = (name) => change({ why: name }, { step: "why" });

const dismiss = () => (entry().step === "why" ? history.back() : change({ why: "" }, { replace: true }));

/** A column beside the suggestions where there is room, and otherwise a sheet over them. */
export function whyPanel(run) {
  const wide = matchMedia("(min-width: 1180px)");
  const content = new Region("div");
  const element = html(
    "dialog.why",
    {
      "aria-label": "Why",
      tabindex: -1,
      onkeydown: (event) => event.key === "Escape" && (event.preventDefault(), dismiss()),
      oncancel: (event) => (event.preventDefault(), dismiss()),
      onclick: (event) => event.target === element && !wide.matches && dismiss(),
      onscroll: () => element.open && (place = element.scrollTop),
    },
    html("div.sheet", iconButton("close", "Close", dismiss), content.element),
  );
  let [shown, place] = [null, 0];

  /** The panel keeps its content while it is closed, so she comes back to it as she left it. */
  function show(candidate, ingredients) {
    if (!element.isConnected) return;
    if (candidate !== shown) content.show();
    if (candidate !== shown) [shown, place] = [candidate, 0];
    if (!element.open) {
      if (wide.matches) element.open = true;
      else element.showModal();
      element.scrollTop = place;
    }
    const question = { ingredients, candidate, ...steering() };
    const draw = async (signal) => {
      const [why, { lines }] = await Promise.all([post("/api/explain", question, signal), judge([candidate])]);
      return explanation(run, why, lines[0].breaches);
    };
    content.load(draw, { key: [question, picked(["diet", "without"])] });
  }

  const onResize = (redraw) => wide.addEventListener("change", () => (element.close(), redraw()));
  return { element, show, hide: () => element.close(), onResize };
}

function explanation(run, why, breaches) {
  return [
    html("h2", "Why ", html("a", { href: ingredientPage(why.ingredient) }, why.ingredient), "? ", mark(why)),
    html("p.reason", why.reason),
    html("p.quiet", [...new Set(why.grounds.map(({ source }) => SOURCES[source]))].join(" ")),
    breaches.length
      ? html("div.notice.warning", breachLines(breaches))
      : html("button.primary", { onclick: () => add(why.ingredient) }, `Add ${why.ingredient}`),
    html("section.evidence", html("h3.label", "Evidence from the data"), evidence(run, why)),
    html("section.model", html("h3.label", "The model’s view"), modelView(why), figures(why)),
  ];
}

const partHead = (part) => html("th", { scope: "row" }, dot(partColour(part)), partName(part));

function modelView({ above_average: above, imposed }) {
  const widest = Math.max(1e-6, ...Object.values(above).map(Math.abs));
  const row = ([part, value]) =>
    html(
      "tr",
      partHead(part),
      html("td.swing", html("i", { "--colour": partColour(part), "--share": value / widest })),
      html("td.figure", signed(value)),
    );
  return [
    html(
      "p.quiet",
      "What lifts its score above that of an average food, and what lowers it. This is an estimate, not a count.",
    ),
    html("table.parts", html("tbody", Object.entries(above).map(row))),
    Object.entries(imposed).map(([part, value]) =>
      Math.abs(value) >= 0.005 && html(
        "p.quiet",
        `Of the part for ${partName(part).toLowerCase()}, ${signed(value)} is not learned: it is an imposed pull toward similar molecules.`,
      ),
    ),
  ];
}

/** The figures that only someone who studies the model needs, each with its meaning. */
function figures({ contributions, attention, influence, score, ingredient }) {
  const attends = Object.keys(attention).length > 0;
  const pulls = Object.entries(influence).map(([name, pull]) => `${name} ${signed(pull)}`);
  const row = ([part, value]) =>
    html(
      "tr",
      partHead(part),
      html("td.figure", signed(value)),
      attends && html("td.figure", Object.hasOwn(attention, part) && percent(attention[part])),
    );
  const meaning = (term, text) => html("p.quiet", html("b", term), " ", text);
  return html(
    "details.figures",
    html("summary", "How the score adds up"),
    html(
      "table.parts",
      html("thead", html("tr", html("td"), html("th.figure", "Adds"), attends && html("th.figure", "Attention"))),
      html("tbody", Object.entries(contributions).map(row)),
      html(
        "tfoot",
        html("tr", html("th", { scope: "row" }, "Score"), html("td.figure", signed(score)), attends && html("td")),
      ),
    ),
    meaning("Adds", "is what each part puts into the score. The parts sum to it exactly."),
    attends &&
      meaning("Attention", "is how the model shares its weight among the kinds of fact, for this food in this dish."),
    pulls.length > 1 &&
      meaning(
        "Pull",
        `is how much each of your foods raises the chance of ${ingredient}, as a logarithm: ${pulls.join(", ")}.`,
      ),
  );
}

const aboveChance = ({ recipes, expected }) => (recipes - expected) / Math.sqrt(expected + 1);

function evidence(run, { ingredient, evidence: { pairs: facts, recipes, examples, sparql } }) {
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

function pairFacts({ ingredient, recipes, times_chance: times, own_recipes: own, cuisines, shared, aromas }, open) {
  const byCuisine = Object.entries(cuisines).map(([name, count]) => `${capital(name)} ${number(count)}`);
  const sharing = (attribute) =>
    attribute === "cuisine" ? "Each is often used in, if not together" : `Shared ${partName(attribute).toLowerCase()}`;
  const aroma = ({ name, molecules }) =>
    html(
      "p",
      `Both smell ${name}`,
      molecules.map((each, index) => [index ? ", " : ", from ", html("a", { href: moleculePage(each) }, each)]),
      ". ",
      html("span.mark", "model-labelled"),
    );
  return html(
    "details.pair",
    { open },
    html("summary", `With ${ingredient}`),
    html("p", html("b", capital(recipeCount(recipes))), times === null ? "." : `, ${number(times)} times chance.`),
    own > 0 && html("p", `${number(own)} of your own recipes.`),
    byCuisine.length > 0 && html("p", `Of those: ${listed(byCuisine)}.`),
    aromas.map(aroma),
    [...shared].map(
      ([attribute, values]) =>
        values.length > 0 && attribute !== FLAVOUR && html("p", `${sharing(attribute)}: ${listed(values, 5)}.`),
    ),
  );
}
