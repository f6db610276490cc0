// Allergens: a sheet of dishes, dropped anywhere on the page, becomes a table to save or print.

import { go, refresh, withRules } from "./address.js";
import { STATUSES, findingLine, findings, responsible } from "./allergens.js";
import { download, fileButton, html, iconLink, paragraphs, problem } from "./dom.js";
import { Region, upload } from "./server.js";
import { capital, counted } from "./words.js";

const MOST_BYTES = 1_000_000; // of a request's body
const MARKS = { contains: "●", "may contain": "○", unknown: "?", none: "–" };
const BOM = "\ufeff"; // Without it, Excel misreads accents.

let given = null; // The latest `file`, with the `options` for reading it.

function give(file, options = {}) {
  given = { file, options, id: Math.random() };
  if (location.pathname === "/allergens") refresh();
  else go(withRules("/allergens"));
}

export function acceptDrops() {
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  const highlight = (isOn) => document.body.classList.toggle("dropping", isOn);
  addEventListener("dragover", (event) => hasFiles(event) && (event.preventDefault(), highlight(true)));
  addEventListener("dragleave", (event) => event.relatedTarget || highlight(false));
  addEventListener("drop", (event) => {
    highlight(false);
    if (!hasFiles(event)) return;
    event.preventDefault();
    give(event.dataTransfer.files[0]);
  });
}

const sign = (status) => html("span.sign", { "data-status": status, role: "img", "aria-label": status }, MARKS[status]);

function grid({ allergens, dishes }) {
  const cell = (presence) => html("td", { title: responsible(presence) || null }, sign(presence.status));
  const row = (dish) =>
    html(
      "tr",
      html("th", { scope: "row" }, dish.title),
      allergens.map((name) => cell(dish.allergens[name])),
    );
  const head = allergens.map((name) => html("th", { scope: "col" }, html("span", capital(name))));
  return html(
    "div.grid-frame",
    { role: "region", "aria-label": "Allergen table", tabindex: 0 },
    html(
      "table.grid",
      html("thead", html("tr", html("th", { scope: "col" }, "Dish"), head)),
      html("tbody", dishes.map(row)),
    ),
  );
}

function reasons({ title, allergens, notes }) {
  const found = findings(allergens).filter(({ why }) => why);
  if (!found.length && !notes.length) return null;
  return html(
    "section",
    html("h3", title),
    html("ul.findings", found.map(findingLine)),
    paragraphs("div.quiet", notes),
  );
}

async function table(run, { file, options }, signal) {
  if (file.size > MOST_BYTES)
    throw new Error(`${file.name} is over 1 MB. Save its dishes as CSV, or use “mirepoix allergens --dishes FILE”.`);
  const sheet = await upload("/page/sheet", { name: file.name, ...options }, file, signal);
  const stem = file.name.replace(/\.\w+$/, "");
  const save = () => download(`${stem} allergens.csv`, "text/csv", BOM + sheet.csv);
  return [
    html(
      "header.title",
      html("h1", `${capital(stem)}: ${counted(sheet.dishes.length, "dish", "dishes")}`),
      html(
        "div.exports",
        iconLink("save", "Save as CSV", save),
        iconLink("print", "Print", () => print()),
      ),
    ),
    paragraphs("div.notice.warning", sheet.notes),
    html(
      "p.key",
      STATUSES.map((status) => html("span", sign(status), status === "none" ? "none found" : status)),
    ),
    html("p.quiet.sideways", `Scroll sideways for all ${sheet.allergens.length} allergens.`),
    grid(sheet),
    html("p.quiet", run.disclaimer),
    html("h2.label", "Which lines, dish by dish"),
    html("div.reasons", sheet.dishes.map(reasons)),
  ];
}

/** The command line's remedies for a file that cannot be read, as fields. */
function optionsForm({ file, options }) {
  const field = (label, name, placeholder) =>
    html("label.menu", html("span", label), html("input", { name, placeholder, value: options[name] }));
  const onsubmit = (event) => (event.preventDefault(), give(file, Object.fromEntries(new FormData(event.target))));
  return html(
    "form.actions",
    { onsubmit },
    field("Column of ingredients", "column", "its heading"),
    field("Sheet", "sheet", "its name"),
    field("Encoding", "encoding", "such as cp1252"),
    html("button", "Try again"),
  );
}

export function sheetView(run) {
  const result = new Region("div.result");
  const element = html(
    "div.allergen-sheet",
    html(
      "div.start",
      html("h1", "Allergens for ", html("em", "a whole menu")),
      html(
        "div.dropzone",
        html("p", "Drop a sheet of dishes anywhere on this page, or"),
        fileButton("button.primary", "Choose a file", null, give),
        html("p.quiet", "CSV, Excel, JSON or a recipe manager’s export, with a name and ingredients for each dish."),
      ),
    ),
    result.element,
  );

  function update() {
    const asked = given;
    element.classList.toggle("filled", Boolean(asked));
    const fail = (error) => problem(error, optionsForm(asked));
    if (asked) result.load((signal) => table(run, asked, signal), { key: asked.id, waiting: "Reading…", fail });
    return "Allergens";
  }

  return { element, update };
}
