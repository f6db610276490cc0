// The parts of a suggestion's score.

import { html } from "../dom.js";
import { dot, partColour, partName, percent, signed } from "../words.js";

const MOST_PARTS = 7;
const MEANINGS = new Map([
  ["cooks' pairings", "on a list of partners, model-labelled"],
  ["your pairings", "on your own list of partners"],
  ["like foods", "a partner of similar foods"],
  ["named dishes", "together in named dishes, model-written"],
  ["titles", "together in recipes’ titles"],
  ["recipes", "together more often than by chance"],
  ["pattern of pairs", "like pairs that are known to work"],
  ["whole dish", "how it suits all of your foods"],
  ["familiarity", "how widely cooks reach for it"],
  ["variety", "whether another food does its job"],
  ["co-occurrence", "learned from what recipes put together"],
  ["popularity", "how common it is"],
  ["course lean", "how it suits the course"],
  ["cuisine lean", "how it suits the cuisine"],
]);

const partHead = (part, ...more) => html("th", { scope: "row" }, dot(partColour(part)), partName(part), more);

/** The parts that matter most, with those that lift the score first. */
export function mainParts({ above_average: above, imposed }) {
  const parts = Object.entries(above)
    .sort((first, second) => Math.abs(second[1]) - Math.abs(first[1]))
    .slice(0, MOST_PARTS)
    .sort((first, second) => second[1] - first[1]);
  const widest = Math.max(1e-6, ...parts.map(([, value]) => Math.abs(value)));
  const row = ([part, value]) =>
    html(
      "tr",
      partHead(part, MEANINGS.has(part) && html("small", MEANINGS.get(part))),
      html("td.swing", html("i", { "--colour": partColour(part), "--share": value / widest })),
      html("td.figure", signed(value)),
    );
  const prior = ([part, value]) =>
    Math.abs(value) >= 0.005 &&
    html(
      "p.quiet",
      `Of the part for ${partName(part).toLowerCase()}, ${signed(value)} is not learned: `,
      "it is an imposed pull toward similar molecules.",
    );
  return [
    html("p.quiet", "What most lifts or lowers its score, against an average food. This is an estimate, not a count."),
    html("table.parts", html("tbody", parts.map(row))),
    Object.entries(imposed).map(prior),
  ];
}

/** The figures that only someone who studies the model needs, each with its meaning. */
export function figures({ contributions, attention, influence, score, ingredient }) {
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
