// A picture of the two-step paths from the dish, through what is shared, to the suggestion.

import { svg } from "../dom.js";
import { FLAVOUR, categoryColour, counted, listed, partColour, partName } from "../words.js";

const [WIDTH, ROW, STEP_WIDTH, MOST_GIVEN, MOST_STEPS] = [380, 27, 152, 4, 7];

const cut = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

/** Recipes, aromas, other attributes. A cuisine that uses each food, but perhaps not the two together, is no path. */
function stepsFrom({ ingredient, recipes, aromas, shared }) {
  const smells = aromas.slice(0, 2).map(({ name }) => ({ part: FLAVOUR, text: name }));
  const values = [...shared].flatMap(([part, [text]]) =>
    text && part !== FLAVOUR && part !== "cuisine" ? [{ part, text }] : [],
  );
  const cooked = recipes > 0 && { part: "co-occurrence", text: counted(recipes, "recipe"), key: ingredient };
  return [cooked, ...smells, ...values].filter(Boolean);
}

/** The given ingredients take turns to add a step. Each step lists all of them that reach it. */
function chooseSteps(pairs) {
  const lists = pairs.map(stepsFrom);
  const turns = Array.from({ length: MOST_STEPS }, (_, turn) => lists.map((steps) => steps[turn]))
    .flat()
    .filter(Boolean);
  const steps = [...new Map(turns.map((step) => [JSON.stringify(step), step])).values()].slice(0, MOST_STEPS);
  const reaches = (pair, { part, text, key }) =>
    key
      ? key === pair.ingredient
      : (part === FLAVOUR ? pair.aromas.map(({ name }) => name) : pair.shared.get(part)).includes(text);
  const middle = ({ from }) => from.reduce((total, index) => total + index) / from.length;
  return steps
    .map((step) => ({ ...step, from: pairs.flatMap((pair, index) => (reaches(pair, step) ? [index] : [])) }))
    .sort((first, second) => middle(first) - middle(second));
}

export function pathPicture(run, candidate, allPairs) {
  const pairs = allPairs.slice(0, MOST_GIVEN);
  const steps = chooseSteps(pairs);
  if (!steps.length) return null;
  const height = Math.max(steps.length * ROW, pairs.length * 44, 60);
  const spread = (index, count) => ((index + 0.5) * height) / count;
  const [start, left, right, end] = [40, (WIDTH - STEP_WIDTH) / 2, (WIDTH + STEP_WIDTH) / 2, WIDTH - 40];
  const curve = (x, y, toX, toY) =>
    svg("path", { d: `M${x} ${y}C${(x + toX) / 2} ${y} ${(x + toX) / 2} ${toY} ${toX} ${toY}` });
  const food = (name, x, y) =>
    svg(
      "g.food",
      { "--colour": categoryColour(run.byName.get(name)?.category) },
      svg("title", name),
      svg("circle", { cx: x, cy: y, r: 7 }),
      svg("text", { x, y: y + 20 }, cut(name, 13)),
    );
  const path = (step, index) => {
    const y = spread(index, steps.length);
    return svg(
      step.href ? "a.step" : "g.step",
      { href: step.href, "--colour": partColour(step.part) },
      svg("title", `${partName(step.part)}: ${step.text}`),
      step.from.map((given) => curve(start, spread(given, pairs.length) - 6, left, y)),
      curve(right, y, end, height / 2 - 6),
      svg("rect", { x: left, y: y - 10.5, width: STEP_WIDTH, height: 21, rx: 10.5 }),
      svg(
        "text",
        { x: WIDTH / 2, y: y + 4 },
        cut(step.href || step.key ? step.text : `${partName(step.part).toLowerCase()}: ${step.text}`, 25),
      ),
    );
  };
  return svg(
    "svg.paths",
    {
      viewBox: `0 0 ${WIDTH} ${height}`,
      role: "group",
      "aria-label": `Some paths from ${listed(pairs.map((pair) => pair.ingredient))} to ${candidate}`,
    },
    steps.map(path),
    pairs.map((pair, index) => food(pair.ingredient, start, spread(index, pairs.length) - 6)),
    food(candidate, end, height / 2 - 6),
  );
}
