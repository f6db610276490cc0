// What the pages of foods and of molecules share.

import { few, html } from "../dom.js";
import { Region, get } from "../server.js";
import { foodChip } from "../words.js";

const [MOST_CHIPS, NEAREST] = [30, 8];

/** The server works, and the run has no answer. Asking again would not help. */
export const isUnanswerable = (error) => error.status === 400;

export const section = (title, ...children) => html("section", html("h2.label", title), children);

/** The mark of what a model wrote. */
export const labelled = (text) => [text, " ", html("span.tag", "model-labelled")];

export const remark = (text) => html("p.quiet", text);

export const foodChips = (run, names) =>
  few(
    "div.chips",
    names.map((name) => foodChip(run, name)),
    MOST_CHIPS,
  );

/**
 * A part of a page that is asked for by itself, so that it fails alone and can be tried again. `update()` asks anew
 * if it failed or if `key()` has changed. What the run cannot answer, such as a food with no vector, is only a remark.
 */
export function part(draw, key = () => "") {
  const region = new Region("div");
  const ask = (signal) =>
    draw(signal).catch((error) => (isUnanswerable(error) ? remark(error.message) : Promise.reject(error)));
  return { element: region.element, update: () => region.load(ask, { key: key() }) };
}

/** `chips(names)` draws the things of its kind whose vectors are most like its own. */
export const nearest = (name, kind, chips) =>
  part(async (signal) => {
    const { similar } = await get("/api/similar", { name, kind, top: NEAREST }, signal);
    return chips(similar.map(({ label }) => label));
  });
