// Suggests words for the one being typed. They come from the gateway's copy of the dictionary.
import { isInbox, read } from "./api.js";
import { byId, input, make } from "./dom.js";

const LAST_WORD = /(?<![\p{L}\p{N}:@.])[\p{L}\p{N}]{2,}$/u;
const PAUSE_MILLIS = 120;

let active = -1;
let timer = 0;

/** One question at a time, since those to a frozen server would take all of the browser's connections. */
let asking = Promise.resolve();

/** @param {number} index */
function activate(index) {
  active = index;
  [...byId("words").children].forEach((option, i) => option.setAttribute("aria-selected", String(i === index)));
  byId("query").setAttribute("aria-activedescendant", index < 0 ? "" : `word-${index}`);
}

/** @param {string[]} words */
function offer(words) {
  clearTimeout(timer);
  timer = 0;
  const options = words.map((word, i) => {
    const option = Object.assign(make("li", "", word), { id: `word-${i}` });
    option.setAttribute("role", "option");
    option.onmousedown = (event) => {
      event.preventDefault();
      take(word);
      /** @type {HTMLFormElement} */ (byId("search")).requestSubmit();
    };
    return option;
  });
  byId("words").replaceChildren(...options);
  byId("words").hidden = !words.length;
  byId("query").setAttribute("aria-expanded", String(words.length > 0));
  activate(-1);
}

/** @param {string} word */
function take(word) {
  input("query").value = input("query").value.replace(LAST_WORD, () => word);
  offer([]);
}

/** @param {KeyboardEvent} event */
function steer(event) {
  const options = byId("words").children;
  if (event.key === "Enter" && active >= 0) {
    take(options[active].textContent ?? "");
  } else if (options.length && event.key === "Escape") {
    event.preventDefault();
    offer([]);
  } else if (options.length && (event.key === "ArrowDown" || event.key === "ArrowUp")) {
    event.preventDefault();
    activate(event.key === "ArrowDown" ? (active + 1) % options.length : (Math.max(active, 0) || options.length) - 1);
  }
}

/** @param {() => import("./api.js").Collection} current */
export function enableCompletion(current) {
  byId("query").addEventListener("input", () => {
    const prefix = input("query").value.match(LAST_WORD)?.[0];
    if (!prefix || ["OR", "AND", "NOT"].includes(prefix) || isInbox(current())) {
      offer([]);
      return;
    }
    clearTimeout(timer);
    activate(-1);
    const ask = async () => {
      // A failure here would only repeat what the search itself will report.
      const words = mine === timer ? await read("Typing", current(), "complete", { prefix }).catch(() => []) : [];
      if (mine === timer) {
        offer(words);
      }
    };
    const mine = (timer = window.setTimeout(() => (asking = asking.then(ask)), PAUSE_MILLIS));
  });
  byId("query").addEventListener("keydown", steer);
  byId("query").addEventListener("blur", () => offer([]));
  byId("search").addEventListener("submit", () => offer([]));
}
