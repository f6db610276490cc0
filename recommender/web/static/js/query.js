// Query: a SPARQL editor with the named queries. Rows never pass for those of a text that has not been run.

import { LONGEST_ADDRESS, entry, go, href, one, refresh, withRules } from "./address.js";
import { copyLink, fill, html, problem } from "./dom.js";
import { Drafts } from "./query/drafts.js";
import { resultTable } from "./query/table.js";
import { Region, post } from "./server.js";

const [MOST_DRAFTS, DRAFT_START] = [5, 200];
const INVITATION =
  "Run this query, choose a question, or write your own. The prefixes mp:, rdf:, rdfs:, skos: and schema: are bound.";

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
    oninput: type,
  });
  const stop = html("button", { type: "button", hidden: true, onclick: () => finish("Stopped.") }, "Stop");
  const [copy, tooLong] = [copyLink(), html("span.quiet", "This query is too long for a link.")];
  const edited = html(
    "div.notice.edited",
    html("p", "This text has not been run.", html("span", " The rows below are those of the query before it.")),
    html("button.link", { onclick: () => (drafts.setAside(entry().id), refresh()) }, "Back to the query that was run"),
  );
  const unrun = html("div.drafts");
  const terms = `Ctrl+Enter runs it. Read-only, for ${run.timeout} s at most. Other tools can use ${location.origin}/sparql`;
  const form = html(
    "form",
    { onsubmit: (event) => (event.preventDefault(), submit()) },
    editor,
    html("div.actions", html("button.primary", "Run"), stop, html("span.quiet", terms)),
  );

  const chosen = () => run.queries.find(({ name }) => name === one("named"));

  /** The query that this entry of the history stands for, with the line ends that the editor gives it. */
  const asked = () => (entry().holds ?? (one("sparql") || chosen()?.sparql))?.replace(/\r\n?/g, "\n");

  const named = namedQueries(run.queries, (query) => query === chosen() && drafts.setAside(entry().id));

  function press(event) {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    submit();
  }

  function type() {
    drafts.keep(entry().id, editor.value === asked() ? null : editor.value);
    noteText();
  }

  /** The link, the rows and their CSV belong to the query that was asked, so they give way when the text differs. */
  function noteText() {
    const isAsked = editor.value === asked();
    drafts.latest = editor.value;
    edited.hidden = isAsked || !asked();
    results.element.classList.toggle("outdated", !isAsked);
    copy.hidden = !isAsked || Boolean(entry().holds);
    tooLong.hidden = !isAsked || !entry().holds;
  }

  function submit() {
    const sparql = editor.value;
    if (!sparql.trim()) return finish("Write a query first, or choose a question.");
    const address = withRules(href("/query", { sparql }));
    drafts.keep(entry().id, null);
    if (address.length <= LONGEST_ADDRESS) go(address);
    else go(withRules("/query"), { holds: sparql });
  }

  function finish(remark) {
    stop.hidden = true;
    results.show(remark && html("p.quiet", remark));
  }

  function ask(sparql) {
    finish();
    stop.hidden = false;
    results.load(async (signal) => resultTable(await post("/page/query", { sparql }, signal), chosen()?.lacks), {
      waiting: "Asking the graph…",
      fail: (error) => problem(error, html("button", { onclick: submit }, "Try again")),
      done() {
        stop.hidden = true;
        if (results.element.getBoundingClientRect().top > innerHeight * 0.75) stop.parentElement.scrollIntoView();
      },
    });
  }

  function bringBack(text) {
    drafts.latest = text;
    go(withRules("/query"), { replace: false });
    editor.focus();
  }

  function offerDrafts() {
    const others = drafts.apartFrom(entry().id).slice(0, MOST_DRAFTS);
    const offer = ([id, text]) =>
      html(
        "p",
        html("code", text.trim().slice(0, DRAFT_START)),
        html("button.link", { onclick: () => bringBack(text) }, "Bring back"),
        html("button.link", { onclick: () => (drafts.keep(id, null), offerDrafts()) }, "Discard"),
      );
    fill(unrun, others.length > 0 && [html("h2.label", "Written and not run"), others.map(offer)]);
  }

  /** With no query in the address, the editor opens as she left it. */
  function update() {
    const [sparql, { id }] = [asked(), entry()];
    if (!sparql) drafts.resumeIn(id);
    editor.value = drafts.of(id) || sparql || drafts.latest || run.queries.find(({ lacks }) => !lacks).sparql;
    noteText();
    named.mark(chosen());
    offerDrafts();
    if (!sparql) finish(INVITATION);
    else if (drafts.of(id)) finish();
    else ask(sparql);
    return "Query";
  }

  const header = html("header.title", html("h1", "Ask ", html("em", "the graph")), copy, tooLong);
  const element = html("div.query", named.element, html("div", header, form, unrun, edited, results.element));
  return { element, update, leave: finish };
}

/** Those that the run can answer come first. `onChoice(query)` is called before its link is followed. */
function namedQueries(queries, onChoice) {
  const roomy = matchMedia("(min-width: 760px)");
  const ordered = queries.toSorted((first, second) => Boolean(first.lacks) - Boolean(second.lacks));
  const links = ordered.map((query) =>
    html(
      query.lacks ? "a.lacking" : "a",
      { href: href("/query", { named: query.name }), onclick: () => onChoice(query) },
      query.question,
      query.lacks && html("small", query.lacks),
    ),
  );
  const items = links.map((link) => html("li", link));
  const summary = html("summary.label", "Questions to start from");
  const element = html("details.named", { open: roomy.matches }, summary, html("ul", items));

  function mark(chosen) {
    links.forEach((link, index) => link.setAttribute("aria-current", String(ordered[index] === chosen)));
    element.open &&= roomy.matches;
  }

  return { element, mark };
}
