// Recipe: one recipe to edit, scale and adapt, with all that is worked out from it at its side.

import { RULES, all, change, flag, one, picked } from "../address.js";
import { balancePanel } from "../balance.js";
import { fill, focusNear, html, paragraphs } from "../dom.js";
import { kept } from "../kept.js";
import { filterKey, unapplied } from "../question.js";
import { ruleControls } from "../rule-controls.js";
import { inWords } from "../rules.js";
import { Region } from "../server.js";
import { counted } from "../words.js";
import { backButton, comparison } from "./adapting.js";
import { textForm } from "./editor.js";
import { allergens, cost, nutrition } from "./facts.js";
import { markSlips, paper } from "./paper.js";
import { priceList } from "./prices.js";
import { endOfIngredients, isScaled, readRecipe, recipeKey, splice } from "./state.js";
import { exports, scaling, unscaleButton } from "./tools.js";

const hasRules = () => all("diet").length + all("without").length > 0;

const isAdapting = () => flag("adapt") && hasRules();

const adapt = () => (change({ adapt: true }), scrollTo(0, 0));

const card = (name, ...children) => html("section.card", { "aria-label": name }, html("h2.label", name), children);

/** How the recipe stands against her rules, and the way to adapt it. */
function standing(recipe) {
  const count = recipe.lines.filter(({ breaches }) => breaches.length).length;
  const rules = inWords(picked(["diet", "without"]));
  const refused = unapplied(recipe);
  const isJudged = hasRules() && recipe.lines.some(({ foods }) => foods.length);
  if (!count && !refused.length) return isJudged && html("p.standing.quiet", `No line breaks your rules: ${rules}.`);
  return html(
    "div.standing.notice.warning",
    count > 0 && html("p", `${counted(count, "line")} ${count === 1 ? "does" : "do"} not pass your rules: ${rules}.`),
    paragraphs("div", refused),
    count > 0 && html("button.primary", { onclick: adapt }, "Adapt the recipe"),
  );
}

/** The cards at the side. `update(recipe)` asks again only where the answer may differ. */
function factCards(onSlips) {
  const [allergy, nutrients, costing] = [new Region("div"), new Region("div"), new Region("div")];
  let shown;
  const balance = balancePanel((name) => splice(shown, endOfIngredients(shown), 0, name), onSlips);
  const element = html(
    "div.facts",
    card("Allergens", allergy.element),
    card("Nutrition", nutrients.element),
    card("Balance", balance.element),
    card("Cost", costing.element, priceList()),
  );

  function update(recipe) {
    const [{ text }, { prices }] = [(shown = recipe), kept()];
    allergy.load((signal) => allergens(text, signal), { key: text });
    nutrients.load((signal) => nutrition(text, signal), { key: text });
    balance.update(recipe, text);
    if (prices) costing.load((signal) => cost(text, prices, signal), { key: [text, prices] });
    else costing.show(html("p.quiet.unpriced", "Give your prices, and each recipe is costed by them."));
  }

  return { element, update };
}

export function recipeView(run) {
  const page = new Region("article.paper");
  const rules = ruleControls(run);
  const badge = html("span.badge");
  const compare = html(
    "button.primary",
    { onclick: () => (adapt(), focusNear(page.element)) },
    "Show before and after",
  );
  const summary = html("summary.label", "Adapt to a diet", badge);
  const adapting = html("details.card.controls", summary, rules.elements, compare);
  const toRules = () => ((adapting.open = true), summary.focus(), adapting.scrollIntoView({ block: "nearest" }));
  let title = "Recipe";
  let writing = null; // The address's text, while all of it is open in a form.
  let slips = [];
  const facts = factCards((found) => markSlips(page.element, (slips = found)));
  const bench = html("div.bench", page.element, html("div.side", adapting, facts.element));
  const start = html(
    "div.start",
    html("h1", "Work on ", html("em", "a recipe")),
    html("p", "Paste it as it is. Then scale it, swap a line or adapt it, and see its allergens, nutrition and cost."),
    textForm(""),
  );
  const element = html("div.recipe", start, bench);
  const measure = () => page.element.style.setProperty("--height", `${page.element.offsetHeight}px`);
  new ResizeObserver(measure).observe(page.element);

  function editText(text) {
    writing = one("text");
    page.show(textForm(text, () => ((writing = null), update())));
    focusNear(page.element.querySelector("textarea"));
  }

  async function draw(signal) {
    const drawn = JSON.stringify(recipeKey());
    const recipe = await readRecipe().catch((error) => {
      if (!signal.aborted) facts.element.hidden = true;
      throw error;
    });
    signal.throwIfAborted();
    facts.element.hidden = isAdapting() || !recipe.lines.some(({ foods }) => foods.length);
    title = recipe.title || "Recipe";
    if (element.isConnected) document.title = `${title} · Mirepoix`;
    if (isAdapting()) return comparison(recipe, signal);
    if (!facts.element.hidden) facts.update(recipe);
    return [
      html("div.scaling", scaling(recipe), html("button.link.to-rules", { onclick: toRules }, "Adapt…")),
      standing(recipe),
      paper(run, recipe, () => JSON.stringify(recipeKey()) === drawn),
      html(
        "div.exports",
        exports(recipe, () => editText(recipe.text)),
      ),
    ];
  }

  function update() {
    const text = one("text");
    const hadFocus = element.contains(document.activeElement);
    start.hidden = Boolean(text);
    bench.hidden = !text;
    if (hadFocus && !document.activeElement.checkVisibility()) focusNear(element);
    if (writing !== text) writing = null;
    if (!text) {
      page.show();
      return "Recipe";
    }
    rules.update();
    fill(badge, inWords(picked(RULES)));
    compare.hidden = !hasRules() || isAdapting();
    if (writing) return title;
    const remedy = [
      isAdapting() && backButton(),
      isScaled() && unscaleButton("button"),
      html("button", { onclick: () => editText(text) }, "Edit as text"),
    ];
    const key = [recipeKey(), filterKey(), isAdapting(), kept().prices];
    page.load(draw, { key, waiting: "Reading…", remedy, done: () => markSlips(page.element, slips) });
    return title;
  }

  return { element, update };
}
