// Picking or dropping files, which go one after another.
import { upload } from "./api.js";
import { byId, count, input, isolated, make, report } from "./dom.js";

let queue = Promise.resolve();
let unfinished = 0;

/** Each collection shows only its own uploads. */
let shownCollection = "";

function showList() {
  const rows = /** @type {HTMLElement[]} */ ([...byId("uploads").children]);
  rows.forEach((row) => (row.hidden = row.dataset.collection !== shownCollection));
  byId("upload-list").hidden = rows.every((row) => row.hidden);
}

function dismissFinished() {
  byId("uploads").querySelectorAll(".done:not([hidden])").forEach((row) => row.remove());
  showList();
}

/** @param {import("./api.js").Collection} collection */
export function showUploadsOf(collection) {
  shownCollection = collection.name;
  showList();
}

/** @param {import("./api.js").Stored} stored */
function outcome({ documents }) {
  const added = documents.filter((each) => each.status === "added");
  const failed = documents.filter((each) => each.status === "failed");
  if (failed.length) {
    return make("span", "bad", `${added.length} stored, ${failed.length} not: ${failed[0].problem}`);
  }
  const unread = added.find((each) => each.problem);
  const stored = added.length ? (documents.length === 1 ? "Stored" : `Stored ${count(added.length, "mail")}`) : "Already stored";
  return make("span", "quiet", unread ? `${stored}, but not fully searchable: ${unread.problem}` : stored);
}

/** @param {import("./api.js").Collection} collection @param {File[]} files @param {() => void} changed */
function send(collection, files, changed) {
  dismissFinished();
  unfinished += files.length;
  for (const file of files) {
    const bar = Object.assign(make("progress", ""), { value: 0 });
    bar.setAttribute("aria-label", `Adding ${file.name}`);
    const row = byId("uploads").appendChild(make("li", "", isolated(file.name), bar));
    row.dataset.collection = collection.name;
    queue = queue
      // Once it is all sent, the gateway still has to read and index it, for a time that nobody knows.
      .then(() => upload(collection, file, (share) => (share < 1 ? (bar.value = share) : bar.removeAttribute("value"))))
      .then(outcome, (failure) => make("span", "bad", failure.message))
      .then((result) => {
        bar.replaceWith(result);
        row.className = "done";
        unfinished--;
      });
  }
  showList();
  queue = queue.then(changed);
}

/** @param {() => import("./api.js").Collection|undefined} current @param {() => void} changed */
export function enableUploads(current, changed) {
  /** @param {FileList|null|undefined} files */
  const accept = (files) => {
    const collection = current();
    if (files?.length && collection?.readOnly) {
      report("notice", new Error(`Nothing was added, because you can only read '${collection.name}'.`));
    } else if (files?.length && collection) {
      send(collection, [...files], changed);
    }
  };
  // Leaving would drop the files that are still waiting.
  window.addEventListener("beforeunload", (event) => unfinished && event.preventDefault());
  byId("dismiss").onclick = dismissFinished;
  byId("pick").onclick = () => byId("files").click();
  byId("files").onchange = () => {
    accept(input("files").files);
    input("files").value = "";
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dragging", type === "dragover");
      accept(type === "drop" ? event.dataTransfer?.files : null);
    });
  }
}
