// The map of the embeddings, with its controls. It says when what is highlighted cannot be seen.

import { fill, html, iconButton } from "../dom.js";
import { Region, get } from "../server.js";
import { categoryColour, counted, dot, listed, number } from "../words.js";
import { drawing } from "./dots.js";
import { remark } from "./pieces.js";
import { Viewport } from "./viewport.js";

export function embeddingMap(run) {
  const region = new Region("section.map", { "aria-label": "Map of the ingredients" });
  const frame = html("div.frame", { tabindex: 0, role: "img", "aria-label": "Foods, placed by their embeddings" });
  const viewport = new Viewport(frame, offerReturn);
  const dotless = html("p", { role: "status" });
  const goBack = html("button", { hidden: true, onclick: reveal });
  let foods = new Map(); // Those with a dot, commonest first.
  let toggles = [];
  let chosen = []; // The names that the open page highlights.
  let category = null; // While one is pressed, its foods are highlighted in their place.
  let mustReveal = false;

  const lit = () =>
    category === null ? chosen : run.ingredients.filter((food) => food.category === category).map(({ name }) => name);

  const litPlaces = () => lit().flatMap((name) => (foods.has(name) ? [foods.get(name).place] : []));

  /** A frame that is not on the page has no size. It is drawn when it gets one. */
  function draw() {
    if (!frame.offsetWidth) return;
    if (mustReveal) {
      viewport.scrollToAim();
      viewport.reveal(litPlaces());
      mustReveal = false;
    }
    frame.classList.toggle("zoomed", viewport.zoom > 1);
    fill(frame, drawing([...foods.values()], new Set(lit()), viewport));
    viewport.scrollToAim();
    for (const toggle of toggles) toggle.setAttribute("aria-pressed", String(toggle.value === category));
    const missing = lit().filter((name) => !foods.has(name));
    fill(dotless, missing.length > 0 && `No dot for ${listed(missing)}.`);
    offerReturn();
  }

  function reveal() {
    mustReveal = true;
    draw();
  }

  function offerReturn() {
    const places = litPlaces();
    const unseen = places.length - viewport.inView(places).length;
    goBack.textContent = lit().length === 1 ? `Back to ${lit()[0]}` : `Show all: ${number(unseen)} out of view`;
    goBack.hidden = !unseen;
  }

  function highlight(names) {
    chosen = names;
    category = null;
    reveal();
  }

  function toggleCategory(name) {
    category = category === name ? null : name;
    reveal();
  }

  function zoomBy(factor) {
    viewport.zoomBy(factor, litPlaces());
    draw();
  }

  async function load(signal) {
    const points = await get("/page/map", {}, signal);
    if (!points.length) return remark("Too few foods have attributes to draw a map.");
    foods = new Map(points.map(([name, ...place]) => [name, { ...run.byName.get(name), place }]));
    const categories = [...new Set([...foods.values()].map((food) => food.category))].sort();
    toggles = categories.map((name) =>
      html(
        "button.chip",
        { value: name, onclick: () => toggleCategory(name) },
        dot(categoryColour(name)),
        name || "no category",
      ),
    );
    const zooming = html(
      "div.zoom",
      { "data-repeats": true },
      iconButton("add", "Zoom in", () => zoomBy(2)),
      iconButton("minus", "Zoom out", () => zoomBy(0.5)),
    );
    return [
      html("div.stage", frame, zooming, html("div.unshown", dotless, goBack)),
      html("div.chips", toggles),
      caption(foods.size, run.ingredients.length),
    ];
  }

  new ResizeObserver(draw).observe(frame, { box: "border-box" });
  region.load(load, { waiting: "Drawing the map…" });
  return { element: region.element, highlight };
}

const caption = (dots, foods) =>
  remark([
    `${counted(dots, "food")}, by t-SNE of their embeddings. Larger dots are in more recipes. `,
    "Neighbours mean something; long distances do not.",
    dots < foods && ` No dot for ${number(foods - dots)} more, which have no attributes or are not eaten.`,
  ]);
