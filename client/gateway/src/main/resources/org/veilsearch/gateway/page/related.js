// The reader's lists of a document's thread and of its earlier versions. Each is fetched only when it is asked for.
import { go } from "./address.js";
import { call, download, read, route } from "./api.js";
import { confirmThen } from "./confirm.js";
import { button, byId, count, isolated, make, minute, report, size, whileBusy } from "./dom.js";

/** @typedef {import("./api.js").Collection} Collection */
/** @typedef {import("./api.js").Hit} Hit */

const MOST_MAILS = 200;

/** Counts the lists asked for, so that a late answer does not show under another document. */
let lists = 0;

/** @param {string} id @param {() => Promise<{note: string, rows: HTMLElement[]}>} fetchList */
async function showList(id, fetchList) {
  const asked = ++lists;
  byId(id).replaceChildren();
  byId(`${id}-note`).textContent = "Asking the server…";
  const { note, rows } = await fetchList().catch((failure) => {
    report("reader-problem", asked === lists && failure);
    return { note: "The list could not be fetched.", rows: [] };
  });
  if (asked === lists) {
    byId(`${id}-note`).textContent = note;
    byId(id).replaceChildren(...rows);
  }
}

/** @param {Hit} mail @param {boolean} isOpen */
function mailRow({ id, name, title, date, fields, snippet }, isOpen) {
  const heading = isolated(title || name);
  return make("li", isOpen ? "open" : "", make("div", "",
    isOpen ? make("strong", "", heading, make("span", "quiet", " (this one)")) : button("link title", heading, () => go({ document: id })),
    make("p", "quiet", minute(date), ...(fields.from ? [" · ", isolated(fields.from.join(", "))] : [])),
    make("p", "snippet", isolated(snippet?.text ?? ""))));
}

/** @param {Collection} collection @param {Hit} document */
export const showThread = (collection, document) =>
  showList("thread", async () => {
    const { hits, total } = await read("Listing a thread", collection, "search", {
      q: "*",
      field: `thread=${document.fields.thread[0]}`,
      sort: "oldest",
      limit: String(MOST_MAILS),
      snippets: String(collection.scheme === "compact"),
    });
    const extent = total > hits.length ? `The first ${hits.length} of ${count(total, "mail")}` : count(total, "mail");
    return {
      note: total > 1 ? `${extent}, oldest first.` : "The collection has no other mail of this thread.",
      rows: hits.map((/** @type {Hit} */ mail) => mailRow(mail, mail.id === document.id)),
    };
  });

/** @param {Collection} collection @param {Hit} document @param {Hit & {replacedAt: string}} version */
function versionRow(collection, document, { id, date, size: bytes, replacedAt }) {
  const question = { title: "Delete this earlier version?", text: "It is deleted for good. The current document stays.", verb: "Delete" };
  const remove = () => call("Deleting", "DELETE", route(collection, `documents/${id}`)).then(() => showVersions(collection, document));
  return make("li", "",
    make("div", "", `Replaced on ${minute(replacedAt)}`, make("p", "quiet", `Dated ${minute(date)} · ${size(bytes)}`)),
    button("small", "Download", (self) =>
      whileBusy(self, "Downloading…", "reader-problem", () => download("Downloading an original", collection, `documents/${id}`))),
    button("small danger", "Delete", () => confirmThen(question, remove)));
}

/** @param {Collection} collection @param {Hit} document @returns {Promise<void>} */
export const showVersions = (collection, document) =>
  showList("versions", async () => {
    /** @type {(Hit & {replacedAt: string})[]} */
    const all = await read("Listing versions", collection, "versions");
    const own = all.filter(({ name, source }) => name === document.name || (source && source === document.source));
    return {
      note: own.length ? `${count(own.length, "earlier version")} of this name or source.` : "No earlier version has this name or source.",
      rows: own.map((version) => versionRow(collection, document, version)),
    };
  });
