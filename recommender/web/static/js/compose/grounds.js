// A reason, with each clause marked by what it rests on.

import { html } from "../dom.js";
import { capital } from "../words.js";

const TAGS = { "model-labelled": "model-labelled", model: "the model’s view", yours: "your own" };

/** One paragraph for each source. What was counted in the recipes needs no mark. */
export function grounds({ grounds: clauses, reason }) {
  const paragraph = (source) => {
    const texts = clauses.filter((clause) => clause.source === source).map(({ text }) => capital(text));
    return html(
      "p",
      { "data-source": source },
      `${texts.join(". ")}. `,
      TAGS[source] && html("span.tag", TAGS[source]),
    );
  };
  const sources = [...new Set(clauses.map(({ source }) => source))];
  return html("div.grounds", sources.length ? sources.map(paragraph) : html("p", reason));
}
