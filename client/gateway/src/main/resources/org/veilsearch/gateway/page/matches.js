// A text with its matches marked, and stepping through them.
import { byId, figure, isShortcut, make } from "./dom.js";

/** @typedef {import("./api.js").Span} Span */

/** More at once would stall the page, so a longer text is shown in parts. */
const PART_CHARS = 200_000;

let text = "";
let part = 0;
let current = -1;

/** @type {Span[]} */
let spans = [];

/** @param {string} whole @param {Span[]} within the spans that touch this stretch */
export function marked(whole, within, from = 0, to = whole.length) {
  /** @type {(Node|string)[]} */
  const pieces = [];
  let done = from;
  for (const { start, end } of within) {
    pieces.push(whole.slice(done, Math.max(start, from)), make("mark", "", whole.slice(Math.max(start, from), Math.min(end, to))));
    done = Math.min(end, to);
  }
  return [...pieces, whole.slice(done, to)];
}

/**
 * Where a part starts, which is never between the halves of a character.
 *
 * @param {number} index
 */
const startOf = (index) => index * PART_CHARS + (/[\udc00-\udfff]/.test(text.charAt(index * PART_CHARS)) ? 1 : 0);

function spansOfPart() {
  const [from, to] = [startOf(part), startOf(part + 1)];
  return spans.filter(({ start, end }) => end > from && start < to);
}

/** @param {number} index */
function showPart(index) {
  part = index;
  byId("text").replaceChildren();
  marked(text, spansOfPart(), startOf(part), startOf(part + 1)).forEach((piece) => byId("text").append(piece));
  byId("earlier-text").hidden = part === 0;
  byId("later-text").hidden = startOf(part + 1) >= text.length;
}

/** @param {number} index wraps around at both ends */
function goToMatch(index) {
  current = (index + spans.length) % spans.length;
  if (!spansOfPart().includes(spans[current])) {
    showPart(Math.floor(spans[current].start / PART_CHARS));
  }
  byId("text").querySelector(".current")?.classList.remove("current");
  const mark = byId("text").children[spansOfPart().indexOf(spans[current])];
  mark.classList.add("current");
  mark.scrollIntoView({ block: "nearest" });
  byId("match").replaceChildren(make("span", "wide", "Match "), `${figure(current + 1)} of ${figure(spans.length)}`);
}

export const hasMatches = () => spans.length > 0;

/** @param {string} whole @param {Span[]} [highlights] */
export function showText(whole, highlights = []) {
  text = whole;
  spans = highlights;
  showPart(0);
  byId("sheet").scrollTop = 0;
  if (spans.length) {
    goToMatch(0);
  }
}

export function enableMatches() {
  byId("earlier-match").onclick = () => goToMatch(current - 1);
  byId("later-match").onclick = () => goToMatch(current + 1);
  for (const [id, step] of /** @type {const} */ ([["earlier-text", -1], ["later-text", 1]])) {
    byId(id).onclick = () => {
      showPart(part + step);
      byId("sheet").focus();
      byId("sheet").scrollTop = step > 0 ? 0 : byId("sheet").scrollHeight;
    };
  }
  byId("reader").addEventListener("keydown", (event) => {
    const step = { n: 1, p: -1 }[event.key];
    if (step && isShortcut(event) && !byId("matches").hidden) {
      goToMatch(current + step);
    }
  });
}
