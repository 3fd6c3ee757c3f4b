// What the page shows lives in the address's fragment, which a reload keeps and no proxy logs.

/**
 * @typedef {{collection: string, q: string, sort: string, any: string, page: string, document: string,
 *     from: string, field: string, value: string, first: string, last: string, unindexed: string}} Place
 */

/** @type {Place} */
export const NOWHERE = {
  collection: "", q: "", sort: "", any: "", page: "", document: "", from: "", field: "", value: "", first: "", last: "", unindexed: "",
};

/** @type {(again: boolean) => void} */
let arrive = () => {};

/** @returns {Place} */
export const place = () => ({ ...NOWHERE, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) });

/** @param {Partial<Place>} changes */
const addressOf = (changes) =>
  `#${new URLSearchParams(Object.entries({ ...place(), ...changes }).filter(([key, value]) => value && key in NOWHERE))}`;

/**
 * Going where the page already is asks the gateway again.
 *
 * @param {Partial<Place>} changes
 */
export function go(changes) {
  const again = addressOf(changes) === addressOf({});
  if (!again) {
    history.pushState(null, "", addressOf(changes));
  }
  arrive(again);
}

/**
 * Corrects the address, with no step in the history.
 *
 * @param {Partial<Place>} changes
 */
export const correct = (changes) => history.replaceState(null, "", addressOf(changes));

/** @param {string} collection */
export const goToCollection = (collection) => go({ ...NOWHERE, collection, q: place().q });

export const forgetPlace = () => history.replaceState(null, "", location.pathname);

/** @param {typeof arrive} listener */
export function onArrival(listener) {
  arrive = listener;
  window.addEventListener("popstate", () => listener(false));
}
