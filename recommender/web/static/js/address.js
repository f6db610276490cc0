// The page's state is its address, so it can be shared and the back button undoes a step.

/** The cook's standing rules. They go with her from page to page, and only their own controls change them. */
export const RULES = ["diet", "without", "among"];

/** The server takes 60 kB, and its routes add a little to what the page's address holds. */
export const LONGEST_ADDRESS = 50_000;

/** An address. A list becomes a repeated parameter, and an empty value is left out. */
export function href(path, parameters = {}) {
  const pairs = Object.entries(parameters).flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
  const search = String(new URLSearchParams(pairs.filter(([, value]) => value != null && value !== "")));
  return search ? `${path}?${search}` : path;
}

export const all = (name, search = location.search) => new URLSearchParams(search).getAll(name);

export const one = (name) => all(name)[0] ?? "";

export const flag = (name) => /^(true|1|yes|on)$/i.test(one(name));

/** The named parameters of an address, as lists. */
export const picked = (names, search) => Object.fromEntries(names.map((name) => [name, all(name, search)]));

/** An address of this app, with some parameters set anew. */
export function amended(address, parameters) {
  const { pathname, search, searchParams } = new URL(address, location);
  return href(pathname, { ...picked([...searchParams.keys()], search), ...parameters });
}

export const withRules = (address) => amended(address, picked(RULES));

const newId = () => Math.random().toString(36).slice(2);

/** The current entry of the browser's history: its `id`, the `step` that made it, and what it `holds`. */
export function entry() {
  if (!history.state?.id) history.replaceState({ id: newId() }, "");
  return history.state;
}

/**
 * Go to an address as a step that the back button undoes. Steps of one name in a row are one step. `holds` is for
 * what is too long for an address. Rules that were `borrowed` from a link stay so from step to step.
 */
export function go(address, { step, holds, replace, borrowed = entry().borrowed } = {}) {
  const now = entry();
  replace ??= (step && step === now.step) || (address === amended(location, {}) && holds === now.holds);
  const state = { id: replace ? now.id : newId(), step, holds, borrowed };
  history[replace ? "replaceState" : "pushState"](state, "", address);
  refresh();
}

/** Draw the view again, after a change to the address or to her things. */
export const refresh = () => dispatchEvent(new PopStateEvent("popstate"));

/** Go to an address that holds what she wrote, unless that has made it too long. */
export function goWithin(address, options) {
  if (address.length > LONGEST_ADDRESS && address.length > location.search.length)
    throw new Error("That is more than this page can hold. Give fewer or shorter lines.");
  go(address, options);
}

export const change = (parameters, options) => goWithin(amended(location, parameters), options);

export const including = (name, ...values) => [
  ...all(name),
  ...new Set(values.filter((value) => !all(name).includes(value))),
];

export const excluding = (name, ...values) => all(name).filter((other) => !values.includes(other));

/** The address at which each page was last seen. */
export const lastSeen = new Map();
