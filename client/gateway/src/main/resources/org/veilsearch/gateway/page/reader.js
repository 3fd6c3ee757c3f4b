// The open document: its facts and text, its other views, and downloading and deleting it.
import { correct, go, place } from "./address.js";
import { call, download, isInbox, read, route } from "./api.js";
import { chosen } from "./choices.js";
import { confirmThen } from "./confirm.js";
import { button, byId, dialog, figure, input, isolated, make, minute, onSubmit, report, size, whileBusy } from "./dom.js";
import { enableEditor, hasEdits, saveEdits, showEditor } from "./editor.js";
import { senderOf } from "./hits.js";
import { enableMatches, hasMatches, showText } from "./matches.js";
import { showThread, showVersions } from "./related.js";
import { deselect } from "./selection.js";

/** @typedef {import("./api.js").Hit} Hit */
/** @typedef {{collection: import("./api.js").Collection, id: string, document?: Hit}} Opened the document comes when it is read */

const SHOWN_VALUES = 6;
const FIRST_FACTS = ["from", "to", "cc", "bcc"];

/** Only programs read these. The editor has them. */
const HIDDEN_FACTS = ["message_id", "thread", "has"];

const TABS = /** @type {const} */ (["text", "thread", "versions", "edit"]);

/** @type {Opened|undefined} */
let opened;

/**
 * The ids of the hits behind the reader.
 *
 * @type {string[]}
 */
let neighbours = [];

/** @param {string} name @param {string[]} values */
function fact(name, values) {
  const shown = make("dd", "", isolated(values.slice(0, SHOWN_VALUES).join(", ")));
  if (values.length > SHOWN_VALUES) {
    shown.append(" ", button("link", `and ${figure(values.length - SHOWN_VALUES)} more`, () => {
      shown.replaceChildren(isolated(values.join(", ")));
      byId("sheet").focus();
    }));
  }
  return [make("dt", "", name), shown];
}

/** @param {Hit} document */
function showFacts(document) {
  const { title, name, date, size: bytes, fields, textProblem } = document;
  const sender = senderOf(document);
  const others = Object.keys(fields).filter((field) => !FIRST_FACTS.includes(field) && !HIDDEN_FACTS.includes(field));
  byId("reader-title").replaceChildren(isolated(title || name));
  byId("facts").replaceChildren(
    ...FIRST_FACTS.flatMap((field) => (fields[field] ? fact(field, fields[field]) : [])),
    ...fact("date", [minute(date)]),
    ...fact("file", [`${name} · ${size(bytes)}`]),
    ...(sender ? fact("sent by", [sender]) : []),
    ...others.flatMap((field) => fact(field, fields[field])),
    ...(textProblem ? fact("not read", [textProblem]) : []),
  );
}

/** @param {typeof TABS[number]} tab */
function showTab(tab) {
  const { collection, document } = /** @type {Opened} */ (opened);
  const offered = {
    text: true,
    thread: document?.fields.thread && !isInbox(collection),
    versions: document && !collection.readOnly,
    edit: document && !collection.readOnly && !isInbox(collection),
  };
  for (const each of TABS) {
    byId(`tab-${each}`).hidden = !offered[each];
    byId(`tab-${each}`).setAttribute("aria-pressed", String(each === tab));
    byId(`view-${each}`).hidden = each !== tab;
  }
  byId("matches").hidden = tab !== "text" || !hasMatches();
  byId("save").hidden = tab !== "edit";
  byId("download").hidden = tab === "edit";
  byId("delete").hidden = collection.readOnly || !document;
  byId("read-again").hidden = true;
  report("reader-problem");
  if (document && (tab === "thread" || tab === "versions")) {
    (tab === "thread" ? showThread : showVersions)(collection, document);
  }
}

/** @param {Opened} wanted */
async function load(wanted) {
  byId("reader-title").textContent = "Document";
  byId("facts").replaceChildren();
  showText("Decrypting…");
  showTab("text");
  const path = `documents/${wanted.id}/text`;
  try {
    const document = await read("Opening a document", wanted.collection, path, { q: place().q, any: chosen().any })
      // A query that cannot be read highlights nothing.
      .catch((failure) => (failure.status === 400 ? read("Opening a document", wanted.collection, path) : Promise.reject(failure)));
    if (wanted === opened) {
      wanted.document = document;
      showFacts(document);
      showEditor(document);
      showText(document.text.trim() ? document.text : "There is no text to show. Download the original.", document.highlights);
      showTab("text");
    }
  } catch (failure) {
    if (wanted === opened) {
      showText("The text could not be fetched.");
      report("reader-problem", failure);
      byId("read-again").hidden = false;
    }
  }
}

/** @param {number} step */
const neighbour = (step) => (opened && neighbours.includes(opened.id) ? neighbours[neighbours.indexOf(opened.id) + step] : undefined);

/** @param {string[]} ids */
export function showNeighbours(ids) {
  neighbours = ids;
  input("earlier-hit").disabled = !neighbour(-1);
  input("later-hit").disabled = !neighbour(1);
}

/**
 * Opens the document that the address names, or closes the one that it no longer does.
 *
 * @param {import("./api.js").Collection} collection
 */
export function showDocument(collection) {
  const id = place().document;
  if (!/^[0-9a-f]{32}$/.test(id)) {
    opened = undefined;
    dialog("reader").close();
  } else if (id !== opened?.id || collection.name !== opened.collection.name) {
    opened = { collection, id };
    if (!dialog("reader").open) {
      dialog("reader").showModal();
    }
    showNeighbours(neighbours);
    load(opened);
    if (!document.activeElement?.matches("#earlier-hit:enabled, #later-hit:enabled")) {
      byId("sheet").focus();
    }
  }
}

const isEdited = () => Boolean(opened?.document) && hasEdits();

/** @param {string} [id] the document to go on to */
function leave(id = "") {
  if (isEdited()) {
    const question = { title: "Discard your edits?", text: "They have not been saved.", verb: "Discard" };
    confirmThen(question, async () => go({ document: id }));
  } else {
    go({ document: id });
  }
}

/** @param {() => void} changed */
export function enableReader(changed) {
  const current = () => /** @type {Opened} */ (opened);
  enableMatches();
  enableEditor();
  TABS.forEach((tab) => (byId(`tab-${tab}`).onclick = () => showTab(tab)));
  byId("close").onclick = () => leave();
  byId("reader").addEventListener("cancel", (event) => {
    if (isEdited() && event.cancelable) {
      event.preventDefault();
      leave();
    }
  });
  byId("reader").addEventListener("close", () => opened && !dialog("reader").open && go({ document: "" }));
  byId("earlier-hit").onclick = () => leave(neighbour(-1));
  byId("later-hit").onclick = () => leave(neighbour(1));
  byId("read-again").onclick = () => {
    byId("sheet").focus();
    load(current());
  };
  byId("download").onclick = () =>
    whileBusy(byId("download"), "Downloading…", "reader-problem", () =>
      download("Downloading an original", current().collection, `documents/${current().id}`));
  byId("delete").onclick = () => {
    const { collection, id } = current();
    confirmThen({ title: "Delete this document?", text: "Its original is deleted for good.", verb: "Delete" }, async () => {
      await call("Deleting", "DELETE", route(collection, `documents/${id}`));
      deselect(id);
      correct({ document: "" });
      showDocument(collection);
      changed();
    });
  };
  onSubmit("view-edit", () =>
    whileBusy(byId("save"), "Saving…", "reader-problem", async () => {
      const edited = current();
      edited.document = await saveEdits(edited.collection);
      changed();
      if (edited === opened) {
        showFacts(edited.document);
        showEditor(edited.document);
        showTab("text");
        byId("sheet").focus();
      }
    }));
}
