// Building elements. Strings only ever become text nodes and attribute values, so a name cannot become markup.

const nodes = (children) => children.flat(Infinity).filter((child) => child != null && child !== false && child !== "");

function build(element, classes, rest) {
  const properties = rest[0]?.constructor === Object ? rest.shift() : {};
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(rest));
  return element;
}

/** `html("a.chip", { href }, "apple")`. The properties are optional: attributes, `on…` listeners and `--variables`. */
export function html(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, rest);
}

export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, rest);
}

/** Replace an element's children. Focus inside it returns to the child with the same `data-key`, if there is one. */
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...nodes(children));
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  return element;
}

const ICONS = {
  add: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  swap: "M4 8h15l-4-4M20 16H5l4 4",
  edit: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  warning: "M12 4l9 16H3zM12 10v4M12 17v.01",
  link: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
};

export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

export const iconButton = (name, label, onclick, properties = {}) =>
  html("button.round", { "aria-label": label, title: label, onclick, ...properties }, icon(name));

export const paragraphs = (selector, texts) =>
  texts.length > 0 &&
  html(
    selector,
    texts.map((text) => html("p", text)),
  );

export const problem = (error, ...remedies) =>
  html("div.notice.error", { role: "alert" }, html("p", error.message), remedies);

/** The first few items, and a button that shows the rest. */
export function few(selector, items, most) {
  const list = html(selector, items.slice(0, most));
  if (items.length <= most) return list;
  const show = () => {
    fill(list, items).setAttribute("tabindex", "-1");
    list.focus({ preventScroll: true });
    more.remove();
  };
  const more = html("button.link.more", { onclick: show }, `Show all ${items.length.toLocaleString("en")}`);
  return [list, more];
}

const COPIED_MS = 2000;

/** A page that is served to the kitchen over plain HTTP has no clipboard, so there the link is shown, selected. */
export function copyLink() {
  const label = html("span", { "aria-live": "polite" }, "Copy link");
  const button = html("button.link", { type: "button", onclick: copy }, icon("link"), label);
  const element = html("span.copy", button);

  async function copy() {
    try {
      await navigator.clipboard.writeText(location.href);
      label.textContent = "Copied";
      setTimeout(() => (label.textContent = "Copy link"), COPIED_MS);
    } catch {
      const field = html("input", { "aria-label": "The link to copy", readonly: true, value: location.href });
      field.addEventListener("blur", () => setTimeout(() => field.remove()));
      fill(element, button, field);
      field.focus();
      field.select();
    }
  }

  return element;
}
