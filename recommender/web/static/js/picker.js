// A text field that offers choices as you type, after the ARIA combobox pattern.

import { fill, html, problem } from "./dom.js";
import { categoryColour, dot } from "./words.js";

const MOST = 8;
const MOST_BROWSED = 60;
const NONE = -1;
let made = 0;

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

/** Lower is closer: the whole name, its start, the start of a later word; Infinity if it is none of them. */
function distance(name, typed) {
  if (name === typed) return 0;
  if (name.startsWith(typed)) return 2;
  return name.includes(` ${typed}`) || name.includes(`-${typed}`) ? 3 : Infinity;
}

export function closest(choices, text) {
  const typed = plain(text);
  const ranked = choices.map((choice) => {
    choice.keys ??= [choice.label, ...(choice.synonyms ?? [])].map(plain);
    const ranks = choice.keys.map((key, index) => distance(key, typed) * (index ? 2 : 1) + (index ? 1 : 0));
    const rank = Math.min(...ranks);
    return { choice, rank, synonym: choice.synonyms?.[ranks.indexOf(rank) - 1] };
  });
  return ranked.filter(({ rank }) => rank < Infinity).sort((first, second) => first.rank - second.rank);
}

export const foodChoices = (run) =>
  (run.choices ??= run.ingredients.map(({ name, category, synonyms }) => ({
    value: name,
    label: name,
    synonyms,
    hint: category,
    colour: categoryColour(category),
  })));

/** What a food that was not understood may be: the server's near misses, then the names that it begins. */
export function offersFor(run, { candidates, name, how }) {
  const begun = how === "unknown" && name ? closest(foodChoices(run), name).slice(0, 3) : [];
  return [...new Set([...candidates, ...begun.map(({ choice }) => choice.value)])].slice(0, 5);
}

function refuse(text) {
  throw new Error(`“${text}” is not applied. Choose one from the list.`);
}

/**
 * `choose(value)` gets a choice that she clicked or reached by the arrow keys. Otherwise Enter, or pasting several
 * lines, gives her own text to `read(text)`; with no `read`, the text must be a choice in full. If either throws, the
 * text stays and the error shows under it. With `browse`, the choices show before anything is typed. With
 * `eager`, leaving the field does what Enter does, so no word stands there that looks applied and is not.
 */
export function picker({ label, placeholder, choices, choose, read, browse = false, eager = false }) {
  const id = `choices-${made++}`;
  let [shown, active] = [[], NONE];
  const list = html("ul", { id, role: "listbox", "aria-label": label, hidden: true, tabindex: -1 });
  const refusal = html("div");
  const input = html("input", {
    role: "combobox",
    "aria-label": label,
    "aria-controls": id,
    "aria-expanded": "false",
    "aria-autocomplete": "list",
    placeholder,
    autocomplete: "off",
    autocapitalize: "none",
    enterkeyhint: "enter",
    spellcheck: "false",
    maxlength: 1000,
    oninput: () => (fill(refusal), open()),
    onclick: open,
    onblur: leave,
    onkeydown: press,
    onpaste: paste,
  });
  list.addEventListener("mousedown", (event) => event.preventDefault()); // The field keeps the focus.

  function open() {
    const typed = input.value.trim();
    if (!typed && !browse) return close();
    shown = typed
      ? closest(choices, typed).slice(0, MOST)
      : choices.slice(0, MOST_BROWSED).map((choice) => ({ choice }));
    const options = shown.map(({ choice, synonym }, index) =>
      html(
        "li",
        { id: `${id}-${index}`, role: "option", onclick: () => finish(choose, choice.value) },
        choice.colour && dot(choice.colour),
        html("span", choice.label),
        html("small", synonym ? `for “${synonym}”` : choice.hint),
      ),
    );
    const hint = read ? `Enter takes “${typed}” as you wrote it.` : !options.length && "Nothing by that name.";
    fill(list, options, hint && html("li.quiet", { role: "presentation" }, hint)).hidden = false;
    input.setAttribute("aria-expanded", "true");
    activate(NONE);
  }

  function close() {
    shown = [];
    activate(NONE);
    list.hidden = true;
    input.setAttribute("aria-expanded", "false");
  }

  function activate(index) {
    active = index;
    shown.forEach((_, at) => list.children[at].setAttribute("aria-selected", String(at === active)));
    if (active === NONE) return input.removeAttribute("aria-activedescendant");
    input.setAttribute("aria-activedescendant", `${id}-${active}`);
    list.children[active].scrollIntoView({ block: "nearest" });
  }

  async function finish(take, value) {
    const typed = input.value;
    input.value = "";
    close();
    fill(refusal);
    try {
      await take(value);
    } catch (error) {
      input.value ||= typed;
      fill(refusal, problem(error));
    }
  }

  function enter() {
    const typed = input.value.trim();
    if (active !== NONE) finish(choose, shown[active].choice.value);
    else if (typed && read) finish(read, typed);
    else if (shown[0]?.rank === 0) finish(choose, shown[0].choice.value);
    else if (shown.length) activate(0);
  }

  function leave() {
    const typed = input.value.trim();
    const isAway = !document.hasFocus() || !input.isConnected || refusal.hasChildNodes();
    if (!eager || !typed || isAway) close();
    else if (read || active !== NONE || shown[0]?.rank === 0) enter();
    else finish(refuse, typed);
  }

  function press(event) {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && list.hidden) open();
    else if (step)
      activate(((active + step + shown.length + 2) % (shown.length + 1)) - 1); // Her text is in the round.
    else if (event.key === "Escape" && !list.hidden) close();
    else if (event.key === "Enter") enter();
    else return;
    event.preventDefault();
  }

  function paste(event) {
    const text = event.clipboardData.getData("text");
    if (!read || !/[\r\n]/.test(text.trim())) return;
    event.preventDefault();
    finish(read, text);
  }

  return { element: html("div.picker", html("div.field", input, list), refusal), input };
}
