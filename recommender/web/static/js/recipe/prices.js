// Her price list, which stays in this browser.

import { refresh } from "../address.js";
import { fileButton, fill, html, problem } from "../dom.js";
import { isKeeping, keep, kept } from "../kept.js";
import { post } from "../server.js";

const EXAMPLE = "ingredient,price,unit\nbutter,2.40,250 g\neggs,3.00,dozen\nflour,1.10,kg";

async function textOf(file) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    throw new Error(`${file.name} is not UTF-8 text. Save it as “CSV UTF-8”, or paste its cells here.`);
  }
}

/** A list that the server cannot read stays in the field, and does not take the place of the one that is kept. */
export function priceList() {
  const field = html("textarea", { "aria-label": "Your price list", rows: 6, placeholder: EXAMPLE }, kept().prices);
  const outcome = html("div");

  async function save(read) {
    try {
      const prices = (field.value = await read());
      if (prices.trim()) await post("/api/cost", { ingredients: "water", prices });
      keep({ prices: prices.trim() && prices });
      fill(
        outcome,
        !isKeeping() && html("p.notice.warning", "This browser will not keep the list once the page closes."),
      );
      refresh();
    } catch (error) {
      fill(outcome, problem(error));
    }
  }

  return html(
    "details.prices",
    html("summary", "Your price list"),
    html("p.quiet", "Type it, or paste it from a spreadsheet. It is kept in this browser."),
    field,
    outcome,
    html(
      "div.actions",
      html("button", { onclick: () => save(() => field.value) }, "Use these prices"),
      fileButton("button.link", "Open a CSV file", ".csv,.tsv,.txt", (file) => save(() => textOf(file))),
    ),
  );
}
