// Text that was typed and not run, by the entry of the history on which it was typed. It outlasts a reload.

const STORE = "mirepoix editor";

export class Drafts {
  #texts = new Map();
  #latest = "";

  constructor() {
    try {
      const { texts, latest } = JSON.parse(sessionStorage.getItem(STORE));
      this.#texts = new Map(texts);
      this.#latest = latest;
    } catch {} // Nothing is stored yet, or the browser allows no storage.
  }

  /** What the editor last held, whether it was run or not. */
  get latest() {
    return this.#latest;
  }

  set latest(text) {
    this.#latest = text;
    this.#save();
  }

  of(id) {
    return this.#texts.get(id);
  }

  /** Pairs of an entry and its text, the newest first. */
  apartFrom(id) {
    return [...this.#texts].filter(([other]) => other !== id).reverse();
  }

  /** With no text, the entry's draft is dropped. */
  keep(id, text) {
    this.#texts.delete(id);
    if (text?.trim()) this.#texts.set(id, text);
    this.#save();
  }

  /** The draft leaves its entry, and stays on offer. */
  setAside(id) {
    this.#move(id, `aside ${Math.random()}`);
  }

  /** If the editor last held a draft, that goes on in this entry. */
  resumeIn(id) {
    const [from] = this.apartFrom(id).find(([, text]) => text === this.#latest) ?? [];
    if (from && !this.of(id)) this.#move(from, id);
  }

  #move(from, to) {
    const text = this.of(from);
    this.#texts.delete(from);
    this.keep(to, text);
  }

  #save() {
    try {
      sessionStorage.setItem(STORE, JSON.stringify({ texts: [...this.#texts], latest: this.#latest }));
    } catch {} // The drafts then last until a reload.
  }
}
