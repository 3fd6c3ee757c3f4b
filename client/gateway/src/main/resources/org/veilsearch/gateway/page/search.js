// Searching, listing and paging.
import { get, route } from "./api.js";
import { chosen, enableChoices, offerChoices, ORDERS } from "./choices.js";
import { byId, count, day, input, isolated, make, onSubmit, size } from "./dom.js";
import { showSeen } from "./seen.js";

/** @typedef {import("./api.js").Hit} Hit */

const PAGE_SIZE = "10";
const QUIET_MILLIS = 700;

/** @type {() => import("./api.js").Collection} */
let current;
/** @type {(hit: Hit) => void} */
let open;
let shown = { query: "", page: 1 };
let waitingTimer = 0;

/** @param {import("./api.js").Snippet} snippet */
function highlighted({ text, highlights }) {
  const line = make("p", "snippet");
  let done = 0;
  for (const { start, end } of highlights) {
    line.append(text.slice(done, start), make("mark", "", text.slice(start, end)));
    done = end;
  }
  line.append(text.slice(done));
  return line;
}

/** @param {Hit} hit */
function card(hit) {
  const title = Object.assign(make("button", "", isolated(hit.title || hit.name)), { onclick: () => open(hit) });
  const facts = [
    hit.title && hit.name,
    day(hit.date),
    size(hit.size),
    hit.score !== undefined && `score ${hit.score}`,
    hit.invitation && `sent by ${hit.invitation}`,
    hit.textProblem && `not fully searchable: ${hit.textProblem}`,
  ].flatMap((fact) => (fact ? [" · ", isolated(fact)] : []));
  return make("li", "", title, make("p", "quiet", ...facts.slice(1)), hit.snippet?.text ? highlighted(hit.snippet) : "");
}

/** @param {{notes?: string[], suggestion?: string}} answer */
function advise({ notes = [], suggestion }) {
  const lines = notes.map((note) => make("p", "quiet", isolated(note)));
  if (suggestion) {
    const take = make("button", "", isolated(suggestion));
    take.onclick = () => {
      input("query").value = suggestion;
      input("query").focus();
      show(suggestion, 1);
    };
    lines.unshift(make("p", "", "Did you mean: ", take));
  }
  byId("advice").replaceChildren(...lines);
}

/**
 * An answer that comes quickly shows no sign of waiting.
 *
 * @param {string} scheme
 */
function startWaiting(scheme) {
  byId("hits").setAttribute("aria-busy", "true");
  clearTimeout(waitingTimer);
  waitingTimer = window.setTimeout(() => {
    byId("waiting-text").textContent = scheme === "compact"
      ? "Getting the index ready. The first time, the gateway downloads or rebuilds it, which can take minutes."
      : "Waiting for the server.";
    byId("waiting").hidden = false;
  }, QUIET_MILLIS);
}

function stopWaiting() {
  byId("hits").setAttribute("aria-busy", "false");
  clearTimeout(waitingTimer);
  byId("waiting").hidden = true;
}

/** @param {Hit[]} hits @param {string} summary @param {[string, string]} ifEmpty @param {boolean} more */
function render(hits, summary, [title, text], more) {
  byId("hits").replaceChildren(...hits.map(card));
  stopWaiting();
  byId("summary").textContent = hits.length ? summary : title;
  byId("summary").classList.toggle("unseen", !hits.length);
  byId("empty").hidden = hits.length > 0;
  byId("empty-title").textContent = title;
  byId("empty-text").textContent = text;
  byId("pages").hidden = shown.page === 1 && !more;
  byId("page").textContent = `Page ${shown.page}`;
  input("previous").disabled = shown.page === 1;
  input("next").disabled = !more;
}

/** @param {{total: number, unindexed: number, setAside: string[]}} answer @param {string} scheme */
function describe({ total, unindexed, setAside }, scheme) {
  return [
    scheme.startsWith("ranked") ? "Best matches first" : `${count(total, "hit")}, ${ORDERS[chosen().sort]}`,
    unindexed && `${count(unindexed, "document")} could not be fully searched`,
    setAside.length && `${setAside.length} set aside as unreadable`,
  ].filter(Boolean).join(" · ");
}

/**
 * An answer that comes after a newer question is dropped.
 *
 * @param {string} query
 * @param {number} page
 */
async function show(query, page) {
  const asked = (shown = { query, page });
  const collection = current();
  const paging = { limit: PAGE_SIZE, page: String(page) };
  const searching = { ...paging, ...chosen(), q: query, trace: "true" };
  advise({});
  startWaiting(collection.scheme);
  try {
    const answer = await get(query ? route(collection, "search", searching) : route(collection, "documents", paging));
    if (asked !== shown) {
      return;
    } else if (page > 1 && !(answer.hits ?? answer.documents).length) {
      await show(query, page - 1);
    } else if (query) {
      const inbox = !["compact", "hxt"].includes(collection.scheme);
      const hint = inbox ? "An inbox finds a document only by its few keywords." : "Try fewer words, or a word's start, as in pipe*.";
      render(answer.hits, describe(answer, collection.scheme), ["Nothing matches", hint], answer.more);
      advise(answer);
      showSeen(collection.scheme, answer.requests);
    } else {
      const hint = collection.readOnly ? "Its documents will appear here." : "Add PDFs, office files, text or whole mailboxes.";
      render(answer.documents, `${count(answer.total, "document")}, newest first`, ["This collection is empty", hint], answer.more);
    }
  } catch (failure) {
    if (asked === shown) {
      render([], "", ["That did not work", failure instanceof Error ? failure.message : ""], false);
    }
  }
}

export function showCollection() {
  offerChoices(current().scheme);
  showSeen(current().scheme, []);
  show(input("query").value.trim(), 1);
}

export const showPageAgain = () => show(shown.query, shown.page);

/** @param {typeof current} collection @param {typeof open} opener */
export function enableSearch(collection, opener) {
  current = collection;
  open = opener;
  onSubmit("search", () => show(input("query").value.trim(), 1));
  byId("query").addEventListener("input", () => input("query").value === "" && show("", 1));
  enableChoices(() => show(input("query").value.trim(), 1));
  byId("snippets").onchange = showPageAgain;
  for (const [id, step] of /** @type {const} */ ([["previous", -1], ["next", 1]])) {
    byId(id).onclick = () => show(shown.query, shown.page + step).then(() => byId("hits").querySelector("button")?.focus());
  }
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && !(event.target instanceof HTMLInputElement) && !document.querySelector("dialog[open]")) {
      event.preventDefault();
      input("query").select();
    }
  });
}
