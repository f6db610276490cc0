// Explore: the map, and a page for each ingredient and molecule.

import { entry, go, href, one, withRules } from "./address.js";
import { few, html } from "./dom.js";
import { embeddingMap } from "./map.js";
import { foodChoices, offersFor, picker } from "./picker.js";
import { filters, foodsOf, judge } from "./question.js";
import { Region, get, post } from "./server.js";
import {
  FLAVOUR,
  MOLECULE,
  breachLines,
  capital,
  counted,
  foodChip,
  foodDot,
  ingredientPage,
  mark,
  moleculeLine,
  moleculePage,
  partName,
  rarestFirst,
  recipeCount,
  tasteBars,
} from "./words.js";

const REMEMBERED = 20;
const IN_CHARACTER = [FLAVOUR, "taste", "season"];

export function exploreView(run) {
  const molecules = [...(run.holders.get(MOLECULE)?.keys() ?? [])];
  const open = (address) => go(withRules(address));
  const search = picker({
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
  const [article, map] = [new Region("article.entry"), embeddingMap(run)];
  const element = html("div.explore", html("div.finder", search.element, article.element), map.element);
  const seen = new Map(); // The pages of the latest entries of the history, with whatever she unfolded on them.
  let unfound = "";

  /** A page has its `content`, the foods that are `lit` on the map, and the text if that was `unfound`. */
  function present(page) {
    map.highlight(page.lit);
    if (page.unfound || search.input.value === unfound) search.input.value = unfound = page.unfound ?? "";
    return page.content;
  }

  function update() {
    const [ingredient, molecule, key] = [one("ingredient"), one("molecule"), entry().id + location.search];
    const draw = async (signal) => {
      const page = await (ingredient ? foodEntry(run, ingredient, signal) : moleculeEntry(run, molecule, signal));
      if (signal.aborted) return null;
      seen.set(key, page);
      if (seen.size > REMEMBERED) seen.delete(seen.keys().next().value);
      return present(page);
    };
    if (seen.has(key)) article.show(present(seen.get(key)));
    else if (ingredient || molecule) article.load(draw);
    else article.show(present({ content: introduction(run), lit: [] }));
    return ingredient || molecule || "Explore";
  }

  return { element, update, startsAtTop: true };
}

const section = (title, ...children) => html("section", html("h2.label", title), children);

/** A section whose failure, such as an ingredient with no vector, is a remark and not an error. */
const asking = (title, answer, draw) =>
  answer.then(draw, (error) => html("p.quiet", error.message)).then((drawn) => section(title, drawn));

function introduction(run) {
  return [
    html("h1", "A map of ", html("em", "flavour")),
    html(
      "p",
      "Ingredients lie close together when the graph says similar things about them: their kind, tastes, aromas and cuisines. Choose one to see what it is made of.",
    ),
    section(
      "Most used",
      html(
        "div.chips",
        run.ingredients.slice(0, 18).map(({ name }) => foodChip(run, name)),
      ),
    ),
  ];
}

async function foodEntry(run, text, signal) {
  const reading = await judge([text]);
  const [line] = reading.lines;
  if (line.foods.length === 1 && line.foods[0].ingredient)
    return { content: await foodPage(run, reading, signal), lit: foodsOf(line) };
  const names = [...new Set(line.foods.flatMap((food) => food.ingredient ?? offersFor(run, food)))];
  const content = [
    html(
      "p.notice",
      { role: "alert" },
      `No one food here is called “${text}”.`,
      !names.length && " Try another name for it.",
    ),
    breachLines(line.breaches.filter(({ certain }) => certain)),
    names.length > 0 &&
      section(
        "Did you mean",
        html(
          "div.chips",
          names.map((name) => foodChip(run, name)),
        ),
      ),
  ];
  return { content, lit: [], unfound: text };
}

async function foodPage(run, reading, signal) {
  const [
    {
      text,
      foods: [{ ingredient: name, how }],
      breaches,
    },
  ] = reading.lines;
  const facts = await get("/page/ingredient", { name }, signal);
  const { recipes, character, synonyms, parts, diets, attributes, molecules } = facts;
  const rules = filters(reading);
  const chips = (items) =>
    html(
      "div.chips",
      !items.length && html("p.quiet", "None is known."),
      items.map((item) =>
        html(
          "a.chip",
          { href: ingredientPage(item.ingredient), title: item.reason },
          foodDot(run, item.ingredient),
          item.ingredients?.join(" + ") ?? item.ingredient,
        ),
      ),
    );
  const neighbours = get("/api/similar", { name, kind: "ingredient", top: 8 }, signal);
  const [partners, ...advice] = await Promise.all([
    asking(
      "Classic partners",
      post("/api/suggest", { ingredients: name, mode: "classic", top: 10, ...rules }, signal),
      ({ suggestions }) => chips(suggestions),
    ),
    asking("Use instead", post("/api/substitute", { ingredient: name, top: 6, ...rules }, signal), ({ substitutes }) =>
      chips(substitutes),
    ),
    asking("Nearest in the graph", neighbours, ({ similar }) =>
      html(
        "div.chips",
        similar.map(({ label }) => foodChip(run, label)),
      ),
    ),
  ]);
  const fact = (term, values) =>
    values.length > 0 && [
      html("dt", term),
      html(
        "dd",
        few(
          "span.commas",
          values.map((value) => html("span", value)),
          12,
        ),
      ),
    ];
  return [
    html("h1", capital(name), " ", mark({ untried: !recipes })),
    how !== "exact" && html("p.notice", `“${text}” was read as ${name}, and this page is about ${name}.`),
    breachLines(breaches),
    html(
      "p.actions",
      html("a.button.primary", { href: href("/", { ingredients: name }) }, "Start a dish with it"),
      html("span.quiet", `In ${recipeCount(recipes)}`),
    ),
    character && [
      tasteBars(character.tastes),
      html("dl", fact("Smells", character.aromas), fact("In season", character.seasons)),
      html("p.quiet", "Tastes, aromas and seasons are model-labelled."),
    ],
    partners,
    html(
      "dl",
      attributes
        .filter(([attribute]) => !(character && IN_CHARACTER.includes(attribute)))
        .map(([attribute, values]) => fact(partName(attribute), rarestFirst(run, attribute, values))),
      fact("Also called", synonyms),
      fact("Made of", parts),
      fact("Diets", diets === null ? ["not known"] : diets),
    ),
    diets?.length > 0 && html("p.quiet", run.disclaimer),
    advice,
    molecules.length
      ? section(
          `${counted(molecules.length, "molecule")}, rarest first`,
          few("ul.lines", molecules.map(moleculeLine), 8),
        )
      : section("Molecules", html("p.quiet", "None are on record.")),
  ];
}

async function moleculeEntry(run, text, signal) {
  const { name, cas, pubchem, flavours, ingredients } = await get("/page/molecule", { name: text }, signal);
  const neighbours = await asking(
    "Nearest in the graph",
    get("/api/similar", { name, kind: MOLECULE, top: 8 }, signal),
    ({ similar }) =>
      html(
        "div.chips",
        similar.map(({ label }) => html("a.chip", { href: moleculePage(label) }, label)),
      ),
  );
  const content = [
    html("h1.molecule", name),
    flavours.length > 0 && html("p.flavours", flavours.join(", ")),
    html(
      "dl",
      cas.length > 0 && [html("dt", "CAS"), html("dd", cas.join(", "))],
      pubchem && [
        html("dt", "PubChem"),
        html("dd", html("a", { href: `https://pubchem.ncbi.nlm.nih.gov/compound/${pubchem}` }, pubchem)),
      ],
    ),
    section(
      `In ${counted(ingredients.length, "ingredient")}`,
      few(
        "div.chips",
        ingredients.map((each) => foodChip(run, each)),
        30,
      ),
    ),
    neighbours,
  ];
  return { content, lit: ingredients };
}
