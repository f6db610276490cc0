// The drawing of the map: a dot for each food, and as many names as there is room for.

import { svg } from "../dom.js";
import { categoryColour, ingredientPage } from "../words.js";

const [LETTER, LINE] = [7.2, 17]; // in pixels
const LARGE_NAME = 1.5; // The one highlighted name is so much larger.
const ROOM_PER_DOT = 1500; // In square pixels. With less room than this, the dots shrink.

const link = ({ name, isLit }, ...children) =>
  svg(isLit ? "a.lit" : "a", { href: ingredientPage(name), tabindex: -1 }, children);

/** `foods` come commonest first, each with its `place`. If more than one is `lit`, the others fade. */
export function drawing(foods, lit, viewport) {
  const [[width, height], project] = [viewport.size, viewport.projection()];
  const busiest = Math.max(1, foods[0].recipes);
  const dims = lit.size > 1;
  const scale = Math.min(1.7, Math.max(0.6, Math.sqrt((width * height) / foods.length / ROOM_PER_DOT) * 1.6));
  const placed = foods.map((food) => {
    const [x, y] = project(food.place);
    const radius = (2.6 + 6 * Math.sqrt(food.recipes / busiest)) * scale;
    return { ...food, isLit: lit.has(food.name), radius, x, y };
  });
  const litFirst = placed.toSorted((first, second) => second.isLit - first.isLit);
  return svg(
    dims ? "svg.dimmed" : "svg",
    { width, height },
    litFirst.toReversed().map((food) => dot(food, !dims)),
    labels(dims ? litFirst.filter(({ isLit }) => isLit) : litFirst, width, !dims),
  );
}

const dot = (food, isSingle) =>
  link(
    food,
    svg("title", food.category ? `${food.name} (${food.category})` : food.name),
    svg("circle", {
      cx: food.x,
      cy: food.y,
      r: food.radius + (food.isLit && isSingle ? 4 : 0),
      fill: categoryColour(food.category),
    }),
  );

/** Each food in turn is named, if there is room. */
function labels(placed, width, isSingle) {
  const boxes = [];
  return placed.flatMap((food) => {
    const { name, x, y, radius, isLit } = food;
    const size = isLit && isSingle ? LARGE_NAME : 1;
    const half = (name.length * LETTER * size) / 2 + (isLit ? 4 : 14);
    const [centre, base] = [Math.min(Math.max(x, half), width - half), y - radius - 4 * size * size];
    const gap = LINE * (isLit ? 1 : 1.7);
    const collides = (box) => Math.abs(box.base - base) < gap && Math.abs(box.centre - centre) < box.half + half;
    if (boxes.some(collides)) return [];
    boxes.push({ centre, base, half });
    return link(food, svg("text", { x: centre, y: base }, name));
  });
}
