// The hits by month, as bars that choose a range. A period is a month such as 2001-05, or a year.
import { go } from "./address.js";
import { byId, count, figure, make } from "./dom.js";

/** @typedef {[string, number][]} Months how many hits each month has, in order */

const MOST_BARS = 48;
const FEWEST_MONTHS = 12;

/** Real mail has a few absurd dates. They are left to the list of years, if this share of the hits fits the bars without them. */
const SHARE_TO_SHOW = 0.95;

const MONTH_NAMES = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/** @type {string[]} */
let periods = [];

/** The bar at which a range was started, or -1. */
let anchor = -1;

/** @param {string} period */
export function following(period) {
  const [year, month] = period.split("-").map(Number);
  return month < 12
    ? `${period.slice(0, 4)}-${String(month + 1).padStart(2, "0")}`
    : `${String(year + 1).padStart(4, "0")}${month ? "-01" : ""}`;
}

/** @param {string} period */
export const periodName = (period) => [MONTH_NAMES[Number(period.slice(5)) - 1], period.slice(0, 4)].filter(Boolean).join(" ");

/** @param {Record<string, number>} counts @returns {Months} */
export const monthsOf = (counts) => Object.entries(counts).filter(([month]) => /^[0-8]\d{3}-\d\d$/.test(month)).sort();

/** @param {Months} months @param {number} length of a period: 7 for months, and 4 for years */
export function sumsBy(months, length) {
  /** @type {Map<string, number>} */
  const sums = new Map();
  months.forEach(([month, hits]) => sums.set(month.slice(0, length), (sums.get(month.slice(0, length)) ?? 0) + hits));
  return sums;
}

/** @param {Map<string, number>} sums @param {string[]} run */
const hitsIn = (sums, run) => run.reduce((sum, period) => sum + (sums.get(period) ?? 0), 0);

/**
 * The run of periods that fits the bars and has the most hits.
 *
 * @param {Map<string, number>} sums
 */
function fullestRun(sums) {
  /** @type {string[]} */
  let best = [];
  for (const start of sums.keys()) {
    const run = [start];
    while (run.length < MOST_BARS) {
      run.push(following(run[run.length - 1]));
    }
    best = hitsIn(sums, run) > hitsIn(sums, best) ? run : best;
  }
  return best.slice(0, best.map((period) => sums.has(period)).lastIndexOf(true) + 1);
}

const bars = () => /** @type {HTMLElement[]} */ ([...byId("months").children]);

/** @param {number} end */
const showRange = (end) =>
  bars().forEach((bar, i) => bar.classList.toggle("chosen", anchor >= 0 && i >= Math.min(anchor, end) && i <= Math.max(anchor, end)));

/** @param {number} end */
function choose(end) {
  const [first, last] = [periods[anchor < 0 ? end : anchor], periods[end]].sort();
  anchor = -1;
  go({ first, last, page: "" });
}

/** @param {Months} months */
export function showHistogram(months) {
  const total = months.reduce((sum, [, hits]) => sum + hits, 0);
  const byMonth = sumsBy(months, 7);
  const sums = hitsIn(byMonth, fullestRun(byMonth)) >= SHARE_TO_SHOW * total ? byMonth : sumsBy(months, 4);
  periods = fullestRun(sums);
  anchor = -1;
  byId("histogram").hidden = periods.length < 2;
  while (sums === byMonth && periods.length > 1 && periods.length < FEWEST_MONTHS) {
    periods.push(following(periods[periods.length - 1]));
  }
  const most = Math.max(...periods.map((period) => sums.get(period) ?? 0));
  byId("months").replaceChildren(...periods.map((period, i) => {
    const hits = sums.get(period) ?? 0;
    const fill = make("span", "");
    fill.style.height = hits ? `max(2px, ${(100 * hits) / most}%)` : "0";
    const bar = Object.assign(make("button", "", fill), { title: `${periodName(period)}: ${count(hits, "hit")}`, tabIndex: i ? -1 : 0 });
    bar.setAttribute("aria-label", bar.title);
    // A click without a pointer comes from the keyboard or a screen reader.
    bar.onclick = (event) => event.detail === 0 && choose(i);
    return bar;
  }));
  const outside = total - hitsIn(sums, periods);
  byId("earliest").textContent = periodName(periods[0] ?? "");
  byId("latest").textContent = periodName(periods[periods.length - 1] ?? "");
  byId("months-hint").replaceChildren(
    make("span", "wide", "Drag to choose a range"),
    make("span", "unseen", ", or hold Shift with the arrow keys and press Enter. "),
    outside ? make("span", "outside", `${figure(outside)} at other dates`) : "",
  );
}

/** @param {PointerEvent} event */
function barAt({ clientX }) {
  const { left, width } = byId("months").getBoundingClientRect();
  return Math.max(0, Math.min(periods.length - 1, Math.floor(((clientX - left) / width) * periods.length)));
}

/** @param {KeyboardEvent} event */
function steer(event) {
  const from = bars().indexOf(/** @type {HTMLElement} */ (event.target));
  const wanted = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: periods.length - 1 }[event.key];
  if (wanted !== undefined) {
    event.preventDefault();
    const to = Math.max(0, Math.min(periods.length - 1, wanted));
    anchor = !event.shiftKey ? -1 : anchor < 0 ? from : anchor;
    bars().forEach((bar, i) => (bar.tabIndex = i === to ? 0 : -1));
    bars()[to].focus();
    showRange(to);
  }
}

export function enableHistogram() {
  const months = byId("months");
  months.onkeydown = steer;
  months.onpointerdown = (event) => {
    if (event.button === 0) {
      months.setPointerCapture(event.pointerId);
      anchor = barAt(event);
      showRange(anchor);
    }
  };
  months.onpointermove = (event) => months.hasPointerCapture(event.pointerId) && showRange(barAt(event));
  months.onpointerup = (event) => months.hasPointerCapture(event.pointerId) && choose(barAt(event));
  months.onpointercancel = () => showRange((anchor = -1));
}
