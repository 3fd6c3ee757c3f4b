// Searching, listing and paging.
import { correct, go, place } from "./address.js";
import { get, route } from "./api.js";
import { chosen, enableChoices, ORDERS, showChoices } from "./choices.js";
import { byId, count, input, isolated, make, onSubmit, report } from "./dom.js";
import { countedFields, enableFilters, filterQuery, showFilters } from "./filters.js";
import { card } from "./hits.js";
import { showSeen } from "./seen.js";

/** @typedef {import("./api.js").Collection} Collection */
/** @typedef {import("./api.js").Hit} Hit */

const PAGE_SIZE = "10";
const QUIET_MILLIS = 700;

/** Counts the questions, so that an answer which comes after a newer question is dropped. */
let questions = 0;
let waitingTimer = 0;

const pageNumber = () => Math.max(1, Math.floor(Number(place().page)) || 1);

/** @param {{notes?: string[], suggestion?: string}} answer */
function advise({ notes = [], suggestion }) {
  const lines = notes.map((note) => make("p", "quiet", isolated(note)));
  if (suggestion) {
    const take = make("button", "", isolated(suggestion));
    take.onclick = () => {
      input("query").focus();
      go({ q: suggestion, page: "" });
    };
    lines.unshift(make("p", "", "Did you mean: ", take));
  }
  byId("advice").replaceChildren(...lines);
}

/**
 * An answer that comes quickly shows no sign of waiting. A slow one takes away the old hits, which are another query's.
 *
 * @param {string} scheme
 */
function startWaiting(scheme) {
  byId("hits").setAttribute("aria-busy", "true");
  clearTimeout(waitingTimer);
  waitingTimer = window.setTimeout(() => {
    byId("waiting-text").textContent = scheme === "compact"
      ? "Waiting for the server. The first time, the gateway downloads or rebuilds the index, which can take minutes."
      : "Waiting for the server.";
    byId("waiting").hidden = false;
    byId("hits").replaceChildren();
    byId("summary").textContent = "";
    byId("empty").hidden = byId("pages").hidden = true;
  }, QUIET_MILLIS);
}

/** @param {Hit[]} hits @param {string} summary @param {[string, string]} ifEmpty @param {boolean} more */
function render(hits, summary, [title, text], more) {
  byId("hits").replaceChildren(...hits.map(card));
  byId("hits").setAttribute("aria-busy", "false");
  clearTimeout(waitingTimer);
  byId("waiting").hidden = true;
  byId("summary").textContent = hits.length ? summary : title;
  byId("summary").classList.toggle("unseen", !hits.length);
  byId("empty").hidden = hits.length > 0;
  byId("empty-title").textContent = title;
  byId("empty-text").textContent = text;
  byId("pages").hidden = pageNumber() === 1 && !more;
  byId("page").textContent = `Page ${pageNumber()}`;
  input("previous").disabled = pageNumber() === 1;
  input("next").disabled = !more;
}

/** @param {{total: number, unindexed?: number, setAside: string[]}} answer @param {boolean} searched @param {string} scheme */
function describe({ total, unindexed, setAside }, searched, scheme) {
  return [
    searched && scheme.startsWith("ranked") ? "Best matches first" : `${count(total, searched ? "hit" : "document")}, ${ORDERS[chosen().sort]}`,
    unindexed && `${count(unindexed, "document")} could not be fully searched`,
    setAside.length && `${setAside.length} set aside as unreadable`,
  ].filter(Boolean).join(" · ");
}

/** @param {Collection} collection @param {boolean} searched @returns {[string, string]} */
function whyEmpty({ documents, readOnly, scheme }, searched) {
  if (!searched || !documents) {
    return ["This collection is empty", readOnly ? "Its documents will appear here." : "Add PDFs, office files, text or whole mailboxes."];
  }
  const inbox = !["compact", "hxt"].includes(scheme);
  return ["Nothing matches", inbox ? "An inbox finds a document only by its few keywords." : "Try fewer words or filters, or a word's start, as in pipe*."];
}

/** @param {Collection} collection */
function question(collection) {
  const { q } = place();
  const paging = { limit: PAGE_SIZE, page: String(pageNumber()), sort: chosen().sort };
  if (collection.scheme === "compact") {
    return route(collection, "search", { ...paging, ...chosen(), q: q || "*", filter: filterQuery(), countBy: countedFields(), trace: "true" });
  }
  return q ? route(collection, "search", { ...paging, ...chosen(), q, trace: "true" }) : route(collection, "documents", paging);
}

/**
 * Shows the hits that the address asks for.
 *
 * @param {Collection} collection
 */
export async function showHits(collection) {
  const asked = ++questions;
  const { scheme } = collection;
  const searched = Boolean(place().q || (scheme === "compact" && filterQuery()));
  showChoices(scheme);
  advise({});
  startWaiting(scheme);
  try {
    const answer = await get(question(collection));
    const hits = answer.hits ?? answer.documents;
    if (asked !== questions) {
      return;
    } else if (pageNumber() > 1 && !hits.length) {
      correct({ page: String(Math.min(pageNumber() - 1, Math.ceil(answer.total / Number(PAGE_SIZE))) || "") });
      await showHits(collection);
      return;
    }
    report("notice");
    render(hits, describe(answer, searched, scheme), whyEmpty(collection, searched), answer.more);
    advise(answer);
    showFilters(scheme === "compact" ? answer.counts : undefined, hits);
    showSeen(scheme, answer.requests ?? []);
  } catch (failure) {
    if (asked === questions) {
      render([], "", ["That did not work", failure instanceof Error ? failure.message : ""], false);
      showFilters(undefined, []);
      showSeen(scheme, []);
    }
  }
}

export function enableSearch() {
  onSubmit("search", () => go({ q: input("query").value.trim(), page: "" }));
  byId("query").addEventListener("input", () => input("query").value === "" && go({ q: "", page: "" }));
  enableChoices();
  enableFilters();
  for (const [id, step] of /** @type {const} */ ([["previous", -1], ["next", 1]])) {
    byId(id).onclick = () => {
      go({ page: pageNumber() + step > 1 ? String(pageNumber() + step) : "" });
      byId("hits").focus();
    };
  }
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && !(event.target instanceof HTMLInputElement) && !document.querySelector("dialog[open]")) {
      event.preventDefault();
      input("query").select();
    }
  });
}
