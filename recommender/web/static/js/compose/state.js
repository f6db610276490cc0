// The dish that the address holds, how its suggestions are steered, and the changes to it.

import { all, change, entry, flag, including, one, picked } from "../address.js";
import { foodsOf, judge } from "../question.js";
import { shared } from "../server.js";

const [LONGEST_LINE, MOST_LINES] = [1000, 500];

/** A cook who asks what goes with something means that in particular. Only a likely food completes a dish. */
export const mode = () => (flag("together") ? "likely" : one("mode") || "classic");

export const setting = () => ({ cuisine: one("cuisine") || null, course: one("course") || null });

export const steering = () => ({
  mode: mode(),
  ...setting(),
  adventurous: one("adventurous") || 0,
  weights: all("weights"),
});

/** What the dish's reading depends on. */
export const dishKey = () => picked(["ingredients", "diet", "without"]);

const reading = shared(async ({ ingredients }) => {
  const dish = await judge(ingredients);
  return { ...dish, foods: [...new Set(dish.lines.flatMap(foodsOf))] };
});

/** The dish's `lines` and the `foods` in them. */
export const readDish = () => reading(dishKey());

/** A change made from the Why panel takes the place of opening it, so that Back does not open it again. */
export function setDish(lines) {
  const long = lines.find((line) => line.length > LONGEST_LINE && !all("ingredients").includes(line));
  if (long)
    throw new Error(`“${long.slice(0, 40)}…” is too long for an ingredient. Give one to a line, without the method.`);
  if (lines.length > MOST_LINES && lines.length > all("ingredients").length)
    throw new Error(`A dish can have ${MOST_LINES} lines at most. Give fewer.`);
  change({ ingredients: lines, why: "", top: "" }, entry().step === "why" ? { replace: true } : {});
}

export const add = (...lines) => setDish(including("ingredients", ...lines));

/** Other lines, or none, for the one at a place. */
export const rewrite = (place, ...lines) => setDish(all("ingredients").toSpliced(place, 1, ...lines));
