// Changing a dish: the substitutes for one of its lines, and adapting all of it to her rules.

import { html, paragraphs } from "./dom.js";
import { filters, rewrite, setDish, swapped } from "./question.js";
import { post } from "./server.js";
import { capital, ingredientPage } from "./words.js";

const SUBSTITUTES = 5;

const offer = (item, take) =>
  html(
    "button",
    { onclick: take },
    html("b", item.ingredients.join(" + ")),
    html("span.mark", { title: item.reason }, item.kind),
    html("small", `${capital(item.use)}. `, item.ratio && html("strong", `${capital(item.ratio)}. `), item.note),
  );

export function substitutesFor(dish, line, signal) {
  async function section(food) {
    const { ingredient } = food;
    const recipe = dish.foods.filter((other) => other !== ingredient);
    const written = food.how === "broader" ? food.name : ingredient;
    const question = { ingredient: written, recipe, top: SUBSTITUTES, ...filters(dish) };
    const { substitutes, notes } = await post("/api/substitute", question, signal);
    return [
      html("h3.label", `In place of ${written}`),
      substitutes.length
        ? substitutes.map((item) => offer(item, () => rewrite(line.text, ...swapped(line, food, item.ingredients))))
        : html("p.quiet", notes.join(" ")),
      html("p", html("a", { href: ingredientPage(ingredient) }, `About ${ingredient}`)),
    ];
  }
  return Promise.all(line.foods.filter((food) => food.ingredient).map(section));
}

/** What must go, and the first replacement of each. The others are under that food in the dish. */
export async function adaptation(dish, signal) {
  const rules = filters(dish);
  if (!rules.diet.length && !rules.without.length)
    return html("p.quiet", "Choose a diet, or a food to leave out, and this shows what must change.");
  const ingredients = dish.lines.map(({ text }) => text);
  const answer = await post("/api/adapt", { ingredients, top: 1, ...rules }, signal);
  const change = ({ ingredient, reason, substitutes: [first], note }) =>
    html(
      "li",
      html("p", html("s", ingredient), first && [" → ", html("b", first.ingredients.join(" + "))]),
      html("small", reason, " ", first ? [first.ratio && html("strong", `${capital(first.ratio)}. `), first.note] : note),
    );
  return [
    html("ul.changes", answer.changes.map(change)),
    answer.changes.length > 0 && html("button.primary", { onclick: () => setDish(answer.dish) }, "Use these changes"),
    paragraphs("div.quiet", answer.notes),
  ];
}
