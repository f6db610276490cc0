// A dish's tastes, and what it needs.

import { html, paragraphs } from "./dom.js";
import { add, filters } from "./question.js";
import { post } from "./server.js";
import { tasteBars } from "./words.js";

const [NEEDS, MENDERS] = [2, 4];

export async function tasteBalance(dish, signal) {
  const ingredients = dish.lines.map(({ text }) => text);
  const question = { ingredients, top: MENDERS, ...filters(dish) };
  const { tastes, needs, excess, notes } = await post("/api/balance", question, signal);
  const mender = (name) => html("button.chip", { "aria-label": `Mend with ${name}`, onclick: () => add(name) }, name);
  const advice = (lead) => (need) =>
    html(
      "div.need",
      html("p", html("b", `${lead} ${need.taste}.`), ` ${need.reason} `, html("span.mark", need.basis)),
      html("div.chips", need.ingredients.map(mender)),
    );
  return [
    tasteBars(tastes),
    needs.length ? needs.slice(0, NEEDS).map(advice("Needs")) : html("p", "It lacks no taste that dishes like it have."),
    excess.map(advice("Much")),
    paragraphs(
      "div.quiet",
      notes.filter((note) => /tastes/i.test(note)),
    ),
  ];
}
