// Loads the run's facts, and shows the view that the address names.

import { entry, go, lastSeen, withRules } from "./address.js";
import { composeView } from "./compose/view.js";
import { fill, html, problem } from "./dom.js";
import { exploreView } from "./explore.js";
import { queryView } from "./query.js";
import { recipeView } from "./recipe/view.js";
import { arrive, borrowedNotice, keepChanges } from "./rules.js";
import { get } from "./server.js";
import { acceptDrops, sheetView } from "./sheet.js";
import { counted } from "./words.js";

const MAKERS = {
  "/": composeView,
  "/recipe": recipeView,
  "/allergens": sheetView,
  "/explore": exploreView,
  "/query": queryView,
};
const WAITING = ["/", "/recipe"]; // A dish and a recipe wait while she looks around.
const main = document.querySelector("main");
const views = new Map();
const places = new Map(); // For each entry of the history, where she was when she left it.
let shown = {};

/** A view has an `element` and an `update()` that gives its title. It may have `leave()` and `startsAtTop`. */
function route(run) {
  const [path, { id }] = [location.pathname in MAKERS ? location.pathname : "/", entry()];
  if (!views.has(path)) views.set(path, MAKERS[path](run));
  const view = views.get(path);
  const [isNewView, isNewEntry] = [view !== shown.view, id !== shown.id];
  if (isNewEntry) places.set(shown.id, { top: scrollY, focused: document.activeElement });
  if (isNewView) {
    shown.view?.leave?.();
    fill(main, view.element).focus({ preventScroll: true });
  }
  shown = { view, id };
  keepChanges();
  fill(document.querySelector("#borrowed"), borrowedNotice());
  lastSeen.set(path, path + location.search);
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", link.pathname === path ? "page" : "false");
    if (WAITING.includes(link.pathname)) link.href = lastSeen.get(link.pathname) ?? link.pathname;
  }
  document.title = [view.update(), "Mirepoix"].filter(Boolean).join(" · ");
  if (isNewEntry && (isNewView || view.startsAtTop)) {
    scrollTo(0, places.get(id)?.top ?? 0);
    places.get(id)?.focused?.focus({ preventScroll: true });
  }
}

/** The address of the link to a view that an event is on. The link gains her rules first, for a new tab too. */
function addressAt({ target }) {
  const link = target.closest?.("a[href^='/']");
  if (!link || !(new URL(link.getAttribute("href"), location).pathname in MAKERS)) return null;
  link.setAttribute("href", withRules(link.getAttribute("href")));
  return link.getAttribute("href");
}

function follow(event) {
  const address = addressAt(event);
  if (!address || event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  go(address);
}

/** The first click moves what is under the pointer, so the second, or a held key, would act on something else. */
function actOnce(event) {
  const repeats = event.type === "click" ? event.detail > 1 : event.repeat && event.key === "Enter";
  if (!repeats || event.target.closest("textarea, input, [data-repeats]")) return;
  event.preventDefault();
  event.stopPropagation();
}

function credit(run) {
  const linked = (text, url) => (/^https?:\/\//.test(url) ? html("a", { href: url }, text) : text);
  const sources = run.sources.map(({ title, url, credit, licence, licence_url }) => [
    linked(title, url),
    credit && ` (${credit})`,
    licence && [", ", linked(licence, licence_url)],
    ". ",
  ]);
  const notes = run.notes.map((note) => html("p", note));
  fill(
    document.querySelector("footer"),
    html("p", "Data: ", sources, html("a", { href: "/openapi.json" }, "API")),
    notes.length > 0 && html("details", html("summary", "About this data"), notes),
  );
  const size = [run.dataset, counted(run.ingredients.length, "food"), counted(run.recipes, "recipe")];
  fill(document.querySelector("#size"), size.join(" · "));
}

try {
  const run = await get("/page/run");
  run.byName = new Map(run.ingredients.map((ingredient) => [ingredient.name, ingredient]));
  run.holders = new Map(run.attributes.map(([attribute, values]) => [attribute, new Map(values)]));
  credit(run);
  history.scrollRestoration = "manual";
  for (const type of ["click", "keydown"]) addEventListener(type, actOnce, { capture: true });
  for (const type of ["pointerdown", "contextmenu"]) addEventListener(type, addressAt);
  addEventListener("click", follow);
  addEventListener("popstate", () => route(run));
  acceptDrops();
  arrive();
  route(run);
} catch (error) {
  fill(main, problem(error, html("button", { onclick: () => location.reload() }, "Try again")));
}
