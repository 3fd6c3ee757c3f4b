// Narrowing a compact collection's hits by sender, by a field and by months, each with its counts.
import { go, place } from "./address.js";
import { byId, count, input, isolated, make } from "./dom.js";

/** @typedef {Record<string, Record<string, number>>} Counts */

const SHOWN_VALUES = 6;
const MOST_BARS = 60;

/** These have a filter of their own, or a different value in nearly every document. */
const NOT_OFFERED = ["from", "message_id", "thread", "arrived"];

/**
 * A value with a quote cannot be spelt in a query.
 *
 * @param {string} value
 */
const isSpellable = (value) => !/["“”„«»]/.test(value);

/** @param {string} period a year or a month */
function following(period) {
  const [year, month] = period.split("-").map(Number);
  return month && month < 12 ? `${year}-${String(month + 1).padStart(2, "0")}` : `${year + 1}${month ? "-01" : ""}`;
}

/** The filters of the address, as a query. */
export function filterQuery() {
  const { from, field, value, first, last } = place();
  return [from && `from:"${from}"`, field && value && `${field}:"${value}"`, first && `after:${first}`, last && `before:${following(last)}`]
    .filter(Boolean)
    .join(" ");
}

export const countedFields = () => ["from", "month", place().field].filter(Boolean).join(",");

/** @param {string} id @param {Record<string, number>} counts @param {"from"|"value"} key */
function showValues(id, counts, key) {
  const rows = Object.entries(counts)
    .filter(([value]) => isSpellable(value))
    .sort((one, other) => other[1] - one[1])
    .slice(0, SHOWN_VALUES)
    .map(([value, hits]) => {
      const button = make("button", "", isolated(value), make("span", "quiet", hits.toLocaleString("en")));
      button.onclick = () => go({ [key]: value, page: "" });
      return make("li", "", button);
    });
  byId(id).replaceChildren(...rows);
}

/**
 * A bar for each month, or for each year if the months are too many. Shift makes a range of two bars.
 *
 * @param {Record<string, number>} byMonth
 */
function showHistogram(byMonth) {
  const months = Object.keys(byMonth).filter((month) => /^[1-8]\d{3}-\d\d$/.test(month)).sort();
  /** @param {number} length */
  const periodsOf = (length) => {
    const periods = months.slice(0, 1).map((month) => month.slice(0, length));
    while (periods.length && periods[periods.length - 1] < months[months.length - 1].slice(0, length)) {
      periods.push(following(periods[periods.length - 1]));
    }
    return periods;
  };
  /** @param {string} period */
  const hitsIn = (period) => months.filter((month) => month.startsWith(period)).reduce((sum, month) => sum + byMonth[month], 0);
  const periods = periodsOf(7).length <= MOST_BARS ? periodsOf(7) : periodsOf(4).filter(hitsIn);
  const most = Math.max(...periods.map(hitsIn));
  let anchor = "";
  const bars = periods.map((period) => {
    const bar = make("span", "");
    bar.style.height = `${(100 * hitsIn(period)) / most}%`;
    const button = Object.assign(make("button", "", bar), { title: `${period}: ${count(hitsIn(period), "hit")}`, disabled: !hitsIn(period) });
    button.setAttribute("aria-label", button.title);
    button.onclick = (event) => {
      if (event.shiftKey && !anchor) {
        anchor = period;
        button.className = "anchor";
      } else {
        const [first, last] = [anchor || period, period].sort();
        go({ first, last, page: "" });
      }
    };
    return button;
  });
  byId("months").replaceChildren(...bars);
  byId("span").replaceChildren(make("span", "", periods[0] ?? ""), make("span", "", periods.length > 1 ? periods[periods.length - 1] : ""));
}

function showActive() {
  const { from, field, value, first, last } = place();
  /** @type {[string, Partial<import("./address.js").Place>][]} */
  const filters = [
    [from && `from ${from}`, { from: "" }],
    [field && value && `${field}: ${value}`, { value: "" }],
    [first && (first === last ? first : `${first} to ${last}`), { first: "", last: "" }],
  ];
  const chips = filters.filter(([label]) => label).map(([label, without]) => {
    const chip = make("button", "", isolated(label), " ×");
    chip.setAttribute("aria-label", `Remove the filter ${label}`);
    chip.onclick = () => go({ ...without, page: "" });
    return chip;
  });
  byId("active").replaceChildren(...chips);
}

/** @param {Counts|undefined} counts absent where the scheme cannot count @param {import("./api.js").Hit[]} hits */
export function showFilters(counts, hits) {
  const { field } = place();
  showActive();
  byId("filters").hidden = !counts || !hits.length;
  showHistogram(counts?.month ?? {});
  showValues("senders", counts?.from ?? {}, "from");
  byId("by-sender").hidden = !byId("senders").children.length;
  const fields = new Set([field, ...hits.flatMap((hit) => Object.keys(hit.fields))].filter((name) => name && !NOT_OFFERED.includes(name)));
  const options = [...fields].sort().map((value) => Object.assign(make("option", "", value), { value, selected: value === field }));
  byId("field").replaceChildren(Object.assign(make("option", "", "Choose a field"), { value: "" }), ...options);
  byId("by-field").hidden = !fields.size;
  showValues("values", counts?.[field] ?? {}, "value");
}

export function enableFilters() {
  byId("field").onchange = () => go({ field: input("field").value, value: "" });
}
