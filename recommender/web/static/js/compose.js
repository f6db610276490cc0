// Compose: the dish and its controls, the suggestions, and why. The address holds the parameters of /api/suggest.

import { all, change, flag, one, picked } from "./address.js";
import { controlPanel, isTuned, resetButton } from "./controls.js";
import { dishPanel } from "./dish.js";
import { copyLink, html, paragraphs } from "./dom.js";
import { STEERING, add, dishKey, filterKey, filters, mode, readDish, steering } from "./question.js";
import { Region, post } from "./server.js";
import { suggestionList } from "./suggestions.js";
import { askWhy, whyPanel } from "./why.js";
import { foodDot, listed } from "./words.js";

const PAGE = 10;
const TO_COMPLETE = 4;
const COMPLETE = "together";
const MODES = [
  ["classic", "Classic", "Foods that go with this in particular."],
  ["likely", "Likely", "What a recipe with this would most likely have as well."],
  ["surprising", "Surprising", "Seldom paired, yet likely to work."],
  [COMPLETE, "Complete the dish", "Each food is chosen given those above it."],
];
const OPENERS = [
  ["apple", "chocolate"],
  ["miso", "eggplant"],
  ["tomato", "basil"],
  ["lamb", "apricot"],
  ["salmon", "dill"],
  ["pear", "walnut"],
  ["shrimp", "coconut"],
  ["beef", "mushroom"],
  ["carrot", "ginger"],
  ["strawberry", "cream"],
];

export function composeView(run) {
  const advice = new Region("div.advice", { tabindex: -1 });
  const [controls, why] = [controlPanel(run), whyPanel(run)];
  const dish = dishPanel(run, [
    html(
      "button.skip",
      { onclick: () => (advice.element.querySelector(".take, button") ?? advice.element).focus() },
      "Skip to the suggestions",
    ),
    html(
      "button.skip",
      { onclick: () => ((controls.element.open = true), controls.element.focus()) },
      "Skip to the diets",
    ),
  ]);
  const heading = html("h1");
  const modes = MODES.map(([value, label]) => {
    const choice = value === COMPLETE ? { together: true, mode: "" } : { together: "", mode: value };
    return html("button", { value, onclick: () => change({ ...choice, top: "", why: "" }) }, label);
  });
  const meaning = html("p.quiet");
  const header = html(
    "div",
    html("header.title", heading, copyLink()),
    html("div.modes", { role: "group", "aria-label": "What to suggest" }, modes),
    meaning,
  );
  const middle = html("section.suggesting", { "aria-label": "Suggestions" }, header, advice.element);
  const element = html("div.compose", dish.element, middle, why.element, controls.element);
  let answered = null; // The dish's foods and the names suggested for them, once those show.

  /** When completing a dish, a suggestion was chosen given those above it, and is explained so. */
  function explain() {
    const name = answered && one("why");
    const [was, hadFocus] = [
      advice.element.querySelector(".chosen .ask"),
      why.element.contains(document.activeElement),
    ];
    for (const row of advice.element.querySelectorAll("[data-name]"))
      row.classList.toggle("chosen", row.dataset.name === name);
    if (name) {
      const { foods, names } = answered;
      return why.show(name, [...foods, ...(flag("together") ? names.slice(0, Math.max(0, names.indexOf(name))) : [])]);
    }
    why.hide();
    if (hadFocus) (was ?? advice.element).focus({ preventScroll: true });
  }

  async function suggest(signal) {
    const together = flag("together");
    const top = Number(one("top")) || (together ? TO_COMPLETE : PAGE);
    const reading = await readDish();
    signal.throwIfAborted();
    answered = null;
    heading.replaceChildren(together ? "To complete " : "What goes with ", html("em", listed(reading.foods) || "…"));
    if (!reading.foods.length)
      return html("p.notice", "No food of this dish is known here yet. Correct a line, or add another.");
    const question = { ingredients: reading.foods, top, together, ...filters(reading), ...steering() };
    const { suggestions, notes } = await post("/api/suggest", question, signal);
    const names = suggestions.map((item) => item.ingredient);
    answered = { foods: reading.foods, names };
    const refused = reading.without
      .filter((word) => word.problem)
      .map((word) => `Nothing is left out for “${word.text}”. ${word.problem}`);
    const warnings = new Set(reading.lines.flatMap(({ breaches }) => breaches.map(({ text }) => text)));
    return [
      paragraphs("div.notice.warning", [...refused, ...warnings]),
      suggestionList(suggestions, (name) => (askWhy(name), why.element.focus({ preventScroll: true }))),
      together
        ? names.length > 0 && html("button.primary", { onclick: () => add(...names) }, "Add them all")
        : names.length === top &&
          html(
            "button",
            { "data-key": "more", onclick: () => change({ top: top + PAGE }, { replace: true }) },
            "Show more",
          ),
      paragraphs("div.remarks", notes),
    ];
  }

  function update() {
    const ingredients = all("ingredients");
    dish.update();
    controls.update();
    header.hidden = !ingredients.length;
    element.classList.toggle("empty", !ingredients.length);
    const asked = flag("together") ? COMPLETE : mode();
    for (const button of modes) button.setAttribute("aria-pressed", String(button.value === asked));
    meaning.textContent = MODES.find(([value]) => value === asked)?.[2] ?? "";
    if (ingredients.length) {
      if (advice.element.querySelector(".welcome")) advice.show();
      const key = [dishKey(), filterKey(), picked([...STEERING, "mode", "top", "together"])];
      advice
        .load(suggest, { key, waiting: "Tasting…", remedy: isTuned() && resetButton() })
        .then((isNew) => isNew && explain());
    } else {
      answered = null;
      advice.show(welcome(run));
    }
    if (!one("why") || !advice.element.hasAttribute("aria-busy")) explain();
    return listed(ingredients);
  }

  why.onResize(() => element.isConnected && update());
  return { element, update, leave: why.hide };
}

function welcome(run) {
  const known = OPENERS.filter((names) => names.every((name) => run.byName.get(name)?.recipes));
  const openers = known.length > 1 ? known.slice(0, 6) : run.ingredients.slice(0, 6).map(({ name }) => [name]);
  const opener = (names) =>
    html(
      "button",
      { onclick: () => add(...names) },
      html(
        "span.dots",
        names.map((name) => foodDot(run, name)),
      ),
      listed(names),
    );
  return html(
    "div.welcome",
    html("h1", "What is on ", html("em", "your board"), "?"),
    html("p", "Name an ingredient or paste a recipe. Mirepoix suggests what goes with it, and says why."),
    html("h2.label", "Or start from"),
    html("div.openers", openers.map(opener)),
  );
}
