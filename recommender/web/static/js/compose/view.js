// Compose: the dish and its controls, the suggestions, and why. The address holds the parameters of /api/suggest.

import { all, change, flag, one, picked } from "../address.js";
import { copyLink, fill, html, menu, paragraphs, segments } from "../dom.js";
import { foodChoices, picker } from "../picker.js";
import { filterKey, unapplied } from "../question.js";
import { Region } from "../server.js";
import { capital, cuisineName, listed } from "../words.js";
import { controlPanel, isTuned, resetTuning } from "./controls.js";
import { dishPanel } from "./dish.js";
import { dishKey, mode, readDish, steering } from "./state.js";
import { ideaList, suggestionList } from "./suggestions.js";
import { welcome } from "./welcome.js";
import { askWhy, whyPanel } from "./why.js";

const GOES = "What goes with ";
const ASKINGS = {
  classic: { label: "Classic", lead: GOES, meaning: "Foods that go with this in particular." },
  likely: { label: "Likely", lead: GOES, meaning: "What a recipe with this would most likely have as well." },
  surprising: { label: "Surprising", lead: GOES, meaning: "Seldom paired, yet likely to work." },
  together: { label: "Complete the dish", lead: "To complete ", meaning: "Each food is chosen given those above it." },
  ideas: { label: "Ideas", lead: "What to make with ", meaning: "Named dishes that use these foods." },
};
const FLAGS = ["ideas", "together"]; // The other ways of asking are values of `mode`.
const COURSES = ["savoury", "sweet", "drink"];

const asking = () => FLAGS.find(flag) ?? mode();

function ask(way) {
  const choice = FLAGS.includes(way) ? { [way]: true } : { mode: way };
  change({ mode: "", ideas: "", together: "", top: "", why: "", ...choice });
}

/** The value in the address is among the options even if the server does not list it, so it never steers unseen. */
function steerer(label, parameter, none, values, spell) {
  const options = [...new Set([...values, ...all(parameter)])].map((value) => [value, spell(value)]);
  return menu(label, [["", none], ...options], one(parameter), (value) => change({ [parameter]: value, top: "" }));
}

const questionBar = (run) => [
  segments(
    "What to suggest",
    Object.entries(ASKINGS).map(([way, { label }]) => [way, label]),
    asking(),
    ask,
  ),
  html(
    "div.steering",
    html("p.quiet", ASKINGS[asking()]?.meaning),
    steerer("Course", "course", "From the dish", COURSES, capital),
    run.cuisines.length > 0 && steerer("Cuisine", "cuisine", "Any", run.cuisines, cuisineName),
  ),
];

export function composeView(run) {
  const advice = new Region("div.advice", { tabindex: -1 });
  const [controls, why] = [controlPanel(run), whyPanel(run)];
  const skip = (label, onclick) => html("button.skip", { onclick }, label);
  const dish = dishPanel(run, [
    skip("Skip to the suggestions", () => (advice.element.querySelector(".take") ?? advice.element).focus()),
    skip("Skip to the diets", () => ((controls.element.open = true), controls.element.focus())),
  ]);
  const openWhy = (name) => (askWhy(name), why.element.focus({ preventScroll: true }));
  const label = "Would it work?";
  const candidate = picker({
    label,
    placeholder: "Any food…",
    choices: foodChoices(run),
    choose: openWhy,
    read: openWhy,
  });
  const pondering = html(
    "section.pondering",
    html("h2", label),
    html("p.quiet", "Name a food that you have in mind, for a verdict, the evidence and how much to use."),
    candidate.element,
  );
  const [heading, bar] = [html("h1"), html("div")];
  const header = html("div", html("header.title", heading, copyLink()), bar);
  const middle = html("section.suggesting", { "aria-label": "Suggestions" }, header, advice.element);
  const element = html("div.compose", dish.element, middle, pondering, why.element, controls.element);
  let answered = null; // The dish and the names suggested for it, once those show.

  /** When completing a dish, a suggestion was chosen given those above it, and is explained so. */
  function explain() {
    const name = answered && one("why");
    const asker = advice.element.querySelector(".chosen .ask") ?? candidate.input;
    const hadFocus = why.element.contains(document.activeElement);
    for (const row of advice.element.querySelectorAll("[data-name]"))
      row.classList.toggle("chosen", row.dataset.name === name);
    if (name) {
      const { reading, names } = answered;
      return why.show(name, reading, flag("together") ? names.slice(0, Math.max(0, names.indexOf(name))) : []);
    }
    why.hide();
    if (hadFocus) asker.focus({ preventScroll: true });
  }

  async function answer(signal) {
    const reading = await readDish();
    signal.throwIfAborted();
    answered = null;
    fill(heading, ASKINGS[asking()]?.lead ?? GOES, html("em", listed(reading.foods) || "…"));
    if (!reading.foods.length)
      return html("p.notice", "No food of this dish is known here yet. Correct a line, or add another.");
    const { content, names } = await (flag("ideas")
      ? ideaList(reading, signal)
      : suggestionList(reading, openWhy, signal));
    answered = { reading, names };
    const warnings = new Set(reading.lines.flatMap(({ breaches }) => breaches.map(({ warning }) => warning)));
    return [paragraphs("div.notice.warning", [...unapplied(reading), ...warnings]), content];
  }

  function update() {
    const ingredients = all("ingredients");
    dish.update();
    controls.update();
    fill(bar, questionBar(run));
    header.hidden = pondering.hidden = !ingredients.length;
    element.classList.toggle("empty", !ingredients.length);
    if (ingredients.length) {
      if (advice.element.querySelector(".welcome")) advice.show();
      const key = [dishKey(), filterKey(), steering(), picked(["top", ...FLAGS])];
      const remedy = isTuned() && html("button", { onclick: resetTuning }, "Reset the fine-tuning");
      advice.load(answer, { key, waiting: "Tasting…", remedy, done: explain });
    } else {
      answered = null;
      advice.show(welcome(run));
    }
    if (!one("why") || !advice.isBusy) explain();
    return listed(ingredients);
  }

  why.onResize(() => element.isConnected && update());
  return { element, update, leave: why.hide };
}
