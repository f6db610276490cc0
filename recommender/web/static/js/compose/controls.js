// Her rules, and the fine-tuning. Each control writes one parameter of the address, and is redrawn from it.

import { RULES, all, change, flag, one, picked } from "../address.js";
import { fill, focusNear, html, menu } from "../dom.js";
import { picker } from "../picker.js";
import { NARROWING } from "../question.js";
import { adding, droppers, ruleControls, valueChoices } from "../rule-controls.js";
import { inWords } from "../rules.js";
import { dot, partColour, partName } from "../words.js";

const TUNING = [...NARROWING, "adventurous", "weights"];

const inUse = (parameters) => parameters.flatMap((name) => all(name)).length;

/** It leaves her rules alone. */
export const resetTuning = () => change(Object.fromEntries(TUNING.map((name) => [name, ""])));

export const isTuned = () => inUse(TUNING) > 0;

export function controlPanel(run) {
  const rules = ruleControls(run);
  const redraws = [rules.update];
  const synced = (element, redraw) => (redraws.push(() => redraw(element)), element);
  const chosen = (...how) => synced(html("div.chips"), (chips) => fill(chips, droppers(...how)));

  /** A move counts when she lets go, so each is one step for the back button. */
  function slider(label, { max, step, read, write, spell }) {
    const output = html("span.figure", { "aria-hidden": "true" });
    const tell = () => (output.textContent = spell(input.valueAsNumber));
    const onchange = () => change(write(input.valueAsNumber));
    const input = html("input", { type: "range", min: 0, max, step, oninput: tell, onchange });
    return html(
      "label.setting.slider",
      html("span", label),
      synced(input, () => ((input.value = read()), tell())),
      output,
    );
  }

  function weight(part) {
    const isOwn = (pair) => pair.startsWith(`${part}=`);
    const own = () => all("weights").find(isOwn) ?? `${part}=1`;
    return slider([dot(partColour(part)), partName(part)], {
      max: 3,
      step: 0.1,
      read: () => Number(own().slice(part.length + 1)),
      write: (factor) => ({
        weights: [...all("weights").filter((pair) => !isOwn(pair)), factor === 1 ? "" : `${part}=${factor}`],
      }),
      spell: (factor) => `×${factor.toFixed(1)}`,
    });
  }

  function only(attribute) {
    const name = partName(attribute[0]);
    const field = picker({
      label: `Only ${name.toLowerCase()}`,
      placeholder: "any",
      choices: valueChoices(attribute),
      choose: adding("only"),
      browse: true,
      eager: true,
    });
    return html("div.setting", html("span", name), field.element);
  }

  function untried() {
    const options = [
      ["", "Leave out"],
      ["untried", "Include"],
      ["only_untried", "Only those"],
    ];
    const choose = (choice) =>
      change({ untried: choice === "untried" || "", only_untried: choice === "only_untried" || "" });
    return synced(html("div"), (holder) =>
      fill(holder, menu("Untried foods", options, ["only_untried", "untried"].find(flag) ?? "", choose)),
    );
  }

  function folded(label, parameters, ...children) {
    const badge = synced(html("span.badge"), (badge) =>
      fill(badge, inUse(parameters) > 0 && `${inUse(parameters)} on`),
    );
    return html("details.fold", { open: inUse(parameters) > 0 }, html("summary.label", label, badge), children);
  }

  const reset = () => (resetTuning(), focusNear(tuning.querySelector("summary")));
  const tuning = folded(
    "Fine-tune",
    TUNING,
    slider("Adventurous", {
      max: 1,
      step: 0.05,
      read: () => Number(one("adventurous")),
      write: (amount) => ({ adventurous: amount || "" }),
      spell: (amount) => `${Math.round(amount * 100)}%`,
    }),
    run.ingredients.some(({ recipes }) => !recipes) && untried(),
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
    synced(html("button.link", { onclick: reset }, "Reset the fine-tuning"), (button) => (button.hidden = !isTuned())),
  );
  const element = html(
    "details.controls",
    { open: matchMedia("(min-width: 760px)").matches, tabindex: -1 },
    html(
      "summary.label",
      "Diets and filters",
      synced(html("span.badge"), (badge) => fill(badge, inWords(picked(RULES)))),
    ),
    rules.elements,
    tuning,
  );
  return { element, update: () => redraws.forEach((redraw) => redraw()) };
}
