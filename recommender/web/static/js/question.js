// What every view asks with: how the server reads some lines, and the filters that the address holds.

import { RULES, all, flag, picked } from "./address.js";
import { post } from "./server.js";

export const NARROWING = ["only", "only_category", "untried", "only_untried"];

/** The foods that each line names and the rules that it breaks, and how each word to leave out was read. */
export const judge = (lines, without = all("without")) => post("/page/dish", { lines, diet: all("diet"), without });

export const foodsOf = (line) => line.foods.map((food) => food.ingredient).filter(Boolean);

/** What the filters depend on. */
export const filterKey = () => picked([...RULES, ...NARROWING]);

/** The filters, without the words that the server cannot read. The page names those beside the answer. */
export const filters = (dish) => ({
  ...filterKey(),
  untried: flag("untried"),
  only_untried: flag("only_untried"),
  skip_unknown: true,
  without: dish.without.filter((word) => !word.problem).map((word) => word.text),
});

/** A warning for each word to leave out that the server cannot read. */
export const unapplied = (dish) =>
  dish.without.filter((word) => word.problem).map((word) => `Nothing is left out for “${word.text}”. ${word.problem}`);

/** The lines of what she typed or pasted. */
export async function linesOf(text) {
  if (!/[,;\r\n]/.test(text)) return [text];
  return [...new Set((await post("/api/match", { text })).matches.map((match) => match.line))];
}
