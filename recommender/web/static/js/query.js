// Query: a SPARQL editor with the named queries, a table of results and their download.

import { LONGEST_ADDRESS, entry, go, href, one, withRules } from "./address.js";
import { copyLink, fill, html, paragraphs, problem } from "./dom.js";
import { Region, post } from "./server.js";
import { counted, number } from "./words.js";

const MOST_DRAFTS = 5;

/** Text that was typed and not run, by the entry of the history on which it was typed. It outlasts a reload. */
class Drafts extends Map {
  static STORE = "mirepoix drafts";

  constructor() {
    super();
    try {
      for (const [id, text] of JSON.parse(sessionStorage.getItem(Drafts.STORE)) ?? []) this.set(id, text);
    } catch {} // A browser that allows no storage still keeps the drafts until a reload.
  }

  /** With no text, the entry's draft is dropped. */
  keep(id, text) {
    this.delete(id);
    if (text?.trim()) this.set(id, text);
    try {
      sessionStorage.setItem(Drafts.STORE, JSON.stringify([...this]));
    } catch {}
  }

  moveLatestTo(id) {
    if (this.has(id) || !this.size) return;
    const [from, text] = [...this].at(-1);
    this.delete(from);
    this.keep(id, text);
  }
}

export function queryView(run) {
  const drafts = new Drafts();
  const results = new Region("section.results", { "aria-label": "Results", "aria-live": "polite" });
  const editor = html("textarea", {
    "aria-label": "SPARQL query",
    spellcheck: "false",
    autocapitalize: "none",
    wrap: "off",
    rows: 14,
    onkeydown: press,
    oninput: () => drafts.keep(entry().id, editor.value === asked() ? null : editor.value),
  });
  const stop = html(
    "button",
    { type: "button", hidden: true, onclick: () => finish(html("p.quiet", "Stopped.")) },
    "Stop",
  );
  const [copy, tooLong] = [copyLink(), html("span.quiet", "This query is too long for a link.")];
  const unrun = html("div.drafts");
  const form = html(
    "form",
    { onsubmit: (event) => (event.preventDefault(), submit()) },
    editor,
    html(
      "div.actions",
      html("button.primary", "Run"),
      stop,
      html(
        "span.quiet",
        `Ctrl+Enter runs it. Read-only, for ${run.timeout} s at most. Other tools can use ${location.origin}/sparql`,
      ),
    ),
  );
  const links = run.queries.map(({ name, question, lacks }) =>
    html(lacks ? "a.lacking" : "a", { href: href("/query", { named: name }) }, question, lacks && html("small", `This run has no ${lacks}.`)),
  );
  const roomy = matchMedia("(min-width: 760px)");
  const named = html(
    "details.named",
    { open: roomy.matches },
    html("summary.label", "Questions to start from"),
    html(
      "ul",
      links
        .toSorted((first, second) => first.matches(".lacking") - second.matches(".lacking"))
        .map((link) => html("li", link)),
    ),
  );

  const chosen = () => run.queries.find(({ name }) => name === one("named"));

  /** The query that this entry of the history stands for. */
  const asked = () => entry().holds ?? (one("sparql") || chosen()?.sparql);

  function press(event) {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    submit();
  }

  function submit() {
    const sparql = editor.value;
    if (!sparql.trim()) return finish(html("p.quiet", "Write a query first, or choose a question."));
    const address = withRules(href("/query", { sparql }));
    drafts.keep(entry().id, null);
    if (address.length <= LONGEST_ADDRESS) go(address);
    else go(withRules("/query"), { holds: sparql });
  }

  function finish(...children) {
    stop.hidden = true;
    results.show(children);
  }

  async function ask(sparql) {
    finish();
    stop.hidden = false;
    const drawn = results.load(
      async (signal) => table(await post("/page/query", { sparql }, signal), chosen()?.lacks),
      {
        waiting: "Asking the graph…",
        fail: (error) => problem(error, html("button", { onclick: submit }, "Try again")),
      },
    );
    if (!(await drawn)) return;
    stop.hidden = true;
    if (results.element.getBoundingClientRect().top > innerHeight * 0.75) stop.parentElement.scrollIntoView();
  }

  /** With no query in the address, the editor opens on the latest draft. */
  function bringBack(id) {
    drafts.keep(id, drafts.get(id));
    go(withRules("/query"), { replace: false });
    editor.focus();
  }

  function offerDrafts() {
    const others = [...drafts].filter(([id]) => id !== entry().id).slice(-MOST_DRAFTS);
    const offer = ([id, text]) =>
      html(
        "p",
        html("code", text.trim().slice(0, 200)),
        html("button.link", { onclick: () => bringBack(id) }, "Bring back"),
        html("button.link", { onclick: () => (drafts.keep(id, null), offerDrafts()) }, "Discard"),
      );
    fill(unrun, others.length > 0 && [html("h2.label", "Written and not run"), others.toReversed().map(offer)]);
  }

  function update() {
    const sparql = asked();
    links.forEach((link, index) => link.setAttribute("aria-current", String(run.queries[index] === chosen())));
    if (!sparql) drafts.moveLatestTo(entry().id);
    editor.value = drafts.get(entry().id) || sparql || editor.value || run.queries.find(({ lacks }) => !lacks).sparql;
    [copy.hidden, tooLong.hidden] = [!sparql || Boolean(entry().holds), !entry().holds];
    named.open &&= roomy.matches;
    offerDrafts();
    if (sparql) ask(sparql);
    else
      finish(
        html(
          "p.quiet",
          "Run this query, choose a question, or write your own. The prefixes mp:, rdf:, rdfs:, skos: and schema: are bound.",
        ),
      );
    return "Query";
  }

  const header = html("header.title", html("h1", "Ask ", html("em", "the graph")), copy, tooLong);
  const element = html("div.query", named, html("div", header, form, unrun, results.element));
  return { element, update, leave: finish };
}

function table({ header, rows, total, hints, csv }, lacks) {
  const count =
    rows.length < total ? `The first ${number(rows.length)} of ${counted(total, "row")}` : counted(total, "row");
  const kinds = header.map((_, column) => (rows.some((row) => row[column].number) ? ".figure" : ""));
  const heads = header.map((name, column) => html(`th${kinds[column]}`, { scope: "col" }, name));
  const body = rows.map((row) =>
    html(
      "tr",
      row.map(({ text }, column) => html(`td${kinds[column]}`, text)),
    ),
  );
  return [
    paragraphs("div.notice", [lacks, ...hints].filter(Boolean)),
    html(
      "header",
      html("h2.label", total ? count : "No results"),
      total > 0 && html("button", { onclick: () => download(csv) }, "Download CSV"),
    ),
    total > 0 &&
      html("div.scroller", { tabindex: 0 }, html("table", html("thead", html("tr", heads)), html("tbody", body))),
  ];
}

/** The CSV came with the table, so it has the same rows. Excel needs the byte order mark. */
function download(csv) {
  const url = URL.createObjectURL(new Blob(["\ufeff", csv], { type: "text/csv" }));
  html("a", { href: url, download: "results.csv" }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
