// The panel that shows a search's real requests, and what they reveal.
import { byId, make, size } from "./dom.js";

/** @typedef {import("./api.js").Exchange} Exchange */

const SHOWN_REQUESTS = 12;

const RANKED = "Which parts of the index the search visited, and whose records it fetched. Not the words, how many, or any score.";

/** @type {Record<string, string>} */
const SEARCH_REVEALS = {
  compact: "How many documents have the rarest word, whether it was searched before, and roughly how many other words there are. The search itself does not show which documents matched.",
  hxt: "How many documents have the rarest word, whether it was searched before, the number of other words, and which entries matched them all.",
  peks: "Which documents have each keyword, and whether it was searched before. It can test later documents too.",
  ranked: RANKED,
  "ranked-paillier": `${RANKED} The time between rounds hints at the number of words.`,
};

/** @type {[RegExp, string][]} */
const PURPOSES = [
  [/\/manifest/, "Has the index changed?"],
  [/\/search\//, "A round of the encrypted search"],
  [/\/segments\//, "A sealed table, fetched once"],
  [/\/documents\/read/, "Sealed documents, by random id"],
  [/\/documents/, "The list of random ids"],
  [/\/grant/, "The grant's sealed keys"],
  [/./, "Are the keys still current?"],
];

/** @param {Exchange} request */
function row({ method, path, bytesSent, bytesReceived, millis }) {
  const line = Object.assign(make("code", "", `${method} ${path.replace("/v1/collections", "")}`), { title: path });
  const purpose = PURPOSES.find(([pattern]) => pattern.test(path.replace(/^\/v1\/collections\/[^/]*/, "/")))?.[1] ?? "";
  return make("li", "", purpose, line, make("p", "quiet", `${size(bytesSent)} sent · ${size(bytesReceived)} back · ${millis} ms`));
}

/** @param {string} scheme @param {Exchange[]} requests */
function revealed(scheme, requests) {
  /** @param {RegExp} route */
  const made = (route) => requests.some(({ method, path }) => method === "POST" && route.test(path));
  const searched = made(/\/search\/[\w-]+$/) ? SEARCH_REVEALS[scheme] : "That the collection was used. No search was sent, because the gateway could answer this one itself.";
  return searched + (made(/\/documents\/read$/) ? " Fetching documents, for snippets or to confirm them, showed it which those were." : "");
}

/** @param {string} scheme @param {Exchange[]} requests */
export function showSeen(scheme, requests) {
  if (!requests.length) {
    byId("seen").replaceChildren(
      make("p", "quiet", "Search, and this shows each request that went to the server, and what it could learn from them."),
    );
    return;
  }
  /** @param {string} label @param {string} value */
  const total = (label, value) => make("div", "", make("dt", "", label), make("dd", "", value));
  const more = requests.length - SHOWN_REQUESTS;
  byId("seen").replaceChildren(
    make("dl", "totals",
      total("round trips", String(requests.length)),
      total("sent", size(requests.reduce((sum, each) => sum + each.bytesSent, 0))),
      total("back", size(requests.reduce((sum, each) => sum + each.bytesReceived, 0)))),
    make("ol", "requests", ...requests.slice(0, SHOWN_REQUESTS).map(row), more > 0 ? make("li", "quiet", `and ${more} more`) : ""),
    make("div", "", make("h3", "", `What that reveals under ${scheme}`), make("p", "", revealed(scheme, requests))),
    make("div", "", make("h3", "", "What it was not sent"), make("p", "", "Your words, any name or text, or a key. Counts and repeats can still let it guess words.")),
  );
}
