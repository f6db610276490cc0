// The filters and the steering. Each control writes one parameter of the address, and is redrawn from it.

import { all, change, excluding, flag, including, one } from "./address.js";
import { fill, html, icon } from "./dom.js";
import { foodChoices, picker } from "./picker.js";
import { NARROWING, STEERING, foodsOf, judge, linesOf } from "./question.js";
import { capital, dot, partColour, partName } from "./words.js";

const PAUSE_MS = 120;
const COMMON_DIETS = 8;
const TUNING = [...NARROWING, ...STEERING];

const inUse = (parameters) => parameters.flatMap((name) => all(name)).length;

/** It leaves her diets and exclusions alone. */
export const resetButton = (selector = "button") =>
  html(
    selector,
    { onclick: () => change(Object.fromEntries(TUNING.map((name) => [name, ""]))) },
    "Reset the fine-tuning",
  );

export const isTuned = () => inUse(TUNING) > 0;

export function controlPanel(run) {
  const redraws = [];
  const synced = (element, redraw) => (redraws.push(() => redraw(element)), element);
  const group = (label, ...children) => html("fieldset", html("legend.label", label), children);

  function diet(name) {
    const isOn = () => all("diet").includes(name);
    const toggle = () => change({ diet: (isOn() ? excluding : including)("diet", name) });
    return synced(html("button.chip", { onclick: toggle }, name), (button) =>
      button.setAttribute("aria-pressed", String(isOn())),
    );
  }

  /** The values in use, each a button that drops it. `hasControl` tells those that show elsewhere. */
  function chosen(parameter, hasControl = () => false) {
    const chip = (value) => {
      const text = value.replace(/^(\w+)=/, (_, attribute) => `${partName(attribute)}: `);
      return html(
        "button.chip.on",
        { "aria-label": `Drop ${text}`, onclick: () => change({ [parameter]: excluding(parameter, value) }) },
        text,
        icon("close"),
      );
    };
    return synced(html("div.chips"), (chips) =>
      fill(
        chips,
        all(parameter)
          .filter((value) => !hasControl(value))
          .map(chip),
      ),
    );
  }

  function select(label, options, read, write) {
    const menu = html(
      "select",
      { onchange: () => write(menu.value) },
      options.map(([value, text]) => html("option", { value }, text)),
    );
    return html(
      "label.setting",
      html("span", label),
      synced(menu, () => (menu.value = read())),
    );
  }

  function slider(label, { name, max, step, read, write, spell }) {
    let timer;
    const output = html("span.figure", { "aria-hidden": "true" });
    const move = () => {
      output.textContent = spell(input.valueAsNumber);
      clearTimeout(timer);
      timer = setTimeout(
        () => ((timer = null), input.isConnected && change(write(input.valueAsNumber), { step: name })),
        PAUSE_MS,
      );
    };
    const input = html("input", { type: "range", min: 0, max, step, oninput: move });
    const redraw = () => timer || ((input.value = read()), (output.textContent = spell(read())));
    return html("label.setting.slider", html("span", label), synced(input, redraw), output);
  }

  function weight(part) {
    const isOwn = (pair) => pair.startsWith(`${part}=`);
    return slider([dot(partColour(part)), partName(part)], {
      name: `weight of ${part}`,
      max: 3,
      step: 0.1,
      read: () =>
        Number(
          all("weights")
            .find(isOwn)
            ?.slice(part.length + 1) ?? 1,
        ),
      write: (factor) => ({
        weights: [...all("weights").filter((pair) => !isOwn(pair)), factor === 1 ? "" : `${part}=${factor}`],
      }),
      spell: (factor) => `×${factor.toFixed(1)}`,
    });
  }

  const valueChoices = ([attribute, values]) =>
    values.map(([value]) => ({ value: `${attribute}=${value}`, label: value }));
  const adding =
    (parameter) =>
    (...values) =>
      change({ [parameter]: including(parameter, ...values) });

  function only(attribute) {
    const name = partName(attribute[0]);
    const field = picker({
      label: `Only ${name.toLowerCase()}`,
      placeholder: "any",
      choices: valueChoices(attribute),
      choose: adding("only"),
      browse: true,
    });
    return html("div.setting", html("span", name), field.element);
  }

  function folded(label, parameters, ...children) {
    const badge = synced(html("span.badge"), (badge) =>
      fill(badge, inUse(parameters) > 0 && `${inUse(parameters)} on`),
    );
    return html("details", { open: inUse(parameters) > 0 }, html("summary.label", label, badge), children);
  }

  /** A word that the server cannot read is refused here, so it reaches neither the list nor her other rules. */
  async function leaveOut(text) {
    const words = text
      .split(/[,;\r\n]/)
      .map((word) => word.trim())
      .filter(Boolean);
    const { without } = await judge([], words);
    adding("without")(...without.filter((word) => !word.problem).map((word) => word.text));
    const problems = without.map((word) => word.problem).filter(Boolean);
    if (problems.length) throw new Error(problems.join("\n"));
  }

  const without = picker({
    label: "Leave out",
    placeholder: "A food, and all made of it",
    choices: [
      ...foodChoices(run),
      ...run.attributes.flatMap((attribute) =>
        valueChoices(attribute).map((choice) => ({ ...choice, hint: partName(attribute[0]).toLowerCase() })),
      ),
    ],
    choose: adding("without"),
    read: leaveOut,
  });
  async function have(text) {
    const { lines } = await judge(await linesOf(text), []);
    adding("among")(...lines.flatMap(foodsOf));
    const unknown = lines.filter((line) => !foodsOf(line).length).map((line) => `“${line.text}”`);
    if (unknown.length) throw new Error(`Not known here: ${unknown.join(", ")}. Try another name.`);
  }

  const pantry = picker({
    label: "What I have",
    placeholder: "A food, or paste your list",
    choices: foodChoices(run),
    choose: adding("among"),
    read: have,
  });
  const emptyPantry = html("button.link", { onclick: () => change({ among: "" }) }, "Offer any food again");
  const tuning = folded(
    "Fine-tune",
    TUNING,
    slider("Adventurous", {
      name: "adventurous",
      max: 1,
      step: 0.05,
      read: () => Number(one("adventurous")),
      write: (amount) => ({ adventurous: amount || "" }),
      spell: (amount) => `${Math.round(amount * 100)}%`,
    }),
    run.cuisines.length > 0 &&
      select(
        "Lean toward",
        [["", "No cuisine"], ...run.cuisines.map((name) => [name, name.replace(/\S+/g, capital)])],
        () => one("cuisine"),
        (cuisine) => change({ cuisine }),
      ),
    run.ingredients.some(({ recipes }) => !recipes) &&
      select(
        "Untried foods",
        [
          ["", "Leave out"],
          ["untried", "Include"],
          ["only_untried", "Only those"],
        ],
        () => ["only_untried", "untried"].find(flag) ?? "",
        (choice) => change({ untried: choice === "untried" || "", only_untried: choice === "only_untried" || "" }),
      ),
    run.attributes.length > 0 &&
      folded(
        "Only suggest",
        ["only", "only_category"],
        run.attributes.map(only),
        chosen("only"),
        chosen("only_category"),
      ),
    run.parts.length > 1 &&
      folded(
        "Weights",
        ["weights"],
        run.parts.map(weight),
        chosen("weights", (pair) => run.parts.includes(pair.split("=")[0])),
      ),
    synced(resetButton("button.link"), (button) => (button.hidden = !isTuned())),
  );
  const rules = () => [...all("diet"), ...all("without").map((word) => `no ${word}`)].join(", ");
  const element = html(
    "details.controls",
    { open: matchMedia("(min-width: 760px)").matches, tabindex: -1 },
    html(
      "summary.label",
      "Diets and filters",
      synced(html("span.badge"), (badge) => fill(badge, rules())),
    ),
    group(
      "Diet",
      html("div.chips", run.diets.slice(0, COMMON_DIETS).map(diet)),
      html(
        "details.more-diets",
        { open: run.diets.slice(COMMON_DIETS).some((name) => all("diet").includes(name)) },
        html("summary", "More diets and allergens"),
        html("div.chips", run.diets.slice(COMMON_DIETS).map(diet)),
      ),
      chosen("diet", (name) => run.diets.includes(name)),
    ),
    group("Leave out", without.element, chosen("without")),
    folded(
      "Only what I have",
      ["among"],
      pantry.element,
      chosen("among"),
      synced(emptyPantry, (button) => (button.hidden = !all("among").length)),
    ),
    tuning,
  );
  return { element, update: () => redraws.forEach((redraw) => redraw()) };
}
