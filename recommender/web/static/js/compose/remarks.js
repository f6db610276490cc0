// What is said of the dish as a whole: the food that fits least, and its likely rating.

import { html } from "../dom.js";
import { post } from "../server.js";
import { percent } from "../words.js";

export const dishRemarks = (run, foods, signal) =>
  Promise.all([foods.length > 2 && worstFit(foods, signal), run.rates && foods.length > 0 && rating(foods, signal)]);

async function worstFit(ingredients, signal) {
  const [worst] = (await post("/api/odd_one_out", { ingredients }, signal)).fits;
  return html("p.quiet", "Fits the rest least: ", html("b", worst.ingredient), ".");
}

async function rating(ingredients, signal) {
  let answer;
  try {
    answer = await post("/api/rate", { ingredients }, signal);
  } catch (error) {
    return html("p.quiet", `No rating. ${error.message}`);
  }
  const { low, high, level, average, scale, caveat } = answer;
  const interval = `${percent(level)} interval: ${low.toFixed(1)} to ${high.toFixed(1)}.`;
  return html(
    "div.rating",
    html("p", "Likely rating ", html("strong", answer.rating.toFixed(1)), ` of ${scale}`),
    html("p.quiet", `${interval} The average recipe gets ${average.toFixed(1)}. ${caveat}`),
  );
}
