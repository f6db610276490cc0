// What narrows a list, to be shown beside it. Each is a button that lifts it.

import { RULES, all, change, excluding, flag } from "./address.js";
import { html, icon } from "./dom.js";
import { counted, valueName } from "./words.js";

const each = (parameter, spell) => () =>
  all(parameter).map((value) => ({ text: spell(value), lifted: { [parameter]: excluding(parameter, value) } }));

const LIMITS = {
  diet: each("diet", (diet) => diet),
  without: each("without", (word) => `no ${valueName(word)}`),
  only: each("only", (value) => `only ${valueName(value)}`),
  only_category: each("only_category", (category) => `only ${category}`),
  only_untried: () => (flag("only_untried") ? [{ text: "only untried foods", lifted: { only_untried: "" } }] : []),
  among() {
    const count = all("among").length;
    return count ? [{ text: `only what I have (${counted(count, "food")})`, lifted: { among: "" } }] : [];
  },
};

/** Those of the address's `parameters` that are in use, as they are now; or null. Draw it again with the list. */
export function narrowedBy(parameters = RULES) {
  const limits = parameters.flatMap((name) => LIMITS[name]?.() ?? []);
  const chip = ({ text, lifted }) =>
    html("button.chip.on", { "aria-label": `Lift ${text}`, onclick: () => change(lifted) }, text, icon("close"));
  if (!limits.length) return null;
  return html(
    "div.chips.narrowing",
    { role: "group", "aria-label": "Narrowed by" },
    html("span.quiet", "Narrowed by"),
    limits.map(chip),
  );
}
