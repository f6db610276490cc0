// The result of a query, and its download.

import { download, html, paragraphs } from "../dom.js";
import { counted, number } from "../words.js";

const BYTE_ORDER_MARK = "\ufeff"; // Excel needs it.

/** The CSV came with the table, so it has the same rows. */
export function resultTable({ header, rows, total, hints, csv }, caveat) {
  const count =
    rows.length < total ? `The first ${number(rows.length)} of ${counted(total, "row")}` : counted(total, "row");
  const kinds = header.map((_, column) => (rows.some((row) => row[column].number) ? ".figure" : ""));
  const heads = header.map((name, column) => html(`th${kinds[column]}`, { scope: "col" }, name));
  const cell = ({ text }, column) => html(`td${kinds[column]}`, { "data-column": header[column] }, text);
  const body = rows.map((row) => html("tr", row.map(cell)));
  const save = () => download("results.csv", "text/csv", BYTE_ORDER_MARK + csv);
  return [
    paragraphs("div.notice", [caveat, ...hints].filter(Boolean)),
    html(
      "header",
      html("h2.label", total ? count : "No results"),
      total > 0 && html("button", { onclick: save }, "Download CSV"),
    ),
    total > 0 &&
      html("div.scroller", { tabindex: 0 }, html("table", html("thead", html("tr", heads)), html("tbody", body))),
  ];
}
