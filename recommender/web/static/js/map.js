// The map of the embeddings. Zooming enlarges the drawing, and the browser's own scrolling, or a drag, moves it.

import { fill, html, iconButton, svg } from "./dom.js";
import { Region, get } from "./server.js";
import { categoryColour, counted, dot, ingredientPage, number } from "./words.js";

const [MARGIN, MOST_ZOOM, LETTER, LINE, DRAG] = [36, 16, 7.2, 17, 4];
const LARGE_NAME = 1.5; // The one highlighted name is so much larger.
const ROOM_PER_DOT = 1500; // In square pixels. With less room than this, the dots shrink.

export function embeddingMap(run) {
  const region = new Region("section.map", { "aria-label": "Map of the ingredients" });
  const frame = html("div.frame", {
    tabindex: 0,
    role: "img",
    "aria-label": "Ingredients, placed by their embeddings",
  });
  let [points, lit, category, zoom, toggles] = [[], new Set(), null, 1, []];
  let middle = [0.5, 0.5]; // What the frame is centred on. A frame that leaves the page forgets its scrolling.

  const link = ({ name, isLit }, ...children) =>
    svg(isLit ? "a.lit" : "a", { href: ingredientPage(name), tabindex: -1 }, children);

  /** Highlighted ingredients are named first, then the commonest, wherever there is room. */
  function labels(placed, width, isSingle) {
    const boxes = [];
    return placed.flatMap((food) => {
      const { name, x, y, radius, isLit } = food;
      const size = isLit && isSingle ? LARGE_NAME : 1;
      const half = (name.length * LETTER * size) / 2 + (isLit ? 4 : 14);
      const [centre, base] = [Math.min(Math.max(x, half), width - half), y - radius - 4 * size * size];
      const gap = LINE * (isLit ? 1 : 1.7);
      if (boxes.some((box) => Math.abs(box.base - base) < gap && Math.abs(box.centre - centre) < box.half + half))
        return [];
      boxes.push({ centre, base, half });
      return link(food, svg("text", { x: centre, y: base }, name));
    });
  }

  function draw() {
    if (!frame.offsetWidth) return;
    const [width, height] = [frame.offsetWidth * zoom, frame.offsetHeight * zoom];
    const busiest = Math.max(1, run.ingredients[0].recipes);
    const dims = category !== null || lit.size > 1;
    const scale = Math.min(1.7, Math.max(0.6, Math.sqrt((width * height) / points.length / ROOM_PER_DOT) * 1.6));
    const placed = points.map(([name, x, y]) => {
      const food = run.byName.get(name);
      const isLit = category === null ? lit.has(name) : food.category === category;
      const radius = (2.6 + 6 * Math.sqrt(food.recipes / busiest)) * scale;
      return { ...food, isLit, radius, x: MARGIN + x * (width - 2 * MARGIN), y: MARGIN + y * (height - 2 * MARGIN) };
    });
    const point = (food) =>
      link(
        food,
        svg("title", food.category ? `${food.name} (${food.category})` : food.name),
        svg("circle", {
          cx: food.x,
          cy: food.y,
          r: food.radius + (food.isLit && !dims ? 4 : 0),
          fill: categoryColour(food.category),
        }),
      );
    const inOrder = placed.toSorted((first, second) => second.isLit - first.isLit);
    const named = labels(dims ? inOrder.filter(({ isLit }) => isLit) : inOrder, width, !dims);
    frame.classList.toggle("zoomed", zoom > 1);
    fill(frame, svg(dims ? "svg.dimmed" : "svg", { width, height }, inOrder.toReversed().map(point), named));
    frame.scrollTo(
      middle[0] * frame.scrollWidth - frame.clientWidth / 2,
      middle[1] * frame.scrollHeight - frame.clientHeight / 2,
    );
    for (const toggle of toggles) toggle.setAttribute("aria-pressed", String(toggle.value === category));
  }

  function rememberMiddle() {
    if (!frame.offsetWidth) return;
    middle = [
      (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth,
      (frame.scrollTop + frame.clientHeight / 2) / frame.scrollHeight,
    ];
  }

  const litPlace = () => lit.size === 1 && points.find(([name]) => lit.has(name))?.slice(1);

  /** From the whole map, zooming goes to the highlighted food. After that it keeps to where she is looking. */
  function zoomBy(factor) {
    rememberMiddle();
    if (zoom === 1) middle = litPlace() || middle;
    zoom = Math.min(MOST_ZOOM, Math.max(1, zoom * factor));
    draw();
  }

  /** The map moves only if the food is out of sight. */
  function highlight(names) {
    [lit, category] = [new Set(names), null];
    const place = litPlace();
    if (place && place.some((at, axis) => Math.abs(at - middle[axis]) > 0.48 / zoom)) middle = place;
    draw();
  }

  async function load(signal) {
    points = await get("/page/map", {}, signal);
    if (!points.length) return html("p.quiet", "Too few ingredients have attributes to draw a map.");
    const choose = (name) => () => ((category = category === name ? null : name), draw());
    toggles = [...new Set(points.map(([name]) => run.byName.get(name).category))]
      .sort()
      .map((name) =>
        html("button.chip", { value: name, onclick: choose(name) }, dot(categoryColour(name)), name || "no category"),
      );
    const zooming = html(
      "div.zoom",
      { "data-repeats": true },
      iconButton("add", "Zoom in", () => zoomBy(2)),
      iconButton("minus", "Zoom out", () => zoomBy(0.5)),
    );
    const shown =
      (points.length < run.ingredients.length ? `${number(points.length)} of ` : "") +
      counted(run.ingredients.length, "food");
    return [
      html("div.stage", frame, zooming),
      html("div.chips", toggles),
      html(
        "p.quiet",
        `${shown}, by t-SNE of their embeddings. Larger dots are in more recipes. Neighbours mean something; long distances do not.`,
      ),
    ];
  }

  dragToScroll(frame);
  frame.addEventListener("scroll", rememberMiddle);
  new ResizeObserver(draw).observe(frame, { box: "border-box" });
  region.load(load, { waiting: "Drawing the map. The first time takes a few seconds…" });
  return { element: region.element, highlight };
}

/** A finger scrolls by itself. The end of a drag is no click on the food under it. */
function dragToScroll(frame) {
  let start = null;
  let hasMoved = false;
  frame.addEventListener("dragstart", (event) => event.preventDefault());
  frame.addEventListener("pointerdown", (event) => {
    const grabs = event.pointerType === "mouse" && event.button === 0 && event.target !== frame;
    start = grabs && { x: event.clientX, y: event.clientY, left: frame.scrollLeft, top: frame.scrollTop };
    hasMoved = false;
  });
  frame.addEventListener("pointermove", (event) => {
    if (!start || !event.buttons) return;
    const [across, down] = [event.clientX - start.x, event.clientY - start.y];
    hasMoved ||= Math.hypot(across, down) > DRAG;
    if (!hasMoved) return;
    frame.setPointerCapture(event.pointerId);
    frame.scrollTo(start.left - across, start.top - down);
  });
  frame.addEventListener("pointerup", () => (start = null));
  frame.addEventListener("click", (event) => hasMoved && event.preventDefault());
}
