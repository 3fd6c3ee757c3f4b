// Reading, downloading and deleting one document.
import { call, get, route } from "./api.js";
import { byId, day, dialog, isolated, make, report, size } from "./dom.js";

/** More would stall the page. */
const SHOWN_CHARS = 200_000;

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

/**
 * @param {() => import("./api.js").Collection} current
 * @param {() => void} changed
 * @returns {(hit: import("./api.js").Hit) => Promise<void>} what opens a document
 */
export function enableReader(current, changed) {
  let path = "";
  /** @param {unknown} failure */
  const failed = (failure) => report("reader-problem", failure);
  byId("close").onclick = () => dialog("reader").close();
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
      dialog("reader").close();
      byId("query").focus();
      changed();
    }, failed);

  return async (hit) => {
    const mine = (path = route(current(), `documents/${hit.id}`));
    /** @type {[string, string][]} */
    const facts = [["name", hit.name], ["date", day(hit.date)], ["size", size(hit.size)]];
    byId("reader-title").replaceChildren(isolated(hit.title || hit.name));
    byId("text").textContent = "Decrypting…";
    byId("delete").hidden = current().readOnly;
    showFacts(facts);
    askToDelete(false);
    report("reader-problem");
    dialog("reader").showModal();
    /** @type {{text: string, fields: Record<string, string[]>}|void} */
    const read = await get(`${mine}/text`).catch(failed);
    if (mine === path) {
      const fields = Object.entries(read?.fields ?? {}).map(([name, values]) => /** @type {[string, string]} */ ([name, values.join(", ")]));
      const text = read?.text ?? "";
      showFacts([...facts, ...fields]);
      byId("text").textContent = text.length > SHOWN_CHARS
        ? `${text.slice(0, SHOWN_CHARS)}\n\n… Download it for the rest.`
        : text || "There is no text to show. Download the original.";
    }
  };
}
