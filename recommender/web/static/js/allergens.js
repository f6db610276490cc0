// The allergens of one dish, in words.

import { html } from "./dom.js";
import { capital, listed } from "./words.js";

export const STATUSES = ["contains", "may contain", "unknown", "none"];
const LONG = 100; // A pack's whole declaration is one line, so of such a line the foods are named.

export const responsible = ({ lines, foods }) => (lines.some((line) => line.length > LONG) ? foods : lines).join("; ");

/** The allergens that have one status for one reason, the worst first. */
export function findings(allergens) {
  const groups = new Map();
  for (const [name, presence] of Object.entries(allergens)) {
    const [{ status }, why] = [presence, responsible(presence)];
    const key = `${status} ${why}`;
    if (!groups.has(key)) groups.set(key, { status, why, names: [] });
    groups.get(key).names.push(name);
  }
  return STATUSES.flatMap((status) => [...groups.values()].filter((group) => group.status === status));
}

export const findingLine = ({ status, names, why }) =>
  html(
    "li",
    { "data-status": status },
    html("span.status", status === "none" ? "None found" : capital(status)),
    html("p", html("b", listed(names, Infinity)), why && html("small", why)),
  );
