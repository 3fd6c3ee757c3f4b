// Selecting hits, across pages, to tag, export or delete them.
import { call, download, encoded, isInbox, read, route } from "./api.js";
import { confirmThen } from "./confirm.js";
import { byId, count, dialog, figure, input, isBusy, make, onSubmit, report, whileBusy } from "./dom.js";

/** So many parameters fit one request to the gateway. */
const MOST_SELECTED = 10_000;

/** So many ids fit an address that nginx takes by default. */
const IDS_PER_REQUEST = 200;

const DONE_MILLIS = 6000;

/** @type {Set<string>} */
const selected = new Set();

/** @type {{collection: import("./api.js").Collection, question: import("./search.js").Question, total: number}} */
let offer;

let doneTimer = 0;

const boxes = () => [...byId("hits").querySelectorAll("input")];

function show() {
  boxes().forEach((box) => (box.checked = selected.has(box.value)));
  const checked = boxes().filter((box) => box.checked).length;
  input("select-page").checked = checked > 0 && checked === boxes().length;
  input("select-page").indeterminate = checked > 0 && checked < boxes().length;
  byId("selection").hidden = !selected.size;
  byId("selected").textContent = `${figure(selected.size)} selected`;
  byId("select-all").textContent = `Select all ${figure(offer.total)}`;
  byId("select-all").hidden = offer.total <= selected.size || offer.total > MOST_SELECTED;
  byId("tag").hidden = offer.collection.readOnly || isInbox(offer.collection);
  byId("remove").hidden = offer.collection.readOnly;
}

/** @param {string[]} ids @param {boolean} wanted */
function select(ids, wanted) {
  ids.forEach((id) => (wanted ? selected.add(id) : selected.delete(id)));
  show();
}

/** @param {string} id */
export const deselect = (id) => selected.delete(id);

/** @param {string} id @param {string} title */
export function checkboxFor(id, title) {
  const box = Object.assign(make("input", ""), { type: "checkbox", value: id });
  box.setAttribute("aria-label", `Select ${title}`);
  box.onchange = () => select([id], box.checked);
  return make("label", "", box);
}

/**
 * A selection outlasts paging and sorting, but no other question, whose hits might not show it.
 *
 * @param {import("./api.js").Collection} collection
 * @param {import("./search.js").Question} question
 * @param {number} total 0 if the hits are not counted
 */
export function offerToSelect(collection, question, total) {
  if (JSON.stringify([offer?.collection.name, offer?.question]) !== JSON.stringify([collection.name, question])) {
    selected.clear();
  }
  offer = { collection, question, total };
  show();
}

async function selectAll() {
  const asked = offer;
  const { rest, parameters } = asked.question;
  const all = { ...parameters, ...(rest === "search" ? { snippets: "false" } : {}), limit: String(asked.total) };
  const answer = await read("Selecting all hits", asked.collection, rest, all);
  if (offer === asked) {
    select((answer.hits ?? answer.documents).map((/** @type {{id: string}} */ hit) => hit.id), true);
    byId("select-none").focus();
  }
}

/** @param {string} text */
function announce(text) {
  byId("done").textContent = text;
  clearTimeout(doneTimer);
  doneTimer = window.setTimeout(() => (byId("done").textContent = ""), DONE_MILLIS);
}

/**
 * Changes the selected documents in batches. Those that are done leave the selection, so that a second try goes on with the rest.
 *
 * @param {string} verb in the past tense
 * @param {string} progressId
 * @param {(path: string) => Promise<unknown>} change
 * @param {() => void} changed
 */
async function changeSelected(verb, progressId, change, changed) {
  const ids = [...selected];
  const documents = route(offer.collection, "documents");
  let done = 0;
  try {
    while (done < ids.length) {
      const batch = ids.slice(done, done + IDS_PER_REQUEST);
      await change(`${documents}?${encoded({ id: batch })}`);
      select(batch, false);
      done += batch.length;
      byId(progressId).textContent = `${figure(done)} of ${figure(ids.length)}…`;
    }
    announce(`${verb} ${count(done, "document")}`);
  } catch (failure) {
    throw done ? new Error(`${verb} ${figure(done)}, and the rest are still selected. ${/** @type {Error} */ (failure).message}`) : failure;
  } finally {
    if (done) {
      changed();
    }
  }
}

/** @param {() => void} changed */
export function enableSelection(changed) {
  byId("select-page").onchange = () => select(boxes().map((box) => box.value), input("select-page").checked);
  byId("select-all").onclick = () => whileBusy(byId("select-all"), "Selecting…", "notice", selectAll);
  byId("select-none").onclick = () => {
    select([...selected], false);
    byId("select-page").focus();
  };
  byId("export").onclick = () =>
    whileBusy(byId("export"), "Exporting…", "notice", () => download("Exporting originals", offer.collection, "export", { id: [...selected] }));
  byId("remove").onclick = () =>
    confirmThen(
      { title: `Delete ${count(selected.size, "document")}?`, text: "The originals are deleted for good.", verb: "Delete" },
      () => changeSelected("Deleted", "confirm-submit", (path) => call("Deleting", "DELETE", path), changed),
    );
  byId("tag").onclick = () => {
    byId("tag-title").textContent = `Tag ${count(selected.size, "document")}`;
    input("tag-value").value = "";
    report("tag-problem");
    dialog("tagging").showModal();
  };
  byId("tag-cancel").onclick = () => isBusy(byId("tag-submit")) || dialog("tagging").close();
  byId("tagging").addEventListener("cancel", (event) => isBusy(byId("tag-submit")) && event.preventDefault());
  onSubmit("tag-form", () =>
    whileBusy(byId("tag-submit"), "Tagging…", "tag-problem", async () => {
      const add = { [input("tag-field").value.trim()]: input("tag-value").value.trim() };
      await changeSelected("Tagged", "tag-submit", (path) => call("Tagging", "PATCH", path, { add }), changed);
      dialog("tagging").close();
    }));
}
