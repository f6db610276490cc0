// The list of suggestions: a food and one plain reason each.

import { html, icon } from "./dom.js";
import { add } from "./question.js";
import { counted, mark } from "./words.js";

/** `explain(name)` opens the Why panel. */
export function suggestionList(suggestions, explain) {
  const row = (item, index) =>
    html(
      "li",
      { "data-name": item.ingredient },
      html(
        "button.take",
        { "aria-label": `Add ${item.ingredient}`, "data-key": `add ${index}`, onclick: () => add(item.ingredient) },
        html("span.plus", icon("add")),
        html("b", item.ingredient),
      ),
      html("span.marks", mark(item)),
      html(
        "button.ask",
        {
          "aria-label": `Why ${item.ingredient}?`,
          "data-key": `why ${index}`,
          onclick: () => explain(item.ingredient),
        },
        "Why?",
      ),
      html("p", item.reason),
    );
  return [
    html("p.unseen", { role: "status" }, counted(suggestions.length, "suggestion")),
    html("ol.suggestions", suggestions.map(row)),
  ];
}
