// The order of hits and "any of these words", as far as a collection's scheme has them.
import { byId, input, make } from "./dom.js";

/** @type {Record<string, string>} */
export const ORDERS = { newest: "newest first", oldest: "oldest first", best: "best first" };

/** @param {string} scheme */
export function offerChoices(scheme) {
  const orders = scheme === "compact" ? Object.keys(ORDERS) : scheme.startsWith("ranked") ? ["best"] : ["newest", "oldest"];
  byId("sort").replaceChildren(...orders.map((value) => Object.assign(make("option", "", ORDERS[value]), { value })));
  byId("sort").hidden = orders.length === 1;
  byId("any-choice").hidden = scheme !== "compact";
  input("any").checked = false;
}

/** The choices, as parameters of a search. */
export const chosen = () => ({
  sort: input("sort").value,
  any: String(input("any").checked),
  snippets: String(input("snippets").checked),
});

/** @param {() => void} reordered what to do when the hits or their order change */
export function enableChoices(reordered) {
  byId("sort").onchange = reordered;
  byId("any").onchange = () => {
    input("sort").value = input("any").checked ? "best" : "newest";
    reordered();
  };
}
