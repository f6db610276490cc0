// The page of a food: what is known of it, and the lists that her rules narrow.

import { RULES, href } from "../address.js";
import { few, html, paragraphs } from "../dom.js";
import { narrowedBy } from "../narrowing.js";
import { offersFor } from "../picker.js";
import { NARROWING, filterKey, filters, judge, unapplied } from "../question.js";
import { get, post } from "../server.js";
import { breachLines, capital, counted, foodDot, ingredientPage, mark, moleculePage } from "../words.js";
import { foodChips, isUnanswerable, labelled, nearest, part, remark, section } from "./pieces.js";
import { allergens, character, companions, dishes, facts, nutrients, ownData, recipesOf } from "./portrait.js";

const [PARTNERS, SUBSTITUTES, FIRST_LINES, FLAVOURS] = [10, 6, 5, 6];
const TABLE_ONLY = "This run lacks it. What follows is from the table of foods.";

export async function foodEntry(run, text, signal) {
  try {
    return foodPage(run, text, await get("/api/describe", { ingredient: text }, signal));
  } catch (error) {
    if (!isUnanswerable(error)) throw error;
    return unfound(run, (await judge([text])).lines[0]);
  }
}

function unfound(run, { text, foods, breaches }) {
  const names = [...new Set(foods.flatMap((food) => food.ingredient ?? offersFor(run, food)))];
  const advice = !names.length && " Try another name for it.";
  const content = [
    html("p.notice", { role: "alert" }, `No one food here is called “${text}”.`, advice),
    breachLines(breaches.filter(({ certain }) => certain)),
    names.length > 0 && section("Did you mean", foodChips(run, names)),
  ];
  return { content, lit: [], unfound: text };
}

/** A food that only the table knows has a page too, without the parts that come from the run. */
function foodPage(run, text, portrait) {
  const name = portrait.given[0]?.ingredient;
  const parts = [];
  const live = (each) => (parts.push(each), each.element);
  const isAsTyped = portrait.name === text.trim().toLowerCase();
  const start = html("a.button.primary", { href: href("/", { ingredients: text }) }, "Start a dish with it");
  const content = [
    html("h1", capital(portrait.name), " ", name && mark(portrait.given[0])),
    !isAsTyped && html("p.notice", `“${text}” was read as ${portrait.name}.`),
    live(breaches(text)),
    character(portrait),
    name ? html("p.actions", start, html("span.quiet", recipesOf(portrait))) : remark(TABLE_ONLY),
    name && section("Classic partners", live(classicPartners(run, text))),
    portrait.partners.length > 0 && section(partnersTitle(portrait), live(cooksPartners(run, portrait))),
    name && section("Use instead", live(substitutes(run, text))),
    dishes(portrait),
    facts(portrait),
    allergens(portrait),
    nutrients(portrait),
    companions(run, portrait),
    ownData(run, portrait),
    name && section("Molecules, rarest first", live(molecules(name))),
    name && section("Nearest in the graph", live(nearest(name, "ingredient", (names) => foodChips(run, names)))),
    paragraphs("div.quiet.small-print", portrait.notes),
  ];
  return { content, lit: [name ?? portrait.name], update: () => parts.forEach((each) => each.update()) };
}

const breaches = (text) => part(async () => breachLines((await judge([text])).lines[0].breaches), filterKey);

/** `ask(filters, signal)` gives the items. What narrows them shows with them, so that none is taken for all there is. */
const narrowedList = (run, ask) =>
  part(async (signal) => {
    const [narrowing, reading] = [narrowedBy([...RULES, ...NARROWING]), await judge([])];
    const items = await ask(filters(reading), signal);
    const chip = ({ ingredient, ingredients, reason }) =>
      html(
        "a.chip",
        { href: ingredientPage(ingredient), title: reason },
        foodDot(run, ingredient),
        ingredients?.join(" + ") || ingredient,
      );
    return [
      html("div.chips.foods", items.map(chip)),
      !items.length && remark(narrowing ? "None is within these limits." : "None is known."),
      narrowing,
      paragraphs("div.notice.warning", unapplied(reading)),
    ];
  }, filterKey);

const classicPartners = (run, ingredients) =>
  narrowedList(run, async (rules, signal) => {
    const answer = await post("/api/suggest", { ingredients, mode: "classic", top: PARTNERS, ...rules }, signal);
    return answer.suggestions;
  });

const substitutes = (run, ingredient) =>
  narrowedList(run, async (rules, signal) => {
    const answer = await post("/api/substitute", { ingredient, top: SUBSTITUTES, ...rules }, signal);
    return answer.substitutes;
  });

/** For want of partners of its own, a food has those of a kind above it. */
function partnersTitle({ name, partners }) {
  const written = partners.find(({ source }) => source !== "yours");
  if (!written) return "Your pairings";
  return labelled(`What cooks pair with ${written.of === name ? "it" : written.of}`);
}

/** This list is never narrowed. A partner that breaks her rules says so. */
const cooksPartners = (run, { partners }) =>
  part(async () => {
    const { lines } = await judge(partners.map(({ ingredient }) => ingredient));
    const row = ({ ingredient, why, source }, index) =>
      html(
        "li",
        html("a", { href: ingredientPage(ingredient) }, ingredient),
        source === "yours" && html("span.tag", "yours"),
        why && html("em", why),
        breachLines(lines[index].breaches),
      );
    return few("ul.lines.partners", partners.map(row), FIRST_LINES);
  }, filterKey);

const molecules = (name) =>
  part(async (signal) => {
    const found = (await get("/page/ingredient", { name }, signal)).molecules;
    return found.length ? few("ul.lines", found.map(moleculeLine), FIRST_LINES) : remark("None is on record.");
  });

const moleculeLine = ({ name, flavours, ingredients }) =>
  html(
    "li",
    html("a", { href: moleculePage(name) }, name),
    html("span.quiet.count", `in ${counted(ingredients, "food")}`),
    flavours.length > 0 && html("em", flavours.slice(0, FLAVOURS).join(", ")),
  );
