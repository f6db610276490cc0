// What Compose shows before there is a dish.

import { html } from "../dom.js";
import { foodDot, listed } from "../words.js";
import { add } from "./state.js";

const OPENERS = [
  ["apple", "chocolate"],
  ["miso", "eggplant"],
  ["tomato", "basil"],
  ["lamb", "apricot"],
  ["salmon", "dill"],
  ["pear", "walnut"],
  ["shrimp", "coconut"],
  ["beef", "mushroom"],
  ["carrot", "ginger"],
  ["strawberry", "cream"],
];

export function welcome(run) {
  const known = OPENERS.filter((names) => names.every((name) => run.byName.get(name)?.recipes));
  const openers = known.length > 1 ? known.slice(0, 6) : run.ingredients.slice(0, 6).map(({ name }) => [name]);
  const opener = (names) =>
    html(
      "button",
      { onclick: () => add(...names) },
      html(
        "span.dots",
        names.map((name) => foodDot(run, name)),
      ),
      listed(names),
    );
  return html(
    "div.welcome",
    html("h1", "What is on ", html("em", "your board"), "?"),
    html("p", "Name an ingredient or paste a recipe. Mirepoix suggests what goes with it, and says why."),
    html("h2.label", "Or start from"),
    html("div.openers", openers.map(opener)),
  );
}
