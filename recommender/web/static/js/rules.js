// Whose rules are in force. The address always holds them. Hers are also kept in the browser, and a link's never are.

import { RULES, amended, entry, go, picked } from "./address.js";
import { html } from "./dom.js";
import { keep, kept } from "./kept.js";
import { listed } from "./words.js";

function hers() {
  const { diet, without, have, usesHave } = kept();
  return { diet, without, among: usesHave ? have : [] };
}

const same = (first, second) => JSON.stringify(first.toSorted()) === JSON.stringify(second.toSorted());

/** With no `among`, her list is switched off, and is not lost. */
function save({ among, ...others }) {
  keep(others);
  if (among) keep(among.length ? { have: among, usesHave: true } : { usesHave: false });
}

/** A bare address takes her rules. Any other has its own, which are borrowed unless they are the same as hers. */
export function arrive() {
  const address = location.search ? location.href : amended(location, hers());
  const rules = picked(RULES, new URL(address, location).search);
  const borrowed = RULES.some((name) => !same(rules[name], hers()[name]));
  history.replaceState({ ...entry(), borrowed }, "", address);
}

export const ownsRules = () => !entry().borrowed;

let before = null;

/** Keep only what this step changed, since another tab may have changed the rest. */
export function keepChanges() {
  const now = ownsRules() ? picked(RULES) : null;
  for (const name of RULES) if (now && before && !same(now[name], before[name])) save({ [name]: now[name] });
  before = now;
}

/** Such as "vegan and no garlic", or "". */
export const inWords = ({ diet, without, among = [] }) =>
  listed([...diet, ...without.map((word) => `no ${word}`), ...(among.length ? ["a list of foods"] : [])], Infinity);

export function borrowedNotice() {
  if (ownsRules()) return null;
  const [theirs, own] = [inWords(picked(RULES)), inWords(hers())];
  const useHers = () => go(amended(location, hers()), { borrowed: false });
  const adopt = () => {
    save(picked(RULES));
    go(amended(location, {}), { borrowed: false });
  };
  return html(
    "div.notice.borrowed",
    html(
      "p",
      theirs ? ["This link has its own rules: ", html("b", theirs), ". "] : "This link has no rules. ",
      own && ["Yours are kept, and not applied: ", html("b", own), "."],
    ),
    html("button.link", { onclick: useHers }, own ? "Use mine" : "Drop them"),
    theirs && html("button.link", { onclick: adopt }, own ? "Keep these in place of mine" : "Keep these as mine"),
  );
}
