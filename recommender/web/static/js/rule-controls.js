// The controls for her rules: diets, foods to leave out, and what she has. Each is redrawn from the address.

import { all, change, excluding, including, refresh } from "./address.js";
import { fill, html, icon } from "./dom.js";
import { keep, kept } from "./kept.js";
import { foodChoices, picker } from "./picker.js";
import { foodsOf, judge, linesOf } from "./question.js";
import { ownsRules } from "./rules.js";
import { counted, partName, valueName } from "./words.js";

const COMMON_DIETS = 8;

export const adding =
  (parameter) =>
  (...values) =>
    change({ [parameter]: including(parameter, ...values) });

export const valueChoices = ([attribute, values]) =>
  values.map(([value]) => ({ value: `${attribute}=${value}`, label: value }));

const dropper = (text, onclick) =>
  html("button.chip.on", { "aria-label": `Drop ${text}`, onclick }, text, icon("close"));

/** The values in use, each a button that drops it. `hasControl` tells those that show elsewhere. */
export const droppers = (parameter, hasControl = () => false) =>
  all(parameter)
    .filter((value) => !hasControl(value))
    .map((value) => dropper(valueName(value), () => change({ [parameter]: excluding(parameter, value) })));

const group = (label, ...children) => html("fieldset", html("legend.label", label), children);

function diets(run) {
  const [common, others] = [html("div.chips"), html("div.chips")];
  const more = html("details.more-diets", html("summary", "More diets and allergens"), others);

  function chip(name) {
    const isOn = all("diet").includes(name);
    const onclick = () => change({ diet: (isOn ? excluding : including)("diet", name) });
    return html("button.chip", { "aria-pressed": String(isOn), "data-key": name, onclick }, name);
  }

  function update() {
    const rarer = run.diets.slice(COMMON_DIETS);
    const unlisted = droppers("diet", (name) => run.diets.includes(name));
    fill(common, run.diets.slice(0, COMMON_DIETS).map(chip), unlisted);
    fill(others, rarer.map(chip));
    more.open ||= rarer.some((name) => all("diet").includes(name));
  }

  return { element: group("Diet", common, more), update };
}

/** A word that the server cannot read is refused here, so it reaches neither the list nor her other rules. */
async function leaveOut(text) {
  const words = text.split(/[,;\r\n]/).map((word) => word.trim());
  const { without } = await judge([], words.filter(Boolean));
  adding("without")(...without.filter((word) => !word.problem).map((word) => word.text));
  const problems = without.map((word) => word.problem).filter(Boolean);
  if (problems.length) throw new Error(["Not applied.", ...problems].join("\n"));
}

function exclusions(run) {
  const values = run.attributes.flatMap((attribute) =>
    valueChoices(attribute).map((choice) => ({ ...choice, hint: partName(attribute[0]).toLowerCase() })),
  );
  const field = picker({
    label: "Leave out",
    placeholder: "A food, and all made of it",
    choices: [...foodChoices(run), ...values],
    choose: adding("without"),
    read: leaveOut,
    eager: true,
  });
  const chips = html("div.chips");
  return { element: group("Leave out", field.element, chips), update: () => fill(chips, droppers("without")) };
}

/** Her list is in the address while it is switched on, and waits in the browser while it is off. */
function cupboard(run) {
  const isOn = () => all("among").length > 0;
  const foods = () => (isOn() ? all("among") : kept().have);
  const add = (...names) => change({ among: [...new Set([...foods(), ...names])] });

  function cutTo(names) {
    if (!isOn() || ownsRules()) keep({ have: names });
    if (isOn()) change({ among: names });
    else refresh();
  }

  async function read(text) {
    const { lines } = await judge(await linesOf(text), []);
    const unknown = lines.filter((line) => !foodsOf(line).length).map((line) => `“${line.text}”`);
    if (unknown.length < lines.length) add(...lines.flatMap(foodsOf));
    if (unknown.length) throw new Error(`Not known here: ${unknown.join(", ")}. Try another name.`);
  }

  const placeholder = "A food, or paste your list";
  const field = picker({
    label: "What I have",
    placeholder,
    choices: foodChoices(run),
    choose: add,
    read,
    eager: true,
  });
  const toggle = html("input", {
    type: "checkbox",
    role: "switch",
    onchange: () => change({ among: toggle.checked ? foods() : "" }),
  });
  const [badge, chips] = [html("span.badge"), html("div.chips")];
  const list = html(
    "div.cupboard",
    html("label.switch", toggle, "Offer only these"),
    chips,
    html("button.link", { onclick: () => (cutTo([]), field.input.focus()) }, "Empty the list"),
  );
  const element = html("details.fold", html("summary.label", "What I have", badge), field.element, list);

  function update() {
    const names = foods();
    const drop = (name) => cutTo(names.filter((other) => other !== name));
    toggle.checked = isOn();
    list.hidden = !names.length;
    list.classList.toggle("off", !isOn());
    fill(badge, names.length > 0 && `${counted(names.length, "food")}, ${isOn() ? "on" : "off"}`);
    fill(
      chips,
      names.map((name) => dropper(name, () => drop(name))),
    );
  }

  return { element, update };
}

export function ruleControls(run) {
  const parts = [diets(run), exclusions(run), cupboard(run)];
  return { elements: parts.map((part) => part.element), update: () => parts.forEach((part) => part.update()) };
}
