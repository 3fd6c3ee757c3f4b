// The panel that shows a search's real requests, and what they reveal.
import { byId, count, make, size } from "./dom.js";

/** @typedef {import("./api.js").Exchange} Exchange */

const SHOWN_REQUESTS = 12;

let requestsWhileTyping = 0;

/** @param {number} requests */
export const noteTyping = (requests) => (requestsWhileTyping += requests);

const RANKED = "Which parts of the index the search visited, and whose records it fetched. Not the words, how many, or any score.";

/** @type {Record<string, string>} */
const SEARCH_REVEALS = {
  hxt: "How many documents have the rarest word, whether it was searched before, the number of other words, and which entries matched them all.",
  peks: "Which documents have each keyword, and whether it was searched before. It can test later documents too.",
  ranked: RANKED,
  "ranked-paillier": `${RANKED} The time between rounds hints at the number of words.`,
};

/** @type {[RegExp, string][]} */
const PURPOSES = [
  [/\/manifest/, "Has the index changed?"],
  [/\/search\//, "A round of the encrypted search"],
  [/\/segments\//, "A sealed part of the index, fetched whole and once"],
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

/**
 * Who searched, what the requests reveal, and what they do not hold.
 *
 * @param {string} scheme
 * @param {Exchange[]} requests
 */
function explain(scheme, requests) {
  /** @param {RegExp} route */
  const made = (route) => requests.some(({ method, path }) => method === "POST" && route.test(path));
  const read = made(/\/documents\/read$/);
  const withheld = "Your words, any name or text, or a key.";
  if (scheme === "compact") {
    const rebuilt = read ? " It fetched the texts that its copy lacked, whatever the search." : "";
    return [
      `The gateway, in its own sealed copy of the index.${rebuilt}`,
      "Only that a client called. Any other search would have sent the same requests.",
      `${withheld} Nor anything about the hits.`,
    ];
  }
  const fetched = read ? " Fetching documents, for snippets or to confirm them, showed it which those were." : "";
  const [who, reveals] = made(/\/search\/[\w-]+$/)
    ? [`The server, ${scheme.startsWith("ranked") ? "blindly, on" : "in"} the encrypted index.`, SEARCH_REVEALS[scheme]]
    : ["The gateway, which could answer this one from what it holds.", "That the collection was used."];
  return [who, reveals + fetched, `${withheld} Counts and repeats can still let it guess words.`];
}

/** @param {string} scheme @param {Exchange[]} requests */
export function showSeen(scheme, requests) {
  const typing = requestsWhileTyping;
  requestsWhileTyping = 0;
  if (!requests.length) {
    byId("seen").replaceChildren(
      make("p", "quiet", "Search, and this shows each request that went to the server, and what it could learn from them."),
    );
    return;
  }
  /** @param {string} label @param {string} value */
  const total = (label, value) => make("div", "", make("dt", "", label), make("dd", "", value));
  /** @param {string} title @param {string} text */
  const section = (title, text) => make("div", "", make("h3", "", title), make("p", "", text));
  const [who, reveals, withheld] = explain(scheme, requests);
  const more = requests.length - SHOWN_REQUESTS;
  byId("seen").replaceChildren(
    make("dl", "totals",
      total("round trips", String(requests.length)),
      total("sent", size(requests.reduce((sum, each) => sum + each.bytesSent, 0))),
      total("back", size(requests.reduce((sum, each) => sum + each.bytesReceived, 0)))),
    make("ol", "requests", ...requests.slice(0, SHOWN_REQUESTS).map(row), more > 0 ? make("li", "quiet", `and ${more} more`) : ""),
    typing ? section("While you typed", `Completing words made ${count(typing, "request")} more. Those do not depend on what was typed, but show when.`) : "",
    section("Who searched", who),
    section(`What that reveals under ${scheme}`, reveals),
    section("What it was not sent", withheld),
  );
}
