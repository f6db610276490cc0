// Why one suggestion goes with the dish. What the model computes and what the data show are kept apart.

import { change, entry, picked } from "../address.js";
import { html, iconButton } from "../dom.js";
import { judge } from "../question.js";
import { Region, post } from "../server.js";
import { breachLines, capital, ingredientPage, mark } from "../words.js";
import { evidence } from "./evidence.js";
import { grounds } from "./grounds.js";
import { figures, mainParts } from "./score.js";
import { add, steering } from "./state.js";

const VERDICTS = {
  classic: "A classic pairing",
  good: "A good pairing",
  untested: "Untested: little is known",
  doubtful: "A doubtful pairing",
};

/** Opening the panel is a step of its own, so Back closes it and does no more. */
export const askWhy = (name) => change({ why: name }, { step: "why" });

const dismiss = () => (entry().step === "why" ? history.back() : change({ why: "" }, { replace: true }));

/** A column beside the suggestions where there is room, and otherwise a sheet over them. */
export function whyPanel(run) {
  const wide = matchMedia("(min-width: 1180px)");
  const content = new Region("div");
  const element = html(
    "dialog.why",
    {
      "aria-label": "Why",
      tabindex: -1,
      onkeydown: (event) => event.key === "Escape" && (event.preventDefault(), dismiss()),
      oncancel: (event) => (event.preventDefault(), dismiss()),
      onclick: (event) => event.target === element && !wide.matches && dismiss(),
      onscroll: () => element.open && (place = element.scrollTop),
    },
    html("div.sheet", iconButton("close", "Close", dismiss), content.element),
  );
  let [shown, place] = [null, 0];

  /** The panel keeps its content while it is closed, so she comes back to it as she left it. */
  function show(candidate, dish, earlier) {
    if (!element.isConnected) return;
    if (candidate !== shown) content.show();
    if (candidate !== shown) [shown, place] = [candidate, 0];
    if (!element.open) {
      if (wide.matches) element.open = true;
      else element.showModal();
      element.scrollTop = place;
    }
    const question = { ingredients: [...dish.foods, ...earlier], candidate, ...steering() };
    const lines = [...dish.lines.map(({ text }) => text), ...earlier];
    const draw = async (signal) => {
      const asked = [post("/api/explain", question, signal), judge([candidate]), howMuch(candidate, lines, signal)];
      const [why, reading, amount] = await Promise.all(asked);
      return explanation(run, why, reading.lines[0].breaches, amount);
    };
    content.load(draw, { key: [question, lines, picked(["diet", "without"])] });
  }

  const onResize = (redraw) => wide.addEventListener("change", () => (element.close(), redraw()));
  return { element, show, hide: () => element.close(), onResize };
}

/** A run that has learned no amounts still explains. */
const howMuch = (ingredient, ingredients, signal) =>
  post("/api/how_much", { ingredient, ingredients, skip_unknown: true }, signal).then(
    ({ text, range, basis }) => [html("b", capital(text)), ` for ${basis}.`, html("br"), `Most take ${range}.`],
    (error) => html("span.quiet", error.message),
  );

function explanation(run, why, breaches, amount) {
  return [
    html("p.verdict", { "data-verdict": why.verdict }, VERDICTS[why.verdict]),
    html("h2", "Why ", html("a", { href: ingredientPage(why.ingredient) }, why.ingredient), "? ", mark(why)),
    why.verdict === "doubtful" ? html("div.grounds", html("p", why.reason)) : grounds(why),
    why.notes.map((note) => html("p.quiet", note)),
    breaches.length
      ? html("div.notice.warning", breachLines(breaches))
      : html("button.primary", { onclick: () => add(why.ingredient) }, `Add ${why.ingredient}`),
    html("section.amount", html("h3.label", "How much"), html("p", amount)),
    html("section.evidence", html("h3.label", "Evidence from the data"), evidence(run, why)),
    html("section.model", html("h3.label", "The model’s view"), mainParts(why), figures(why)),
  ];
}
