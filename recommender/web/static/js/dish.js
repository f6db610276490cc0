// The dish: a row for each line that she wrote, with how it was read and which of her rules it breaks.

import { all } from "./address.js";
import { tasteBalance } from "./balance.js";
import { fill, html, icon, iconButton, problem } from "./dom.js";
import { foodChoices, offersFor, picker } from "./picker.js";
import { add, dishKey, filterKey, foodsOf, linesOf, readDish, rewrite, setDish, swapped } from "./question.js";
import { Region, get } from "./server.js";
import { adaptation, substitutesFor } from "./swaps.js";
import { breachLines, counted, foodDot, mark, percent } from "./words.js";

const isGuess = (food) => ["broader", "typo", "ambiguous"].includes(food.how) || food.candidates.length > 0;

const isLeftOut = (line) => line.foods.every((food) => !food.ingredient && food.how !== "ambiguous");

const needsLook = (line) => !isLeftOut(line) && line.foods.some((food) => !food.ingredient || isGuess(food));

/** `shortcuts` come straight after the field in the order of the Tab key. */
export function dishPanel(run, shortcuts) {
  const [rows, swaps, verdict] = [new Region("div"), new Region("div.swaps"), new Region("div.verdict")];
  const summary = html("p.summary", { role: "status" });
  const field = picker({
    label: "Add an ingredient",
    placeholder: "Add an ingredient…",
    choices: foodChoices(run),
    choose: add,
    read: async (text) => add(...(await linesOf(text))),
  });
  const [opener, paster] = pasteForm();
  const clear = html("button.link", { onclick: () => (setDish([]), field.input.focus()) }, "Clear");
  const folds = [fold("Taste balance", tasteBalance), fold("Adapt this dish", adaptation)];
  let opened = {}; // The line under which the substitutes or the field to correct it show.

  function toggle(text, part) {
    opened = opened.text === text && opened.part === part ? {} : { text, part };
    swaps.show();
    update();
  }

  function corrector(text) {
    const take = (...lines) => ((opened = {}), rewrite(text, ...lines));
    const { element, input } = picker({
      label: `Correct ${text}`,
      choices: foodChoices(run),
      choose: take,
      read: async (typed) => take(...(await linesOf(typed))),
    });
    input.value = text;
    input.addEventListener(
      "keydown",
      (event) => event.key === "Escape" && !event.defaultPrevented && toggle(text, "words"),
    );
    return element;
  }

  function offers(line, food) {
    const names = offersFor(run, food);
    const lead = food.ingredient ? "Or " : food.how === "ambiguous" ? "Which one? " : "Did you mean ";
    const offer = (name) =>
      html("button.chip", { onclick: () => rewrite(line.text, ...swapped(line, food, name)) }, name);
    const lost =
      !food.ingredient &&
      food.how !== "ambiguous" &&
      (isLeftOut(line) ? "Not known here. " : `“${food.name}” is not known here. `);
    return (lost || names.length > 0) && html("p.offers", lost, names.length > 0 && lead, names.map(offer));
  }

  function row(line, index) {
    const { text } = line;
    const foods = foodsOf(line);
    const name = foods.join(" + ") || text;
    const isOpen = (part) => opened.text === text && opened.part === part;
    const opener = (selector, part, label, ...children) =>
      html(
        selector,
        {
          "aria-label": label,
          title: label,
          "aria-expanded": String(isOpen(part)),
          "data-key": `${part} ${index}`,
          onclick: () => toggle(text, part),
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
      iconButton("close", `Remove ${name}`, () => rewrite(text), { "data-key": `remove ${index}` }),
      name !== text.toLowerCase() &&
        foods.length > 0 &&
        opener("button.words", "words", `Correct ${text}`, html("span", words), icon("edit")),
      isOpen("words") && corrector(text),
      breachLines(line.breaches),
      line.foods.map((food) => offers(line, food)),
      isOpen("swaps") && swaps.element,
    );
  }

  /** Every line stays in view, in her order, with those that name no food last. */
  const list = (lines) =>
    html(
      "ul.dish",
      { "aria-label": "Your dish" },
      lines.toSorted((first, second) => isLeftOut(first) - isLeftOut(second)).map(row),
    );

  async function draw(signal) {
    const dish = await readDish();
    if (signal.aborted) return null;
    const line = opened.part === "swaps" && dish.lines.find(({ text }) => text === opened.text);
    if (line) swaps.load((signal) => substitutesFor(dish, line, signal));
    verdict.load((signal) => Promise.all([worstFit(dish.foods, signal), run.rates && rating(dish.foods, signal)]), {
      key: dish.foods,
      waiting: "",
    });
    for (const each of folds) each.update(dish);
    fill(summary, summarise(dish.lines));
    return list(dish.lines);
  }

  /** Without a reading, the lines can still be removed. The error shows once, in place of the suggestions. */
  function unread() {
    fill(summary);
    verdict.show();
    for (const each of folds) each.update(null);
    return list(all("ingredients").map((text) => ({ text, foods: [], breaches: [] })));
  }

  async function update() {
    const hadFocus = rows.element.contains(document.activeElement);
    if (!all("ingredients").includes(opened.text)) opened = {};
    clear.hidden = !all("ingredients").length;
    if (!(await rows.load(draw, { key: [dishKey(), filterKey(), opened], waiting: "", fail: unread }))) return;
    const correcting = rows.element.querySelector("input");
    if (correcting && (hadFocus || document.activeElement === document.body)) correcting.focus();
    else if (hadFocus && document.activeElement === document.body)
      (rows.element.querySelector("li:last-child > button") ?? field.input).focus({ preventScroll: true });
  }

  const element = html(
    "section.board",
    html("h2.label", "Your dish"),
    field.element,
    shortcuts,
    html("div.tools", opener, clear),
    paster,
    summary,
    rows.element,
    verdict.element,
    folds.map((each) => each.element),
  );
  return { element, update };
}

/** A question about the whole dish, which is asked only while it is unfolded. */
function fold(label, draw) {
  const content = new Region("div");
  const element = html("details.fold", { hidden: true, ontoggle: load }, html("summary.label", label), content.element);
  let dish = null;

  function load() {
    const asked = dish;
    if (element.open && !element.hidden) content.load((signal) => draw(asked, signal), { key: [dishKey(), filterKey()] });
  }

  function update(reading) {
    dish = reading;
    element.hidden = !dish?.foods.length;
    load();
  }

  return { element, update };
}

/** The pasted text stays in the form until the dish has taken it. */
function pasteForm() {
  const pasted = html("textarea", {
    "aria-label": "A recipe’s ingredients",
    rows: 7,
    placeholder: "2 ripe tomatoes, diced\n1 tbsp olive oil\na handful of basil",
  });
  const refusal = html("div");
  const form = html(
    "form.paster",
    { hidden: true, onsubmit: submit },
    pasted,
    html("button.primary", "Add these"),
    refusal,
  );
  const opener = html("button.link", { "aria-expanded": "false", onclick: () => show(form.hidden) }, "Paste a recipe");

  function show(open) {
    form.hidden = !open;
    fill(refusal);
    opener.setAttribute("aria-expanded", String(open));
    (open ? pasted : opener).focus();
  }

  async function submit(event) {
    event.preventDefault();
    try {
      if (pasted.value.trim()) add(...(await linesOf(pasted.value.trim())));
      pasted.value = "";
      show(false);
    } catch (error) {
      fill(refusal, problem(error));
    }
  }

  return [opener, form];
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

async function worstFit(ingredients, signal) {
  if (ingredients.length < 3) return null;
  const [worst] = (await get("/api/odd_one_out", { ingredients }, signal)).fits;
  return html("p.quiet", "Fits the rest least: ", html("b", worst.ingredient), ".");
}

async function rating(ingredients, signal) {
  if (!ingredients.length) return null;
  let answer;
  try {
    answer = await get("/api/rate", { ingredients }, signal);
  } catch (error) {
    return html("p.quiet", `No rating. ${error.message}`);
  }
  const { low, high, level, average, scale, caveat } = answer;
  return html(
    "div.rating",
    html("p", "Likely rating ", html("strong", answer.rating.toFixed(1)), ` of ${scale}`),
    html(
      "p.quiet",
      `${percent(level)} interval: ${low.toFixed(1)} to ${high.toFixed(1)}. The average recipe gets ${average.toFixed(1)}. ${caveat}`,
    ),
  );
}
