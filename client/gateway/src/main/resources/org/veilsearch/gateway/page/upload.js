// Sending the chosen files, a few at a time, and accounting for each of them, also after a reload.
import { isOutage, Problem, upload } from "./api.js";
import { byId, count, figure, input, isolated, make, report } from "./dom.js";
import { fromDrop, fromPicker } from "./dropped.js";

/** @typedef {import("./api.js").Collection} Collection */
/**
 * @typedef {"failed"|"sending"|"flawed"|"stored"|"known"|"waiting"} State
 * @typedef {{collection: Collection, name: string, file?: File, state: State, text: string, cause?: string, share?: number}} Upload
 */

/** The gateway joins small adds that overlap into one commit. */
const AT_ONCE = 3;

const SHOWN_ROWS = 100;

/**
 * The order of the rows. Those that wait are only counted.
 *
 * @type {State[]}
 */
const SHOWN_STATES = ["failed", "sending", "flawed", "stored", "known"];

const REFRESH_MILLIS = 100;

/** @type {Upload[]} */
let uploads = [];

/**
 * How many hidden files were left out, for each collection.
 *
 * @type {Map<string, number>}
 */
const leftOut = new Map();

/** Each collection shows only its own uploads. */
let shownCollection = "";

let lanes = 0;
let refreshTimer = 0;
let changed = () => {};

/** @param {Upload} each */
const isUnfinished = ({ state }) => state === "waiting" || state === "sending";

/** @param {Upload} each */
const isShown = (each) => each.collection.name === shownCollection;

/** @param {Upload} each */
function row({ name, state, text, cause, share = 0 }) {
  // Once it is all sent, the gateway still has to read and index it, for a time that nobody knows.
  const bar = Object.assign(make("progress", ""), share < 1 ? { value: share } : {});
  bar.setAttribute("aria-label", `Adding ${name}`);
  const outcome = cause ? make("details", "bad", make("summary", "", text), isolated(cause)) : make("span", state === "failed" ? "bad" : "quiet", isolated(text));
  return make("li", "", isolated(name), state === "sending" ? bar : outcome);
}

function show() {
  refreshTimer = 0;
  const own = uploads.filter(isShown);
  /** @param {State[]} states */
  const having = (...states) => own.filter((each) => states.includes(each.state));
  const unfinished = having("waiting", "sending").length;
  const hidden = leftOut.get(shownCollection) ?? 0;
  /** @type {[number, string][]} */
  const tally = [
    [having("stored", "flawed").length, "added"],
    [having("known").length, "already stored"],
    [having("failed").length, "not added"],
    [unfinished, "to go"],
  ];
  const parts = tally.filter(([files]) => files).map(([files, what], i) => `${i ? figure(files) : count(files, "file")} ${what}`);
  byId("upload-summary").textContent = [...parts, ...(hidden ? [`${count(hidden, "hidden item")} left out`] : [])].join(", ");
  const rows = SHOWN_STATES.flatMap((state) => having(state));
  const more = rows.length - SHOWN_ROWS;
  byId("uploads").replaceChildren(...rows.slice(0, SHOWN_ROWS).map(row), more > 0 ? make("li", "quiet", `and ${figure(more)} more`) : "");
  byId("upload-list").hidden = !own.length && !hidden;
  byId("upload-again").hidden = unfinished > 0 || !having("failed").some((each) => each.file);
  byId("upload-stop").hidden = !having("waiting").length;
  byId("dismiss").hidden = unfinished > 0;
}

function showSoon() {
  if (!refreshTimer) {
    refreshTimer = window.setTimeout(show, REFRESH_MILLIS);
  }
}

/** @param {Collection} collection */
export function showUploadsOf(collection) {
  shownCollection = collection.name;
  byId("adding").hidden = collection.readOnly;
  byId("drop").textContent = collection.readOnly ? `You can only read ${collection.name}` : `Drop files or folders to add them to ${collection.name}`;
  show();
}

/** @param {import("./api.js").Stored} stored @returns {Partial<Upload>} */
function outcome({ documents }) {
  const failed = documents.filter((each) => each.status === "failed");
  const added = documents.filter((each) => each.status !== "failed" && each.status !== "unchanged");
  const known = documents.length - failed.length - added.length;
  const unread = added.find((each) => each.problem);
  const text = documents.length === 1 ? "Stored" : `Stored ${count(added.length, "document")}${known ? `, and ${figure(known)} were there` : ""}`;
  if (failed.length) {
    return { state: "failed", text: `${text}, but ${figure(failed.length)} failed: ${failed[0].problem}` };
  } else if (unread) {
    return { state: "flawed", text: `${text}, but not fully searchable: ${unread.problem}` };
  }
  return added.length ? { state: "stored", text } : { state: "known", text: "Already stored" };
}

/**
 * An outage's cause is folded away, since it would read as current once the server is back.
 *
 * @param {Problem} failure
 * @returns {Partial<Upload>}
 */
function mishap(failure) {
  const extent = failure.stored ? `after at least ${count(failure.stored, "document")}` : "with nothing known to be stored";
  return isOutage(failure) ? { state: "failed", text: `Interrupted, ${extent}`, cause: failure.message } : { state: "failed", text: failure.message };
}

/** @param {Upload[]} some */
const stop = (some) => some.filter((each) => each.state === "waiting").forEach((each) => Object.assign(each, { state: "failed", text: "Not sent" }));

async function runLane() {
  lanes++;
  for (let next; (next = uploads.find((each) => each.state === "waiting")); ) {
    const each = Object.assign(next, { state: "sending", share: 0, cause: undefined });
    showSoon();
    try {
      const stored = await upload(each.collection, /** @type {File} */ (each.file), each.name, (share) => {
        each.share = share;
        showSoon();
      });
      Object.assign(each, outcome(stored));
    } catch (failure) {
      Object.assign(each, mishap(/** @type {Problem} */ (failure)));
      // The others would each wait for the same answer.
      stop(failure instanceof Problem && failure.status >= 500 ? uploads : []);
    }
  }
  showSoon();
  if (--lanes === 0) {
    changed();
  }
}

function run() {
  while (lanes < AT_ONCE && uploads.some((each) => each.state === "waiting")) {
    runLane();
  }
  show();
}

function dismiss() {
  uploads = uploads.filter((each) => !isShown(each) || isUnfinished(each));
  leftOut.delete(shownCollection);
  show();
}

/** @param {Collection|undefined} collection @param {import("./dropped.js").Choice} choice */
function accept(collection, { files, hidden }) {
  if (!collection || collection.readOnly) {
    report("notice", new Error(`Nothing was added, because ${collection ? `you can only read '${collection.name}'` : "no collection is open"}.`));
    return;
  }
  report("notice", !files.length && !hidden && new Error("Nothing was added, because that holds no file."));
  if (!uploads.some((each) => isShown(each) && isUnfinished(each))) {
    dismiss();
  }
  leftOut.set(collection.name, hidden + (leftOut.get(collection.name) ?? 0));
  files.forEach(({ name, file }) => uploads.push({ collection, name, file, state: file ? "waiting" : "failed", text: "It cannot be read" }));
  run();
}

/** A page cannot keep its files over a reload, so it keeps their names, to say which to add again. */
function rememberUnfinished() {
  const lost = uploads.filter((each) => isUnfinished(each) || (each.state === "failed" && each.file)).map(({ collection, name, state }) => ({
    collection: { name: collection.name },
    name,
    state: "failed",
    text: state === "waiting" ? "Not sent before the page was left. Add it again" : "It may be stored in part or not at all. Add it again",
  }));
  if (lost.length) {
    sessionStorage.setItem("unfinished", JSON.stringify(lost));
  }
}

/** Leaves no name to be remembered, and returns how many files were unfinished. */
export const forgetUploads = () => uploads.splice(0).filter(isUnfinished).length;

/** @param {() => Collection|undefined} current @param {() => void} afterChange */
export function enableUploads(current, afterChange) {
  changed = afterChange;
  uploads = JSON.parse(sessionStorage.getItem("unfinished") ?? "[]");
  sessionStorage.removeItem("unfinished");
  window.addEventListener("beforeunload", (event) => uploads.some(isUnfinished) && event.preventDefault());
  window.addEventListener("pagehide", rememberUnfinished);
  byId("dismiss").onclick = () => {
    dismiss();
    byId("pick").focus();
  };
  byId("upload-stop").onclick = () => {
    stop(uploads.filter(isShown));
    show();
  };
  byId("upload-again").onclick = () => {
    uploads.filter((each) => isShown(each) && each.state === "failed" && each.file).forEach((each) => (each.state = "waiting"));
    run();
  };
  for (const [buttonId, pickerId] of [["pick", "files"], ["pick-folder", "folder"]]) {
    byId(buttonId).onclick = () => byId(pickerId).click();
    byId(pickerId).onchange = () => {
      accept(current(), fromPicker(/** @type {FileList} */ (input(pickerId).files)));
      input(pickerId).value = "";
    };
  }
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, async (event) => {
      if (event.dataTransfer?.types.includes("Files")) {
        event.preventDefault();
        // A file that is dropped on a dialog, such as an identity, is not meant for the collection behind it.
        const welcome = !document.querySelector("dialog[open]");
        document.body.classList.toggle("dragging", welcome && type === "dragover");
        if (welcome && type === "drop") {
          accept(current(), await fromDrop(event.dataTransfer));
        }
      }
    });
  }
}
