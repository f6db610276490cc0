// The recipe before and after it is adapted to her rules.

import { RULES, change, picked } from "../address.js";
import { html, icon, paragraphs } from "../dom.js";
import { narrowedBy } from "../narrowing.js";
import { filters, unapplied } from "../question.js";
import { inWords } from "../rules.js";
import { post } from "../server.js";
import { counted } from "../words.js";
import { withoutMarkup } from "./paper.js";
import { setText } from "./state.js";

export const backButton = () => html("button", { onclick: () => change({ adapt: "" }) }, "Keep the original");

function row(line, next, after, changes) {
  if (line.role === "heading" && next?.role === "ingredient")
    return html("tr", html("th", { colspan: 2, scope: "colgroup" }, withoutMarkup(line.text)));
  if (!changes.length) return line.role === "ingredient" && html("tr.same", html("td", line.text), html("td", after));
  const isStuck = changes.some(({ substitutes }) => !substitutes.length);
  const remark = ({ substitutes: [first], note }) => html("small", first ? first.note : `Not replaced. ${note}`);
  const reasons = new Set(changes.map(({ reason }) => reason));
  return html(
    isStuck ? "tr.stuck" : "tr.changed",
    html("td", after === line.text ? line.text : html("del", line.text), html("small", [...reasons].join(" "))),
    html("td", after === line.text ? after : html("ins", after), changes.map(remark)),
  );
}

/** It passes only if the server says so, and every one of her rules was applied. */
function outcome({ passes, changes }, refused) {
  const rules = inWords(picked(["diet", "without"]));
  const stuck = new Set(changes.filter(({ substitutes }) => !substitutes.length).map(({ place }) => place));
  if (passes && !refused.length)
    return html(
      "div.outcome.passes",
      { role: "status" },
      icon("check"),
      html("p", html("b", "Passes"), ` your rules: ${rules}.`),
    );
  const causes = [stuck.size > 0 && `${counted(stuck.size, "line")} could not be replaced.`, ...refused];
  return html(
    "div.outcome.fails",
    { role: "status" },
    icon("warning"),
    html("p", html("b", "Does not pass"), ` your rules: ${rules}. `, causes.filter(Boolean).join(" ")),
  );
}

export async function comparison(recipe, signal) {
  const answer = await post("/api/adapt", { ingredients: recipe.text, top: 1, ...filters(recipe) }, signal);
  const changesAt = (place) => answer.changes.filter((each) => each.place === place);
  const nextAfter = (place) => recipe.lines.slice(place + 1).find(({ role }) => role !== "blank");
  const rows = recipe.lines.map((line, place) =>
    row(line, nextAfter(place), answer.recipe.lines[place].text, changesAt(place)),
  );
  const head = ["Before", "After"].map((name) => html("th.label", { scope: "col" }, name));
  return [
    html("h1", recipe.title || "Your recipe", ", ", html("em", "adapted")),
    outcome(answer, unapplied(recipe)),
    narrowedBy(RULES),
    html("table.comparison", html("thead", html("tr", head)), html("tbody", rows)),
    paragraphs("div.remarks", answer.notes),
    html(
      "div.actions",
      answer.recipe.text !== recipe.text &&
        html("button.primary", { onclick: () => setText(answer.recipe.text) }, "Use this version"),
      backButton(),
    ),
  ];
}
