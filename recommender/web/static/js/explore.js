// Explore: the map, and a page for each ingredient and molecule.

import { go, one, withRules } from "./address.js";
import { html } from "./dom.js";
import { foodEntry } from "./explore/food.js";
import { embeddingMap } from "./explore/map.js";
import { moleculeEntry } from "./explore/molecule.js";
import { foodChips, section } from "./explore/pieces.js";
import { foodChoices, picker } from "./picker.js";
import { Region } from "./server.js";
import { MOLECULE, ingredientPage, moleculePage } from "./words.js";

const [REMEMBERED, MOST_USED] = [20, 18];

/**
 * A page has its `content` and the foods that are `lit` on the map. It may have an `update()`, for the parts that
 * depend on her rules, and the text that was `unfound`.
 */
export function exploreView(run) {
  const search = finder(run);
  const [article, map] = [new Region("article.entry"), embeddingMap(run)];
  const toMap = html("button.link.to-map", { onclick: () => map.element.scrollIntoView() }, "Down to the map");
  const element = html("div.explore", html("div.finder", search.element, toMap, article.element), map.element);
  const view = { element, update };
  const seen = new Map(); // The latest pages, with whatever she unfolded on them.
  let shown = {};
  let subject = null;

  function present(page) {
    if (page !== shown) map.highlight(page.lit);
    if (page.unfound || search.input.value === shown.unfound) search.input.value = page.unfound ?? "";
    shown = page;
    page.update?.();
    return page.content;
  }

  function remember(key, page) {
    seen.set(key, page);
    if (seen.size > REMEMBERED) seen.delete(seen.keys().next().value);
  }

  function update() {
    const [ingredient, molecule] = [one("ingredient"), one("molecule")];
    const key = JSON.stringify([ingredient, molecule]);
    view.startsAtTop = key !== subject; // Lifting a rule leaves her where she is.
    subject = key;
    const draw = async (signal) => {
      const asked = ingredient ? foodEntry(run, ingredient, signal) : moleculeEntry(run, molecule, signal);
      asked.catch(() => signal.aborted || present({ lit: [] })); // The food before must not stay lit beside an error.
      const page = await asked;
      if (signal.aborted) return null;
      if (!page.unfound) remember(key, page);
      return present(page);
    };
    if (seen.has(key)) article.show(present(seen.get(key)));
    else if (ingredient || molecule) article.load(draw);
    else article.show(present(introduction(run)));
    return ingredient || molecule || "Explore";
  }

  return view;
}

function finder(run) {
  const molecules = [...(run.holders.get(MOLECULE)?.keys() ?? [])];
  const open = (address) => go(withRules(address));
  return picker({
    label: "Find an ingredient or a molecule",
    placeholder: "Find an ingredient or a molecule…",
    choices: [
      ...foodChoices(run).map((choice) => ({ ...choice, value: ingredientPage(choice.value) })),
      ...molecules.map((name) => ({ value: moleculePage(name), label: name, hint: "molecule" })),
    ],
    choose: open,
    read: (text) => {
      const name = text.toLowerCase();
      open(molecules.includes(name) && !run.byName.has(name) ? moleculePage(name) : ingredientPage(text));
    },
  });
}

function introduction(run) {
  const commonest = run.ingredients.slice(0, MOST_USED).map(({ name }) => name);
  const content = [
    html("h1", "A map of ", html("em", "flavour")),
    html(
      "p",
      "Foods lie close together when the graph says similar things about them: their kind, their aromas and " +
        "the company that they keep. Choose one to see what it goes with and what it is made of.",
    ),
    section("Most used", foodChips(run, commonest)),
  ];
  return { content, lit: [] };
}
