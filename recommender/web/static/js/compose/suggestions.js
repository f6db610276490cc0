// The answers: foods with their reasons, or named dishes.

import { RULES, change, flag, one } from "../address.js";
import { html, icon, paragraphs } from "../dom.js";
import { narrowedBy } from "../narrowing.js";
import { filterKey, filters } from "../question.js";
import { post } from "../server.js";
import { counted, cuisineName, listed, mark } from "../words.js";
import { grounds } from "./grounds.js";
import { add, setting, steering } from "./state.js";

const PAGE = 10;
const TO_COMPLETE = 4;

const showMore = (count, top) =>
  count === top &&
  html("button", { "data-key": "more", onclick: () => change({ top: top + PAGE }, { replace: true }) }, "Show more");

const suggestion = (explain) => (item, index) =>
  html(
    "li",
    { "data-name": item.ingredient },
    html(
      "button.take",
      { "aria-label": `Add ${item.ingredient}`, "data-key": `add ${index}`, onclick: () => add(item.ingredient) },
      html("span.plus", icon("add")),
      html("b", item.ingredient),
    ),
    html("span.marks", item.amount && html("span.quiet", { title: item.amount.range }, item.amount.text), mark(item)),
    html(
      "button.ask",
      { "aria-label": `Why ${item.ingredient}?`, "data-key": `why ${index}`, onclick: () => explain(item.ingredient) },
      "Why?",
    ),
    grounds(item),
  );

/** Resolves to the `content` and the `names` in it. `explain(name)` opens the Why panel. */
export async function suggestionList(dish, explain, signal) {
  const together = flag("together");
  const top = Number(one("top")) || (together ? TO_COMPLETE : PAGE);
  const question = { ingredients: dish.foods, top, together, ...filters(dish), ...steering() };
  const { suggestions, notes } = await post("/api/suggest", question, signal);
  const names = suggestions.map((item) => item.ingredient);
  const content = [
    narrowedBy(Object.keys(filterKey())),
    html(names.length ? "p.unseen" : "p.notice", { role: "status" }, counted(names.length, "suggestion")),
    html("ol.suggestions", suggestions.map(suggestion(explain))),
    together
      ? names.length > 0 && html("button.primary", { onclick: () => add(...names) }, "Add them all")
      : showMore(names.length, top),
    paragraphs("div.remarks", notes),
  ];
  return { content, names };
}

function idea({ name, cuisine, course, ingredients, uses, missing }) {
  const needs = missing.length ? `You would also need ${listed(missing, Infinity)}.` : "You have all that defines it.";
  const others = ingredients.filter((food) => !uses.includes(food));
  return html(
    "li",
    html("h2", name),
    html("span.quiet", [cuisineName(cuisine), course].filter(Boolean).join(" · ")),
    html("p", `Uses ${listed(uses, Infinity)}. ${needs}`),
    others.length > 0 &&
      html("button.link", { "aria-label": `Add the foods of ${name}`, onclick: () => add(...others) }, "Add its foods"),
  );
}

export async function ideaList(dish, signal) {
  const top = Number(one("top")) || PAGE;
  const { diet, without, among, skip_unknown } = filters(dish);
  const question = { ingredients: dish.foods, top, diet, without, among, skip_unknown, ...setting() };
  const { ideas, notes } = await post("/api/ideas", question, signal);
  const content = [
    narrowedBy(RULES),
    html(ideas.length ? "p.unseen" : "p.notice", { role: "status" }, counted(ideas.length, "idea")),
    html("ol.ideas", ideas.map(idea)),
    showMore(ideas.length, top),
    paragraphs("div.remarks", notes),
  ];
  return { content, names: [] };
}
