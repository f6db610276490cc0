// The question that the address holds: the dish as she wrote it, how the server reads it, and the changes to it.

import { all, change, entry, flag, including, one, picked } from "./address.js";
import { post } from "./server.js";

export const NARROWING = ["only", "only_category", "untried", "only_untried"];
export const STEERING = ["cuisine", "adventurous", "weights"];

/** A cook who asks what goes with something means that in particular. Only a likely food completes a dish. */
export const mode = () => (flag("together") ? "likely" : one("mode") || "classic");

export const steering = () => ({
  mode: mode(),
  cuisine: one("cuisine") || null,
  adventurous: one("adventurous") || 0,
  weights: all("weights"),
});

const [LONGEST_LINE, MOST_LINES] = [1000, 500];

/** The foods that each line names and the rules that it breaks, and how each word to leave out was read. */
export const judge = (lines, without = all("without")) => post("/page/dish", { lines, diet: all("diet"), without });

export const foodsOf = (line) => line.foods.map((food) => food.ingredient).filter(Boolean);

let latest = {};

/** What the dish's reading depends on. */
export const dishKey = () => picked(["ingredients", "diet", "without"]);

/** The dish's `lines` and the `foods` in them. Every panel shares one request. */
export function readDish() {
  const key = JSON.stringify(dishKey());
  if (latest.key === key) return latest.reading;
  const reading = judge(all("ingredients")).then((dish) => ({
    ...dish,
    foods: [...new Set(dish.lines.flatMap(foodsOf))],
  }));
  reading.catch(() => latest.reading === reading && (latest = {}));
  latest = { key, reading };
  return reading;
}

/** What the filters depend on. */
export const filterKey = () => picked(["diet", "without", "among", ...NARROWING]);

/** The filters, without the words that the server cannot read. The page names those beside the answer. */
export const filters = (dish) => ({
  ...filterKey(),
  untried: flag("untried"),
  only_untried: flag("only_untried"),
  skip_unknown: true,
  without: dish.without.filter((word) => !word.problem).map((word) => word.text),
});

/** A change made from the Why panel takes the place of opening it, so that Back does not open it again. */
export function setDish(lines) {
  const long = lines.find((line) => line.length > LONGEST_LINE && !all("ingredients").includes(line));
  if (long)
    throw new Error(`“${long.slice(0, 40)}…” is too long for an ingredient. Give one to a line, without the method.`);
  if (lines.length > MOST_LINES && lines.length > all("ingredients").length)
    throw new Error(`A dish can have ${MOST_LINES} lines at most. Give fewer.`);
  change({ ingredients: [...new Set(lines)], why: "", top: "" }, entry().step === "why" ? { replace: true } : {});
}

export const add = (...lines) => setDish(including("ingredients", ...lines));

export const rewrite = (text, ...lines) =>
  setDish(all("ingredients").flatMap((each) => (each === text ? lines : each)));

/** A line with one of its foods changed. Its other foods stay in her own words, which carry their diet warnings. */
export const swapped = (line, food, names) => line.foods.flatMap((each) => (each === food ? names : each.name));

/** The lines of what she typed or pasted. */
export async function linesOf(text) {
  if (!/[,;\r\n]/.test(text)) return [text];
  return [...new Set((await post("/api/match", { text })).matches.map((match) => match.line))];
}
