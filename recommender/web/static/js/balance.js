// A dish's tastes and proportions, what it needs, and what mends a taste of which it has too much.

import { html, menu, paragraphs } from "./dom.js";
import { narrowedBy } from "./narrowing.js";
import { filterKey, filters } from "./question.js";
import { Region, post } from "./server.js";
import { capital, tasteBars } from "./words.js";

const [NEEDS, MENDERS] = [2, 4];
const TOO = [
  ...["salty", "sweet", "sour", "bitter", "hot"].map((taste) => [taste, `too ${taste}`]),
  ["fat", "too rich"],
];

/** A bar with the usual range in its middle, and a mark where this recipe lies. */
function level({ what, percent, low, high, verdict, text }) {
  const end = Math.max(high * 1.5, percent * 1.05) || 1;
  return html(
    `li.${verdict}`,
    html("b", capital(what)),
    html("i", { "--low": low / end, "--high": high / end, "--at": percent / end, "aria-hidden": "true" }),
    html("span", verdict),
    html("small", text),
  );
}

/** `mend(name)` adds a food to the dish. `onSlips(slips)` hears of amounts that look like mistakes. */
export function balancePanel(mend, onSlips = () => {}) {
  const content = new Region("div.balance");
  const taster = menu("It tastes", [["", "as it should"], ...TOO], "", (taste) => ((too = taste), update(...latest)));
  let [too, latest] = ["", null];

  const advice = (lead) => (need) =>
    html(
      "div.need",
      html("p", html("b", `${lead} ${need.taste}.`), ` ${need.reason} `, html("span.tag", need.basis)),
      html(
        "div.chips",
        need.ingredients.map((name) =>
          html("button.chip", { "aria-label": `Mend with ${name}`, onclick: () => mend(name) }, name),
        ),
      ),
    );

  function update(dish, ingredients) {
    latest = [dish, ingredients];
    const question = { ingredients, top: MENDERS, ...(too && { too }), ...filters(dish) };
    const draw = async (signal) => {
      const { tastes, needs, excess, levels, slips, skipped, notes } = await post("/api/balance", question, signal);
      const remedies = [...excess.map(advice("Too")), ...needs.slice(0, NEEDS).map(advice("Needs"))];
      onSlips(slips);
      return [
        levels.length ? html("ul.levels", levels.map(level)) : tasteBars(tastes),
        remedies.length ? [remedies, narrowedBy(Object.keys(filterKey()))] : html("p", "Nothing seems to be missing."),
        skipped.length > 0 && html("p.quiet", `Not counted: ${skipped.join("; ")}.`),
        notes.length > 0 && html("details.quiet", html("summary", "What this rests on"), paragraphs("div", notes)),
      ];
    };
    content.load(draw, { key: question });
  }

  return { element: html("div", content.element, taster), update };
}
