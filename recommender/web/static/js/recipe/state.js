// The recipe that the address holds: her text, and how it is scaled.

import { change, one, picked } from "../address.js";
import { post, shared } from "../server.js";

const SCALING = ["servings", "factor", "units"];
const LONGEST_TEXT = 20_000;

export const UNSCALED = Object.fromEntries(SCALING.map((name) => [name, ""]));

export const isScaled = () => SCALING.some(one);

/** What the recipe's reading depends on. */
export const recipeKey = () => ({
  text: one("text"),
  ...picked(["diet", "without"]),
  ...Object.fromEntries(SCALING.map((name) => [name, one(name) || null])),
});

const reading = shared((question) => post("/page/recipe", question));

/** The recipe as it shows, scaled, with each line's `role`, `foods` and `breaches`. */
export const readRecipe = () => reading(recipeKey());

/** She edits what she sees, so a scaled recipe becomes the recipe. Back undoes that too. */
export function setText(text) {
  if (text.length > LONGEST_TEXT)
    throw new Error(`A recipe can have ${LONGEST_TEXT.toLocaleString("en")} characters at most. Leave out the method.`);
  change({ text: text.trim(), adapt: "", ...UNSCALED });
}

/** Take `count` lines out at a place, and put others there. No other line changes. */
export function splice(recipe, place, count, ...texts) {
  const lines = recipe.lines.map(({ text }) => text);
  setText(lines.toSpliced(place, count, ...texts).join("\n"));
}

/** Where a new ingredient goes: after the last one. */
export const endOfIngredients = ({ lines }) =>
  lines.findLastIndex(({ role }) => role === "ingredient") + 1 || lines.length;
