// Asking the server, and showing that an answer is on its way or has failed.

import { href } from "./address.js";
import { fill, html, problem } from "./dom.js";

async function call(url, options) {
  let response;
  try {
    response = await fetch(url, options);
  } catch (error) {
    throw options.signal?.aborted ? error : new Error("The server does not answer. Is “mirepoix serve” still running?");
  }
  if (response.ok) return response.json();
  const { detail } = await response.json().catch(() => ({}));
  const message = detail ?? `The server answered with status ${response.status}. Its terminal may say why.`;
  throw Object.assign(new Error(message), { status: response.status });
}

export const get = (path, parameters, signal) => call(href(path, parameters), { signal });

export const post = (path, body, signal) =>
  call(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), signal });

export const upload = (path, parameters, file, signal) =>
  call(href(path, parameters), { method: "POST", body: file, signal });

const retries = new Map(); // For each region that shows a failure, how to ask again.

/** What fails together is tried again together, so that no part is left stale. */
function retryAll() {
  for (const [region, retry] of [...retries]) if (region.element.isConnected) retry();
}

/** Gives the answer to the latest question again, so that several panels share one request. A failure is not kept. */
export function shared(ask) {
  let latest = {};
  return (question) => {
    const key = JSON.stringify(question);
    if (latest.key !== key) {
      const answer = ask(question);
      answer.catch(() => latest.answer === answer && (latest = {}));
      latest = { key, answer };
    }
    return latest.answer;
  };
}

/** An element that shows only the answer to the latest question. What it held stays, dimmed, until that comes. */
export class Region {
  #controller;
  #key;

  constructor(selector, properties = {}) {
    this.element = html(selector, properties);
  }

  /**
   * `draw(signal)` resolves to the new children, and `fail(error)` gives them if it does not. `done()` follows either.
   * Nothing is done if the region already has the question that `key` names. Resolves to whether anything was drawn.
   */
  async load(draw, options = {}) {
    const retry = html("button", { onclick: retryAll }, "Try again");
    const {
      key,
      waiting = "Loading…",
      remedy,
      done,
      fail = (error) => problem(error, html("div.actions", retry, remedy)),
    } = options;
    if (key !== undefined && JSON.stringify(key) === this.#key) return false;
    this.#controller?.abort();
    const { signal } = (this.#controller = new AbortController());
    this.#key = JSON.stringify(key);
    retries.delete(this);
    this.element.setAttribute("aria-busy", "true");
    if (waiting && !this.element.hasChildNodes()) fill(this.element, html("p.loading", waiting));
    const [children, isAnswer] = await draw(signal).then(
      (drawn) => [drawn, true],
      (error) => [signal.aborted || fail(error), false],
    );
    if (signal.aborted) return false;
    this.show(children);
    if (isAnswer) this.#key = JSON.stringify(key);
    else retries.set(this, () => this.load(draw, options));
    done?.();
    return true;
  }

  get isBusy() {
    return this.element.hasAttribute("aria-busy");
  }

  show(...children) {
    this.#controller?.abort();
    this.#key = undefined;
    retries.delete(this);
    this.element.removeAttribute("aria-busy");
    fill(this.element, children);
  }
}
