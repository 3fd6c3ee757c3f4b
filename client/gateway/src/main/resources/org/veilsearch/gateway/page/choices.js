// The order of hits and "any of these words", as far as a collection's scheme has them.
import { go, place } from "./address.js";
import { byId, input, make } from "./dom.js";

/** @type {Record<string, string>} */
const ORDERS = { best: "Best first", newest: "Newest first", oldest: "Oldest first" };

let shownCollection = "";

/**
 * Sets the controls as the address says. Without words to rank by, the best are the newest.
 *
 * @param {import("./api.js").Collection} collection
 */
export function showChoices({ name, scheme }) {
  if (name !== shownCollection) {
    shownCollection = name;
    // In hxt, snippets would show the server which documents are on the page.
    input("snippets").checked = scheme !== "hxt";
  }
  const { q, sort, any, unindexed } = place();
  const byDate = ["newest", "oldest"];
  const orders = !q || unindexed ? byDate : scheme === "compact" ? ["best", ...byDate] : scheme.startsWith("ranked") ? ["best"] : byDate;
  byId("sort").replaceChildren(...orders.map((value) => Object.assign(make("option", "", ORDERS[value]), { value, selected: value === sort })));
  input("sort").disabled = orders.length === 1;
  byId("any-choice").hidden = scheme !== "compact";
  input("any").checked = scheme === "compact" && Boolean(any);
}

/** The choices, as parameters of a search. */
export const chosen = () => ({
  sort: input("sort").value,
  any: String(input("any").checked && Boolean(place().q)),
  snippets: String(input("snippets").checked),
});

export function enableChoices() {
  byId("sort").onchange = () => go({ sort: input("sort").value, page: "" });
  byId("any").onchange = () => go({ q: input("query").value.trim(), any: input("any").checked ? "true" : "", page: "", unindexed: "" });
  byId("snippets").onchange = () => go({});
}
