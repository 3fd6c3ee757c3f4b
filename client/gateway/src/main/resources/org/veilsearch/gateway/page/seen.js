// The panel that shows a search's real requests and what they reveal, and counts those of everything else that the page does.
import { onCall } from "./api.js";
import { byId, count, figure, isolated, make, size } from "./dom.js";

/** @typedef {import("./api.js").Exchange} Exchange */

/** @typedef {{purpose: string, times: number, uncounted: boolean} & import("./api.js").Cost} Entry */

const SHOWN_REQUESTS = 4;
const SHOWN_ENTRIES = 6;
const KEPT_ENTRIES = 200;

/**
 * What the page has done, latest first.
 *
 * @type {Entry[]}
 */
const journal = [];

let wholeJournal = false;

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
  [/\/ledger/, "Have documents come or gone?"],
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
    const upkeep = requests.length > 1 ? " Its other requests keep that copy and its keys current, whatever the search." : "";
    return [
      `The gateway, in its own sealed copy of the index.${upkeep}`,
      "Only that a client called. Every search looks the same to it, and so do typing and opening a text.",
      `${withheld} Nor anything about the hits, unless you download or change one.`,
    ];
  }
  const fetched = read ? " Fetching documents, for snippets or to confirm them, showed it which those were." : "";
  const [who, reveals] = made(/\/search\/[\w-]+$/)
    ? [`The server, ${scheme.startsWith("ranked") ? "blindly, on" : "in"} the encrypted index.`, SEARCH_REVEALS[scheme]]
    : ["The gateway, which could answer this one from what it holds.", "That the collection was used."];
  return [who, reveals + fetched, `${withheld} Counts and repeats can still let it guess words.`];
}

/** @param {string} why there are no requests of a search to show */
export const showUnseen = (why) => byId("seen").replaceChildren(make("p", "quiet", why));

/** @param {string} scheme @param {Exchange[]} requests */
export function showSeen(scheme, requests) {
  /** @param {string} label @param {string} value */
  const total = (label, value) => make("div", "", make("dt", "", label), make("dd", "", value));
  /** @param {string} title @param {string} text */
  const section = (title, text) => make("div", "", make("h3", "", title), make("p", "", text));
  /** @param {Exchange[]} some */
  const list = (some) => make("ol", "requests", ...some.map(row));
  const [who, reveals, withheld] = explain(scheme, requests);
  const rest = requests.slice(SHOWN_REQUESTS);
  byId("seen").replaceChildren(
    make("dl", "totals",
      total(requests.length === 1 ? "request" : "requests", figure(requests.length)),
      total("sent", size(requests.reduce((sum, each) => sum + each.bytesSent, 0))),
      total("back", size(requests.reduce((sum, each) => sum + each.bytesReceived, 0)))),
    list(requests.slice(0, SHOWN_REQUESTS)),
    rest.length ? make("details", "", make("summary", "", count(rest.length, "more request")), list(rest)) : "",
    section("Who searched", who),
    section("What that reveals", reveals),
    section("What it was not sent", withheld),
  );
}

/** @param {Entry} entry */
function entryRow({ purpose, times, uncounted, requests, sent, received }) {
  const what = Object.assign(make("th", "", isolated(purpose), times > 1 ? ` ×${figure(times)}` : ""), { scope: "row", title: purpose });
  const figures = uncounted
    ? [Object.assign(make("td", "quiet", "not counted"), { colSpan: 3 })]
    : [figure(requests), size(sent), size(received)].map((text) => make("td", "", text));
  return make("tr", "", what, ...figures);
}

function showJournal() {
  const heads = ["You did", "Requests", "Sent", "Back"].map((text) => Object.assign(make("th", "", text), { scope: "col" }));
  byId("entries").replaceChildren(
    make("thead", "", make("tr", "", ...heads)),
    make("tbody", "", ...journal.slice(0, wholeJournal ? KEPT_ENTRIES : SHOWN_ENTRIES).map(entryRow)),
  );
  byId("whole-journal").hidden = journal.length <= SHOWN_ENTRIES;
  byId("whole-journal").textContent = wholeJournal ? "Fewer" : "Earlier ones";
}

export function enableJournal() {
  byId("whole-journal").onclick = () => {
    wholeJournal = !wholeJournal;
    showJournal();
  };
  onCall((purpose, cost) => {
    // Searches keep a row each, so that they can be compared.
    if (purpose.startsWith("Search") || journal[0]?.purpose !== purpose || journal[0].uncounted !== !cost) {
      journal.unshift({ purpose, times: 0, uncounted: !cost, requests: 0, sent: 0, received: 0 });
      journal.splice(KEPT_ENTRIES);
    }
    journal[0].times++;
    for (const key of /** @type {const} */ (["requests", "sent", "received"])) {
      journal[0][key] += cost?.[key] ?? 0;
    }
    showJournal();
  });
}
