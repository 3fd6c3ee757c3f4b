// Searching, listing and paging.
import { correct, go, place } from "./address.js";
import { call, isOutage, read } from "./api.js";
import { chosen, enableChoices, showChoices } from "./choices.js";
import { button, byId, count, figure, input, isolated, isShortcut, make, onSubmit } from "./dom.js";
import { countedFields, enableFilters, filterParameters, isFiltered, showActiveFilters, showFilters } from "./filters.js";
import { card } from "./hits.js";
import { showNeighbours } from "./reader.js";
import { showSeen, showUnseen } from "./seen.js";
import { offerToSelect } from "./selection.js";

/** @typedef {import("./api.js").Collection} Collection */
/** @typedef {import("./api.js").Hit} Hit */
/** @typedef {{rest: string, parameters: import("./api.js").Parameters, searched: boolean}} Question */

const PAGE_SIZE = 10;
const QUIET_MILLIS = 700;
const DOUBT_MILLIS = 3000;

/** Counts the questions, so that an answer which comes after a newer question is dropped. */
let questions = 0;

/** @type {number[]} */
let waitingTimers = [];

/** Gives up a question that has been slow, since a browser has only a few connections. */
let abandon = () => {};

const pageNumber = () => Math.min(1e8, Math.max(1, Math.floor(Number(place().page)) || 1));

/** @param {{notes?: string[], suggestion?: string}} answer */
function advise({ notes = [], suggestion }) {
  const lines = notes.map((note) => make("p", "quiet", isolated(note)));
  if (suggestion) {
    lines.unshift(make("p", "", "Did you mean ", button("link", isolated(suggestion), () => go({ q: suggestion, page: "" })), "?"));
  }
  byId("advice").replaceChildren(...lines);
}

/**
 * An answer that comes quickly shows no sign of waiting. A slow one takes away the old hits, which are another query's.
 *
 * @param {string} scheme
 */
function startWaiting(scheme) {
  const controller = new AbortController();
  const asked = questions;
  abandon();
  waitingTimers.forEach(clearTimeout);
  byId("results").setAttribute("aria-busy", "true");
  const showWaiting = () => {
    abandon = () => controller.abort();
    byId("waiting-text").textContent = scheme === "compact"
      ? "Waiting for the server. The first time, the gateway downloads or rebuilds the index, which can take minutes."
      : "Waiting for the server.";
    byId("waiting").hidden = false;
    byId("results").setAttribute("aria-busy", "false");
    byId("hits").replaceChildren();
    byId("above").hidden = byId("selection").hidden = byId("empty").hidden = byId("pages").hidden = true;
    showFilters({}, []);
    showUnseen("The search is under way.");
  };
  const checkHealth = () =>
    call("Checking the server", "GET", "health").catch(() => {
      if (asked === questions) {
        byId("waiting-text").textContent = "The server is not answering. The search goes on as soon as it does.";
      }
    });
  waitingTimers = [window.setTimeout(showWaiting, QUIET_MILLIS), window.setTimeout(checkHealth, DOUBT_MILLIS)];
  return controller.signal;
}

/** @param {Hit[]} hits @param {(Node|string)[]} summary @param {[string, string]} ifEmpty @param {boolean} more */
function render(hits, summary, [title, text], more) {
  waitingTimers.forEach(clearTimeout);
  abandon = () => {};
  byId("hits").replaceChildren(...hits.map(card));
  byId("results").setAttribute("aria-busy", "false");
  byId("waiting").hidden = byId("search-again").hidden = true;
  byId("above").hidden = false;
  byId("summary").replaceChildren(...summary);
  byId("select-page").hidden = byId("sort").hidden = !hits.length;
  byId("empty").hidden = hits.length > 0;
  byId("empty-title").textContent = title;
  byId("empty-text").textContent = text;
  byId("pages").hidden = !hits.length || (pageNumber() === 1 && !more);
  input("previous").disabled = pageNumber() === 1;
  input("next").disabled = !more;
  showNeighbours(hits.map((hit) => hit.id));
}

/** @param {{total: number, unindexed?: number, setAside: string[]}} answer @param {string} noun @param {boolean} counted */
function describe({ total, unindexed, setAside }, noun, counted) {
  const showUnindexed = () => go({ unindexed: "true", page: "" });
  return [
    make("strong", "", counted ? count(total, noun) : "The best matches"),
    ...(unindexed ? [" · ", button("link", `${count(unindexed, "document")} could not be fully searched`, showUnindexed)] : []),
    setAside.length ? ` · ${figure(setAside.length)} set aside as unreadable` : "",
  ];
}

/** @param {Collection} collection @param {boolean} searched @returns {[string, string]} */
function whyEmpty(collection, searched) {
  if (place().unindexed) {
    return ["Every document can be searched", "None has text that could not be read."];
  } else if (!searched || !collection.documents) {
    const advice = "Drop PDFs, office files, text, mailboxes or a whole folder here. They are encrypted before they reach the server.";
    return ["This collection is empty", collection.readOnly ? "Its documents will appear here." : advice];
  }
  const advice = "Try fewer words or filters, or a word's start, as in pipe*.";
  return ["Nothing matches", collection.scheme.startsWith("ranked") ? "A ranked inbox finds a document only by its few keywords." : advice];
}

/** @param {Collection} collection @returns {Question} which documents the address means, in no order */
function question({ scheme }) {
  const { q, unindexed } = place();
  if (unindexed || (!q && scheme !== "compact")) {
    return { rest: "documents", parameters: { unindexed: String(Boolean(unindexed)) }, searched: false };
  }
  const filters = scheme === "compact" ? filterParameters() : {};
  return { rest: "search", parameters: { q: q || "*", any: chosen().any, ...filters }, searched: Boolean(q) || isFiltered() };
}

/**
 * Shows the hits that the address asks for.
 *
 * @param {Collection} collection
 */
export async function showHits(collection) {
  const asked = ++questions;
  const { scheme } = collection;
  showChoices(collection);
  showActiveFilters(collection);
  advise({});
  const wanted = question(collection);
  const { sort, snippets } = chosen();
  const parameters = {
    ...wanted.parameters,
    ...(wanted.rest === "search" ? { snippets, trace: "true", countBy: scheme === "compact" ? countedFields() : [] } : {}),
    sort,
    limit: String(PAGE_SIZE),
    page: String(pageNumber()),
  };
  const purpose = place().q && wanted.searched ? `Search for ${place().q}` : "Listing documents";
  try {
    const answer = await read(purpose, collection, wanted.rest, parameters, startWaiting(scheme));
    const hits = answer.hits ?? answer.documents;
    const pages = Math.ceil(answer.total / PAGE_SIZE);
    if (asked !== questions) {
      return;
    } else if (pageNumber() > 1 && !hits.length) {
      correct({ page: String(Math.min(pageNumber() - 1, pages) || "") });
      await showHits(collection);
      return;
    }
    // A ranked search counts only to the end of its page.
    const counted = !(wanted.searched && scheme.startsWith("ranked") && answer.more);
    render(hits, describe(answer, wanted.searched ? "hit" : "document", counted), whyEmpty(collection, wanted.searched), answer.more);
    byId("page").textContent = `Page ${figure(pageNumber())}${counted ? ` of ${figure(pages)}` : ""}`;
    advise(answer);
    showFilters(answer.counts ?? {}, hits);
    offerToSelect(collection, wanted, counted ? answer.total : 0);
    if (answer.requests) {
      showSeen(scheme, answer.requests);
    } else {
      showUnseen("Search, and this shows each request that went to the server, and what it could learn from them.");
    }
  } catch (failure) {
    if (asked !== questions) {
      return;
    }
    const title = isOutage(failure) ? "The search did not get through" : "That cannot be searched for";
    render([], [make("span", "unseen", title)], [title, failure instanceof Error ? failure.message : ""], false);
    byId("search-again").hidden = !isOutage(failure);
    byId("selection").hidden = true;
    showFilters({}, []);
    showUnseen("This search gave no result. The list below counts the requests that the server answered for it.");
  }
  // The control that asked, such as a filter, may be gone.
  if (document.activeElement === document.body) {
    byId("summary").focus({ preventScroll: true });
  }
}

export function enableSearch() {
  const search = () => go({ q: input("query").value.trim(), page: "", unindexed: "" });
  onSubmit("search", search);
  byId("query").addEventListener("search", () => !input("query").value && place().q && search());
  byId("search-again").onclick = () => go({});
  byId("show-help").onclick = () => {
    byId("help").hidden = !byId("help").hidden;
    byId("show-help").setAttribute("aria-expanded", String(!byId("help").hidden));
  };
  enableChoices();
  enableFilters();
  for (const [id, step] of /** @type {const} */ ([["previous", -1], ["next", 1]])) {
    byId(id).onclick = () => {
      byId("summary").focus();
      go({ page: pageNumber() + step > 1 ? String(pageNumber() + step) : "" });
    };
  }
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && isShortcut(event) && !document.querySelector("dialog[open]")) {
      event.preventDefault();
      input("query").focus();
      input("query").select();
    }
  });
}
