// Writing a recipe: one line in its place, or the whole text.

import { fill, focusNear, html, problem } from "../dom.js";
import { linesOf } from "../question.js";
import { setText } from "./state.js";

const EXAMPLE = `Pear and walnut tart
Serves 8

For the pastry
200 g plain flour
100 g cold butter, diced
1 egg yolk
2 tbsp cold water

For the filling
100 g soft butter
100 g caster sugar
2 eggs
120 g walnuts, ground
3 ripe pears
a pinch of salt`;

/** Puts a field in the place of a button. Enter, or leaving it, gives the text to `save`. Escape changes nothing. */
export function editInPlace(button, { label, text = "", save }) {
  const field = html("textarea", { "aria-label": label, rows: 1, enterkeyhint: "done", onkeydown, onblur }, text);
  const refusal = html("div");
  const element = html("div.editing", field, refusal);
  let isOpen = true;

  function close() {
    const hadFocus = document.activeElement === field;
    isOpen = false;
    element.replaceWith(button);
    if (hadFocus) focusNear(button);
  }

  function finish() {
    const typed = field.value.trim();
    try {
      if (typed !== text.trim()) save(typed);
      close();
    } catch (error) {
      fill(refusal, problem(error));
    }
  }

  function onkeydown(event) {
    if (event.isComposing || event.shiftKey || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    (event.key === "Enter" ? finish : close)();
  }

  function onblur() {
    if (isOpen && document.hasFocus()) finish();
  }

  button.replaceWith(element);
  field.focus();
  field.setSelectionRange(text.length, text.length);
}

/** The text stays in the form until the page has taken it. */
export function textForm(text, onDone = () => {}) {
  const placeholder = "Tomato salad\nServes 2\n\n4 ripe tomatoes, sliced\n2 tbsp olive oil\na handful of basil";
  const field = html("textarea", { "aria-label": "The recipe’s text", rows: 14, placeholder }, text);
  const refusal = html("div");

  async function onsubmit(event) {
    event.preventDefault();
    const typed = field.value.trim();
    try {
      if (!typed) return field.focus();
      setText(typed.includes("\n") ? typed : (await linesOf(typed)).join("\n"));
      onDone();
    } catch (error) {
      fill(refusal, problem(error));
    }
  }

  const other = text
    ? html("button", { type: "button", onclick: onDone }, "Cancel")
    : html("button.link", { type: "button", onclick: () => setText(EXAMPLE) }, "Try an example");
  return html(
    "form.writing",
    { onsubmit },
    field,
    refusal,
    html("div.actions", html("button.primary", "Read it"), other),
  );
}
