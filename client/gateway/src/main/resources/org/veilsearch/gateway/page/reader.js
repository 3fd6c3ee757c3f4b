// Reading, downloading and deleting one document.
import { correct, go, place } from "./address.js";
import { call, get, route } from "./api.js";
import { byId, day, dialog, isolated, make, report, size } from "./dom.js";

/** More would stall the page. */
const SHOWN_CHARS = 200_000;

/** The route of the open document, or empty. */
let path = "";

/** @param {[string, string][]} facts */
function showFacts(facts) {
  byId("facts").replaceChildren(...facts.flatMap(([name, value]) => [make("dt", "", name), make("dd", "", isolated(value))]));
}

/** @param {boolean} asking */
function askToDelete(asking) {
  byId("confirm").hidden = !asking;
  byId("reader-actions").hidden = asking;
}

/**
 * As bytes of no type, so that a browser never shows it under this page's origin.
 *
 * @param {string} path
 */
async function download(path) {
  const response = await call("GET", path);
  const name = response.headers.get("Content-Disposition")?.match(/filename\*=UTF-8''([^;]+)/)?.[1] ?? "document";
  const href = URL.createObjectURL(await response.blob());
  Object.assign(make("a", ""), { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {unknown} failure */
const failed = (failure) => report("reader-problem", failure);

/** @param {import("./api.js").Hit & {text: string}} read */
function showRead({ title, name, date, size: bytes, fields, text }) {
  byId("reader-title").replaceChildren(isolated(title || name));
  const own = Object.entries(fields).map(([field, values]) => /** @type {[string, string]} */ ([field, values.join(", ")]));
  showFacts([["name", name], ["date", day(date)], ["size", size(bytes)], ...own]);
  byId("text").textContent = text.length > SHOWN_CHARS
    ? `${text.slice(0, SHOWN_CHARS)}\n\n… Download it for the rest.`
    : text || "There is no text to show. Download the original.";
}

/**
 * Opens the document that the address names, or closes the one that it no longer does.
 *
 * @param {import("./api.js").Collection} collection
 */
export async function showDocument(collection) {
  const id = place().document;
  const wanted = /^[0-9a-f]{32}$/.test(id) ? route(collection, `documents/${id}`) : "";
  if (wanted === path) {
    return;
  }
  path = wanted;
  dialog("reader").close();
  if (wanted) {
    byId("reader-title").textContent = "Document";
    byId("text").textContent = "Decrypting…";
    byId("delete").hidden = collection.readOnly;
    showFacts([]);
    askToDelete(false);
    report("reader-problem");
    dialog("reader").showModal();
    await get(`${wanted}/text`).then(
      (read) => wanted === path && showRead(read),
      (failure) => {
        if (wanted === path) {
          byId("text").textContent = "The text could not be fetched.";
          failed(failure);
        }
      },
    );
  }
}

/** @param {() => void} changed */
export function enableReader(changed) {
  const leave = () => go({ document: "" });
  byId("close").onclick = leave;
  byId("reader").addEventListener("close", () => path && !dialog("reader").open && leave());
  byId("download").onclick = () => download(path).catch(failed);
  byId("delete").onclick = () => {
    askToDelete(true);
    byId("keep").focus();
  };
  byId("keep").onclick = () => {
    askToDelete(false);
    byId("delete").focus();
  };
  byId("confirm-delete").onclick = () =>
    call("DELETE", path).then(() => {
      correct({ document: "" });
      changed();
    }, failed);
}
