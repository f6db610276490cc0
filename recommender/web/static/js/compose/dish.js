// The dish: a row for each line that she wrote, with how it was read and which of her rules it breaks.

import { all, goWithin, href, withRules } from "../address.js";
import { balancePanel } from "../balance.js";
import { fill, focusNear, html, icon, iconButton } from "../dom.js";
import { corrections, substitutesFor } from "../lines.js";
import { foodChoices, picker } from "../picker.js";
import { filterKey, foodsOf, linesOf } from "../question.js";
import { Region, post } from "../server.js";
import { breachLines, counted, foodDot, mark } from "../words.js";
import { dishRemarks } from "./remarks.js";
import { add, dishKey, readDish, rewrite, setDish } from "./state.js";

const isGuess = (food) => ["broader", "typo", "ambiguous"].includes(food.how) || food.candidates.length > 0;

const isLeftOut = (line) => line.foods.every((food) => !food.ingredient && food.how !== "ambiguous");

const needsLook = (line) => !isLeftOut(line) && line.foods.some((food) => !food.ingredient || isGuess(food));

const recipePage = (text) => href("/recipe", { text });

/** Several lines with amounts, a title or headings are a recipe, and have a view of their own. */
async function take(text) {
  if (text.includes("\n")) {
    const { lines } = await post("/api/read", { ingredients: text });
    const isRecipe = lines.some((line) => line.quantity !== null || (line.kind !== "ingredient" && line.text.trim()));
    if (isRecipe) return goWithin(withRules(recipePage(text)));
  }
  add(...(await linesOf(text)));
}

/** `shortcuts` come straight after the field in the order of the Tab key. */
export function dishPanel(run, shortcuts) {
  const [rows, swaps, remarks] = [new Region("div"), new Region("div.swaps"), new Region("div.dish-remarks")];
  const summary = html("p.summary", { role: "status" });
  const field = picker({
    label: "Add an ingredient",
    placeholder: "Add an ingredient…",
    choices: foodChoices(run),
    choose: add,
    read: take,
  });
  const clear = html("button.link", { onclick: () => (setDish([]), field.input.focus()) }, "Clear");
  const toRecipe = html("a");
  const balance = balancePanel(add);
  const fold = html("details.fold", { ontoggle: taste }, html("summary.label", "Taste balance"), balance.element);
  let opened = {}; // The row under which the substitutes or the field to correct it show.
  let dish = null;
  let isClickHeld = false;

  function taste() {
    fold.hidden = !dish?.foods.length;
    if (fold.open && !fold.hidden)
      balance.update(
        dish,
        dish.lines.map(({ text }) => text),
      );
  }

  function toggle(place, part) {
    opened = opened.place === place && opened.part === part ? {} : { place, part, text: all("ingredients")[place] };
    swaps.show();
    update();
  }

  /** A double click removes one row. A third click shows that each was meant, so the second then counts too. */
  function remove({ currentTarget, detail }) {
    const count = detail === 2 ? 0 : detail > 2 && isClickHeld ? 2 : 1;
    isClickHeld = detail === 2;
    const row = currentTarget.closest("li");
    const items = [...row.parentElement.children];
    const place = items.indexOf(row);
    if (!count || items.length !== all("ingredients").length) return;
    const next = items[place + count] ?? items[place - 1];
    for (const item of items.slice(place, place + count)) item.remove(); // The next click must find the next row.
    focusNear(next?.querySelector(".round") ?? field.input);
    setDish(all("ingredients").toSpliced(place, count));
  }

  function corrector(text, place) {
    const put = (...lines) => ((opened = {}), rewrite(place, ...lines));
    const { element, input } = picker({
      label: `Correct ${text}`,
      choices: foodChoices(run),
      choose: put,
      read: async (typed) => put(...(await linesOf(typed))),
    });
    input.value = text;
    input.addEventListener(
      "keydown",
      (event) => event.key === "Escape" && !event.defaultPrevented && toggle(place, "words"),
    );
    return element;
  }

  function row(line, place) {
    const { text } = line;
    const foods = foodsOf(line);
    const name = foods.join(" + ") || text;
    const isOpen = (part) => opened.place === place && opened.part === part;
    const opener = (selector, part, label, ...children) =>
      html(
        selector,
        {
          "aria-label": label,
          title: label,
          "aria-expanded": String(isOpen(part)),
          "data-key": `${part} ${place}`,
          onclick: () => toggle(place, part),
        },
        children,
      );
    const title = [foodDot(run, foods[0]), html("b", name), mark({ untried: run.byName.get(name)?.recipes === 0 })];
    const words = [line.foods.some((food) => food.how === "broader") && "The nearest to ", html("q", text)];
    return html(
      ["li", line.breaches.length > 0 && "breaks", needsLook(line) && "doubtful", isLeftOut(line) && "left-out"]
        .filter(Boolean)
        .join("."),
      foods.length
        ? opener("button.food", "swaps", `Substitutes for ${name}`, title, icon("swap"))
        : opener("button.food", "words", `Correct ${text}`, title, icon("edit")),
      iconButton("close", `Remove ${name}`, remove, { "data-key": `remove ${place}`, "data-repeats": true }),
      name !== text.toLowerCase() &&
        foods.length > 0 &&
        opener("button.words", "words", `Correct ${text}`, html("span", words), icon("edit")),
      isOpen("words") && corrector(text, place),
      breachLines(line.breaches),
      line.foods.map((food) => corrections(run, line, food, (corrected) => rewrite(place, corrected))),
      isOpen("swaps") && swaps.element,
    );
  }

  const list = (lines) => html("ul.dish", { "aria-label": "Your dish" }, lines.map(row));

  async function draw(signal) {
    const reading = await readDish();
    signal.throwIfAborted();
    dish = reading;
    const { place, part } = opened;
    if (part === "swaps")
      swaps.load((signal) => substitutesFor(reading, reading.lines[place], (text) => rewrite(place, text), signal));
    remarks.load((signal) => dishRemarks(run, reading.foods, signal), { key: reading.foods, waiting: "" });
    taste();
    fill(summary, summarise(reading.lines));
    return list(reading.lines);
  }

  /** Without a reading, the lines can still be removed. The error shows once, in place of the suggestions. */
  function unread() {
    dish = null;
    fill(summary);
    remarks.show();
    taste();
    return list(all("ingredients").map((text) => ({ text, foods: [], breaches: [] })));
  }

  function update() {
    const lines = all("ingredients");
    if (lines[opened.place] !== opened.text) opened = {};
    clear.hidden = !lines.length;
    toRecipe.href = recipePage(lines.join("\n"));
    toRecipe.textContent = lines.length ? "Open as a recipe" : "Paste a recipe";
    const done = () => rows.element.contains(document.activeElement) && rows.element.querySelector("input")?.focus();
    rows.load(draw, { key: [dishKey(), filterKey(), opened], waiting: "", fail: unread, done });
  }

  fold.hidden = true;
  const element = html(
    "section.board",
    html("h2.label", "Your dish"),
    field.element,
    shortcuts,
    html("div.tools", toRecipe, clear),
    summary,
    rows.element,
    remarks.element,
    fold,
  );
  return { element, update };
}

/** What a long dish may keep below the fold. */
function summarise(lines) {
  const tally = (test, one, many) => {
    const count = lines.filter(test).length;
    return count > 0 && `${counted(count, "line")} ${count === 1 ? one : many}.`;
  };
  const tallies = [
    tally((line) => line.breaches.some(({ certain }) => certain), "breaks your rules", "break your rules"),
    tally(needsLook, "needs a look", "need a look"),
    tally(isLeftOut, "is left out", "are left out"),
  ];
  return tallies.filter(Boolean).join(" ");
}
