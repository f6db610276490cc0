// Changing a dish: the substitutes for one of its lines.

import { html } from "./dom.js";
import { filters, rewrite, swapped } from "./question.js";
import { get } from "./server.js";
import { ingredientPage, mark } from "./words.js";

const SUBSTITUTES = 5;

export function substitutesFor(dish, line, signal) {
  async function section(food) {
    const { ingredient } = food;
    const recipe = dish.foods.filter((other) => other !== ingredient);
    const answer = await get("/api/substitute", { ingredient, recipe, top: SUBSTITUTES, ...filters(dish) }, signal);
    const offer = (item) =>
      html(
        "button",
        { onclick: () => rewrite(line.text, ...swapped(line, food, item.ingredient)) },
        html("b", item.ingredient),
        mark(item),
        html("small", item.reason),
      );
    return [
      html("h3.label", `In place of ${ingredient}`),
      answer.substitutes.length ? answer.substitutes.map(offer) : html("p.quiet", answer.notes.join(" ")),
      html("p", html("a", { href: ingredientPage(ingredient) }, `About ${ingredient}`)),
    ];
  }
  return Promise.all(line.foods.filter((food) => food.ingredient).map(section));
}
