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

/** Replace an element's children. Focus inside it stays put, or goes to the same `data-key`, or else to the element. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(...nodes(children));
  if (!focused || element.contains(document.activeElement)) return element;
  const twin = focused.dataset.key && element.querySelector(`[data-key="${CSS.escape(focused.dataset.key)}"]`);
  focusNear(focused.isConnected ? focused : twin || element);
  return element;
}

/** Focus an element or, if it is hidden, the nearest one around it that shows. */
export function focusNear(element) {
  for (let near = element; near?.isConnected && near !== document.body; near = near.parentElement) {
    if (near.tabIndex < 0) near.tabIndex = -1;
    near.focus({ preventScroll: true });
    if (document.activeElement === near) return;
  }
}

const ICONS = {
  add: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  swap: "M4 8h15l-4-4M20 16H5l4 4",
  edit: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  warning: "M12 4l9 16H3zM12 10v4M12 17v.01",
  link: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  check: "M5 13l4 4L19 7",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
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

export const iconLink = (name, label, onclick) => html("button.link", { type: "button", onclick }, icon(name), label);

/** Buttons of which one is pressed. `options` are pairs of a value and its label. */
export const segments = (label, options, current, choose) =>
  html(
    "div.segments",
    { role: "group", "aria-label": label },
    options.map(([value, text]) =>
      html(
        "button",
        { "aria-pressed": String(value === current), "data-key": text, onclick: () => choose(value) },
        text,
      ),
    ),
  );

/** A drop-down with its label. `options` are as for `segments`. */
export const menu = (label, options, current, choose) =>
  html(
    "label.menu",
    html("span", label),
    html(
      "select",
      { "aria-label": label, "data-key": label, onchange: (event) => choose(event.target.value) },
      options.map(([value, text]) => html("option", { value, selected: value === current }, text)),
    ),
  );

/** A button that opens the file chooser. */
export function fileButton(selector, label, accept, take) {
  const onchange = () => (take(input.files[0]), (input.value = ""));
  const input = html("input", { type: "file", accept, hidden: true, onchange });
  return [html(selector, { type: "button", onclick: () => input.click() }, label), input];
}

export function download(name, type, content) {
  const address = URL.createObjectURL(new Blob([content], { type }));
  html("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

const COPIED_MS = 2000;

/** A page that is served to the kitchen over plain HTTP has no clipboard, so there the text is shown, selected. */
export function copyButton(iconName, what, text) {
  const label = html("span", { "aria-live": "polite" }, `Copy ${what}`);
  const button = iconLink(iconName, label, copy);
  const element = html("span.copy", button);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text());
      label.textContent = "Copied";
      setTimeout(() => (label.textContent = `Copy ${what}`), COPIED_MS);
    } catch {
      const field = html("textarea", { "aria-label": `The ${what} to copy`, readonly: true }, text());
      field.addEventListener("blur", () => setTimeout(() => field.remove()));
      fill(element, button, field);
      field.focus();
      field.select();
    }
  }

  return element;
}

export const copyLink = () => copyButton("link", "link", () => location.href);
