// A line that she wrote: what was not understood in it, and what may take the place of its foods.

import { html, paragraphs } from "./dom.js";
import { narrowedBy } from "./narrowing.js";
import { offersFor } from "./picker.js";
import { filterKey, filters } from "./question.js";
import { post } from "./server.js";
import { capital, ingredientPage } from "./words.js";

const SUBSTITUTES = 5;

/** The line with other words for one food. The server counts characters, and not UTF-16 units. */
function renamed({ text }, { span: [start, end] }, name) {
  const characters = [...text];
  return end > start ? [...characters.slice(0, start), name, ...characters.slice(end)].join("") : name;
}

/** What a food of a line may have been meant as. `rewrite(text)` gets the whole line, with its amount. */
export function corrections(run, line, food, rewrite) {
  const names = offersFor(run, food);
  const isAmbiguous = food.how === "ambiguous";
  const lead = food.ingredient ? "Or " : isAmbiguous ? "Which one? " : "Did you mean ";
  const offer = (name) => html("button.chip", { onclick: () => rewrite(renamed(line, food, name)) }, name);
  const lost = !food.ingredient && !isAmbiguous && `“${food.name || line.text}” is not known here. `;
  return (lost || names.length > 0) && html("p.offers", lost, names.length > 0 && lead, names.map(offer));
}

export const swappable = (line) => line.foods.filter((food) => food.ingredient || food.food);

const isSameFood = (first, second) =>
  (first.food && first.food === second.food) || (first.ingredient && first.ingredient === second.ingredient);

/** The server answers for the first line that fits the question, so the others that would are not sent. */
function questionFor(lines, line, food) {
  const byLine = line.foods.length === 1 && food.measured;
  const fits = (other) => (byLine ? other.text === line.text : other.foods.some((each) => isSameFood(each, food)));
  const texts = lines.filter((other) => other === line || !fits(other)).map(({ text }) => text);
  const isRecipe = Boolean(line.role);
  return {
    ingredient: byLine ? line.text : (food.food ?? food.ingredient),
    recipe: isRecipe ? texts.join("\n") : texts,
  };
}

/** The substitutes for each food of one of a dish's lines. `rewrite(text)` gets the new line, with its amount. */
export async function substitutesFor(dish, line, rewrite, signal) {
  /** Where the line has no amount to work from, the ratio says how much. */
  const offer = (food) => (item) => {
    const ratio = !food.measured && item.ratio && html("strong", `${capital(item.ratio)}. `);
    return html(
      "button.swap",
      { title: item.reason, onclick: () => rewrite(item.line) },
      html("b", item.line),
      html("small", ratio, item.note, " ", html("span.tag", item.kind)),
    );
  };

  async function section(food) {
    const question = { ...questionFor(dish.lines, line, food), top: SUBSTITUTES, ...filters(dish) };
    const { substitutes, notes } = await post("/api/substitute", question, signal);
    return [
      html("h3.label", `In place of ${food.name}`),
      substitutes.length ? substitutes.map(offer(food)) : paragraphs("div.quiet", notes),
      food.ingredient && html("p", html("a", { href: ingredientPage(food.ingredient) }, `About ${food.ingredient}`)),
    ];
  }

  return [narrowedBy(Object.keys(filterKey())), await Promise.all(swappable(line).map(section))];
}
