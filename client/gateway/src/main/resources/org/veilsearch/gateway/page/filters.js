// Narrowing a compact collection's hits by sender, year and field, each with its counts.
import { go, place } from "./address.js";
import { button, byId, figure, input, isolated, make } from "./dom.js";
import { enableHistogram, following, monthsOf, periodName, showHistogram, sumsBy } from "./histogram.js";

/** @typedef {import("./address.js").Place} Place */

const FEW_VALUES = 7;
const MORE_VALUES = 25;

/** These have a filter of their own, or a different value in nearly every document. */
const NOT_OFFERED = ["from", "message_id", "thread", "arrived"];

/** No route lists a collection's fields, so these are the ones that its hits have shown. */
let known = { collection: "", fields: new Set([""]) };

/** The filters of the address, as parameters of a search. */
export function filterParameters() {
  const { from, field, value, first, last } = place();
  return {
    field: [from && `from=${from}`, field && value && `${field}=${value}`].filter(Boolean),
    filter: [first && `after:${first}`, last && `before:${following(last)}`].filter(Boolean).join(" "),
  };
}

export const isFiltered = () => Boolean(filterParameters().field.length || filterParameters().filter);

export const countedFields = () => ["from", "month", place().field].filter(Boolean);

/** @param {string} id @param {[string, number][]} counts @param {(value: string) => Partial<Place>} choose @param {number} [shown] */
function showValues(id, counts, choose, shown = FEW_VALUES) {
  const rows = counts.slice(0, shown).map(([value, hits]) => {
    const row = button("", isolated(value), () => go({ ...choose(value), page: "" }));
    row.append(make("span", "quiet", figure(hits)));
    row.title = value;
    return make("li", "", row);
  });
  const showMore = () => {
    showValues(id, counts, choose, shown + MORE_VALUES);
    byId(id).children[shown].querySelector("button")?.focus();
  };
  byId(id).replaceChildren(...rows, counts.length > shown ? make("li", "", button("link", "More", showMore)) : "");
}

/** @param {Record<string, number>} [counts] */
const commonestFirst = (counts = {}) => Object.entries(counts).sort((one, other) => other[1] - one[1]);

/** @param {import("./api.js").Collection} collection */
export function showActiveFilters({ name, scheme }) {
  const { from, field, value, first, last, unindexed } = place();
  known = known.collection === name ? known : { collection: name, fields: new Set() };
  byId("filters").hidden = scheme !== "compact";
  byId("work").classList.toggle("filtering", scheme === "compact");
  /** @type {[string, Partial<Place>][]} */
  const filters = unindexed ? [["All that could not be fully searched", { unindexed: "" }]] : [
    [from && `From ${from}`, { from: "" }],
    [field && value && `${field}: ${value}`, { value: "" }],
    [first && last && [...new Set([first, last])].map(periodName).join(" to "), { first: "", last: "" }],
  ];
  const chips = filters.filter(([label]) => label).map(([label, without]) => {
    const chip = button("small", isolated(label), () => go({ ...without, page: "" }));
    chip.setAttribute("aria-label", `${label}: remove this filter`);
    return chip;
  });
  byId("active").replaceChildren(...chips);
}

/** @param {Record<string, Record<string, number>>} counts @param {import("./api.js").Hit[]} hits */
export function showFilters(counts, hits) {
  const { field } = place();
  const months = monthsOf(counts.month ?? {});
  showHistogram(months);
  showValues("senders", commonestFirst(counts.from), (from) => ({ from }));
  showValues("years", [...sumsBy(months, 4)].reverse(), (year) => ({ first: year, last: year }));
  showValues("values", commonestFirst(counts[field]), (value) => ({ value }));
  [field, ...hits.flatMap((hit) => Object.keys(hit.fields))].forEach((name) => known.fields.add(name));
  const fields = [...known.fields].filter((name) => name && !NOT_OFFERED.includes(name)).sort();
  const options = fields.map((value) => Object.assign(make("option", "", value), { value, selected: value === field }));
  byId("field").replaceChildren(Object.assign(make("option", "", "Choose a field"), { value: "" }), ...options);
  byId("by-sender").hidden = !byId("senders").children.length;
  byId("by-year").hidden = !months.length;
  byId("by-field").hidden = !fields.length || !months.length;
  byId("no-filters").hidden = months.length > 0;
}

export function enableFilters() {
  // On a phone the filters stand above the hits, and so start folded.
  const wide = matchMedia("(min-width: 52rem)");
  const fold = () => byId("filters").toggleAttribute("open", wide.matches);
  wide.addEventListener("change", fold);
  fold();
  byId("field").onchange = () => go({ field: input("field").value, value: "" });
  enableHistogram();
}
