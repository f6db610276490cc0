// The recipe as it reads: its lines in order, each of which can be edited or swapped where it stands.

import { fill, html, icon, iconButton } from "../dom.js";
import { corrections, substitutesFor, swappable } from "../lines.js";
import { Region } from "../server.js";
import { breachLines } from "../words.js";
import { editInPlace } from "./editor.js";
import { splice } from "./state.js";

const TAGS = { title: "h1", yield: "p.yield", heading: "h2", other: "p.instruction" };

/** Unmarked, a title such as "Lamb stew" could be read as an ingredient. */
const asTitle = (text) => `# ${text}`;

export const withoutMarkup = (text) => text.replace(/^[\s#*_]+|[\s*_:]+$/g, "");

/** The line's words, with the foods that were recognised picked out. */
function words({ text, role, foods }) {
  if (role !== "ingredient") return role === "other" ? text : withoutMarkup(text);
  const characters = [...text];
  const parts = [];
  let at = 0;
  for (const { span } of swappable({ foods })) {
    if (span[0] < at) continue;
    parts.push(characters.slice(at, span[0]).join(""), html("b", characters.slice(...span).join("")));
    at = span[1];
  }
  return [parts, characters.slice(at).join("")];
}

/** `isCurrent()` is false once the address has another recipe, whose lines may have other places. */
export function paper(run, recipe, isCurrent) {
  const swaps = new Region("div.swaps");

  function editor(selector, place, how, ...children) {
    const onclick = () => isCurrent() && editInPlace(button, how);
    const properties = { title: how.label, "data-key": `${selector} ${place}`, onclick };
    const button = html(selector, properties, children);
    return button;
  }

  const rewriter = (place) => (text) => isCurrent() && splice(recipe, place, 1, ...(text ? [text] : []));

  const text = (line, place) =>
    editor("button.text", place, { label: "Edit this line", text: line.text, save: rewriter(place) }, words(line));

  function adder(label, place, spell = (typed) => typed) {
    const save = (typed) => isCurrent() && splice(recipe, place, 0, spell(typed));
    return editor("button.link.adder", place, { label, save }, icon("add"), label);
  }

  function toggleSwaps(button, line, place) {
    const wasOpen = button.getAttribute("aria-expanded") === "true";
    swaps.element.parentElement?.querySelector("[aria-expanded]").setAttribute("aria-expanded", "false");
    swaps.show();
    swaps.element.remove();
    if (wasOpen) return;
    button.setAttribute("aria-expanded", "true");
    button.closest("li").append(swaps.element);
    const take = (swapped) => (button.focus(), rewriter(place)(swapped));
    swaps.load((signal) => substitutesFor(recipe, line, take, signal));
  }

  function ingredient(line, place) {
    const doubts = line.foods.filter((food) => !food.ingredient && (!food.food || food.how === "ambiguous"));
    const typos = line.foods.filter((food) => food.how === "typo");
    const swap = ({ currentTarget }) => toggleSwaps(currentTarget, line, place);
    return html(
      line.breaches.length ? "li.breaks" : "li",
      text(line, place),
      swappable(line).length > 0 &&
        iconButton("swap", `Swap ${line.text}`, swap, { "aria-expanded": "false", "data-key": `swap ${place}` }),
      breachLines(line.breaches),
      doubts.map((food) => corrections(run, line, food, rewriter(place))),
      typos.map((food) => html("p.offers", `Read as ${food.food ?? food.ingredient}.`)),
      html("div.slips", { "data-line": line.text }),
    );
  }

  const blocks = [];
  let list = null;
  for (const [place, line] of recipe.lines.entries()) {
    if (line.role === "ingredient") {
      if (!list) blocks.push((list = html("ul.ingredients")));
      list.append(ingredient(line, place));
      if (recipe.lines[place + 1]?.role === "ingredient") continue;
      blocks.push(adder("Add a line", place + 1));
      list = null;
    } else if (line.role !== "blank") blocks.push(html(TAGS[line.role], text(line, place)), breachLines(line.breaches));
  }
  const hasIngredients = recipe.lines.some(({ role }) => role === "ingredient");
  return [
    !recipe.title && [html("h1.unseen", "Recipe"), adder("Add a title", 0, asTitle)],
    blocks,
    !hasIngredients && adder("Add a line", recipe.lines.length),
  ];
}

/** Put each amount that looks like a mistake under its line. */
export function markSlips(element, slips) {
  const warning = ({ reason, meant }) => html("p.slip", icon("warning"), reason, meant && ` Did you mean ${meant}?`);
  for (const holder of element.querySelectorAll(".slips"))
    fill(holder, slips.filter(({ line }) => line === holder.dataset.line).map(warning));
}
